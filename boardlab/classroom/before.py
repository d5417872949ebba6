"""Before the period: a class list becomes a folder with all that there is to print, share and project."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

from boardlab.charts.words import counted
from boardlab.classroom.aliases import aliases, checked_class_name
from boardlab.classroom.pages import page
from boardlab.classroom.period import Period, Sheet
from boardlab.classroom.plan import EditionPath
from boardlab.classroom.seating import Seat, count_tables, fits, read_seating, seat_class, seating_csv
from boardlab.classroom.source import Cell, Source, find_lesson, lesson_paths, notebook_text, read_source
from boardlab.classroom.versions import handout_html, student_notebook
from boardlab.engine.edition import LARGEST_FILE
from boardlab.engine.luck import child_seed
from boardlab.engine.text import read_bytes, write_whole
from boardlab.errors import BadFile, BoardlabError

STUDENTS, TEACHER = "for-students", "teacher-only"
SEATING = f"{TEACHER}/seating.csv"
HANDED_IN = f"{TEACHER}/handed-in"
REHEARSAL = f"{TEACHER}/rehearsal"
TO_PROJECT = f"{TEACHER}/to-project.html"
CLASS_REPORT = f"{TEACHER}/class-report.html"
GRADEBOOK = f"{TEACHER}/gradebook.csv"
ABOUT = f"{TEACHER}/.about"  # The class and the lesson, for opening the folder again.
EDITION = "edition.toml"
# What a teacher is told of, in the order in which they need it.
GUIDE = {
    f"{TEACHER}/lesson-plan.html": "Read: the timed plan, the answer key and the rubric",
    f"{TEACHER}/seating-chart.html": "Print: who sits where, under which alias",
    f"{STUDENTS}/handout.html": "Print: one page for each student",
    STUDENTS: "Copy to the laptops: a notebook for each table",
    TO_PROJECT: "Project: the report that takes result codes",
    HANDED_IN: "Afterwards: put each table's file here",
    f"{REHEARSAL}/report.html": "The rehearsal's report",
    f"{REHEARSAL}/gradebook.csv": "The rehearsal's gradebook",
    CLASS_REPORT: "The class's report, with the answer key",
    GRADEBOOK: "The gradebook",
}


@dataclass(frozen=True)
class Day:
    """One class, seated for one lesson."""

    source: Source
    class_name: str
    seats: list[Seat]
    folder: Path
    edition: EditionPath = None

    @classmethod
    def seated(
        cls,
        source: Source,
        class_name: str,
        names: Sequence[str],
        folder: Path,
        tables: int | None = None,
        edition: EditionPath = None,
    ) -> "Day":
        """In a folder that was prepared before, students keep their tables and aliases if they can."""
        plan, class_name = source.plan, checked_class_name(class_name)
        if any(path.is_file() for path in (folder, *folder.parents)):
            raise BadFile(f"Cannot write to {folder}: it, or a part of its path, is a file and not a folder.")
        count = count_tables(plan, len(names), tables)
        earlier = read_seating(folder / SEATING) if (folder / SEATING).exists() else []
        if not fits(earlier, class_name, plan.number):
            raise BadFile(f"{folder} was prepared for another class or lesson. Choose another folder.")
        before = max((seat.table for seat in earlier), default=count)
        if _has_games(folder) and earlier:
            # The gradebook finds a student by the alias that they played under.
            seats = seat_class(plan, class_name, names, max(before, tables or 0), earlier)
        else:
            seats = seat_class(plan, class_name, names, count, earlier if before == count else ())
            sizes = Counter(seat.table for seat in seats)
            if max(sizes.values()) - min(sizes[table] for table in range(1, count + 1)) > 1:
                seats = seat_class(plan, class_name, names, count)
        return cls(source, class_name, seats, folder, edition)

    @classmethod
    def reopen(cls, folder: Path) -> "Day":
        try:
            name, lesson, edition = json.loads(read_bytes(folder / ABOUT, what="class", limit=LARGEST_FILE))
        except (ValueError, TypeError):
            raise BadFile(f"{folder / ABOUT} is damaged. Prepare the class again.") from None
        seats, own = read_seating(folder / SEATING), folder / STUDENTS / EDITION
        return cls(find_lesson(lesson), checked_class_name(name), seats, folder, own if edition else None)

    @cached_property
    def tables(self) -> dict[int, list[Seat]]:
        return {table: list(seats) for table, seats in groupby(self.seats, lambda seat: seat.table)}

    @property
    def parameters(self) -> dict[str, Any]:
        return {"edition": str(self.edition)} if self.edition else {}

    def write(self, with_report: bool = True) -> None:
        """No game is touched, and neither is a notebook that somebody may have worked in."""
        plan = self.source.plan
        lesson = plan.number if self.source.path in lesson_paths() else str(self.source.path.absolute())
        titles = {table: plan.box(plan.play_at(table), self.edition).game.title for table in self.tables}
        files: dict[str, str | bytes] = {
            SEATING: seating_csv(self.seats),
            ABOUT: json.dumps([self.class_name, lesson, bool(self.edition)]),
            f"{TEACHER}/seating-chart.html": page("seating.html", day=self, plan=plan, titles=titles),
            f"{STUDENTS}/handout.html": handout_html(self.source, self.edition),
        }
        if with_report:
            from boardlab.classroom.report import Report

            report = Report.run(self.source, self.parameters)
            files[f"{TEACHER}/lesson-plan.html"] = report.html("teacher")
            files[TO_PROJECT] = report.html("students")
        if self.edition:
            files[f"{STUDENTS}/{EDITION}"] = read_bytes(self.edition, what="edition", limit=LARGEST_FILE)
        if not (self.folder / (further := f"go-further/{self.source.path.name}")).exists():
            files[further] = student_notebook(self.source)
        for table in self.tables:
            name, cells = f"{STUDENTS}/table-{table}.ipynb", self._table_cells(table)
            if cells[-1] not in _cells_in(self.folder / name):
                files[name] = notebook_text(cells)
        for name, content in files.items():
            write_whole(self.folder / name, content)
        (self.folder / HANDED_IN).mkdir(exist_ok=True)
        self._remove_spare_tables()

    def rehearse(self) -> None:
        """The report and the gradebook that a class of bots would bring."""
        self.report(self.let_bots_play(), self.folder / REHEARSAL / "report.html")

    def report(self, saves: Path, output: Path, **own: str) -> dict[str, str]:
        """The class's report, with its gradebook beside it. Returns what there is to say of the files."""
        from boardlab.classroom.after import write_report

        parameters = self.parameters | own | {"saves": str(saves), "class_name": self.class_name}
        gradebook = output.with_name("gradebook.csv")
        done = write_report(self.source, output, parameters, "teacher", self.folder / SEATING, gradebook)
        return done.notes

    def project(self, **own: str) -> None:
        """The report to project once more, with values for the lesson's own parameters."""
        from boardlab.classroom.after import write_report

        write_report(self.source, self.folder / TO_PROJECT, self.parameters | own, "students")

    def let_bots_play(self) -> Path:
        """Bots play every table, with made-up predictions. Returns the folder of their saves."""
        plan, saves = self.source.plan, self.folder / REHEARSAL / "saves"
        for stale in saves.glob("rehearsal-table-*.json"):
            stale.unlink()
        for table in self.tables:
            sheet = Sheet.for_bots(plan, self.class_name, table, self._students_at(table))
            for alias, student in sheet.students.items():
                student.prediction = child_seed(table, alias) % len(plan.options)
            period = Period.begin(plan, sheet, self.edition)
            period.begin_rematch(plan)
            period.save(saves / f"rehearsal-table-{table}.json")
        return saves

    def __str__(self) -> str:
        plan, sizes = self.source.plan, sorted({len(seats) for seats in self.tables.values()})
        tables = f"{counted(len(self.tables), 'table')} of {' or '.join(map(str, sizes))}"
        return (
            f"{self.class_name}: {counted(len(self.seats), 'student')} at {tables}, for lesson {plan.number}."
        )

    def _students_at(self, table: int) -> int:
        return (
            aliases(self.class_name, self.source.plan.number, table).index(self.tables[table][-1].alias) + 1
        )

    def _table_cells(self, table: int) -> list[Cell]:
        plan, lesson = self.source.plan, self.source.plan_data
        with suppress(BoardlabError):
            # A lesson of the teacher's own is not on the laptops, so its plan goes with the notebook.
            lesson = plan.number if find_lesson(plan.number).plan == plan else lesson
        edition = f", edition={EDITION!r}" if self.edition else ""
        call = (
            f"table({lesson!r}, {self.class_name!r}, {table}, students={self._students_at(table)}{edition})"
        )
        return [
            Cell(
                "markdown", f"**Table {table}.** To begin, or to get your game back: **Run ▸ Run All Cells**."
            ),
            Cell("code", f"from boardlab.classroom import table\n\n{call}"),
        ]

    def _remove_spare_tables(self) -> None:
        """After a class has shrunk, a notebook for a table that nobody sits at would mislead."""
        for path in (self.folder / STUDENTS).glob("table-*.ipynb"):
            number = path.stem.removeprefix("table-")
            if number.isdecimal() and int(number) not in self.tables:
                cells = [cell for cell in _cells_in(path) if cell.text.strip()]
                if len(cells) == 2 and f"{self.class_name!r}, {number}, students=" in cells[1].text:
                    path.unlink()


def _cells_in(path: Path) -> Sequence[Cell]:
    try:
        return read_source(path).cells
    except BadFile:
        return ()


def _has_games(folder: Path) -> bool:
    return any(folder / REHEARSAL not in path.parents for path in folder.rglob("*.json"))
