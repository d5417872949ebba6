"""A board as SVG, with what lies on it now."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from boardlab.drawing import pieces
from boardlab.drawing.artwork import Artwork, artwork
from boardlab.drawing.faces import Face, icon_svg, label_svg
from boardlab.drawing.heat import LEGEND_HEIGHT, checked_chances, legend, percent, shade
from boardlab.drawing.markup import NO_MATHS, ink_on, plain, safe_colour
from boardlab.engine.board import Graph
from boardlab.engine.scene import Frame, Mark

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
    cells have the class `bl-pickable`. `heat` maps cells to chances, and colours the board by them.
    """
    art = artwork(board)
    faces = _marked(art.faces, frame.scene.marks) if frame else art.faces
    contents = _contents(frame, faces) if frame else {}
    look, summary, key = art.look, _summary(art, faces, contents, frame), ""
    if heat is not None:
        chances = checked_chances(heat, faces)
        highest = max(chances.values(), default=0)
        faces = {
            cell: _heated(face, chances[cell], highest, cell in contents) for cell, face in faces.items()
        }
        likeliest = sorted(chances, key=chances.__getitem__, reverse=True)[:5]
        named = (f"{art.faces[cell].label}, {percent(chances[cell])}" for cell in likeliest)
        summary += f" Likeliest: {'; '.join(named)}."
        key = legend(highest, look.width // 2, look.height)
    picks = set(map(str, pickable))
    tiles, labels = [], []
    for cell, face in faces.items():
        here = contents.get(cell)
        tiles.append(_tile(str(cell), face, "; ".join(here.words) if here else "", str(cell) in picks))
        standing = here and pieces.crowd(here.tokens, here.pawns, face.lettering.spot)
        # A group of its own, like the rims', keeps each part at one index, so a page can update it in place.
        labels.append(f"{label_svg(face)}<g>{standing or icon_svg(face)}</g>")
    felt = safe_colour(look.colour, "#24484f")
    return (
        f'<svg class="bl-board {NO_MATHS}{" bl-crossed" * ("bl-flight" in art.signs)}" role="img" '
        f'viewBox="0 0 {look.width} {look.height + LEGEND_HEIGHT * bool(key)}" aria-label="{plain(summary)}" '
        f'style="--felt:{felt};--on-felt:{ink_on(felt)}">{art.ground}{"".join(tiles)}'
        f'<g class="bl-overlay"><g>{_rims(frame, faces)}</g>{art.signs}{"".join(labels)}</g>{key}</svg>'
    )


def _marked(faces: dict[Any, Face], marks: Sequence[Mark]) -> dict[Any, Face]:
    faces = dict(faces)
    for mark in marks:
        face = faces.get(mark.cell)
        if face and mark.kind == "property":
            label, colour = mark.label or face.label, safe_colour(mark.colour, face.colour)
            faces[mark.cell] = replace(face, label=label, note="", icon=mark.icon, colour=colour, solid=True)
        elif face and mark.kind == "highlight":
            colour = safe_colour(mark.colour, _HIGHLIGHT)
            faces[mark.cell] = replace(face, icon=mark.icon or face.icon, colour=colour, solid=True)
    return faces


def _heated(face: Face, chance: float, highest: float, is_occupied: bool) -> Face:
    colour = shade(chance, highest)
    return replace(
        face, label=percent(chance), note=face.label, icon="", colour=colour, solid=True, has_spot=is_occupied
    )


def _contents(frame: Frame, faces: Mapping[Any, Face]) -> dict[Any, _Contents]:
    seats: dict[str | None, int] = {name: seat for seat, name in enumerate(frame.holdings)}
    contents: dict[Any, _Contents] = defaultdict(_Contents)
    for mark in frame.scene.marks:
        here = contents[mark.cell]
        if mark.kind == "highlight":
            here.words.append(mark.label or "marked")
        elif mark.kind == "property" and mark.owner in seats:
            here.tokens.append(pieces.token(seats[mark.owner]))
            here.words.append(f"owned by {mark.owner}")
        elif mark.kind == "token" and mark.count > 0:
            here.tokens.append(pieces.token(seats.get(mark.owner), mark.count))
            tokens = "a token" if mark.count == 1 else f"{mark.count} tokens"
            here.words.append(f"{tokens} of {mark.owner}" if mark.owner else tokens)
    move = frame.last_move
    if move and move.start is not None and move.start != move.end and move.start not in frame.pawns.values():
        contents[move.start].tokens.append(pieces.footprint(seats[move.player]))
    # The pawn whose turn it is comes last, so that it lies on top of a crowd.
    for name in sorted(frame.pawns, key=lambda name: name == frame.player):
        here = contents[frame.pawns[name]]
        here.pawns.append(pieces.pawn(seats[name], glowing=name == frame.player))
        here.words.append(name)
    return {cell: here for cell, here in contents.items() if cell in faces}


@lru_cache(maxsize=2048)
def _tile(key: str, face: Face, words: str, is_pickable: bool) -> str:
    tip = "\n".join(line for line in (face.label, face.note, words) if line)
    return (
        f'<g class="bl-cell{" bl-solid" * face.solid}{" bl-pickable" * is_pickable}" '
        f'data-cell="{plain(key)}" style="--c:{face.colour}"><title>{plain(tip)}</title>{face.shape}/></g>'
    )


def _rims(frame: Frame | None, faces: Mapping[Any, Face]) -> str:
    """A cell with a pawn on it has a rim in the pawn's colour. That of the last move is heavier."""
    if frame is None:
        return ""
    standing = {cell: name for name, cell in frame.pawns.items()}
    reached = {frame.last_move.end: frame.last_move.player} if frame.last_move else {}
    seats, rims = list(frame.holdings), []
    for cell, name in (standing | reached).items():
        if cell in faces:
            shape, colour = faces[cell].shape, pieces.player_style(seats.index(name)).colour
            rims.append(
                f'<g class="bl-stand{" bl-last-move" * (cell in reached)}">'
                f'{shape}/>{shape} stroke="{colour}"/></g>'
            )
    return "".join(rims)


def _summary(
    art: Artwork, faces: Mapping[Any, Face], contents: Mapping[Any, _Contents], frame: Frame | None
) -> str:
    sentences = [f"{f'The board of {art.title}' if art.title else 'A board'}, with {len(faces)} cells."]
    if frame is None:
        labels = [face.label for face in faces.values()]
        sentences.append(f"{', '.join(labels[:60])}{' and more' * bool(labels[60:])}.")
    sentences += [
        f"{faces[cell].label}: {', '.join(here.words)}." for cell, here in contents.items() if here.words
    ]
    if frame and frame.last_move and frame.last_move.end in faces:
        sentences.append(f"Last move: {frame.last_move.player}, to {faces[frame.last_move.end].label}.")
    return " ".join(sentences)
