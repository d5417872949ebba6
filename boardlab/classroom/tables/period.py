"""One table's period: its game, who was there, what they predicted and wrote, and the rematch.

All of it is in the game's save, so one file for each table comes back to the teacher.
"""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Annotated, Any, Literal, get_args

from boardlab.classroom.lessons.plan import MOST_OPTIONS, MOST_SEATS, EditionPath, Plan, Play
from boardlab.classroom.lessons.treatments import Treatment
from boardlab.classroom.roster.aliases import MOST_TABLES, aliases, table_seed
from boardlab.classroom.tables.dealing import deal
from boardlab.engine.box import Box, box_from_json
from boardlab.engine.match import Match
from boardlab.engine.saves.loading import decode_save
from boardlab.engine.saving import encode
from boardlab.engine.setup import Setup
from boardlab.errors import BadFile, BadSetup
from boardlab.files.schema import LONGEST_TEXT, UNPRINTABLE, checked, plain, refuse
from boardlab.language import tr
from boardlab.library import game_of_save

LONGEST_ANSWER = LONGEST_TEXT
Attendance = Literal["present", "late", "absent"]
ATTENDANCE: tuple[Attendance, ...] = get_args(Attendance)


@dataclass
class Student:
    attendance: Attendance = "absent"
    seat: str = ""  # The seat that they play or share. Somebody who watches and reports has none.
    prediction: Annotated[int, range(MOST_OPTIONS)] | None = None
    answer: str = ""
    bot_answers: int = 0  # Questions that a bot answered in their seat, in a live class.

    def write(self, text: str) -> None:
        """Pasted text may hold anything, and the save must still open."""
        self.answer = UNPRINTABLE.sub("", text).strip()[:LONGEST_ANSWER]


@dataclass
class Sheet:
    class_name: str
    lesson: int
    table: Annotated[int, range(1, MOST_TABLES + 1)]
    date: str = ""
    students: dict[str, Student] = field(default_factory=dict)  # By alias.
    alone: str = ""  # The alias of a student who was absent, and plays against bots.
    locked: bool = False  # Play has started, so predictions stand.
    rehearsal: bool = False
    question: str = ""  # What the students were asked to predict.
    treatment: str = ""  # The name of the one that the table was dealt.

    def set_up(self, plan: Plan, edition: EditionPath) -> tuple[Box, int]:
        """Note what the table is dealt. Returns its rules, and the table whose luck it shares."""
        play, treatment, first_table = deal(plan, self.class_name, self.table)
        self.question, self.treatment = plan.prediction, treatment.name if treatment else ""
        return plan.box(play, edition, treatment.house_rules if treatment else None), first_table

    @classmethod
    def for_bots(cls, plan: Plan, class_name: str, table: int, students: int) -> "Sheet":
        names = aliases(class_name, plan.number, table, plan.room)
        seated = {names[at]: Student("present", names[at % plan.table_size]) for at in range(students)}
        return cls(class_name, plan.number, table, students=seated, locked=True, rehearsal=True)

    @property
    def here(self) -> dict[str, Student]:
        return {alias: student for alias, student in self.students.items() if student.attendance != "absent"}

    def student(self, alias: str) -> Student:
        """Their entry, which is made if need be. On a full sheet it takes that of somebody who is away."""
        if alias not in self.students and len(self.students) >= MOST_SEATS:
            away = [name for name, student in self.students.items() if student == Student()]
            if not away:
                raise BadSetup(tr("A table takes at most {most} students.", most=MOST_SEATS))
            del self.students[away[-1]]
        return self.students.setdefault(alias, Student())

    @property
    def file_name(self) -> str:
        """The next class on this laptop, or next year's, gets a file of its own."""
        day = self.date.partition(" ")[0]
        return slug(f"{self.class_name} lesson {self.lesson} {day} table {self.table} {self.alone}") + ".json"


def slug(words: str) -> str:
    """Words as part of a file's name, on any system."""
    return re.sub(r"\W+", "-", words.lower()).strip("-")


@dataclass
class Period:
    match: Match
    sheet: Sheet
    rematch: Match | None = None

    @classmethod
    def begin(
        cls, plan: Plan, sheet: Sheet, edition: EditionPath = None, keep_frames: bool = False
    ) -> "Period":
        """Seats bear the table's aliases. A bot plays each one that no student has taken."""
        play, (box, first_table) = plan.play_at(sheet.table), sheet.set_up(plan, edition)
        names = aliases(sheet.class_name, plan.number, sheet.table, plan.room)[: plan.table_size]
        if sheet.alone and sheet.alone not in names:
            names[-1] = sheet.alone
        seated = {student.seat for student in sheet.students.values()}
        empty = [name for name in names if name not in seated]
        while plan.fewest_seats and empty and len(names) > plan.fewest_seats:
            names.remove(empty.pop())
        taken = () if sheet.rehearsal else seated
        usual = plan.bots(play.game)
        bots = [None if name in taken else usual[seat] for seat, name in enumerate(names)]
        seed = table_seed(sheet.class_name, plan.number, first_table, sheet.alone)
        match = Match.begin(
            Setup(box, tuple(names), tuple(bots), dict(box.game.bots)), seed, keep_frames=keep_frames
        )
        match.may_undo_luck = False
        return cls(match, sheet)

    @classmethod
    def of(cls, match: Match, name: str, keep_frames: bool = False) -> "Period":
        """What a save holds. `name` is the file's, for messages."""
        second = match.classroom.get("rematch")
        try:
            sheet = checked(match.classroom.get("sheet"), Sheet, "classroom.sheet")
            if len(sheet.students) > MOST_SEATS or not isinstance(second, str | None):
                refuse("classroom", "it has too many students, or a rematch that is no game.")
        except BadFile as error:
            raise BadFile(f"{name} is damaged {error}") from None
        if not second:
            return cls(match, sheet)
        return cls(
            match, sheet, decode_save(second.encode(errors="replace"), name, game_of_save, keep_frames)
        )

    @property
    def on_show(self) -> Match:
        return self.rematch or self.match

    @property
    def seats_of_students(self) -> list[str]:
        """A seat counts as a student's unless a bot has made most of their decisions for them."""
        players, inputs = self.match.players, self.match.record.inputs
        stood_in = {it.seat: it.bot_answers for it in self.sheet.students.values()}
        own = Counter(players[entry.seat] for entry in inputs if entry.kind == "person")
        # A seat that was taken from a bot stays the bot's result until its latecomer has decided something.
        taken_over = {players[entry.seat] for entry in inputs if entry.kind == "seat" and not entry.value}
        stood_in = {name: max(answers, name in taken_over) for name, answers in stood_in.items()}
        return [
            name
            for name in players
            if name in stood_in and (self.sheet.rehearsal or stood_in[name] <= own[name])
        ]

    def predictions(self, options: int) -> list[int]:
        chosen = [student.prediction for student in self.sheet.students.values()]
        return [chosen.count(option) for option in range(options)]

    def arrive(self, alias: str, seat: str) -> None:
        """A latecomer takes a seat from its bot, shares one, or with no `seat` watches."""
        # A game that bots have finished is not theirs, and its result code must not change.
        student = self.sheet.student(alias)
        student.attendance, student.seat = "late", student.seat if self.match.is_over else seat
        if seat and not self.on_show.is_over:
            self.on_show.set_bot(seat, None)

    def play(self, plan: Plan) -> Play:
        """By its game, since a save may be from before the lesson dealt its games as it does now."""
        return plan.play_of(self.match.game.id) or plan.play_at(self.sheet.table)

    def treatment(self, plan: Plan) -> Treatment | None:
        return next((it for it in self.play(plan).treatments if it.name == self.sheet.treatment), None)

    def rematch_rules(self, plan: Plan) -> tuple[dict[str, Any], str]:
        """The rematch's house rules, and their change in words. A treated table replays as the control."""
        play, treatment = self.play(plan), self.treatment(plan)
        if treatment and treatment.house_rules:
            return plan.house_rules(play.game), play.treatments[0].text
        return vars(self.match.box.house_rules) | play.rematch, play.rematch_text

    def correct(self, plan: Plan, alias: str, attendance: Attendance) -> None:
        """A bot takes a seat that this leaves empty. A finished game, and so its result code, stays."""
        student = self.sheet.student(alias)
        student.attendance = attendance
        if attendance == "absent" and not self.match.is_over:
            seat, student.seat = student.seat, ""
            if seat and all(other.seat != seat for other in self.sheet.students.values()):
                self.match.set_bot(seat, plan.bots(self.match.game)[self.match.players.index(seat)])

    def begin_rematch(self, plan: Plan, keep_frames: bool = False) -> Match:
        """The same seats and the same luck, with one rule changed."""
        first, play = self.match, self.play(plan)
        if not first.is_over:
            raise BadSetup(tr("A rematch starts once the game is over."))
        box = box_from_json(first.game, first.box.edition_json, self.rematch_rules(plan)[0])
        taken = () if self.sheet.rehearsal else self.seats_of_students
        bots = zip(first.players, plan.bots(play.game), strict=False)
        setup = replace(
            first.setup, box=box, bots=tuple(None if name in taken else bot for name, bot in bots)
        )
        self.rematch = Match.begin(setup, first.seed, keep_frames=keep_frames)
        self.rematch.may_undo_luck = False
        return self.rematch

    def pack(self) -> bool:
        """Bring the first game's `classroom` up to date, for whoever saves it next. True if it changed."""
        kept = self.match.classroom | {"sheet": plain(self.sheet)}
        if self.rematch:
            kept["rematch"] = encode(self.rematch).decode()
        has_changed, self.match.classroom = kept != self.match.classroom, kept
        self.match.revision += has_changed
        return has_changed

    def save(self, path: str | PathLike[str]) -> None:
        self.pack()
        self.match.save(path)
