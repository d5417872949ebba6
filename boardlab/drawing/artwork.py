"""All of a board that play does not change, drawn once and kept."""

from cmath import phase
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from math import dist
from statistics import median_high
from typing import Any
from weakref import WeakKeyDictionary

import networkx as nx

from boardlab.drawing.arrows import arrows
from boardlab.drawing.lettering import SIZES, Lettering, lettering, text_width
from boardlab.drawing.markup import ink_on, plain, safe_colour, short
from boardlab.engine.board import Board, Graph, board_from
from boardlab.engine.look import Area, Caption, Look, lay_out
from boardlab.engine.outlines import Outline, Point, Rect, bounds, surface

_ROUNDING = 5


@dataclass(frozen=True)
class Face:
    """A cell as it is printed."""

    outline: Outline
    shape: str  # The start of an SVG element, left open for more attributes.
    label: str
    note: str
    icon: str
    colour: str
    solid: bool
    largest: float  # The size of letters in its area.
    has_spot: bool

    @property
    def lettering(self) -> Lettering:
        return lettering(self.outline, self.label, self.note, self.largest, self.has_spot)


@dataclass(frozen=True)
class Artwork:
    look: Look
    title: str
    faces: dict[Any, Face]
    ground: str  # Under the cells.
    signs: str  # Arrows and numbers: over the cells, but under their labels.


_KEPT: WeakKeyDictionary[Graph, Artwork] = WeakKeyDictionary()


def artwork(graph: Graph) -> Artwork:
    """Only a game's own board is kept, since any other graph may have changed by the next call."""
    if not (isinstance(graph, Board) and nx.is_frozen(graph) and "look" in graph.graph):
        board = board_from(graph)
        look = board.graph.get("look")
        lay_out(board, look if isinstance(look, Look) else Look())
        return _drawn(board)
    if graph not in _KEPT:
        _KEPT[graph] = _drawn(graph)
    return _KEPT[graph]


def _drawn(board: Board) -> Artwork:
    look, faces = board.graph["look"], _faces(board)
    printed = {cell: [*face.lettering.boxes, _icon_box(face)] for cell, face in faces.items()}
    return Artwork(
        look,
        str(board.graph.get("title", "")),
        faces,
        _ground(board, look),
        arrows(board, printed) + _numbers(board),
    )


def _faces(board: Board) -> dict[Any, Face]:
    """An area's labels share the size that most of them can take. Only a long one goes below it."""
    areas: dict[Area, dict[Any, Face]] = defaultdict(dict)
    for key, cell in board.nodes(data=True):
        areas[cell["look_area"]][key] = _face(board, cell)
    faces = {}
    for members in areas.values():
        usual_size = max(SIZES[-1], median_high(face.lettering.size for face in members.values()))
        usual_room = median_high(surface(face.outline) for face in members.values())
        for key, face in members.items():
            is_grand = surface(face.outline) > 1.85 * usual_room  # Such as the corner of a ring.
            faces[key] = replace(face, largest=usual_size * (1.3 if is_grand else 1))
    return {key: faces[key] for key in board}


def _face(board: Board, cell: dict[str, Any]) -> Face:
    label, area, box = str(cell["label"]), cell["look_area"], bounds(cell["outline"])
    in_proportion = min(box.width, 1.6 * box.height) / (6.2 if len(label) > 3 else 3.8 if area.pawns else 2)
    return Face(
        outline=cell["outline"],
        shape=_shape(cell["outline"]),
        label=label,
        note=_note(board, cell),
        icon=str(cell["icon"]),
        colour=safe_colour(cell["colour"]),
        solid=bool(cell["solid"]),
        largest=min(area.letters, max(11, in_proportion)),
        has_spot=area.pawns,
    )


def _note(board: Board, cell: dict[str, Any]) -> str:
    parts = [str(cell.get("note", ""))]
    if type(amount := cell.get("amount")) is int and amount:
        figure = f"{amount:,}" if amount % 1000 else f"{amount // 1000:,}k"
        parts.append(board.graph["look"].symbol + figure)
    return " · ".join(filter(None, parts))


def _shape(outline: Outline) -> str:
    box = bounds(outline)
    if len(outline) == 4 and all(dist(*pair) < 0.01 for pair in zip(outline, box.outline, strict=True)):
        left, top, width, height = map(short, box)
        return f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{_ROUNDING}"'
    # Each point becomes a curve: short at a corner, and from mid-side to mid-side along an arc.
    path, pen = "", ""
    for index, point in enumerate(outline):
        before, after = outline[index - 1], outline[(index + 1) % len(outline)]
        is_gentle = abs(_turn(before, point, after)) < 0.45
        reach = 45 if is_gentle else _ROUNDING
        enter, leave = _along(point, before, reach), _along(point, after, reach)
        path += f"L{enter}" * (enter != pen) + f"Q{_along(point, point, 0)} {leave}"
        pen = leave
    return f'<path d="M{path[1:]}z"'


def _turn(before: Point, point: Point, after: Point) -> float:
    """How far a line through the three bends at the middle one, in radians."""
    inwards, outwards = complex(*point) - complex(*before), complex(*after) - complex(*point)
    return phase(outwards * inwards.conjugate())


def _along(start: Point, end: Point, reach: float) -> str:
    share = min(0.5, reach / (dist(start, end) or 1))
    return " ".join(short(first + (last - first) * share) for first, last in zip(start, end, strict=True))


def _numbers(board: Board) -> str:
    counts: Counter[Area] = Counter()
    badges = []
    for _, cell in board.nodes(data=True):
        if cell["look_area"].numbered:
            counts[cell["look_area"]] += 1
            x, y = cell["outline"][0]
            badges.append(
                f'<g class="bl-number" transform="translate({x:.0f} {y:.0f})">'
                '<rect x="-2" y="-2" width="18" height="18" rx="4"/>'
                f'<text x="7" y="11">{counts[cell["look_area"]]}</text></g>'
            )
    return "".join(badges)


def _ground(board: Board, look: Look) -> str:
    parts = [f'<rect class="bl-felt" width="{look.width}" height="{look.height}" rx="16"/>']
    for art in look.art:
        fill = safe_colour(art.colour, "currentColor")
        parts.append(
            f'<path class="bl-art" d="{plain(art.path)}" fill="{fill}" opacity="{art.opacity / 100}"/>'
        )
    parts += [
        _caption(caption, board.graph.get("tracks", {}).get(caption.track, "")) for caption in look.captions
    ]
    return "".join(parts)


def _caption(caption: Caption, track_label: str) -> str:
    words = track_label or caption.text
    if not words:
        return ""
    is_capitals = caption.face == "capitals"
    words = words.upper() if is_capitals else words
    natural = text_width(words, caption.size) + is_capitals * 0.08 * caption.size * len(words)
    size = caption.size * min(1, caption.width / (natural or 1))
    colour = f' style="--c:{caption.colour}"' if safe_colour(caption.colour, "") else ""
    return (
        f'<text class="bl-caption bl-{caption.face}" font-size="{short(size)}" '
        f'text-anchor="{caption.align}"{colour} '
        f'transform="translate({caption.x} {caption.y})rotate({caption.angle})">{plain(words)}</text>'
    )


def label_svg(fitted: Lettering, solid_colour: str = "") -> str:
    """The lines of a label, in an ink that shows on the cell."""
    lines = []
    for line, box in zip(fitted.lines, fitted.boxes, strict=True):
        extras = f' class="bl-note" font-size="{short(line.size)}"' if line.is_note else ""
        if line.squeezed:
            extras += f' textLength="{short(line.width)}" lengthAdjust="spacingAndGlyphs"'
        place = f'x="{short(box.centre[0])}" y="{short(box.top + line.size * 0.91)}"'
        lines.append(f"<text {place}{extras}>{plain(line.text)}</text>")
    ink = f' style="--on:{ink_on(solid_colour)};--halo:{solid_colour}"' if solid_colour else ""
    return f'<g class="bl-label" font-size="{short(fitted.size)}"{ink}>{"".join(lines)}</g>'


def icon_svg(face: Face) -> str:
    """The cell's icon, or else a faint spot that shows where pawns stand."""
    if not face.has_spot:
        return ""
    box = _icon_box(face)
    x, y = box.centre
    if not face.icon:
        return f'<circle class="bl-spot" cx="{x:.0f}" cy="{y:.0f}" r="{box.height / 2.4:.0f}"/>'
    place = f'x="{short(x)}" y="{short(y + box.height * 0.36)}"'
    # An emoji can vanish on a cell in full colour.
    disc = f'<circle class="bl-disc" cx="{short(x)}" cy="{short(y)}" r="{short(box.height * 0.68)}"/>'
    size = box.height * (0.8 if face.solid else 1)
    return f'{disc * face.solid}<text {place} font-size="{short(size)}">{plain(face.icon)}</text>'


def _icon_box(face: Face) -> Rect:
    """Icons are kept smaller than pawns, which must catch the eye first."""
    spot = face.lettering.spot
    # Emoji that are joined show as one.
    aspect = max(1.25, text_width(face.icon.split("\u200d")[0], 1))
    size = min(1.6 * face.largest, spot.height * 0.76, spot.width * 0.9 / aspect) * face.has_spot
    return Rect(spot.centre[0] - size * aspect / 2, spot.centre[1] - size / 2, size * aspect, size)
