"""A whole game on paper: one file with the board, pieces, cards and rules of an edition.

Every page is drawn in a frame that fits both Letter and A4. Frames are centred and come in pairs, so
a printer that turns the sheet on its long edge puts each back behind its card.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle
from math import ceil
from typing import NamedTuple, TypeVar

from markupsafe import Markup

from boardlab.classroom.pages import page
from boardlab.drawing import STYLE, board_svg, pawn_svg, player_style
from boardlab.drawing.cards import DECK_COLOURS
from boardlab.drawing.lettering import text_width
from boardlab.drawing.markup import ink_on, safe_colour
from boardlab.drawing.pieces import inline, token
from boardlab.engine.box import Box
from boardlab.engine.game import as_title
from boardlab.engine.look import Counters
from boardlab.engine.scene import Card

FRAME_WIDTH, FRAME_HEIGHT = 184, 244  # In millimetres, under a line of heading.
MOST_PAWNS = 8
COUNTER_COLUMNS, COUNTER_ROWS = 10, 17
_PAWN_ROWS = 4  # Rows of counters that the pawns take up.
_MILLIMETRES_IN_A_POINT = 25.4 / 72
_CARD_MARGIN = 4.6  # From the cut to the words.
_COMFORTABLE = 7.5  # Points. A deck that would need smaller words gets larger cards.
_ASSET_COLOURS = ("#1a7f4b", "#c2571a", "#1f66b3", "#7b3fa0", "#8a6100")

Thing = TypeVar("Thing")


@dataclass(frozen=True)
class PaperCard:
    face: Card
    colour: str
    deck: str
    deck_colour: str  # The same for a whole deck, so that a back gives nothing away.
    deck_icon: str
    front_points: float
    back_points: float


class Sheet(NamedTuple):
    """Cards in a square grid. None is an empty place."""

    across: int
    fronts: list[PaperCard | None]

    @property
    def backs(self) -> list[PaperCard | None]:
        return [card for row in _batches(self.fronts, self.across) for card in reversed(row)]


class PaperCounter(NamedTuple):
    figure: str
    words: str
    icon: str
    colour: str
    is_tinted: bool  # Every other value is, to tell them apart.


def print_html(box: Box) -> str:
    """The page, which needs no other file and no network."""
    seats = range(min(MOST_PAWNS, max(box.game.player_counts)))
    tokens = [Markup(inline(token(seat))) for seat in seats for _ in range(box.edition.look.tokens)]
    look = box.board.graph["look"]
    return page(
        "print.html",
        ink_on=ink_on,
        shrunk=_shrunk,
        box=box,
        style=Markup(STYLE),
        board=Markup(board_svg(box.board)),
        board_is_wide=look.width > look.height,
        pawns=[(Markup(pawn_svg(seat)), player_style(seat).colour) for seat in seats],
        piece_pages=_piece_pages([*tokens, Markup(inline(token(None))), *_counters(box)]),
        sheets=list(card_sheets(box.cards)),
        house_rules=_changed_house_rules(box),
        rules_off=_rules_off(box),
        appendices=box.edition.appendices(),
        width=FRAME_WIDTH,
        height=FRAME_HEIGHT,
    )


def card_sheets(decks: Mapping[str, Mapping[str, Card]]) -> Iterator[Sheet]:
    """Each deck on the smallest cards that hold its words. Decks of one size share sheets."""
    by_size: dict[int, list[PaperCard | None]] = {}
    for (name, deck), colour in zip(decks.items(), cycle(DECK_COLOURS)):
        if faces := list(deck.values()):
            across = next((tried for tried in (4, 3) if _is_comfortable(faces, tried)), 2)
            by_size.setdefault(across, []).extend(_paper_cards(name, colour, faces, across))
    for across, cards in by_size.items():
        for batch in _batches(cards, across**2):
            yield Sheet(across, batch + [None] * (across**2 - len(batch)))


def _is_comfortable(faces: list[Card], across: int) -> bool:
    return all(min(_points(face, across), _points(_reverse(face), across)) >= _COMFORTABLE for face in faces)


def _paper_cards(name: str, spare_colour: str, faces: list[Card], across: int) -> Iterator[PaperCard]:
    label = _shared(face.deck for face in faces) or as_title(name)
    colour = safe_colour(_shared(face.colour for face in faces), spare_colour)
    icon = _shared(face.icon for face in faces)
    fronts = [_points(face, across) for face in faces]
    backs = [_points(_reverse(face), across) for face in faces]
    # A deck has one size of type, and only its wordiest fifth goes below that.
    usual_front, usual_back = (sorted(sizes)[len(sizes) // 5] for sizes in (fronts, backs))
    for face, front, back in zip(faces, fronts, backs, strict=True):
        sizes = min(front, usual_front), min(back, usual_back)
        yield PaperCard(face, safe_colour(face.colour, colour), label, colour, icon, *sizes)


def _shared(values: Iterable[str]) -> str:
    different = set(values)
    return different.pop() if len(different) == 1 else ""


def _reverse(face: Card) -> Card:
    return Card("", face.back, face.deck)


def _points(face: Card, across: int) -> float:
    """The largest type in which a side of a card fits. The shares of a line are the template's."""
    width, height = (
        (length / across - 2 * _CARD_MARGIN) / _MILLIMETRES_IN_A_POINT
        for length in (FRAME_WIDTH, FRAME_HEIGHT)
    )
    for points in (11, 10, 9.5, 9, 8.5, 8, 7.5, 7, 6, 5, 4):
        heading = _lines(face.deck.upper(), points * 0.85, width, bold=True) * 0.95 + 1
        title = _lines(face.title, points * 1.25, width, bold=True) * 1.45
        text = _lines(face.text, points, width, bold=False) * 1.25
        if (heading + 3 * bool(face.icon) + title + text + 0.8) * points <= height:
            break
    return points


def _lines(text: str, points: float, width: float, bold: bool) -> int:
    lines = 0
    for paragraph in text.splitlines():
        used, lines = 0.0, lines + 1
        for word in paragraph.split():
            length = text_width(word, points, bold)
            if used and used + length > width:
                used, lines = 0, lines + 1
            extra = max(0, ceil(length / width) - 1)
            used, lines = used + length - extra * width + text_width(" ", points), lines + extra
    return lines


def _shrunk(text: str, points: float, millimetres: float) -> float:
    """The size at which one bold line is no longer than this."""
    natural = text_width(text, points) * _MILLIMETRES_IN_A_POINT
    return round(points * min(1, millimetres / (natural or 1)), 1)


def _counters(box: Box) -> Iterator[PaperCounter]:
    assets = list(box.game.assets)
    usual = [Counters(asset, value, 20) for asset in assets for value in (1, 5)]
    wanted = box.edition.look.counters or usual
    for counters in wanted:
        words = box.asset(counters.asset)
        spare = _ASSET_COLOURS[assets.index(counters.asset) % len(_ASSET_COLOURS)]
        values = sorted(other.value for other in wanted if other.asset == counters.asset)
        label = words.one if counters.value == 1 and words.one else words.label
        yield from counters.count * [
            PaperCounter(
                figure=f"{words.symbol}{counters.value:,}",
                words="" if words.symbol else label,
                icon=words.icon,
                colour=safe_colour(words.colour, spare),
                is_tinted=values.index(counters.value) % 2 == 1,
            )
        ]


def _piece_pages(pieces: list[Markup | PaperCounter]) -> list[list[Markup | PaperCounter]]:
    beside_pawns = COUNTER_COLUMNS * (COUNTER_ROWS - _PAWN_ROWS)
    return [pieces[:beside_pawns], *_batches(pieces[beside_pawns:], COUNTER_COLUMNS * COUNTER_ROWS)]


def _changed_house_rules(box: Box) -> list[str]:
    chosen = vars(box.house_rules)
    return [
        f"{as_title(name)}: {_worded(chosen[name])}. {rule.help}"
        for name, rule in box.game.house_rules.items()
        if chosen[name] != rule.default and name != "labels"
    ]


def _rules_off(box: Box) -> set[str]:
    """A rule that is named like a house rule is that house rule's."""
    described = box.game.house_rules
    return {
        name
        for name, value in vars(box.house_rules).items()
        if not value and (value is None or not (described[name].default or described[name].optional))
    }


def _worded(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "on" if value is True else "off" if value is False or value is None else str(value)


def _batches(things: Sequence[Thing], size: int) -> list[list[Thing]]:
    return [list(things[start : start + size]) for start in range(0, len(things), size)]
