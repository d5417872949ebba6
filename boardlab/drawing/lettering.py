"""Measures words, and wraps them into lines.

SVG does not wrap text, and Python cannot ask the browser, so lines are measured with Arial's widths.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

SQUEEZE = 0.86  # A word may be narrowed this much, which reads better than a smaller size.
_NOTE_SQUEEZE = 0.92  # And a note this much, to stay on one line.


def _widths(letters_by_width: dict[float, str]) -> dict[str, float]:
    return {letter: width for width, letters in letters_by_width.items() for letter in letters}


# In sizes of the font, rounded up.
_BOLD = _widths({
    0.28: " ',./I\\ijl|’‘", 0.34: "!()-:;[]`ft·", 0.39: "*r{}", 0.5: '"z“”', 0.56: "#$0123456789J_aceksvxy–",
    0.615: "+<=>?FLTZ^bdghnopqu~−×", 0.67: "EPSVXY", 0.725: "&ABCDHKNRU", 0.78: "GOQw",
    0.89: "%Mm", 1.0: "@W…—",
})  # fmt: skip
_REGULAR = _BOLD | _widths({
    0.225: "'ijl’‘", 0.28: "!:;[]ft", 0.335: "r", 0.5: "Jcksvxy", 0.56: "?Lbdghnopqu", 0.67: "&ABK",
    0.725: "w", 0.835: "Mm",
})  # fmt: skip


def text_width(text: str, size: float, bold: bool = True) -> float:
    return size * _width(text, bold)


@lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    widths = _BOLD if bold else _REGULAR
    return sum(widths.get(letter) or _rare_width(letter, bold) for letter in text)


def _rare_width(letter: str, bold: bool) -> float:
    """A guess on the wide side."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    if unicodedata.category(letter) == "So":
        return 1.3
    if unicodedata.east_asian_width(letter) in "WF" or letter in "ЖШЩЮМФЫжшщюмфы":
        return 1.02
    unaccented = unicodedata.normalize("NFD", letter)[0]
    return (_BOLD if bold else _REGULAR).get(unaccented, 0.8 if letter.isupper() else 0.64)


class Line(NamedTuple):
    text: str
    size: float
    is_note: bool
    width: float
    squeezed: bool


def wrap(text: str, size: float, is_note: bool, most: float, broken: bool) -> list[Line] | None:
    """Lines no wider than `most`, or None if a word is too long and may not be `broken`."""
    if is_note and text_width(text, size, False) * _NOTE_SQUEEZE > most:
        for separator in (" · ", "(?<=[;:]) ", "(?<=,) "):
            clauses = re.split(separator, text)
            if len(clauses) == 2 and all(text_width(clause, size, False) <= most for clause in clauses):
                return _measured(clauses, size, is_note, most)
    elif is_note:
        return _measured([text] if text else [], size, is_note, most)
    lines: list[str] = []
    left = -1.0  # Of the last line's width.
    for gap, word in _words(text):
        width = text_width(word, size, not is_note)
        if (left := left - width - text_width(gap, size)) >= 0:
            lines[-1] += gap + word
        elif width * SQUEEZE <= most or broken:
            lines += [word] if width * SQUEEZE <= most else _pieces(word, size, most)
            left = most - text_width(lines[-1], size, not is_note)
        else:
            return None
    return _measured(lines, size, is_note, most)


@lru_cache(maxsize=64)
def _words(text: str) -> list[tuple[str, str]]:
    """Each word, after the space before it. A line may also end after a hyphen."""
    return re.findall("( ?)([^ -]+-?|-)", text)


def _measured(lines: list[str], size: float, is_note: bool, most: float) -> list[Line]:
    widths = (text_width(line, size, not is_note) for line in lines)
    return [
        Line(line, size, is_note, min(width, most), width > most)
        for line, width in zip(lines, widths, strict=True)
    ]


def _pieces(word: str, size: float, most: float) -> list[str]:
    pieces = [""]
    for letter in word:
        if pieces[-1] and text_width(pieces[-1] + letter, size) > most:
            pieces.append("")
        pieces[-1] += letter
    return pieces
