"""What a changed rule did: paired differences, and gain against cost."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from boardlab.analysis import intervals
from boardlab.analysis.comparison import Comparison
from boardlab.charts import style
from boardlab.charts.callouts import Callout, placed
from boardlab.charts.experiments import (
    Measure,
    caption,
    comparison_of,
    first_of,
    variants_of,
    winners_are_fixed,
)
from boardlab.charts.general import with_interval
from boardlab.charts.series import Point, estimate
from boardlab.charts.style import Figure, Spec
from boardlab.charts.words import amount_of, axis_title, literal, paid_asset, symbol_of
from boardlab.errors import BadSetup, unknown


def comparison(
    compared: Any, measure: str = "won", player: str | None = None, *, by: str | None = None, title: str = ""
) -> Figure:
    """How far each variant is from the first, under the same luck. A hollow dot may be luck alone.

    It pools the table, unless `player` names one or `by` is "player", "bot" or another column.
    Where somebody wins every game, wins go by player.
    """
    compared = comparison_of(compared)
    measured = Measure(compared, measure)
    fixed = measure == "place" or (measure == "won" and winners_are_fixed(compared))
    changes = _changes(compared, measure, player, by or ("player" if fixed else "all"))
    labels, yardstick = list(changes), next(iter(compared.variants))
    figures = [with_interval(point, measured.change) for point in changes.values()]
    column = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 10, "showarrow": False}
    ends = [0, *(end for point in changes.values() for end in point.ends)]
    scale = 100 if measured.is_share else 1
    room = (max(ends) - min(ends)) * scale * 0.08 or 1
    sentences = [
        f"{label}: {figure}{measured.unit_of_change}, {_verdict(point)}."
        for (label, point), figure in zip(changes.items(), figures, strict=True)
    ]
    unit = f", in{measured.unit_of_change}" if measured.is_share else ""
    return style.chart(
        [_dots(changes, figures, scale, clear) for clear in (True, False)],
        title=title or f"{measured.title}: the change from “{yardstick}”",
        note=f"{caption(compared)} Game for game the luck is the same. Whiskers are 95% intervals.",
        text=" ".join([f"{measured.title}, against “{yardstick}”, with 95% intervals.", *sentences]),
        height=style.rows_height(labels, 40) + 36,
        showlegend=True,
        margin_r=26 + round(7.3 * max(map(len, figures))),
        annotations=[
            column | {"y": row, "text": literal(figure), "font": {"size": 13}}
            for row, figure in enumerate(figures)
        ],
        xaxis=style.axis(f"Change{unit}", symbol=measured.symbol, zerolinecolor=style.INK, zerolinewidth=1.5)
        | {"range": [min(ends) * scale - room, max(ends) * scale + room], "nticks": 7},
        yaxis=style.name_axis(labels),
    )


def gain_and_cost(
    compared: Any,
    measure: str = "won",
    asset: str | None = None,
    reasons: Iterable[str] | None = None,
    *,
    title: str = "What does each change bring, and what does it cost?",
) -> Figure:
    """Each variant's gain, over all players, against what the bank pays for it in a game.

    The cost is that of `compared.costs()`, or of the rules that `reasons` lists. A variant with no line of
    its own in the ledger, such as a longer game, is charged for every line that changed.
    """
    compared = comparison_of(compared)
    measured, box = Measure(compared, measure), first_of(compared).box
    asset = paid_asset(box, asset)
    gains, own = _changes(compared, measure, None, "all"), _own_lines(compared, reasons)
    costs = _costs(compared, asset, own)
    scale, yardstick = 100 if measured.is_share else 1, next(iter(compared.variants))
    across = _span([end for cost in costs.values() for end in cost.ends])
    up = _span([end * scale for gain in gains.values() for end in gain.ends])
    traces, callouts, sentences = [], [], []
    for seat, (label, gain) in enumerate(gains.items(), start=1):
        cost, colour, height = costs[label], style.player_style(seat).colour, gain.value * scale
        paid = with_interval(cost, lambda amount: amount_of(box, asset, amount))
        counting = "" if label in own else ", counting all that the bank pays and takes"
        sentences.append(
            f"{label}: {with_interval(gain, measured.change)}{measured.unit_of_change}, {_verdict(gain)}, "
            f"for {paid} a game{counting}."
        )
        dot = style.line(seat, label, [cost.value], [height], mode="markers", **style.hover(sentences[-1:]))
        dot["marker"] |= {"size": 14, "line": {"color": colour, "width": 2}}
        dot["marker"]["color"] = colour if gain.is_clear else style.PAPER
        dot["error_x"] = style.whiskers([cost.value], [cost.ends[0]], [cost.ends[1]], colour)
        dot["error_y"] = style.whiskers([height], [gain.ends[0] * scale], [gain.ends[1] * scale], colour)
        traces.append(dot)
        where = _share_of(cost.value, across), _share_of(height, up)
        callouts.append(Callout(*where, label, colour, {"x": cost.value, "y": height}))
    unit = ", in points" if measured.is_share else ""
    return style.chart(
        traces,
        title=title,
        note=f"{caption(compared)} “{yardstick}” is where the dark lines cross; up and left is more "
        "for less. Whiskers are 95% intervals; a hollow marker's gain may be luck.",
        text=" ".join([f"{measured.title} against cost, with 95% intervals.", *sentences]),
        height=370 + style.legend_height(list(gains)),
        showlegend=True,
        annotations=placed(callouts),
        xaxis=style.axis(f"Cost in a game: {axis_title(box, asset)}", symbol=symbol_of(box, asset))
        | {"range": across, "zerolinecolor": style.INK},
        yaxis=style.axis(f"{measured.title}: change{unit}", symbol=measured.symbol)
        | {"range": up, "zerolinecolor": style.INK},
    )


def _verdict(change: Point) -> str:
    if change.is_clear:
        return "a clear rise" if change.value > 0 else "a clear fall"
    return "no change at all" if change.low == change.high == 0 else "which may be luck"


def _changes(compared: Comparison, measure: str, player: str | None, by: str) -> dict[str, Point]:
    rows = list(compared.summary(by if player is None else "player", [measure]).itertuples(index=False))
    if player is not None:
        if player not in (known := list(dict.fromkeys(row[1] for row in rows))):
            raise BadSetup(unknown("player", player, known))
        rows = [row for row in rows if row[1] == player]
    if not rows:
        raise BadSetup(f"The variants have no {by} in common, so there is nothing to compare. Try by='all'.")
    pooled, alone = by == "all" and player is None, len(compared.variants) == 2
    return {
        str(variant) if pooled else str(group) if alone else f"{variant}: {group}": estimate(*numbers)
        for variant, group, _, *numbers in rows
    }


def _dots(changes: dict[str, Point], figures: list[str], scale: int, clear: bool) -> Spec:
    rows = {row: point for row, point in enumerate(changes.values()) if point.is_clear == clear}
    colour = style.BLUE if clear else style.MUTED
    values = [point.value * scale for point in rows.values()]
    lows, highs = ([point.ends[end] * scale for point in rows.values()] for end in (0, 1))
    return {
        "type": "scatter",
        "mode": "markers",
        "name": "A clear change" if clear else "May be luck",
        "x": values,
        "y": list(rows),
        "marker": {
            "size": 14,
            "color": colour if clear else style.PAPER,
            "line": {"color": colour, "width": 2},
        },
        "error_x": style.whiskers(values, lows, highs, colour) | {"thickness": 2.4},
    } | style.hover([figures[row] for row in rows])


def _own_lines(compared: Comparison, reasons: Iterable[str] | None) -> dict[str, list[str]]:
    """The rules that each variant is charged for, if it has any."""
    if reasons is None:
        by_variant = compared.costs().groupby("variant", sort=False)
        return {str(label): list(rows["reason"]) for label, rows in by_variant}
    listed = list(reasons) if isinstance(reasons, Iterable) and not isinstance(reasons, str) else [reasons]
    known = [*first_of(compared).box.rules, *compared.flows["reason"]]
    if strangers := [reason for reason in listed if reason not in known]:
        raise BadSetup(unknown("rule", strangers[0], dict.fromkeys(known)))
    return dict.fromkeys(variants_of(compared), listed)


def _costs(compared: Comparison, asset: str, own: dict[str, list[str]]) -> dict[str, Point]:
    """Summed game by game, since the intervals of two lines of a ledger do not add up."""
    outlays = {label: runs.bank_outlays() for label, runs in variants_of(compared).items()}
    first, nothing = outlays.pop(next(iter(outlays))), np.zeros(compared.games)
    costs = {}
    for label, paid in outlays.items():
        reasons = own[label] if label in own else [reason for reason, _ in first | paid]
        lines = [(reason, asset) for reason in dict.fromkeys(reasons)]
        extra = sum((paid.get(line, nothing) - first.get(line, nothing) for line in lines), nothing)
        costs[label] = estimate(*intervals.estimate(extra))
    return costs


def _span(ends: list[float]) -> list[float]:
    low, high = min(0, *ends), max(0, *ends)
    room = (high - low or 1) * 0.1
    return [low - room, high + room]


def _share_of(value: float, span: list[float]) -> float:
    return (value - span[0]) / (span[1] - span[0])
