"""How much of a match has been shown. The rules run ahead, and each press reveals one roll or card.

Steps that hold no decision share a press, but nobody's roll is shown before they have pressed for it.
"""

from collections.abc import Callable
from typing import Any

from boardlab.engine.match import Match
from boardlab.engine.questions import Question
from boardlab.engine.record import Event
from boardlab.engine.scene import Coming, Frame
from boardlab.engine.setup import bot_name
from boardlab.screens import clocks
from boardlab.screens.markup import Html


class Playback:
    """All the screens at one table share it, whatever their languages, so its frames are English."""

    def __init__(self, match: Match, guided: bool | None = None) -> None:
        self.match = match
        match.keep_frames = True
        self.frame = self.seen = match.english_frame  # `seen` is the table at a person's latest press.
        self.is_over = match.is_over and not self.frame.coming  # And all of it has been shown.
        self.previous = self.frame.logged  # How much of the log was on show before the latest step.
        self.guided = self.frame.turns_done <= 1 and not match.is_over if guided is None else guided
        self.paused = True  # Neither bots nor clocks go on until somebody is there to press.
        self.begun = False
        self.undos = 0
        self.stand_ins: Callable[[], set[str]] = set  # People's seats that a live host's bots play for them.
        self.drawn: dict[object, object] = {}  # Parts of the screen, for as long as they are true.
        self.lines: dict[object, tuple[list[Event], Html]] = {}  # Of the story, with what each tells of.
        self._uncovered: dict[str, tuple[object, ...]] = {}  # By player.
        self._inputs = len(match.record.inputs)
        self._progress, self._unrevealed = match.progress, len(match.unrevealed)

    @property
    def questions(self) -> list[Question]:
        """The open questions, once all that leads up to them has been revealed."""
        return [] if self.frame.coming else self.match.questions

    @property
    def news(self) -> list[Event]:
        return self.match.record.log[self.seen.logged : self.frame.logged]

    @property
    def people(self) -> list[str]:
        return [name for name in self.match.players if name not in self.frame.bots]

    @property
    def bots_seats(self) -> set[str]:
        """The seats that bots play, but for those whose names say so, such as `careful 1`."""
        match = self.match
        bots = dict(enumerate(match.setup.bots))
        bots |= {entry.seat: entry.value for entry in match.record.inputs if entry.kind == "seat"}
        seats = ((match.players[seat], bot) for seat, bot in bots.items())
        unmarked = {name for name, bot in seats if bot and not name.startswith(f"{bot_name(bot)} ")}
        return unmarked | self.stand_ins()

    @property
    def actors(self) -> list[str]:
        """Who must press or answer now."""
        frame = self.frame
        if frame.coming:
            return [frame.player if self.turn_is_ending and frame.player else frame.coming.player]
        return [question.player for question in self.questions]

    @property
    def turn_is_ending(self) -> bool:
        """A person's turn is done, and stays on show until they have read what it came to."""
        coming = self.frame.coming
        return coming is not None and coming.kind == "turn" and self.frame.player in self.people

    @property
    def bots_are_playing(self) -> bool:
        return not self.turn_is_ending and _needs_no_press(self.frame)

    @property
    def timers(self) -> list[clocks.Timer]:
        """No clock runs while a question's own clock waits for its player to be ready."""
        shown = clocks.timers(self.match, self.frame)
        unready = any(asked.clock and not self.is_uncovered(asked) for asked in self.questions)
        return [timer._replace(running=timer.running and not (self.paused or unready)) for timer in shown]

    @property
    def was_answered(self) -> bool:
        """Whether a person has answered since the last `catch_up`."""
        return any(entry.kind == "person" for entry in self.match.record.inputs[self._inputs :])

    def is_uncovered(self, question: Question) -> bool:
        cover = self._cover(question)
        return self._uncovered.get(question.player, ())[: len(cover)] == cover

    def uncover(self, question: Question) -> None:
        self._uncovered[question.player] = self._cover(question)

    def _cover(self, question: Question) -> tuple[object, ...]:
        # One player's run of questions under one rule has one cover, or a debate would be spent on covers.
        run = (self.frame.turn, question.reason)
        return (*run, question.clock.name) if question.clock else run

    def pressed(self) -> None:
        """Whoever presses has seen the table as it stands."""
        self.seen, self.paused, self.begun = self.frame, False, True
        self.drawn.clear()

    def catch_up(self) -> None:
        """Follow the match, if anything has changed it."""
        match = self.match
        if self._progress is match.progress and self._unrevealed == len(match.unrevealed):
            return
        before, self.frame = self.frame, match.english_frame
        self.drawn.clear()
        self._progress, self._unrevealed = match.progress, len(match.unrevealed)
        self.is_over = match.is_over and not self.frame.coming
        self._inputs = len(match.record.inputs)
        self.previous = min(before.logged, self.frame.logged)
        if self.frame.logged < self.seen.logged:
            self.seen = self.frame
        # A guide lasts until the first person to play has read what their turn came to.
        if before.coming and before.coming.kind == "turn" and before.player in self.people:
            self.guided = False
        still_open = [asked.player for asked in self.questions if self.is_uncovered(asked)]
        self._uncovered = {player: self._uncovered[player] for player in still_open}
        clocks.note(match, clocks.timers(match, self.frame))

    def answer(self, question: Question, value: Any) -> None:
        """Answer, and take any step after it that the same press can stand for."""
        player, kind = question.player, "roll" if value in question.wording.rolls else value
        self.match.answer(value, to=question.id)
        if (coming := self._coming) is None:
            return
        if coming.kind == kind and coming.player == player:
            self.reveal()  # Whoever has just chosen to roll should not have to press "Roll" as well.
        elif coming.kind == coming.reason == "turn" and player == self.frame.player and self._is_no_news():
            self.match.reveal()

    def reveal(self) -> None:
        """Show the next roll, draw or turn. A roll also turns over the card that it leads to."""
        shown = self._coming
        self.match.reveal()
        coming = self._coming
        if not (shown and coming and (shown.kind, coming.kind) == ("roll", "draw")):
            return
        # A card that has come up since the last press must be seen before another covers it.
        if coming.player == shown.player and self.match.english_frame.card in (None, self.frame.card):
            self.match.reveal()

    @property
    def _coming(self) -> Coming | None:
        """As the match stands, which is ahead of `frame` until `catch_up`."""
        return self.match.unrevealed[0].coming if self.match.unrevealed else None

    def _is_no_news(self) -> bool:
        """Whether an answer that ended a turn did only what it said, which leaves nothing to stop for."""
        since = self.match.record.log[self.frame.logged : self.match.english_frame.logged]
        return not self.guided and all(event.kind in ("answer", "pay") for event in since)

    def skip(self) -> None:
        """Get past the bots' moves. The story still lists them."""
        while self.match.unrevealed and _needs_no_press(self.match.unrevealed[0]):
            self.match.reveal()

    def undo(self) -> None:
        """Take back an answer, but not the bell or a change of seat that came after it."""
        match, table = self.match, self.match.progress.table
        match.undo()
        self.undos += 1
        for name, bot in zip(match.players, table.bots, strict=True):
            # Whoever is asked again must stay a person, or a bot would play on at once.
            if match.questions and name not in (asked.player for asked in match.questions):
                match.set_bot(name, bot)
        if table.time_called:
            match.call_time()
        # A clock that has run out would only take the turn away again.
        clocks.note(self.match, [timer for timer in self.timers if timer.kind == "question"])

    def run_out(self, key: str) -> None:
        match = self.match
        kind = next((timer.kind for timer in self.timers if timer.key == key and timer.running), None)
        if kind == "game":
            match.call_time()
        elif kind == "question":
            for question in self.questions:
                if question.clock:
                    match.answer(question.clock.on_expiry, to=question.id)
        elif kind == "turn":
            while (frame := match.english_frame).turn == self.frame.turn and clocks.on_own_time(match, frame):
                if frame.coming:
                    match.reveal()
                elif match.question:
                    match.answer(match.question.default)


def _needs_no_press(frame: Frame) -> bool:
    """A bot's move does not, and nor does handing the turn on after a bot's."""
    coming = frame.coming
    return coming is not None and (coming.by_bot or (coming.kind == "turn" and frame.player in frame.bots))
