"""Fits a cell's words into its outline, and keeps a spot beside them for pawns."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from math import ceil, floor
from typing import NamedTuple

from boardlab.drawing.lettering import SQUEEZE, Line, text_width, wrap
from boardlab.engine.layout.outlines import Outline, Rect, bounds, centre, sides

SIZES = (26, 22, 18, 16, 14, 13, 12, 11.5, 11, 10.5, 10, 9.5, 9)
_LAST_RESORTS = (8, 7, 6, 5)
_LEADING = 1.13
_PADDING = 3
_SPOT = 20  # The least room for pawns.
_LONGEST = 240  # No cell holds more letters than this,
_REACH = 160  # nor any that lie further above or below its centre.
_SHIFT = 12  # How far words may be moved up or down from the centre.


class Lettering(NamedTuple):
    lines: tuple[Line, ...]
    block: Rect  # Where the lines go.
    spot: Rect  # Where the icon or the pawns go.

    @property
    def boxes(self) -> list[Rect]:
        """Where each line goes."""
        tops = accumulate((line.size * _LEADING for line in self.lines), initial=self.block.top)
        return [
            Rect(self.block.centre[0] - line.width / 2, top, line.width, line.size * _LEADING)
            for line, top in zip(self.lines, tops, strict=False)
        ]

    @property
    def size(self) -> float:
        return self.lines[0].size if self.lines else SIZES[0]


class _Room:
    """How far left and right the inside of an outline reaches, at each height."""

    def __init__(self, outline: Outline) -> None:
        self.box, middle = bounds(outline), centre(outline)[1]
        self.top = ceil(max(self.box.top + 1.5, middle - _REACH))
        self.height = max(0, floor(min(self.box.bottom - 1.5, middle + _REACH)) - self.top)
        self.level = middle - self.top
        crossings: list[list[float]] = [[] for _ in range(self.height + 1)]
        for (x0, y0), (x1, y1) in sides(outline):
            # Just below each whole height, so that a corner is not met twice.
            first, last = (floor(y - self.top - 0.01) + 1 for y in sorted((y0, y1)))
            for down in range(max(0, first), min(self.height + 1, last)):
                crossings[down].append(x0 + (x1 - x0) * (self.top + down + 0.01 - y0) / (y1 - y0))
        self.lefts, self.rights = zip(*map(self._widest_span, crossings), strict=True)

    def _widest_span(self, crossings: list[float]) -> tuple[float, float]:
        crossings.sort()
        spans = zip(crossings[::2], crossings[1::2], strict=True)
        return max(spans, key=lambda span: span[1] - span[0], default=(self.box.left, self.box.left))

    def band(self, down: int, height: int) -> Rect:
        """The widest rectangle of this height that begins so far down."""
        left = max(self.lefts[down : down + height + 1]) + _PADDING
        right = min(self.rights[down : down + height + 1]) - _PADDING
        return Rect(left, self.top + down, right - left, height)

    def drops(self, height: int) -> list[int]:
        """How far down something of this height can begin, the most central first."""
        central = self.level - height / 2
        near = range(max(0, round(central) - _SHIFT), min(self.height - height, round(central) + _SHIFT) + 1)
        return sorted(near, key=lambda down: abs(down - central))

    def central(self, height: int) -> Rect:
        """The widest rectangle of about this height that lies level with the centre."""
        height = min(height, self.height)
        return self.band(max(0, min(round(self.level - height / 2), self.height - height)), height)


@lru_cache(maxsize=4096)
def fit(outline: Outline, label: str, note: str, largest: float, spot: bool) -> Lettering:
    """The largest setting that fits, with a `spot` for pawns if any words at all leave room for one."""
    room = _Room(outline)
    label, note = " ".join(label[:_LONGEST].split()), " ".join(note[:_LONGEST].split())
    # Trying is slow, so words that would cover more than the largest rectangle in the cell are passed over.
    surface = max(band.width * band.height for band in map(room.central, range(6, room.height + 7, 6)))
    for with_spot in (True, False) if spot and room.central(_SPOT // 2).width >= _SPOT else (False,):
        for heading, remark, size, broken in _attempts(label, note, largest):
            inked = text_width(heading, size) * size + text_width(remark, SIZES[-1], False) * SIZES[-1]
            if inked * SQUEEZE > surface:
                continue
            if found := next(_settings(room, heading, remark, size, broken, with_spot), None):
                return found
    return Lettering((), room.box, room.box)


def _attempts(label: str, note: str, largest: float) -> Iterator[tuple[str, str, float, bool]]:
    """A label, a note, a size, and whether words may be broken. The note gives way first, the label last."""
    sizes = [size for size in SIZES if size <= largest] or [SIZES[-1]]
    yield from ((label, note, size, False) for size in sizes)
    yield from ((label, cut, SIZES[-1], False) for cut in _cuts(note))
    yield from ((label, "", size, False) for size in sizes if note)
    yield from (
        (label, "", size, broken) for size in (SIZES[-1], _LAST_RESORTS[0]) for broken in (False, True)
    )
    yield from ((cut, "", _LAST_RESORTS[0], True) for cut in _cuts(label))
    yield from ((cut, "", size, False) for size in _LAST_RESORTS[1:] for cut in (label, label[:2] + "…"))


def _cuts(text: str) -> Iterator[str]:
    length = len(text)
    while (length := length * 5 // 6) >= 6:
        yield text[:length].rstrip(" ,.;:") + "…"


def _settings(
    room: _Room, label: str, note: str, size: float, broken: bool, spot: bool
) -> Iterator[Lettering]:
    """Ways to place the words at one size, the best first."""
    is_wide = room.box.width > 1.75 * room.box.height and room.box.height < 64
    for place in ((_beside, _below) if is_wide else (_below, _beside)) if spot else (_alone,):
        most = room.box.width - 2 * _PADDING - (_SPOT + 2 if place is _beside else 0)
        for share in (1, 0.92, 0.84, 0.76, 0.68, 0.6, 0.5):
            heading = wrap(label, size, False, most * share, broken)
            remark = wrap(
                note, max(SIZES[-1], min(size - 1.5, max(11, size * 0.75))), True, most * share, broken
            )
            if heading is None or remark is None:
                break
            lines = (*heading, *remark)
            width = max((line.width for line in lines), default=0)
            height = ceil(sum(line.size * _LEADING for line in lines))
            if height > room.height:
                break
            for block, pawns in place(room, width, height):
                yield Lettering(lines, block, pawns)


def _centred(band: Rect, width: float, height: float) -> Rect:
    return Rect(band.centre[0] - width / 2, band.centre[1] - height / 2, width, height)


def _alone(room: _Room, width: float, height: int) -> Iterator[tuple[Rect, Rect]]:
    for down in room.drops(height):
        if (band := room.band(down, height)).width >= width - 0.01:
            # Pawns are not expected here. Any that come stand on the top edge.
            yield _centred(band, width, height), Rect(band.left, band.top - 14, band.width, 14)


def _below(room: _Room, width: float, height: int) -> Iterator[tuple[Rect, Rect]]:
    # A spot's size goes by the cell's, where the words allow it, so that neighbours look alike.
    usual = min(40, max(_SPOT + 2, round(room.height * 0.38)))
    for spot in (usual, (usual + _SPOT) // 2, _SPOT - 2):
        # Likewise, words of one line and of two are centred in the same height.
        for tall in (max(height, min(room.height - spot - 2, height + 9, 42)), height):
            for down in room.drops(spot + tall):
                band = room.band(down + spot + (tall - height) // 2, height)
                pawns = room.band(down + spot // 4, spot - spot // 4)
                if band.width >= width - 0.01 and pawns.width >= 1.4 * _SPOT:
                    block = _centred(band, width, height)
                    yield block, Rect(pawns.left, room.top + down, pawns.width, spot)


def _beside(room: _Room, width: float, height: int) -> Iterator[tuple[Rect, Rect]]:
    for tall in (max(height, min(room.height, 56)), max(height, min(room.height, 26))):
        for down in room.drops(tall):
            band = room.band(down, tall)
            if (spare := band.width - width) >= _SPOT + 1.99:
                # Cells of one size get spots of one size, so that their icons line up.
                spot = min(spare - 2, max(_SPOT + 6, band.width * 0.26))
                words = Rect(band.left + spot + 2, band.top, band.width - spot - 2, tall)
                yield _centred(words, width, height), Rect(band.left - 1, band.top, spot + 2, tall)
