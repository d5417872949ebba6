"""Change one rule, keep the luck, and see what difference it makes."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from boardlab.analysis import showing
from boardlab.analysis.batches import Progress, Run
from boardlab.analysis.intervals import Estimate, Sample, difference
from boardlab.analysis.simulation import Simulation, simulate_each
from boardlab.analysis.summaries import INTERVAL, chosen_measures, group_column, samples
from boardlab.engine.game import Bot, Game
from boardlab.engine.house_rules import checked_values
from boardlab.engine.match import Match
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup, BoardlabError, quoted, unknown
from boardlab.library import find_game, prepare

PARTS = ("house_rules", "bots", "edition")
EXAMPLE = "{'as it is': {}, 'changed': {'house_rules': {...}}}"


def compare(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    variants: Mapping[Any, Mapping[str, Any]],
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: str | PathLike[str] | None = None,
    jobs: int = 1,
    progress: Progress = None,
) -> "Comparison":
    """Play the same `games` games, with the same luck, under each variant.

    `variants` maps a label to any of `house_rules`, `bots` and `edition`. The first is the yardstick.
    A variant's house rules go on top of the shared ones.
    """
    game, run = find_game(game), Run.checked(games, seed, jobs, progress)
    if not isinstance(variants, Mapping) or len(variants) < 2:
        raise BadSetup(f"variants must give at least two, as in {EXAMPLE}, not {quoted(variants)}.")
    shared = {
        "house_rules": checked_values(game.house_rules, house_rules),
        "bots": list(bots) if isinstance(bots, Iterator) else bots,
        "edition": edition,
    }
    setups = []
    for label, variant in variants.items():
        if not isinstance(label, str | int | float) or label != label:
            raise BadSetup(f"A variant's label must be some text or a number, not {quoted(label)}.")
        try:
            setups.append(_prepared(game, shared, variant))
        except BoardlabError as error:
            raise type(error)(f"In the variant {quoted(label)}: {error}") from None
    return Comparison(dict(zip(variants, simulate_each(setups, run), strict=True)))


def _prepared(game: Game, shared: dict[str, Any], variant: object) -> Setup:
    if not isinstance(variant, Mapping):
        raise BadSetup(f"It must be a dict with any of {', '.join(PARTS)}, not {quoted(variant)}.")
    for key in variant:
        if key in game.house_rules and key not in PARTS:
            raise BadSetup(
                f"{key!r} is a house rule. Write {{'house_rules': {{{key!r}: {variant[key]!r}}}}}."
            )
        if key not in PARTS:
            raise BadSetup(unknown("key", key, PARTS))
    rules = shared["house_rules"] | checked_values(game.house_rules, variant.get("house_rules"))
    chosen = shared | dict(variant)
    return prepare(game, (), chosen["bots"], rules, chosen["edition"])


def _terms(setup: Setup) -> tuple[object, ...]:
    return setup.box.edition_json, setup.box.house_rules, [setup.functions[str(bot)] for bot in setup.bots]


class Comparison:
    """Made by `boardlab.compare`. Its tables are those of a `Simulation`, with a column `variant`."""

    def __init__(self, variants: dict[Any, Simulation]) -> None:
        self.variants = variants
        (self._first_label, self._first), *self._changed = variants.items()
        self.game, self.games, self.seed = self._first.game, self._first.games, self._first.seed

    @cached_property
    def results(self) -> pd.DataFrame:
        return self._stacked(lambda runs: runs.results)

    @cached_property
    def details(self) -> pd.DataFrame:
        return self._stacked(lambda runs: runs.details)

    @cached_property
    def flows(self) -> pd.DataFrame:
        return self._stacked(lambda runs: runs.flows)

    def trajectories(self, asset: str = "wealth", games: int = 1000) -> pd.DataFrame:
        return self._stacked(lambda runs: runs.trajectories(asset, games))

    def levels(self, by: str = "player", measures: Iterable[str] | None = None) -> pd.DataFrame:
        """Each variant's own summary."""
        chosen = self._measures(by, measures)
        return self._stacked(lambda runs: runs.summary(by, chosen))

    def summary(self, by: str = "player", measures: Iterable[str] | None = None) -> pd.DataFrame:
        """Each later variant less the first, game by game, with 95% intervals.

        Players are matched by seat. A seat or a group that the first variant lacks is left out.
        """
        chosen = self._measures(by, measures)
        matched_by = "seat" if by == "player" else by
        before = samples(self._first.seats(), matched_by, chosen)
        rows = [
            (
                label,
                runs.players[group - 1] if by == "player" else group,
                measure,
                *self._difference(runs, sample, before[group][measure]),
            )
            for label, runs in self._changed
            for group, measured in samples(runs.seats(), matched_by, chosen).items()
            for measure, sample in measured.items()
            if group in before
        ]
        return pd.DataFrame(rows, columns=["variant", group_column(by), "measure", *INTERVAL])

    def costs(self, knock_on: bool = False) -> pd.DataFrame:
        """How much more the bank pays in a game than under the first variant, less what it takes in.

        A policy's own lines of the ledger are those named after a house rule that differs, or in its
        `reasons`. `knock_on` gives every line that changed, such as the rent of those who last longer.
        """
        before, nothing, once = self._first.bank_outlays(), np.zeros(self.games), np.ones(self.games)
        first_rules = vars(self._first.box.house_rules)
        rows = []
        for label, runs in self._changed:
            after = runs.bank_outlays()
            changed = [
                name for name, value in vars(runs.box.house_rules).items() if value != first_rules[name]
            ]
            policies = {key for name in changed for key in self.game.house_rules[name].reasons or [name]}
            lines = sorted(before | after)
            for line in lines if knock_on else [line for line in lines if line[0] in policies]:
                paid, paid_before = after.get(line, nothing), before.get(line, nothing)
                if (paid != paid_before).any():
                    gap = difference(Sample(paid, once, False), Sample(paid_before, once, False))
                    rows.append((label, *line, *gap))
        return pd.DataFrame(rows, columns=["variant", "reason", "asset", *INTERVAL])

    def match(self, i: int, variant: Any = None) -> Match:
        """Game `i` under one variant, or under the first."""
        if variant is None:
            return self._first.match(i)
        if variant not in list(self.variants):
            raise BadSetup(unknown("variant", variant, map(str, self.variants)))
        return self.variants[variant].match(i)

    def _difference(self, runs: Simulation, changed: Sample, first: Sample) -> Estimate:
        # With nothing changed, the difference is known to be none, and is no estimate.
        if _terms(runs.setup) == _terms(self._first.setup) and np.array_equal(changed.totals, first.totals):
            return Estimate(0.0, 0.0, 0.0)
        return difference(changed, first)

    def _measures(self, by: str, measures: Iterable[str] | None) -> list[str]:
        return chosen_measures(self.game, [runs.seats() for runs in self.variants.values()], by, measures)

    def _stacked(self, table_of: Callable[[Simulation], pd.DataFrame]) -> pd.DataFrame:
        tables = [table_of(runs).assign(variant=label) for label, runs in self.variants.items()]
        stacked = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
        return stacked[["variant", *stacked.columns.drop("variant")]]

    def __repr__(self) -> str:
        return showing.as_text(self._sheet())

    def _repr_html_(self) -> str:
        return showing.as_html(self._sheet())

    def _sheet(self) -> showing.Sheet:
        box, levels = self._first.box, self.levels("all")
        first = showing.grid(box, levels[levels["variant"] == self._first_label], "variant")
        return showing.Sheet(
            showing.heading(box, self.games, self.seed, ["the same luck under each variant"]),
            first + showing.grid(box, self.summary("all"), "variant", signed=True)[1:],
            f"Means over all players under “{self._first_label}”, and how each other variant differs. "
            "Brackets hold 95% intervals; a difference whose interval takes in 0 may be luck.",
        )
