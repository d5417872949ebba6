"""Does each lesson's game fit a period, and does its report take time in proportion to its work?

python benchmarks/lessons.py [play] [reports] [class] [records]
"""

import sys
import tempfile
import time
import tracemalloc
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from tune_politraces import PERIOD, TURN, Timed

from boardlab.classroom.desk.class_folder import HANDED_IN
from boardlab.classroom.desk.day import Day
from boardlab.classroom.desk.record_pages import scores
from boardlab.classroom.desk.records import Records
from boardlab.classroom.desk.term import term_csv
from boardlab.classroom.lessons.source import Source, lesson_paths, read_source
from boardlab.classroom.reports.writing import write_report
from boardlab.classroom.roster.class_list import ClassList
from boardlab.engine.luck import child_seed
from boardlab.engine.setup import seat

GAMES = 300
STUDENTS = 31


def play(lessons: list[Source], folder: Path) -> None:
    """Under the assumed times of tune_politraces.py. No class has been timed."""
    for plan in (lesson.plan for lesson in lessons):
        for game in plan.games:
            setup, seconds = seat(plan.box(game), bots=plan.bots(game.game)), []
            for number in range(GAMES):
                table = Timed(setup, child_seed(0, number))
                table.play_out()
                seconds.append(table.seconds + table.turn * TURN)
            print(
                f"Lesson {plan.number:2}, {game.game} at {plan.table_size} seats: "
                f"{mean(seconds) / 60:.1f} minutes on average; "
                f"{mean(length <= PERIOD for length in seconds):.0%} fit 16 (target 90%)"
            )


def timed(work, *arguments) -> float:
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def reports(lessons: list[Source], folder: Path) -> None:
    for lesson in lessons:
        games = lesson.defaults["games"]
        fifth, whole = (
            timed(write_report, lesson, folder / "report.html", {"games": count})
            for count in (games // 5, games)
        )
        print(
            f"Lesson {lesson.plan.number:2}: {whole:.1f} s with its {games} games, "
            f"{whole / fifth:.1f} times as long as with a fifth of them (in proportion: at most 5)"
        )


def class_size(lessons: list[Source], folder: Path) -> None:
    """With few simulated games, so that the class's own share of the work shows."""

    def whole_day(lesson: Source, students: int) -> None:
        names = [f"Student {number}" for number in range(students)]
        day = Day.seated(lesson, "Made up", names, folder / f"{lesson.plan.number}-{students}")
        day.write(with_report=False)
        day.report(day.let_bots_play(), day.folder / "report.html", games="40")

    for lesson in {lesson.plan.games[0].game: lesson for lesson in reversed(lessons)}.values():
        usual, tenfold = (timed(whole_day, lesson, students) for students in (STUDENTS, 10 * STUDENTS))
        print(
            f"Lesson {lesson.plan.number:2}: seating, play, report and gradebook for {10 * STUDENTS} "
            f"students take {tenfold / usual:.1f} times as long as for {STUDENTS} (in proportion: 10)"
        )


def records(lessons: list[Source], folder: Path) -> None:
    """All that a teacher does with a class's records. No lesson is run, as its time would hide the growth."""

    def cost(students: int, is_traced: bool) -> float:
        rows = [
            f'"Family{number}, Given",{5000 + number},s{number}@example.org' for number in range(students)
        ]
        export = "\n".join(["Student,ID,Email", *rows]).encode()
        first, second = (Path(tempfile.mkdtemp(dir=folder)) for _ in range(2))

        def prepare(lesson: Source, data: bytes, where: Path) -> Day:
            people = [entry.person for entry in ClassList(data, "list.csv").students]
            day = Day.seated(lesson, "Made up", people, where)
            day.write(with_report=False)
            return day

        prepare(lessons[0], export, first).let_bots_play().replace(first / HANDED_IN / "bots")
        if is_traced:
            tracemalloc.start()
        began = time.process_time()
        day = prepare(lessons[0], export.replace(b"0, Given", b"0, Corrected"), first)
        kept = Records(day)
        scores(kept, kept.enter({}, {seat.alias: "5" for seat in day.seats}), "")
        kept.export(export, "export.csv")
        term_csv([day, prepare(lessons[1], export, second)])
        spent, peak = time.process_time() - began, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak / 1e6 if is_traced else spent

    cost(5, False)  # Imports and templates are loaded only once.
    for is_traced, rounds, unit in ((False, 5, "s of CPU"), (True, 1, "MB at the peak")):
        runs = [{size: cost(size, is_traced) for size in (10, 100, 1000)} for _ in range(rounds)]
        costs = {size: median(run[size] for run in runs) for size in runs[0]}
        for (_, before), (size, after) in pairwise(costs.items()):
            print(
                f"Records of {size} students: {after:.2f} {unit}, {after / before:.1f} times the size before"
            )


PARTS = {"play": play, "reports": reports, "class": class_size, "records": records}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or PARTS:
            PARTS[part]([read_source(path) for path in lesson_paths()], Path(scratch))
