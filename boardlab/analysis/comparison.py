"""Change one rule, keep the luck, and see what difference it makes."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any

from boardlab.analysis.batches import Progress, Run
from boardlab.analysis.display import DataFrame, ShownAsTable, data_frame
from boardlab.analysis.intervals import Estimate, Sample, difference
from boardlab.analysis.outcomes import Line
from boardlab.analysis.simulation import Simulation, chosen_measures, simulate_each, summary_columns
from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.house_rules import checked_values
from boardlab.engine.match import Match
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup, BoardlabError, quoted, unknown
from boardlab.language import tr
from boardlab.library import find_game, prepare

PARTS = ("house_rules", "bots", "edition", "board")
EXAMPLE = "{'as it is': {}, 'changed': {'house_rules': {...}}}"


def compare(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    variants: Mapping[Any, Mapping[str, Any]],
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    jobs: int = 1,
    progress: Progress = None,
    board: Graph | None = None,
    until: float | None = None,
) -> Comparison:
    """Play the same `games` games, with the same luck, under each variant.

    `variants` maps a label to any of `house_rules`, `bots`, `edition` and `board`. The first is the baseline.
    A variant's house rules, and its changes to the edition, go on top of the shared ones.
    `until=0.02` stops once each difference in the chance to win is known to within 0.02 either way.
    """
    game, run = find_game(game), Run(games, seed, jobs, progress, until)
    if not isinstance(variants, Mapping) or len(variants) < 2:
        raise BadSetup(f"variants must give at least two, as in {EXAMPLE}, not {quoted(variants)}.")
    shared = {
        "house_rules": checked_values(game.house_rules, house_rules),
        "bots": list(bots) if isinstance(bots, Iterator) else bots,
        "edition": edition,
        "board": board,
    }
    setups = []
    for label, variant in variants.items():
        if not isinstance(label, str | int | float) or label != label:
            raise BadSetup(f"A variant's label must be some text or a number, not {quoted(label)}.")
        try:
            setups.append(_prepared(game, shared, variant))
        except BoardlabError as error:
            raise type(error)(f"In the variant {quoted(label)}: {error}") from None
    return Comparison(dict(zip(variants, simulate_each(setups, run, difference_margin), strict=True)))


def difference_margin(played: list[Simulation]) -> float:
    """The widest margin of a change in the chance to win, each player's or the table's."""
    compared = Comparison(dict(enumerate(played)))
    return max(change.margin for by in ("player", "all") for *_, change in compared.changes(by, ["won"]))


def _prepared(game: Game, shared: dict[str, Any], variant: object) -> Setup:
    if not isinstance(variant, Mapping):
        raise BadSetup(f"It must be a dict with any of {', '.join(PARTS)}, not {quoted(variant)}.")
    for key in variant:
        if key in game.house_rules and key not in PARTS:
            meant = {"house_rules": {key: variant[key]}}
            raise BadSetup(f"{key!r} is a house rule. Write {meant}.")
        if key not in PARTS:
            raise BadSetup(unknown("key", key, PARTS))
    rules = shared["house_rules"] | checked_values(game.house_rules, variant.get("house_rules"))
    chosen = shared | dict(variant)
    edition = [shared["edition"], variant["edition"]] if "edition" in variant else shared["edition"]
    return prepare(game, (), chosen["bots"], rules, edition, chosen["board"])


def _terms(setup: Setup) -> tuple[object, ...]:
    return setup.box.edition_json, setup.box.house_rules, [setup.functions[str(bot)] for bot in setup.bots]


class Comparison(ShownAsTable):
    """Made by `boardlab.compare`. Its tables are those of a `Simulation`, with a column `variant`."""

    def __init__(self, variants: dict[Any, Simulation]) -> None:
        self.variants = variants
        (self.baseline, self.first), *self._others = variants.items()
        self.box, self.games, self.seed = self.first.box, self.first.games, self.first.seed

    @cached_property
    def results(self) -> DataFrame:
        return self._stacked(lambda runs: runs.results)

    @cached_property
    def details(self) -> DataFrame:
        return self._stacked(lambda runs: runs.details)

    @cached_property
    def flows(self) -> DataFrame:
        return self._stacked(lambda runs: runs.flows)

    def trajectories(self, asset: str = "wealth", games: int = 1000) -> DataFrame:
        return self._stacked(lambda runs: runs.trajectories(asset, games))

    def levels(self, by: str = "player", measures: Iterable[str] | None = None) -> DataFrame:
        """Each variant's own summary."""
        chosen = chosen_measures(list(self.variants.values()), by, measures)
        return self._stacked(lambda runs: runs.summary(by, chosen))

    def summary(self, by: str = "player", measures: Iterable[str] | None = None) -> DataFrame:
        """Each later variant less the first, game by game, with 95% intervals.

        Players are matched by seat. A seat or a group that the first variant lacks is left out.
        """
        rows = [(*which, *change) for *which, change in self.changes(by, measures)]
        return self._labelled(data_frame(rows, ["variant", *summary_columns(by)]))

    def changes(self, by: str, measures: Iterable[str] | None = None) -> list[tuple[Any, Any, str, Estimate]]:
        """The rows of `summary`, as plain data: a variant, a group of seats, a measure and its change."""
        chosen = chosen_measures(list(self.variants.values()), by, measures)
        matched_by = "seat" if by == "player" else by
        before = {(group, name): sample for group, name, sample in self.first.samples(matched_by, chosen)}
        rows = []
        for label, runs in self._others:
            same_terms = _terms(runs.setup) == _terms(self.first.setup)
            for group, measure, sample in runs.samples(matched_by, chosen):
                if first := before.get((group, measure)):
                    # With nothing changed, the difference is known to be none, and is no estimate.
                    unchanged = same_terms and sample == first
                    change = Estimate(0.0, 0.0, 0.0) if unchanged else difference(sample, first)
                    who = runs.players[group - 1] if by == "player" else group
                    rows.append((label, who, measure, change))
        return rows

    def costs(self, knock_on: bool = False) -> DataFrame:
        """How much more the bank pays in a game than under the first variant, less what it takes in.

        A policy's own lines of the ledger are those named after a house rule that differs, or in its
        `reasons`. `knock_on` gives every line that changed, such as the rent of those who last longer.
        """
        rows = [
            (label, *line, *self.cost(label, [line]))
            for label, _ in self._others
            for line in self.changed_lines(label, knock_on)
        ]
        return self._labelled(data_frame(rows, ["variant", "reason", "asset", *Estimate._fields]))

    def changed_lines(self, variant: Any, knock_on: bool) -> list[Line]:
        """The reason and asset of each line of the ledger that `costs` gives for a variant."""
        runs, first_rules = self.variants[variant], vars(self.box.house_rules)
        changed = [name for name, value in vars(runs.box.house_rules).items() if value != first_rules[name]]
        own = {reason for name in changed for reason in self.game.house_rules[name].reasons or [name]}
        lines = [line for line in sorted(self.first.outlays | runs.outlays) if knock_on or line[0] in own]
        return [line for line in lines if self._outlay(runs, [line]) != self._outlay(self.first, [line])]

    def cost(self, variant: Any, lines: list[Line]) -> Estimate:
        """How much more the bank pays in a game on these lines, whose own intervals do not add up."""
        return difference(self._outlay(self.variants[variant], lines), self._outlay(self.first, lines))

    def _outlay(self, runs: Simulation, lines: list[Line]) -> Sample:
        paid = [runs.outlays[line] for line in lines if line in runs.outlays]
        return Sample(list(map(sum, zip([0] * self.games, *paid, strict=True))), [1] * self.games, False)

    def match(self, i: int, variant: Any = None) -> Match:
        """Game `i` under one variant, or under the first."""
        variant = self.baseline if variant is None else variant
        if variant not in list(self.variants):
            raise BadSetup(unknown("variant", variant, map(str, self.variants)))
        return self.variants[variant].match(i)

    def _stacked(self, table_of: Callable[[Simulation], DataFrame]) -> DataFrame:
        import pandas as pd

        tables = [table_of(runs).assign(variant=label) for label, runs in self.variants.items()]
        stacked = pd.concat([table for table in tables if len(table)] or tables, ignore_index=True)
        return self._labelled(stacked[["variant", *stacked.columns.drop("variant")]])

    def _labelled(self, table: DataFrame) -> DataFrame:
        """Every table passes through here, so that a sweep can add its columns."""
        return table

    def _shown(self) -> tuple[str, list[list[str]], str]:
        chosen = chosen_measures(list(self.variants.values()), "all", None)
        names = {label: tr(label) if isinstance(label, str) else label for label in self.variants}
        levels = [
            (names[self.baseline], measure, mean) for _, measure, mean in self.first.means("all", chosen)
        ]
        changes = [(names[label], measure, change) for label, _, measure, change in self.changes("all")]
        return (
            self._heading(tr("the same luck under each variant")),
            self._grid(levels) + self._grid(changes, signed=True)[1:],
            tr(
                "Means over all players under “{baseline}”, and how each other variant differs. "
                "Brackets hold 95% intervals; a difference whose interval takes in 0 may be luck.",
                baseline=names[self.baseline],
            ),
        )
