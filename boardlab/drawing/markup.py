"""Escaping text and checking colors, which may come from anybody's edition."""

import re
from html import escape
from pathlib import Path

from boardlab.files.schema import UNPRINTABLE

STYLE = Path(__file__).with_name("style.css").read_text(encoding="utf-8")

# Without these classes, MathJax 2 and 3 would typeset whatever lies between two dollar signs.
NO_MATHS = "tex2jax_ignore mathjax_ignore"
GREY = "#6b7785"
_UNSAFE = re.compile(UNPRINTABLE.pattern.replace("[", "[&<>\"'"))  # Most text has none, and this is quicker.


def plain(text: object) -> str:
    """Anything, as text that is safe between tags and inside a quoted attribute."""
    text = str(text)
    return escape(UNPRINTABLE.sub("\ufffd", text)) if _UNSAFE.search(text) else text


def safe_colour(colour: object, otherwise: str = GREY) -> str:
    return colour if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour) else otherwise


def luminance(colour: str) -> float:
    """How bright a color looks, from 0 to 1, as WCAG defines it."""
    channels = [byte / 255 for byte in bytes.fromhex(colour[1:])]
    red, green, blue = (
        part / 12.92 if part <= 0.04045 else ((part + 0.055) / 1.055) ** 2.4 for part in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def ink_on(colour: str) -> str:
    """White where it has a contrast of 4.5 with the color, and otherwise black, which then has."""
    return "#ffffff" if luminance(colour) <= 0.183 else "#000000"
