"""The graph's edges, drawn so that the way to walk is plain."""

from math import atan2, degrees, dist
from typing import Any

from boardlab.drawing.markup import short
from boardlab.engine.board import Board
from boardlab.engine.outlines import Outline, Point, bounds, centre, sides

_TOUCHING = 7  # Between cells that are closer, there is room for an arrow's head alone.
_NEAR = 48


def arrows(board: Board) -> str:
    """An arrow for every step and jump that the look does not hide."""
    drawn = []
    for start, end, edge in board.edges(data=True):
        area, is_step = board.nodes[start]["area"], edge["kind"] == "step"
        is_wanted = area.arrows == "all" or (area.arrows == "steps" and is_step)
        if is_wanted and start != end:
            drawn.append(_arrow(board, start, end, edge))
    return f'<g class="bl-arrows">{"".join(drawn)}</g>'


def _arrow(board: Board, start: Any, end: Any, edge: dict[str, Any]) -> str:
    source, target = board.nodes[start], board.nodes[end]
    here, there = source["outline"], target["outline"]
    is_step, same_area = edge["kind"] == "step", source["area"] is target["area"]
    tail, tip = _gap(here, there)
    if is_step and same_area and source["area"].tile == "arrow" and len(here) > 4:
        # The tiles point the way themselves, and the way back to the first would only cross them.
        return ""
    if is_step and dist(tail, tip) <= _TOUCHING:
        middle = (tail[0] + tip[0]) / 2, (tail[1] + tip[1]) / 2
        return _head(middle, _bearing(centre(here), centre(there)), "bl-step")
    if not same_area and 14 < bounds(there).top - bounds(here).bottom < _NEAR and not is_step:
        return _elbow(here, there)
    if is_step and dist(tail, tip) < 2 * _NEAR and not _is_blocked(board, tail, tip):
        return f'<path class="bl-link" d="M{_pair(tail)}L{_pair(_towards(tip, tail, 3))}"/>' + _head(
            _towards(tip, tail, 3), _bearing(tail, tip), "bl-step bl-large"
        )
    order = list(board)
    kind = "bl-walk" if is_step else "bl-up" if order.index(end) > order.index(start) else "bl-down"
    is_certain = is_step or edge.get("chance") == 1
    return _flight(here, there, kind if is_certain else f"{kind} bl-maybe")


def _gap(here: Outline, there: Outline) -> tuple[Point, Point]:
    """The way from one outline to the other: level or plumb if they face each other."""
    start, end = centre(here), centre(there)
    if len(here) == len(there) == 4:
        near, far = bounds(here), bounds(there)
        left, right = max(near.left, far.left), min(near.right, far.right)
        top, bottom = max(near.top, far.top), min(near.bottom, far.bottom)
        if right - left > 10:
            start, end = ((left + right) / 2, start[1]), ((left + right) / 2, end[1])
        elif bottom - top > 10:
            start, end = (start[0], (top + bottom) / 2), (end[0], (top + bottom) / 2)
    return _crossing(here, start, end) or start, _crossing(there, end, start) or end


def _crossing(outline: Outline, start: Point, end: Point) -> Point | None:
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


def _is_blocked(board: Board, tail: Point, tip: Point) -> bool:
    start, end = _towards(tail, tip, 1), _towards(tip, tail, 1)
    return dist(tail, tip) > 24 and any(
        _crossing(outline, start, end) for _, outline in board.nodes(data="outline")
    )


def _elbow(here: Outline, there: Outline) -> str:
    """Down, across and down again, so that many of them make one fork."""
    upper, lower = bounds(here), bounds(there)
    tip = lower.centre[0], lower.top - 3
    level = (upper.bottom + lower.top) / 2 - 2
    path = f"M{_pair((upper.centre[0], upper.bottom))}V{short(level)}H{short(tip[0])}V{short(tip[1])}"
    return f'<path class="bl-link" d="{path}"/>{_head(tip, 90, "bl-step")}'


def _flight(here: Outline, there: Outline, classes: str) -> str:
    """A curve over the cells between, from just inside one to just inside the other."""
    start, end = centre(here), centre(there)
    bow = 0.16 * (end[1] - start[1]), 0.16 * (start[0] - end[0])
    via = (start[0] + end[0]) / 2 + bow[0], (start[1] + end[1]) / 2 + bow[1]
    tail = _towards(_crossing(here, start, via) or start, start, 8)
    tip = _towards(_crossing(there, end, via) or end, end, 7)
    return (
        f'<g class="bl-flight {classes}"><path class="bl-link" d="M{_pair(tail)}Q{_pair(via)} {_pair(tip)}"/>'
        f'<circle cx="{short(tail[0])}" cy="{short(tail[1])}" r="3.6"/>'
        f"{_head(tip, _bearing(via, tip), 'bl-large')}</g>"
    )


def _head(at: Point, bearing: float, classes: str) -> str:
    shape = "M-4-6L5 0L-4 6z" if "bl-large" in classes else "M-2.5-5L4 0L-2.5 5z"
    return f'<path class="{classes}" d="{shape}" transform="translate({_pair(at)})rotate({bearing:.0f})"/>'


def _towards(start: Point, end: Point, distance: float) -> Point:
    share = min(1, distance / (dist(start, end) or 1))
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _bearing(start: Point, end: Point) -> float:
    return degrees(atan2(end[1] - start[1], end[0] - start[0]))


def _pair(point: Point) -> str:
    return f"{short(point[0])} {short(point[1])}"
