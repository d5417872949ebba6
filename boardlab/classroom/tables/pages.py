"""The pages of a table's period, in their order."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.roster.aliases import LONGEST_CLASS_NAME, MOST_TABLES, aliases, class_key
from boardlab.classroom.tables.codes import result_code
from boardlab.classroom.tables.period import LONGEST_ANSWER, Period, Sheet, Student
from boardlab.engine.match import Match
from boardlab.language import tr, translatable
from boardlab.screens.markup import GO_ON, Html, button, card, field, heading, joined, menu, plot, row, tag
from boardlab.screens.playback import Playback

ATTENDANCE_WORDS = {
    "present": translatable("Present"),
    "late": translatable("Late"),
    "absent": translatable("Absent"),
}


class Earlier(NamedTuple):
    """A game that is on this laptop already."""

    path: Path
    sheet: Sheet
    round: int
    finished: bool


def lesson_title(plan: Plan) -> str:
    return tr("Lesson {number}: {title}", number=plan.number, title=tr(plan.title))


def where_we_are(plan: Plan, sheet: Sheet) -> str:
    return " · ".join([sheet.class_name, tr("Table {number}", number=sheet.table), lesson_title(plan)])


def _back() -> Html:
    return button(".plain", "show", tr("Back to the game"), value="game")


def _go_on(games: Sequence[Earlier], usual: Earlier | None = None) -> Iterable[Html]:
    for index, game in enumerate(games):
        sheet = game.sheet
        whose = {"class_name": sheet.class_name, "table": sheet.table, "alias": sheet.alone}
        if sheet.alone:
            offer = tr("Go on with the game of {class_name}, table {table} ({alias} alone)", **whose)
        else:
            offer = tr("Go on with the game of {class_name}, table {table}", **whose)
        begun = tr("Lesson {number}, begun {date}.", number=sheet.lesson, date=sheet.date)
        about = tag("span.note", begun, " ", _progress(game))
        yield button(GO_ON if (game is usual) else ".plain", "go_on", offer, about, value=index)


def _progress(game: Earlier) -> str:
    if game.finished:
        return tr("Finished.")
    return tr("In round {round}.", round=max(game.round, 1)) if game.sheet.locked else tr("Not yet played.")


def lesson_and_class(plans: Sequence[Plan], typed: Mapping[str, str]) -> Html:
    lessons = [(str(plan.number), f"{plan.number}. {tr(plan.title)}") for plan in plans]
    name = tag(
        "input", type="text", name="class_name", value=typed["class_name"], maxlength=LONGEST_CLASS_NAME
    )
    return joined(
        field(tr("Lesson"), menu(lessons, typed["lesson"], name="lesson")),
        field(tr("Class, such as Period 3"), name),
    )


def which(plans: Sequence[Plan], typed: Mapping[str, str], games: Sequence[Earlier]) -> Html:
    number = tag("input", name="table", type="number", min=1, max=MOST_TABLES, value=typed["table"])
    return card(
        heading("boardlab", tr("Which table is this?")),
        tag("p", tr("Copy the class's name from the top of the seating chart.")),
        row(
            lesson_and_class(plans, typed),
            field(tr("Table"), number),
            button(GO_ON, "sit_down", tr("Next")),
        ),
        [tag("h3", tr("Unfinished games on this laptop")), tag("div.stack", _go_on(games))]
        if games
        else None,
    )


def earlier(plan: Plan, sheet: Sheet, games: Sequence[Earlier]) -> Html:
    of_this_class = (
        game for game in games if class_key(game.sheet.class_name) == class_key(sheet.class_name)
    )
    ours = next((game for game in of_this_class if not game.sheet.alone), None)
    kept = tag("span.note", tr("The earlier game stays in its own file."))
    return card(
        heading(where_we_are(plan, sheet), tr("This laptop has a game already")),
        tag(
            "div.stack",
            _go_on(games, ours),
            button(
                GO_ON if (not ours) else ".plain",
                "show",
                tr("Start a new game for {class_name}", class_name=sheet.class_name),
                kept,
                value="who",
            ),
            button(".plain", "another_class", tr("We are another class"), kept),
        ),
    )


def _places(alias: str, seats: Sequence[str]) -> list[tuple[str, str]]:
    own = [(alias, tr("Own seat"))] if alias in seats else []
    shared = [(seat, tr("Shares with {alias}", alias=seat)) for seat in seats if seat != alias]
    return [*own, *shared, ("", tr("Only reports"))]


def _place_menu(alias: str, places: Sequence[tuple[str, str]], chosen: str) -> Html:
    return menu(places, chosen, name=f"seat {alias}", aria_label=tr("Where {alias} sits", alias=alias))


def who(plan: Plan, sheet: Sheet, names: Sequence[str], guests: Sequence[str], can_add: bool) -> Html:
    seats, tiles = aliases(sheet.class_name, plan.number, sheet.table, plan.room)[: plan.table_size], []
    for index, alias in enumerate([*names, *guests]):
        student = sheet.students.get(alias, Student())
        here = student.attendance != "absent"
        tick = tag("input", type="checkbox", name=f"here {alias}", checked=here)
        seat = student.seat if here else seats[index % len(seats)]
        place = _place_menu(alias, _places(alias, seats), seat)
        tiles.append(tag("div.tile", tag("label", tick, alias), place))
    empty = tr("A bot plays each empty seat, and a latecomer can take it over.")
    if plan.fewest_seats:
        empty = tr("Bots join only if fewer than {fewest} of you play.", fewest=plan.fewest_seats)
    find = tr("Find your alias on the seating chart, and check its box.")
    share = tr("You may also share a seat, or watch and report, for full credit.")
    return card(
        heading(where_we_are(plan, sheet), tr("Who is here?"), f"{find} {empty} {share}"),
        tag("div.tiles", tiles),
        row(
            button(GO_ON, "attend", tr("Next: predict")),
            button(".plain", "more", tr("Show more aliases")) if can_add else None,
            button(".plain", "show", tr("I was absent, and will play alone"), value="alone"),
            button(".plain", "another_class", tr("Another class or table")),
        ),
        _guest(),
    )


def _guest() -> Html:
    alias = tag("input", type="text", name="guest", maxlength=20, autocomplete="off")
    join = button(".plain", "guest", tr("Add them to this table"))
    return tag(
        "details",
        tag("summary", tr("Somebody has moved here from another table")),
        row(field(tr("Their alias, from the seating chart"), alias), join),
    )


def attendance(plan: Plan, sheet: Sheet, names: Sequence[str]) -> Html:
    words = [(key, tr(word)) for key, word in ATTENDANCE_WORDS.items()]
    menus = (
        field(alias, menu(words, sheet.students.get(alias, Student()).attendance, name=f"attendance {alias}"))
        for alias in names
    )
    said = tr(
        "A bot plays on for anybody who is absent. To give somebody a seat, press “Somebody came late”."
    )
    return card(
        heading(where_we_are(plan, sheet), tr("Correct the attendance"), said),
        row(menus),
        row(button(GO_ON, "correct", tr("Save, and back to the game"))),
        _guest(),
    )


def alone(plan: Plan, sheet: Sheet, names: Sequence[str]) -> Html:
    return card(
        heading(
            where_we_are(plan, sheet),
            tr("Play alone, against bots"),
            tr("Which alias is yours? Your game counts too."),
        ),
        tag("div.tiles", (button(".plain", "alone", alias, value=alias) for alias in names)),
        row(button(".plain", "show", tr("Back"), value="who")),
    )


def predict(plan: Plan, where: str, alias: str, is_shared: bool) -> Html:
    options = (
        button(".plain", "predict", tag("span.key", key), tr(option), value=key - 1, aria_keyshortcuts=key)
        for key, option in enumerate(plan.options, 1)
    )
    how = tr("Tap one, or press its number. Your answer is shown only in the class's totals.")
    return card(
        heading(where, tr("{alias}, what do you predict?", alias=alias)),
        tag("p.large", tr(plan.prediction)),
        tag("div.stack", options),
        tag("p.note", how, is_shared and [" ", tr("Everybody else, look away.")]),
        row(button(".plain.boardlab-default", "predict", tr("Skip"), value="")),
    )


def own_rule(plan: Plan, period: Period) -> Html:
    treatment = period.treatment(plan)
    if not treatment:
        return Html()
    name = tr("Table {number}: {rule}.", number=period.sheet.table, rule=tr(treatment.name))
    return joined(tag("b", name, " "), tr(treatment.text))


def ready(plan: Plan, period: Period) -> Html:
    sheet, match = period.sheet, period.match
    tiles = (
        button(
            ".plain",
            "predict_again",
            f"{alias}: ",
            tr("not yet") if it.prediction is None else tr("✓ in"),
            value=alias,
        )
        for alias, it in sheet.here.items()
    )
    return card(
        heading(
            where_we_are(plan, sheet),
            tr("Ready to play?"),
            tr("Tap your alias to change your prediction. Starting locks them."),
        ),
        tag("div.tiles", tiles),
        tag("p.large", tag("b", f"{match.game.title} · "), match.box.translated().goal),
        tag("p.large", own_rule(plan, period)),
        tag("p", tag("b", tr("If you are out or watching, you report."), " "), tr(plan.reporter)),
        row(
            button(GO_ON, "start", tr("Lock the predictions and play"), data_focus=True),
            None if sheet.alone else button(".plain", "show", tr("Back to who is here"), value="who"),
        ),
    )


def strip(plan: Plan, period: Period, playback: Playback, all_here: bool) -> Html:
    """What stands above the game on show, which may be the rematch."""
    sheet, out, playing = period.sheet, {*playback.frame.out, ""}, not playback.is_over
    reporters = [alias for alias, student in sheet.here.items() if student.seat in out]
    if period.rematch or not playing:
        code = joined(tr("Result code"), " ", tag("b.code", result_code(plan, period)))
        words = joined(tr("A game played alone has no result code.")) if sheet.alone else code
        if period.rematch and playing:
            words = joined(words, " · ", tr("Rematch: {change}", change=tr(period.rematch_rules(plan)[1])))
    elif reporters and not sheet.alone:
        words = joined(
            tag("b", tr("Reporting: {aliases}.", aliases=", ".join(reporters)), " "), tr(plan.reporter)
        )
    else:
        words = own_rule(plan, period) or joined(where_we_are(plan, sheet))
    offered = {
        "late": (tr("Somebody came late"), not all_here),
        "attendance": (tr("Attendance"), not sheet.alone),
        "bell": (tr("Ring the bell"), playing and not period.on_show.progress.table.time_called),
        "review": (tr("Review"), not playing and plan.review),
        "rematch": (
            tr("Rematch"),
            not playing and not period.rematch and bool(period.rematch_rules(plan)[1]),
        ),
        "hand_in": (tr("Hand in"), not playing or bool(period.rematch)),
    }
    leave = None if playing else button(".plain", "another_class", tr("We are another class"))
    buttons = (
        button(".plain", "review", label)
        if page == "review"
        else button(GO_ON if page == "hand_in" and not playing else ".plain", "show", label, value=page)
        for page, (label, shown) in offered.items()
        if shown
    )
    return tag("div.strip", tag("span", words, aria_live="polite"), leave, buttons)


def late(plan: Plan, period: Period, names: Sequence[str]) -> Html:
    seats = period.match.players
    away = [alias for alias in names if alias not in period.sheet.here]
    free = [seat for seat in seats if seat not in period.seats_of_students]
    choices = []
    for alias in away:
        places = [
            (seat, tr("Takes {alias}'s empty seat", alias=seat) if seat in free and seat != alias else label)
            for seat, label in _places(alias, seats)
        ]
        usual = alias if alias in seats else next(iter(free), seats[0])
        place = _place_menu(alias, places, usual)
        choices.append(row(button(GO_ON, "arrive", tr("{alias} is here", alias=alias), value=alias), place))
    said = (
        tr("A latecomer plays from the next question. Predictions are locked.")
        if away
        else tr("Everybody is here.")
    )
    return card(heading(where_we_are(plan, period.sheet), tr("Who has come?"), said), choices, row(_back()))


def bell(plan: Plan, period: Period) -> Html:
    said = tr(
        "Finish the round that you are in. The game then ends, or bots play what is left of it, "
        "and you get your result code."
    )
    return card(
        heading(where_we_are(plan, period.sheet), tr("Has your teacher called time?"), said),
        row(button(GO_ON, "bell", tr("Yes, ring the bell")), _back()),
    )


def result(plan: Plan, period: Period, warning: str) -> Html:
    if period.sheet.alone:  # On the projector, its code would replace that of the student's table.
        return tag("div.result", tr("Hand in your file to your teacher."), " ", tr(warning))
    code = tag("b.code", result_code(plan, period))
    return tag("div.result", tr("Give your teacher this result code"), code, tr(warning))


def rematch(plan: Plan, period: Period) -> Html:
    return card(
        heading(where_we_are(plan, period.sheet), tr("A rematch: the same luck, one rule changed")),
        tag("p.large", tr(period.rematch_rules(plan)[1])),
        tag("p", tr("What do you expect to change? Your first game and its result code stay as they are.")),
        row(button(GO_ON, "rematch", tr("Play the rematch")), _back()),
    )


def side_by_side(plan: Plan, period: Period, second: Match) -> Html:
    asset, first = period.play(plan).asset, period.match

    def ending(match: Match, name: str) -> str:
        amount = match.box.translated().amount(asset, match.holdings[name][asset])
        return tr("{amount} (won)", amount=amount) if name in match.winners else amount

    lines = (
        tag(
            "div",
            tag("b", name),
            ": ",
            tr("first {before}, now {after}", before=ending(first, name), after=ending(second, name)),
        )
        for name in period.seats_of_students
    )
    return tag("div.result", lines)


def review(plan: Plan, period: Period, player: str, figure: Mapping[str, Any]) -> Html:
    seats = (
        button(
            ".go" if name == player else ".plain",
            "review",
            name,
            value=name,
            aria_pressed=str(name == player).lower(),
        )
        for name in period.seats_of_students
    )
    about = tr(
        "The line is the chance to win, had a bot played on from there. A choice is measured against that "
        "bot's, and a swing that is not marked may be noise."
    )
    return card(
        heading(where_we_are(plan, period.sheet), tr("What moved your chance to win?")),
        row(seats, _back()),
        tag("details.note", tag("summary", about), figure["layout"]["meta"]["summary"]),
        plot(figure),
    )


def hand_in(plan: Plan, period: Period, saved_as: str, warning: str) -> Html:
    answers = (
        field(
            alias, tag("textarea", student.answer, name=f"answer {alias}", rows=2, maxlength=LONGEST_ANSWER)
        )
        for alias, student in period.sheet.here.items()
    )
    return card(
        heading(where_we_are(plan, period.sheet), tr("Hand in one file")),
        result(plan, period, warning),
        row(button(GO_ON, "download", tr("Download our file")), _back()),
        tag("p.note", saved_as),
        tag(
            "details",
            tag("summary", tr("Type your written answers, if your teacher asks for that")),
            tag("p", tr(plan.writing), " ", tr("Use no real names. Download the file after you have typed.")),
            tag("div.answers", answers),
            open=bool(period.sheet.alone or any(student.answer for student in period.sheet.here.values())),
        ),
    )
