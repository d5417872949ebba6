"""From a row for each seat of each game to a sample for each group and measure."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from boardlab.analysis.intervals import Sample
from boardlab.engine.game import Game
from boardlab.errors import BadSetup, quoted, unknown

EVERYBODY = "all players"
INTERVAL = ["mean", "low", "high"]


def chosen_measures(game: Game, tables: Sequence[pd.DataFrame], by: str, measures: Any) -> list[str]:
    """The measures that were asked for, checked, or else the usual ones."""
    groupings = ["all", *tables[0].columns.drop("game")]
    if not isinstance(by, str) or by not in groupings:
        raise BadSetup(unknown("grouping", by, groupings))
    if measures is None:
        return [
            "won",
            *([] if by == "all" else ["place"]),
            *(["out"] if any(seats["out"].notna().any() for seats in tables) else []),
            *(["wealth"] if game.wealth else []),
            *game.assets,
            *(["rounds", "turns"] if by == "all" else []),
        ]
    named = [measures] if isinstance(measures, str) else measures
    if not isinstance(named, Iterable) or not (named := list(named)):
        raise BadSetup(f"measures must be a list of columns, such as ['won'], not {quoted(measures)}.")
    known = [
        name
        for name in tables[0].columns.drop(["game", "seat"])
        if name == "out"
        or all(seats[name].dtype.kind in "bif" and not seats[name].hasnans for seats in tables)
    ]
    for measure in named:
        if measure not in known:
            raise BadSetup(unknown("measure", measure, known))
    return list(dict.fromkeys(named))


def samples(seats: pd.DataFrame, by: str, measures: Sequence[str]) -> dict[Any, dict[str, Sample]]:
    """By group and measure. Rows with nothing in the column `by` make the group None."""
    game_of = seats["game"].to_numpy()
    games = int(game_of[-1]) + 1
    columns = {name: (seats[name].notna() if name == "out" else seats[name]).to_numpy() for name in measures}
    if by == "all":
        group_of, groups = np.zeros(len(seats), int), [EVERYBODY]
    else:
        group_of, found = pd.factorize(seats[by], sort=by not in ("player", "bot"), use_na_sentinel=False)
        groups = [None if pd.isna(group) else group for group in found]  # type: ignore[misc]
    sampled = {}
    for number, group in enumerate(groups):
        rows = np.flatnonzero(group_of == number)
        sampled[group] = {name: Sample.of(columns[name][rows], game_of[rows], games) for name in measures}
    return sampled


def group_column(by: str) -> str:
    return "player" if by == "all" else by
