"""The teacher's panel in Jupyter: her desk, and the console of a live class."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from boardlab.classroom.desk.class_folder import ABOUT
from boardlab.classroom.desk.controller import Desk
from boardlab.classroom.desk.day import Day
from boardlab.classroom.live.jobs import update_gradebook
from boardlab.classroom.live.network import Links
from boardlab.classroom.live.opening import open_class
from boardlab.classroom.live.remote import RemoteConsole
from boardlab.classroom.tables.period import Period
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, optional_language, whole_number
from boardlab.files.disk import as_path
from boardlab.library import load
from boardlab.panels.host import Host
from boardlab.screens.controller import Controller

if TYPE_CHECKING:
    from pandas import DataFrame


def run_a_class(folder: str | Path = "classes") -> TeacherPanel:
    """A panel that hosts a live class, or prepares a period. Each class gets a folder in `folder`."""
    desk = Desk(as_path(folder).absolute())
    panel = TeacherPanel(desk)

    def go_live(folder: Path, **settings: Any) -> None:
        def to_desk() -> None:
            update_gradebook(open_class(folder))  # A class that was stopped early has none yet.
            desk.open(Day.reopen(folder) if (folder / ABOUT).exists() else None)
            if desk.records:
                desk.show_scores()
            panel.show(desk)

        panel.show(RemoteConsole(folder, settings, to_desk))

    desk.host = go_live
    return panel


def host(
    folder: str | PathLike[str],
    lesson: int | str | PathLike[str] | None = None,
    *,
    game: str | None = None,
    house_rules: Mapping[str, Any] | None = None,
    port: int | None = None,
    address: str | None = None,
    public_url: str | None = None,
    language: str | None = None,
) -> TeacherPanel:
    """Host a live class, and give its console. A new `folder` makes a walk-in class, which needs no list.

    The host is a process of its own. If the class is being hosted already, this is one more console for it.
    `language` is the projector's, and the one in which devices start. Each student can choose another.
    """
    port = None if port is None else whole_number("The port", port, 0, 65_535)
    chosen = {
        "lesson": None if lesson is None else str(lesson),
        "game": game,
        "house_rules": dict(house_rules or {}),
        "language": optional_language(language),
    }
    where = {"port": port, "address": address, "public_url": public_url}
    return TeacherPanel(RemoteConsole(as_path(folder).absolute(), chosen | where))


class TeacherPanel(Host[Controller]):
    """The class's games are read from their saves each time, so a cell that is run again is up to date."""

    def show(self, controller: Controller) -> None:
        self.controller, controller.redraw = controller, self.draw

    @property
    def _console(self) -> RemoteConsole:
        if not isinstance(self.controller, RemoteConsole):
            raise BadSetup("There is no live class yet. Press “Start a live class” first.")
        return self.controller

    @property
    def links(self) -> Links:
        """`students`, `teacher` and `projector`."""
        return self._console.links

    @property
    def _periods(self) -> dict[str, Period]:
        tables = open_class(self._console.folder).tables if isinstance(self.controller, RemoteConsole) else {}
        return {
            f"Table {number}": Period.of(load(table.path), table.path.name)
            for number, table in tables.items()
        }

    @property
    def tables(self) -> dict[str, Match]:
        """Each table's game so far, finished or not, by a label such as "Table 3"."""
        return {label: period.match for label, period in self._periods.items()}

    @property
    def matches(self) -> list[Match]:
        return list(self.tables.values())

    def results(self) -> DataFrame:
        """A row for each seat that a student plays: its table, round, any place, and its assets."""
        import pandas as pd

        rows = [
            {"table": label, "player": name, "round": match.frame.round, "finished": match.is_over}
            | {"place": match.places.get(name), "won": name in match.winners, **match.holdings[name]}
            for label, period in self._periods.items()
            for match in [period.match]
            for name in period.seats_of_students
        ]
        return pd.DataFrame(rows)

    def history(self) -> DataFrame:
        """Every table's `Match.history`, with a column `table`."""
        return self._joined(Match.history)

    def ledger(self) -> DataFrame:
        """Every table's `Match.ledger`, with a column `table`."""
        return self._joined(Match.ledger)

    def _joined(self, read: Callable[[Match], DataFrame]) -> DataFrame:
        import pandas as pd

        frames = [read(match).assign(table=label) for label, match in self.tables.items()]
        return pd.concat(frames, ignore_index=True) if frames else pd.DataFrame()

    def stop(self) -> None:
        """Stop the host. The same call of `host` goes on where it stopped."""
        self._console.stop()

    def close(self) -> None:
        if isinstance(self.controller, RemoteConsole):
            self.controller.is_following = False
        super().close()
