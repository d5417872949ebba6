"""The values of a lesson's parameters, which come as text from the command line and the teacher's desk."""

import ast
import math
from contextlib import suppress
from typing import Any

from boardlab.engine.schema import LARGEST_NUMBER
from boardlab.errors import BadSetup, quoted, whole_number

LIMITS = {"seed": (0, LARGEST_NUMBER), "games": (10, 1_000_000)}
KINDS = {bool: "true or false", int: "a whole number", float: "a number", str: "text", list: "a list"}


def like(default: Any, name: str, value: Any) -> Any:
    """`value` as the same kind of thing as `default`."""
    what, kind, typed = f"The parameter {name!r}", type(default), value
    if isinstance(value, str) and kind is not str:
        value = from_text(value)
    if kind is int:
        return whole_number(what, value, *LIMITS.get(name, (None, None)))
    if kind is float and type(value) is int and abs(value) <= LARGEST_NUMBER:
        value = float(value)
    if default is not None and (type(value) is not kind or (kind is float and not math.isfinite(value))):
        expected = KINDS.get(kind, "a value")
        raise BadSetup(f"{what} must be {expected}, such as {quoted(default)}, not {quoted(typed)}.")
    return value


def from_text(text: str) -> Any:
    """A value as people type it: 3, 0.5, true, none, [1, 2], or else the text itself."""
    words = {"true": True, "false": False, "none": None}
    if text.strip().lower() in words:
        return words[text.strip().lower()]
    with suppress(ValueError):
        return int(text)
    try:
        return ast.literal_eval(text.strip())
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return text
