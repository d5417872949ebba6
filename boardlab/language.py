"""Words in the reader's language. The code is written in English, and `translations/` has gettext catalogs.

A message is a whole sentence with named blanks, as in `tr("{player} is next.", player=name)`. Whoever
draws a screen or a page chooses the language for all of it, with `in_language`.
"""

import io
import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from gettext import GNUTranslations, NullTranslations
from inspect import cleandoc
from numbers import Integral, Real
from pathlib import Path
from typing import NamedTuple

ENGLISH = "en"
CATALOGS = Path(__file__).with_name("translations")  # A folder for each language, named by its code.
BLANK = re.compile(r"\{(\w+)(?::([^{}]*))?\}")
SOUND_OF_I = re.compile("(?i)h?[ií](?![aeou])")  # Before it, "y" becomes "e" in Spanish.
HEADING = re.compile(r'"Language: (\w+)')

_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_default = ENGLISH


class Locale(NamedTuple):
    name: str  # In that language itself, such as "Español".
    comma: str  # What stands for the comma of an English number,
    point: str  # and for its point.


@cache
def language_codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted({path.parent.name for path in CATALOGS.glob("*/*.[pm]o")}))


def language_name(code: str) -> str:
    return locale_of(code).name


def next_language() -> str:
    """The one that a switch offers."""
    codes = language_codes()
    return codes[(codes.index(current_language()) + 1) % len(codes)]


def best_language(wanted: Iterable[str]) -> str:
    """The first of a browser's languages, such as "es-MX", that there are catalogs for."""
    codes = {code.lower().replace("_", "-"): code for code in language_codes()}
    spelled = (tag.lower().replace("_", "-") for tag in wanted)  # The switch sends a code, such as "pt_BR".
    tags = (part for tag in spelled for part in (tag, tag.partition("-")[0]))
    return next((codes[tag] for tag in tags if tag in codes), ENGLISH)


def current_language(otherwise: str | None = None) -> str:
    """The language that `in_language` has set, or else `otherwise`, or else the process's own."""
    return _chosen.get() or otherwise or _default


@contextmanager
def in_language(code: str | None) -> Iterator[None]:
    """`code` must be one of `language_codes()`. None leaves the language as it is."""
    before = _chosen.set(code or _chosen.get())
    try:
        yield
    finally:
        _chosen.reset(before)


def use_language(code: str) -> None:
    """For a whole process, such as the kernel of a report, where no `with` can span the cells."""
    global _default
    _default = code


def tr(message: str, /, **values: object) -> str:
    """`message` in the current language, with its blanks filled. With no translation, it stays as it is.

    A blank may say how to write its number, as in an f-string: `{share:.0%}`.
    """
    if message.startswith("\n"):
        message = cleandoc(message).strip()  # A long message may be indented like the code around it.
    if message and (code := current_language()) != ENGLISH:
        message = _messages(code).gettext(message)
    return _filled(message, values) if values else message


def plural(one: str, several: str, count: int, /, **values: object) -> str:
    """The message that suits `count`, which fills the blank `{count}`."""
    message = _messages(current_language()).ngettext(one, several, int(count))
    return _filled(message, {"count": count, **values})


def tr_as(meaning: str, message: str, /, **values: object) -> str:
    """For a word with two meanings, which another language may tell apart. gettext calls it a context."""
    return _filled(_messages(current_language()).pgettext(meaning, message), values)


def translatable(message: str) -> str:
    """Marks a constant for the catalogs. It stays English until it is given to `tr`."""
    return message


def number(value: float, form: str = "") -> str:
    """As an f-string writes it, with this language's separators. A whole number has them by default."""
    written = format(value, form or ("," if isinstance(value, Integral) else ""))
    code = current_language()
    return written if code == ENGLISH else written.translate(_separators(code))


def series_of(items: Iterable[object], most: int = 12) -> str:
    """Items as in a sentence: "a, b and c"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words[most - 1 :] = [plural("{count} more", "{count} more", len(words) - most + 1)]
    if len(words) < 2:
        return "".join(words)
    parts = {"first": ", ".join(words[:-1]), "last": words[-1]}
    if SOUND_OF_I.match(words[-1]):
        return tr_as("before the sound of i", "{first} and {last}", **parts)
    return tr("{first} and {last}", **parts)


def _filled(message: str, values: dict[str, object]) -> str:
    """This avoids `str.format`, since a message may come from a teacher's edition and hold any braces."""

    def filled(blank: re.Match[str]) -> str:
        if blank[1] not in values:
            return blank[0]
        value = values[blank[1]]
        return number(value, blank[2] or "") if isinstance(value, Real) else str(value)  # type: ignore[arg-type]

    return BLANK.sub(filled, message)


@cache
def _messages(code: str) -> NullTranslations:
    return NullTranslations() if code == ENGLISH else GNUTranslations(io.BytesIO(compiled_catalog(code)))


@cache
def _separators(code: str) -> dict[int, str]:
    return {ord(","): locale_of(code).comma, ord("."): locale_of(code).point}


# The static site has no Babel. It carries the results of these two functions as files.


@cache
def locale_of(code: str) -> Locale:
    if (carried := CATALOGS / code / "locale.json").exists():
        return Locale(*json.loads(carried.read_bytes()))
    import babel
    from babel.numbers import get_decimal_symbol, get_group_symbol

    # A catalog's heading may name a region, which decides how numbers are written.
    headings = (HEADING.search(path.read_text(encoding="utf-8")) for path in _catalogs(code))
    region = next((heading[1] for heading in headings if heading), code)
    name = str(babel.Locale.parse(code).display_name)
    return Locale(name[0].upper() + name[1:], get_group_symbol(region), get_decimal_symbol(region))


def compiled_catalog(code: str, is_wanted: Callable[[str, object], bool] = lambda *_: True) -> bytes:
    """All of a language's catalogs as one. `is_wanted` is given a catalog's name and a message's English."""
    if (carried := CATALOGS / code / "compiled.mo").exists():
        return carried.read_bytes()
    from babel.messages import Catalog
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    # With today's date in its heading, each build of the site would make browsers fetch Python anew.
    whole = Catalog(creation_date=datetime(2000, 1, 1))
    for path in _catalogs(code):
        catalog = read_po(io.StringIO(path.read_text(encoding="utf-8")))
        whole.mime_headers = [("Plural-Forms", catalog.plural_forms), ("Language", str(catalog.locale))]
        for message in catalog:
            if message.id and message.string and is_wanted(path.stem, message.id):
                whole[message.id] = message
    write_mo(compiled := io.BytesIO(), whole)
    return compiled.getvalue()


def _catalogs(code: str) -> list[Path]:
    return sorted((CATALOGS / code).glob("*.po"))
