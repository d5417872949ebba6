"""A live class: who is in it, where they sit, and which step it has reached. It knows no socket or page."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, get_args

from boardlab.classroom.desk.class_folder import HANDED_IN, LIVE, REHEARSAL, SEATING
from boardlab.classroom.lessons.plan import MOST_SEATS, Plan
from boardlab.classroom.lessons.source import Source
from boardlab.classroom.live.state import Member, State, Step
from boardlab.classroom.live.table import LiveTable
from boardlab.classroom.live.writer import Writer
from boardlab.classroom.roster.aliases import MOST_TABLES, aliases
from boardlab.classroom.roster.seating import read_seating
from boardlab.classroom.tables.period import Sheet, Student
from boardlab.errors import BadSetup
from boardlab.language import tr
from boardlab.library import find_game

MOST_STUDENTS = 900
REHEARSING_TABLES = 3

# A screen follows a few topics: a table's number, a device's token, or one of these.
Topic = int | str
EVERYBODY, JOIN_PAGE, STAFF = "everybody", "join page", "console and projector"


class LiveClass:
    def __init__(
        self, folder: Path, state: State, plan: Plan, source: Source | None, edition: Path | None
    ) -> None:
        self.folder, self.state, self.plan, self.source, self.edition = folder, state, plan, source, edition
        self.members = state.members
        self.announce: Callable[[Topic], None] = lambda _: None  # The host's, which wakes the screens.
        self.writer = Writer()
        self._written = ""
        self._index_devices()
        # Each slide's words, notes and poll, once the lesson has been run.
        self.slides: list[dict[str, Any]] = []
        self.tables: dict[int, LiveTable] = {}
        if not state.is_walk_in and state.step == "join" and not state.is_rehearsal:
            self._follow_the_seating_chart()
        for number in range(1, max((member.table for member in self.members.values()), default=0) + 1):
            if (path := self.saves / self._sheet(number).file_name).exists() and self.has_reached("play"):
                self.tables[number] = LiveTable.reopen(path, self.members)

    # What there is to know

    @property
    def steps(self) -> list[Step]:
        """A game with no lesson has nothing to predict, discuss or write."""
        return list(get_args(Step)) if self.source else ["join", "play", "done"]

    def has_reached(self, step: Step) -> bool:
        return step in self.steps and self.steps.index(self.state.step) >= self.steps.index(step)

    @property
    def saves(self) -> Path:
        return self.folder / (f"{REHEARSAL}/live" if self.state.is_rehearsal else HANDED_IN)

    @property
    def here(self) -> dict[str, Member]:
        return {alias: member for alias, member in self.members.items() if member.is_here}

    @property
    def by_table(self) -> dict[int, dict[str, Member]]:
        tables: dict[int, dict[str, Member]] = {}
        for alias, member in self.members.items():
            tables.setdefault(member.table, {})[alias] = member
        return dict(sorted(tables.items()))

    @property
    def table_sizes(self) -> range:
        most = min(max(find_game(play.game).player_counts) for play in self.plan.games)
        return range(1, min(most, self.plan.room) + 1)

    @property
    def poll(self) -> dict[str, Any] | None:
        """The one that is open, because its slide is on the projector."""
        is_shown = self.state.step == "discuss" and self.state.section < len(self.slides)
        return self.slides[self.state.section]["poll"] if is_shown else None

    def turn_to(self, slide: str) -> None:
        if slide.isdecimal() and int(slide[:9]) < len(self.slides):
            self.state.section = int(slide)

    def held_by(self, device: str) -> dict[str, Member]:
        """Every request asks this, so it does not search the whole class."""
        joined = ((alias, self.members.get(alias)) for alias in self._joined_as.get(device, ()))
        return {alias: member for alias, member in joined if member and member.device == device}

    def _index_devices(self) -> None:
        self._joined_as: dict[str, list[str]] = {}
        for alias, member in self.members.items():
            if member.device:
                self._joined_as.setdefault(member.device, []).append(alias)

    def must_predict(self, member: Member) -> bool:
        """Once the findings are on the projector, it is too late."""
        is_time = self.has_reached("predict") and not self.has_reached("discuss")
        return is_time and member.is_here and not member.has_predicted and not member.bot_plays

    # Saving. Every change is on disk before a student's screen shows it.

    def changed(self, *topics: Topic) -> None:
        """Call this after any change to the members or the step."""
        touched = self._seat_players()
        by_table = self.by_table
        for number, table in self.tables.items():
            students = {alias: member.student for alias, member in by_table.get(number, {}).items()}
            table.period.sheet.students = students
            if table.period.pack():
                touched.add(number)
        self._save_state()
        for number in touched:
            self.table_changed(self.tables[number])
        self.writer.finish()
        for topic in (*topics, STAFF):
            self.announce(topic)

    def table_changed(self, table: LiveTable) -> None:
        """It does not wait for the disk. The host does, before it answers a page of this table."""
        self.writer.start(table.path, table.as_save())
        self.announce(table.number)
        self.announce(STAFF)

    def _save_state(self) -> None:
        text = json.dumps(self.state, default=vars)
        if text != self._written or self.folder / LIVE in self.writer.unsaved:
            self.writer.start(self.folder / LIVE, text)
            self.writer.finish()
            self._written = text

    def pass_time(self, seconds: float) -> None:
        for table in self.tables.values():
            answers = len(table.match.record.inputs)
            if (not self.state.is_paused and table.pass_time(seconds)) or table.path in self.writer.unsaved:
                if len(table.match.record.inputs) != answers:  # A bot's answer is counted for its student.
                    self._save_state()
                self.table_changed(table)
        if self.writer.unsaved:
            self._save_state()

    # Joining and seating

    def join(self, device: str, alias: str = "") -> None:
        """Give the device `alias`, or without one a new alias. All of a device's seats are at one table."""
        held = self.held_by(device)
        if alias in held:
            return
        if self.state.is_locked:
            raise BadSetup(tr("The class is locked. Ask your teacher to unlock it."))
        if (alias or not self.state.is_walk_in) and (alias not in self.members or self.members[alias].device):
            raise BadSetup(
                tr("Somebody has that alias already. If it is yours, ask your teacher to free the seat.")
            )
        table = next((member.table for member in held.values()), None)
        if table and not (alias and self.members[alias].table == table) and self._room_at(table) < 1:
            raise BadSetup(tr("This table has no seat left for another student."))
        alias = alias or self._new_member(table or self._table_with_room())
        member = self.members[alias]
        member.device, member.bot_plays = device, False
        self._index_devices()
        if table:
            self._move(member, table)
        if not member.is_here:
            member.student.attendance = "late" if self.has_reached("play") else "present"
        if self.state.is_rehearsal and self.state.step in ("join", "predict"):
            member.has_predicted = False

    def _new_member(self, table: int) -> str:
        if len(self.members) >= MOST_STUDENTS:
            raise BadSetup(tr("The class is full: it takes at most {most} students.", most=MOST_STUDENTS))
        free_seats = self.tables[table].free_seats if table in self.tables else []
        # A latecomer goes by the name of the seat that they will take, where that is nobody's alias.
        own = [
            (table, name) for name in self._aliases(table) if name in free_seats and name not in self.members
        ]
        listed_at, alias = own[0] if own else next(self._spare_aliases(table))
        self.members[alias] = Member(listed_at, table)
        return alias

    def _aliases(self, table: int) -> list[str]:
        return aliases(self.state.class_name, self.plan.number, table, self.plan.room)

    def _spare_aliases(self, table: int) -> Iterator[tuple[int, str]]:
        """Those of no student and no seat, each with the table that it is from. This table's are first."""
        used = {*self.members, *(name for each in self.tables.values() for name in each.match.players)}
        for number in (*range(table, MOST_TABLES + 1), *range(1, table)):
            yield from ((number, alias) for alias in self._aliases(number) if alias not in used)

    @property
    def _takes_players(self) -> bool:
        return self.state.step == "play" and not self.state.bell_has_rung

    def _room_at(self, table: int) -> int:
        """How many more students could sit there. After the bell they only watch, beside a game."""
        members = self.by_table.get(table, {}).values()
        if table not in self.tables:
            is_too_late = self.has_reached("play") and not self._takes_players and bool(self.tables)
            return 0 if is_too_late else self.state.table_size - sum(member.is_here for member in members)
        unseated = sum(member.is_here and not member.student.seat for member in members)
        seats = len(self.tables[table].free_seats) - unseated if self._takes_players else self.plan.room
        return min(seats, self.plan.room - len(members))

    def _table_with_room(self) -> int:
        last = max(self.by_table, default=0)
        return next((table for table in range(1, last + 1) if self._room_at(table) > 0), last + 1)

    def move(self, alias: str, table: int) -> None:
        """Those who share the student's device go too. A bot plays on in any seat that they leave."""
        member = self.members[alias]
        group = list(self.held_by(member.device).values()) or [member]
        if table == member.table:
            return
        others = self.by_table.get(table, {}).values()
        present = sum(other.is_here for other in others)
        if len(group) > min(self.plan.room - len(others), self.table_sizes[-1] - present):
            raise BadSetup(f"Table {table} is full.")
        if member.student.seat and self.tables[member.table].match.is_over:
            raise BadSetup(
                f"{alias} has finished a game at table {member.table}, and its result stays theirs."
            )
        for each in group:
            self._move(each, table)

    def _move(self, member: Member, table: int) -> None:
        if table != member.table:
            member.table, member.student.seat, member.student.bot_answers = table, "", 0

    def remove(self, alias: str) -> None:
        """A student on the class list stays in the gradebook, as absent."""
        member = self.members[alias]
        self.members[alias] = Member(member.listed_at, member.table)
        if self.state.is_walk_in:
            del self.members[alias]

    def regroup(self, size: int) -> None:
        """Make even tables of at most `size`, moving few. Students who share a device stay together."""
        self.state.table_size = size
        groups: dict[str, list[Member]] = {}
        for alias, member in self.members.items():
            groups.setdefault(member.device or alias, []).append(member)
        sizes, moving = dict.fromkeys(range(1, -(-len(self.members) // size) + 1), 0), []
        for group in sorted(groups.values(), key=lambda group: (-len(group), not group[0].is_here)):
            if sizes.get(group[0].table, size) + len(group) <= len(self.here) // len(sizes):
                sizes[group[0].table] += len(group)
            else:
                moving.append(group)
        for group in moving:
            table = min(sizes, key=lambda table: (sizes[table], table != group[0].table))
            if sizes[table] and sizes[table] + len(group) > size:
                sizes[table := len(sizes) + 1] = 0
            sizes[table] += len(group)
            for member in group:
                member.table = table

    def _follow_the_seating_chart(self) -> None:
        """The class may have been prepared again since it was last hosted."""
        seats = read_seating(self.folder / SEATING)
        if {seat.alias for seat in seats} != self.members.keys():
            self.members.clear()
            self.members |= {seat.alias: Member(seat.table, seat.table) for seat in seats}
            if max(Counter(seat.table for seat in seats).values()) > self.state.table_size:
                self.regroup(self.state.table_size)  # The chart was for a few laptops, with shared seats.

    # The games

    def _sheet(self, table: int) -> Sheet:
        state = self.state
        return Sheet(
            state.class_name, self.plan.number, table, state.date, locked=True, rehearsal=state.is_rehearsal
        )

    def _seat_players(self) -> set[int]:
        """Start the tables that have somebody to play, and give latecomers a seat. Returns those tables."""
        touched = set()
        for number, members in self.by_table.items() if self.has_reached("play") else ():
            standing = {alias: it for alias, it in members.items() if it.is_here and not it.student.seat}
            if standing and number not in self.tables:
                # Attendance is kept in a table's save, so after the bell they join a table that has one.
                for member in [] if self._takes_players else standing.values():
                    self._move(member, self._table_with_room())
                if self._takes_players:
                    self._begin(number, members)
                    touched.add(number)
                continue
            for alias, member in standing.items():
                table = self.tables[number]
                taken = {other.student.seat for other in members.values()}
                free = [seat for seat in table.free_seats if seat not in taken]
                is_ready = (member.device or member.bot_plays) and not self.must_predict(member)
                if free and is_ready and self._takes_players:
                    member.student.seat = alias if alias in free else free[0]
                    table.match.set_bot(member.student.seat, None)
                    table.moved()
                    touched.add(number)
        return touched

    def _begin(self, number: int, members: dict[str, Member]) -> None:
        """The lesson's number of seats is kept, so that the games compare with the simulated ones."""
        here = [alias for alias, member in members.items() if member.is_here]
        fewest = self.plan.fewest_seats or max(self.plan.table_size, self.state.table_size)
        size = min(max(fewest, len(here)), self.table_sizes[-1])
        spare = (alias for _, alias in self._spare_aliases(number))
        seats = [*here, *(alias for alias in members if alias not in here)][:size]
        seats += [next(spare) for _ in range(size - len(seats))]
        for alias in here[:size]:
            members[alias].student.seat = alias
        seed = self.state.seed + self.state.is_rehearsal  # A rehearsal must not show the class's cards.
        self.tables[number] = LiveTable.begin(
            self.plan, self._sheet(number), seats, self.edition, seed, self.saves, self.members
        )

    def ring_the_bell(self) -> None:
        self.state.bell_has_rung = True
        for table in self.tables.values():
            table.match.call_time()
            table.moved()
            self.table_changed(table)

    def rehearse(self) -> None:
        """Bots take every alias that nobody has, with made-up predictions. Their games are kept apart."""
        self.state.is_rehearsal = True
        seats = min(REHEARSING_TABLES * self.state.table_size, MOST_SEATS)
        while self.state.is_walk_in and len(self.members) < seats - 1:
            self.members[self._new_member(self._table_with_room())].student.attendance = "present"
        for index, member in enumerate(self.members.values()):
            if not member.device:
                prediction = index % len(self.plan.options) if self.source else None
                member.student = Student("present", prediction=prediction)
                member.bot_plays = member.has_predicted = True

    def end_rehearsal(self) -> None:
        """The class is as new, with the same links."""
        for table in self.tables.values():
            table.path.unlink(missing_ok=True)
        self.tables.clear()
        for alias in list(self.members):
            self.remove(alias)
        state = self.state
        state.step, state.section, state.projected_answer, state.parameters = "join", 0, "", {}
        self.slides = []
        state.is_rehearsal = state.is_paused = state.bell_has_rung = False
