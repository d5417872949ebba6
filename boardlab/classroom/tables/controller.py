"""A table's whole period, page by page. It needs no class list, and no library that a browser lacks."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from boardlab.classroom.lessons.plan import Plan
from boardlab.classroom.roster.aliases import (
    MOST_TABLES,
    aliases,
    checked_alias,
    checked_class_name,
    class_key,
)
from boardlab.classroom.tables import pages
from boardlab.classroom.tables.period import ATTENDANCE, Period, Sheet, Student
from boardlab.engine.match import Match
from boardlab.engine.parse_numbers import typed_number
from boardlab.errors import BadFile, BadSetup, whole_number
from boardlab.files.schema import checked
from boardlab.language import tr
from boardlab.screens.controller import Download, Press
from boardlab.screens.markup import Html
from boardlab.screens.saved_game import SavedGame
from boardlab.screens.saves import SaveFolder, exists

MOST_OFFERED = 4


class TableGiven(NamedTuple):
    """What a notebook or a page says of its table. Another class may still sit down at it."""

    plan: Plan | None = None
    class_name: str | None = None
    number: int | None = None
    students: int | None = None  # How many aliases the seating chart has at this table.
    edition: Path | None = None


class TableController(SavedGame):
    plan: Plan
    sheet: Sheet
    period: Period

    def __init__(self, plans: Sequence[Plan], given: TableGiven, saves: SaveFolder | None = None) -> None:
        super().__init__(saves)
        self._given, first = given, given.plan or plans[0]
        self._plans = {str(plan.number): plan for plan in (*plans, first)}
        self._typed = {
            "lesson": str(first.number),
            "class_name": given.class_name or "",
            "table": str(given.number or ""),
        }
        self._waiting: list[str] = []  # Those who have yet to predict.
        self._reviews: dict[str, dict[str, Any]] = {}
        self._reviewed = ""
        # A finished game may hold typed answers, so only its own class is offered it.
        self._earlier = [game for game in self._earlier_games() if not game.finished][:MOST_OFFERED]
        self.showing = "which"
        if given.plan and given.class_name is not None and given.number is not None:
            self._sit_down(given.plan, given.class_name, given.number)

    # Which table, and which game

    def _earlier_games(self) -> Iterator[pages.Earlier]:
        """The latest first."""
        for saved in self.saves.saved_games():
            with suppress(BadFile, LookupError, TypeError):
                sheet = checked(saved.content["classroom"]["sheet"], Sheet)
                if str(sheet.lesson) in self._plans:
                    yield pages.Earlier(saved.path, sheet, saved.round, saved.finished)

    def _sit_down(self, plan: Plan, class_name: str, number: int) -> None:
        name, table = checked_class_name(class_name), whole_number(tr("The table"), number, 1, MOST_TABLES)
        self.plan, self.sheet = plan, Sheet(name, plan.number, table)
        self._leave_game()
        self._listed = self._students or self.plan.table_size
        here = [
            it for it in self._earlier_games() if (it.sheet.lesson, it.sheet.table) == (plan.number, table)
        ]
        ours = [game for game in here if class_key(game.sheet.class_name) == class_key(name)]
        # The class that came after the notebook's own finds its game here after Run All.
        others = [
            game
            for game in here
            if game not in ours and not game.finished and self._is_given_table and self._given.class_name
        ]
        self._earlier = (ours + others)[:MOST_OFFERED]
        self.showing = "earlier" if self._earlier else "who"

    def _leave_game(self) -> None:
        self.open_game(None)
        self.file, self._reviews = None, {}

    @property
    def _is_given_table(self) -> bool:
        plan, class_name, number, *_ = self._given
        same_class = class_name is None or class_key(class_name) == class_key(self.sheet.class_name)
        return same_class and number in (None, self.sheet.table) and plan in (None, self.plan)

    @property
    def _students(self) -> int | None:
        return self._given.students if self._is_given_table else None

    def do_sit_down(self, press: Press) -> None:
        self._typed |= press.fields
        number = typed_number(tr("The table"), self._typed["table"].strip())
        self._sit_down(self._plans[self._typed["lesson"]], self._typed["class_name"], number)

    def do_another_class(self, _: Press) -> None:
        self._leave_game()
        self._earlier, self._typed["class_name"], self.showing = [], "", "which"

    def do_go_on(self, press: Press) -> None:
        self.go_on_with(self._earlier[int(press.value)].path)

    def do_take_back(self, _: Press) -> None:
        assert self.file
        self.go_on_with(self.file.path)

    def go_on_with(self, path: Path) -> None:
        period = Period.of(self.saves.reopen(path), path.name, keep_frames=True)
        self.plan, self.sheet, self.period = self._plans[str(period.sheet.lesson)], period.sheet, period
        self._leave_game()
        self._listed, self.showing = max(len(self.sheet.students) - len(self._guests), 1), "ready"
        self.keep_in(path, period.match)
        if self.sheet.locked:
            self._play()

    # Who is here, and what they predict

    @property
    def _names(self) -> list[str]:
        return aliases(self.sheet.class_name, self.sheet.lesson, self.sheet.table, self.plan.room)

    @property
    def _guests(self) -> list[str]:
        """Students who have moved here from another table."""
        return [alias for alias in self.sheet.students if alias not in self._names]

    def do_guest(self, press: Press) -> None:
        """They take a seat that is free, and otherwise share the last."""
        if self.sheet.locked:
            self._correct(press.fields)
        else:
            self._note_who_is_here(press.fields)
        alias = checked_alias(press.fields["guest"])
        seats = self.period.match.players if self.sheet.locked else self._names[: self.plan.table_size]
        if alias in self.sheet.here:
            raise BadSetup(tr("{alias} is at this table already.", alias=alias))
        taken = {student.seat for student in self.sheet.here.values()}
        seat = next((name for name in (alias, *seats) if name in seats and name not in taken), seats[-1])
        if self.sheet.locked:
            self.period.arrive(alias, seat)
        else:
            self._listed = max(self._listed, self._names.index(alias) + 1 if alias in self._names else 0)
            self.sheet.student(alias).seat = seat
        self.sheet.students[alias].attendance = "present"

    def do_correct(self, press: Press) -> None:
        if press.fields.get("guest", "").strip():
            self.do_guest(press)
        else:
            self._correct(press.fields)
        self.showing = "game"

    def _correct(self, fields: Mapping[str, str]) -> None:
        for alias in [*self._names, *self._guests]:
            before = self.sheet.students.get(alias, Student()).attendance
            for attendance in ATTENDANCE:
                if fields.get(f"attendance {alias}") == attendance != before:
                    self.period.correct(self.plan, alias, attendance)

    def do_more(self, press: Press) -> None:
        self._note_who_is_here(press.fields)
        self._listed = self.plan.most_students

    def _note_who_is_here(self, fields: Mapping[str, str]) -> None:
        before, listed = self.sheet.students, self._names[: self._listed]
        here = [alias for alias in [*listed, *self._guests] if f"here {alias}" in fields]
        noted = replace(self.sheet, students={alias: Student() for alias in listed})
        for alias in here:
            student = noted.student(alias)
            student.attendance, student.seat = "present", fields[f"seat {alias}"]
            student.prediction = before.get(alias, Student()).prediction
        self.sheet.students = noted.students

    def do_attend(self, press: Press) -> None:
        if press.fields.get("guest", "").strip():  # Enter in that field presses this button.
            self.do_guest(press)
        else:
            self._note_who_is_here(press.fields)
        if not any(student.seat for student in self.sheet.here.values()):
            raise BadSetup(tr("Check the alias of everybody who is here. At least one of you needs a seat."))
        self._begin()

    def do_alone(self, press: Press) -> None:
        alias, sheet = press.value, self.sheet
        students = {alias: Student("present", alias)}
        self.sheet = Sheet(sheet.class_name, sheet.lesson, sheet.table, students=students, alone=alias)
        self.file = None
        self._begin()

    def _begin(self) -> None:
        self.sheet.date = self.sheet.date or time.strftime("%Y-%m-%d %H:%M")
        edition = self._given.edition if self._given.plan in (None, self.plan) else None
        self.period = Period.begin(self.plan, self.sheet, edition, keep_frames=True)
        match = self.period.match
        if self.file:  # The table went back to change who is here, so this replaces a game not yet played.
            match.id, match.revision = self.file.match.id, self.file.match.revision
            self.file.match = match
        else:
            self.keep_in(_unused(self.saves.path / self.sheet.file_name), match)
        self._ask([alias for alias, student in self.sheet.here.items() if student.prediction is None])

    def _ask(self, waiting: list[str]) -> None:
        self._waiting, self.showing = waiting, "predict" if waiting else "ready"

    def do_predict(self, press: Press) -> None:
        if press.value:
            self.sheet.students[self._waiting[0]].prediction = int(press.value)
        self._ask(self._waiting[1:])

    def do_predict_again(self, press: Press) -> None:
        if not self.sheet.locked:
            self._ask([press.value])

    def do_start(self, _: Press) -> None:
        self.sheet.locked = True
        self._play()

    # The game, and after it

    @property
    def shows_game(self) -> bool:
        return super().shows_game and self.showing == "game"

    def _play(self) -> None:
        self.open_game(self.period.on_show, guided=False if self.period.rematch else None)
        assert self.game
        self.game.end_html, self.showing = self._ending, "game"

    def _ending(self, match: Match) -> str:
        if match is self.period.rematch:
            return pages.side_by_side(self.plan, self.period, match)
        return pages.result(self.plan, self.period, self.saves.warning)

    def before_saving(self) -> None:
        if self.game:
            playback, match = self.game.playback, self.game.match
            if playback.frame.time_called and match.is_over and playback.bots_are_playing:
                playback.skip()  # After the bell, nobody has time to watch bots play what is left.
            if match.is_over and match is self.period.match:
                match.allow_undo = False  # Its result code is about to go to the teacher.
        if self.file:
            self.period.pack()

    def do_arrive(self, press: Press) -> None:
        self.period.arrive(press.value, press.fields[f"seat {press.value}"])
        self.showing = "game"

    def do_bell(self, _: Press) -> None:
        self.period.on_show.call_time()
        self.showing = "game"

    def do_rematch(self, _: Press) -> None:
        self.period.begin_rematch(self.plan, keep_frames=True)
        self._play()

    def do_review(self, press: Press) -> None:
        from boardlab.charts.reviews import review_figures  # The laboratory would slow every table's start.

        def say_progress(done: int, total: int) -> None:
            self.say_busy(
                tr("Playing your game on from every turn, many times over… {done:.0%}", done=done / total)
            )

        seats = self.period.seats_of_students
        if not self._reviews:
            self.showing = "game"  # Progress is drawn meanwhile, and there is no chart yet.
            say_progress(0, 1)
            self._reviews = review_figures(self.period.match, seats, say_progress)
        self._reviewed, self.showing = press.value or seats[0], "review"

    def do_typed(self, press: Press) -> None:
        for alias, student in self.sheet.here.items() if self.game else ():
            student.write(press.fields.get(f"answer {alias}", student.answer))

    def do_download(self, press: Press) -> Download:
        self.do_typed(press)
        self.period.pack()
        return super().do_download(press)

    # Pages

    def take(self, press: Press) -> Download | None:
        download = super().take(press)
        if press.action == "language":
            self._reviews = {}  # Their words are in the language that was left.
            if self.showing == "review":
                super().take(Press(press.viewer, "review", self._reviewed, steps=[self.step]))
        return download

    def do_show(self, press: Press) -> None:
        self.do_typed(press)
        self.showing = press.value

    def page(self) -> Html:
        if self.showing == "which":
            return pages.which(list(self._plans.values()), self._typed, self._earlier)
        plan, sheet, names = self.plan, self.sheet, self._names
        everybody = names[: self._students or plan.most_students]
        match self.showing:
            case "earlier":
                return pages.earlier(plan, sheet, self._earlier)
            case "who":
                return pages.who(
                    plan, sheet, names[: self._listed], self._guests, self._listed < len(everybody)
                )
            case "alone":
                return pages.alone(plan, sheet, everybody)
            case "predict":
                return pages.predict(plan, pages.where_we_are(plan, sheet), self._waiting[0], not sheet.alone)
            case "ready":
                return pages.ready(plan, self.period)
            case "game" if self.game:
                all_here = bool(sheet.alone) or set(everybody) <= set(sheet.here)
                return pages.strip(plan, self.period, self.game.playback, all_here)
            case "late":
                return pages.late(plan, self.period, everybody + self._guests)
            case "attendance":
                return pages.attendance(plan, sheet, list(dict.fromkeys([*everybody, *sheet.students])))
            case "bell":
                return pages.bell(plan, self.period)
            case "rematch":
                return pages.rematch(plan, self.period)
            case "review":
                return pages.review(plan, self.period, self._reviewed, self._reviews[self._reviewed])
            case "hand_in" if self.file:
                return pages.hand_in(
                    plan, self.period, self.saves.describe(self.file.path), self.saves.warning
                )
        return Html()


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-game-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not exists(name))
