"""The desk's pages for a class list: what was read, and who is who."""

from collections.abc import Mapping, Sequence

from boardlab.charts.words import counted
from boardlab.classroom.desk.draft import Candidate, Draft, column_labels
from boardlab.classroom.desk.pages import OwnEdition, edition_buttons, edition_in_use, grid, language_menu
from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.roster.cells import LONGEST_NAME
from boardlab.classroom.roster.changes import Changes
from boardlab.classroom.roster.class_list import ClassList
from boardlab.classroom.tables.pages import lesson_and_class
from boardlab.screens.markup import GO_ON, Html, button, card, field, heading, joined, menu, row, tag, upload

MOST_LAPTOPS = 20
NEW_STUDENT = "new"  # No alias is in small letters.


def check(plans: Sequence[Plan], chosen: Mapping[str, str], draft: Draft, edition: OwnEdition | None) -> Html:
    laptops = [("", "As many as it takes"), *((str(n), str(n)) for n in range(1, MOST_LAPTOPS + 1))]
    ticked = sum(candidate.is_ticked for candidate in draft.candidates)
    doubts = sum(candidate.is_ticked and bool(candidate.remark) for candidate in draft.candidates)
    counts = {"Left out": len(draft.candidates) - ticked, "To look at": doubts}
    status = " ".join(f"{what}: {counted(count, 'row')}." for what, count in counts.items() if count)
    # In a long list, a row that needs her would be out of sight.
    rows = sorted(enumerate(draft.candidates), key=lambda entry: not entry[1].remark)
    names = joined(
        heading(
            draft.name or "Before class",
            f"Your list has {counted(ticked, 'student')}",
            f"{status} Uncheck whoever is not in the class, and correct any name.".strip(),
        ),
        draft.found and _pointing(draft.found),
        tag("input", type="hidden", name="list", value="shown"),
        grid(["In class", "Name", "ID or email"], (_candidate(*entry) for entry in rows)),
    )
    period = joined(
        lesson_and_class(plans, chosen),
        field("Laptops", menu(laptops, chosen["tables"], name="tables")),
        field("The class's language", language_menu(chosen, "class_language")),
        button(GO_ON, "prepare", "Prepare the period"),
        field("Add students, one on each line", tag("textarea", name="added", rows=2)),
        row(button(".plain", "add", "Add"), button(".plain", "open", "Back", value="")),
        upload(".plain", "roster", "Choose another list"),
        edition_in_use(edition),
        edition_buttons(edition),
    )
    return tag("section.section.halves", tag("div", names), tag("div.controls", period))


def _pointing(found: ClassList) -> Html:
    columns = [(str(at), label) for at, label in column_labels(found).items()]
    first, last, *_ = [*map(str, found.columns), "", ""]
    sheets = menu(((title, title) for title in found.sheets), found.sheet, name="sheet", data_do="sheet")
    return joined(
        found.question and tag("p.remark", f"This file {found.question} Choose here."),
        row(
            field("Sheet", sheets) if len(found.sheets) > 1 else None,
            field(
                "Whole names, or first names",
                menu([("", "Choose"), *columns], first, name="first", data_do="columns"),
            ),
            field(
                "Last names",
                menu([("", "In the same column"), *columns], last, name="last", data_do="columns"),
            ),
        )
        if len(columns) > 1 or len(found.sheets) > 1
        else None,
    )


def _candidate(place: int, candidate: Candidate) -> Html:
    person, label = candidate.person, f"line {candidate.line}" if candidate.line else candidate.person.name
    tick = tag(
        "input",
        type="checkbox",
        name=f"ticked {place}",
        checked=candidate.is_ticked,
        aria_label=f"Seat {person.name or label}",
        data_live=True,
    )
    name = tag(
        "input",
        type="text",
        name=f"name {place}",
        value=person.name,
        maxlength=LONGEST_NAME,
        aria_label=f"Name of {label}",
    )
    remark = candidate.remark and f"Line {candidate.line}, “{candidate.cells:.50}”, {candidate.remark}."
    last = joined(person.id or person.email, remark and tag("span.note", remark))
    return tag("tr" + ".flagged" * bool(remark), (tag("td", cell) for cell in (tick, name, last)))


def who_is_who(class_name: str, changes: Changes, answers: Mapping[str, str]) -> Html:
    gone = [(seat.alias, f"Is {seat.name} ({seat.alias})") for seat in changes.gone]

    def question(place: int, name: str) -> Html:
        # Where the names are alike, either answer could cost a student marks, so neither is ready chosen.
        unchosen = [("", "Choose")] * (name in changes.doubts)
        alike = {seat.alias for seat in changes.doubts.get(name, ())}
        options = [
            *unchosen,
            *sorted(gone, key=lambda it: it[0] not in alike),
            (NEW_STUDENT, "Is a new student"),
        ]
        usual = answers.get(name, "" if unchosen else NEW_STUDENT)
        answer = menu(options, usual, name=f"same {place}", aria_label=f"Who is {name}?")
        return tag("tr" + ".flagged" * bool(unchosen), tag("td", name), tag("td", answer))

    return card(
        heading(
            class_name,
            "Who is who?",
            f"No longer on the list: {'; '.join(seat.name for seat in changes.left)}.",
            "If a new name is the same student's, say so. They keep their attendance, answers and scores.",
        ),
        grid(["New on the list", "Who they are"], (question(*entry) for entry in enumerate(changes.joined))),
        row(
            button(GO_ON, "same", "Prepare the period"),
            button(".plain", "show", "Back to the list", value="list"),
        ),
    )
