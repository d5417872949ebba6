"""The slow work of a live class. Each job runs in a process of its own, so that no student waits for it.

python -m boardlab.classroom.live.jobs JOB FOLDER
"""

import asyncio
import json
import os
import sys
from pathlib import Path
from typing import Any

from boardlab.classroom.desk.class_folder import (
    ABOUT,
    CLASS_REPORT,
    CLASS_SLIDES,
    FORMAT,
    GRADEBOOK,
    LEFT,
    REHEARSAL,
    SEATING,
    SETTINGS_FILE,
    TEACHER,
    TO_SHARE,
    About,
)
from boardlab.classroom.desk.day import Day, seats_in
from boardlab.classroom.desk.records import Records
from boardlab.classroom.live.live_class import EVERYBODY, STAFF, LiveClass
from boardlab.classroom.live.opening import open_class
from boardlab.classroom.reports.entries import read_entries, write_entries
from boardlab.classroom.reports.gradebook import Gradebook
from boardlab.classroom.roster.seating import Seat, seating_csv
from boardlab.errors import BoardlabError
from boardlab.files.disk import write_whole
from boardlab.language import ENGLISH
from boardlab.lazy import spare_a_slow_import

GAMES_IN_A_BAND = 200


class Job:
    def __init__(self, live: LiveClass, name: str) -> None:
        self.live, self.name = live, name
        self.result: Any = None
        self.problem, self.runs = "", 0  # `runs` counts those that have succeeded.
        self._task: asyncio.Task[None] | None = None
        self._is_wanted = False

    @property
    def is_running(self) -> bool:
        return self._task is not None and not self._task.done()

    def start(self) -> None:
        """If it is running already, it runs once more afterward, on the class as it then stands."""
        self._is_wanted = True
        if not self.is_running:
            self._task = asyncio.create_task(self._run())

    async def _run(self) -> None:
        command = [sys.executable, "-m", __name__, self.name, str(self.live.folder)]
        while self._is_wanted:
            self._is_wanted = False
            process = await asyncio.create_subprocess_exec(
                *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE
            )
            said, complaint = await process.communicate()
            if process.returncode:
                self.problem = (
                    complaint.decode(errors="replace").strip().rpartition("\n")[2] or "It was stopped."
                )
            else:
                self.result, self.problem, self.runs = json.loads(said.splitlines()[-1]), "", self.runs + 1
        self._task = None
        if self.name == "report" and self.runs:
            self.live.slides = self.result
            self.live.announce(EVERYBODY)
        self.live.announce(STAFF)


def output(live: LiveClass, part: str) -> Path:
    """Where one of the files after class goes. A rehearsal's are kept apart."""
    return live.folder / (
        part.replace(TEACHER, f"{REHEARSAL}/live-report") if live.state.is_rehearsal else part
    )


def report(live: LiveClass) -> list[dict[str, Any]]:
    """Just what the desk makes of handed-in files. Returns what the console needs of each slide."""
    seats = _keep_for_the_desk(live)
    if live.source:
        day = Day(
            live.source,
            live.state.class_name,
            seats,
            live.folder,
            live.edition,
            language=live.state.language or ENGLISH,
        )
        made = day.report(live.saves, output(live, CLASS_REPORT), **live.state.parameters)
        write_whole(output(live, TO_SHARE), made.html("students"))
        write_whole(output(live, CLASS_SLIDES), made.html("slides"))
        needed = ("words", "notes", "poll", "ends_period")
        return [{name: getattr(slide, name) for name in needed} for slide in made.slides]
    periods, path = [table.period for table in live.tables.values()], output(live, GRADEBOOK)
    Gradebook(path, seats, periods, {}).write()
    return []


def update_gradebook(live: LiveClass) -> None:
    """An answer or a correction may have come since the report. No lesson is run, so this is quick."""
    if not live.source:
        report(live)
    elif not live.state.is_rehearsal:
        day = Day(live.source, live.state.class_name, _keep_for_the_desk(live), live.folder)
        Records(day).gradebook().write()


def _keep_for_the_desk(live: LiveClass) -> list[Seat]:
    """With these files, the desk opens the period as it does any other. Returns the seats."""
    state, folder = live.state, live.folder
    seats = seats_in(folder / SEATING)
    if state.is_walk_in:  # An alias is all the name that there is, until the teacher types one at the desk.
        named = [seat for seat in seats if seat.name != seat.alias]
        known = {seat.alias for seat in [*named, *seats_in(folder / LEFT)]}
        others = [
            Seat(it.listed_at, alias, alias) for alias, it in live.members.items() if alias not in known
        ]
        seats = sorted(named + others)
        write_whole(folder / SEATING, seating_csv(seats))
    if live.source and not state.is_rehearsal:
        write_entries(folder / SETTINGS_FILE, read_entries(folder / SETTINGS_FILE) | state.parameters)
        if state.is_walk_in and not (folder / ABOUT).exists():
            about = About(FORMAT, state.class_name, state.lesson, False, state.language or ENGLISH)
            write_whole(folder / ABOUT, about.as_json())
    return seats


def bands(live: LiveClass) -> dict[str, Any]:
    """For each game, the chart of bots' games that the class's lines are drawn over."""
    from boardlab import analysis

    figures, plan = {}, live.plan
    for play in plan.games:
        usual = plan.bots(play.game)
        bots = [usual[seat % len(usual)] for seat in range(max(plan.table_size, live.state.table_size))]
        settings = {
            "house_rules": plan.house_rules(play.game),
            "edition": plan.edition_for(play.game, live.edition),
        }
        runs = analysis.simulate(play.game, bots, games=GAMES_IN_A_BAND, progress=False, **settings)  # type: ignore[arg-type]
        amounts = runs.trajectories(play.asset).groupby("round")["amount"]
        figures[play.game] = {
            str(share): amounts.quantile(share / 100, "nearest").tolist() for share in (10, 25, 50, 75, 90)
        }
    return figures


if __name__ == "__main__":
    if hasattr(os, "nice"):
        os.nice(3)  # The students' presses come first.
    spare_a_slow_import()
    try:
        job: Any = {"report": report, "bands": bands}[sys.argv[1]]
        print(json.dumps(job(open_class(Path(sys.argv[2])))))
    except BoardlabError as error:
        sys.exit(str(error))
