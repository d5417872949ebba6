"""Turns plain data from a file into dataclasses with cattrs, or says where it is wrong and why.

Beyond the usual types, `Annotated[int, range(1, 7)]` is a number within bounds, and
`Annotated[str, re.compile(...), "what it looks like"]` is a text that matches a pattern.
"""

import re
from collections.abc import Callable, Container, Iterator, Mapping
from dataclasses import MISSING, fields, is_dataclass
from difflib import get_close_matches
from functools import cache
from itertools import cycle
from typing import Annotated, Any, Literal, NoReturn, TypeVar, get_args, get_origin, get_type_hints

from cattrs import Converter

from boardlab.errors import BadFile, quoted, unknown

LARGEST_NUMBER = 10**15
LONGEST_TEXT = 2_000
LONGEST_KEY = 100
LONGEST_LIST = 1_000
DEEPEST_NESTING = 12
MOST_VALUES = 50_000
IS_MISSING = "this is missing."
# Control characters garble terminals, and a lone surrogate cannot be written to any file.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_HALF_A_CHARACTER = re.compile("[\ud800-\udfff]")

Shape = TypeVar("Shape")


class FrozenDict(dict[Any, Any]):
    """A dictionary that bots and rules can share, since nobody can change it."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("This table is read-only.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


class Mistake(BadFile):
    """Something is wrong at a place in a file. The file's reader adds its name, and perhaps the line."""

    def __init__(self, place: str, why: str) -> None:
        super().__init__(place, why)
        self.place, self.why = place, why

    def __str__(self) -> str:
        return f"at {self.place or 'the top'}: {self.why}"


def refuse(place: str, why: str) -> NoReturn:
    raise Mistake(place, why)


def within(place: str, step: str | int) -> str:
    """The name of a place one step further in, such as `tracks.year.cells (entry 3).kind`."""
    return f"{place} (entry {step + 1})" if isinstance(step, int) else f"{place}.{step}".removeprefix(".")


def spelled_as_in(keys: Container[str], key: str) -> str:
    """The files' keys have British spellings, and the American ones mean the same."""
    british = {"color": "colour", "program": "programme"}.get(key, key)
    return british if british in keys else key


def _mismatch(expected: str, value: object, hint: str = "") -> ValueError:
    if isinstance(value, list | dict):
        found = "a list" if isinstance(value, list) else "a table"
    else:
        found = str(value).lower() if isinstance(value, bool) else quoted(value)
    return ValueError(f"expected {expected}, but found {found}. {hint}".strip())


def _integer(value: Any, _: Any) -> int:
    if type(value) is not int:
        hints = {
            str: "Write bare digits, such as 1200, with no quotes, comma or $.",
            float: "It can have no decimal point.",
        }
        raise _mismatch("a whole number", value, hints.get(type(value), ""))
    if abs(value) > LARGEST_NUMBER:
        raise ValueError(f"expected a number of at most {LARGEST_NUMBER:,}.")
    return value


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= LARGEST_NUMBER:
        raise _mismatch("a number, with no quotes", value)
    return float(value)


def _boolean(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _mismatch("true or false, with no quotes", value)
    return value


def _text(value: Any, _: Any) -> str:
    if type(value) is not str:
        raise _mismatch("text in quotes", value)
    if len(value) > LONGEST_TEXT or UNPRINTABLE.search(value):
        raise _mismatch(f"printable text of at most {LONGEST_TEXT:,} characters", value)
    return value


def _word(value: Any, hint: Any) -> Any:
    if value not in get_args(hint):
        raise ValueError(unknown("word", value, map(str, get_args(hint))))
    return value


def _bounded(value: Any, hint: Any) -> Any:
    base, bound, *described = get_args(hint)
    value = converter.structure(value, base)
    if isinstance(bound, range) and value not in bound:
        raise _mismatch(f"a whole number from {bound[0]:,} to {bound[-1]:,}", value)
    if isinstance(bound, re.Pattern) and not bound.fullmatch(value):
        raise _mismatch(described[0], value)
    return value


def _sequence_of(hint: Any) -> Callable[[Any, Any], Any]:
    """A save has thousands of rows of one shape, so the checks of its parts are looked up only once."""
    kind, parts = get_origin(hint), get_args(hint)
    is_any_length = kind is list or parts[-1] is ...
    checks = [(converter.get_structure_hook(part), part) for part in parts if part is not ...]

    def sequence(value: Any, _: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise _mismatch("a list in [brackets]", value)
        if not is_any_length and len(value) != len(parts):
            raise ValueError(f"expected {len(parts)} entries, but found {len(value):,}.")
        made = []
        try:
            for entry, (check, part) in zip(value, cycle(checks)):
                made.append(check(entry, part))
        except _FAULTS as fault:
            raise _placed(fault, len(made)) from None
        return kind(made)

    return sequence


def _mapping(value: Any, hint: Any) -> Any:
    if not isinstance(value, dict):
        raise _mismatch(_TABLE, value)
    keys, values = get_args(hint)
    made = {checked(key, keys, str(key)): checked(inner, values, str(key)) for key, inner in value.items()}
    return made if get_origin(hint) is dict else FrozenDict(made)


def _dataclass(value: Any, hint: Any) -> Any:
    if not isinstance(value, dict):
        raise _mismatch(_TABLE, value)
    known, made = _fields_of(hint), {}
    if not value.keys() <= known.keys():
        absent = known.keys() - value.keys()
        value = {spelled_as_in(absent, key): inner for key, inner in value.items()}
    # A misspelled key also shows as a missing one. The misspelling is the cause, so it goes first.
    if extra := value.keys() - known.keys():
        key = min(extra)
        # Any table of an edition may also hold "classroom", which is taken out before this check.
        valid = [*known, *get_close_matches(key.lower(), ["classroom"], cutoff=0.8)]
        raise ValueError(unknown("key", key, valid))
    for name, (shape, is_required) in known.items():
        if name in value:
            made[name] = checked(value[name], shape, name)
        elif is_required:
            refuse(name, IS_MISSING)
    return hint(**made)


@cache
def _fields_of(kind: Any) -> dict[str, tuple[Any, bool]]:
    """Each field's type, and whether a file must give it."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        field.name: (hints[field.name], field.default is MISSING and field.default_factory is MISSING)
        for field in fields(kind)
        if field.init
    }


def _is_a(*origins: object) -> Callable[[Any], bool]:
    return lambda hint: get_origin(hint) in origins


_TABLE = "a table of keys and values"
_FAULTS = (Mistake, ValueError, TypeError, KeyError)
converter = Converter(detailed_validation=False, unstruct_collection_overrides={tuple: list})
for _kind, _hook in ((int, _integer), (float, _number), (bool, _boolean), (str, _text)):
    converter.register_structure_hook(_kind, _hook)
converter.register_structure_hook_func(_is_a(Literal), _word)
converter.register_structure_hook_func(_is_a(Annotated), _bounded)
converter.register_structure_hook_factory(_is_a(list, tuple), _sequence_of)
converter.register_structure_hook_func(_is_a(dict, Mapping), _mapping)
converter.register_structure_hook_func(is_dataclass, _dataclass)


def checked(data: object, shape: type[Shape], place: str | int = "") -> Shape:
    """`data` as a `shape`, or a Mistake that names the first thing wrong. `place` is where `data` stands."""
    try:
        return converter.structure(data, shape)
    except _FAULTS as fault:
        raise _placed(fault, place) from None


def _placed(fault: Exception, place: str | int) -> Mistake:
    where = within("", place)
    if not isinstance(fault, Mistake):
        return Mistake(where, str(fault))
    is_entry = not fault.place or fault.place.startswith(" (")
    return Mistake(where + fault.place if is_entry else within(where, fault.place), fault.why)


def walk(content: object, place: str = "") -> Iterator[tuple[str, str | int, Any]]:
    """The place, key or index, and value of every entry in plain data, each before those inside it."""
    if isinstance(content, dict | list):
        for step, inner in content.items() if isinstance(content, dict) else enumerate(content):
            yield (at := within(place, step)), step, inner
            yield from walk(inner, at)


def check_size(content: object, place: str = "", longest: int = LONGEST_LIST) -> None:
    """Refuse plain data that is too deep or too large, or holds text that cannot be written to a file."""
    waiting, values = [(content, place, 0)], 0
    while waiting:
        value, at, depth = waiting.pop()
        if isinstance(value, str) and _HALF_A_CHARACTER.search(value):
            refuse(at, "it holds a broken character.")
        if not isinstance(value, list | dict):
            continue
        if depth > DEEPEST_NESTING:
            refuse(at, f"tables and lists may be nested at most {DEEPEST_NESTING} deep.")
        if len(value) > longest:
            refuse(at, f"a deck, table or list may have at most {longest:,} entries.")
        if (values := values + len(value)) > MOST_VALUES:
            refuse(place, f"it may hold at most {MOST_VALUES:,} values.")
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(step, str) and (len(step) > LONGEST_KEY or UNPRINTABLE.search(step)):
                refuse(
                    at, f"the key {quoted(step)} is not printable, or is over {LONGEST_KEY} characters long."
                )
            if isinstance(inner, list | dict) or (isinstance(inner, str) and not inner.isascii()):
                waiting.append((inner, within(at, step), depth + 1))


plain = converter.unstructure  # A deep copy of a value as dictionaries, lists, text and numbers.
