"""Pawns, tokens, dice and cards. Each seat has a shape as well as a color, on the board and in charts."""

from collections.abc import Iterable
from functools import cache
from math import ceil
from typing import NamedTuple
from zlib import crc32

from boardlab.drawing.markup import NO_MATHS, ink_on, plain, safe_colour
from boardlab.drawing.paths import short
from boardlab.engine.layout.outlines import Rect
from boardlab.engine.scene import Card
from boardlab.language import series_of, tr


class PlayerStyle(NamedTuple):
    colour: str
    symbol: str  # A plotly marker symbol.
    dash: str  # A plotly dash.


# After Okabe and Ito's color-safe hues, shifted to have a contrast of 3 on both white and near-black.
_COLOURS = ("#1f77c9", "#d95f02", "#009e73", "#cc5fa8", "#b38b00", "#8560e0", "#2b9db8", "#85807a")
_NAMED_DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
_DASHES = (*_NAMED_DASHES, "2px,6px", "12px,3px,2px,3px,2px,3px")
# Each fills a square from -10 to 10.
_SHAPES = {
    "circle": "M-8.5 0a8.5 8.5 0 1 0 17 0a8.5 8.5 0 1 0-17 0z",
    "square": "M-7.5-7.5h15v15h-15z",
    "triangle-up": "M0-9.5L10 8H-10z",
    "diamond": "M0-10L10 0L0 10L-10 0z",
    "star": "M0-10L3.2-3.6L10-2.6L5.2 2.4L6.4 9.5L0 6.2L-6.4 9.5L-5.2 2.4L-10-2.6L-3.2-3.6z",
    "cross": "M-3.6-9h7.2v5.4h5.4v7.2h-5.4v5.4h-7.2v-5.4h-5.4v-7.2h5.4z",
    "hourglass": "M-8.5-9h17L2.5 0L8.5 9h-17L-2.5 0z",
    "triangle-down": "M0 9.5L10-8H-10z",  # It is last, so that its color is far from the other triangle's.
}
_SYMBOLS = tuple(_SHAPES)
_LARGEST_PAWN, _LARGEST_TOKEN = 32, 22
_CLOSEST = 0.62  # Crowded pieces overlap, but each shows this much of its width.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}  # On a grid of three by three.
DECK_COLOURS = ("#1f66b3", "#1a7449", "#7b3fa0", "#b5441f", "#0f7080", "#a82860", "#8a6100", "#46526b")


def player_style(seat: int) -> PlayerStyle:
    """The look of a seat, counted from 0. The first 64 seats all differ."""
    lap, index = divmod(seat, len(_COLOURS))
    shifted = (index + lap) % len(_SYMBOLS)
    return PlayerStyle(_COLOURS[index], _SYMBOLS[shifted], _DASHES[shifted])


def _shape(seat: int, attributes: str) -> str:
    style = player_style(seat)
    return f'<path d="{_SHAPES[style.symbol]}" fill="{style.colour}" {attributes}/>'


def pawn(seat: int, glowing: bool = False) -> str:
    """A pawn about the origin, 24 across. Its two rims set it off from any color of cell."""
    rim = 'class="bl-rim bl-glow"' if glowing else 'class="bl-rim"'
    return _shape(seat, rim) + _shape(seat, f'class="bl-body" data-pawn="{seat}"')


def flag(seat: int) -> str:
    """Marks a cell as its owner's. It bears the shape of that pawn, but cannot be taken for one."""
    style = player_style(seat)
    cloth = f'<path class="bl-flag" d="M-10 12V-11H12L8.5-3L12 5H-10" fill="{style.colour}"/>'
    return f'{cloth}<path d="{_SHAPES[style.symbol]}" fill="#fff" transform="translate(-1 -3)scale(.5)"/>'


def footprint(seat: int) -> str:
    """Where a pawn stood before its move."""
    return _shape(seat, f'class="bl-footprint" stroke="{player_style(seat).colour}"')


def token(seat: int | None, count: int = 1) -> str:
    """A flat counter about the origin, 24 across, with its owner's shape or the number in its stack."""
    colour = "#444b55" if seat is None else player_style(seat).colour
    disc = f'<circle r="10" fill="#fff" stroke="{colour}" stroke-width="2.6"/>'
    if count == 1:
        return disc + ("" if seat is None else _shape(seat, 'transform="scale(.6)"'))
    owner = "" if seat is None else _shape(seat, 'class="bl-body" transform="translate(8 -7)scale(.5)"')
    size = 15 if len(str(count)) == 1 else 24 / len(str(count))
    number = (
        f'<text class="bl-count" y="{short(size * 0.36)}" font-size="{short(size)}">{plain(count)}</text>'
    )
    return disc + number + owner


def crowd(tokens: list[str], pawns: list[str], spot: Rect) -> str:
    """Pieces as large as the spot allows, in the number of rows that lets them be largest."""
    pieces = [(piece, _LARGEST_TOKEN) for piece in tokens] + [(piece, _LARGEST_PAWN) for piece in pawns]
    if not pieces:
        return ""

    def size_in(rows: int) -> float:
        columns = ceil(len(pieces) / rows)
        across, down = spot.width / (1 + (columns - 1) * _CLOSEST), spot.height / (1 + (rows - 1) * _CLOSEST)
        return min(pieces[-1][1], across, down)

    rows = max(range(1, len(pieces) + 1), key=size_in)
    size, columns = size_in(rows), ceil(len(pieces) / rows)
    across = min(size, (spot.width - size) / max(1, columns - 1))
    down = min(size, (spot.height - size) / max(1, rows - 1))
    placed = []
    for index, (piece, largest) in enumerate(pieces):
        row, column = divmod(index, columns)
        in_row = min(columns, len(pieces) - row * columns)
        x = spot.centre[0] + (column - (in_row - 1) / 2) * across
        y = spot.centre[1] + (row - (rows - 1) / 2) * down
        place = f"translate({short(x)} {short(y)})scale({min(size, largest) / 24:.2f})"
        placed.append(f'<g class="bl-piece" transform="{place}">{piece}</g>')
    return "".join(placed)


def inline(piece: str) -> str:
    """A piece as high as a line of text. Screen readers skip it, so put a name beside it."""
    size = 'viewBox="-13 -13 26 26" width="20" height="20"'
    return f'<svg class="bl-pawn" {size} aria-hidden="true">{piece}</svg>'


@cache
def pawn_svg(seat: int) -> str:
    """A seat's pawn, to stand beside the player's name."""
    return inline(pawn(seat))


def dice_svg(rolls: Iterable[int]) -> str:
    """Dice side by side, or nothing if there are none."""
    rolls = list(rolls)
    if not rolls:
        return ""
    dice = "".join(_die(roll, 48 * index) for index, roll in enumerate(rolls))
    width, spoken = 48 * len(rolls), tr("Rolled {numbers}", numbers=series_of(rolls, len(rolls)))
    return (
        f'<svg class="bl-dice" viewBox="0 0 {width} 48" width="{width}" height="48" role="img" '
        f'aria-label="{plain(spoken)}">{dice}</svg>'
    )


def _die(roll: int, left: int) -> str:
    spots = (divmod(int(spot), 3) for spot in _PIPS.get(roll, ""))
    pips = "".join(
        f'<circle cx="{13.5 + 10.5 * column}" cy="{12.5 + 10.5 * row}" r="3.8"/>' for row, column in spots
    )
    pips = pips or f'<text x="24" y="30" font-size="20" text-anchor="middle">{plain(roll)}</text>'
    return (
        f'<g transform="translate({left})" fill="#1d2129">'
        '<rect x="4" y="6" width="40" height="40" rx="9" fill="#a9a498"/>'
        f'<rect x="4" y="3" width="40" height="40" rx="9" fill="#fffdf7" stroke="#7d786d"/>{pips}</g>'
    )


def card_html(card: Card) -> str:
    """A card, with any other side. It is HTML, so that its words wrap, and can be read aloud and copied."""
    # A card with no color of its own takes one from the name of its deck.
    colour = safe_colour(card.colour, DECK_COLOURS[crc32(plain(card.deck).encode()) % len(DECK_COLOURS)])
    icon = f'<span class="bl-card-icon" aria-hidden="true">{plain(card.icon)}</span>' if card.icon else ""
    front = f'<div class="bl-card-words">{_part("title", card.title)}{_part("text", card.text)}</div>'
    return (
        f'<div class="bl-card {NO_MATHS}" style="--c:{colour};--on:{ink_on(colour)}">'
        f'{_part("deck", card.deck)}<div class="bl-card-front">{icon}{front}</div>'
        f"{_part('back', card.back)}</div>"
    )


def _part(name: str, words: str) -> str:
    return f'<div class="bl-card-{name}">{plain(words)}</div>' if words else ""
