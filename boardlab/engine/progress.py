"""Playing on from the start of a turn. Answering, undoing and opening a save all come down to this."""

import json
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from zlib import crc32

from boardlab.engine.record import Input, Record, Sizes
from boardlab.engine.recording import RecordingTable
from boardlab.engine.scripted import Pause, ReplayMismatch, Snapshot
from boardlab.engine.setup import Setup
from boardlab.language import ENGLISH, in_language


@dataclass(frozen=True)
class Progress:
    """How far a game has come. Each step makes a new one, so a step that fails changes nothing."""

    table: RecordingTable  # Paused in the open turn, or at the end of the game.
    start: Snapshot  # The table at the start of the open turn, or at the end of the game.
    closed: Sizes  # How many rows each part of the record had then.

    @property
    def open_inputs(self) -> list[Input]:
        """The inputs of the open turn."""
        return self.table.inputs[self.closed["inputs"] :]

    @property
    def inputs_before_questions(self) -> list[Input]:
        """The inputs of the open turn, less any that came after several players were asked together."""
        return self.table.inputs[self.closed["inputs"] : self.table.batch_start]


def play_on(
    setup: Setup,
    seed: int,
    start: Snapshot,
    past: Record,
    script: list[Input],
    frames_from: int | None = None,
) -> Progress:
    """Play from `start`, through `script`, to the next question for a person. Rows are added to `past`."""
    table = RecordingTable(setup, seed, start, script, past, frames_from)
    closed = past.sizes()
    with suppress(Pause), in_language(ENGLISH):  # So that the record is the same for every reader.
        while not table.places:
            table.play_turn()
            # With bots in every seat and no script left nothing can pause, so only the end needs a snapshot.
            if table.places or table.script or None in table.bots:
                start, closed = table.snapshot(), past.sizes()
    if any(entry.is_answer for entry in table.script):
        raise ReplayMismatch
    progress = Progress(table, start, closed)
    # Only what everybody has seen goes into an id, or it could give away a secret. It is the same after a
    # save or an undo, and differs if the game got here in another way.
    answered = [event for event in past.log[closed["log"] :] if event.kind == "answer"]
    position = crc32(json.dumps([closed["log"], past.history[-1:], answered], sort_keys=True).encode())
    earlier = Counter(entry.seat for entry in progress.inputs_before_questions if entry.is_answer)
    for question in table.questions:
        seat = question._view.me.seat
        question.id = f"{table.turn}.{earlier[seat]}.{seat}.{position:08x}"
    return progress
