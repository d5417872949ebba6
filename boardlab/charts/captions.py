"""The parts of a caption: the one plain sentence under a chart, which must stay true in a tie."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from boardlab.analysis.intervals import Estimate
from boardlab.charts.series import Series
from boardlab.charts.words import capital, series_of
from boardlab.language import tr

Wording = Callable[[float], str]


class Extremes(NamedTuple):
    """Who has the most and the least, in words. All whose values read the same are named together."""

    top: str
    high: str
    bottom: str
    low: str
    may_be_luck: bool  # The two intervals overlap.

    def both_ends(self, subject: str) -> str:
        """A caption about `subject`, such as "the chance to win"."""
        words = self._asdict() | {"subject": subject}
        if self.may_be_luck:
            return capital(
                tr(
                    "{subject} is highest for {top} ({high}) and lowest for {bottom} ({low}), "
                    "but that gap may be luck.",
                    **words,
                )
            )
        return capital(
            tr("{subject} is highest for {top} ({high}) and lowest for {bottom} ({low}).", **words)
        )

    @property
    def are_level(self) -> bool:
        return self.high == self.low


def in_quotes(label: object) -> str:
    return f"“{label}”"


def extremes(
    points: Mapping[Any, Estimate], worded: Wording, named: Callable[[Any], str] = in_quotes
) -> Extremes:
    most, least = max(points.values()), min(points.values())

    def level_with(point: Estimate) -> str:
        return series_of((named(key) for key in points if worded(points[key].mean) == worded(point.mean)), 3)

    doubt = most.ends[0] <= least.ends[1]
    return Extremes(level_with(most), worded(most.mean), level_with(least), worded(least.mean), doubt)


def each_bar(series: Mapping[str, Series]) -> dict[str, Estimate]:
    """The points of all series, each under a name that can stand in a sentence."""
    return {
        tr("“{label}” under “{group}”", label=label, group=name) if name else in_quotes(label): point
        for name, points in series.items()
        for label, point in points.items()
    }


def of_bars(series: Mapping[str, Series], worded: Wording) -> str:
    points = each_bar(series)
    found = extremes(points, worded, str)
    if not found.are_level:
        return found.both_ends(tr("the value"))
    if len(points) > 1:
        return tr("The value is {value} for every bar.", value=found.high)
    return tr("The value is {value} for {label}.", value=found.high, label=found.top)


def of_curves(series: Mapping[str, Series], worded: Wording, x_title: str, subject: str) -> str:
    """Each series has its points from left to right, under the labels that a reader sees."""
    if len(series) > 1:
        last, *others = {list(points)[-1] for points in series.values()}
        found = extremes({name: list(points.values())[-1] for name, points in series.items()}, worded)
        clause = _how_lines_end(found)
        if x_title and not others:
            return tr("Where “{setting}” is {value}, {clause}.", setting=x_title, value=last, clause=clause)
        return f"{capital(clause)}."
    (points,) = series.values()
    first, last = next(iter(points)), list(points)[-1]
    if len(points) == 1:
        return tr("The only point is {value}, at {place}.", value=worded(points[first].mean), place=first)
    words = {"first": first, "last": last, "clause": _how_a_line_goes(points, worded, subject)}
    if x_title:
        return tr("As “{setting}” goes from {first} to {last}, {clause}.", setting=x_title, **words)
    return tr("Going from {first} to {last}, {clause}.", **words)


def _how_lines_end(found: Extremes) -> str:
    """A whole clause, as is the next function's."""
    ends = found._asdict()
    if found.are_level:
        return tr("every line ends at {high}", **ends)
    if found.may_be_luck:
        return tr(
            "the lines end highest for {top} ({high}) and lowest for {bottom} ({low}), "
            "but that gap may be luck",
            **ends,
        )
    return tr("the lines end highest for {top} ({high}) and lowest for {bottom} ({low})", **ends)


def _how_a_line_goes(points: Series, worded: Wording, subject: str) -> str:
    in_order = list(points.values())
    values = [point.mean for point in in_order]
    start, end, high, low = map(worded, (values[0], values[-1], max(values), min(values)))
    words = {"subject": subject, "start": start, "end": end}
    if high == low:
        return tr("{subject} stays at {start}", **words)
    peaks = {high: tr("a high of {value}", value=high), low: tr("a low of {value}", value=low)}
    if turns := series_of(peaks[at] for at in peaks if at not in (start, end)):
        return tr("{subject} starts at {start}, reaches {turns}, and ends at {end}", turns=turns, **words)
    if not extremes({0: in_order[0], 1: in_order[-1]}, worded).may_be_luck:
        return rise_or_fall(subject, start, end, values[-1] > values[0])
    if values[-1] > values[0]:
        return tr("{subject} rises from {start} to {end}, but that gap may be luck", **words)
    return tr("{subject} falls from {start} to {end}, but that gap may be luck", **words)


def rise_or_fall(subject: str, start: str, end: str, rises: bool) -> str:
    """A clause such as "the chance to win rises from 20% to 57%"."""
    words = {"subject": subject, "start": start, "end": end}
    if start == end and rises:
        return tr("{subject} rises a little from {start}", **words)
    if start == end:
        return tr("{subject} falls a little from {start}", **words)
    if rises:
        return tr("{subject} rises from {start} to {end}", **words)
    return tr("{subject} falls from {start} to {end}", **words)
