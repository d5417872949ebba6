"""House rules: the settings of a game that a class may change without touching its edition."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal

from boardlab.errors import BadSetup, quoted, unknown, whole_number
from boardlab.language import tr


@dataclass(frozen=True)
class HouseRule:
    """One setting, with all that a form or a command line needs to offer it."""

    default: Any
    help: str
    choices: tuple[str, ...] = ()
    low: float = 0
    high: Any = None  # Unless it is given: 1,000,000, or for a float 1, which makes it a share.
    on: int | float | None = None  # For a number: a value worth trying, which `True` stands for.
    optional: bool = False  # `None` is allowed.
    per_seat: bool = False  # A list is allowed, with a number for each seat.
    reasons: tuple[str, ...] = ()  # The rules whose payments are its cost, if none has its name.
    choices_from: str = ""  # A table of the edition. Its keys are the choices, so an edition can add one.

    def __post_init__(self) -> None:
        if self.high is None:
            object.__setattr__(self, "high", 1 if self.has_decimals else 1_000_000)
            object.__setattr__(self, "low", 0 if self.has_decimals else self.low)

    @property
    def kind(self) -> Literal["switch", "choice", "share", "number"]:
        if isinstance(self.default, bool):
            return "switch"
        is_share = self.has_decimals and self.low >= 0 and self.high <= 1
        return "choice" if self.choices else "share" if is_share else "number"

    @property
    def has_decimals(self) -> bool:
        return isinstance(self.default, float)

    def checked(self, name: str, value: Any) -> Any:
        what = tr("The house rule {name}", name=repr(name))
        if self.kind == "switch":
            if not isinstance(value, bool):
                raise BadSetup(f"{what} must be True or False, not {quoted(value)}.")
            return value
        if self.kind == "choice":
            # A choice that depends on the edition is checked again once that is open.
            if not isinstance(value, str) or not (value in self.choices or self.choices_from):
                raise BadSetup(unknown(f"value for the house rule {name!r}:", value, self.choices))
            return value
        if isinstance(value, bool) and self.on is not None:
            return self.on if value else self.default
        if value is None and self.optional:
            return None
        if self.per_seat and isinstance(value, list | tuple):
            return tuple(self._number(what, number) for number in value)
        return self._number(what, value)

    def _number(self, what: str, value: Any) -> float:
        if type(value) is float and value in (self.default, self.on) and type(self.default) is not int:
            return value  # The game's own values are allowed, even outside the bounds.
        if not self.has_decimals:
            return whole_number(what, value, int(self.low), int(self.high))
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if not is_number or not self.low <= value <= self.high:
            bounds = f"from {self.low:,} to {self.high:,}"
            raise BadSetup(f"{what} must be a {self.kind} {bounds}, not {quoted(value)}.")
        return float(value)


def house_rule(default: Any, help: str, **limits: Any) -> Any:
    """A field of a game's frozen dataclass of house rules. The keywords are those of `HouseRule`."""
    if default is None:
        limits["optional"] = True
    return field(default=default, metadata={"house_rule": HouseRule(default, help, **limits)})


@dataclass(frozen=True)
class NoHouseRules:
    """For a game that has none."""


def checked_values(known: Mapping[str, HouseRule], chosen: object) -> dict[str, Any]:
    if chosen is None:
        return {}
    if not isinstance(chosen, Mapping):
        raise BadSetup(f"house_rules must map names to values, as in {{'name': 2}}, not {quoted(chosen)}.")
    for name in chosen:
        if name not in known:
            raise BadSetup(unknown("house rule", name, known))
    return {name: known[name].checked(name, value) for name, value in chosen.items()}
