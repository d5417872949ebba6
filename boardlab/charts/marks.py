"""Milestones and exits, written on a chart where there is room for them."""

from collections.abc import Sequence
from typing import NamedTuple

from boardlab.charts.style import INK, MUTED, PAPER, Spec, player_style, tint
from boardlab.charts.words import literal, wrapped

MOST_LABELS = 10
MOST_MARKS = 60
LONGEST_LABEL = 24
# Where a label may go, in pixels from its point: the nearest first, and up before down.
_OFFSETS = [(across, up) for up in (28, 52, -28, 76, -52) for across in (-30, -70, 30)]


class Mark(NamedTuple):
    turn: int
    amount: float | None  # On the player's line. None for what befalls the whole table.
    seat: int | None
    kind: str  # milestone or out
    label: str  # The rule's title.
    text: str  # The sentence in the log.


class _Box(NamedTuple):
    left: float
    right: float
    middle: float

    def touches(self, other: "_Box") -> bool:
        return self.left < other.right and other.left < self.right and abs(self.middle - other.middle) < 22


def annotations(
    marks: Sequence[Mark], last_turn: int, low: float, high: float, size: tuple[int, int]
) -> list[Spec]:
    """A sign for each mark, and a label for as many as fit a plot of about `size` pixels."""
    width, height = size

    def point(mark: Mark) -> tuple[float, float]:
        rise = 0 if mark.amount is None else (mark.amount - low) / (high - low or 1)
        return width * mark.turn / max(last_turn, 1), height * rise

    # Each rule's first mark has first claim to a label. The rest explain themselves by it.
    firsts = {mark.label: mark for mark in reversed(marks)}
    by_claim = sorted(marks, key=lambda mark: (firsts[mark.label] is not mark, mark.kind != "out"))
    by_claim = by_claim[:MOST_MARKS]
    taken = [_Box(across - 7, across + 7, up) for across, up in map(point, by_claim)]
    labels: list[Spec] = []
    for mark in by_claim[: min(MOST_LABELS, width * height // 14_000)]:
        words = mark.label if len(mark.label) <= LONGEST_LABEL else mark.label[: LONGEST_LABEL - 1] + "…"
        (across, up), half = point(mark), 3.6 * len(words) + 6
        for right, above in _OFFSETS:
            right = round(min(max(right, half - across), width - across - half + 10))
            box = _Box(across + right - half, across + right + half, up + above)
            if 8 < box.middle < height + 10 and not any(map(box.touches, taken)):
                taken.append(box)
                arrow = {"ax": right, "ay": -above, "arrowwidth": 1, "arrowcolor": MUTED, "standoff": 7}
                frame = {"bgcolor": tint(PAPER, 0.9), "bordercolor": _colour(mark), "borderpad": 2}
                font = {"size": 12, "color": INK}
                labels.append(_at(mark) | arrow | frame | {"text": literal(words), "font": font})
                break
    return [_sign(mark) for mark in by_claim] + labels


def rules_across(marks: Sequence[Mark]) -> list[Spec]:
    """A dotted line from top to bottom for what befalls the whole table."""
    dotted = {"color": MUTED, "width": 1, "dash": "dot"}
    turns = sorted({mark.turn for mark in marks if mark.seat is None})[-MOST_LABELS:]
    return [
        {"type": "line", "x0": turn, "x1": turn, "yref": "paper", "y0": 0, "y1": 1, "line": dotted}
        for turn in turns
    ]


def _sign(mark: Mark) -> Spec:
    font = {"size": 20, "color": _colour(mark), "weight": 700, "shadow": f"0 0 3px {PAPER}, 0 0 2px {PAPER}"}
    return _at(mark) | {"text": "✕" if mark.kind == "out" else "◉", "showarrow": False, "font": font}


def _at(mark: Mark) -> Spec:
    height = {"yref": "paper", "y": 0, "yanchor": "middle"} if mark.amount is None else {"y": mark.amount}
    return {"x": mark.turn, "hovertext": wrapped(mark.text, 50)} | height


def _colour(mark: Mark) -> str:
    return MUTED if mark.seat is None else player_style(mark.seat).colour
