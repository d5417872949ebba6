"""The numbers of a house rule as people type them. Every form and the command line read them alike."""

import re
from typing import Any

from boardlab.engine.house_rules import HouseRule
from boardlab.errors import BadSetup, quoted
from boardlab.language import tr

THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(,\d{3}){1,5}")
_DIGITS = re.compile(r"-?\d{1,18}")


def typed_numbers(name: str, rule: HouseRule, text: str) -> Any:
    """A house rule's value from text: "2", "2.5" or "1,000"; "50%" for a share; "5, 10" for one to a seat."""
    text = text.strip()
    if rule.kind == "share":
        return rule.checked(name, typed_share(name, text))
    parts = _one_to_a_seat(name, text) if rule.per_seat else [text]
    numbers = [(_decimal if rule.has_decimals else typed_number)(name, part) for part in parts or [text]]
    return rule.checked(name, numbers if len(numbers) > 1 else numbers[0])


def typed_number(name: str, text: str) -> int:
    if not (_DIGITS.fullmatch(text) or THOUSANDS.fullmatch(text)):
        raise BadSetup(tr("{name} needs a whole number, not {typed}.", name=name, typed=quoted(text)))
    return int(text.replace(",", ""))


def _decimal(name: str, text: str) -> float:
    whole, point, decimals = text.partition(".")
    try:
        return float(whole.replace(",", "") + point + decimals if THOUSANDS.fullmatch(whole) else text)
    except ValueError:
        raise BadSetup(
            tr("{name} needs a number, such as 2.5, not {typed}.", name=name, typed=quoted(text))
        ) from None


def _one_to_a_seat(name: str, text: str) -> list[str]:
    is_listed = text[:1] + text[-1:] in ("[]", "()")
    parts = []
    for word in (text[1:-1] if is_listed else text).split():
        word = word.removesuffix(",")
        if THOUSANDS.fullmatch(word) and ",0" in word:  # No number in a list begins with 0.
            parts.append(word)
        elif THOUSANDS.fullmatch(word) and not is_listed:
            doubt = tr(
                "{name}: is {typed} one number, or one for each seat? Write {one} or [{typed}].",
                name=name,
                typed=word,
                one=word.replace(",", ""),
            )
            raise BadSetup(doubt)
        else:
            parts += word.split(",")
    return parts


def typed_share(name: str, text: str) -> float:
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = -1
    if not 0 <= share <= 1:
        raise BadSetup(
            tr(
                "{name} needs a share from 0% to 100%, such as 50%, not {typed}.",
                name=name,
                typed=quoted(text),
            )
        )
    return round(share, 12)
