"""Text for charts. Plotly reads tags, entities and pairs of dollar signs, so users' words are escaped."""

import html
import re
import textwrap
from collections.abc import Mapping
from typing import Any
from unicodedata import east_asian_width

from boardlab import language
from boardlab.engine.box import Box
from boardlab.engine.game import as_title
from boardlab.engine.house_rules import HouseRule
from boardlab.language import plural, tr, tr_as
from boardlab.language import series_of as series_of

WEALTH = "wealth"
_SIGN_BEFORE_A_SYMBOL = re.compile("[−+](?=[$£¤¥₠-₿])")
_ENTITY = re.compile(r"&(?=#?\w+;)")


def shown(label: Any) -> Any:
    """A caller's label in the current language. A number, or a text that no catalog has, stays as it is."""
    return tr(label) if isinstance(label, str) else label


def shown_keys(labelled: Mapping[Any, Any]) -> dict[Any, Any]:
    """With each key `shown`, unless two would then read the same and one would be lost."""
    translated = {shown(label): value for label, value in labelled.items()}
    return translated if len(translated) == len(labelled) else dict(labelled)


def unbroken(text: str) -> str:
    """A browser may end a line between a minus and a dollar sign, unless they are joined."""
    return _SIGN_BEFORE_A_SYMBOL.sub("\\g<0>\N{WORD JOINER}", text)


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


def lowered(text: str) -> str:
    return text[:1].lower() + text[1:]


def with_value(label: object, value: str) -> str:
    """Such as "Rent 50", but "careful 2: 50", where two numbers would run together."""
    return f"{label}{':' if str(label)[-1:].isdigit() else ''} {value}"


def counted(count: int, thing: str) -> str:
    """For the teacher's pages, which are in English. Whatever is translated uses `plural`."""
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def number(value: float) -> str:
    """About three digits, and never an exponent: 12,345 or 12.3 or 0.12."""
    size = abs(value)
    decimals = 0 if size >= 100 else 1 if size >= 10 else 2 if size >= 0.1 else 3 if size >= 0.01 else 5
    needed = len(f"{size:.{decimals}f}".partition(".")[2].rstrip("0"))
    digits = language.number(size, f",.{needed}f")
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
    keys = name.split(".")
    for before, key in zip(["", *keys], keys, strict=False):
        if key.isdecimal() and parts:
            one = parts[-1] if before.isdecimal() else _key_in_words(before.removesuffix("s"))
            parts[-1] = f"{one} {int(key) + 1}"
        else:
            parts.append(_key_in_words(key))
    return parts[1:] if len(parts) > 2 else parts


def _key_in_words(key: str) -> str:
    title = as_title(key)
    as_a_key = tr_as("a key", title)  # Only a key whose English is also another message has this context.
    return lowered(tr(title) if as_a_key == title else as_a_key)


def setting_value(rule: HouseRule | None, value: Any) -> str:
    """A setting as a form shows it. A number in the edition has no `rule`."""
    if value is None:
        return tr("not set")
    if isinstance(value, bool):
        return tr("on") if value else tr("off")
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if isinstance(value, str):
        return _key_in_words(value) if rule else value
    if rule and rule.kind == "share":
        return language.number(100 * value, ".10g") + "%"
    # Where seats are listed, a comma parts two numbers.
    return str(value) if rule and rule.per_seat else language.number(value, ",")


def asset_title(box: Box, asset: str) -> str:
    return tr("Wealth") if asset == WEALTH else capital(asset_label(box, asset))


def asset_label(box: Box, asset: str) -> str:
    """For the middle of a sentence. A simulation's box is the English one, whoever reads its chart."""
    return tr("wealth") if asset == WEALTH else box.translated().asset(asset).label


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
    title = asset_title(box, asset)
    return f"{title} ({asset_label(box, unit)})" if unit and asset == WEALTH else title


def amount_in_a_sentence(box: Box, asset: str, value: float) -> str:
    """As `amount_of`, but wealth that mixes several assets is named, since it has no unit."""
    amount = amount_of(box, asset, value)
    return tr("{amount} in wealth", amount=amount) if _unit_of(box, asset) is None else amount


def amount_of(box: Box, asset: str, value: float) -> str:
    """As `Box.amount`, also for wealth and for means, which need not be whole."""
    unit = _unit_of(box, asset)
    if unit is None:
        return number(value)
    if value == int(value) or abs(value) >= 100:
        return box.translated().amount(unit, round(value))
    words = box.edition.asset_in_english(unit)
    if words.symbol:
        return f"{'−' if value < 0 else ''}{words.symbol}{language.number(abs(value), ',.2f')}"
    one, several = words.counted
    return plural(one, several, 2, count=number(value))  # A fraction is worded as several.
