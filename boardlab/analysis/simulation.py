"""The same rules that a class plays, played thousands of times by bots."""

from __future__ import annotations

import warnings
from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property, partial
from typing import Any

from boardlab.analysis.batches import Progress, Run, changed_rules
from boardlab.analysis.checks import check_asset
from boardlab.analysis.display import DataFrame, ShownAsTable, data_frame
from boardlab.analysis.intervals import Estimate, Sample, is_numeric, level
from boardlab.analysis.outcomes import Line, Outcomes, amounts_by_round, play_variants
from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.flows import WAYS, Flow
from boardlab.engine.game import Bot, Game
from boardlab.engine.luck import child_seed
from boardlab.engine.match import Match
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup, BoardlabWarning, quoted, unknown, whole_number
from boardlab.language import tr, translatable
from boardlab.library import prepare

WHO, RESULTS = ("game", "seat", "player"), ("bot", "place", "won", "turns", "rounds")
EVERYBODY = translatable("all players")
FEWEST_GAMES = 100


def simulate(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    jobs: int = 1,
    progress: Progress = None,
    board: Graph | None = None,
    until: float | None = None,
) -> Simulation:
    """Let `bots` play `games` games. Game `i` depends on `seed` and `i` alone, whatever `jobs` is.

    `progress` is None for a bar on long runs, True, False, or a function of (done, total).
    `until=0.02` stops once each chance to win is known to within 0.02 either way; `games` is then the most.
    """
    setup = prepare(game, (), bots, house_rules, edition, board)
    return simulate_each([setup], Run(games, seed, jobs, progress, until))[0]


def level_margin(played: Sequence[Simulation]) -> float:
    return max(runs.margin() for runs in played)


def simulate_each(
    setups: Sequence[Setup], run: Run, margin_of: Callable[[list[Simulation]], float] = level_margin
) -> list[Simulation]:
    """A simulation of each set-up, all with the same luck. `margin_of` is what `run.until` waits for."""
    played = [Simulation(setup, run.seed) for setup in setups]
    # A rare outcome that is missing by luck makes an interval too narrow, so a run must not stop too soon.
    next_look = max(FEWEST_GAMES, 10 / (run.until or 1))
    with closing(run.play(partial(play_variants, setups, run.seed), played[0].game.title)) as batches:
        for batch in batches:
            for runs, outcomes in zip(played, batch, strict=True):
                runs.add(outcomes)
            if run.until and played[0].games >= min(next_look, run.games):
                margin = margin_of(played)
                run.stopped = margin <= run.until
                # A margin shrinks no faster than the games grow, so an earlier look would be wasted.
                next_look = played[0].games * margin / run.until
    if run.until and not run.stopped:
        warnings.warn(
            f"With games={run.games:,}, the intervals for winning still reach {margin:.2g} either way. "
            f"To get within {run.until:g}, allow more games.",
            BoardlabWarning,
            stacklevel=3,
        )
    return played


class Simulation(ShownAsTable):
    """Made by `boardlab.simulate`. It keeps plain lists, and needs pandas only to give a DataFrame."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self.setup, self.box = setup, setup.box
        self.games, self.seed, self.players = 0, seed, list(setup.names)
        self.columns: dict[str, list[Any]] = {}
        self.totals: Counter[Flow] = Counter()
        self.outlays: dict[Line, array[float]] = {}

    def add(self, batch: Outcomes) -> None:
        """Take in the games that come next."""
        games = batch.columns["seat"].count(1)
        for line in self.outlays | batch.outlays:
            if line not in self.outlays:
                self.outlays[line] = array("d", [0]) * self.games
            self.outlays[line].extend(batch.outlays.get(line) or [0] * games)
        for name, column in batch.columns.items():
            self.columns.setdefault(name, []).extend(column)
        self.totals.update(batch.flows)
        self.games += games

    def margin(self) -> float:
        """The widest margin of a chance to win, each player's or the table's."""
        return max(won.margin for by in ("player", "all") for *_, won in self.means(by, ["won"]))

    @cached_property
    def results(self) -> DataFrame:
        """A row for each seat of each game: who sat there, their place, and what they ended with."""
        return data_frame({name: self.columns[name] for name in [*WHO, *RESULTS, *self.game.assets]})

    @cached_property
    def details(self) -> DataFrame:
        """For the same rows: the ending, why a player went out, wealth, and the game's own fields."""
        names = [name for name in self.columns if name not in [*RESULTS, *self.game.assets]]
        return data_frame({name: self.columns[name] for name in names})

    def seats(self) -> DataFrame:
        """`results` and `details` side by side."""
        return data_frame(self.columns)

    def rows_with_settings(self, edition: str) -> Iterator[list[Any]]:
        """Headings, then the rows of `seats()`, each with all that is needed to play its run again."""
        settings = [("game_id", self.game.id), ("edition", edition), ("seed", self.seed)]
        settings += vars(self.box.house_rules).items()
        headings = list(self.columns)
        for name, _ in settings:  # A house rule may have the name of a result, as `rounds` has.
            headings.append(f"rule_{name}" if name in headings else name)
        yield headings
        for seat, row in zip(self.columns["seat"], zip(*self.columns.values(), strict=True), strict=True):
            own = [value[seat - 1] if isinstance(value, tuple) else value for _, value in settings]
            yield [value if value == value else None for value in [*row, *own]]  # NaN is a blank.

    @cached_property
    def flows(self) -> DataFrame:
        """All that was paid in all the games, by reason and asset, and which way it went."""
        lines = sorted({flow[:2] for flow in self.totals})
        ways = {line: [self.totals[*line, way] for way in WAYS] for line in lines}
        rows = [(*line, sum(amounts), *amounts) for line, amounts in ways.items()]
        return data_frame(rows, ["reason", "asset", "amount", *WAYS])

    def summary(self, by: str = "player", measures: Iterable[str] | None = None) -> DataFrame:
        """Means with 95% intervals: for each player, for "all", or by any column, such as "bot"."""
        rows = [(group, measure, *mean) for group, measure, mean in self.means(by, measures)]
        return data_frame(rows, summary_columns(by))

    def means(self, by: str, measures: Iterable[str] | None = None) -> list[tuple[Any, str, Estimate]]:
        """The rows of `summary`, as plain data: a group of seats, a measure and its mean."""
        samples = self.samples(by, chosen_measures([self], by, measures))
        return [(group, measure, level(sample)) for group, measure, sample in samples]

    def samples(self, by: str, measures: Sequence[str]) -> Iterator[tuple[Any, str, Sample]]:
        columns = {measure: self.values(measure) for measure in measures}
        for group, rows in self.groups(by).items():
            seats = self.seats_by_game(rows)
            for measure, column in columns.items():
                yield group, measure, Sample.of([column[row] for row in rows], seats)

    def seats_by_game(self, rows: Iterable[int]) -> list[int]:
        """How many of `rows` each game has."""
        game_of, seats = self.columns["game"], [0] * self.games
        for row in rows:
            seats[game_of[row]] += 1
        return seats

    def values(self, measure: str) -> list[Any]:
        """A column. As a measure, "out" says whether a player went out, and not why."""
        column = self.columns[measure]
        return [reason is not None for reason in column] if measure == "out" else column

    def groups(self, by: str) -> Mapping[Any, Sequence[int]]:
        """The numbers of the rows with each value in the column `by`. Blanks make the last group, None."""
        if by == "all":
            return {EVERYBODY: range(len(self.columns["game"]))}
        rows = defaultdict(list)
        for row, value in enumerate(self.columns[by]):
            rows[value if value == value else None].append(row)  # NaN alone differs from itself.
        if by in ("player", "bot"):
            return rows
        return dict(sorted(rows.items(), key=lambda item: (item[0] is None, type(item[0]) is str, item[0])))

    def match(self, i: int) -> Match:
        """Game `i`, played again with its ledger, history and log."""
        number = whole_number("The number of a game", i, 0, self.games - 1)
        match = Match.begin(self.setup, child_seed(self.seed, number))
        seats = enumerate(match.holdings.values(), start=number * len(self.players))
        if any(held[asset] != self.columns[asset][row] for row, held in seats for asset in held):
            warnings.warn(
                f"Game {number} went differently this time. A bot must remember nothing between questions, "
                "and take its luck from view.random().",
                stacklevel=2,
            )
        return match

    def trajectories(self, asset: str = "wealth", games: int = 1000) -> DataFrame:
        """What each player has after each round of the first `games` games, which are played again.

        A player who is out, and a game that is over, keep their last value.
        """
        import numpy as np

        amounts = np.array(self.paths(asset, games))
        game, round_, seat = np.indices(amounts.shape).reshape(3, -1)
        names = np.array(self.players, object)
        return data_frame({"game": game, "round": round_, "player": names[seat], "amount": amounts.ravel()})

    def paths(self, asset: str, games: int) -> list[list[list[int]]]:
        """The amounts of `trajectories`, by game, round and seat."""
        check_asset(self.box, asset)
        numbers = range(min(whole_number("games", games, 1), self.games))
        paths = [amounts_by_round(self.setup, child_seed(self.seed, number), asset) for number in numbers]
        rounds = max(map(len, paths))
        return [path + path[-1:] * (rounds - len(path)) for path in paths]

    def _shown(self) -> tuple[str, list[list[str]], str]:
        rules = [f"{name} = {value}" for name, value in changed_rules(self.box).items()]
        note = tr("Means at the end of a game, with 95% intervals in brackets.")
        return self._heading(*rules), self._grid(self.means("player")), note


def chosen_measures(variants: Sequence[Simulation], by: str, measures: Any) -> list[str]:
    """The measures that were asked for, checked, or else the usual ones."""
    game, (_, *names) = variants[0].game, variants[0].columns
    if not isinstance(by, str) or by not in ["all", *names]:
        raise BadSetup(unknown("grouping", by, ["all", *names]))
    if measures is None:
        return [
            "won",
            *([] if by == "all" else ["place"]),
            *(["out"] if any(any(runs.columns["out"]) for runs in variants) else []),
            *(["wealth"] if game.wealth else []),
            *game.assets,
            *(["rounds", "turns"] if by == "all" else []),
        ]
    named = [measures] if isinstance(measures, str) else measures
    if not isinstance(named, Iterable) or not (named := list(named)):
        raise BadSetup(f"measures must be a list of columns, such as ['won'], not {quoted(measures)}.")

    def has_a_mean(name: str) -> bool:
        return name in names and name != "seat" and all(is_numeric(runs.values(name)) for runs in variants)

    for measure in named:
        if not has_a_mean(measure):
            raise BadSetup(unknown("measure", measure, filter(has_a_mean, names)))
    return list(dict.fromkeys(named))


def summary_columns(by: str) -> list[str]:
    return ["player" if by == "all" else by, "measure", *Estimate._fields]
