"""A match: one game in play, paused at a question for a person, or over."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from os import PathLike
from secrets import randbelow, token_hex
from typing import TYPE_CHECKING, Any

from boardlab.engine.board import Board
from boardlab.engine.box import Box
from boardlab.engine.game import Bot
from boardlab.engine.progress import Progress, play_on
from boardlab.engine.questions import Question
from boardlab.engine.record import Event, Input, Payment, Record
from boardlab.engine.saving import encode
from boardlab.engine.scene import Frame
from boardlab.engine.scripted import ReplayMismatch, ScriptedTable, Snapshot
from boardlab.engine.setup import Setup, register
from boardlab.errors import (
    BadSetup,
    BoardlabError,
    BrokenRule,
    IllegalAnswer,
    optional_language,
    quoted,
    unknown,
    whole_number,
)
from boardlab.files.disk import write_whole
from boardlab.files.schema import LARGEST_NUMBER
from boardlab.language import current_language, in_language, tr, translatable

if TYPE_CHECKING:
    from pandas import DataFrame

RULES_DIFFER = translatable(
    "This game cannot be played again from its start: today's rules give another ledger than the one "
    "that it has. Its charts still work, and so does playing on."
)


class Match:
    """One game, in play or over. Get one from `boardlab.start` or `boardlab.load`."""

    def __init__(self, setup: Setup, seed: int, dice: Sequence[int], progress: Progress) -> None:
        self.setup, self.seed, self.dice, self.progress = setup, seed, tuple(dice), progress
        self.game = setup.box.game
        self.id = token_hex(8)
        self.revision = 0  # Goes up with every change, which tells the later of two saves.
        self.notices: list[str] = []  # What opening the save had to change.
        self.classroom: dict[str, Any] = {}  # Plain data that the save keeps, and undo leaves alone.
        self.allow_undo = True  # A host may switch undo off. This is not saved.
        self.may_undo_luck = True  # Whether an undo may go back past a die or a card that has been seen.
        self.luck_undone = 0  # How many undos have done so.
        # The rules run on to the next question, but a screen shows each roll and draw only on a press.
        # With `keep_frames`, `unrevealed` holds the table as it was before each one still to be shown.
        self.keep_frames = False
        self.unrevealed: list[Frame] = []
        self.watchers: list[Callable[[], None]] = []  # Called after every change.
        self.encoded: dict[str, tuple[int, bytes]] = {}  # Lets a save reuse the JSON of finished turns.

    @classmethod
    def begin(
        cls, setup: Setup, seed: int | None = None, dice: Iterable[int] = (), keep_frames: bool = False
    ) -> Match:
        seed = randbelow(1_000_000) if seed is None else whole_number(tr("The seed"), seed, 0, LARGEST_NUMBER)
        dice = checked_dice(dice)
        start = first_snapshot(setup, dice)
        match = cls(setup, seed, dice, play_on(setup, seed, start, Record(), [], 0 if keep_frames else None))
        match.keep_frames, match.unrevealed = keep_frames, match.progress.table.frames
        return match

    # Looking

    @property
    def language(self) -> str:
        """That of the screen or page being drawn, or else the one that the match was started in."""
        return current_language(self.setup.language)

    @property
    def box(self) -> Box:
        return self.setup.box.translated(self.language)

    @property
    def board(self) -> Board:
        return self.box.board

    @property
    def record(self) -> Record:
        """The inputs, ledger, history and log as plain rows, for code that does without pandas."""
        return self.progress.table.record

    @property
    def questions(self) -> list[Question]:
        """The open questions: one, or several if the rules ask players together, or none at the end."""
        return list(self.progress.table.questions)

    @property
    def question(self) -> Question | None:
        """The first of `questions`, or None at the end."""
        return next(iter(self.questions), None)

    @property
    def is_over(self) -> bool:
        return bool(self.progress.table.places)

    @property
    def players(self) -> list[str]:
        return list(self.setup.names)

    @property
    def places(self) -> dict[str, int]:
        return dict(zip(self.setup.names, self.progress.table.places, strict=False))

    @property
    def winners(self) -> set[str]:
        return {name for name, place in self.places.items() if place == 1}

    @property
    def holdings(self) -> dict[str, dict[str, int]]:
        return {player.name: dict(player.holdings) for player in self.progress.table.players}

    @property
    def frame(self) -> Frame:
        """The table as a screen should show it: before the next roll or draw that is still to be revealed."""
        return self.english_frame.translated(self.language)

    @property
    def english_frame(self) -> Frame:
        return self.unrevealed[0] if self.unrevealed else self.progress.table.frame()

    def ledger(self) -> DataFrame:
        """Every change of a holding, with the key of the rule behind it."""
        return _data_frame(self.record.ledger, Payment._fields)

    def history(self) -> DataFrame:
        """Each player's holdings, and wealth, after each turn."""
        rows = [
            (turn, round_, name, asset, amount)
            for turn, round_, amounts in self.record.history
            for name, held in zip(self.setup.names, amounts, strict=True)
            for asset, amount in zip((*self.game.assets, "wealth"), held, strict=True)
        ]
        return _data_frame(rows, ("turn", "round", "player", "asset", "amount"))

    def log(self, language: str | None = None) -> DataFrame:
        """All that happened, in order and in plain sentences."""
        columns = ("turn", "round", "player", "kind", "reason", "value", "text")
        with in_language(optional_language(language)):
            rows = [(*event[:6], self.text_of(event)) for event in self.record.log]
        return _data_frame(rows, columns, may_be_none=("player", "value"))

    def text_of(self, event: Event, *alike: Event) -> str:
        """A row of `record.log` as a sentence, or several dice or payments with the same message."""
        return self.box.text_of(event, *alike, names=self.setup.names)

    # Playing

    def answer(self, value: Any, *, to: str | None = None) -> None:
        """Answer the open question whose id is `to`, or else the first, and play on."""
        self._check_not_over("answer")
        question = next((question for question in self.questions if to in (None, question.id)), None)
        if question is None:
            raise IllegalAnswer(f"That question is no longer open. The open one is {self.questions[0].id!r}.")
        seat = self.players.index(question.player)
        with in_language(self.language):
            answer = question.check(value)
        self._add(Input(self.progress.table.turn, "person", seat, question.topic, answer))

    def let_bot_answer(self, question: Question) -> None:
        """The game's default bot answers one open question for a person. The record marks it as a bot's."""
        answer = question.check(self.game.bots[self.game.default_bot](question._view, question))
        seat = self.players.index(question.player)
        self._add(Input(self.progress.table.turn, "bot", seat, question.topic, answer))

    def set_bot(self, player: str, bot: str | Bot | None) -> None:
        """A bot takes over a seat. `None` hands it back."""
        if player not in self.setup.names:
            raise BadSetup(unknown("player", player, self.setup.names))
        key = None if bot is None else register(self.setup.functions, self.game, bot)
        self._check_not_over("take over")
        seat = self.setup.names.index(player)
        if key != self.progress.table.bots[seat]:
            self._add(Input(self.progress.table.turn, "seat", seat, "seat", key))

    def call_time(self) -> None:
        """Finish this round, then end the game by its rule for running out of time."""
        if not self.is_over and not self.progress.table.time_called:
            self._add(Input(self.progress.table.turn, "time", 0, "time", None))

    def reveal(self) -> None:
        """Move `frame` on, to show the next roll, draw or change of turn."""
        del self.unrevealed[:1]

    @property
    def can_undo(self) -> bool:
        return not self._why_no_undo()

    def undo(self) -> None:
        """Take back the last answer by a person, and all that followed it. The luck stays the same."""
        if (why_not := self._why_no_undo()) or (before := self._before_last_answer) is None:
            with in_language(self.language):
                raise IllegalAnswer(tr(why_not))
        if any(event.kind in ("roll", "draw", "reveal") for event in self._shown_since(before)):
            if not self.may_undo_luck:
                with in_language(self.language):
                    raise IllegalAnswer(
                        tr("A die, a card or a solution has been seen since that answer, so it stands.")
                    )
            self.luck_undone += 1
        self.progress, self.unrevealed, self.encoded = before, [], {}
        del self._before_last_answer
        self._changed()

    def save(self, path: str | PathLike[str]) -> None:
        """Write the match to one JSON file, whole or not at all."""
        write_whole(path, encode(self))

    def _why_no_undo(self) -> str:
        if not self.allow_undo:
            return translatable("Undo is switched off in this game.")
        if (last := self._last_answer()) is None:
            return translatable("There is no answer to take back.")
        if (before := self._before_last_answer) is None:
            return RULES_DIFFER
        player = self.players[self.record.inputs[last].seat]
        if any(question.private and question.player == player for question in before.table.questions):
            # Its result may show in the log, or in whatever is asked next in the open.
            is_logged = any(event.reason not in ("seat", "time") for event in self._shown_since(before))
            if is_logged or not (self.unrevealed or (self.question and self.question.private)):
                return translatable("That answer was private and its result has been shown, so it stands.")
        return ""

    def _shown_since(self, before: Progress) -> list[Event]:
        shown = self.unrevealed[0].logged if self.unrevealed else None
        return self.record.log[len(before.table.record.log) : shown]

    def _last_answer(self) -> int | None:
        """Where the last answer by a person is in the record's inputs."""
        inputs = self.record.inputs
        return next((index for index in reversed(range(len(inputs))) if inputs[index].kind == "person"), None)

    @cached_property
    def _before_last_answer(self) -> Progress | None:
        """Where an undo leads, or None if today's rules cannot play the game up to there.

        Each answer sets it. Only after an undo, or after opening a save, is it found by playing again.
        """
        last, opened = self._last_answer() or 0, self.progress.closed["inputs"]
        try:
            if last >= opened:
                return self._replay_turn(self.record.inputs[opened:last])
            start = first_snapshot(self.setup, self.dice)
            again = self._play_on(start, Record(), self.record.inputs[:last], None)
        except (ReplayMismatch, BoardlabError):
            return None
        ledger = again.table.record.ledger
        is_same_turn = again.table.turn == self.record.inputs[last].turn
        return again if is_same_turn and ledger == self.record.ledger[: len(ledger)] else None

    def _check_not_over(self, action: str) -> None:
        if self.is_over:
            raise IllegalAnswer(f"The game is over, so there is nothing to {action}.")

    def _add(self, entry: Input) -> None:
        before, frames_from = self.progress, len(self.record.log) if self.keep_frames else None
        self.progress = self._replay_turn([*before.open_inputs, entry], frames_from)
        if entry.is_answer:
            # Whoever answers a question has seen all that led up to it.
            self._before_last_answer, self.unrevealed = before, []
        self.unrevealed = self.unrevealed + self.progress.table.frames
        self._changed()

    def _changed(self) -> None:
        self.revision += 1
        for watcher in list(self.watchers):
            watcher()

    def _play_on(
        self, start: Snapshot, past: Record, script: list[Input], frames_from: int | None
    ) -> Progress:
        return play_on(self.setup, self.seed, start, past, script, frames_from)

    def _replay_turn(self, script: list[Input], frames_from: int | None = None) -> Progress:
        past = self.record.up_to(self.progress.closed)
        try:
            return self._play_on(self.progress.start, past, script, frames_from)
        except ReplayMismatch:
            raise BrokenRule(
                "The turn went differently when it was played again. A rule must keep its state in the "
                "table, and take its luck from there: boardlab.check_game can say more."
            ) from None

    def __repr__(self) -> str:
        if asked := ", ".join(question.player for question in self.questions):
            state = f"round {self.progress.table.round}, {asked} to answer"
        else:
            state = f"won by {', '.join(name for name in self.players if name in self.winners) or 'nobody'}"
        return f"<{self.game.title}, seed {self.seed}: {state}>"

    def _repr_html_(self) -> str:
        from boardlab.drawing import match_html

        with in_language(self.language):
            return match_html(self)


def checked_dice(dice: Iterable[int]) -> tuple[int, ...]:
    if not isinstance(dice, Iterable):
        raise BadSetup(f"dice must be a list of rolls, such as [6, 1], not {quoted(dice)}.")
    return tuple(whole_number("A fixed die", number, 1, 6) for number in dice)


def first_snapshot(setup: Setup, dice: Sequence[int]) -> Snapshot:
    """The table before the game's set-up."""
    table = ScriptedTable(setup, 0, None)
    table.fixed_dice = list(dice)
    return table.snapshot()


def _data_frame(rows: Sequence[Any], columns: Sequence[str], may_be_none: Sequence[str] = ()) -> DataFrame:
    from boardlab.engine.data_frames import data_frame

    return data_frame(rows, columns, may_be_none)
