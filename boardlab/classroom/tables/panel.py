"""`table`: a lesson's table as a panel in Jupyter."""

from collections.abc import Mapping
from os import PathLike
from typing import Any

from boardlab.classroom.lessons.plan import MOST_AT_A_TABLE, EditionPath, checked_plan
from boardlab.classroom.lessons.source import find_lesson, shipped_lessons
from boardlab.classroom.tables.controller import TableController, TableGiven
from boardlab.classroom.tables.period import Period
from boardlab.errors import optional_language, whole_number
from boardlab.files.disk import as_path
from boardlab.panels.host import Host
from boardlab.screens.game import GameController


class TablePanel(Host[TableController]):
    @property
    def period(self) -> Period | None:
        return self.controller.period if self.controller.file else None

    @property
    def game(self) -> GameController | None:
        return self.controller.game


def table(
    lesson: int | str | PathLike[str] | Mapping[str, Any] | None = None,
    class_name: str | None = None,
    number: int | None = None,
    *,
    students: int | None = None,
    edition: EditionPath = None,
    language: str | None = None,
) -> TablePanel:
    """The panel for table `number` of a class. A form asks for any of the three that is not given.

    `lesson` is a number, a name, a path or a plan. `students` is how many aliases "Who is here?" lists.
    Without a `language`, the panel starts in the browser's.
    """
    plan = None
    if lesson is not None:
        plan = checked_plan(lesson) if isinstance(lesson, Mapping) else find_lesson(lesson).plan
        for play in plan.games:
            plan.box(play, edition)
    if students is not None:
        students = whole_number("students", students, 1, plan.room if plan else MOST_AT_A_TABLE)
    plans = [source.plan for source in shipped_lessons()]
    given = TableGiven(plan, class_name, number, students, as_path(edition).absolute() if edition else None)
    controller = TableController(plans, given)
    controller.language = optional_language(language)
    return TablePanel(controller)
