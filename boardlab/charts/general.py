"""Plain bars and curves in the house style, for any numbers."""

from collections.abc import Callable, Sequence
from itertools import chain
from math import isnan
from numbers import Real
from typing import Any

from boardlab.analysis.intervals import Estimate
from boardlab.charts import captions, style, tables
from boardlab.charts.captions import Wording
from boardlab.charts.series import Series, finite, read
from boardlab.charts.style import Spec
from boardlab.charts.words import literal, number, percent, series_of, shown, with_value
from boardlab.errors import BadSetup, quoted
from boardlab.language import tr

MOST_BARS = 200
MOST_TOLD = 20


@style.as_figure
def bars(
    data: Any,
    *,
    x: Any = None,
    y: Any = None,
    by: Any = None,
    low: Any = None,
    high: Any = None,
    title: str = "",
    note: str = "",
    x_title: str = "",
    y_title: str = "",
    unit: str = "",
    caption: str = "",
) -> Spec:
    """A bar for each label, lying down so that long labels can be read.

    `data` is `{label: value}`, where a value may be `(value, low, high)`; a dict of those, by series;
    a Series; or a DataFrame, whose columns `x` (labels), `y` (values), `by`, `low` and `high` name.
    A summary from the laboratory needs only `x`.
    `unit` is "%" for shares from 0 to 1, a sign such as "$", or a word such as "votes".
    `caption` is the chart's point in one sentence. Without it, the highest and the lowest are named.
    """
    series = read(data, x, y, by, low, high)
    worded, scale = _in_unit(unit)
    y_title = _heading(y_title, y)
    return bar_chart(
        series,
        worded,
        style.axis(y_title, **scale),
        title=shown(title) or y_title or tr("Values"),
        note=shown(note),
        label_title=shown(x_title),
        label_heading=_heading(x_title, x),
        unit=tr(unit),
        caption=_checked(caption),
    )


@style.as_figure
def curves(
    data: Any,
    *,
    x: Any = None,
    y: Any = None,
    by: Any = None,
    low: Any = None,
    high: Any = None,
    title: str = "",
    note: str = "",
    x_title: str = "",
    y_title: str = "",
    unit: str = "",
    caption: str = "",
) -> Spec:
    """A line for each series, in a band if it has intervals. The arguments are those of `bars`."""
    series = read(data, x, y, by, low, high)
    worded, scale = _in_unit(unit)
    y_title = _heading(y_title, y)
    return curve_chart(
        series,
        worded,
        style.axis(y_title, **scale),
        title=shown(title) or y_title or tr("Values"),
        note=shown(note),
        x_title=_heading(x_title, x),
        caption=_checked(caption),
        unit=tr(unit),
    )


def curve_chart(
    series: dict[str, Series],
    worded: Wording,
    scale: Spec,
    *,
    title: str,
    note: str,
    x_title: str,
    x_worded: Callable[[Any], str] = str,
    caption: str = "",
    unit: str = "",
    subject: str = "",
) -> Spec:
    """Labels that are all numbers keep their distances. Any others are evenly spaced.

    `unit` is for the headings of its table, and `subject` is what a lone line is called in its caption.
    """
    labels = list(dict.fromkeys(chain(*series.values())))
    numeric = all(isinstance(label, Real) for label in labels)
    place = {label: finite("Each x", label) if numeric else row for row, label in enumerate(labels)}
    bands, lines, sentences, in_order, as_read = [], [], [], {}, {}
    for seat, (name, points) in enumerate(series.items()):
        ordered = sorted(points, key=place.__getitem__)
        across, values = [place[label] for label in ordered], [points[label].mean for label in ordered]
        if any(not isnan(point.low) for point in points.values()):
            lows, highs = map(list, zip(*(points[label].ends for label in ordered), strict=True))
            bands.append(style.band(style.player_style(seat).colour, across, lows, highs))
        texts = [f"{name} {x_worded(at)}: {with_interval(points[at], worded)}".strip() for at in ordered]
        lines.append(style.line(seat, name, across, values, **style.hover(texts)))
        sentences.append(_course(name, list(map(x_worded, ordered)), values, worded, x_title))
        in_order[name] = {label: points[label] for label in ordered}
        as_read[name] = {x_worded(label): points[label] for label in ordered}
    ticks: Spec
    if numeric:
        span = max(place.values()) - min(place.values())
        steps = style.whole_steps(span) if all(at == int(at) for at in place.values()) else {}
        # Four digits are most often a year, which takes no comma.
        ticks = steps | {"tickformat": "~f" if max(map(abs, place.values())) < 10_000 else ",~f"}
    else:
        ticks = {"tickvals": list(place.values()), "ticktext": [literal(label) for label in labels]}
    return style.spec(
        bands + lines,
        title=title,
        note=note,
        caption=caption or captions.of_curves(as_read, worded, x_title, subject or tr("the line")),
        text=" ".join([_sentence(title), *sentences]),
        table=tables.of_series(in_order, scale, x_title, unit),
        height=350,
        legend=series if any(series) else (),
        xaxis=style.axis(x_title, showgrid=False, zeroline=False, **ticks),
        yaxis=scale | {"rangemode": "tozero"},
    )


def bar_chart(
    series: dict[str, Series],
    worded: Wording,
    scale: Spec,
    *,
    title: str,
    note: str = "",
    label_title: str = "",
    colours: Sequence[str] = (),
    verdict: str = "",
    caption: str = "",
    label_heading: str = "",
    unit: str = "",
) -> Spec:
    """Bars with their values written beside them. `colours` go by label, for a series that stands alone.

    `label_heading` and `unit` are for the headings of its table.
    """
    labels = list(dict.fromkeys(chain(*series.values())))
    if len(labels) * len(series) > MOST_BARS:
        raise BadSetup(f"That is more than {MOST_BARS} bars, too many to read. Try curves, or fewer rows.")
    traces, thickness = [], 0.72 / len(series)
    for seat, (name, points) in enumerate(series.items()):
        rows = [round(labels.index(label) - 0.36 + thickness * (seat + 0.5), 4) for label in points]
        paint = {"color": list(colours) or style.player_style(seat).colour, "pattern": style.hatching(seat)}
        traces += _bars_and_values(name, points, rows, worded, width=thickness * 0.94, marker=paint)
    ends = [0, *(end for points in series.values() for point in points.values() for end in point.ends)]
    room = (max(ends) - min(ends) or 1) * 0.24
    span = [min(ends) - 1.5 * room * (min(ends) < 0), max(ends) + room * (max(ends) > 0 or not min(ends))]
    if scale["tickformat"].endswith("%") and min(ends) == 0 and 0.85 < max(ends) <= 1:
        scale = scale | {"tickvals": [0, 0.25, 0.5, 0.75, 1]}  # The room for labels is no part of the scale.
    sentences = [f"{name}: " * bool(name) + _listed(points, worded) for name, points in series.items()]
    return style.spec(
        traces,
        title=title,
        note=f"{verdict} {note}".strip(),
        caption=caption or captions.of_bars(series, worded),
        text=" ".join([_sentence(title), *sentences, verdict]).strip(),
        table=tables.of_series(series, scale, label_heading, unit),
        height=style.rows_height(labels, 14 + 22 * len(series)),
        legend=series if any(series) else (),
        barmode="overlay",
        xaxis=scale | {"range": span},
        yaxis=style.name_axis(labels, title=style.axis(label_title)["title"]),
    )


def with_interval(point: Estimate, worded: Wording) -> str:
    """Such as "10.4 money (10.1 to 10.7)": the name of the unit is said once."""
    if isnan(point.low):
        return worded(point.mean)
    low, high = (worded(end).partition(" ")[0] for end in point.ends)
    return tr("{value} ({low} to {high})", value=worded(point.mean), low=low, high=high)


def _listed(points: Series, worded: Wording) -> str:
    told = [with_value(label, with_interval(point, worded)) for label, point in points.items()]
    # Commas and "and" could not show where a label ends that has some of its own.
    separators = (", ", ": ", series_of(["", ""]))
    tangled = any(separator in str(label) for label in points for separator in separators)
    return ("; ".join(told) if tangled and len(told) <= MOST_TOLD else series_of(told, MOST_TOLD)) + "."


def _bars_and_values(
    name: str, points: Series, rows: list[float], worded: Wording, **look: Any
) -> list[Spec]:
    values = [point.mean for point in points.values()]
    texts = [f"{name} {label}: {with_interval(point, worded)}".strip() for label, point in points.items()]
    drawn = style.bars(name, values, rows, texts, legendgroup=name, **look)
    if any(point.low < point.high for point in points.values()):
        drawn["error_x"] = style.whiskers(points.values())
    tips = [point.ends[0 if point.mean < 0 else 1] for point in points.values()]
    written = style.bar_labels(tips, rows, list(map(worded, values)), [value < 0 for value in values])
    return [drawn, written | {"legendgroup": name}]


def _in_unit(unit: object) -> tuple[Wording, Spec]:
    if not isinstance(unit, str):
        raise BadSetup(f"unit must be text, such as '%', '$' or 'votes', not {quoted(unit)}.")
    if unit == "%":
        return percent, {"shares": True}
    if len(unit) == 1 and not unit.isalpha():
        return lambda value: f"{'−' * (value < 0)}{unit}{number(abs(value))}", {"symbol": unit}
    return lambda value: f"{number(value)} {tr(unit)}".strip(), {}


def _course(name: str, labels: list[Any], values: list[float], worded: Wording, x_title: str) -> str:
    def told(row: int) -> str:
        words = {"value": worded(values[row]), "place": labels[row], "setting": x_title}
        return (
            tr("{value} when “{setting}” is {place}", **words)
            if x_title
            else tr("{value} at {place}", **words)
        )

    high, low = max(values), min(values)
    peaks = {
        high: tr("a peak of {value}", value=told(values.index(high))),
        low: tr("a low of {value}", value=told(values.index(low))),
    }
    turns = series_of(peaks[at] for at in peaks if at not in (values[0], values[-1]))
    words = {"name": name, "start": told(0), "end": told(-1), "turns": turns}
    if name and turns:
        return tr("{name}: from {start} to {end}, with {turns}.", **words)
    if name:
        return tr("{name}: from {start} to {end}.", **words)
    if turns:
        return tr("The line goes from {start} to {end}, with {turns}.", **words)
    return tr("The line goes from {start} to {end}.", **words)


def _heading(title: str, column: object) -> str:
    """An axis with no title takes the name of its column."""
    return str(shown(title or (column if isinstance(column, str) else "")))


def _checked(caption: object) -> str:
    if not isinstance(caption, str):
        raise BadSetup(f"caption must be a sentence, in quotes, not {quoted(caption)}.")
    return tr(caption).strip()


def _sentence(title: object) -> str:
    return str(title) if str(title).endswith((".", "?", "!")) else f"{title}."
