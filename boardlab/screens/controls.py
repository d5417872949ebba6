"""One control for each kind of question, and how to read the answer back out of it."""

from collections.abc import Mapping
from typing import Any

from boardlab.charts.words import capital
from boardlab.drawing import card_html
from boardlab.engine.match import Match
from boardlab.engine.questions import LONGEST_PROMISE, Question
from boardlab.engine.scene import Card
from boardlab.errors import IllegalAnswer, quoted
from boardlab.language import tr
from boardlab.screens.markup import GO_ON, Html, button, icon, joined, menu, pawn, tag

MOST_CELLS_AS_BUTTONS = 8
WAYS_ON = ("roll", "draw", "end_turn")


def control(match: Match, question: Question) -> Html:
    kinds = {"choice": _choice, "amount": _amount, "bundle": _bundle, "offer": _offer}
    return kinds[question.kind](match, question)


def cells_on_offer(match: Match, question: Question) -> list[str]:
    return [key for key in question.options if key in match.board and key not in match.setup.names]


def _choice(match: Match, question: Question) -> Html:
    cells = cells_on_offer(match, question)
    listed = cells if len(cells) > MOST_CELLS_AS_BUTTONS else []
    keys = [key for key in question.options if key not in listed or key == question.default]
    options = [_option(match, question, key, number) for number, key in enumerate(keys, 1)]
    closed = [
        tag("li", tag("b", question.label(key)), " ", why)
        for key, why in question.out_of_reach.items()
        if key not in question.options
    ]
    return joined(
        _cell_list(question, listed) if listed else None,
        tag("div.options", options, data_count=len(options)),
        tag("ul.closed", closed, aria_label=tr("Out of reach")) if closed else None,
    )


def _option(match: Match, question: Question, key: str, number: int) -> Html:
    wording = question.wording
    card, note, warning = wording.cards.get(key), wording.notes.get(key), wording.warnings.get(key)
    cell = match.board.nodes.get(key, {})
    picture = (
        pawn(match, key) if key in match.setup.names else icon(card.icon if card else cell.get("icon", ""))
    )
    text = card.text if card and card.text != note else ""
    style = ".ruinous" * bool(warning)
    if key == question.default:
        # A default is harmless, and no advice. It stands out only where it is the way on, such as rolling.
        style += ".boardlab-default" + ".onward" * (key in WAYS_ON or len(question.options) == 1)
    return button(
        ".option" + style,
        "answer",
        tag("kbd", number, aria_hidden="true") if number < 10 else None,
        tag("span.label", picture, question.label(key)),
        [tag("span.note", words) for words in (text, note) if words],
        tag("span.warning", icon("⚠"), warning) if warning else None,
        value=key,
        aria_keyshortcuts=number if number < 10 else None,
    )


def _cell_list(question: Question, cells: list[str]) -> Html:
    def words(key: str) -> str:
        parts = (question.label(key), question.notes.get(key), question.wording.warnings.get(key))
        return " · ".join(filter(None, parts))

    return tag(
        "form.cells",
        tag(
            "label",
            tr("Press a marked cell on the board, or pick it here"),
            menu(((key, words(key)) for key in cells), None, name="cell"),
        ),
        button(".plain", "submit", tr("Choose this cell")),
    )


def _stepper(name: str, label: str, value: object, low: int, high: int, **attributes: Any) -> Html:
    field = {"type": "number", "name": name, "value": value, "min": low, "max": high, "aria_label": label}
    # The field itself takes arrow keys, so the two buttons stay out of the tab order.
    less, more = (
        tag("button", sign, type="button", data_by=by, tabindex=-1, aria_label=words)
        for sign, by, words in (
            ("−", -1, tr("Less: {what}", what=label)),
            ("+", 1, tr("More: {what}", what=label)),
        )
    )
    return tag("span.stepper", less, tag("input", **field, **attributes), more)


def _amount(match: Match, question: Question) -> Html:
    low, high, wording = question.low, question.high, question.wording
    warnings = [
        tag("p.warning", icon("⚠"), warning, data_warn_at=answer, hidden=answer != str(question.default))
        for answer, warning in wording.warnings.items()
    ]
    return tag(
        "form.amount",
        [tag("p.note", note) for note in wording.notes.values()],
        tag(
            "div.row",
            _stepper("amount", tr("Amount"), question.default, low, high, data_focus=True),
            tag("span.note", tr("from {low} to {high}", low=low, high=high)),
            button(GO_ON, "submit", tr("Confirm")),
        ),
        tag("div", warnings, role="status"),
    )


def _card(match: Match, question: Question, key: str) -> Card | None:
    faces = (question.wording.cards, *match.box.cards.values())
    return next((deck[key] for deck in faces if key in deck), None)


def _things(
    match: Match, question: Question, side: str, limits: Mapping[str, int], chosen: Any = None
) -> Html:
    """A row for each thing there is to give: a stepper for a pile, and a tick for one of a kind."""
    rows = []
    for key, most in limits.items():
        label, name, amount = capital(question.label(key)), f"{side}/{key}", (chosen or {}).get(key, 0)
        card, note = _card(match, question, key), question.notes.get(key)
        is_asset = key in match.game.assets
        picture = icon(match.box.asset(key).icon if is_asset else card.icon if card else "")
        words = tag(
            "span.what",
            picture,
            label,
            tag("small", note) if note else None,
            title=card.text if card else None,
        )
        if most == 1 and not is_asset:
            tick = tag("input", type="checkbox", name=name, value=1, checked=bool(amount))
            rows.append(tag("label.thing", words, tick))
        elif most:
            rows.append(
                tag(
                    "div.thing",
                    words,
                    _stepper(name, label, amount, 0, most),
                    tag("small.of", tr("of {most}", most=most)),
                )
            )
    return joined(rows or tag("p.note", tr("Nothing")))


def _bundle(match: Match, question: Question) -> Html:
    low, high = question.low, question.high
    if low == high:
        wanted = tr("Choose exactly {count}.", count=low)
    else:
        wanted = (
            tr("Choose {low} to {high}.", low=low, high=high)
            if low
            else tr("Choose up to {high}.", high=high)
        )
    total = tag("output", sum(question.default.values()), data_low=low, data_high=high)
    return tag(
        "form.bundle",
        tag("div.things", _things(match, question, "give", question.limits, question.default)),
        [tag("p.warning", icon("⚠"), warning) for warning in question.wording.warnings.values()],
        tag(
            "div.row",
            tag("span.total", tr("Chosen:"), " ", total, ". ", wanted),
            button(GO_ON, "submit", tr("Confirm")),
        ),
    )


def _offer(match: Match, question: Question) -> Html:
    decline = button(".plain.boardlab-default", "decline", tr("No offer"))
    if not question.partners:
        return tag("div.row", decline)
    chips, theirs = [], []
    for index, (name, limits) in enumerate(question.partners.items()):
        radio = tag("input", type="radio", name="to", value=index, checked=not index)
        chips.append(tag("label.chip", radio, pawn(match, name), tag("span.name", name)))
        things = _things(match, question, f"take{index}", limits)
        theirs.append(
            tag(
                "fieldset",
                tag("legend", tr("{name} gives", name=name)),
                things,
                data_partner=index,
                hidden=index > 0,
            )
        )
    mine = tag("fieldset", tag("legend", tr("You give")), _things(match, question, "give", question.limits))
    promise = tag(
        "input.promise",
        type="text",
        name="promise",
        maxlength=LONGEST_PROMISE,
        placeholder=tr("Add a promise, if you like"),
        aria_label=tr("A promise, if you like"),
        autocomplete="off",
    )
    return tag(
        "form.offer",
        tag("div.chips", tag("b", tr("With")), chips, role="radiogroup", aria_label=tr("Trade with")),
        tag("div.sides", mine, tag("span.swap", "⇄", aria_hidden="true"), theirs),
        tag("div.row", promise, button(".go", "submit", tr("Make the offer")), decline),
    )


def subject(question: Question) -> Html:
    """The card that a question is about."""
    return Html(card_html(question.wording.card) if question.wording.card else "")


def read_answer(question: Question, fields: Mapping[str, str]) -> Any:
    """The answer that the fields of a control stand for. The engine checks that it is legal."""

    def things(side: str) -> dict[str, int]:
        named = {name.partition("/"): text for name, text in fields.items()}
        return {key: _number(text or "0") for (start, _, key), text in named.items() if start == side}

    if question.kind == "choice":
        return fields.get("cell")
    if question.kind == "amount":
        return _number(fields.get("amount", ""))
    if question.kind == "bundle":
        return things("give")
    index, promise = _number(fields.get("to", "")), fields.get("promise", "")
    give, take = things("give"), things(f"take{index}")
    if not (any(give.values()) or any(take.values()) or promise.strip()):
        raise IllegalAnswer(tr("The offer is empty. Put something on either side, or press “No offer”."))
    return {"to": list(question.partners)[index], "give": give, "take": take, "promise": promise}


def _number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        if not text:
            raise IllegalAnswer(tr("Type a whole number.")) from None
        raise IllegalAnswer(tr("Type a whole number, not {typed}.", typed=quoted(text))) from None
