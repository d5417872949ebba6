"""Labels, and a match's milestones and exits, placed out of each other's way, which plotly does not do."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise, product
from math import hypot
from typing import NamedTuple

from boardlab.charts.style import INK, MUTED, PAPER, Spec, player_style, tint
from boardlab.charts.words import literal, wrapped

PLOT_SIZE = (620, 290)  # The least that a notebook or a report gives a plot, in pixels.
LONGEST = 26
MOST_LABELS = 10
MOST_MARKS = 60
ABOVE_THE_AXIS = 0.1  # As a share of the plot's height, clear of the axis's labels.
# Where a label may go, in pixels from its point: the nearest first, and up before down.
_OFFSETS = [(right, up) for up in (28, 52, -28, 76, -52, 100, 124, 148) for right in (0, -40, 40, -80, 80)]
# Among lines, a label may have to go further to find room.
_FAR_OFFSETS = sorted(
    product(range(-200, 201, 40), range(150, -151, -12)), key=lambda offset: hypot(offset[0] / 2, offset[1])
)
# A number fits into smaller gaps, and must not be left out, since a list refers to it.
_FINE_OFFSETS = sorted(product(range(-96, 97, 12), range(228, -229, -12)), key=lambda offset: hypot(*offset))
COLUMN = 8  # Pixels wide.
Ink = defaultdict[int, int]  # For each column of a plot, a bit for each row of pixels that a line crosses.
# For what happens to the whole table.
_DOTTED = {"color": MUTED, "width": 1, "dash": "dot"}
TOP_TO_BOTTOM = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": _DOTTED}


class Callout(NamedTuple):
    across: float  # Of the plot's width, from 0 to 1.
    up: float
    words: str
    colour: str
    anchor: Spec  # The same place in the chart's own units.
    # How far its error bars reach, if it has any: left, right, bottom and top, in the same shares.
    whiskers: tuple[float, ...] = ()


class _Box(NamedTuple):
    left: float
    right: float
    middle: float

    def touches(self, other: "_Box") -> bool:
        return self.left < other.right and other.left < self.right and abs(self.middle - other.middle) < 22

    def covers(self, ink: Ink) -> bool:
        rows = _rows(self.middle - 15, self.middle + 15)  # With room for a line's markers.
        return any(
            ink[column] & rows for column in range(int(self.left / COLUMN), int(self.right / COLUMN) + 1)
        )


class Plot(NamedTuple):
    """Lines over turns, and the ranges of their axes."""

    series: Collection[Sequence[float]]
    x_range: Sequence[float]
    y_range: Sequence[float]
    size: tuple[int, int]  # About the least that it is drawn at, in pixels.
    turns: Sequence[int] = ()  # Of each series' amounts, unless there is one for every turn.

    def shares(self, x: float, y: float) -> tuple[float, float]:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return (x - left) / (right - left), (y - bottom) / (top - bottom)

    def values(self, across: float, up: float) -> tuple[float, float]:
        (left, right), (bottom, top) = self.x_range, self.y_range
        return round(left + across * (right - left), 3), round(bottom + up * (top - bottom), 3)

    def ink(self) -> Ink:
        """A steep line fills every row of pixels that it passes in a column."""
        (width, height), ink = self.size, Ink(int)
        for amounts in self.series:
            # Most turns leave a player's amount as it was, and a level stretch needs only its ends.
            shares = (
                self.shares(self.turns[at] if self.turns else at, amount)
                for at, amount in enumerate(amounts)
                if not 0 < at < len(amounts) - 1 or not amounts[at - 1] == amount == amounts[at + 1]
            )
            points = [(across * width / COLUMN, up * height) for across, up in shares]
            for (left, start), (right, end) in pairwise(points):
                slope, entered = (end - start) / (right - left), start
                for column in range(int(left), int(right) + 1):
                    reached = end if column + 1 > right else start + slope * (column + 1 - left)
                    ink[column] |= _rows(entered, reached) if slope > 0 else _rows(reached, entered)
                    entered = reached
        return ink


def _rows(bottom: float, top: float) -> int:
    return (2 << max(0, int(top))) - (1 << max(0, int(bottom)))


def placed(
    callouts: Sequence[Callout], size: tuple[int, int] = PLOT_SIZE, most: int = 12, plot: Plot | None = None
) -> list[Spec]:
    """Annotations for the first `most`, less any for which there is no room. None covers a line of `plot`."""
    width, height = size
    taken = [_Box(width * at.across - 7, width * at.across + 7, height * at.up) for at in callouts]
    labels, ink = [], plot.ink() if plot and callouts else Ink(int)
    for point in (point for point in callouts if point.whiskers):
        first, last, bottom, top = point.whiskers
        ink[int(width * point.across / COLUMN)] |= _rows(height * bottom, height * top)
        for column in range(int(width * first / COLUMN), int(width * last / COLUMN) + 1):
            ink[column] |= _rows(height * point.up, height * point.up)
    # Plotly hides a label that is placed by the axes' units if it lies outside them.
    beyond, highest = (0, height - 8) if plot else (10, height + 10)
    for callout in callouts[:most]:
        words = callout.words if len(callout.words) <= LONGEST else callout.words[: LONGEST - 1] + "…"
        across, up, half = width * callout.across, height * callout.up, 3.6 * len(words) + 7
        for right, above in _FINE_OFFSETS if words.isdecimal() else _FAR_OFFSETS if plot else _OFFSETS:
            right = round(min(max(right, half - across), width - across - half + beyond))
            box = _Box(across + right - half, across + right + half, up + above)
            if 14 < box.middle < highest and not box.covers(ink) and not any(map(box.touches, taken)):
                taken.append(box)
                arrow: Spec = {
                    "ax": right,
                    "ay": -above,
                    "arrowwidth": 1,
                    "arrowhead": 0,
                    "arrowcolor": MUTED,
                }
                if plot:  # In the axes' own units, a label keeps clear of the lines when the plot is larger.
                    x, y = plot.values((across + right) / width, box.middle / height)
                    arrow |= {"axref": "x", "ayref": "y", "ax": x, "ay": y}
                frame = {"bgcolor": tint(PAPER, 0.92), "bordercolor": callout.colour, "borderpad": 2}
                text = {"text": literal(words), "hovertext": wrapped(callout.words, 50)}
                font = {"font": {"size": 12, "color": INK}, "standoff": 7}
                labels.append(arrow | frame | text | font | callout.anchor)
                break
    return labels


class Mark(NamedTuple):
    turn: int
    amount: float | None  # On the player's line. None for what happens to the whole table.
    seat: int | None
    kind: str  # milestone or out
    label: str  # A few words for the chart.
    text: str  # The sentence in the log.


def marked(marks: Sequence[Mark], plot: Plot, labelled: bool = True) -> Spec:
    """A layout with a sign for each mark and, if `labelled`, their `labels_for` this plot."""
    signs = [_sign(_callout(mark, plot), mark) for mark in _ranked(marks)]
    turns = sorted({mark.turn for mark in marks if mark.seat is None})[-MOST_LABELS:]
    return {
        "annotations": signs + labels_for(marks, plot) if labelled else signs,
        "shapes": [TOP_TO_BOTTOM | {"x0": turn, "x1": turn} for turn in turns],
    }


def labels_for(marks: Sequence[Mark], plot: Plot) -> list[Spec]:
    """As many as fit beside the lines. Words are written once, and their repeats keep only the sign."""
    room = max(1, plot.size[0] * plot.size[1] // 14_000)
    most = min(MOST_LABELS, len({mark.label for mark in marks}), room)
    return placed([_callout(mark, plot) for mark in _ranked(marks)], plot.size, most, plot)


def _ranked(marks: Sequence[Mark]) -> list[Mark]:
    """Later marks get their labels first, and repeats come last."""
    firsts = {mark.label: mark for mark in reversed(marks)}
    return sorted(marks, key=lambda mark: (firsts[mark.label] is not mark, -mark.turn))[:MOST_MARKS]


def _callout(mark: Mark, plot: Plot) -> Callout:
    amount = plot.values(0, ABOVE_THE_AXIS)[1] if mark.amount is None else mark.amount
    anchor = {"x": mark.turn, "y": amount, "hovertext": wrapped(mark.text, 50)}
    return Callout(*plot.shares(mark.turn, amount), mark.label, _colour(mark), anchor)


def _sign(callout: Callout, mark: Mark) -> Spec:
    font = {"size": 20, "color": _colour(mark), "weight": 700, "shadow": f"0 0 3px {PAPER}, 0 0 2px {PAPER}"}
    sign = "✖\N{VARIATION SELECTOR-15}" if mark.kind == "out" else "◉"
    return callout.anchor | {"text": sign, "showarrow": False, "font": font}


def _colour(mark: Mark) -> str:
    return MUTED if mark.seat is None else player_style(mark.seat).colour
