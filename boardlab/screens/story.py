"""What has happened and what comes next, in sentences: for the stage, the log and a screen reader."""

from collections import Counter

from boardlab.engine.box import Box
from boardlab.engine.record import Event
from boardlab.engine.scene import Coming
from boardlab.language import number, series_of, tr
from boardlab.screens.display import Display
from boardlab.screens.markup import Html, button, pawn, tag

OLD_LINES, MOST_LINES = 12, 150
LINES_KEPT = 200  # A press adds only a line or two, so the others are not worded again.


def lines(
    display: Display,
    start: int,
    first_new: int = 0,
    seats: frozenset[str] | None = None,
    beside_card: bool = False,
) -> list[Html]:
    """The log from row `start` on, as far as it has been revealed. Rows before `first_new` are dimmed."""
    log, groups = display.match.record.log, list[list[int]]()
    for at in range(start, display.frame.logged):
        if not _is_about(log[at], seats):
            continue
        if groups and _go_together(log[groups[-1][-1]], log[at]):
            groups[-1].append(at)
        else:
            groups.append([at])
    playback, drawn = display.playback, []
    if playback.is_over or len(playback.lines) > LINES_KEPT:  # The last line says who is a bot just now.
        playback.lines.clear()
    for rows in groups:
        events, is_old = [log[at] for at in rows], rows[-1] < first_new
        on_show = beside_card and _is_on_show(display, events[0])
        key = (rows[0], is_old, on_show, display.is_whole_table, display.match.language)
        if key not in playback.lines or playback.lines[key][0] != events:  # An undo changes the log.
            playback.lines[key] = events, line(display, events, ".old" * is_old, on_show)
        drawn.append(playback.lines[key][1])
    return drawn


def _go_together(first: Event, second: Event) -> bool:
    """The dice of one throw share a line, and so do payments that differ only in their sums."""
    if first[:5] != second[:5] or first.message != second.message:
        return False
    if first.kind != "pay":
        return first.kind == "roll" and "dice" in first.values and "dice" in second.values
    for_one_asset = any(blank in first.message for blank in ("{amount}", "{gains}", "{loses}"))
    same_payee = first.values.get("payee") == second.values.get("payee")
    return same_payee and not for_one_asset and "change" in first.values and "change" in second.values


def line(display: Display, events: list[Event], style: str = "", on_show: bool = False) -> Html:
    """A sentence and what it changed. A press on it opens the rule behind it."""
    match, event = display.match, events[0]
    marker = pawn(match, event.player) if event.player and event.kind != "turn" else None
    kind = f".is-{event.kind}" if event.kind in ("turn", "draw", "milestone", "out", "end") else ""
    if on_show:  # A card's words join the story once it has gone.
        events, kind = [event._replace(message=match.box.sentence(event.reason, "draws_on_show"))], ""
    words = match.text_of(*events)
    if event.kind == "end" and (bots := sorted(match.winners & display.playback.bots_seats)):
        words += " " + tr("A bot played for {players}.", players=series_of(bots))
    parts = marker, tag("span" if event.kind == "turn" else "span.told", words), _changes(match.box, events)
    if not display.is_whole_table:  # On a phone, a line is too small a thing to press.
        return tag(f"li.line{kind}{style}", parts)
    return tag("li", button(f".line{kind}{style}", "rule", parts, value=event.reason))


def _is_on_show(display: Display, event: Event) -> bool:
    frame, deck = display.frame, event.values.get("deck")
    if event.kind != "draw" or event.turn != frame.turn or not deck:
        return False
    return frame.card == display.match.box.card(deck, event.value)


def _changes(box: Box, events: list[Event]) -> Html | None:
    """Such as "−4 💵". The sentence says as much, so screen readers skip it."""
    totals: Counter[str] = Counter()
    for event in events:
        change = event.values.get("change")  # An older save has none.
        if event.kind == "pay" and type(change) is int and "asset" in event.values:
            totals[event.values["asset"]] += change
    shown = []
    for asset, change in totals.items():
        words, size = box.asset(asset), abs(change)
        amount = (
            f"{number(size)} {words.icon}" if words.icon and not words.symbol else box.amount(asset, size)
        )
        shown.append(tag("span.change" + ".down" * (change < 0), "−" if change < 0 else "+", amount))
    return tag("span.changed", shown, aria_hidden="true") if shown else None


def _is_about(event: Event, seats: frozenset[str] | None) -> bool:
    return seats is None or event.player is None or event.player in seats


def story(display: Display, has_begun: bool, seats: frozenset[str] | None) -> Html:
    log, end, seen = display.match.record.log, display.frame.logged, display.playback.seen.logged
    start = max(0, min(seen, end) - OLD_LINES, end - MOST_LINES)
    if seats is not None:  # From the start of the last round that was played, however many played it.
        start = [0, 0, *(at for at in range(end) if log[at].reason == "turn")][-2]
    told = lines(display, start, seen if has_begun else 0, seats, beside_card=True)
    aim = display.match.box.goal
    goal = tag("p.goal", tag("b", tr("The goal")), aim) if aim and not start else None
    # Reversed columns keep a list scrolled to its end with no script.
    return tag(
        "div.story",
        tag("div", goal, tag("ol", told, aria_label=tr("What has happened")) if told else None),
        tabindex=None if display.is_whole_table else 0,
    )


def next_press(display: Display, coming: Coming) -> str:
    if coming.kind != "turn":
        box = display.match.box
        sentence = box.sentence(coming.reason, f"button_{coming.kind}")
        return box.fill(sentence, player=coming.player, rule=box.rule(coming.reason).title)
    is_mine = not (display.playback.turn_is_ending or display.playback.bots_are_playing)
    return tr("Start my turn") if is_mine else tr("Next: {player}", player=coming.player)


def announcement(display: Display) -> str:
    """What a screen reader says after a step. It is spoken aloud, so it holds no secret."""
    frame, question = display.frame, display.question
    words = [*display.once(_news_aloud, display.followed)]
    if question:
        prompt = tr("Get ready.") if display.is_covered else question.prompt
        words.append(f"{question.player}: {prompt}")
    elif frame.coming and display.may_act and not display.playback.bots_are_playing:
        words.append(f"{display.actor}: {next_press(display, frame.coming)}.")
    return " ".join(filter(None, words))


def _news_aloud(display: Display, seats: frozenset[str] | None) -> list[str]:
    match, frame = display.match, display.frame
    events = match.record.log[max(display.playback.previous, frame.logged - MOST_LINES) : frame.logged]
    words = [match.text_of(event) for event in events if _is_about(event, seats)]
    if frame.card and any(event.kind == "draw" for event in events):
        words += [frame.card.text.replace(frame.card.flavor, "", 1).strip(), frame.card.back]
    return words
