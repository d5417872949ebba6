"""The kinds of card, as an edition lists them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal

from boardlab.language import current_language, tr_as

Count = Annotated[int, range(101)]
Price = Mapping[str, Count]


@dataclass(frozen=True, kw_only=True)
class Property:
    title: str
    icon: str = ""
    resource: Literal["money", "people", "connections", "knowledge", "any"]
    price: Price
    crisis_price: Price

    @cached_property
    def worth(self) -> int:
        return sum(self.price.values())

    @cached_property
    def crisis_worth(self) -> int:
        return sum(self.crisis_price.values())


@dataclass(frozen=True, kw_only=True)
class Institution(Property):
    effect: Literal["toll", "tax", "speech", "police"]
    amount: Count = 0
    immune: Literal["businessperson", "activist", "public_official", "expert"] | None = None
    topics: tuple[str, ...] = ()


@dataclass(frozen=True)
class ChanceCard:
    title: str
    effect: Literal[
        "gain", "pay", "collect", "give", "move", "forward", "cancel", "miss", "jail", "sell", "shield"
    ]
    text: str = ""
    icon: str = ""
    asset: Literal["money", "people", "connections", "knowledge", "votes", "own", "any"] = "any"
    amount: Count = 0
    to: str = ""
    keep: bool = False
    transferable: bool = False


@dataclass(frozen=True)
class Term:
    en: str
    meaning: str
    ru: str = ""
    uk: str = ""
    es: str = ""

    @property
    def word(self) -> str:
        """In the reader's language: from the edition's column of that name, or else from the catalogs."""
        return getattr(self, current_language(), "") or tr_as("term", self.en)

    @property
    def translations(self) -> list[str]:
        """The columns for the other languages."""
        columns = {name: words for name, words in vars(self).items() if name != "meaning"}
        return [words for name, words in columns.items() if words and name != current_language()]


@dataclass(frozen=True)
class DebateCard:
    key: str
    terms: tuple[Term, ...]
