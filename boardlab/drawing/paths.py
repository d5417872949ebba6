"""Points, lines and outlines, as SVG wants them."""

from cmath import phase
from math import atan2, dist

from boardlab.engine.layout.outlines import Outline, Point, bounds, sides

_ROUNDING = 5


def short(number: float) -> str:
    """A coordinate in few characters, since a board is sent again at every click."""
    return f"{number:.1f}".removesuffix(".0")


def pair(point: Point) -> str:
    return f"{short(point[0])} {short(point[1])}"


def towards(start: Point, end: Point, distance: float) -> Point:
    share = min(1, distance / (dist(start, end) or 1))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def bearing(start: Point, end: Point) -> float:
    return atan2(end[1] - start[1], end[0] - start[0])


def crossing(outline: Outline, start: Point, end: Point) -> Point | None:
    """Where the line from `start` to `end` first crosses the outline."""
    across, down = end[0] - start[0], end[1] - start[1]
    shares = []
    for (x0, y0), (x1, y1) in sides(outline):
        if slant := across * (y1 - y0) - down * (x1 - x0):
            along_line = ((x0 - start[0]) * (y1 - y0) - (y0 - start[1]) * (x1 - x0)) / slant
            along_side = ((x0 - start[0]) * down - (y0 - start[1]) * across) / slant
            if 0 <= along_line <= 1 and -1e-9 <= along_side <= 1 + 1e-9:
                shares.append(along_line)
    return (start[0] + across * min(shares), start[1] + down * min(shares)) if shares else None


def shape(outline: Outline) -> str:
    """The start of an SVG element with rounded corners, left open for more attributes."""
    box = bounds(outline)
    if len(outline) == 4 and all(dist(*pair) < 0.01 for pair in zip(outline, box.outline, strict=True)):
        left, top, width, height = map(short, box)
        return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{_ROUNDING}"'
    # Each point becomes a curve: short at a corner, and from mid-side to mid-side along an arc.
    path, pen = "", ""
    for index, point in enumerate(outline):
        before, after = outline[index - 1], outline[(index + 1) % len(outline)]
        bend = phase((complex(*after) - complex(*point)) * (complex(*point) - complex(*before)).conjugate())
        reach = 45 if abs(bend) < 0.45 else _ROUNDING
        enter, leave = (
            pair(towards(point, end, min(reach, dist(point, end) / 2))) for end in (before, after)
        )
        path += f"L{enter}" * (enter != pen) + f"Q{pair(point)} {leave}"
        pen = leave
    return f'<path d="M{path[1:]}z"'
