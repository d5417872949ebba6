"""Text for charts. Plotly reads tags, entities and pairs of dollar signs, so users' words are escaped."""

import html
import re
import textwrap
from typing import Any
from unicodedata import east_asian_width

from boardlab.engine.box import Box
from boardlab.engine.game import as_title
from boardlab.engine.house_rules import HouseRule
from boardlab.language import series_of as series_of

WEALTH = "wealth"
_ENTITY = re.compile(r"&(?=#?\w+;)")


def literal(text: object) -> str:
    """Text that plotly shows as it was typed. Ordinary words come back unchanged."""
    escaped = _ENTITY.sub("&amp;", str(text))
    return escaped.replace("<", "&lt;").replace(">", "&gt;").replace("$", "&#36;").replace("%{", "%&#123;")


def as_typed(markup: str) -> str:
    """The plain text that plotly shows for `markup`."""
    return html.unescape(re.sub("<[^>]*>", "", markup.replace("<br>", " ")))


def wrapped(text: object, width: int) -> str:
    """Literal text in lines as wide as `width` usual letters, since plotly never breaks a line itself."""
    for letters in range(width, 0, -2):
        lines = textwrap.wrap(str(text), letters, break_on_hyphens=False)
        if all(_breadth(line) <= width + 3 for line in lines):
            break
    return "<br>".join(map(literal, lines))


def _breadth(line: str) -> float:
    return len(line) + 0.8 * sum(letter in "WM" or east_asian_width(letter) == "W" for letter in line)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def with_value(label: object, value: str) -> str:
    """Such as "Rent 50", but "careful 2: 50", where two numbers would run together."""
    return f"{label}{':' if str(label)[-1:].isdigit() else ''} {value}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    """About three digits, and never an exponent: 12,345 or 12.3 or 0.12."""
    size = abs(value)
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 3 if size >= 0.01 else 5
    digits = f"{size:,.{decimals}f}"
    digits = digits.rstrip("0").rstrip(".") if decimals else digits
    return f"−{digits}" if value < 0 and digits != "0" else digits


def rough(value: float) -> float:
    """Rounded for a caption: 35 or 3.5 or 0.035."""
    return round(value) if abs(value) >= 10 else float(f"{value:.2g}")


def percent(share: float) -> str:
    """A share, with a decimal where rounding would pass it off as none or all."""
    near_an_end = 0 < abs(share) < 0.095 or 0.995 <= share < 1
    return number(round(100 * share, 1 if near_an_end else 0)) + "%"


def setting_title(name: str) -> str:
    """Of a house rule, or of a dotted path into an edition: "Flat rate, bracket 1: percent"."""
    *where, what = _setting_parts(name)
    return capital(f"{', '.join(where)}: {what}" if where else what)


def setting_words(name: str) -> str:
    """For a sentence: "basement rent"."""
    return " ".join(_setting_parts(name))


def _setting_parts(name: str) -> list[str]:
    """An index is counted from 1, as people do. A long path reads well without its first key."""
    parts: list[str] = []
    for key in name.split("."):
        if key.isdecimal() and parts:
            parts[-1] = f"{parts[-1].removesuffix('s')} {int(key) + 1}"
        else:
            parts.append(as_title(key).lower())
    return parts[1:] if len(parts) > 2 else parts


def setting_value(rule: HouseRule | None, value: Any) -> str:
    """A setting as a form shows it. A number in the edition has no `rule`."""
    if value is None:
        return "not set"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if isinstance(value, str):
        return as_title(value).lower() if rule else value
    if rule and rule.kind == "share":
        return f"{100 * value:.10g}%"
    # Where seats are listed, a comma parts two numbers.
    return str(value) if rule and rule.per_seat else f"{value:,}"


def asset_title(box: Box, asset: str) -> str:
    return "Wealth" if asset == WEALTH else capital(box.asset(asset).label)


def _unit_of(box: Box, asset: str) -> str | None:
    """The asset in which an amount is counted. A game's own measure of wealth may mix several."""
    if asset != WEALTH:
        return asset
    first = box.game.assets[0]
    return first if box.game.wealth is None or box.asset(first).symbol else None


def symbol_of(box: Box, asset: str) -> str:
    unit = _unit_of(box, asset)
    return box.asset(unit).symbol if unit else ""


def axis_title(box: Box, asset: str) -> str:
    unit = _unit_of(box, asset)
    if unit and (symbol := box.asset(unit).symbol):
        return f"{asset_title(box, asset)} ({symbol})"
    return f"Wealth ({box.asset(unit).label})" if unit and asset == WEALTH else asset_title(box, asset)


def amount_in_a_sentence(box: Box, asset: str, value: float) -> str:
    """As `amount_of`, but wealth that mixes several assets is named, since it has no unit."""
    return amount_of(box, asset, value) + (" in wealth" if _unit_of(box, asset) is None else "")


def amount_of(box: Box, asset: str, value: float) -> str:
    """As `Box.amount`, also for wealth and for means, which need not be whole."""
    unit = _unit_of(box, asset)
    if unit is None:
        return number(value)
    if value == int(value) or abs(value) >= 100:
        return box.amount(unit, round(value))
    words = box.asset(unit)
    if words.symbol:
        return f"{'−' if value < 0 else ''}{words.symbol}{abs(value):,.2f}"
    return f"{number(value)} {words.label}"
