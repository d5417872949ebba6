"""An edition is a game's content as data: its board, cards, prices and words."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Self

import networkx as nx

from boardlab.engine.board import Board, Track
from boardlab.engine.jump_rolls import roll_for_jumps
from boardlab.engine.layout.look import Colour, Look
from boardlab.engine.paper import Paper
from boardlab.engine.scene import Card
from boardlab.errors import BadFile, unknown
from boardlab.files import schema
from boardlab.files.decoding import decode
from boardlab.files.disk import read_bytes
from boardlab.files.toml_lines import line_of
from boardlab.files.toml_text import parse_toml
from boardlab.language import number, plural, series_of, tr

FORMAT = 1
LARGEST_FILE = 2_000_000

# What `edition=` takes: a file, changes to the standard edition, or a list of a file and changes to it.
_FileOrChanges = str | PathLike[str] | Mapping[str, Any]
EditionGiven = _FileOrChanges | Sequence[_FileOrChanges | None] | None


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

    @property
    def counted(self) -> tuple[str, str]:
        """The messages for an amount of one, and of several."""
        return f"{{count}} {self.one or self.label}", f"{{count}} {self.label}"


@dataclass(frozen=True)
class Rule:
    """A rule in a few words. `{name}` in the text stands for the house rule of that name."""

    title: str
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Edition:
    """What every edition holds. A game adds its own fields in a subclass, also a frozen dataclass."""

    # The keys whose texts people read, and which are therefore translated, beside those of the story.
    WORDS: ClassVar[tuple[str, ...]] = ("label", "title", "text", "note", "goal", "credit")
    BOT_PROMISES: ClassVar[tuple[str, ...]] = ()  # These are translated, unlike what a person promises.

    format: int
    game: str
    goal: str = ""  # How to win, in a sentence or two.
    credit: str = ""  # Who made the game, and which parts are boardlab's own.
    house_rules: Mapping[str, Any] = field(default_factory=dict)  # Defaults that replace the game's.
    assets: Mapping[str, Asset] = field(default_factory=dict)
    rules: Mapping[str, Rule] = field(default_factory=dict)
    tracks: Mapping[str, Track] = field(default_factory=dict)
    look: Look = field(default_factory=Look)
    story: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # Sentences of the log, by rule.
    paper: Paper = field(default_factory=Paper)

    def __getstate__(self) -> dict[str, Any]:
        """Pickle only the fields. Some cached properties cannot be sent to another process."""
        return {item.name: getattr(self, item.name) for item in fields(self)}

    def asset(self, key: str) -> Asset:
        """With its words in the current language."""
        words = self.asset_in_english(key)
        return replace(words, label=tr(words.label), gain=tr(words.gain), lose=tr(words.lose))

    def asset_in_english(self, key: str) -> Asset:
        return self.assets.get(key) or Asset(key.replace("_", " "))

    def in_words(self, asset: str, amount: int) -> str:
        """Such as "1 Vote" or "$5,000"."""
        words = self.asset_in_english(asset)
        if words.symbol:
            return f"{'−' if amount < 0 else ''}{words.symbol}{number(abs(amount))}"
        return plural(*words.counted, amount)

    @classmethod
    def completed(cls, changes: dict[str, Any]) -> dict[str, Any]:
        """A dict given as `edition=`, with what it leaves unsaid filled in. It is checked afterwards."""
        return changes

    def adapted(self, house_rules: Any) -> Self:
        """The edition as house rules change it, such as with more cells on a track."""
        return self

    def cards(self, house_rules: Any) -> Mapping[str, Mapping[str, Card]]:
        """Every card in play as people see it, by deck and key."""
        return {}

    def blanks(self, house_rules: Any) -> Mapping[str, str]:
        """What each `{name}` in the goal and the rules stands for, beyond the house rules."""
        return {}

    def glossary(self) -> Mapping[str, str]:
        """Terms that the log may quote, each with its word in the current language.

        The catalogs list them under the meaning "term", so that "share" can differ from a chart's "share".
        """
        return {}

    def explained(self, cell: Any) -> str:
        """For the printed reference: what a cell does, where that comes from its own numbers."""
        return ""

    def appendices(self) -> Mapping[str, Sequence[str]]:
        """Paragraphs to print after the rules, by heading, such as the sources that cards cite."""
        return {}

    roll_for_jumps = staticmethod(roll_for_jumps)

    def check(self, board: Board) -> None:
        """Refuse content that the rules could not play. It is called when the edition is opened."""

    def doubts(self, house_rules: Any) -> Sequence[str]:
        """Warnings about content that can be played, but is probably not what its author meant."""
        return ()

    def board_doubts(self, board: Board) -> Iterable[str]:
        """Warnings about a board that can be played, such as those of `unreached`."""
        return ()

    @staticmethod
    def unreached(board: Board, starts: Iterable[Any]) -> Iterator[str]:
        """A warning that names the cells to which no steps and jumps lead from any of `starts`."""
        reached = set(chain.from_iterable(nx.bfs_layers(board, list(starts))))
        if cells := [repr(cell) for cell in board if cell not in reached]:
            yield f"no pawn can reach {series_of(cells)}: no step or jump leads there from where pawns go."

    def ignored_edges(self, board: Board) -> Iterable[tuple[Any, Any, str]]:
        """Edges that pawns would not follow as they are drawn: the two ends of each, and why.

        A graph given as `board=` is refused for them. An edition only gets a warning.
        """
        return ()

    def as_listed(self, name: str, track: dict[str, Any], content: dict[str, Any]) -> dict[str, Any]:
        """A track of a graph given as `board=`, as it is to stand in `content`, the edition's plain data.

        Only a game whose `adapted` adds cells needs this, to take them out again.
        """
        return track

    def check_position(self, table: Any) -> None:
        """Refuse a saved table whose state names something, such as a job, that this edition lacks."""

    refuse = staticmethod(schema.refuse)

    @staticmethod
    def expect(place: str, what: str, word: str, valid: Iterable[str], hint: str = "") -> None:
        """Refuse `word` unless it is valid, and name the nearest that is."""
        if word not in (valid := list(valid)):
            schema.refuse(place, f"{unknown(what, word, valid)} {hint}".rstrip())

    @classmethod
    def expect_all(cls, place: str, what: str, found: Collection[str], keys: Collection[str]) -> None:
        """Refuse the table at `place` unless it has each of `keys`, and no other."""
        for key in found:
            cls.expect(place, what, key, keys)
        for key in keys:
            if key not in found:
                cls.refuse(f"{place}.{key}", "this is missing.")


def read_edition(path: str | PathLike[str]) -> str:
    """An edition file as JSON text, the form in which it is cached and kept in saves."""
    with reading(path) as edition_json:
        return edition_json


@contextmanager
def reading(path: str | PathLike[str]) -> Iterator[str]:
    """Gives an edition file as JSON text. A Mistake raised in the `with` gets the file's name and line."""
    data = read_bytes(path, what="edition", limit=LARGEST_FILE)
    name = Path(path).name
    text = decode(data, name=name)
    content = parse_toml(text, name)
    try:
        schema.check_size(content)
        yield checked_json(content)
    except schema.Mistake as mistake:
        line = line_of(text, mistake.place, mistake.why)
        if line and not mistake.place:
            raise BadFile(f"{name}, line {line:,}: {mistake.why}") from None
        raise BadFile(f"{name}, line {line:,}, {mistake}" if line else f"{name}, {mistake}") from None


def checked_json(content: object) -> str:
    try:
        edition_json = as_json(content)
    except ValueError:
        schema.refuse("", "it holds a number with thousands of digits.")
    if len(edition_json.encode()) > LARGEST_FILE:
        schema.refuse("", f"an edition may hold at most {LARGEST_FILE:,} bytes.")
    return edition_json


def as_json(content: object) -> str:
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"), default=str)


def with_labels(content: Any, classroom: bool, place: str = "") -> Any:
    """Any TOML table may hold a table `classroom` with plainer words. Put those in, or just drop them."""
    if isinstance(content, list):
        return [with_labels(item, classroom, schema.within(place, at)) for at, item in enumerate(content)]
    if not isinstance(content, dict):
        return content
    if "" in content:
        schema.refuse(schema.within(place, ""), "a key or a card's name cannot be empty.")
    table = {
        key: with_labels(it, classroom, schema.within(place, key)) if isinstance(it, (list, dict)) else it
        for key, it in content.items()
    }
    if "classroom" not in table:
        return table
    place = schema.within(place, "classroom")
    plainer = schema.checked(table.pop("classroom"), dict[str, str], place)
    wording = table if place.startswith("story.") else [word for word in _WORDING if word in table]
    for key in plainer:
        Edition.expect(place, "key", key, wording)
    return table | plainer if classroom else table


# What a table `classroom` may replace. Any other text is a key, on which the rules depend.
_WORDING = ("label", "title", "text", "note", "icon", "one", "gain", "lose", "goal")
