"""The commands for a class: before its period, after it, and at the end of its term."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from boardlab.cli.common import (
    PATH,
    echo_columns,
    edition_option,
    output_option,
    program,
    typed,
)
from boardlab.errors import BadFile, BadSetup, checked_language
from boardlab.files.destinations import check_output
from boardlab.files.disk import read_bytes, write_whole
from boardlab.language import ENGLISH

if TYPE_CHECKING:
    from boardlab.classroom.desk.draft import Draft


@click.command()
@click.argument("lesson")
@output_option("FILE.html")
@click.option(
    "-p", "--parameter", "given", nargs=2, multiple=True, metavar="NAME VALUE", help="As: -p seed 7"
)
@click.option(
    "--for",
    "audience",
    type=click.Choice(["teacher", "students", "slides"]),
    default="teacher",
    help="The teacher's version (the default) has the plan and the answers. Slides are to project.",
)
@click.option("--saves", type=PATH, metavar="FOLDER", help="The tables' files. Without them, bots play.")
@click.option("--seating", type=PATH, metavar="FILE", help="seating.csv. Only that class's games count.")
@click.option("--gradebook", type=PATH, metavar="FILE.csv", help="Also write a row for each student.")
@click.option("--data", type=PATH, metavar="FOLDER", help="Also write the table behind each chart, as CSV.")
@click.option("--language", default=ENGLISH, metavar="CODE", help="Of all that students read, as: es")
@edition_option
def report(
    lesson: str,
    output: Path,
    given: Sequence[tuple[str, str]],
    audience: Any,
    seating: Path | None,
    gradebook: Path | None,
    data: Path | None,
    language: str,
    **paths: Path | None,
) -> None:
    """Run a lesson, and write it as one offline page.

    LESSON is a number, a name or the path of a notebook.
    """
    from boardlab.classroom.lessons.source import find_lesson

    source = find_lesson(lesson)
    parameters = dict(given) | {name: str(path) for name, path in paths.items() if path}
    source.parameters(parameters)  # A mistake shows before the slow import.
    checked_language(language)
    from boardlab.classroom.reports.writing import write_report

    done = write_report(source, output, parameters, audience, seating, gradebook, data, language)
    for name, note in done.notes.items():
        click.echo(f"{name}: {note}")
    for claim in done.told("claim"):
        if not claim["holds"]:
            click.echo(f"Caution: the lesson expects this, but it did not hold in this run: {claim['text']}")
    click.echo(f"Wrote {output}" + (f" and {gradebook}" if gradebook else ""))
    if data:
        names = [file.name for file in done.data(audience)]
        click.echo(
            f"Wrote the charts' data in {data}: {', '.join(names)}"
            if names
            else "No chart has data to write."
        )


@click.command("class")
@click.argument("roster", type=PATH)
@click.option("--lesson", required=True, metavar="LESSON", help="A number, a name or a notebook's path.")
@output_option("FOLDER")
@click.option("--name", metavar="CLASS", help='Such as "Period 3". By default, the class list\'s own name.')
@click.option("--tables", type=int, metavar="N", help="How many laptops you have. By default, a seat each.")
@click.option("--rehearse", is_flag=True, help="Bots also play the whole class, for a trial report.")
@click.option("--no-report", is_flag=True, help="Skip the lesson plan and the slides.")
@click.option("--sheet", default="", metavar="NAME", help="The sheet of a workbook that has the class.")
@click.option(
    "--columns", default="", metavar="FIRST[,LAST]", help="The names' columns, by heading or letter."
)
@click.option("--skip", type=int, multiple=True, metavar="LINE", help="This line is no student.")
@click.option("--keep", type=int, multiple=True, metavar="LINE", help="Seat a line that is passed over.")
@click.option("--add", multiple=True, metavar="NAME", help="A student who is not on the list.")
@click.option("--same", nargs=2, multiple=True, metavar="OLD NEW", help="Two names of one student.")
@click.option("--new", multiple=True, metavar="NAME", help="A new student, though named like one who left.")
@click.option("--language", metavar="CODE", help="Of all that students read, as: es. A class keeps its own.")
@edition_option
def class_(
    roster: Path,
    lesson: str,
    output: Path,
    name: str | None,
    tables: int | None,
    rehearse: bool,
    no_report: bool,
    language: str | None,
    edition: Path | None,
    **list_options: Any,
) -> None:
    """Seat a class, and write all that its period needs.

    ROSTER is a class list: CSV, TSV, xlsx, or a name on each line. For a class's next lesson, give the
    folder of its last one.
    """
    from boardlab.classroom.desk.class_folder import (
        BEFORE_CLASS,
        CLASS_REPORT,
        GRADEBOOK,
        HANDED_IN,
        IN_EACH_LANGUAGE,
        SEATING,
    )
    from boardlab.classroom.desk.day import Day
    from boardlab.classroom.desk.draft import Draft, class_name_from
    from boardlab.classroom.desk.term import days_in, known_as
    from boardlab.classroom.lessons.source import find_lesson
    from boardlab.classroom.roster.changes import Unanswered

    source = find_lesson(lesson)
    if roster.is_dir():
        last = Day.reopen(roster)
        draft, offered = Draft(last.people, roster.name), last.class_name
    else:
        draft = _draft_of(roster, list_options["sheet"], list_options["columns"])
        offered = class_name_from(roster.name)
    draft.tick(list_options["keep"], True)
    draft.tick(list_options["skip"], False)
    draft.add(list_options["add"])
    people = draft.people()
    for notice in draft.notices():
        click.echo(notice)
    if name is None:
        name = known_as(people, days_in([output])) or offered
    if language is None:
        language = next((day.language for day in days_in([output, roster])), ENGLISH)
    same = {new: old for old, new in list_options["same"]} | dict.fromkeys(list_options["new"], "")
    try:
        day = Day.seated(source, name, people, output, tables, edition, same, language)
    except Unanswered as question:
        new, (old, *_) = next(iter(question.doubts.items()))
        yes, no = typed("--same", old.name, new), typed("--new", new)
        raise BadSetup(f"{question} Answer each by adding, for yes, {yes}, or for no, {no}") from None
    day.write(with_report=not no_report)
    if rehearse:
        day.rehearse()
    click.echo("\n".join([str(day), *day.news, ""]))
    guide = BEFORE_CLASS | {
        IN_EACH_LANGUAGE: "Print: the handout and the note for families",
        HANDED_IN: "Afterward: put each table's file here",
    }
    echo_columns(
        [(purpose, str(output / part)) for part, purpose in guide.items() if (output / part).exists()]
    )
    afterwards = {"--saves": output / HANDED_IN, "--seating": output / SEATING, "--edition": edition}
    afterwards |= {"--gradebook": output / GRADEBOOK, "-o": output / CLASS_REPORT}
    options: list[object] = [word for option, path in afterwards.items() if path for word in (option, path)]
    options += ["--language", language] * (language != ENGLISH)
    click.echo("\nThen, for the class's report and gradebook:")
    click.echo(typed(*program(), "report", lesson, *options))


def _draft_of(roster: Path, sheet: str, columns: str) -> "Draft":
    from boardlab.classroom.desk.draft import Draft, column_labels, find_columns
    from boardlab.classroom.roster.class_list import MOST_BYTES

    draft = Draft(name=roster.name, data=read_bytes(roster, what="class list", limit=MOST_BYTES))
    found = draft.read(sheet)
    if columns:
        found = draft.read(sheet, find_columns(found, columns.split(",")))
    if found.question:
        advice = 'Name one with --sheet "NAME".'
        if "sheets" not in found.question:
            advice = (
                "Give the column of whole names, as --columns A, or those of first and then last names, as "
                f"--columns B,A. The columns are {'; '.join(column_labels(found).values())}."
            )
        raise BadFile(f"{roster.name} {found.question} {advice}")
    if others := [title for title in found.sheets if title != found.sheet]:
        click.echo(f"Read the sheet {found.sheet!r}, and passed over {', '.join(map(repr, others))}.")
    return draft


@click.command()
@click.argument("folders", type=PATH, nargs=-1, required=True, metavar="FOLDER...")
@output_option("FILE", required=False)
@click.option(
    "--export", type=PATH, metavar="FILE", help="Your own export. -o gets it, with the scores added."
)
@click.option("--out-of", default="", metavar="N", help="For the row Points Possible of a Canvas export.")
@click.option("--attendance", nargs=2, multiple=True, metavar="STUDENT WORD", help="present, late or absent.")
@click.option("--score", nargs=2, multiple=True, metavar="STUDENT SCORE", help="A rubric score.")
@click.option("--choose", multiple=True, metavar="FILE", help="Of a table's games, count only this one.")
@click.option("--remove", multiple=True, metavar="FILE", help="Move a wrong file out of handed-in.")
@click.option("--put-back", multiple=True, metavar="FILE", help="Count a removed file again.")
def gradebook(
    folders: Sequence[Path], output: Path | None, export: Path | None, out_of: str, **changes: Sequence[Any]
) -> None:
    """Correct a period's records, and write its gradebook.

    With several folders of one class, -o gets the term's gradebook. STUDENT is a name, alias, ID or email.
    """
    from boardlab.classroom.desk.class_folder import GRADEBOOK, SEATING
    from boardlab.classroom.desk.day import Day
    from boardlab.classroom.desk.records import Records
    from boardlab.classroom.desk.term import term_csv
    from boardlab.classroom.roster.class_list import MOST_BYTES

    if len(folders) > 1 and any(changes.values()):
        raise BadSetup("Correct one period at a time: give one folder.")
    if (export or len(folders) > 1) and not output:
        raise BadSetup("Say where to write it, with -o FILE.")
    if output:
        check_output(output, export.suffix.lower() if export else ".csv")
        kept = [folder / part for folder in folders for part in (SEATING, GRADEBOOK)]
        if any(path and path.resolve() == output.resolve() for path in (*kept, export)):
            raise BadFile(f"That would overwrite {output}. Choose another name for -o.")
    periods = [Records(Day.reopen(folder)) for folder in folders]
    term = term_csv([records.day for records in periods]) if len(periods) > 1 else ""
    scored = read_bytes(export, what="export", limit=MOST_BYTES) if export else b""
    for records in periods:
        attendance, scores = (
            {records.alias_of(student): value for student, value in changes[option]}
            for option in ("attendance", "score")
        )
        for option, move in (
            ("put_back", records.put_back),
            ("choose", records.choose),
            ("remove", records.remove),
        ):
            for name in changes[option]:
                move(name)
        said = records.enter(attendance, scores).notices
        said += [f"{name}: {note}" for name, note in records.files.notes.items()]
        if export:
            scored, notices = records.export(scored, export.name, out_of)
            said += notices
        click.echo("\n".join([*said, f"Wrote {records.folder / GRADEBOOK}"]))
    if output:
        write_whole(output, scored or term or (folders[0] / GRADEBOOK).read_bytes())
        click.echo(f"Wrote {output}")


@click.command()
@click.argument("folders", type=PATH, nargs=-1, required=True, metavar="FOLDER...")
@click.confirmation_option(prompt="Delete every name, answer, score and game in these folders, for good?")
def forget(folders: Sequence[Path]) -> None:
    """Delete a class's names and answers.

    Give the folder of each of its periods. Blank handouts and notebooks stay.
    """
    from boardlab.classroom.desk import term

    term.forget(folders)
    click.echo(f"Deleted the names and answers in {', '.join(map(str, folders))}.")
