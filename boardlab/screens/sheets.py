"""Sheets that are laid over the board: the rules, the log, a player's cards and the table."""

from collections.abc import Iterable
from typing import Any

from boardlab.drawing import card_html
from boardlab.engine.game import as_title
from boardlab.engine.scene import Card
from boardlab.language import tr, tr_as, translatable
from boardlab.screens.bot_names import bot_title
from boardlab.screens.display import Display
from boardlab.screens.markup import Html, button, icon, joined, menu, pawn, tag
from boardlab.screens.story import lines

# Seconds for which each of a bot's moves is shown. At 0 it waits for a press.
PACES = {
    translatable("Slow"): 2.4,
    translatable("Normal"): 1.2,
    translatable("Fast"): 0.4,
    translatable("On a press"): 0.0,
}
LOG_LINES = 400


def sheet(title: Any, *content: Any, style: str = "") -> Html:
    close = button(".tool", "sheet", tr("Show the board"), value="")
    return tag(
        f"section.sheet{style}",
        tag("div.row", tag("h2", title, tabindex=-1), close),
        tag("div.scroll", *content, tabindex=0),
        aria_label=tr("Sheet"),
    )


def with_way_back(display: Display, opened: Html) -> Html:
    """On a phone a sheet hides the stage, so its reader would not see that the table is waiting."""
    if display.is_whole_table or display.playback.is_over or not (opened and display.may_act):
        return opened
    way_back = button(".go.way-back", "sheet", tr("It is your move. Go back to the game"), value="")
    return joined(opened, way_back)


def rules(display: Display, opened: str = "") -> Html:
    box = display.match.box
    if opened:
        rule = box.rule(opened)
        return sheet(
            rule.title,
            tag("p.large", rule.text),
            button(".plain", "sheet", tr("All the rules"), value="rules"),
        )
    changed = [
        tag("li", tag("b", f"{tr(as_title(name))}: {_worded(value)}. "), tr(rule.help))
        for name, rule in box.game.house_rules.items()
        if (value := getattr(box.house_rules, name)) != rule.default
    ]
    return sheet(
        tr("The rules"),
        tag("p.large", box.goal),
        [tag("h3", tr("House rules in this game")), tag("ul", changed)] if changed else None,
        tag(
            "dl.rules",
            (tag("div", tag("dt", rule.title), tag("dd", rule.text)) for rule in box.rules.values()),
        ),
        tag("p.note", box.edition.credit),
    )


def _worded(value: object) -> str:
    if isinstance(value, bool) or value is None:
        return tr_as("a house rule", "on") if value else tr_as("a house rule", "off")
    if isinstance(value, str):
        return tr(as_title(value)).lower()
    return ", ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def log(display: Display) -> Html:
    end = display.frame.logged
    cut = (
        tag("p.note", tr("The latest {count} lines. The save has them all.", count=LOG_LINES))
        if end > LOG_LINES
        else None
    )
    told = tag("ol", lines(display, max(0, end - LOG_LINES)))
    return sheet(tr("The log"), tag("div", cut, told), style=".log")


def _cards(cards: Iterable[Card]) -> Html:
    return tag("div.cards", (Html(card_html(card)) for card in cards))


def face_up(display: Display) -> Html:
    return sheet(tr("Face up on the table"), _cards(display.frame.scene.cards))


def player(display: Display, name: str) -> Html:
    match, frame = display.match, display.frame
    holdings = [
        tag("span.mini", icon(match.box.asset(asset).icon), match.box.amount(asset, amount))
        for asset, amount in frame.holdings[name].items()
    ]
    return sheet(
        joined(pawn(match, name), " ", name),
        tag("p.chips", holdings),
        tag("p", " · ".join(frame.scene.tags.get(name, ()))),
        _cards(frame.scene.hands.get(name, ())),
    )


def table(display: Display, pace: str, saved_as: str, tools: Html) -> Html:
    match, now = display.match, display.match.progress.table
    rows = []
    for name, bot in zip(match.players, now.bots, strict=True):
        choices = [
            ("", tr("A person")),
            *((key, tr("Bot: {name}", name=bot_title(key))) for key in match.setup.functions),
        ]
        chooser = menu(choices, bot or "", data_do="seat", data_value=name, disabled=display.playback.is_over)
        rows.append(tag("label.setting", tag("span.name", pawn(match, name), " ", name), chooser))

    def switch(action: str, on: bool, words: str) -> Html:
        return tag("label.switch", tag("input", type="checkbox", data_do=action, checked=on), words)

    undo = (
        tr("Undo may go back past a die or a card (so far: {count})", count=match.luck_undone)
        if match.luck_undone
        else tr("Undo may go back past a die or a card")
    )
    return sheet(
        tr("The table"),
        tag("h3", tr("Who plays each seat")),
        tag("div.settings", rows),
        tag(
            "p.note", tr("A change counts from the next question. With no person left, bots play to the end.")
        ),
        tag("h3", tr("How it goes")),
        tag(
            "label.setting.narrow",
            tr("Bots’ moves"),
            menu(((key, tr(key)) for key in PACES), pace, data_do="pace"),
        ),
        switch("undo_luck", match.may_undo_luck, undo),
        switch("guide", display.playback.guided, tr("Guide this turn")),
        tag(
            "div.row",
            button(
                ".plain",
                "sheet",
                tr("Call time"),
                value="time",
                disabled=now.time_called or display.playback.is_over,
            ),
            tag("span.note", match.box.rule("time").text),
        ),
        tag(
            "div.row",
            button(".plain", "download", tr("Download the game")),
            button(".plain", "sheet", tr_as("a button", "Log"), value="log"),
            tools,
            tag("span.note", saved_as),
        ),
    )


def call_time(display: Display) -> Html:
    return sheet(
        tr("Call time?"),
        tag("p.large", display.match.box.rule("time").text, " ", tr("This cannot be undone.")),
        tag(
            "div.row",
            button(".go", "time", tr("Yes, call time")),
            button(".plain", "sheet", tr("No, play on"), value=""),
        ),
    )
