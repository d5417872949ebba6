"""After the period: the files that came in, and each student's attendance, answer and score."""

from collections.abc import Mapping
from functools import cached_property
from itertools import count
from pathlib import Path

from boardlab.classroom.desk.class_folder import (
    ATTENDANCE_FILE,
    CLASS_REPORT,
    GRADEBOOK,
    HANDED_IN,
    REMOVED,
    SETTINGS_FILE,
)
from boardlab.classroom.desk.day import Day
from boardlab.classroom.reports.collect import HandedIn, collect, files_in
from boardlab.classroom.reports.entries import read_entries, write_entries
from boardlab.classroom.reports.export import Scored, with_scores
from boardlab.classroom.reports.gradebook import SCORE, Gradebook, student_lines
from boardlab.classroom.reports.score_sheets import ScoreSheet
from boardlab.classroom.roster.cells import tidy
from boardlab.classroom.roster.seating import in_list_order
from boardlab.classroom.tables.period import ATTENDANCE, Period
from boardlab.errors import BadFile, BadSetup, unknown
from boardlab.files.disk import write_whole
from boardlab.files.schema import UNPRINTABLE


class Records:
    """The handed-in files are read once, so make a new one to see a file that was added by hand."""

    def __init__(self, day: Day) -> None:
        self.day, self.folder = day, day.folder

    # The tables' files

    @cached_property
    def files(self) -> HandedIn:
        folder = self.folder / HANDED_IN
        return collect(folder, self.day.source.plan, self.day.class_name) if folder.is_dir() else HandedIn()

    @property
    def periods(self) -> list[Period]:
        return self.files.for_gradebook(self.day.source.plan.number)

    @property
    def on_paper(self) -> list[ScoreSheet]:
        return list(self.files.on_paper.values())

    def names_in(self, part: str) -> list[str]:
        return [name for name, _ in files_in(self.folder / part)] if (self.folder / part).is_dir() else []

    def add(self, name: str, content: bytes) -> None:
        keep(self.folder / HANDED_IN, name, content)
        self._files_changed()

    def remove(self, name: str) -> None:
        """The file is only moved, so that a wrong click loses no game."""
        self._move(name, HANDED_IN, REMOVED)

    def put_back(self, name: str) -> None:
        self._move(name, REMOVED, HANDED_IN)

    def choose(self, name: str) -> None:
        """Of one table's games, count this one alone."""
        rivals = next((names for names in self.files.rivals() if name in names), None)
        if rivals is None:
            raise BadSetup(unknown("game", name, [name for names in self.files.rivals() for name in names]))
        for other in rivals:
            if other != name:
                self.remove(other)

    def _move(self, name: str, source: str, target: str) -> None:
        """Earlier copies of its game go along, or one of them would count in its place."""
        if name not in self.names_in(source):
            raise BadSetup(unknown("file", name, self.names_in(source)))
        copies = self.files.copies if source == HANDED_IN else {}
        for each in (name, *(copy for copy, later in copies.items() if later == name)):
            path = self.folder / source / each
            keep(self.folder / target, path.name, path.read_bytes())
            path.unlink()
        self._files_changed()

    def _files_changed(self) -> None:
        vars(self).pop("files", None)

    @property
    def report_is_stale(self) -> bool:
        report, handed_in = self.folder / CLASS_REPORT, self.folder / HANDED_IN
        inputs = [handed_in, *handed_in.rglob("[!.]*"), self.folder / SETTINGS_FILE]
        latest = max((path.stat().st_mtime for path in inputs if path.exists()), default=0)
        return report.exists() and report.stat().st_mtime < latest

    # The students

    def gradebook(self) -> Gradebook:
        corrected = read_entries(self.folder / ATTENDANCE_FILE)
        return Gradebook(self.folder / GRADEBOOK, self.day.seats, self.periods, corrected, self.on_paper)

    def enter(self, attendance: Mapping[str, str], scores: Mapping[str, str]) -> Gradebook:
        """Both go by alias. An empty attendance goes back to what the table said. Writes the gradebook."""
        for word in attendance.values():
            if word not in ("", *ATTENDANCE):
                raise BadSetup(unknown("attendance", word, ATTENDANCE))
        if attendance:
            said = {
                line["alias"]: line["attendance"]
                for line in student_lines(self.day.seats, self.periods, {}, self.on_paper)
            }
            corrected = read_entries(self.folder / ATTENDANCE_FILE) | dict(attendance)
            kept = {alias: word for alias, word in corrected.items() if word not in ("", said.get(alias))}
            write_entries(self.folder / ATTENDANCE_FILE, kept)
        book = self.gradebook()
        for alias, score in scores.items():
            book.lines[alias][SCORE] = UNPRINTABLE.sub("", tidy(score))
        book.write()
        return book

    def alias_of(self, student: str) -> str:
        """From a name, an alias, an ID or an email."""
        wanted = tidy(student).casefold()
        found = [
            seat.alias
            for seat in self.day.seats
            if wanted and wanted in map(str.casefold, (seat.name, seat.alias, seat.id, seat.email))
        ]
        if len(found) > 1:
            raise BadSetup(f"{student} could be {' or '.join(found)}. Give the alias.")
        if not found:
            raise BadSetup(unknown("student", student, [seat.name for seat in self.day.seats]))
        return found[0]

    def export(self, data: bytes, name: str, out_of: str = "") -> Scored:
        seats, lines = in_list_order(self.day.seats), self.gradebook().lines
        people, scores = [seat.person for seat in seats], [lines[seat.alias][SCORE] for seat in seats]
        return with_scores(
            data, name, f"boardlab lesson {self.day.source.plan.number}", people, scores, out_of
        )


def keep(folder: Path, name: str, content: bytes) -> Path:
    """Two laptops may give different files one name, and neither must replace the other."""
    first = folder / Path(name).name
    if first.parent != folder or first.name.startswith("."):
        raise BadFile(f"Cannot keep a file called {name!r}. Give it another name.")
    names = (first.with_stem(f"{first.stem} ({number})") if number else first for number in count())
    kept = next(path for path in names if not path.exists() or path.read_bytes() == content)
    if not kept.exists():
        write_whole(kept, content)
    return kept
