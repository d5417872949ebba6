"""Positions of a match, and futures played out from one with fresh luck."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boardlab.engine.game import Bot
from boardlab.engine.match import RULES_DIFFER, Match, first_snapshot
from boardlab.engine.questions import Question
from boardlab.engine.record import Input, Record
from boardlab.engine.recording import Pause, RecordingTable
from boardlab.engine.scripted import Misfit, ScriptedTable, Snapshot
from boardlab.engine.setup import Setup
from boardlab.engine.table import AnyTable
from boardlab.engine.view import AnyView
from boardlab.errors import BoardlabError


@dataclass(frozen=True)
class Position:
    """The start of a turn if `inputs` is None, and otherwise the question that follows those inputs."""

    setup: Setup
    seed: int
    start: Snapshot
    inputs: Sequence[Input] | None = None


def open_position(match: Match) -> Position:
    return Position(match.setup, match.seed, match.progress.start, match.progress.open_inputs)


def turn_starts(match: Match) -> list[Position]:
    """The position before each turn from the set-up on, and that at the end if the game is over."""
    start = first_snapshot(match.setup, match.dice)
    table = RecordingTable(match.setup, match.seed, start, match.record.inputs, Record())
    starts = [start]
    try:
        while not table.places:
            table.play_turn()
            starts.append(table.snapshot())
    except Pause:
        pass
    except Misfit:
        raise BoardlabError(RULES_DIFFER) from None
    if table.record.ledger != match.record.ledger:
        raise BoardlabError(RULES_DIFFER)
    return [Position(match.setup, match.seed, start) for start in starts]


def play_future(position: Position, seed: int, bots: Sequence[Bot], first: Sequence[Any] = ()) -> AnyTable:
    """The finished table of one future, in which `bots` play the seats.

    `first` holds the answer to the position's question, if that is not left to its bot.
    """
    table = _FutureTable(position, seed, bots, first)
    table.play_out()
    return table


class _FutureTable(ScriptedTable):
    """Reaches the position with the real luck, and keeps nothing of that luck afterwards."""

    def __init__(self, position: Position, seed: int, bots: Sequence[Bot], first: Sequence[Any]) -> None:
        super().__init__(position.setup, position.seed, position.start, position.inputs or ())
        self._future_seed, self._future_bots, self._first = seed, list(bots), first
        if position.inputs is None:
            self._part_ways()

    def _part_ways(self) -> None:
        self.seed, self.fixed_dice, self._read = self._future_seed, [], {}
        self._forget_luck()
        for name, deck in self.decks.items():
            deck.forget_order(self.seed, name)
        self.bots = [bot or self.game.default_bot for bot in self.bots]
        self._deciders = self._future_bots

    def _unscripted(self, view: AnyView, question: Question) -> Any:
        self._part_ways()
        return self._first[0] if self._first else self._deciders[view.me.seat](view, question)
