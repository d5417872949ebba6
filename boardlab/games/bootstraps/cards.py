"""What homes, jobs and cards are made of. edition.toml explains each field to whoever edits it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from statistics import fmean
from typing import Annotated, Literal

DIE = range(1, 7)

Amount = Annotated[int, range(1_000_001)]
Change = Annotated[int, range(-1_000_000, 1_000_001)]
Face = Annotated[int, DIE]


@dataclass(frozen=True, kw_only=True)
class Apartment:
    rent: Amount
    joy: Change = 0
    text: str = ""


@dataclass(frozen=True, kw_only=True)
class Job:
    pay: Amount
    tips: tuple[Amount, ...] = ()  # Added to the pay, by the face of a die.
    joy: Change = 0
    near: str = ""  # Whoever lives in this apartment walks to work, and keeps the fare.
    fare: Amount = 0

    @cached_property
    def mean_pay(self) -> float:
        return self.pay + fmean(self.tips or [0])


@dataclass(frozen=True, kw_only=True)
class Effect:
    """What a card can do, in the order in which it is done."""

    money: Change = 0
    joy: Change = 0
    college: Amount = 0
    others_money: Change = 0
    others_joy: Change = 0
    to_poorest: Amount = 0
    from_richest: Amount = 0
    job: Literal["same", "new", "better", "worse"] = "same"
    apartment: Literal["same", "cheaper", "dearer"] = "same"
    miss_work: bool = False
    lose_item: bool = False
    recover: bool = False

    @cached_property
    def touches_others(self) -> bool:
        return bool(self.others_money or self.others_joy or self.to_poorest or self.from_richest)


@dataclass(frozen=True, kw_only=True)
class Outcome(Effect):
    faces: tuple[Face, ...]


@dataclass(frozen=True, kw_only=True)
class Chance(Effect):
    """An effect, and perhaps a roll of the die for another."""

    roll: tuple[Outcome, ...] = ()

    @cached_property
    def by_face(self) -> Mapping[int, Effect]:
        listed = {face: outcome for outcome in self.roll for face in outcome.faces}
        return {face: listed.get(face, Effect()) for face in DIE}

    @cached_property
    def prospects(self) -> tuple[tuple[int, int], ...]:
        """The money and joy that it brings on each face of the die."""
        return tuple((self.money + more.money, self.joy + more.joy) for more in self.by_face.values())

    @cached_property
    def mean_money(self) -> float:
        return fmean(money for money, _ in self.prospects)

    @cached_property
    def mean_joy(self) -> float:
        return fmean(joy for _, joy in self.prospects)


@dataclass(frozen=True, kw_only=True)
class Option(Chance):
    label: str
    price: Amount = 0  # Unlike a loss, it must be paid in full.


@dataclass(frozen=True, kw_only=True)
class Event(Chance):
    title: str
    text: str = ""
    icon: str = ""
    kind: str = ""  # An item that covers this kind saves its holder from losing money.
    by_home: Mapping[str, Effect] = field(default_factory=dict)
    choices: Mapping[str, Option] = field(default_factory=dict)

    @cached_property
    def free_choice(self) -> str:
        return next(key for key, option in self.choices.items() if not option.price)


@dataclass(frozen=True, kw_only=True)
class Lasting:
    """What an item does for as long as it is held."""

    saves: Amount = 0
    earns: Amount = 0
    joy: Amount = 0
    covers: str = ""


class Benefits:
    """What several lasting items do together."""

    def __init__(self, items: list[Lasting]) -> None:
        self.saves = sum(item.saves for item in items)
        self.earns = sum(item.earns for item in items)
        self.joy = sum(item.joy for item in items)
        self.covers = frozenset(item.covers for item in items)


@dataclass(frozen=True, kw_only=True)
class Item(Chance):
    title: str
    price: Amount
    text: str = ""
    icon: str = ""
    lasting: Lasting | None = None
