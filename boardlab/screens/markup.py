"""HTML in which text stays text. Jinja would do, but it has no pure wheel, and screens run in browsers."""

import json
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Any

from boardlab.charts.words import as_typed
from boardlab.drawing import pawn_svg, player_style
from boardlab.drawing.markup import plain
from boardlab.engine.match import Match
from boardlab.language import language_name, next_language, tr

GO_ON = ".go.boardlab-default"  # The one button on a screen that goes on.


class Html(str):
    """Markup. Any other string that goes into a `tag` is escaped."""


def joined(*parts: Any) -> Html:
    """Text, markup and lists of them. None and False are left out, so a part can be conditional."""
    return Html(_markup(parts))


def _markup(parts: Iterable[Any]) -> str:
    pieces: list[str] = []
    for part in parts:
        if isinstance(part, Html):
            pieces.append(part)
        elif part is not None and part is not False:
            is_list = not isinstance(part, str) and hasattr(part, "__iter__")
            pieces.append(_markup(part) if is_list else plain(part))
    return "".join(pieces)


def tag(selector: str, /, *content: Any, **attributes: Any) -> Html:
    """`tag("p.note", "Hi", data_x=1)` is `<p class="bp-note" data-x="1">Hi</p>`."""
    name, written = _name_and_classes(selector)
    for key, value in attributes.items():
        if value is not None and value is not False:
            written += f" {key.replace('_', '-')}" + ("" if value is True else f'="{plain(value)}"')
    return Html(f"<input{written}>" if name == "input" else f"<{name}{written}>{_markup(content)}</{name}>")


@cache
def _name_and_classes(selector: str) -> tuple[str, str]:
    name, *styles = selector.split(".")
    classes = [style if style.startswith("boardlab-") else f"bp-{style}" for style in styles]
    return name, f' class="{" ".join(classes)}"' if classes else ""


def button(styles: str, action: str, /, *content: Any, value: Any = None, **attributes: Any) -> Html:
    """A press on it reaches the controller as `action`, with `value` and the fields of any form around it."""
    return tag(f"button{styles}", *content, type="button", data_do=action, data_value=value, **attributes)


def menu(choices: Iterable[tuple[str, str]], chosen: object, **attributes: Any) -> Html:
    options = (tag("option", label, value=key, selected=key == chosen) for key, label in choices)
    return tag("select", options, **attributes)


@lru_cache(maxsize=256)
def icon(picture: str) -> Html:
    """An emoji beside words that say the same, so screen readers skip it."""
    return tag("span.icon", picture, aria_hidden="true") if picture else Html()


def language_switch() -> Html:
    """It offers the next language, by that language's own name. On a narrow screen, its code has to do."""
    return _switch_to(next_language())


@cache
def _switch_to(other: str) -> Html:
    name, code = language_name(other), other[:2]
    words = tag("span.wordy", icon("🌐"), name), tag("span.short", code.upper())
    spoken = f"{name}, {code.upper()}"  # Voice control finds a button by the words that it shows.
    return button(".tool.language", "language", words, value=other, lang=code, aria_label=spoken)


def pawn(match: Match, name: str) -> Html:
    return Html(pawn_svg(match.setup.names.index(name)))


def seat_colour(match: Match, name: str) -> str:
    """A `style` that lends an element the color of this player's pawn."""
    return f"--seat:{player_style(match.players.index(name)).colour}"


def alert(*words: Any, mild: bool = False, then: Html | None = None) -> Html:
    return tag("p.alert" + ".mild" * mild, tag("span", *words), then, role="alert")


def heading(kicker: str, title: Any, *paragraphs: Any) -> Html:
    words = (tag("p", text) for text in paragraphs)
    return joined(tag("p.kicker", kicker), tag("h2", title, tabindex=-1), words)


def card(*content: Any) -> Html:
    return tag("section.section", *content)


def row(*content: Any) -> Html:
    return tag("div.row", *content)


def field(label: str, control: Html) -> Html:
    return tag("label.field", tag("span", label), control)


def upload(styles: str, action: str, label: str, **attributes: Any) -> Html:
    too_much = tr("That is too much to send at once. Choose fewer or smaller files.")
    chooser = tag("input", type="file", data_do=action, data_too_much=too_much, **attributes)
    return tag(f"label{styles}.upload", label, chooser)


def plot(figure: Mapping[str, Any]) -> Html:
    """A plotly figure, given as plain data, for the script to draw, over its caption and any notes.

    Screen readers get its summary too.
    """
    layout = figure["layout"]
    drawn, height = json.dumps(figure, separators=(",", ":")), f"height:{layout.get('height', 450)}px"
    summary, caption = layout["meta"]["summary"], layout["meta"].get("caption")
    # Plotly cannot wrap a heading to fit a phone, so there the script leaves it out and this one shows.
    title = layout.get("title", {})
    words = [as_typed(part.get("text", "")) for part in (title, title.get("subtitle", {}))]
    return joined(
        tag("p.figure-heading", tag("b", words[0]), tag("span.note", words[1])) if title else None,
        tag("div.figure", data_figure=drawn, style=height, role="img", aria_label=summary),
        caption and tag("p.caption", caption),
        (tag("p", note) for note in layout["meta"].get("notes", ())),
    )
