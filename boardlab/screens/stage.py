"""The stage: who must act, what has just happened, and what there is to press."""

from boardlab.charts.words import series_of
from boardlab.drawing import card_html, dice_svg
from boardlab.engine.questions import Question
from boardlab.engine.scene import Coming
from boardlab.language import plural, tr, tr_as
from boardlab.screens.controls import control, subject
from boardlab.screens.display import Display
from boardlab.screens.markup import GO_ON, Html, button, icon, joined, pawn, row, seat_colour, tag
from boardlab.screens.story import next_press, story


def stage(display: Display, action: Html | None = None) -> Html:
    """`action` stands in for the game's own, as at the end."""
    match, actor, question = display.match, display.actor, display.question
    # The card that a question is about takes the place of the one last drawn.
    asked_about = subject(question) if question and not display.is_covered else Html()
    return tag(
        "section.stage",
        _banner(display),
        # The controls come first for the keyboard, and last for the eye.
        tag("div.action", action or _action(display)),
        tag(
            "div.recent",
            display.once(story, display.playback.begun, display.followed),
            _luck(display, asked_about),
        ),
        style=seat_colour(match, actor) if actor else None,
        aria_label=tr_as("the part of a screen", "Play"),
    )


def bare_stage(display: Display) -> Html:
    """For a question that the game's wording fails on. It can still be answered."""
    question = display.question
    options = [key for key in question.options if key != question.default] if question else []
    go_on = button(GO_ON, "default" if question else "reveal", tr("Go on")) if display.may_act else None
    return tag(
        "section.stage",
        tag("p.prompt", f"{question.player}: {question.topic}" if question else ""),
        row(go_on, [button(".plain", "answer", key, value=key) for key in options]),
    )


def heading(display: Display) -> str:
    frame = display.frame
    if display.playback.is_over:
        return tr("The game is over")
    if display.playback.turn_is_ending:
        return tr("turn finished")
    if frame.coming and frame.coming.kind == "turn":
        return tr("you are next") if display.may_act and not frame.coming.by_bot else tr("plays next")
    if display.playback.bots_are_playing:
        return tr("a bot is playing")
    if not frame.turn:
        return tr("setting up")
    if not display.may_act and (others := display.playback.actors[1:]):
        return plural("and {count} more is deciding", "and {count} more are deciding", len(others))
    if not display.may_act:
        return tr("is playing") if frame.coming else tr("is deciding")
    if display.question and display.match.progress.table.current is None:
        return tr("over to you")
    if frame.player == display.actor:
        return tr("your turn")
    return tr("over to you, while {player} waits", player=frame.player)


def _banner(display: Display) -> Html:
    actor = display.actor
    who = joined(pawn(display.match, actor), tag("b.name", actor)) if actor else icon("🏁")
    timers = [timer for timer in display.playback.timers if timer.kind != "game"]
    return tag(
        "div.banner",
        who,
        tag("span.doing", heading(display)),
        [clock_face(timer.key, timer.label) for timer in timers[-1:]],
        button(".tool.see-chart", "enlarge", icon("⤢"), tr("Chart"), value=1),
    )


def clock_face(key: str, label: str) -> Html:
    return tag("span.clock", tag("small", tr(label)), tag("b", data_clock=key), role="timer")


def _luck(display: Display, asked_about: Html) -> Html:
    frame = display.frame
    latest = display.match.record.log[display.playback.previous : frame.logged]
    kinds = {event.kind for event in latest}
    dice = tag("div.dice" + ".fresh" * ("roll" in kinds), Html(dice_svg(frame.dice))) if frame.dice else None
    card = asked_about or (Html(card_html(frame.card)) if frame.card else "")
    if not (dice or card):
        return Html()
    shown = tag("div.card" + ".fresh" * ("draw" in kinds), card, tabindex=0) if card else None
    return tag("div.luck", shown, dice)


def _action(display: Display) -> Html:
    question = display.question
    if not display.may_act:
        return _waiting(display)
    if display.frame.coming:
        return _reveal(display, display.frame.coming)
    if question is None:
        return Html()
    if display.is_covered:
        return _cover(display, question)
    why = button(
        ".why", "rule", tr("Rule"), value=question.reason, aria_label=tr("The rule behind this question")
    )
    return joined(
        tag("p.prompt", question.prompt, " ", why),
        _secret(display, question),
        control(display.match, question),
    )


def _waiting(display: Display) -> Html:
    """For a viewer who has nothing to press: who the table waits for, and when their own turn comes."""
    frame, playback = display.frame, display.playback
    order = [name for name in frame.order if name not in frame.out]
    playing = frame.coming.player if frame.coming and frame.coming.kind == "turn" else frame.player
    start = order.index(playing) if playing in order else 0
    ahead = order[start:] + order[:start]
    mine = next((place for place, name in enumerate(ahead) if display.viewer.holds(name)), None)
    if playback.is_over:
        return row(button(".go", "sheet", tr("Results"), value="results"))
    if mine is None:
        words = tr("You are out, and watching.") if display.viewer.seats else tr("You are watching.")
    elif not frame.coming and display.match.progress.table.current is None:
        words = ""  # The question belongs to nobody's turn.
    elif playing == frame.player and mine == 0:
        words = tr("It is still your turn.")
    else:
        words = (
            tr("You are next.")
            if mine == (playing == frame.player)
            else tr("You play after {player}.", player=ahead[mine - 1])
        )
    others = series_of(name for name in playback.actors if not display.viewer.holds(name))
    return tag(
        "p.waiting", tag("b", words), [" ", tr("Waiting for {players}.", players=others)] if others else None
    )


def _reveal(display: Display, coming: Coming) -> Html:
    picture = pawn(display.match, coming.player) if coming.kind == "turn" else None
    picture = picture or (Html(dice_svg([5])) if coming.kind == "roll" else tag("span.deck"))
    words = tag("span.name", next_press(display, coming))
    go_on = button(f"{GO_ON}.big", "reveal", tag("span.picture", picture, aria_hidden="true"), words)
    if not display.playback.bots_are_playing:
        return row(go_on)
    pause = button(
        ".plain",
        "pause",
        tr_as("let the bots go on", "Play") if display.playback.paused else tr("Pause"),
        value=int(not display.playback.paused),
    )
    return row(go_on, pause, button(".plain", "skip", tr("Skip the bots")))


def _cover(display: Display, question: Question) -> Html:
    name, clock, secret = question.player, question.clock, question.wording.secret
    shared = display.is_shared and (question.private or bool(secret))
    words = [tr("This is for {name} alone. Turn the screen, or look away.", name=name)] if shared else []
    if clock:
        words.append(tr("You will have {seconds} seconds, from when you press.", seconds=clock.seconds))
    elif question.private and question.options:
        words.append(tr("Answer with a number key, so that the pointer does not give you away."))
    ready = button(f"{GO_ON}.big", "uncover", tr("Start the clock") if clock else tr("I am ready"), value=0)
    peek = button(".plain", "uncover", tr("Start, but hide it until I peek"), value=1)
    return tag(
        "div.cover",
        icon("🤫" if shared else "⏱"),
        tag("p.prompt", display.match.box.rule(question.reason).title),
        tag("p", " ".join(words)),
        row(ready, peek if shared and secret else None),
    )


def _secret(display: Display, question: Question) -> Html:
    if not question.wording.secret:
        return Html()
    words = tag("span.words", question.wording.secret)
    hint = tag("span.hint", tr("Hold this, or the key P, to peek"))
    peek = display.hold_to_peek
    secret = tag("button.secret.peek", hint, words, type="button") if peek else tag("p.secret", words)
    if not question.wording.on_request:
        return secret
    title, more = question.wording.on_request
    folded = tag("p" + ".peek" * peek, tag("span.words", more))
    return joined(secret, tag("details.on-request", tag("summary", title), folded))
