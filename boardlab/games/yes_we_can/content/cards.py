"""The cards and tax tables, as an edition lists them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from boardlab import kit
from boardlab.language import plural, tr, translatable

from .constants import DIE

Dollars = Annotated[int, range(10**9 + 1)]
Pips = Annotated[int, range(1, 7)]
Colour = Annotated[str, re.compile("(#[0-9a-fA-F]{6})?"), 'a color such as "#1a7f5a"']


@dataclass(frozen=True)
class Deck:
    label: str
    icon: str = ""
    colour: Colour = ""
    text: str = ""  # Printed on the front of each card.
    note: str = ""  # Printed on the back of each card.


@dataclass(frozen=True, kw_only=True)
class Decks(kit.Edition):
    """As much of an edition as it takes to word a card."""

    decks: Mapping[str, Deck]

    def dollars(self, amount: int) -> str:
        return self.in_words("money", amount)


@dataclass(frozen=True)
class Wage:
    up_to: Annotated[int, range(2, 13)]  # The highest roll that earns it.
    pay: Dollars


@dataclass(frozen=True)
class Career:
    title: str
    wages: tuple[Wage, ...]
    text: str = ""
    icon: str = ""

    def wage(self, roll: int) -> int:
        for wage in self.wages:
            if roll <= wage.up_to:
                break
        return wage.pay

    @cached_property
    def mean_wage(self) -> int:
        return sum(self.wage(first + second) for first in DIE for second in DIE) // 36


@dataclass(frozen=True)
class Ambition:
    title: str
    wins: tuple[Pips, ...]
    gain: Dollars
    loss: Dollars
    text: str = ""
    icon: str = ""

    def winning_rolls(self, swapped: bool) -> list[int]:
        return [roll for roll in DIE if (roll in self.wins) != swapped]

    def mean_gain(self, swapped: bool = False) -> int:
        wins = len(self.winning_rolls(swapped))
        return (wins * self.gain - (6 - wins) * self.loss) // 6


@dataclass(frozen=True)
class Spending:
    """A real account of the US government. Only `pay` is made up. A card from a box may have no facts."""

    key: str
    programme: str
    pay: Annotated[int, range(-(10**9), 10**9 + 1)]  # Below 0, the government pays the player.
    year: Annotated[int, range(1789, 3000)] | None = None
    millions: Dollars | None = None
    reference: Annotated[int, range(1, 10_000)] | None = None
    account_name: str = ""
    agency: str = ""
    account: str = ""
    icon: str = ""

    @property
    def fact(self) -> str:
        if not self.year:
            return self.citation
        spent = tr("Really spent in fiscal year {year:d}: {sum}.", year=self.year, sum=self._outlay)
        return f"{spent} {self.citation}".rstrip()

    @property
    def _outlay(self) -> str:
        return plural("${count} million", "${count} million", self.millions or 0)

    @property
    def citation(self) -> str:
        return tr("Reference {number:d}.", number=self.reference) if self.reference else ""

    @property
    def source(self) -> str:
        """Its line in the list of references. The account's name is the source's, so it is not translated."""
        parts = [self.account_name or self.programme, self.agency]
        if self.account:
            parts.append(tr("account {code}", code=self.account))
        if self.year:
            parts.append(tr("fiscal year {year:d}: {sum}", year=self.year, sum=self._outlay))
        return f"{self.reference}. {'; '.join(filter(None, parts))}."


@dataclass(frozen=True)
class Bracket:
    """Whoever holds `start` or more pays `tax`, and `percent` of what they hold above `start`."""

    start: Dollars
    tax: Dollars = 0
    percent: Annotated[int, range(101)] = 0


@dataclass(frozen=True)
class TaxTable:
    brackets: tuple[Bracket, ...]
    title: str = translatable("Tax table")

    def due(self, money: int) -> int:
        for bracket in reversed(self.brackets):
            if money >= bracket.start:
                break
        return bracket.tax + (money - bracket.start) * bracket.percent // 100
