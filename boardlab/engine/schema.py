"""Checks plain data from a file into dataclasses, and says where it is wrong and what was expected.

Beyond the usual types, `Annotated[int, range(1, 7)]` bounds a number, and
`Annotated[str, re.compile(...), "what it looks like"]` shapes a text.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Annotated, Any, Literal, NoReturn, TypeVar, get_args, get_origin

from cattrs import BaseValidationError, ClassValidationError, Converter, ForbiddenExtraKeysError
from cattrs.cols import homogenous_tuple_structure_factory, list_structure_factory, mapping_structure_factory
from cattrs.gen import make_dict_structure_fn

from boardlab.errors import BadFile, quoted, unknown

LARGEST_NUMBER = 10**15
LONGEST_TEXT = 2_000
# Control characters garble terminals, and a lone surrogate cannot be written to any file.
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

Shape = TypeVar("Shape")
Hook = Callable[[Any, Any], Any]


class FrozenDict(dict[Any, Any]):
    """A dictionary that bots and rules can share, since nobody can change it."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("This table is read-only.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def _mismatch(expected: str, value: object) -> ValueError:
    return ValueError(f"expected {expected}, but found {quoted(value)}.")


def _integer(value: Any, _: Any) -> int:
    if type(value) is not int:
        raise _mismatch("a whole number", value)
    if abs(value) > LARGEST_NUMBER:
        raise ValueError(f"expected a number of at most {LARGEST_NUMBER:,}.")
    return value


def _number(value: Any, _: Any) -> float:
    if type(value) not in (int, float) or not abs(value) <= LARGEST_NUMBER:
        raise _mismatch("a number", value)
    return float(value)


def _boolean(value: Any, _: Any) -> bool:
    if type(value) is not bool:
        raise _mismatch("true or false", value)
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


def _container(build: Hook, kind: Any, expected: str, finish: Any = None) -> Hook:
    """cattrs takes anything that it can loop over, and would read the text "ab" as a list of two."""

    def factory(hint: Any, converter: Converter) -> Hook:
        inner = build(hint, converter)

        def hook(value: Any, _: Any) -> Any:
            if not isinstance(value, kind):
                raise _mismatch(expected, value)
            return finish(inner(value, hint)) if finish else inner(value, hint)

        return hook

    return factory


def _is_a(origin: object) -> Callable[[Any], bool]:
    return lambda hint: get_origin(hint) is origin


def _is_open_tuple(hint: Any) -> bool:
    return get_origin(hint) is tuple and get_args(hint)[-1] is ...


converter = Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
for _kind, _hook in ((int, _integer), (float, _number), (bool, _boolean), (str, _text)):
    converter.register_structure_hook(_kind, _hook)
converter.register_structure_hook_func(_is_a(Literal), _word)
converter.register_structure_hook_func(_is_a(Annotated), _bounded)
_LIST, _TABLE = "a list in [brackets]", "a table of keys and values"
for _applies, _factory in (
    (_is_a(list), _container(list_structure_factory, list | tuple, _LIST)),
    (_is_open_tuple, _container(homogenous_tuple_structure_factory, list | tuple, _LIST)),
    (_is_a(dict), _container(mapping_structure_factory, dict, _TABLE)),
    (
        _is_a(Mapping),
        _container(mapping_structure_factory, dict, _TABLE, FrozenDict),
    ),
    (is_dataclass, _container(make_dict_structure_fn, dict, _TABLE)),
):
    converter.register_structure_hook_factory(_applies, _factory)


def _complaints(error: BaseException, place: str) -> Iterator[tuple[str, str]]:
    if isinstance(error, BaseValidationError):
        placed, unplaced = error.group_exceptions()  # type: ignore[attr-defined]
        # A misspelt key also shows as a missing one. The misspelling is the cause, so it goes first.
        for inner in unplaced:
            yield from _complaints(inner, place)
        for inner, note in placed:
            step = note.name if isinstance(error, ClassValidationError) else note.index
            inside = f"{place} (entry {step + 1})" if isinstance(step, int) else f"{place}.{step}"
            yield from _complaints(inner, inside)
    elif isinstance(error, ForbiddenExtraKeysError):
        yield place, unknown("key", min(error.extra_fields), (field.name for field in fields(error.cl)))
    elif isinstance(error, KeyError):
        yield place, "this is missing."
    else:
        yield place, str(error)


def refuse(place: str, why: str) -> NoReturn:
    """Raise for a mistake at a place in a file. The file's reader adds its name."""
    raise BadFile(f"at {place}: {why}" if place else f"at the top: {why}")


def checked(data: object, shape: type[Shape], place: str = "") -> Shape:
    """`data` as a `shape`, or a BadFile that names the first mistake."""
    try:
        return converter.structure(data, shape)
    except (BaseValidationError, ValueError, TypeError) as error:
        where, why = next(_complaints(error, place))
    refuse(where.removeprefix("."), why)


def plain(value: object) -> Any:
    """A deep copy of `value` as dictionaries, lists, text and numbers."""
    return converter.unstructure(value)
