"""A whole game on paper: one file with the board, pieces, cards and rules of an edition.

Every page is drawn in a frame that fits both Letter and A4. Frames are centered and come in pairs, so
a printer that turns the sheet on its long edge puts each back behind its card.
"""

from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from boardlab.classroom.lessons.treatments import Outcome
from boardlab.classroom.paper.cards import (
    FRAME_HEIGHT,
    FRAME_WIDTH,
    MILLIMETRES_IN_A_POINT,
    batches,
    card_sheets,
)
from boardlab.classroom.paper.rulebook import Rulebook
from boardlab.classroom.rendering import page
from boardlab.drawing import STYLE, board_svg, pawn_svg, player_style
from boardlab.drawing.lettering import text_width
from boardlab.drawing.markup import ink_on, safe_colour
from boardlab.drawing.pieces import inline, token
from boardlab.engine.box import Box
from boardlab.engine.layout.look import Counters
from boardlab.errors import optional_language
from boardlab.language import in_language, number, plural, series_of, tr

MOST_PAWNS = 8
COUNTER_COLUMNS, COUNTER_ROWS = 10, 17
_PAWN_ROWS = 4  # Rows of counters that the pawns take up.
_ASSET_COLOURS = ("#1a7f4b", "#c2571a", "#1f66b3", "#7b3fa0", "#8a6100")


class PaperCounter(NamedTuple):
    figure: str
    words: str
    icon: str
    colour: str
    is_tinted: bool  # Every other value is, to tell them apart.


def print_html(
    box: Box, treatment: str = "", outcome: Outcome | None = None, language: str | None = None
) -> str:
    """The page, which needs no other file and no network.

    For a lesson, the score sheet names the `treatment` that these rules are, and asks for the `outcome`.
    """
    with in_language(optional_language(language)):
        return _page(box.translated(), tr(treatment), outcome)


def _page(box: Box, treatment: str, outcome: Outcome | None) -> str:
    seats = range(min(MOST_PAWNS, max(box.game.player_counts)))
    tokens = [Markup(inline(token(seat))) for seat in seats for _ in range(box.edition.look.tokens)]
    look = box.board.graph["look"]
    return page(
        "print.html",
        ink_on=ink_on,
        shrunk=_shrunk,
        series_of=series_of,
        box=box,
        style=Markup(STYLE),
        board=Markup(board_svg(box.board)),
        board_is_wide=look.width > look.height,
        pawns=[(Markup(pawn_svg(seat)), player_style(seat).colour) for seat in seats],
        piece_pages=_piece_pages([*tokens, Markup(inline(token(None))), *_counters(box)]),
        sheets=list(card_sheets(box.cards)),
        rulebook=Rulebook(box),
        seats=len(seats),
        treatment=treatment,
        outcome=outcome,
        width=FRAME_WIDTH,
        height=FRAME_HEIGHT,
    )


def _shrunk(text: str, points: float, millimetres: float) -> float:
    """The size at which one bold line is no longer than this."""
    natural = text_width(text, points) * MILLIMETRES_IN_A_POINT
    return round(points * min(1, millimetres / (natural or 1)), 1)


def _counters(box: Box) -> Iterator[PaperCounter]:
    assets = list(box.game.assets)
    usual = [Counters(asset, value, 20) for asset in assets for value in (1, 5)]
    wanted = box.edition.look.counters or usual
    for counters in wanted:
        words = box.asset(counters.asset)
        spare = _ASSET_COLOURS[assets.index(counters.asset) % len(_ASSET_COLOURS)]
        values = sorted(other.value for other in wanted if other.asset == counters.asset)
        label = words.label
        if counters.value == 1 and words.one:  # The catalogs have the singular only with its count.
            one, several = box.edition.asset_in_english(counters.asset).counted
            label = plural(one, several, 1, count="").strip()
        yield from counters.count * [
            PaperCounter(
                figure=f"{words.symbol}{number(counters.value)}",
                words="" if words.symbol else label,
                icon=words.icon,
                colour=safe_colour(words.colour, spare),
                is_tinted=values.index(counters.value) % 2 == 1,
            )
        ]


def _piece_pages(pieces: list[Markup | PaperCounter]) -> list[list[Markup | PaperCounter]]:
    beside_pawns = COUNTER_COLUMNS * (COUNTER_ROWS - _PAWN_ROWS)
    return [pieces[:beside_pawns], *batches(pieces[beside_pawns:], COUNTER_COLUMNS * COUNTER_ROWS)]
