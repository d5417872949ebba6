"""Which bot plays best? Each takes every seat in turn, under the same luck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import combinations
from math import comb
from operator import sub
from typing import Any

from boardlab.analysis.batches import Progress, Run
from boardlab.analysis.checks import listed
from boardlab.analysis.comparison import Comparison
from boardlab.analysis.display import DataFrame, ShownAsTable, bot_label, data_frame
from boardlab.analysis.intervals import Estimate, Sample, level, share_gap
from boardlab.analysis.simulation import Simulation, chosen_measures, simulate_each
from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.opening import open_box
from boardlab.engine.setup import Setup, bot_name, check_count, nearest_count, register
from boardlab.errors import BadSetup, whole_number
from boardlab.language import tr
from boardlab.library import find_game

Lineup = tuple[str, ...]  # The bot in each seat.
MOST_LINEUPS = 400


def tournament(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    seats: int | None = None,
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    jobs: int = 1,
    progress: Progress = None,
    board: Graph | None = None,
) -> Tournament:
    """Seat `bots` at a table of `seats` in every rotation, and play the same `games` games with each line-up.

    By default the table has a seat for each bot, or as near to that as the game allows.
    """
    game, run = find_game(game), Run(games, seed, jobs, progress)
    box, functions = open_box(game, edition, house_rules, board), dict(game.bots)
    keys = [register(functions, game, bot) for bot in listed("bots", bots)]
    names = _names(keys)
    if len(names) < 2:
        raise BadSetup("A tournament needs at least two different bots. To watch one alone, use simulate.")
    seats = nearest_count(game, len(keys)) if seats is None else whole_number("seats", seats, 1)
    check_count(game, seats)
    entrants = {name: functions[key] for key, name in names.items()}
    setups = [
        Setup(box, _players(lineup), lineup, entrants)
        for lineup in _lineups([names[key] for key in keys], seats)
    ]
    return Tournament(list(entrants), simulate_each(setups, run))


def _names(keys: list[str]) -> dict[str, str]:
    """Two functions may have one name, as all lambdas do. The second is then "bot (2)"."""
    names, taken = {}, Counter[str]()
    for key in dict.fromkeys(keys):
        taken[name := bot_name(key)] += 1
        names[key] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return names


def _players(lineup: Lineup) -> tuple[str, ...]:
    return tuple(f"{bot} {lineup[:seat].count(bot) + 1}" for seat, bot in enumerate(lineup))


def _lineups(bots: list[str], seats: int) -> list[Lineup]:
    """Every choice of bots for the seats, in every rotation. Where bots are too few, they repeat."""
    at_once = min(seats, len(bots))
    if comb(len(bots), at_once) * at_once > MOST_LINEUPS:
        raise BadSetup(
            f"{len(bots):,} bots in {seats} seats make more than {MOST_LINEUPS} line-ups. Enter fewer bots."
        )
    rotations = (
        tuple(chosen[(first + seat) % at_once] for seat in range(seats))
        for chosen in combinations(bots, at_once)
        for first in range(at_once)
    )
    return list(dict.fromkeys(rotations))


class Tournament(ShownAsTable):
    """Made by `boardlab.tournament`. `lineups` has the `Simulation` of each way of seating the bots."""

    has_many_measures = False

    def __init__(self, bots: list[str], played: list[Simulation]) -> None:
        self.bots, self.lineups = bots, {", ".join(map(str, runs.setup.bots)): runs for runs in played}
        self.box, self.games, self.seed = played[0].box, played[0].games, played[0].seed

    @cached_property
    def results(self) -> DataFrame:
        """The `results` of every line-up, with a column `lineup`."""
        return Comparison(self.lineups).results.rename(columns={"variant": "lineup"})

    def summary(self, measure: str = "won") -> DataFrame:
        """Each bot's chance to win from a seat, or its mean of another measure, from the highest."""
        rows = [(bot, *mean) for bot, mean in self.means(measure).items()]
        return data_frame(rows, ["bot", *Estimate._fields])

    def means(self, measure: str) -> dict[str, Estimate]:
        """The rows of `summary`, as plain data."""
        means = {bot: level(sample) for bot, sample in self._samples(measure).items()}
        return dict(sorted(means.items(), key=lambda item: -item[1].mean))

    def clearly_behind(self) -> list[str]:
        """The bots that win less often than the best does, by more than luck would explain."""
        wins = {bot: sample.by_game(sample.seats) for bot, sample in self._samples("won").items()}
        best = max(wins.values(), key=sum)
        pairs = comb(len(wins), 2)  # The best was picked by looking at every pair.
        gaps = {bot: share_gap(map(sub, best, won), pairs) for bot, won in wins.items()}
        return [bot for bot, (gap, margin) in gaps.items() if gap > margin]

    def _samples(self, measure: str) -> dict[str, Sample]:
        """Games with the same number have the same luck, so together they count as one piece of evidence."""
        chosen = chosen_measures(list(self.lineups.values()), "bot", [measure])
        parts: dict[str, list[Sample]] = {bot: [] for bot in self.bots}
        for runs in self.lineups.values():
            for bot, _, sample in runs.samples("bot", chosen):
                parts[bot].append(sample)
        return {bot: Sample.pooled(samples) for bot, samples in parts.items()}

    def _shown(self) -> tuple[str, list[list[str]], str]:
        return (
            self._heading(tr("the same luck for each of {lineups} line-ups", lineups=len(self.lineups))),
            self._grid((bot_label(bot), "won", mean) for bot, mean in self.means("won").items()),
            tr("Each bot's chance to win, over all the seats that it took, with 95% intervals in brackets."),
        )
