"""What lies around the stage: the bar, the board, the seats and the guide."""

from collections.abc import Sequence

from boardlab.drawing import board_svg, player_style
from boardlab.engine.scene import Card
from boardlab.panels.controls import cells_on_offer
from boardlab.panels.markup import Html, button, capital, icon, joined, pawn, tag
from boardlab.panels.sitting import Sitting
from boardlab.panels.stage import clock_face

MOST_ROUNDS_TO_COUNT_DOWN = 40  # A later last round is a safeguard, and no game's real length.


def bar(sitting: Sitting) -> Html:
    match, frame, timers = sitting.match, sitting.frame, sitting.timers
    of_last = (
        f" of {frame.last_round}" if frame.round <= frame.last_round <= MOST_ROUNDS_TO_COUNT_DOWN else ""
    )
    called = match.progress.table.time_called and not sitting.is_over
    pause = button(".tool", "pause", "Go on" if sitting.paused else "Pause", value=int(not sitting.paused))
    return joined(
        tag("b.title", match.game.title),
        tag("span.round", f"Round {frame.round}{of_last}" if frame.round else "Set-up"),
        tag("span.round.urgent", "Time is called") if called else None,
        [clock_face(timer.key, timer.label) for timer in timers if timer.kind == "game"],
        tag("span.status", frame.scene.status, title=frame.scene.status),
        pause if timers and sitting.begun else None,
        button(".tool", "undo", icon("↶"), "Undo", disabled=not match.can_undo),
        button(".tool", "sheet", "Rules", value="rules"),
        button(".tool", "sheet", "Log", value="log"),
        button(".tool", "sheet", "Table", value="table"),
        button(".tool", "full_screen", "Full screen"),
    )


def board(sitting: Sitting) -> Html:
    match, frame, question = sitting.match, sitting.frame, sitting.question
    pickable = cells_on_offer(match, question) if question and not sitting.is_covered else []
    cards = frame.scene.cards
    face_up = (
        button(".face-up", "sheet", tag("small", cards[0].deck), _chips(cards), value="cards")
        if cards
        else None
    )
    if not match.board:
        return joined(tag("div.map.blank", tag("b", match.game.title), tag("p", match.box.goal)), face_up)
    return joined(tag("div.map", Html(board_svg(match.board, frame, pickable=pickable))), face_up)


def _chips(cards: Sequence[Card]) -> Html:
    return joined(tag("span.mini", icon(card.icon), card.title, title=card.text) for card in cards)


def seats(sitting: Sitting) -> Html:
    order = sitting.frame.order
    return tag("div.seats", (_seat(sitting, name) for name in order), data_count=min(len(order), 9))


def _seat(sitting: Sitting, name: str) -> Html:
    match, frame = sitting.match, sitting.frame
    tags, hand = list(frame.scene.tags.get(name, ())), frame.scene.hands.get(name, ())
    if name in frame.out:
        tags = [f"Out: {match.box.rule(frame.out[name]).title}"]
    state = ".acting" * (name == sitting.actor) + ".out" * (name in frame.out)
    held = [
        tag("span", card.icon or "🂠", title=card.title, role="img", aria_label=card.title) for card in hand
    ]
    return button(
        f".seat{state}",
        "player",
        tag(
            "span.who",
            pawn(match, name),
            tag("b.name", name),
            tag("small", "bot") if name in frame.bots else None,
        ),
        tag("span.holdings", (_holding(sitting, name, asset) for asset in match.game.assets)),
        tag("span.tags", held, " · ".join(tags)) if tags or hand else None,
        value=name,
        title=name,
        style=f"--seat:{player_style(match.players.index(name)).colour}",
    )


def _holding(sitting: Sitting, name: str, asset: str) -> Html:
    box, amount = sitting.match.box, sitting.frame.holdings[name][asset]
    words, change = box.asset(asset), amount - sitting.seen.holdings[name][asset]
    in_words = box.amount(asset, amount)
    shown = joined(icon(words.icon), f"{amount:,}") if words.icon and not words.symbol else in_words
    delta = (
        tag("sup.gain" if change > 0 else "sup.loss", f"{change:+,}".replace("-", "−")) if change else None
    )
    return tag("span.holding", shown, delta, role="img", aria_label=in_words, title=capital(words.label))


def guide(sitting: Sitting) -> Html:
    """In place of reading the rules: the one that matters now, at each step of a first turn."""
    if not sitting.guided or sitting.is_over:
        return Html()
    box, coming, question = sitting.match.box, sitting.frame.coming, sitting.question
    if question:
        reason, tip = question.reason, "Nothing is final: Undo takes an answer back."
    elif coming and coming.kind != "turn":
        reason, tip = coming.reason, "Press the big button, or Enter."
    else:
        reason, tip = "turn", "Click any line above to read the rule behind it."
    done = dict.fromkeys(event.reason for event in sitting.news if event.kind in ("pay", "draw", "out"))
    steps = [("Just now", key) for key in done if key != reason] + [("Now", reason)]
    rules = (
        tag("p", tag("b", f"{when}: {box.rule(key).title}. "), box.rule(key).text) for when, key in steps
    )
    return tag(
        "aside.guide",
        tag(
            "div.row",
            tag("b", icon("🧭"), "Guide"),
            tag("span.note", tip),
            button(".tool", "guide", "Close", value=0, aria_label="Close the guide"),
        ),
        tag("div.scroll", rules, tabindex=0),
        aria_label="Guide to the first turn",
    )
