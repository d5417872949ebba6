"""What a class's folder holds. Folders from an earlier year must still open, so these names last."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from boardlab.classroom.reports.entries import CORRECTIONS, SETTINGS
from boardlab.errors import BadFile
from boardlab.files.disk import read_bytes
from boardlab.files.schema import checked
from boardlab.language import ENGLISH

FORMAT = 1
LARGEST_ABOUT = 10_000

STUDENTS, TEACHER = "for-students", "teacher-only"
HANDOUT = f"{STUDENTS}/handout.html"
IN_EACH_LANGUAGE = "in-each-language"  # The handout and the note for families, since a class is mixed.
GAMES = (f"{STUDENTS}/games", "go-further/games")  # Of tables that played in the folder itself.
EDITION = f"{STUDENTS}/edition.toml"
ABOUT = f"{TEACHER}/.about"  # The class and the lesson, for opening the folder again.
SEATING = f"{TEACHER}/seating.csv"
LEFT = f"{TEACHER}/left.csv"  # The seats of students who left after the class had played.
SETTINGS_FILE, ATTENDANCE_FILE = f"{TEACHER}/{SETTINGS}", f"{TEACHER}/{CORRECTIONS}"
SEATING_CHART = f"{TEACHER}/seating-chart.html"
LESSON_PLAN = f"{TEACHER}/lesson-plan.html"
TO_PROJECT = f"{TEACHER}/to-project.html"  # The slides.
REHEARSAL = f"{TEACHER}/rehearsal"
HANDED_IN = f"{TEACHER}/handed-in"
REMOVED = f"{TEACHER}/removed"
LIVE = f"{TEACHER}/.live"  # A live class: its keys, its step, and who has which seat.
CLASS_REPORT = f"{TEACHER}/class-report.html"
CLASS_SLIDES = f"{TEACHER}/class-slides.html"
TO_SHARE = f"{TEACHER}/to-share.html"
GRADEBOOK = f"{TEACHER}/gradebook.csv"

# What a teacher is told of, in the order in which they need it.
BEFORE_CLASS = {
    LESSON_PLAN: "Read: the timed plan, the answer key and the rubric",
    SEATING_CHART: "Print: who sits where, under which alias",
    HANDOUT: "Print: one page for each student",
    STUDENTS: "Copy to the laptops: a notebook for each table",
    TO_PROJECT: "Project: the slides, which take result codes",
    f"{REHEARSAL}/report.html": "The rehearsal's report",
    f"{REHEARSAL}/gradebook.csv": "The rehearsal's gradebook",
}
AFTER_CLASS = {
    CLASS_REPORT: "The class's report, with the answer key",
    TO_SHARE: "The students' version, without it",
    CLASS_SLIDES: "The slides, with the class in them",
    GRADEBOOK: "The gradebook",
}


@dataclass(frozen=True)
class About:
    format: int
    class_name: str
    lesson: str  # Its number, or the path of a teacher's own.
    own_edition: bool
    language: str = ENGLISH  # Of what the class is shown and given.

    def as_json(self) -> str:
        return json.dumps(asdict(self))


def read_about(folder: Path) -> About:
    data = read_bytes(folder / ABOUT, what="class", limit=LARGEST_ABOUT)
    try:
        content = json.loads(data)
        if content["format"] <= FORMAT:
            return checked(content, About)
    except (ValueError, TypeError, KeyError, RecursionError, BadFile):
        raise BadFile(f"{folder / ABOUT} is damaged. Prepare the class again.") from None
    raise BadFile(f"{folder} is in a newer format than this boardlab reads ({FORMAT}). Update boardlab.")
