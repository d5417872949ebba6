"""What a lesson's cells use: the class's games, simulations by the same rules, prose and claims."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from string import ascii_uppercase
from typing import Any

import pandas as pd
from IPython.display import display

from boardlab import analysis
from boardlab.charts.style import Figure, Spec
from boardlab.classroom.lessons.plan import EditionPath, Play, checked_plan
from boardlab.classroom.rendering import markdown, page
from boardlab.classroom.reports import experiment, figures, replication
from boardlab.classroom.reports.bell import BellGames
from boardlab.classroom.reports.cell_outputs import in_report, show
from boardlab.classroom.reports.class_games import ClassGames
from boardlab.classroom.reports.experiment import Result
from boardlab.classroom.tables.codes import bell_round
from boardlab.classroom.tables.period import Period
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match
from boardlab.errors import BadSetup, quoted, unknown, whole_number
from boardlab.language import ENGLISH, current_language, in_language, language_codes, tr
from boardlab.library import find_game

# Of bots' tables. Each game keeps a record, so it is slower than a simulation.
FEWEST_SETS, MOST_SETS = 30, 120
MOST_PAIRS_TYPED = 20
MOST_CHOICES = 6

# A poll's text that has blanks is a function that calls `tr`, since it is needed in every language.
Words = str | Callable[[], str]


def _translated(values: Iterable[object]) -> list[object]:
    return [tr(value) if isinstance(value, str) else value for value in values]


def _worded(texts: Iterable[Words], language: str) -> list[Any]:
    with in_language(language):
        return _translated(text() if callable(text) else text for text in texts)


def _about(line: str) -> str:
    return tr("{line}: what would you do?", line=tr(line))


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
        self._class = ClassGames(self.plan, self.seed, self._edition, saves, class_name)
        self._bell_games = cache(BellGames)
        self._polls = 0  # How many have been asked.
        self._bots_outcomes: dict[str, list[float | None]] = {}
        self._class.introduce()

    # The class's games

    @property
    def tables(self) -> dict[str, Match]:
        """Each finished game, by a label such as "Table 3". Without any, bots play six tables."""
        return {label: period.match for label, period in self._class.finished.items()}

    @property
    def matches(self) -> list[Match]:
        return list(self.tables.values())

    @property
    def seats(self) -> dict[str, list[str]]:
        """The seats that students played, by the same labels. A bot's seat is not the class's."""
        return {label: period.seats_of_students for label, period in self._class.finished.items()}

    @property
    def bell_note(self) -> str:
        """A sentence on the games that the bell cut short, if there are any."""
        return self._class.bell_note

    @property
    def rematches(self) -> dict[str, Match]:
        """The finished rematches, by the same labels. There may be none."""
        finished = self._class.finished.items()
        return {label: each.rematch for label, each in finished if each.rematch and each.rematch.is_over}

    @property
    def by_bots(self) -> bool:
        """Whether bots stand in for the class."""
        return all(period.sheet.rehearsal for period in self._class.finished.values())

    @property
    def results(self) -> pd.DataFrame:
        """A row for each student's seat: table, game, player, place, won, assets, treatment."""
        rows = [
            {"table": label, "game": match.game.id, "player": name, "place": match.places[name]}
            | {"won": name in match.winners, **match.holdings[name]}
            | (
                {"treatment": self._name_of(match)}
                if any(play.treatments for play in self.plan.games)
                else {}
            )
            for label, period in self._class.finished.items()
            for match in [period.match]
            for name in period.seats_of_students
        ]
        return pd.DataFrame(rows)

    def play(self) -> None:
        """A table's panel, whose game then counts as the class's. A report has no panel."""
        if not in_report():
            from boardlab.classroom.tables.panel import table

            # In a lesson that was left in English, the panel starts in the browser's language.
            language = None if current_language() == ENGLISH else current_language()
            self._class.panel = table(
                self._plan_data, self._class_name or None, edition=self._edition, language=language
            )
            display(self._class.panel)  # type: ignore[no-untyped-call]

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

    def same_rounds(self, runs: analysis.Simulation) -> list[analysis.Simulation]:
        """For each seat that a student played, `runs` stopped in the round in which that seat's game was."""
        bots = self._bell_games(runs)
        periods = self._against(runs)[2].values()
        stops = [bots.stop(bell_round(period.match)) for period in periods for _ in period.seats_of_students]
        return [bots.stopped_in(stop) if any(stops) else runs for stop in stops]

    def everybody(self, bot: str | Bot) -> list[str | Bot]:
        """One bot in every seat."""
        return [bot] * self.plan.table_size

    # The class as the experiment

    def experiment(self, game: str | Game | None = None) -> Figure:
        """The outcome at the class's tables, by treatment. Only tables with the same luck are compared."""
        play = self._with_treatments(game)
        return experiment.chart(self.plan, play, self._results(play), self._class.standing_in)

    def outcomes(self, game: str | Game | None = None) -> pd.DataFrame:
        """The same as a table: `table`, `treatment`, `luck`, which the tables of a set share, and `value`."""
        play = self._with_treatments(game)
        names = {None: None} | dict(enumerate(treatment.name for treatment in play.treatments))
        rows = [result._asdict() | {"treatment": names[result.treatment]} for result in self._results(play)]
        return pd.DataFrame(rows, columns=Result._fields)

    def replications(self, game: str | Game | None = None, bots: Iterable[str | Bot] = ()) -> pd.DataFrame:
        """The outcome when bots play: a row for each set of tables, and a column for each treatment."""
        play, seated = self._with_treatments(game), list(bots)
        return pd.DataFrame({it.name: self._played(play, it.house_rules, seated) for it in play.treatments})

    def could_mislead(self, game: str | Game | None = None) -> None:
        """Show what bots find for each treatment, and how often so few tables would miss it."""
        play = self._with_treatments(game)
        found, unit = self._results(play), experiment.unit_of(self.plan, play)
        own = [result._asdict() for result in found if not self._class.standing_in]
        for number, treatment in list(enumerate(play.treatments))[1:]:
            pairs = len(experiment.pairs(found, number))
            sides = self._played(play, {}), self._played(play, treatment.house_rules)
            said = replication.warnings(*sides, unit, pairs + MOST_PAIRS_TYPED, self.seed)
            about = {"game": play.game, "treatment": number, "results": own, "pairs": pairs, "said": said}
            finding = self._compared(play, treatment.name, treatment.house_rules)
            show(page("trust.html", finding=finding, about=about), kind="trust")

    def variants(self, game: str | Game | None = None) -> dict[str, dict[str, Any]]:
        """The treatments, as `compare` takes them."""
        return {it.name: {"house_rules": it.house_rules} for it in self._with_treatments(game).treatments}

    # Questions to the whole room

    def poll(self, question: str, options: Iterable[str]) -> None:
        """Students answer on their devices. With none, the teacher types in a show of hands."""
        self._ask(question, list(options))

    def ballots(self, question: str, candidates: Iterable[str], typed: str = "", parameter: str = "") -> None:
        """Students rank the candidates, and the page counts five ways. `typed` has ballots to start with.

        A live class's ballots go into the lesson's `parameter` of that name, for its report.
        """
        names = list(candidates)
        counts = analysis.read_ballots(
            typed, dict(zip(ascii_uppercase, ascii_uppercase[: len(names)], strict=False))
        )
        totals = ", ".join(f"{count} {''.join(map(str, order))}" for order, count in sorted(counts.items()))
        self._ask(question, names, ranked=True, parameter=parameter, typed=totals)

    def rule_vote(
        self,
        question: str,
        changes: Mapping[str, Mapping[str, Any]],
        game: str | Game | Mapping[str, str] | None = None,
    ) -> None:
        """A poll on which house rules to change, and then the outcome when bots play by the winner.

        For a choice among several games, `game` gives each label its own.
        """
        games = game if isinstance(game, Mapping) else dict.fromkeys(changes, game)
        plays = {label: self._with_treatments(games.get(label)) for label in changes}
        self._ask(question, list(changes), [self._compared(plays[it], it, changes[it]) for it in changes])

    def budget_vote(self, lines: Mapping[str, Mapping[Words, float]], deficit: float, name: str) -> None:
        """A poll on each line of a budget, and then the class's deficit beside the one called `name`.

        Each line gives what its options add to the deficit. All sums are in billions of dollars.
        """
        asked = []
        for line, options in lines.items():
            self._ask(partial(_about, line), list(options), line=line)
            asked.append({"number": self._polls, "changes": [round(it) for it in options.values()]})
        if in_report():
            show(
                page("budget_vote.html", budget={"name": tr(name), "deficit": round(deficit), "lines": asked})
            )

    # Charts that result codes add to

    def band(self, runs: analysis.Simulation) -> Figure:
        """The class's games, round by round, over the simulated band."""
        return figures.band(*self._against(runs))

    def endings(self, runs: analysis.Simulation) -> Figure:
        """How each table's seats ended, under the spread of simulated ones at the same round."""
        return figures.endings(*self._against(runs))

    def predictions(self, answer: str | int | None = None) -> Figure:
        """The class's predictions as totals. `answer` is the option, or its index, that came true."""
        options = self.plan.options
        if isinstance(answer, str) and answer not in options:
            raise BadSetup(unknown("option", answer, options))
        if answer is not None:
            answer = options.index(answer) if isinstance(answer, str) else answer
            answer = whole_number("The index of an option", answer, 0, len(options) - 1)
        is_new = not self.plan.earlier_options
        asked = [period for period in self._class.of_this_lesson if is_new or period.sheet.question]
        counts = [period.predictions(len(options)) for period in asked]
        totals = [sum(count[index] for count in counts) for index in range(len(options))]
        return figures.predictions(self.plan, totals, answer)

    # Words

    def say(self, text: str) -> None:
        """Show Markdown, such as an f-string with computed numbers. HTML and dollar signs stay text."""
        text = tr(text)
        show(markdown(text), kind="prose", text=text)

    def tabulate(self, headings: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
        """Show a table. Whatever its cells hold stays text, and is translated if a catalog has it."""
        heads, body = _translated(headings), [_translated(row) for row in rows]
        for row in body:
            if len(row) != len(heads):
                raise BadSetup(f"The row {quoted(row)} needs a cell for each of the {len(heads)} headings.")
        show(page("table.html", headings=heads, rows=body))

    def claim(self, holds: object, text: str) -> None:
        """Something that the prose depends on. If it is false, the tests fail and a teacher is told."""
        warning = page("doubt.html", text=text, games=self.games, seed=self.seed)
        show("" if holds else warning, kind="claim", holds=bool(holds), text=text)

    def _against(self, runs: analysis.Simulation) -> tuple[BellGames, str, dict[str, Period], Spec]:
        """What a chart of the class needs. Of an experiment's tables, it has those with these rules."""
        play, tables = self.plan.play_of(runs.game.id), self._class.playing(runs.game.id)
        about: Spec = {"standing_in": self._class.standing_in}
        if play and play.treatments and (number := self.plan.treatment_in(runs.box)) is not None:
            tables = {label: it for label, it in tables.items() if self.plan.treatment_in(it.match) == number}
            about["treatment"] = number
        return self._bell_games(runs), play.asset if play else runs.game.assets[0], tables, about

    def _with_treatments(self, game: str | Game | None) -> Play:
        play = self.plan.play_of(find_game(game or self.plan.games[0].game).id)
        if not (play and play.treatments):
            raise BadSetup("The lesson's plan gives this game no treatments.")
        return play

    def _name_of(self, match: Match) -> str | None:
        play, number = self.plan.play_of(match.game.id), self.plan.treatment_in(match)
        return play.treatments[number].name if play and play.treatments and number is not None else None

    def _results(self, play: Play) -> list[Result]:
        return experiment.results(self.plan, play, self._class.playing(play.game))

    def _played(
        self, play: Play, rules: Mapping[str, Any], bots: list[str | Bot] | None = None
    ) -> list[float | None]:
        seated, games = bots or self.plan.bots(play.game), min(max(self.games // 3, FEWEST_SETS), MOST_SETS)
        if (key := repr((play.game, rules, seated))) not in self._bots_outcomes:
            settings = (self._edition, rules, seated, self.seed, games)
            self._bots_outcomes[key] = replication.bots_outcomes(self.plan, play, *settings)
        return self._bots_outcomes[key]

    def _compared(self, play: Play, name: str, rules: Mapping[str, Any]) -> str:
        assert play.outcome
        sides, names = (
            (self._played(play, {}), self._played(play, rules)),
            (tr(play.treatments[0].name), tr(name)),
        )
        return replication.compared(
            tr(play.outcome.title), names, *sides, experiment.unit_of(self.plan, play)
        )

    def _ask(
        self,
        asks: Words,
        choices: Sequence[Words],
        results: list[str] | None = None,
        typed: str = "",
        **more: Any,
    ) -> None:
        wordings = {code: _worded([asks, *choices], code) for code in language_codes()}
        question, *options = wordings[ENGLISH]
        if not 2 <= len(set(options)) == len(options) <= MOST_CHOICES:
            raise BadSetup(f"A poll needs 2 to {MOST_CHOICES} different options, not {quoted(options)}.")
        self._polls += 1
        poll = {"number": self._polls, "question": question, "options": options, "ranked": False}
        poll |= {"letters": ascii_uppercase[: len(options)], **more}
        question, *options = wordings[current_language()]
        shown = poll | {"question": question, "options": options, "line": tr(str(more.get("line", "")))}
        poll["wordings"] = wordings  # The page has one language, but each device of a live class has its own.
        given = {"poll": shown, "typed": typed, "results": results, "in_report": in_report()}
        has_totals = in_report() and "line" not in more  # The lines of a budget share one slide of results.
        names = ["question", "totals", "tried"][: 3 if results else 2] if has_totals else ["question"]
        parts = [page("poll.html", part=part, **given) for part in names]
        show("".join(parts), kind="poll", poll=poll, parts=parts)
        for result in [] if in_report() else results or []:
            self.say(result)
