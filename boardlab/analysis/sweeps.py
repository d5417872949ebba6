"""One or two settings, each tried at several values under the same luck."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import islice, product
from math import prod
from typing import Any

from boardlab.analysis.batches import Progress, Run, changed_rules
from boardlab.analysis.checks import listed
from boardlab.analysis.comparison import Comparison, difference_margin
from boardlab.analysis.display import DataFrame
from boardlab.analysis.simulation import Simulation, chosen_measures, level_margin, simulate_each
from boardlab.engine.board import Graph
from boardlab.engine.box import Box, box_from_json
from boardlab.engine.changes import change_at
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.opening import edited_box
from boardlab.engine.setup import Setup
from boardlab.errors import BadSetup, BoardlabError, quoted, unknown
from boardlab.files.schema import Mistake
from boardlab.language import tr
from boardlab.library import prepare

Over = dict[str, list[Any]]  # The values of each house rule, or of each dotted path into the edition.
MOST_VARIANTS = 400
MEASURES_SHOWN = 3
EXAMPLE = "{'starting_money': range(4, 24, 2)}"


def sweep(
    game: str | Game,
    bots: Iterable[str | Bot],
    *,
    over: Mapping[str, Iterable[Any]],
    games: int = 1000,
    seed: int = 0,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    jobs: int = 1,
    progress: Progress = None,
    board: Graph | None = None,
    until: float | None = None,
) -> Sweep:
    """Play the same `games` games, with the same luck, at each value of one setting or each pair from two.

    `over` maps house rules, or dotted paths into the edition such as "apartments.basement.rent", to values.
    `until=0.02` stops once each chance to win, and each difference from the first, is within 0.02 either way.
    """
    run = Run(games, seed, jobs, progress, until)
    start = prepare(game, (), bots, house_rules, edition, board)
    values = checked_over(start.box.game, over)
    return Sweep(values, simulate_each(swept_setups(start, values), run, _margin))


def _margin(played: list[Simulation]) -> float:
    return max(level_margin(played), difference_margin(played))


def checked_over(game: Game, over: object) -> Over:
    if not isinstance(over, Mapping) or len(over) not in (1, 2):
        raise BadSetup(
            f"over must give the values of one or two settings, as in {EXAMPLE}, not {quoted(over)}."
        )
    checked = {name: _values(game, name, given) for name, given in over.items()}
    if not 2 <= (count := prod(map(len, checked.values()))) <= MOST_VARIANTS:
        raise BadSetup(f"A sweep takes from 2 to {MOST_VARIANTS} values, or pairs of values, not {count:,}.")
    return checked


def _values(game: Game, name: object, given: Any) -> list[Any]:
    if not isinstance(name, str) or not (name in game.house_rules or is_path(game, name)):
        hint = " A number in the edition is named by its path, with dots between the keys."
        raise BadSetup(unknown("house rule", name, game.house_rules) + hint)
    if isinstance(given, range | Iterator):  # It may be too long to list.
        given = list(islice(given, MOST_VARIANTS + 1))
    values = listed(f"The values of {name}", given)
    if len(values) > MOST_VARIANTS:
        raise BadSetup(f"There are too many values of {name}. A sweep takes at most {MOST_VARIANTS}.")
    has_decimals = name in game.house_rules and game.house_rules[name].has_decimals
    values = [_plain(value, has_decimals) for value in values]
    if name in game.house_rules:
        values = [game.house_rules[name].checked(name, value) for value in values]
    for place, value in enumerate(values):
        if value in values[:place]:
            raise BadSetup(f"The values of {name} have {quoted(value)} twice.")
    return values


def _plain(value: Any, has_decimals: bool) -> Any:
    """A value that reads well in a label, and can be looked up in a table."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        raise BadSetup(f"A sweep cannot take a dict as a value, as {quoted(value)} is. Use compare for that.")
    if isinstance(value, list | tuple):
        return tuple(_plain(each, has_decimals) for each in value)
    if not isinstance(value, float):
        return value
    value = float(f"{value:.12g}")  # Or 3 * 0.1 would not be 0.3.
    return int(value) if value.is_integer() and not has_decimals else value  # linspace gives only floats.


def is_path(game: Game, name: str) -> bool:
    return "." in name or name in json.loads(game.standard_edition)


def points(over: Over) -> list[dict[str, Any]]:
    """The settings of each variant. The last setting changes fastest."""
    return [dict(zip(over, values, strict=True)) for values in product(*over.values())]


def label_of(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={value}" for name, value in point.items())


def swept_setups(start: Setup, over: Over) -> list[Setup]:
    return [setup_at(start, point) for point in points(over)]


def setup_at(start: Setup, point: Mapping[str, Any]) -> Setup:
    try:
        return replace(start, box=_changed(start.box, point))
    except (BoardlabError, Mistake) as error:
        raise BadSetup(f"With {label_of(point)}: {error}") from None


def _changed(box: Box, point: Mapping[str, Any]) -> Box:
    paths = [name for name in point if name not in box.game.house_rules]
    rules = changed_rules(box) | {name: point[name] for name in point if name not in paths}
    if changes := [change_at(json.loads(box.edition_json), path, point[path]) for path in paths]:
        return edited_box(box, None, changes, rules)
    return box_from_json(box.game, box.edition_json, rules)


class Sweep(Comparison):
    """Made by `boardlab.sweep`. It is a `Comparison` whose tables also have a column for each setting."""

    has_many_measures = False

    def __init__(self, over: Over, played: list[Simulation]) -> None:
        self.over, self.points = over, {label_of(point): point for point in points(over)}
        super().__init__(dict(zip(self.points, played, strict=True)))

    def _labelled(self, table: DataFrame) -> DataFrame:
        import pandas as pd

        # A house rule may have the name of a result, as `rounds` has.
        table = table.rename(columns={name: f"result_{name}" for name in self.over})
        for place, (name, values) in enumerate(self.over.items(), start=1):
            column = [self.points[label][name] for label in table["variant"]]
            # Beside None, pandas would turn whole numbers into floats.
            table.insert(place, name, pd.Series(column, dtype=object if None in values else None))
        return table

    def _shown(self) -> tuple[str, list[list[str]], str]:
        chosen = chosen_measures(list(self.variants.values()), "all", None)[:MEASURES_SHOWN]
        levels = [
            (label, measure, mean)
            for label, runs in self.variants.items()
            for _, measure, mean in runs.means("all", chosen)
        ]
        note = tr(
            "Means over all players, with 95% intervals. levels() has more, and summary() the differences."
        )
        return self._heading(tr("the same luck under each variant")), self._grid(levels), note
