"""The cards of the teacher's desk. They list no names: those are in list_pages.py and record_pages.py."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from boardlab.classroom.desk.class_folder import BEFORE_CLASS, STUDENTS
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.plan import Plan
from boardlab.engine.game import Game, as_title
from boardlab.language import language_codes, language_name
from boardlab.library import catalog, find_game
from boardlab.screens.markup import GO_ON, Html, button, card, field, heading, joined, menu, row, tag, upload


class OwnEdition(NamedTuple):
    path: Path
    name: str  # As it was uploaded.
    game: Game


def live(plans: Sequence[Plan], hosted: Sequence[str]) -> Html:
    first, *others = plans
    lessons = (button(".plain", "live", f"{plan.number}. {plan.title}", value=plan.number) for plan in others)
    games = (button(".plain", "live", game.title, value=game.id) for game in catalog().values())
    return card(
        heading(
            "Now",
            "Teach a live class",
            "Students scan a code and play on their own devices. You need no class list.",
        ),
        row(button(GO_ON, "live", f"Start a live class: {first.number}. {first.title}", value=first.number)),
        tag("h3", "Or start another lesson"),
        tag("div.chips", lessons),
        tag("h3", "Or only play a game"),
        tag("div.chips", games),
        [
            tag("h3", "Or go on with a class"),
            tag("div.chips", (button(".plain", "host", name, value=name) for name in hosted)),
        ]
        if hosted
        else None,
    )


def prepare(edition: OwnEdition | None) -> Html:
    return card(
        heading(
            "Before class",
            "Prepare a period from your class list",
            "It can be a CSV or Excel file, or have one name on each line. You check the names next.",
        ),
        row(
            upload(".go", "roster", "Choose your class list"),
            button(".plain", "made_up", "Try a made-up class"),
            edition_buttons(edition),
        ),
        edition_in_use(edition),
        tag(
            "details",
            tag("summary", "Or paste the names"),
            field("One student on each line", tag("textarea", name="pasted", rows=6)),
            row(button(".plain", "paste", "Use these names")),
        ),
    )


def edition_buttons(edition: OwnEdition | None) -> Html:
    return joined(
        upload(".plain", "edition", "Use an edition of my own", accept=".toml,.txt"),  # Notepad adds .txt.
        edition and button(".plain", "edition", f"Do not use {edition.name}"),
    )


def edition_in_use(edition: OwnEdition | None) -> Html | None:
    if edition is None:
        return None
    return tag(
        "p", tag("b", f"✓ {edition.name} is your edition of {edition.game.title}, in class and on paper.")
    )


def classes(terms: Mapping[str, Sequence[Day]], walk_ins: Sequence[str]) -> Html | None:
    """`walk_ins` are the folders of live classes that had no list."""

    def period(day: Day) -> Html:
        title = f"Open lesson {day.source.plan.number}: {day.source.plan.title}"
        return button(".plain", "open", title, " ", tag("span.note", str(day)), value=day.folder.name)

    def term(key: str, days: Sequence[Day]) -> Html:
        in_order = sorted(days, key=lambda day: day.source.plan.number)
        return joined(
            tag("h3", days[0].class_name),
            tag("div.stack", map(period, in_order)),
            row(
                button(".plain", "next_lesson", "Prepare its next lesson", value=key),
                button(".plain", "term", "Download the term's gradebook", value=key),
            ),
        )

    doomed = [
        button(".plain.danger", "forget", f"Delete {days[0].class_name}", value=key)
        for key, days in terms.items()
    ]
    doomed += [button(".plain.danger", "forget_walk_in", f"Delete {name}", value=name) for name in walk_ins]
    said = (
        "One press deletes the class's list, games, answers, scores and reports, for every lesson. It "
        "cannot be undone, so download the term's gradebook first. Downloads and laptops keep theirs."
    )
    deleting = tag(
        "details", tag("summary", "Delete a class's names and answers"), tag("p", said), row(doomed)
    )
    title = heading("All term", "Your classes")
    return card(title, (term(key, days) for key, days in terms.items()), deleting) if doomed else None


def language_menu(chosen: Mapping[str, str], name: str) -> Html:
    return menu([(code, language_name(code)) for code in language_codes()], chosen[name], name=name)


def paper(chosen: Mapping[str, str]) -> Html:
    games = [(game.id, game.title) for game in catalog().values()]
    labels = [("classroom", "Neutral, as in the lessons"), ("original", "The game's own")]
    return card(
        heading("At any time", "Print a game, or make it your own"),
        row(
            field("Game", menu(games, chosen["game"], name="game")),
            field("Words on paper", menu(labels, chosen["labels"], name="labels")),
            field("Language", language_menu(chosen, "paper_language")),
        ),
        row(
            button(".plain", "print", "Download it to print"),
            button(".plain", "copy_edition", "Download its edition"),
        ),
        tag(
            "p.note",
            "An edition is a game's board, cards and prices. Change it in Notepad or another plain-text "
            "editor, and then press “Use an edition of my own” above.",
        ),
    )


def _for_paper_tables(plan: Plan) -> Html:
    names = [
        find_game(play.game).title + (f": {play.treatments[place].name}" if play.treatments else "")
        for play, place in plan.places
    ]
    return tag(
        "details",
        tag("summary", "For a table that plays on paper"),
        tag("p", "Each has the board, the cards, this lesson's rules and a score sheet."),
        row([button(".plain", "print_lesson", f"Print {name}", value=at) for at, name in enumerate(names)]),
    )


def _languages(day: Day) -> Html:
    def line(kind: str) -> Html:
        title = kind.replace("-", " ")
        buttons = (
            button(
                ".plain",
                "in_language",
                language_name(code),
                value=f"{kind} {code}",
                aria_label=f"Download the {title} in {language_name(code)}",
            )
            for code in language_codes()
        )
        return tag("tr", tag("td", f"Download the {title}"), tag("td", tag("div.chips", buttons)))

    others = (
        button(".plain", "class_language", f"Change it to {language_name(code)}", value=code)
        for code in language_codes()
        if code != day.language
    )
    said = (
        f"The class's language is {language_name(day.language)}. The slides, the seating chart, the handout "
        "above, the print-outs and the students' report are in it. "
        "A student can always switch their own screen."
    )
    return joined(
        tag("h3", "In each language"),
        tag("table", tag("tbody", map(line, day.printables))),
        tag("p.note", said),
        row(others),
    )


def before_class(day: Day) -> Html:
    place = f"{day.folder.parent.name}/{day.folder.name}"
    return card(
        heading("Before class", day.source.plan.title, str(day)),
        downloads(day, BEFORE_CLASS),
        row(
            button(GO_ON, "host", "Start a live class", value=day.folder.name),
            button(".plain", "rehearse", "Rehearse with bots"),
            button(".plain", "change_list", "Change the class list"),
            button(".plain", "open", "Another class or lesson", value=""),
        ),
        tag(
            "p.note",
            f"Open each page from your downloads. All of it is also in {place}, beside this notebook.",
        ),
        _languages(day),
        _for_paper_tables(day.source.plan),
    )


def in_class(day: Day) -> Html | None:
    typed = day.settings
    fields = [
        field(
            as_title(name),
            tag(
                "input", type="text", name=name, value=typed.get(name, str(default)), size=40, data_live=True
            ),
        )
        for name, default in day.source.own_defaults.items()
    ]
    said = "The lesson plan says what to type. It is saved, and the report after class uses it too."
    again = button(".plain", "project", "Make and download the report to project", data_enter=True)
    title = heading("In class", "This lesson's own settings", said)
    return card(title, row(fields, again)) if fields else None


def grid(headings: Sequence[str], rows: Iterable[Html]) -> Html:
    head = tag("thead", tag("tr", (tag("th", words, scope="col") for words in headings)))
    return tag("div.students", tag("table", head, tag("tbody", rows)))


def downloads(day: Day, purposes: Mapping[str, str]) -> Html:
    def line(part: str) -> Html:
        name = f"{part}.zip" if part == STUDENTS else Path(part).name
        download = button(".plain", "download", f"Download {name}", value=part)
        return tag("tr", tag("td", purposes[part]), tag("td", download))

    return tag("table", tag("tbody", (line(part) for part in purposes if (day.folder / part).exists())))
