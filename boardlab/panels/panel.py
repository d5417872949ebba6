"""The panel: a match, its save and its screen, kept in step."""

import logging
from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets

from boardlab.engine.match import Match
from boardlab.errors import BoardlabError
from boardlab.library import catalog
from boardlab.panels import clocks, pages, presses, saves
from boardlab.panels.chart import LiveChart
from boardlab.panels.lobby import Lobby
from boardlab.panels.screen import Screen
from boardlab.panels.sitting import Sitting

_holders: "WeakValueDictionary[Path, Panel]" = WeakValueDictionary()  # The newest panel on each save.


class Panel(ipywidgets.Box):  # type: ignore[misc]
    """A game to play by pressing. `boardlab.play` makes one.

    `save` is the file that is written after every press. `on_change(panel)` runs just before that.
    `end_html(match)` adds trusted HTML to the results.
    """

    def __init__(
        self,
        match: Match | None = None,
        save: str | PathLike[str] | None = None,
        *,
        guided: bool | None = None,
        on_change: Callable[["Panel"], None] | None = None,
        end_html: Callable[[Match], str] | None = None,
    ) -> None:
        self.screen = Screen().add_class("bp-screen")
        self._plot = ipywidgets.Box().add_class("bp-plot")
        self._grid = ipywidgets.Box([self.screen, self._plot]).add_class("bp-grid")
        super().__init__([self._grid])
        self.add_class("boardlab-panel")
        self.on_change, self.end_html = on_change, end_html
        self.sitting: Sitting | None = None
        self.file: saves.SaveFile | None = None
        self.chart: LiveChart | None = None
        self.lobby: Lobby | None = None
        # Where a game that is started from this panel is saved. Only `play` offers to start one.
        self.place: Callable[[Match], Path | None] | None = None
        self.other_game: Callable[[], Match] | None = None  # While a saved game is on offer: a new one.
        self.sheet, self.pace, self.enlarged = ("", ""), "Normal", False
        self.notices: list[str] = []
        self.step, self.retired = "", False
        self._pressing = False
        self.screen.on_msg(lambda _, press, buffers: self.press(press, buffers))
        if match is not None:
            self.show(match, save, guided=guided)

    @property
    def match(self) -> Match | None:
        """The match, or None while the set-up form shows."""
        return self.sitting.match if self.sitting else None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def is_over(self) -> bool:
        """Whether the game is over, and all of it has been seen."""
        return self.sitting is not None and self.sitting.is_over

    def show(
        self, match: Match, save: str | PathLike[str] | None = None, *, guided: bool | None = None
    ) -> None:
        """Show another match in the same widgets."""
        self._leave()
        self.sitting, self.notices = Sitting(match, guided), list(match.notices)
        self.sheet = ("results" if self.is_over else "", "")
        if save is not None:
            self.file = saves.SaveFile(save, match)
            if (older := _holders.get(self.file.path)) and older is not self and older.path == self.path:
                older._retire()
            _holders[self.file.path] = self
        match.watchers.append(self._changed_by_code)
        if self.chart is None:
            self.chart = LiveChart()
        self.chart.seat(match)
        self._draw_chart()
        self._plot.children = [self.chart.figure]
        self.step = token_hex(4)
        self._settle()

    def start(self, match: Match) -> None:
        self.show(match, self.place(match) if self.place else None)

    def set_up(self, lobby: Lobby | None = None) -> None:
        """Show the set-up form. By default it is filled in like the game that is being left."""
        if lobby is None and (match := self.match):
            lobby = Lobby(catalog() | {match.game.id: match.game}, match.game.id, match.box.edition_json)
            lobby.seat_like(match)
        self._leave()
        self.lobby, self.step = lobby, token_hex(4)
        self.draw()

    def refresh(self) -> None:
        """Save and redraw, as after changing `match.classroom`."""
        self._settle()

    def close(self) -> None:
        if self.comm is not None:
            self._leave()
            self._close_chart()
            for widget in (self.screen, self._plot, self._grid):
                widget.layout.close()
                widget.close()
            self.layout.close()
        super().close()

    def press(self, press: presses.Press, buffers: Sequence[Any] = ()) -> None:
        """Act on a message from the page. Jupyter would hide an error here, so the panel tells of it."""
        self._pressing = True
        try:
            self._act(press, buffers)
        except Exception as error:
            self.tell_of(error)
        finally:
            self._pressing = False
        if press.get("do") in ("plot", "fit", "chart"):
            self.draw()
        else:
            self._settle()

    def tell_of(self, error: Exception) -> None:
        words = str(error)
        if not isinstance(error, BoardlabError):
            logging.getLogger(__name__).error("A panel caught this error.", exc_info=error)
            words = f"Something went wrong ({type(error).__name__}: {words[:300]}). The game is as it was."
        if words not in self.notices:
            self.notices.append(words)

    def _act(self, press: presses.Press, buffers: Sequence[Any]) -> None:
        action, sitting = press.get("do"), self.sitting
        if action in presses.MOVES + presses.STARTS and press.get("step") != self.step:
            return
        if action not in ("auto", "tick", "plot", "fit", "chart", "run_out"):
            self.notices = []
        if self.retired:
            if action == "go_on" and sitting and self.path:
                self.show(saves.reopen(self.path, sitting.match.game), self.path)
        elif action in presses.STARTS or sitting is None:
            presses.start(self, press, lambda: bytes(buffers[0]))
        elif action in ("plot", "fit", "chart"):
            self._adjust_chart(press)
        else:
            clocks.note(sitting.match, sitting.timers, press.get("spent"))
            if action in presses.MOVES:
                self._move(sitting, press)
            else:
                presses.adjust(self, sitting, press)

    def _move(self, sitting: Sitting, press: presses.Press) -> None:
        undone = sitting.match.luck_undone
        presses.play_move(sitting, press)
        self.step, self.other_game = token_hex(4), None
        if press["do"] not in ("auto", "run_out"):
            self.sheet, self.enlarged = ("", ""), self.enlarged and sitting.bots_are_playing
        if sitting.match.luck_undone > undone:
            self.notices.append(
                "That undo went back past a die or a card. It is counted, and the luck stays the same."
            )
        self._catch_up(sitting)

    def _catch_up(self, sitting: Sitting) -> None:
        was_over = sitting.is_over
        sitting.catch_up()
        if sitting.is_over != was_over:
            self.sheet, self.enlarged = ("results" if sitting.is_over else "", ""), False

    def _changed_by_code(self) -> None:
        """Called by the match. A cell that answers has no use for a slow reveal."""
        if not self._pressing and self.sitting:
            if self.sitting.question:
                self.sitting.match.unrevealed.clear()
            self.step, self.other_game = token_hex(4), None
            self._catch_up(self.sitting)
            self._draw_chart()
            self._settle()

    def _settle(self) -> None:
        """Save first, so that whatever people have seen is on disk."""
        if self.sitting and self.sitting.is_behind:
            self.step = token_hex(4)
            self._catch_up(self.sitting)
        if self.on_change and self.sitting and not self._pressing:
            self._pressing = True
            try:
                self.on_change(self)
            except Exception as error:
                self.tell_of(error)
            finally:
                self._pressing = False
            if self.sitting and self.sitting.is_behind:
                self._catch_up(self.sitting)
        if self.file and not self.retired:
            self.file.write()
        self.draw()

    def draw(self) -> None:
        if self.comm is None:
            return
        self.screen.show(pages.regions(self), pages.cue(self))
        (self.add_class if self.is_over else self.remove_class)("boardlab-over")

    def _adjust_chart(self, press: presses.Press) -> None:
        if self.chart and press["do"] == "chart":
            self.chart.asset = press["value"]
        if self.chart and press["do"] == "fit":
            width, height = (min(max(int(pixels), 60), 8000) for pixels in press["size"])
            self.chart.size = width, height
        self._draw_chart(afresh=bool(press.get("afresh")))

    def _draw_chart(self, afresh: bool = False) -> None:
        if self.chart and self.sitting:
            self.chart.draw(self.sitting.match, self.sitting.frame.turns_done, afresh=afresh)
            self.chart.drawn = self.sitting.chart_key

    def _leave(self) -> None:
        if self.match and self._changed_by_code in self.match.watchers:
            self.match.watchers.remove(self._changed_by_code)
        self.sitting = self.file = self.lobby = self.other_game = None
        self.retired = self.enlarged = False

    def _retire(self) -> None:
        """A newer panel has this one's save, as after Run All. Give back the chart's megabytes."""
        if self.file and self.match and self._changed_by_code in self.match.watchers:
            self.match.watchers.remove(self._changed_by_code)
        self.retired, self.step = True, token_hex(4)
        self._close_chart()
        self.draw()

    def _close_chart(self) -> None:
        if self.chart:
            self._plot.children = []
            self.chart.figure.close()
            self.chart = None

    def __repr__(self) -> str:
        return f"<Panel: {self.match!r}>" if self.match else "<Panel: set-up form>"
