"""After the period: a folder of saves becomes the class's report and the gradebook."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any
from warnings import warn

from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.lessons.source import Source
from boardlab.classroom.reports.collect import collect
from boardlab.classroom.reports.entries import CORRECTIONS, SETTINGS, read_entries
from boardlab.classroom.reports.gradebook import Gradebook
from boardlab.classroom.reports.report import Audience, Report
from boardlab.classroom.roster.aliases import class_key
from boardlab.classroom.roster.seating import Seat, fits, read_seating
from boardlab.errors import BadFile, BadSetup, BoardlabWarning
from boardlab.files.destinations import check_folder, check_output
from boardlab.files.disk import write_whole
from boardlab.language import ENGLISH


def write_report(
    source: Source,
    output: Path,
    given: Mapping[str, Any],
    audience: Audience = "teacher",
    seating: Path | None = None,
    gradebook: Path | None = None,
    data: Path | None = None,
    language: str = ENGLISH,
) -> Report:
    """Nothing is written unless the whole lesson runs. What was entered beside `seating` counts too.

    The folder `data` gets the table behind each chart, as CSV.
    """
    check_output(output, ".html", ".htm")
    if data:
        check_folder(data)
    settings = read_entries(seating.with_name(SETTINGS)) if seating else {}
    own = {name: value for name, value in settings.items() if name in source.defaults}
    parameters = source.parameters(own | dict(given))
    if gradebook and not seating:
        raise BadSetup("A gradebook needs the seating chart, for the names: add --seating seating.csv.")
    if seating:
        if not parameters.get("saves"):
            raise BadSetup("A seating chart is of use only with the class's games: add --saves FOLDER.")
        seats, number = read_seating(seating), source.plan.number
        handed_in = collect(parameters["saves"], source.plan)
        periods, on_paper = handed_in.for_gradebook(number), list(handed_in.on_paper.values())
        named = parameters.get("class_name")
        found = [period.sheet.class_name for period in periods] + [
            it.class_name for it in on_paper if it.class_name
        ]
        names = [named] if named else list(dict.fromkeys(found))
        class_name = _class_of(seats, names, source.plan, seating)
        if "class_name" in parameters:
            parameters["class_name"] = class_name
        periods = [
            period for period in periods if class_key(period.sheet.class_name) == class_key(class_name)
        ]
        on_paper = [sheet for sheet in on_paper if sheet.may_be_of(class_name)]
        is_rehearsal = bool(periods) and all(period.sheet.rehearsal for period in periods)
        corrected = {} if is_rehearsal else read_entries(seating.with_name(CORRECTIONS))
        if gradebook:
            check_output(gradebook, ".csv")
            if gradebook.resolve() == seating.resolve():
                raise BadFile(f"The gradebook would overwrite the seating chart, {seating}.")
            Gradebook(gradebook, seats, periods, corrected, on_paper)  # A wrong file shows before the wait.
    skipped = ("notebook",) if audience == "teacher" else ("notebook", "teacher")
    report = Report.run(source, parameters, skipped, language)
    html = report.html(audience)
    if gradebook:
        # She may have typed scores meanwhile.
        grades = Gradebook(gradebook, seats, periods, corrected, on_paper)
        grades.write()
        for notice in grades.notices:
            warn(notice, BoardlabWarning, 2)
    write_whole(output, html)
    if data:
        for file in report.data(audience):
            write_whole(data / file.name, file.text)
    return report


def _class_of(seats: Sequence[Seat], names: Sequence[str], plan: Plan, seating: Path) -> str:
    """Aliases follow from a class's name, so they tell which games in a shared folder are this class's."""
    for name in names:
        if fits(seats, name, plan.number, plan.room):
            return name
    if names:
        raise BadFile(
            f"{seating.name} is not the seating chart of {' or '.join(map(repr, names))} "
            f"for lesson {plan.number}. Use the one that was made with these tables' notebooks."
        )
    return ""
