"""House rules: the settings of a game that a class may change without touching its edition."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Real
from typing import Any, Literal

from boardlab.errors import BadSetup, quoted, unknown, whole_number


@dataclass(frozen=True)
class HouseRule:
    """One setting, with all that a form or a command line needs to offer it."""

    default: Any
    help: str
    choices: tuple[str, ...] = ()
    low: int = 0
    high: int = 1_000_000
    on: int | float | None = None  # For a number: what `True` stands for, and a value worth trying.
    optional: bool = False  # `None` is allowed.
    per_seat: bool = False  # A list is allowed, with a number for each seat.
    reasons: tuple[str, ...] = ()  # The rules under which the bank pays for it, if not one of its own name.

    @property
    def kind(self) -> Literal["switch", "choice", "share", "number"]:
        if isinstance(self.default, bool):
            return "switch"
        return "choice" if self.choices else "share" if isinstance(self.default, float) else "number"

    def checked(self, name: str, value: Any) -> Any:
        what = f"The house rule {name!r}"
        if self.kind == "switch":
            if not isinstance(value, bool):
                raise BadSetup(f"{what} must be True or False, not {quoted(value)}.")
            return value
        if self.kind == "choice":
            if not isinstance(value, str) or value not in self.choices:
                raise BadSetup(unknown(f"value for the house rule {name!r}:", value, self.choices))
            return value
        if isinstance(value, bool) and self.on is not None:
            return self.on if value else self.default
        if value is None and self.optional:
            return None
        if self.kind == "share":
            if isinstance(value, bool) or not isinstance(value, Real) or value < 0 or not value <= 1:
                raise BadSetup(f"{what} must be a share from 0 to 1, such as 0.5, not {quoted(value)}.")
            return float(value)
        if self.per_seat and isinstance(value, list | tuple):
            return tuple(whole_number(what, number, self.low, self.high) for number in value)
        return whole_number(what, value, self.low, self.high)


def house_rule(default: Any, help: str, **limits: Any) -> Any:
    """A field of a game's frozen dataclass of house rules. The keywords are those of `HouseRule`."""
    if default is None:
        limits["optional"] = True
    return field(default=default, metadata={"house_rule": HouseRule(default, help, **limits)})


@dataclass(frozen=True)
class NoHouseRules:
    """For a game that has none."""


def described(rules_type: type) -> dict[str, HouseRule]:
    return {
        item.name: item.metadata.get("house_rule") or HouseRule(item.default, "")
        for item in fields(rules_type)
    }


def checked_values(known: Mapping[str, HouseRule], chosen: object) -> dict[str, Any]:
    if chosen is None:
        return {}
    if not isinstance(chosen, Mapping):
        raise BadSetup(f"house_rules must map names to values, as in {{'name': 2}}, not {quoted(chosen)}.")
    for name in chosen:
        if name not in known:
            raise BadSetup(unknown("house rule", name, known))
    return {name: known[name].checked(name, value) for name, value in chosen.items()}
