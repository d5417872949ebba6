"""A board is most of a page, and a move changes little of it. So only the parts that differ are sent."""

from functools import lru_cache

BETWEEN_PARTS = "</g>"  # The same as in live.js.
MOST_KEPT = 600  # A few for each table of the largest class.


class Boards:
    """The boards that were sent lately, by their checksums."""

    def __init__(self) -> None:
        self._sent: dict[object, bytes] = {}

    def parts(self, html: str, checksum: int, page_has: object) -> list[int | str] | None:
        """None if the page's board is not known, so that it needs the whole."""
        old = self._sent.get(page_has) if isinstance(page_has, int) else None
        # With an emoji in it, text takes four times the memory of its bytes.
        board = self._sent.pop(checksum, None) or html.encode(errors="replace")
        self._sent[checksum] = board  # The latest come last.
        if len(self._sent) > MOST_KEPT:
            del self._sent[next(iter(self._sent))]
        return _parts(old, board) if old and board else None


@lru_cache(maxsize=8)  # Tablemates ask for the same, one after another.
def _parts(old: bytes, new: bytes) -> list[int | str]:
    """Each part of `new`: its place among the parts of `old`, or else its text."""
    between = BETWEEN_PARTS.encode()
    places = {part: place for place, part in enumerate(old.split(between))}
    return [places[part] if part in places else part.decode() for part in new.split(between)]
