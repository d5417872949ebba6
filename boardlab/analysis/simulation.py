"""The same rules that a class plays, played thousands of times by bots."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from boardlab.analysis import showing
from boardlab.analysis.batches import Progress, Run, Travelling, changed_rules
from boardlab.analysis.intervals import Numbers, level
from boardlab.analysis.outcomes import Outcomes, amounts_by_round, play_variants
from boardlab.analysis.summaries import INTERVAL, chosen_measures, group_column, samples
from boardlab.engine.flows import WAYS
from boardlab.engine.game import Bot, Game
from boardlab.engine.luck import child_seed
from boardlab.engine.match import Match
from boardlab.engine.setup import Setup, bot_name
from boardlab.errors import BadSetup, unknown, whole_number
from boardlab.library import prepare


def simulate(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: str | PathLike[str] | None = None,
    jobs: int = 1,
    progress: Progress = None,
) -> "Simulation":
    """Let `bots` play `games` games. Game `i` depends on `seed` and `i` alone, whatever `jobs` is.

    `progress` is None for a bar on long runs, True, False, or a function of (done, total).
    """
    setup = prepare(game, (), bots, house_rules, edition)
    return simulate_each([setup], Run.checked(games, seed, jobs, progress))[0]


def simulate_each(setups: Sequence[Setup], run: Run) -> list["Simulation"]:
    """A simulation of each set-up, all with the same luck."""
    work = partial(play_variants, list(map(Travelling, setups)), run.seed)
    batches = run.play(work, setups[0].box.game.title)
    return [
        Simulation(setup, run.games, run.seed, [batch[number] for batch in batches])
        for number, setup in enumerate(setups)
    ]


class Simulation:
    """Made by `boardlab.simulate`."""

    def __init__(self, setup: Setup, games: int, seed: int, batches: list[Outcomes]) -> None:
        self.setup, self.box, self.game = setup, setup.box, setup.box.game
        self.games, self.seed, self.players = games, seed, list(setup.names)
        self._batches = batches

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each seat of each game: who sat there, their place, and what they ended with."""
        places = self._column("of_seats", "place")
        return pd.DataFrame(
            self._whose_rows()
            | {
                "bot": self._for_each_game([bot_name(str(bot)) for bot in self.setup.bots]),
                "place": places,
                "won": places == 1,
                "turns": self._column("of_games", "turns"),
                "rounds": self._column("of_games", "rounds"),
            }
            | {asset: self._column("holdings", asset) for asset in self.game.assets}
        )

    @cached_property
    def details(self) -> pd.DataFrame:
        """For the same rows: the ending, why a player went out, wealth, and the game's own fields."""
        columns = self._whose_rows()
        columns |= {
            "ending": self._column("of_games", "ending"),
            "wealth": self._column("of_seats", "wealth"),
        }
        for name in self._batches[0].player_fields:
            taken = name in columns or name in self.results.columns or name in ("variant", "all")
            columns[f"player_{name}" if taken else name] = self._column("player_fields", name)
        # A 0 for those who stayed in would pull down any mean.
        columns["out_on_turn"] = columns["out_on_turn"].where(columns["out"].notna())
        return pd.DataFrame(columns)

    @cached_property
    def flows(self) -> pd.DataFrame:
        """All that was paid in all the games, by reason and asset, and which way it went."""
        totals: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for batch in self._batches:
            for (reason, asset, way), amounts in batch.flows.items():
                totals[reason, asset][way] += int(amounts.sum())
        rows = [(*line, ways.total(), *(ways[way] for way in WAYS)) for line, ways in sorted(totals.items())]
        return pd.DataFrame(rows, columns=["reason", "asset", "amount", *WAYS])

    def summary(self, by: str = "player", measures: Iterable[str] | None = None) -> pd.DataFrame:
        """Means with 95% intervals: for each player, for "all", or by any column, such as "bot"."""
        seats = self.seats()
        groups = samples(seats, by, chosen_measures(self.game, [seats], by, measures))
        rows = [
            (group, measure, *level(sample))
            for group, measured in groups.items()
            for measure, sample in measured.items()
        ]
        return pd.DataFrame(rows, columns=[group_column(by), "measure", *INTERVAL])

    def seats(self) -> pd.DataFrame:
        """`results` and `details` side by side."""
        return self.results.join(self.details[self.details.columns.difference(self.results.columns, False)])

    def match(self, i: int) -> Match:
        """Game `i`, played again with its ledger, history and log."""
        number = whole_number("The number of a game", i, 0, self.games - 1)
        match = Match.begin(self.setup, child_seed(self.seed, number))
        batch, row = divmod(number, len(self._batches[0].of_games["turns"]))
        held, seats = self._batches[batch].holdings, len(self.players)
        if list(match.holdings.values()) != [
            {asset: held[asset][row * seats + seat] for asset in held} for seat in range(seats)
        ]:
            warnings.warn(
                f"Game {number} went differently this time. A bot must remember nothing between questions, "
                "and take its luck from view.random().",
                stacklevel=2,
            )
        return match

    def trajectories(self, asset: str = "wealth", games: int = 1000) -> pd.DataFrame:
        """What each player has after each round of the first `games` games, which are played again.

        A player who is out, and a game that is over, keep their last value.
        """
        if asset not in (known := [*self.game.assets, "wealth"]):
            raise BadSetup(unknown("asset", asset, known))
        count = min(whole_number("games", games, 1), self.games)
        paths = [
            amounts_by_round(self.setup, child_seed(self.seed, number), asset) for number in range(count)
        ]
        rounds = max(map(len, paths))
        amounts = np.array([path + path[-1:] * (rounds - len(path)) for path in paths])
        game, round_, seat = np.indices(amounts.shape).reshape(3, -1)
        names = np.array(self.players, object)
        return pd.DataFrame({"game": game, "round": round_, "player": names[seat], "amount": amounts.ravel()})

    def bank_outlays(self) -> dict[tuple[str, str], Numbers]:
        """What the bank paid, less what it took, in each game of a comparison, by reason and asset."""
        outlays: defaultdict[tuple[str, str], Numbers] = defaultdict(lambda: np.zeros(self.games))
        first = 0
        for batch in self._batches:
            for (reason, asset, way), amounts in batch.flows.items():
                if way != "between":
                    signed = amounts if way == "from_bank" else -amounts
                    outlays[reason, asset][first : first + len(amounts)] += signed
            first += len(batch.of_games["turns"])
        return dict(outlays)

    def _whose_rows(self) -> dict[str, Any]:
        seats = len(self.players)
        return {
            "game": np.repeat(np.arange(self.games), seats),
            "seat": np.tile(np.arange(1, seats + 1), self.games),
            "player": self._for_each_game(self.players),
        }

    def _for_each_game(self, names: list[str]) -> Numbers:
        return np.tile(np.array(names, object), self.games)

    def _column(self, part: str, name: str) -> "pd.Series[Any]":
        column = pd.Series(list(chain.from_iterable(getattr(batch, part)[name] for batch in self._batches)))
        return column.repeat(len(self.players)).reset_index(drop=True) if part == "of_games" else column

    def __repr__(self) -> str:
        return showing.as_text(self._sheet())

    def _repr_html_(self) -> str:
        return showing.as_html(self._sheet())

    def _sheet(self) -> showing.Sheet:
        summary = self.summary()
        rules = [f"{name} = {value}" for name, value in changed_rules(self.box).items()]
        return showing.Sheet(
            showing.heading(self.box, self.games, self.seed, rules),
            showing.grid(self.box, summary, "player"),
            "Means at the end of a game, with 95% intervals in brackets.",
        )
