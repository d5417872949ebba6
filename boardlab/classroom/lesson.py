"""What a lesson's cells use: the class's games, simulations by the same rules, prose and claims."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

import pandas as pd
from IPython.display import display

from boardlab import analysis
from boardlab.classroom import figures
from boardlab.classroom.aliases import class_key
from boardlab.classroom.collect import HandedIn, collect
from boardlab.classroom.outputs import in_report, show
from boardlab.classroom.pages import markdown, page
from boardlab.classroom.period import Period, Sheet
from boardlab.classroom.plan import EditionPath, checked_plan
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, unknown, whole_number
from boardlab.library import find_game

if TYPE_CHECKING:
    from boardlab.charts.style import Figure

STAND_IN_TABLES = 6


class Lesson:
    """Made once, in the cell after a lesson's plan and parameters. It says whose games it found."""

    def __init__(
        self,
        plan: Mapping[str, Any],
        seed: int = 1,
        games: int = 1000,
        edition: EditionPath = None,
        saves: EditionPath = None,
        class_name: str = "",
    ) -> None:
        self.plan, self._plan_data = checked_plan(plan), plan
        self.seed, self.games = whole_number("seed", seed), whole_number("games", games, 1)
        self._edition, self._class_name = edition or None, class_name
        for play in self.plan.games:
            self.plan.box(play, self._edition)
        self._handed_in = collect(saves, self.plan, class_name) if saves else HandedIn()
        self._panel: Any = None
        self._say_whose_games(bool(saves))

    # The class's games

    @property
    def tables(self) -> dict[str, Match]:
        """Each finished game, by a label such as "Table 3". Without any, bots play six tables."""
        return {label: period.match for label, period in self._finished.items()}

    @property
    def matches(self) -> list[Match]:
        return list(self.tables.values())

    @property
    def rematches(self) -> dict[str, Match]:
        """The finished rematches, by the same labels. There may be none."""
        finished = self._finished.items()
        return {label: each.rematch for label, each in finished if each.rematch and each.rematch.is_over}

    @property
    def by_bots(self) -> bool:
        """Whether bots stand in for the class."""
        return all(period.sheet.rehearsal for period in self._finished.values())

    @property
    def results(self) -> pd.DataFrame:
        """A row for each seat that a student played: table, game, player, place, won, and the assets."""
        rows = [
            {"table": label, "game": match.game.id, "player": name, "place": match.places[name]}
            | {"won": name in match.winners, **match.holdings[name]}
            for label, period in self._finished.items()
            for match in [period.match]
            for name in period.seats_of_students
        ]
        return pd.DataFrame(rows)

    def play(self) -> None:
        """A table's panel, whose game then counts as the class's. A report has no panel."""
        if not in_report():
            from boardlab.classroom.table_panel import table

            self._panel = table(self._plan_data, self._class_name or None, edition=self._edition)
            display(self._panel)  # type: ignore[no-untyped-call]

    # Experiments

    def settings(self, game: str | Game | None = None, **changed: Any) -> dict[str, Any]:
        """The lesson's game, bots, seed, house rules and edition, as keywords for `bl.start` and its kin."""
        found = find_game(game or self.plan.games[0].game)
        house_rules = self.plan.house_rules(found) | dict(changed.pop("house_rules", None) or {})
        edition = self.plan.edition_for(found, self._edition)
        usual = {"game": found, "bots": self.plan.bots(found), "seed": self.seed, "edition": edition}
        return usual | changed | {"house_rules": house_rules}

    def simulate(self, game: str | Game | None = None, **changed: Any) -> analysis.Simulation:
        """`bl.simulate` with the lesson's settings. House rules go on top of the lesson's."""
        changed.setdefault("games", self.games)
        return analysis.simulate(**self.settings(game, **changed))

    def compare(
        self, variants: Mapping[str, Mapping[str, Any]], game: str | Game | None = None, **changed: Any
    ) -> analysis.Comparison:
        """`bl.compare` with the lesson's settings."""
        changed.setdefault("games", self.games)
        return analysis.compare(variants=variants, **self.settings(game, **changed))

    def everybody(self, bot: str | Bot) -> list[str | Bot]:
        """One bot in every seat."""
        return [bot] * self.plan.table_size

    # Charts that result codes add to

    def band(self, runs: analysis.Simulation) -> Figure:
        """The class's games, round by round, over the simulated band."""
        return figures.band(runs, self._asset(runs), self._playing(runs), self._standing_in)

    def endings(self, runs: analysis.Simulation) -> Figure:
        """How each table's seats ended, under the spread of the simulated ones."""
        return figures.endings(runs, self._asset(runs), self._playing(runs), self._standing_in)

    def predictions(self, answer: str | int | None = None) -> Figure:
        """The class's predictions as totals. `answer` is the option, or its index, that came true."""
        options = self.plan.options
        if isinstance(answer, str) and answer not in options:
            raise BadSetup(unknown("option", answer, options))
        if answer is not None:
            answer = options.index(answer) if isinstance(answer, str) else answer
            answer = whole_number("The index of an option", answer, 0, len(options) - 1)
        counts = [period.predictions(len(options)) for period in self._of_this_lesson]
        totals = [sum(count[index] for count in counts) for index in range(len(options))]
        return figures.predictions(self.plan, totals, answer)

    # Words

    def say(self, text: str) -> None:
        """Show Markdown, such as an f-string with computed numbers. HTML and dollar signs stay text."""
        show(markdown(text))

    def claim(self, holds: object, text: str) -> None:
        """Something that the prose depends on. If it is false, the tests fail and a teacher is told."""
        warning = page("doubt.html", text=text, games=self.games, seed=self.seed)
        show("" if holds else warning, kind="claim", holds=bool(holds), text=text)

    @property
    def _periods(self) -> list[Period]:
        played_here = [self._panel.period] if self._panel and self._panel.period else []
        return list(self._handed_in.periods.values()) or played_here

    @property
    def _of_this_lesson(self) -> list[Period]:
        return [period for period in self._periods if period.sheet.lesson == self.plan.number]

    @property
    def _standing_in(self) -> bool:
        return not any(period.match.is_over for period in self._periods)

    @property
    def _finished(self) -> dict[str, Period]:
        finished = [period for period in self._periods if period.match.is_over]
        return self._labelled(finished) if finished else self._stand_ins

    @cached_property
    def _stand_ins(self) -> dict[str, Period]:
        sheets = [
            Sheet.for_bots(self.plan, f"Bots {self.seed}", table, self.plan.table_size)
            for table in range(1, STAND_IN_TABLES + 1)
        ]
        return {f"Bot table {sheet.table}": Period.begin(self.plan, sheet, self._edition) for sheet in sheets}

    def _labelled(self, periods: list[Period]) -> dict[str, Period]:
        classes = {class_key(period.sheet.class_name) for period in periods if period.sheet.lesson}
        labelled = {}
        for number, period in enumerate(periods, 1):
            sheet = period.sheet
            parts = [f"Table {sheet.table}"]
            parts += [f"{sheet.alone} alone"] * bool(sheet.alone) + [sheet.class_name] * (len(classes) > 1)
            parts += [f"lesson {sheet.lesson}"] * (sheet.lesson != self.plan.number)
            labelled[", ".join(parts) if sheet.lesson else f"Game {number}"] = period
        return labelled

    def _playing(self, runs: analysis.Simulation) -> dict[str, Period]:
        return {label: each for label, each in self._finished.items() if each.match.game.id == runs.game.id}

    def _asset(self, runs: analysis.Simulation) -> str:
        play = self.plan.play_of(runs.game.id)
        return play.asset if play else runs.game.assets[0]

    def _say_whose_games(self, looked: bool) -> None:
        periods, notes = self._periods, self._handed_in.notes
        tables = [each for each in self._of_this_lesson if not each.sheet.alone]
        said = page(
            "whose.html",
            looked=looked,
            finished=sum(period.match.is_over for period in periods),
            classes=_distinct(period.sheet.class_name for period in periods),
            rehearsal=any(period.sheet.rehearsal for period in periods),
            in_report=in_report(),
        )
        show(said, kind="codes", saved={each.sheet.table: each.match.is_over for each in tables})
        answers = [
            (label, alias, student.answer)
            for label, period in self._labelled(self._of_this_lesson).items()
            for alias, student in period.sheet.students.items()
            if student.answer
        ]
        # A file's name may hold a student's, and an answer is an opinion, so neither is projected.
        if notes:
            show(page("files.html", notes=notes), kind="files", notes=notes)
        if answers and in_report():
            show(page("answers.html", answers=answers, question=self.plan.writing), kind="answers")


def _distinct(names: Iterable[str]) -> list[str]:
    return list({class_key(name): name for name in names if name}.values())
