"""Before the period: a class list becomes a folder with all that there is to print, share and project."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any
from warnings import warn

from boardlab.charts.words import counted
from boardlab.classroom.desk.class_folder import (
    ABOUT,
    EDITION,
    FORMAT,
    GRADEBOOK,
    HANDED_IN,
    HANDOUT,
    IN_EACH_LANGUAGE,
    LEFT,
    LESSON_PLAN,
    LIVE,
    REHEARSAL,
    SEATING,
    SEATING_CHART,
    SETTINGS_FILE,
    STUDENTS,
    TO_PROJECT,
    TO_SHARE,
    About,
    read_about,
)
from boardlab.classroom.lessons.handouts import (
    families_html,
    handout_html,
    note_for_families,
    student_notebook,
)
from boardlab.classroom.lessons.own_files import own_files
from boardlab.classroom.lessons.plan import EditionPath
from boardlab.classroom.lessons.source import Source, find_lesson, lesson_paths
from boardlab.classroom.rendering import page
from boardlab.classroom.reports.entries import read_entries
from boardlab.classroom.roster.aliases import aliases, checked_class_name
from boardlab.classroom.roster.changes import Changes, Unanswered
from boardlab.classroom.roster.people import Person
from boardlab.classroom.roster.seating import Seat, fits, in_list_order, read_seating, seat_class, seating_csv
from boardlab.classroom.tables.dealing import deal
from boardlab.classroom.tables.notebooks import write_table_notebooks
from boardlab.classroom.tables.period import Period, Sheet, slug
from boardlab.engine.edition import LARGEST_FILE
from boardlab.engine.luck import child_seed
from boardlab.errors import BadFile, BoardlabWarning, checked_language
from boardlab.files.destinations import check_folder
from boardlab.files.disk import read_bytes, write_whole, zipped
from boardlab.language import ENGLISH, best_language, in_language, language_codes

if TYPE_CHECKING:
    from boardlab.classroom.reports.report import Report


@dataclass(frozen=True)
class Day:
    """One class, seated for one lesson."""

    source: Source
    class_name: str
    seats: list[Seat]
    folder: Path
    edition: EditionPath = None
    gone: Sequence[Seat] = ()  # Of students who left after the class had played.
    news: Sequence[str] = field(default=(), compare=False)  # Who left and who joined.
    language: str = ENGLISH  # Of what the class is shown and given. What is for the teacher alone is English.

    @classmethod
    def seated(
        cls,
        source: Source,
        class_name: str,
        students: Sequence[Person | str],
        folder: Path,
        tables: int | None = None,
        edition: EditionPath = None,
        same: Mapping[str, str] | None = None,
        language: str = ENGLISH,
    ) -> "Day":
        """In a folder that was prepared before, students keep their tables and aliases if they can.

        `same` has the teacher's answers on who is who, as `Changes` takes them.
        """
        plan, class_name = source.plan, checked_class_name(class_name)
        checked_language(language)
        for part in (folder, folder / STUDENTS, (folder / SEATING).parent):
            check_folder(part)
        earlier, gone = seats_in(folder / SEATING), seats_in(folder / LEFT)
        if not fits([*earlier, *gone], class_name, plan.number, plan.room):
            raise BadFile(f"{folder} was prepared for another class or lesson. Choose another folder.")
        people = [Person(student) if isinstance(student, str) else student for student in students]
        changes, played = Changes(earlier, gone, people, same or {}), bool(earlier) and _has_records(folder)
        # Two classes get one name if their lists were both exported as roster.csv.
        if changes.is_another_class:
            advice = "If these are two classes, give each a name and a folder of its own."
            if played:
                raise BadFile(f"{folder} holds the games of other students than this list's. {advice}")
            replaced = f"{folder.name} had seated other students, whom this list replaces. {advice}"
            warn(replaced, BoardlabWarning, 2)
        if played and changes.doubts:
            raise Unanswered(changes)
        seats = seat_class(plan, class_name, changes.people, tables, changes.seats, changes.gone, played)
        gone = changes.gone if played else []
        return cls(source, class_name, seats, folder, edition, tuple(gone), changes.in_words(), language)

    @classmethod
    def reopen(cls, folder: Path) -> "Day":
        about, seats = read_about(folder), read_seating(folder / SEATING)
        source, name = find_lesson(about.lesson), checked_class_name(about.class_name)
        edition = folder / EDITION if about.own_edition else None
        language = best_language([about.language])  # Another computer may have had more catalogs.
        return cls(source, name, seats, folder, edition, tuple(seats_in(folder / LEFT)), language=language)

    @property
    def people(self) -> list[Person]:
        return [seat.person for seat in in_list_order(self.seats)]

    @property
    def settings(self) -> dict[str, str]:
        """What was typed for the lesson's own parameters."""
        typed = read_entries(self.folder / SETTINGS_FILE)
        return {name: value for name, value in typed.items() if name in self.source.own_defaults}

    @cached_property
    def tables(self) -> dict[int, list[Seat]]:
        return {table: list(seats) for table, seats in groupby(self.seats, lambda seat: seat.table)}

    @property
    def _listed(self) -> dict[int, int]:
        """How many aliases each table needs. That of a student who has left may lie among them."""
        plan = self.source.plan
        names_at = {table: aliases(self.class_name, plan.number, table, plan.room) for table in self.tables}
        return {
            table: max(names_at[table].index(seat.alias) for seat in seats) + 1
            for table, seats in self.tables.items()
        }

    @property
    def parameters(self) -> dict[str, Any]:
        named = {"class_name": self.class_name} if "class_name" in self.source.defaults else {}
        return named | ({"edition": str(self.edition)} if self.edition else {})

    def write(self, with_report: bool = True) -> None:
        """No game is touched, and neither is a notebook that somebody may have worked in."""
        plan = self.source.plan
        lesson = plan.number if self.source.path in lesson_paths() else str(self.source.path.absolute())
        titles = {table: plan.box(plan.play_at(table), self.edition).game.title for table in self.tables}
        dealt = {table: it for table in self.tables if (it := deal(plan, self.class_name, table).treatment)}
        with in_language(self.language):
            seating_chart = page("seating.html", day=self, plan=plan, titles=titles, treatments=dealt)
        files: dict[str, str | bytes] = {
            SEATING: seating_csv(self.seats),
            ABOUT: About(FORMAT, self.class_name, str(lesson), bool(self.edition), self.language).as_json(),
            SEATING_CHART: seating_chart,
            HANDOUT: handout_html(self.source, self.edition, self.language),
        }
        for code in language_codes():
            files |= {
                f"{IN_EACH_LANGUAGE}/{kind}-{code}.html": self.to_print(kind, code)
                for kind in self.printables
            }
        if with_report:
            from boardlab.classroom.reports.report import Report

            report = Report.run(self.source, self.parameters, ("notebook",), self.language)
            files[LESSON_PLAN] = report.html("teacher")
            files[TO_PROJECT] = report.html("slides")
        if self.gone:
            files = {LEFT: seating_csv(self.gone)} | files  # First, so that a failure loses nobody's seat.
        if self.edition:
            files[EDITION] = read_bytes(self.edition, what="edition", limit=LARGEST_FILE)
        if self._is_untouched(further := f"go-further/{self.source.path.name}"):
            files[further] = student_notebook(self.source, self.language)
            imported = own_files(self.source, self.source.without("teacher"))
            files |= {f"go-further/{name}": content for name, content in imported.items()}
        files |= {f"{STUDENTS}/{name}": content for name, content in own_files(self.source).items()}
        for name, content in files.items():
            write_whole(self.folder / name, content)
        if not self.gone:
            (self.folder / LEFT).unlink(missing_ok=True)
        (self.folder / HANDED_IN).mkdir(exist_ok=True)
        edition = Path(EDITION).name if self.edition else None
        write_table_notebooks(
            self.folder / STUDENTS, self.source, self.class_name, self._listed, edition, self.language
        )

    def _is_untouched(self, notebook: str) -> bool:
        path, as_written = (
            self.folder / notebook,
            (student_notebook(self.source, it) for it in language_codes()),
        )
        return not path.exists() or path.read_bytes() in map(str.encode, as_written)

    @property
    def printables(self) -> list[str]:
        """The pages that there are in each language."""
        return ["handout", *["note-for-families"] * bool(note_for_families(self.source))]

    def to_print(self, kind: str, language: str) -> str:
        if kind == "handout":
            return handout_html(self.source, self.edition, language)
        return families_html(self.source, language)

    def zip_for_students(self) -> bytes:
        """Its folder is named for the class and the lesson, so that periods sit side by side on a laptop."""
        name = slug(f"{self.class_name} lesson {self.source.plan.number}")
        shared = (path for path in (self.folder / STUDENTS).glob("[!.]*") if path.is_file())
        files = {path.name: path.read_bytes() for path in shared} | own_files(self.source)
        return zipped({f"{name}/{part}": content for part, content in files.items()})

    def rehearse(self) -> None:
        """The report and the gradebook that a class of bots would bring."""
        self.report(self.let_bots_play(), self.folder / REHEARSAL / "report.html")

    def report(self, saves: Path, output: Path, **own: str) -> "Report":
        """The class's report, with its gradebook beside it."""
        from boardlab.classroom.reports.writing import write_report

        parameters = self.parameters | own | {"saves": str(saves)}
        files = self.folder / SEATING, output.with_name("gradebook.csv")
        return write_report(self.source, output, parameters, "teacher", *files, language=self.language)

    def share(self, language: str) -> Path:
        """The students' version of the class's report, in any language. Returns its file."""
        from boardlab.classroom.reports.writing import write_report

        output = (self.folder / TO_SHARE).with_stem(f"{Path(TO_SHARE).stem}-{checked_language(language)}")
        parameters = self.parameters | {"saves": str(self.folder / HANDED_IN)}
        write_report(self.source, output, parameters, "students", self.folder / SEATING, language=language)
        return output

    def project(self) -> None:
        """The slides once more, with the period's settings."""
        from boardlab.classroom.reports.writing import write_report

        parameters = self.parameters | self.settings
        write_report(self.source, self.folder / TO_PROJECT, parameters, "slides", language=self.language)

    def let_bots_play(self) -> Path:
        """Bots play every table, with made-up predictions. Returns the folder of their saves."""
        plan, saves = self.source.plan, self.folder / REHEARSAL / "saves"
        for stale in saves.glob("rehearsal-table-*.json"):
            stale.unlink()
        for table, students in self._listed.items():
            sheet = Sheet.for_bots(plan, self.class_name, table, students)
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


def seats_in(path: Path) -> list[Seat]:
    return read_seating(path) if path.exists() else []


def _has_records(folder: Path) -> bool:
    """Whether anything is known of the students by their aliases, which must then stay theirs."""
    has_games = any(folder / REHEARSAL not in path.parents for path in folder.rglob("*.json"))
    return has_games or any((folder / part).exists() for part in (GRADEBOOK, LIVE))
