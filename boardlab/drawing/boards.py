"""A board as SVG, with what lies on it now."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from boardlab.drawing import pieces
from boardlab.drawing.artwork import Artwork, artwork
from boardlab.drawing.heat import LEGEND_HEIGHT, checked_chances, legend, percent, shade
from boardlab.drawing.markup import NO_MATHS, ink_on, plain, safe_colour
from boardlab.drawing.tiles import Tile, icon_svg, label_svg
from boardlab.engine.board import Graph
from boardlab.engine.scene import Frame, Mark
from boardlab.language import plural, tr

_HIGHLIGHT = "#ffc933"


@dataclass
class _Contents:
    """What is on a cell."""

    tokens: list[str] = field(default_factory=list)
    pawns: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)  # The same, for those who cannot see it.


def board_svg(
    board: Graph,
    frame: Frame | None = None,
    *,
    pickable: Iterable[Any] = (),
    heat: Mapping[Any, float] | None = None,
) -> str:
    """A board that scales to its box. It needs `STYLE` on the page.

    `frame` adds pawns, marks and the last move. Each cell's key is in its `data-cell`, and `pickable`
    cells have the class `bl-pickable`. `heat` maps cells to chances, and colors the board by them.
    """
    art = artwork(board)
    tiles = _marked(art.tiles, frame.scene.marks) if frame else art.tiles
    contents = _contents(frame, tiles) if frame else {}
    look, summary, key = art.look, _summary(art, tiles, contents, frame), ""
    if heat is not None:
        chances = checked_chances(heat, tiles)
        highest = max(chances.values(), default=0)
        tiles = {
            cell: _heated(tile, chances[cell], highest, cell in contents) for cell, tile in tiles.items()
        }
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:5]
        named = (f"{art.tiles[cell].label}, {percent(chances[cell])}" for cell in likeliest)
        summary += " " + tr("Likeliest: {cells}.", cells="; ".join(named))
        key = legend(highest, look.width // 2, look.height)
    picks = set(map(str, pickable))
    shapes, labels = [], []
    for cell, tile in tiles.items():
        here = contents.get(cell)
        shapes.append(_tile_svg(str(cell), tile, "; ".join(here.words) if here else "", str(cell) in picks))
        standing = here and pieces.crowd(here.tokens, here.pawns, tile.lettering.spot)
        # Even an empty group is drawn, so that each part keeps its index and a page can update it in place.
        labels.append(f"{label_svg(tile)}<g>{standing or icon_svg(tile)}</g>")
    felt = safe_colour(look.colour, "#24484f")
    return (
        f'<svg class="bl-board {NO_MATHS}{" bl-crossed" * ("bl-flight" in art.signs)}" role="img" '
        f'viewBox="0 0 {look.width} {look.height + LEGEND_HEIGHT * bool(key)}" aria-label="{plain(summary)}" '
        f'style="--felt:{felt};--on-felt:{ink_on(felt)}">{art.ground}{"".join(shapes)}'
        f'<g class="bl-overlay"><g>{_rims(frame, tiles)}</g>{art.signs}{"".join(labels)}</g>{key}</svg>'
    )


def _marked(tiles: dict[Any, Tile], marks: Sequence[Mark]) -> dict[Any, Tile]:
    tiles = dict(tiles)
    for mark in marks:
        tile = tiles.get(mark.cell)
        if tile and mark.kind == "property":
            label, colour = mark.label or tile.label, safe_colour(mark.colour, tile.colour)
            tiles[mark.cell] = replace(tile, label=label, note="", icon=mark.icon, colour=colour, solid=True)
        elif tile and mark.kind == "highlight":
            colour = safe_colour(mark.colour, _HIGHLIGHT)
            tiles[mark.cell] = replace(tile, icon=mark.icon or tile.icon, colour=colour, solid=True)
    return tiles


def _heated(tile: Tile, chance: float, highest: float, is_occupied: bool) -> Tile:
    colour = shade(chance, highest)
    return replace(
        tile, label=percent(chance), note=tile.label, icon="", colour=colour, solid=True, has_spot=is_occupied
    )


def _contents(frame: Frame, tiles: Mapping[Any, Tile]) -> dict[Any, _Contents]:
    seats: dict[str | None, int] = {name: seat for seat, name in enumerate(frame.holdings)}
    contents: dict[Any, _Contents] = defaultdict(_Contents)
    for mark in frame.scene.marks:
        here = contents[mark.cell]
        if mark.kind == "highlight":
            here.words.append(mark.label or tr("marked"))
        elif mark.kind == "property" and mark.owner in seats:
            here.tokens.append(pieces.flag(seats[mark.owner]))
            here.words.append(tr("owned by {player}", player=mark.owner))
        elif mark.kind == "token" and mark.count > 0:
            here.tokens.append(pieces.token(seats.get(mark.owner), mark.count))
            if mark.owner:
                here.words.append(
                    plural("a token of {player}", "{count} tokens of {player}", mark.count, player=mark.owner)
                )
            else:
                here.words.append(plural("a token", "{count} tokens", mark.count))
    move = frame.last_move
    if move and move.start is not None and move.start != move.end and move.start not in frame.pawns.values():
        contents[move.start].tokens.append(pieces.footprint(seats[move.player]))
    # The pawn whose turn it is comes last, so that it lies on top of a crowd.
    for name in sorted(frame.pawns, key=lambda name: name == frame.player):
        here = contents[frame.pawns[name]]
        here.pawns.append(pieces.pawn(seats[name], glowing=name == frame.player))
        here.words.append(name)
    return {cell: here for cell, here in contents.items() if cell in tiles}


@lru_cache(maxsize=2048)
def _tile_svg(key: str, tile: Tile, words: str, is_pickable: bool) -> str:
    tip = "\n".join(line for line in (tile.label, tile.note, words) if line)
    return (
        f'<g class="bl-cell{" bl-solid" * tile.solid}{" bl-pickable" * is_pickable}" '
        f'data-cell="{plain(key)}" style="--c:{tile.colour}"><title>{plain(tip)}</title>{tile.shape}/></g>'
    )


def _rims(frame: Frame | None, tiles: Mapping[Any, Tile]) -> str:
    """A cell with a pawn on it has a rim in the pawn's color. That of the last move is heavier."""
    if frame is None:
        return ""
    standing = {cell: name for name, cell in frame.pawns.items()}
    reached = {frame.last_move.end: frame.last_move.player} if frame.last_move else {}
    seats, rims = list(frame.holdings), []
    for cell, name in (standing | reached).items():
        if cell in tiles:
            shape, colour = tiles[cell].shape, pieces.player_style(seats.index(name)).colour
            rims.append(
                f'<g class="bl-stand{" bl-last-move" * (cell in reached)}">'
                f'{shape}/>{shape} stroke="{colour}"/></g>'
            )
    return "".join(rims)


def _summary(
    art: Artwork, tiles: Mapping[Any, Tile], contents: Mapping[Any, _Contents], frame: Frame | None
) -> str:
    if art.title:
        sentences = [tr("The board of {game}, with {cells} cells.", game=art.title, cells=len(tiles))]
    else:
        sentences = [tr("A board, with {cells} cells.", cells=len(tiles))]
    if frame is None:
        labels = ", ".join([tile.label for tile in tiles.values()][:60])
        sentences.append(tr("{labels} and more.", labels=labels) if len(tiles) > 60 else f"{labels}.")
    sentences += [
        f"{tiles[cell].label}: {', '.join(here.words)}." for cell, here in contents.items() if here.words
    ]
    if frame and frame.last_move and frame.last_move.end in tiles:
        player, cell = frame.last_move.player, tiles[frame.last_move.end].label
        sentences.append(tr("Last move: {player}, to {cell}.", player=player, cell=cell))
    return " ".join(sentences)
