"""The teacher's console: what each of her presses does. A press that arrives twice does no more than once."""

from collections.abc import Callable

from boardlab.classroom.desk.class_folder import AFTER_CLASS, GRADEBOOK
from boardlab.classroom.live import console_pages as pages
from boardlab.classroom.live.jobs import Job, output, update_gradebook
from boardlab.classroom.live.live_class import EVERYBODY, LiveClass
from boardlab.classroom.live.network import Network
from boardlab.classroom.live.state import Member
from boardlab.classroom.roster.aliases import MOST_TABLES
from boardlab.classroom.tables.period import ATTENDANCE
from boardlab.engine.parse_numbers import typed_number
from boardlab.errors import BadSetup, checked_language, unknown, whole_number
from boardlab.screens.controller import Controller, Download, Press
from boardlab.screens.markup import Html, alert, joined


class Console(Controller):
    def __init__(
        self, live: LiveClass, network: Network, report: Job, online: set[str], stop: Callable[[], None]
    ) -> None:
        super().__init__()
        self.live, self.state, self.network = live, live.state, network
        self.report, self.online = report, online
        self._stop = stop
        self.chosen = ""  # The alias of the student whose settings are open.
        self._reported: object = None
        self.step = self.state.step

    def is_current(self, press: Press) -> bool:
        return press.action != "go_to" or self.state.step in press.steps

    def press(self, press: Press) -> Download | None:
        self.live.writer.finish()  # A press here may read or delete the saves.
        return super().press(press)

    def after(self, press: Press) -> None:
        self.step = self.state.step
        self.live.changed(EVERYBODY)

    def follow_the_games(self) -> None:
        """The slides on the projector take in each table that finishes during the discussion."""
        finished = [number for number, table in self.live.tables.items() if table.match.is_over]
        # It takes a while to make, so it is begun as soon as every table is done.
        is_due = self.live.has_reached("discuss") or 0 < len(finished) == len(self.live.tables)
        if self.live.source and is_due and finished != self._reported:
            self._reported = finished
            self.report.start()

    # The class

    def do_go_to(self, press: Press) -> None:
        steps = self.live.steps
        step = next((step for step in steps if step == press.value), self.state.step)
        # Predictions stand once play has begun, and nobody plays on after the findings are shown.
        if self.live.has_reached("play") and step in ("join", "predict", "play"):
            return
        if step == "play" and not self.live.here:
            raise BadSetup("Nobody has joined yet. To try the lesson by yourself, rehearse with bots.")
        self.state.step, self.state.is_paused, self.chosen = step, False, ""
        if step == "done":
            self.do_report(press)

    def do_open(self, press: Press) -> None:
        self.network.open_to_the_room(press.chosen or press.value)

    def do_lock(self, press: Press) -> None:
        self.state.is_locked = press.value == "1"

    def do_pause(self, press: Press) -> None:
        self.state.is_paused = press.value == "1"

    def do_class_language(self, press: Press) -> None:
        self.state.language = checked_language(press.chosen) if press.chosen else None
        self._reported = None  # So that any slides are made again.

    def do_size(self, press: Press) -> None:
        size, sizes = typed_number("The table size", press.chosen or press.value), self.live.table_sizes
        if not self.live.has_reached("play"):
            self.live.regroup(whole_number("The table size", size, sizes[0], sizes[-1]))

    def do_bell(self, _: Press) -> None:
        self.live.ring_the_bell()

    def do_finish(self, _: Press) -> None:
        for table in self.live.tables.values():
            table.finish()
        self.live.ring_the_bell()

    def do_rehearse(self, _: Press) -> None:
        if self.state.step == "join":
            self.live.rehearse()

    def do_end_rehearsal(self, _: Press) -> None:
        if self.state.is_rehearsal:
            self.live.end_rehearsal()
            self.report.runs, self._reported = 0, None

    def do_section(self, press: Press) -> None:
        self.live.turn_to(press.value)

    def do_project(self, press: Press) -> None:
        self.state.projected_answer = press.value

    def do_report(self, press: Press) -> None:
        if source := self.live.source:
            typed = {name: press.fields[name] for name in source.own_defaults if name in press.fields}
            source.parameters(typed)
            self.state.parameters |= typed
        self.report.start()

    def do_download(self, press: Press) -> Download:
        if press.value not in AFTER_CLASS:
            raise BadSetup(unknown("file", press.value, AFTER_CLASS))
        if press.value == GRADEBOOK:
            update_gradebook(self.live)
        path = output(self.live, press.value)
        return Download(f"{self.live.folder.name}-{path.name}", path.read_bytes())

    def do_stop(self, _: Press) -> None:
        self._stop()

    # One student

    def _member(self, press: Press) -> Member:
        if press.value not in self.live.members:
            raise BadSetup("That student is no longer in the class.")
        return self.live.members[press.value]

    def do_choose(self, press: Press) -> None:
        self.chosen = press.value

    def do_move(self, press: Press) -> None:
        self._member(press)
        self.live.move(
            press.value, whole_number("The table", typed_number("The table", press.chosen), 1, MOST_TABLES)
        )

    def do_attendance(self, press: Press) -> None:
        student = self._member(press).student
        student.attendance = next((word for word in ATTENDANCE if word == press.chosen), student.attendance)

    def do_bot_plays(self, press: Press) -> None:
        self._member(press).bot_plays = bool(press.chosen)

    def do_free(self, press: Press) -> None:
        self._member(press).device = ""

    def do_remove(self, press: Press) -> None:
        if press.value in self.live.members:
            self.live.remove(press.value)

    def do_bot_move(self, press: Press) -> None:
        """The press names the moment that it is for, so it never takes a move that has just been made."""
        for table in self.live.tables.values():
            for seat in table.waiting_for:
                if press.value == pages.moment(table, seat):
                    table.let_bot_move(seat)
                    self.live.table_changed(table)
                    return

    def page(self) -> Html:
        unsaved = min(self.live.writer.unsaved.copy().values(), default=None)
        warning = f"The class is not being saved. {unsaved} Play goes on, and saving is tried again."
        way_in, is_joining = pages.way_in(self.live, self.network), self.state.step == "join"
        return joined(
            alert(warning) if unsaved else None,
            pages.top(self.live, self.network),
            way_in if is_joining else None,
            pages.results(self.live, self.network, self.report),
            pages.answers(self.live),
            pages.tables(self.live, self.online, self.chosen),
            None if is_joining else way_in,
        )
