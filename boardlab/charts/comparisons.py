"""What a changed rule did: paired differences, and gain against cost."""

from collections.abc import Iterable
from math import isnan
from typing import Any, NamedTuple

from boardlab.analysis.checks import paid_asset
from boardlab.analysis.comparison import Comparison
from boardlab.analysis.intervals import Estimate
from boardlab.charts import style
from boardlab.charts.callouts import PLOT_SIZE, Callout, Plot, placed
from boardlab.charts.experiments import (
    Measure,
    check_experiment,
    group_label,
    how_run,
    labels_of,
    winners_are_fixed,
)
from boardlab.charts.general import with_interval
from boardlab.charts.style import Spec
from boardlab.charts.tables import with_ends
from boardlab.charts.words import amount_of, axis_title, literal, rough
from boardlab.errors import BadSetup, unknown
from boardlab.language import tr, translatable


class Change(NamedTuple):
    """One row of a chart: how a variant differs from the first, for a group of players."""

    variant: str
    group: str  # Empty for the whole table.
    by: Estimate
    after: float


@style.as_figure
def comparison(
    compared: Any, measure: str = "won", player: str | None = None, *, by: str | None = None, title: str = ""
) -> Spec:
    """How far each variant is from the first, under the same luck. A hollow dot may be luck alone.

    It pools the table, unless `player` names one or `by` is "player", "bot" or another column.
    Where somebody wins every game, wins go by player.
    """
    check_experiment(compared, Comparison)
    measured = Measure(compared, measure)
    fixed = measure == "place" or (measure == "won" and winners_are_fixed(compared))
    rows = _changes(compared, measure, player, by or ("player" if fixed else "all"))
    changes = {label: row.by for label, row in rows.items()}
    labels, points = list(changes), [change.times(measured.scale) for change in changes.values()]
    figures = [with_interval(point, measured.change) for point in changes.values()]
    column = {"xref": "paper", "x": 1, "xanchor": "left", "xshift": 10, "showarrow": False}
    sentences = [f"{label}: {_in_full(measured, change)}" for label, change in changes.items()]
    words = {"measure": measured.title, "baseline": labels_of(compared)[compared.baseline]}
    across = tr("Change, in percentage points") if measured.is_share else tr("Change")
    return style.spec(
        [_dots(points, figures, clear) for clear in (True, False)],
        title=title or tr("{measure}: the change from “{baseline}”", **words),
        note=" ".join([how_run(compared), tr("Each case has the same luck."), tr(style.WHISKERS)]),
        caption=_largest(measured, compared, rows)[1] + ".",
        text=" ".join([tr("{measure}, compared with “{baseline}”.", **words), *sentences]),
        table=[
            [
                tr("Case"),
                tr("Players"),
                tr("Compared with"),
                *with_ends(measured.heading_of_change),
                tr("Clear change"),
            ],
            *(
                [
                    row.variant,
                    row.group or tr("all"),
                    words["baseline"],
                    *row.by.times(measured.scale),
                    row.by.is_clear,
                ]
                for row in rows.values()
            ),
        ],
        height=style.rows_height(labels, 40) + 36,
        showlegend=True,
        margin_r=26 + round(7.3 * max(map(len, figures))),
        annotations=[
            column | {"y": row, "text": literal(figure), "font": {"size": 13}}
            for row, figure in enumerate(figures)
        ],
        xaxis=style.axis(across, symbol=measured.symbol, zerolinecolor=style.INK, zerolinewidth=1.5)
        | {"range": _span(points, 0.08, room_if_flat=1), "nticks": 7},
        yaxis=style.name_axis(labels),
    )


@style.as_figure
def gain_and_cost(
    compared: Any,
    measure: str = "won",
    asset: str | None = None,
    reasons: Iterable[str] | None = None,
    *,
    title: str = translatable("What does each change bring, and what does it cost?"),
) -> Spec:
    """Each variant's gain, over all players, against what the bank pays for it in a game.

    The cost is that of `compared.costs()`, or of the rules that `reasons` lists. A variant with no line of
    its own in the ledger, such as a longer game, is charged for every line that changed.
    """
    check_experiment(compared, Comparison)
    measured, box = Measure(compared, measure), compared.box
    asset = paid_asset(box, asset)
    charged = None if reasons is None else _checked_reasons(compared, reasons)
    rows, costs, charged_for_all = _changes(compared, measure, None, "all"), {}, set()
    labels = labels_of(compared)
    gains = {label: row.by for label, row in rows.items()}
    for variant in list(compared.variants)[1:]:
        lines = compared.changed_lines(variant, knock_on=charged is not None)
        if charged is not None:
            lines = [line for line in lines if line[0] in charged]
        elif not lines:
            lines = compared.changed_lines(variant, knock_on=True)
            charged_for_all.add(labels[variant])
        costs[labels[variant]] = compared.cost(variant, [line for line in lines if line[1] == asset])
    across = _span(costs.values(), 0.1)
    up = _span([gain.times(measured.scale) for gain in gains.values()], 0.1)
    traces, callouts, sentences, plot = [], [], [], Plot((), across, up, PLOT_SIZE)
    for seat, (label, gain) in enumerate(gains.items(), start=1):
        cost, colour, height = costs[label], style.player_style(seat).colour, gain.mean * measured.scale
        paid = with_interval(cost, lambda amount: amount_of(box, asset, amount))
        price = tr("The cost per game is {amount}.", amount=paid)
        if label in charged_for_all:
            price = tr(
                "The cost per game is {amount}, counting all that the bank pays and takes.", amount=paid
            )
        sentences.append(f"{label}: {_in_full(measured, gain)} {price}")
        dot = style.line(seat, label, [cost.mean], [height], mode="markers", **style.hover(sentences[-1:]))
        dot["marker"] |= _dot(colour, gain.is_clear)
        dot["error_x"] = style.whiskers([cost], colour)
        traces.append(dot | {"error_y": style.whiskers([gain.times(measured.scale)], colour)})
        (left, bottom), (right, top) = map(plot.shares, cost.ends, gain.times(measured.scale).ends)
        anchor, whiskers = {"x": cost.mean, "y": height}, (left, right, bottom, top)
        callouts.append(Callout(*plot.shares(cost.mean, height), label, colour, anchor, whiskers))
    largest, change = _largest(measured, compared, rows)
    if largest is None:
        point = f"{change}."
    elif not (spent := rough(costs[largest].mean)):
        point = tr("{clause}, at no cost.", clause=change)
    elif spent > 0:
        point = tr(
            "{clause}, at a cost of {amount} per game.", clause=change, amount=amount_of(box, asset, spent)
        )
    else:
        saved = amount_of(box, asset, -spent)
        point = tr("{clause}, with a saving of {amount} per game.", clause=change, amount=saved)
    words = {"measure": measured.title, "baseline": labels[compared.baseline]}
    guide = tr("“{baseline}” is where the dark lines cross; up and left is more for less.", **words)
    cost_title = tr("Cost per game: {asset}", asset=axis_title(box, asset))
    gain_title = (
        tr("{measure}: change, in points", **words) if measured.is_share else tr("{measure}: change", **words)
    )
    return style.spec(
        traces,
        title=title,
        note=" ".join(
            [how_run(compared), guide, tr(style.WHISKERS), tr("A hollow marker's gain may be luck.")]
        ),
        caption=point,
        text=" ".join([tr("{measure} and cost, compared with “{baseline}”.", **words), *sentences]),
        table=[
            [tr("Case"), *with_ends(measured.heading_of_change), *with_ends(cost_title)],
            *([label, *gain.times(measured.scale), *costs[label]] for label, gain in gains.items()),
        ],
        height=370,
        legend=gains,
        annotations=placed(callouts, plot=plot),
        xaxis=style.asset_axis(box, asset, cost_title, range=across, zerolinecolor=style.INK),
        yaxis=style.axis(gain_title, symbol=measured.symbol) | {"range": up, "zerolinecolor": style.INK},
    )


def _largest(measured: Measure, compared: Comparison, rows: dict[str, Change]) -> tuple[str | None, str]:
    """The label of the largest clear change, if any is clear, and a caption without its period."""
    clear = {label: row for label, row in rows.items() if row.by.is_clear}
    if not clear:
        baseline, second, *others = labels_of(compared).values()
        words = {"baseline": baseline, "variant": second, "subject": measured.subject}
        if others:
            return None, tr(
                "Compared with “{baseline}”, none of these makes a clear difference to {subject}", **words
            )
        return None, tr(
            "Compared with “{baseline}”, “{variant}” makes no clear difference to {subject}", **words
        )
    label = max(clear, key=lambda label: abs(clear[label].by.mean))
    variant, group, by, after = clear[label]
    words = {"variant": variant, "clause": measured.moving(after - by.mean, after, group)}
    if len(rows) == 1:
        return label, tr("With “{variant}”, {clause}", **words)
    if len(clear) == 1:
        return label, tr("The only clear change comes with “{variant}”: {clause}", **words)
    if sum(abs(abs(row.by.mean) - abs(by.mean)) < 1e-9 for row in clear.values()) > 1:
        return label, tr("One of the biggest clear changes comes with “{variant}”: {clause}", **words)
    return label, tr("The biggest clear change comes with “{variant}”: {clause}", **words)


def _in_full(measured: Measure, change: Estimate) -> str:
    """What follows a row's label and a colon."""
    if change.low == change.high == 0:
        return tr("no change at all.")
    size = measured.in_units(measured.change(abs(change.mean)).lstrip("+"))
    moved = tr("up by {size}", size=size) if change.mean > 0 else tr("down by {size}", size=size)
    moved = moved if change.mean else tr("the same on average")
    if isnan(change.low):
        return tr("{clause}, which may be luck.", clause=moved)
    if not change.is_clear:
        verdict = translatable("The true change is very likely between {low} and {high}, so it may be luck.")
    elif change.mean > 0:
        verdict = translatable(
            "The true change is very likely between {low} and {high}, so this is a clear rise."
        )
    else:
        verdict = translatable(
            "The true change is very likely between {low} and {high}, so this is a clear fall."
        )
    low, high = map(measured.change, change.ends)
    return f"{moved}. {tr(verdict, low=low, high=high)}"


def _changes(compared: Comparison, measure: str, player: str | None, by: str) -> dict[str, Change]:
    by = by if player is None else "player"
    rows = compared.changes(by, [measure])
    if player is not None:
        if player not in (known := list(dict.fromkeys(row[1] for row in rows))):
            raise BadSetup(unknown("player", player, known))
        rows = [row for row in rows if row[1] == player]
    if not rows:
        raise BadSetup(f"The variants have no {by} in common, so there is nothing to compare. Try by='all'.")
    pooled, alone = by == "all", len(compared.variants) == 2
    after = {
        (variant, group): level.mean
        for variant, runs in list(compared.variants.items())[1:]
        for group, _, level in runs.means(by, [measure])
    }
    labels, changes = labels_of(compared), {}
    for variant, group, _, change in rows:
        case, whose = labels[variant], "" if pooled else group_label(by, group)
        label = case if pooled else whose if alone else f"{case}: {whose}"
        changes[label] = Change(case, whose, change, after[variant, group])
    return changes


def _dots(points: list[Estimate], figures: list[str], clear: bool) -> Spec:
    rows = {row: point for row, point in enumerate(points) if point.is_clear == clear}
    colour = style.BLUE if clear else style.MUTED
    across, texts = [point.mean for point in rows.values()], [figures[row] for row in rows]
    name = tr("A clear change") if clear else tr("May be luck")
    whiskers = style.whiskers(rows.values(), colour) | {"thickness": 2.4}
    return style.dots(across, list(rows), texts, name=name, marker=_dot(colour, clear), error_x=whiskers)


def _dot(colour: str, filled: bool) -> Spec:
    return {"size": 14, "color": colour if filled else style.PAPER, "line": {"color": colour, "width": 2}}


def _checked_reasons(compared: Comparison, given: Any) -> list[str]:
    reasons = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    known = [*compared.box.rules, *(flow[0] for runs in compared.variants.values() for flow in runs.totals)]
    if strangers := [reason for reason in reasons if reason not in known]:
        raise BadSetup(unknown("rule", strangers[0], dict.fromkeys(known)))
    return reasons


def _span(points: Iterable[Estimate], margin: float, room_if_flat: float = 0.1) -> list[float]:
    """The range of an axis that holds 0 and every interval."""
    ends = [0, *(end for point in points for end in point.ends)]
    room = (max(ends) - min(ends)) * margin or room_if_flat
    return [min(ends) - room, max(ends) + room]
