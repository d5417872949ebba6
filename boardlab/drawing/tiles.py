"""A tile is a cell as it is printed: its shape, its label and its icon."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from statistics import median_high
from typing import Any

from boardlab.drawing.lettering import SIZES, Lettering, fit, text_width
from boardlab.drawing.markup import ink_on, plain, safe_colour
from boardlab.drawing.paths import shape, short
from boardlab.engine.board import Board
from boardlab.engine.layout.look import Area
from boardlab.engine.layout.outlines import Outline, Rect, bounds, surface
from boardlab.language import number


@dataclass(frozen=True)
class Tile:
    outline: Outline
    shape: str
    label: str
    note: str
    icon: str
    colour: str
    solid: bool
    largest: float  # The size of letters in its area.
    has_spot: bool

    @property
    def lettering(self) -> Lettering:
        return fit(self.outline, self.label, self.note, self.largest, self.has_spot)

    @property
    def icon_box(self) -> Rect:
        """Icons are kept smaller than pawns, which must catch the eye first."""
        spot = self.lettering.spot
        # Emoji that are joined show as one.
        aspect = max(1.25, text_width(self.icon.split("\u200d")[0], 1))
        size = min(1.6 * self.largest, spot.height * 0.76, spot.width * 0.9 / aspect) * self.has_spot
        return Rect(spot.centre[0] - size * aspect / 2, spot.centre[1] - size / 2, size * aspect, size)


def tiles_of(board: Board) -> dict[Any, Tile]:
    """An area's labels share the size that most of them can take. Only a long one goes below it."""
    areas: dict[Area, dict[Any, Tile]] = defaultdict(dict)
    for key, cell in board.nodes(data=True):
        areas[cell["look_area"]][key] = _tile(board, cell)
    tiles = {}
    for members in areas.values():
        usual_size = max(SIZES[-1], median_high(tile.lettering.size for tile in members.values()))
        usual_room = median_high(surface(tile.outline) for tile in members.values())
        for key, tile in members.items():
            is_large = surface(tile.outline) > 1.85 * usual_room  # Such as the corner of a ring.
            tiles[key] = replace(tile, largest=usual_size * (1.3 if is_large else 1))
    return {key: tiles[key] for key in board}


def _tile(board: Board, cell: dict[str, Any]) -> Tile:
    label, area, box = str(cell["label"]), cell["look_area"], bounds(cell["outline"])
    in_proportion = min(box.width, 1.6 * box.height) / (6.2 if len(label) > 3 else 3.8 if area.pawns else 2)
    return Tile(
        outline=cell["outline"],
        shape=shape(cell["outline"]),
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
        figure = number(amount) if amount % 1000 else f"{number(amount // 1000)}k"
        parts.append(board.graph["look"].symbol + figure)
    return " · ".join(filter(None, parts))


@lru_cache(maxsize=2048)
def label_svg(tile: Tile) -> str:
    """The lines of a label, in an ink that shows on the cell."""
    fitted, lines = tile.lettering, []
    for line, box in zip(fitted.lines, fitted.boxes, strict=True):
        extras = f' class="bl-note" font-size="{short(line.size)}"' if line.is_note else ""
        if line.squeezed:
            extras += f' textLength="{short(line.width)}" lengthAdjust="spacingAndGlyphs"'
        place = f'x="{short(box.centre[0])}" y="{short(box.top + line.size * 0.91)}"'
        lines.append(f"<text {place}{extras}>{plain(line.text)}</text>")
    ink = f' style="--on:{ink_on(tile.colour)};--halo:{tile.colour}"' if tile.solid else ""
    return f'<g class="bl-label" font-size="{short(fitted.size)}"{ink}>{"".join(lines)}</g>'


@lru_cache(maxsize=2048)
def icon_svg(tile: Tile) -> str:
    """The cell's icon, or else a faint spot that shows where pawns stand."""
    if not tile.has_spot:
        return ""
    box = tile.icon_box
    x, y = box.centre
    if not tile.icon:
        return f'<circle class="bl-spot" cx="{x:.0f}" cy="{y:.0f}" r="{box.height / 2.4:.0f}"/>'
    place = f'x="{short(x)}" y="{short(y + box.height * 0.36)}"'
    # An emoji can vanish on a cell in full color.
    disc = f'<circle class="bl-disc" cx="{short(x)}" cy="{short(y)}" r="{short(box.height * 0.68)}"/>'
    size = box.height * (0.8 if tile.solid else 1)
    return f'{disc * tile.solid}<text {place} font-size="{short(size)}">{plain(tile.icon)}</text>'
