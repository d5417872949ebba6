"""Labels that point at their place and keep out of each other's way, which plotly does not see to."""

from collections.abc import Sequence
from typing import NamedTuple

from boardlab.charts.style import INK, MUTED, PAPER, Spec, tint
from boardlab.charts.words import literal, wrapped

PLOT_SIZE = (620, 290)  # The least that a notebook or a report gives a plot, in pixels.
LONGEST = 26
# Where a label may go, in pixels from its point: the nearest first, and up before down.
_OFFSETS = [(right, up) for up in (28, 52, -28, 76, -52, 100, 124, 148) for right in (0, -40, 40, -80, 80)]


class Callout(NamedTuple):
    across: float  # Of the plot's width, from 0 to 1.
    up: float
    words: str
    colour: str
    anchor: Spec  # The same place in the chart's own units.


class _Box(NamedTuple):
    left: float
    right: float
    middle: float

    def touches(self, other: "_Box") -> bool:
        return self.left < other.right and other.left < self.right and abs(self.middle - other.middle) < 22


def placed(callouts: Sequence[Callout], size: tuple[int, int] = PLOT_SIZE, most: int = 12) -> list[Spec]:
    """Annotations for the first `most`, less any for which there is no room."""
    width, height = size
    taken = [_Box(width * at.across - 7, width * at.across + 7, height * at.up) for at in callouts]
    labels = []
    for callout in callouts[:most]:
        words = callout.words if len(callout.words) <= LONGEST else callout.words[: LONGEST - 1] + "…"
        across, up, half = width * callout.across, height * callout.up, 3.6 * len(words) + 7
        for right, above in _OFFSETS:
            right = round(min(max(right, half - across), width - across - half + 10))
            box = _Box(across + right - half, across + right + half, up + above)
            if 14 < box.middle < height + 10 and not any(map(box.touches, taken)):
                taken.append(box)
                arrow = {"ax": right, "ay": -above, "arrowwidth": 1, "arrowhead": 0, "arrowcolor": MUTED}
                frame = {"bgcolor": tint(PAPER, 0.92), "bordercolor": callout.colour, "borderpad": 2}
                text = {"text": literal(words), "hovertext": wrapped(callout.words, 50)}
                font = {"font": {"size": 12, "color": INK}, "standoff": 7}
                labels.append(arrow | frame | text | font | callout.anchor)
                break
    return labels
