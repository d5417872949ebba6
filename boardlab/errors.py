"""The errors that a user can cause, and helpers that word them."""

from collections.abc import Iterable
from difflib import get_close_matches

from boardlab.language import language_codes, tr


class BoardlabError(Exception):
    """A mistake that the user can mend. The message names the cause."""


class IllegalAnswer(BoardlabError):
    """The answer does not fit the open question. Nothing was changed."""


class BadSetup(BoardlabError):
    """An argument is unknown, out of range or of the wrong kind."""


class BadFile(BoardlabError):
    """A file cannot be read or written. It was left as it was."""


class BrokenRule(BadSetup):
    """A game's own code breaks one of the engine's rules."""


class BoardlabWarning(UserWarning):
    """Something can be played, but is hardly what the user meant."""


def quoted(value: object, limit: int = 60) -> str:
    """A user's value, short enough for a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"


def unknown(what: str, word: object, valid: Iterable[str]) -> str:
    """Say that `word` is not a known `what`, and name the nearest valid choice."""
    choices = list(dict.fromkeys(valid))
    message = f"Unknown {what} {quoted(word)}."
    if not choices:
        return f"{message} There is none to choose from."
    folded = {choice.casefold(): choice for choice in choices}
    if nearest := get_close_matches(str(word)[:100].casefold(), folded, n=1, cutoff=0.4):
        message += f" Did you mean {folded[nearest[0]]!r}?"
    return f"{message} The choices are: {', '.join(choices[:30])}{', …' if choices[30:] else '.'}"


def whole_number(what: str, value: object, low: int | None = 0, high: int | None = None) -> int:
    """`value` as an int, if it is a whole number within the bounds."""
    # An array has __index__ too, and then refuses it.
    if not isinstance(value, bool) and hasattr(value, "__index__") and not getattr(value, "ndim", 0):
        number: int = value.__index__()
        if (low is None or number >= low) and (high is None or number <= high):
            return number
    blanks = {"what": what, "low": low, "high": high, "value": quoted(value)}
    if low is None:
        raise BadSetup(tr("{what} must be a whole number, not {value}.", **blanks))
    if high is None:
        raise BadSetup(tr("{what} must be a whole number of at least {low}, not {value}.", **blanks))
    raise BadSetup(tr("{what} must be a whole number from {low} to {high}, not {value}.", **blanks))


def checked_language(code: object) -> str:
    if not isinstance(code, str) or code not in language_codes():
        raise BadSetup(f"Unknown language {quoted(code)}. The choices are: {', '.join(language_codes())}.")
    return code


def optional_language(code: object) -> str | None:
    return None if code is None else checked_language(code)
