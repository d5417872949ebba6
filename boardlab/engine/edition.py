"""An edition is a game's content as data: its board, cards, prices and words."""

import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, NoReturn, Self

from boardlab.engine import schema
from boardlab.engine.board import Board, Track
from boardlab.engine.look import Look
from boardlab.engine.scene import Card
from boardlab.engine.text import decode, read_bytes
from boardlab.errors import BadFile, unknown

FORMAT = 1
LARGEST_FILE = 2_000_000
DEEPEST_NESTING = 12
LONGEST_LIST = 1_000

Colour = Annotated[str, re.compile("(#[0-9a-fA-F]{6})?"), 'a colour such as "#1a7f5a"']


@dataclass(frozen=True)
class Asset:
    """How amounts of something are worded: "3 Votes", "1 Vote", or with a `symbol`, "$3"."""

    label: str
    one: str = ""
    symbol: str = ""
    gain: str = "gets"
    lose: str = "pays"
    icon: str = ""
    colour: Colour = ""


@dataclass(frozen=True)
class Rule:
    """A rule in a few words. `{name}` in the text stands for the house rule of that name."""

    title: str
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Edition:
    """What every edition holds. A game adds its own fields in a frozen dataclass below this one."""

    format: int
    game: str
    goal: str = ""  # How to win, in a sentence or two.
    credit: str = ""  # Who made the game, and which parts are boardlab's own.
    house_rules: Mapping[str, Any] = field(default_factory=dict)  # Other defaults than the game's.
    assets: Mapping[str, Asset] = field(default_factory=dict)
    rules: Mapping[str, Rule] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    look: Look = field(default_factory=Look)

    def adapted(self, house_rules: Any) -> Self:
        """The edition as house rules change it, such as with more cells on a track."""
        return self

    def cards(self, house_rules: Any) -> Mapping[str, Mapping[str, Card]]:
        """The face of every card in play, by deck and key."""
        return {}

    def check(self, board: Board) -> None:
        """Refuse, at once, content that the rules could not play."""

    @staticmethod
    def refuse(place: str, why: str) -> NoReturn:
        schema.refuse(place, why)

    @staticmethod
    def expect(place: str, what: str, word: str, valid: Iterable[str]) -> None:
        """Refuse `word` unless it is valid, and name the nearest that is."""
        if word not in (valid := list(valid)):
            schema.refuse(place, unknown(what, word, valid))


def read_edition(path: str | PathLike[str]) -> str:
    """An edition file as JSON text, the form in which it is cached and kept in saves."""
    data = read_bytes(path, what="edition", limit=LARGEST_FILE)
    name = Path(path).name
    try:
        return as_json(tomllib.loads(decode(data, name=name)))
    except (ValueError, RecursionError) as error:
        why = "It is nested too deeply" if isinstance(error, RecursionError) else error
        raise BadFile(f"{name} is not valid TOML. {why}.") from None


def as_json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"), default=str)


def with_labels(content: Any, classroom: bool, place: str = "", depth: int = 0) -> Any:
    """Any table may hold a table `classroom` of plainer words for its own. Use them, or drop them."""
    if depth > DEEPEST_NESTING:
        schema.refuse(place, f"tables and lists may be nested at most {DEEPEST_NESTING} deep.")
    if isinstance(content, list | dict) and len(content) > LONGEST_LIST:
        schema.refuse(place, f"a deck, table or list may have at most {LONGEST_LIST:,} entries.")
    if isinstance(content, list):
        return [
            with_labels(item, classroom, f"{place} (entry {number})", depth + 1)
            for number, item in enumerate(content, 1)
        ]
    if not isinstance(content, dict):
        return content
    table = {
        key: with_labels(value, classroom, f"{place}.{key}".removeprefix("."), depth + 1)
        for key, value in content.items()
    }
    plainer = schema.checked(table.pop("classroom", {}), dict[str, str], f"{place}.classroom")
    for key in plainer:
        Edition.expect(f"{place}.classroom", "key", key, (word for word in _WORDING if word in table))
    return table | plainer if classroom else table


# Only these hold words for people. Any other text is a key, and labels may change no key.
_WORDING = ("label", "title", "text", "note", "icon", "one", "gain", "lose", "goal")
