"""What lies around the stage: the bar, the board, the seats and the guide."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import networkx as nx

from boardlab.charts.words import capital
from boardlab.drawing import board_svg
from boardlab.engine.box import Box
from boardlab.engine.scene import Card, Frame
from boardlab.language import number, tr, tr_as
from boardlab.screens.controls import cells_on_offer
from boardlab.screens.display import Display
from boardlab.screens.markup import Html, button, icon, joined, language_switch, pawn, seat_colour, tag
from boardlab.screens.stage import clock_face

HOLDINGS_ACROSS = 16  # As many as fit side by side under the board.
LONGEST_ON_A_PHONE = 6  # Letters on a button in the bar. One with more shows only its picture there.
RECENT_LINES = 200
LONGEST_WALK = 12  # Cells. A pawn that goes farther flies straight there.
MOST_ROUNDS_TO_COUNT_DOWN = 40  # A later last round is a safeguard, and no game's real length.


def bar(display: Display, tools: Html | None = None) -> Html:
    if display.is_whole_table:
        return _bar(display, display.chart.enlarged, tools)
    return display.once(_bar, display.chart.enlarged)


def _bar(display: Display, is_enlarged: bool, tools: Html | None = None) -> Html:
    match, frame, timers = display.match, display.frame, display.playback.timers
    called = match.progress.table.time_called and not display.playback.is_over
    pause = button(
        ".tool",
        "pause",
        tr("Go on") if display.playback.paused else tr("Pause"),
        value=int(not display.playback.paused),
    )
    undo = tag("span.wordy", tr("Undo"))
    return joined(
        tag("b.title", match.game.title),
        tag("span.round", _round(frame)),
        tag("span.round.urgent", tr("Time is called")) if called else None,
        [clock_face(timer.key, timer.label) for timer in timers if timer.kind == "game"],
        tag("span.status", frame.scene.status, title=frame.scene.status),
        _face_up(frame.scene.cards) if frame.scene.cards else None,
        pause if timers and display.playback.begun and display.is_whole_table else None,
        button(".tool", "undo", icon("↶"), undo, aria_label=tr("Undo"), disabled=not match.can_undo)
        if display.is_whole_table
        else None,
        button(".tool", "sheet", tr("Rules"), value="rules"),
        button(".tool", "sheet", tr_as("a button", "Log"), value="log"),
        [
            button(".tool", "sheet", tr("Table"), value="table"),
            tools,
            button(".tool", "full_screen", tr("Full screen")),
        ]
        if display.is_whole_table
        else button(
            ".tool", "enlarge", tr("Board") if is_enlarged else tr("Chart"), value=int(not is_enlarged)
        ),
        language_switch(),
    )


def _round(frame: Frame) -> str:
    if not frame.round:
        return tr("Set-up")
    if frame.round <= frame.last_round <= MOST_ROUNDS_TO_COUNT_DOWN:
        return tr("Round {round} of {last}", round=frame.round, last=frame.last_round)
    return tr("Round {round}", round=frame.round)


def board(display: Display) -> Html:
    question = None if display.is_covered else display.question
    return display.once(_board, *(cells_on_offer(display.match, question) if question else []))


def _board(display: Display, *pickable: object) -> Html:
    match, frame = display.match, display.frame
    if not match.board:
        return tag(
            "div.map.blank", tag("b", match.game.title), tag("p", frame.scene.status or match.box.goal)
        )
    drawn = Html(board_svg(match.board, frame, pickable=pickable))
    zoom = tag("button.zoom", tag("span", tr("Zoom in")), tag("span", tr("Whole board")), type="button")
    return joined(tag("div.map", drawn, tabindex=0), zoom)


def walk(display: Display) -> dict[str, Any] | None:
    """The cells that a pawn has just passed, for the script to move it along."""
    match, frame, previous = display.match, display.frame, display.playback.previous
    if not frame.last_move:
        return None
    player, log = frame.last_move.player, match.record.log
    recent = range(max(0, frame.logged - RECENT_LINES), frame.logged)
    moves = [at for at in recent if log[at].kind == "move" and log[at].player == player]
    if not moves:
        return None
    new = sum(at >= previous for at in moves)
    start, *stops = (log[at].value for at in moves[-new - 1 :])
    cells = [start]
    for stop in stops:
        ways = nx.single_source_shortest_path(match.board, cells[-1], cutoff=LONGEST_WALK)
        cells += ways[stop][1:] if stop in ways else [stop]
    return {"id": moves[-1], "seat": match.players.index(player), "cells": list(map(str, cells))}


def _face_up(cards: Sequence[Card]) -> Html:
    words = cards[0].deck if cards[1:] and cards[0].deck else cards[0].title
    pictures = [icon(card.icon) for card in cards[:5] if card.icon] or icon("📋")
    shown = pictures, tag("span" + ".wordy" * (len(words) > LONGEST_ON_A_PHONE), words)
    return button(".tool.face-up", "sheet", shown, value="cards", aria_label=words)


def seats(display: Display) -> Html:
    """Their height depends on the game alone, so that the board above them never jumps."""
    order, assets = display.frame.order, len(display.match.game.assets)
    across = len(order) if len(order) <= 6 else 4
    lines = -(-assets * across // HOLDINGS_ACROSS)
    remarks = 2 if across == len(order) else 1
    style = f"--across:{across};--holdings:{-(-assets // lines)};--lines:{remarks}"
    bots, actors, own = display.playback.bots_seats, display.playback.actors, display.viewer.seats or ()
    drawn = (display.once(_seat, name, name in bots, name in actors, name in own) for name in order)
    return joined(
        tag("div.seats" + ".many" * (len(order) > 5), drawn, style=style), _legend(display.match.box)
    )


@lru_cache(maxsize=64)
def _legend(box: Box) -> Html:
    """What the pictures beside the amounts stand for."""
    assets = [box.asset(key) for key in box.game.assets]
    named = [tag("span", icon(it.icon), capital(it.label)) for it in assets if it.icon and not it.symbol]
    return tag("p.legend", named, aria_hidden="true") if named else Html()


def _seat(display: Display, name: str, is_bot: bool, must_act: bool, is_own: bool) -> Html:
    match = display.match
    state = ".acting" * must_act + ".out" * (name in display.frame.out) + ".own" * is_own
    robot = tag("small", "🤖", role="img", aria_label=tr("played by a bot")) if is_bot else None
    who = tag("span.who", pawn(match, name), tag("b.name", name, data_own=is_own and tr("(you)")), robot)
    shown = who, display.once(_holdings, name)
    return button(f".seat{state}", "player", shown, value=name, title=name, style=seat_colour(match, name))


def _holdings(display: Display, name: str) -> Html:
    match, frame = display.match, display.frame
    changes = {
        asset: amount - display.playback.seen.holdings[name][asset]
        for asset, amount in frame.holdings[name].items()
    }
    holdings = (
        _amount(match.box, asset, amount, changes[asset]) for asset, amount in frame.holdings[name].items()
    )
    return joined(tag("span.holdings", holdings), _remarks(display, name, changes))


@lru_cache(maxsize=4096)
def _amount(box: Box, asset: str, amount: int, change: int, sign: str = "") -> Html:
    words, in_words = box.asset(asset), sign + box.amount(asset, amount)
    is_pictured = words.icon and not words.symbol
    counting = {} if sign else {"data_asset": asset, "data_amount": amount}
    figure = tag("span", sign + number(amount) if is_pictured else in_words, **counting)
    shown = joined(icon(words.icon) if is_pictured else None, figure)
    trend = ".gain" if change > 0 else ".loss" if change else ""
    return tag(f"span.holding{trend}", shown, role="img", aria_label=in_words, title=capital(words.label))


def _remarks(display: Display, name: str, changes: dict[str, int]) -> Html:
    """What a player has just won or lost, or else who they are and what lies before them."""
    box, frame = display.match.box, display.frame
    if name in frame.out:
        return tag("span.tags", tr("Out: {rule}", rule=box.rule(frame.out[name]).title))
    if any(changes.values()):
        moved = [(asset, change) for asset, change in changes.items() if change]
        return tag(
            "span.tags.changes",
            ([_amount(box, asset, abs(by), by, "+" if by > 0 else "−"), " "] for asset, by in moved),
        )
    hand, tags = frame.scene.hands.get(name, ()), " · ".join(frame.scene.tags.get(name, ()))
    held = [
        tag("span", card.icon or "▮", title=card.title, role="img", aria_label=card.title) for card in hand
    ]
    return tag("span.tags", held, tags, title=tags)


def guide(display: Display) -> Html:
    """In place of reading the rules: the one that matters now, at each step of a first turn."""
    if not display.is_guided or display.playback.is_over:
        return Html()
    box, coming, question = display.match.box, display.frame.coming, display.question
    if question:
        reason, tip = question.reason, tr("Undo takes an answer back.")
    elif coming and coming.kind != "turn":
        reason, tip = coming.reason, tr("Press the big button, or Enter.")
    else:
        reason, tip = "turn", tr("Click any line above to read the rule behind it.")
    done = dict.fromkeys(
        event.reason for event in display.playback.news if event.kind in ("pay", "draw", "out")
    )
    steps = [(tr("Just now"), key) for key in done if key != reason] + [(tr("Now"), reason)]
    rules = [
        tag("p", tag("b", f"{when}: {box.rule(key).title}. "), box.rule(key).text) for when, key in steps
    ]
    if not display.is_whole_table:  # A phone has room for one thing.
        rules = rules[-1:] if display.frame.round else [tag("p", tag("b", tr("The goal"), ". "), box.goal)]
    return tag(
        "aside.guide",
        tag(
            "div.row",
            tag("b", icon("🧭"), tr("Guide")),
            tag("span.note", tip),
            button(".tool", "close_guide", tr("Close"), aria_label=tr("Close the guide")),
        ),
        tag("div.scroll", rules, tabindex=0),
        aria_label=tr("Guide to the first turn"),
    )
