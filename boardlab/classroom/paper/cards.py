"""Decks as sheets of cards to cut out, each in the largest type that fits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import NamedTuple, TypeVar

from boardlab.drawing.lettering import text_width
from boardlab.drawing.markup import safe_colour
from boardlab.drawing.pieces import DECK_COLOURS
from boardlab.engine.game import as_title
from boardlab.engine.scene import Card
from boardlab.language import tr

FRAME_WIDTH, FRAME_HEIGHT = 184, 244  # In millimeters, under a line of heading.
MILLIMETRES_IN_A_POINT = 25.4 / 72
_CARD_MARGIN = 4.6  # From the cut to the words.
_COMFORTABLE = 7.5  # Points. A deck that would need smaller words gets larger cards.

Thing = TypeVar("Thing")


class PaperCard(NamedTuple):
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
        return [card for row in batches(self.fronts, self.across) for card in reversed(row)]


def card_sheets(decks: Mapping[str, Mapping[str, Card]]) -> Iterator[Sheet]:
    """Each deck on the smallest cards that hold its words. Decks of one size share sheets."""
    by_size: dict[int, list[PaperCard | None]] = {}
    for (name, deck), colour in zip(decks.items(), cycle(DECK_COLOURS)):
        if faces := list(deck.values()):
            sides = [*faces, *map(_reverse, faces)]
            fitting = (
                tried for tried in (4, 3) if all(_points(side, tried) >= _COMFORTABLE for side in sides)
            )
            across = next(fitting, 2)
            by_size.setdefault(across, []).extend(_paper_cards(name, colour, faces, across))
    for across, cards in by_size.items():
        for batch in batches(cards, across**2):
            yield Sheet(across, batch + [None] * (across**2 - len(batch)))


def _paper_cards(name: str, spare_colour: str, faces: list[Card], across: int) -> Iterator[PaperCard]:
    label = _shared(face.deck for face in faces) or tr(as_title(name))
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
        (length / across - 2 * _CARD_MARGIN) / MILLIMETRES_IN_A_POINT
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


def batches(things: Sequence[Thing], size: int) -> list[list[Thing]]:
    return [list(things[start : start + size]) for start in range(0, len(things), size)]
