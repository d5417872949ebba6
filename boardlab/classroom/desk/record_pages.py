"""The desk's pages after class: the tables' files, and each student's record."""

from typing import Any

from boardlab.charts.words import counted, series_of
from boardlab.classroom.desk.class_folder import AFTER_CLASS, GRADEBOOK, HANDED_IN, REMOVED
from boardlab.classroom.desk.pages import downloads, grid
from boardlab.classroom.desk.records import Records
from boardlab.classroom.lessons.handouts import rubric
from boardlab.classroom.rendering import markdown
from boardlab.classroom.reports.gradebook import SCORE, Gradebook, Line
from boardlab.classroom.tables.period import ATTENDANCE, Period
from boardlab.language import language_codes, language_name
from boardlab.screens.markup import Html, button, card, field, heading, joined, menu, row, tag, upload

MOST_NAMED = 20


def after_class(records: Records, in_use: bool) -> Html:
    """While it is `in_use`, a press leaves this card in view."""
    day, has_games, is_stale = records.day, records.files.has_games, records.report_is_stale
    rivals = records.files.rivals()
    in_rivalry = {name for names in rivals for name in names}
    notes = {name: note for name, note in records.files.notes.items() if name not in in_rivalry}
    others = [name for name in records.names_in(HANDED_IN) if name not in records.files.notes]
    removed = records.names_in(REMOVED)
    return tag(
        "section.section",
        heading("After class", "Report and gradebook", _status(records)),
        (_rivals(records, names) for names in rivals),
        (_file(name, note, "remove", "Remove", ".remark") for name, note in notes.items()),
        tag("p.remark", "The files or settings have changed since the report. Make it again.")
        if is_stale
        else None,
        row(
            upload(".plain" if has_games else ".go", "hand_in", "Add the tables' files", multiple=True),
            button(".go" if has_games else ".plain", "report", "Make the report and gradebook"),
            button(".plain", "show", "Attendance, answers and scores", value="scores"),
        ),
        downloads(day, {GRADEBOOK: AFTER_CLASS[GRADEBOOK]} if is_stale else AFTER_CLASS),
        has_games and _to_share(),
        _folded(
            "Files that count",
            [_file(it, _about_file(records, it), "remove", "Remove") for it in others],
        ),
        _folded("Files that you removed", [_file(name, "", "put_back", "Put back") for name in removed]),
        tabindex=-1,
        data_focus=in_use,
    )


def _to_share() -> Html:
    buttons = (button(".plain", "share", language_name(code), value=code) for code in language_codes())
    return joined(tag("p.note", "Make and download the students' version in:"), tag("div.chips", buttons))


def _status(records: Records) -> str:
    day, sheets = records.day, [period.sheet for period in records.files.periods.values()]
    come = {sheet.table for sheet in sheets if not sheet.alone and sheet.lesson == day.source.plan.number}
    come |= {sheet.table for sheet in records.files.on_paper.values()}
    missing = [table for table in day.tables if table not in come]
    status = f"Tables handed in: {len(day.tables) - len(missing)} of {len(day.tables)}."
    if come and missing:
        status += f" Still to come: table{'s' * (len(missing) > 1)} {series_of(missing, MOST_NAMED)}."
    if alone := sum(bool(sheet.alone) for sheet in sheets):
        status += f" Played alone: {alone}."
    if earlier := sum(sheet.lesson != day.source.plan.number for sheet in sheets):
        status += f" Games from an earlier lesson: {earlier}."
    return status


def _about_file(records: Records, name: str) -> str:
    if sheet := records.files.on_paper.get(name):
        return f"Table {sheet.table}, played on paper."
    # A file is in neither if it was put in the folder by hand just now.
    return _about(records.files.periods[name]) if name in records.files.periods else ""


def _about(period: Period) -> str:
    sheet, match = period.sheet, period.match
    progress = "finished" if match.is_over else f"in round {match.frame.round}"
    return f"Table {sheet.table}, {'begun ' + sheet.date + ', ' if sheet.date else ''}{progress}."


def _file(name: str, words: str, action: str, label: str, style: str = "") -> Html:
    press = button(".plain", action, label, value=name, aria_label=f"{label} {name}")
    return tag(f"div.file{style}", tag("span", tag("b", name), words and f": {words}"), press)


def _folded(title: str, files: list[Html]) -> Html | None:
    return tag("details", tag("summary", f"{title}: {len(files)}"), files) if files else None


def _rivals(records: Records, names: list[str]) -> Html:
    periods = records.files.periods | records.files.second_games
    students = {seat.alias: seat.name for seat in records.day.seats}

    def game(name: str) -> Html:
        here = (
            tag(
                "li",
                tag("b", students.get(alias, alias)),
                f", {it.attendance}",
                it.answer and f": “{it.answer}”",
            )
            for alias, it in periods[name].sheet.here.items()
        )
        return tag(
            "div.game",
            tag(
                "p",
                tag("b", name),
                f": {_about(periods[name])}",
                " It is in the charts." * (name == names[0]),
            ),
            tag("ul", here),
            row(
                button(".plain", "choose", "Count only this one", value=name),
                button(".plain", "remove", "Remove", value=name, aria_label=f"Remove {name}"),
            ),
        )

    said = (
        f"Table {periods[names[0]].sheet.table} has {counted(len(names), 'game')}. "
        "Until you choose, the gradebook has the attendance and answers of each."
    )
    return joined(tag("p.remark", said), tag("div.answers", map(game, names)))


def scores(records: Records, book: Gradebook, out_of: str) -> Html:
    day, lines = records.day, book.lines.values()
    scored = sum(bool(line[SCORE]) for line in lines)
    students = grid(["Student", "Attendance", "Predicted", "Answer", "Score"], map(_student, lines))
    text = rubric(day.source)
    beside = text and tag("aside.rubric", tag("h3", "Rubric"), Html(markdown(text)))
    marking = card(
        heading(f"{day.class_name} · Lesson {day.source.plan.number}", "Attendance, answers and scores"),
        tag("p.note", day.source.plan.writing),
        tag(
            "p", f"Scored: {scored} of {len(lines)}. What you enter is saved as you go. The export is below."
        ),
        tag("div.halves.scoring", beside, tag("div", students)),
    )
    out_again = card(
        heading(
            "Out again",
            "Into your own gradebook",
            "Choose your export from Canvas, Moodle or elsewhere. It comes back with one more column.",
        ),
        row(
            field("Points possible, for Canvas", _input("out_of", out_of, size=5)),
            upload(".go", "export", "Add the scores to my export"),
            button(".plain", "download", "Download gradebook.csv", value=GRADEBOOK),
            upload(".plain", "take_scores", "Read scores from a copy"),
            button(".plain", "show", "Back", value="period"),
        ),
    )
    return joined(marking, out_again)


def _student(line: Line) -> Html:
    name, alias = line["name"], line["alias"]
    words = [
        ("", "As handed in" if line["attendance"] else "Not known"),
        *((it, it.title()) for it in ATTENDANCE),
    ]
    cells = (
        tag("span.listed", tag("b", name), tag("span.note", f"{alias}, table {line['table']}")),
        menu(
            words,
            line["attendance"],
            name=f"attendance {alias}",
            aria_label=f"Attendance of {name}",
            data_live=True,
        ),
        line["predicted"],
        joined(tag("span.written", line["answer"]), tag("span.note", line["note"])),
        _input(f"score {alias}", line[SCORE], size=4, aria_label=f"Score of {name}"),
    )
    return tag("tr", (tag("td", cell) for cell in cells))


def _input(name: str, value: str, **attributes: Any) -> Html:
    return tag("input", type="text", name=name, value=value, data_live=True, autocomplete="off", **attributes)
