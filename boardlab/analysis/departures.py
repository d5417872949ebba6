"""The answers in a match that differ from those that a bot would have given."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from boardlab.analysis.branches import Branch
from boardlab.engine.game import Bot
from boardlab.engine.match import Match
from boardlab.engine.questions import Question
from boardlab.engine.record import Input
from boardlab.engine.scripted import ScriptedTable, Snapshot
from boardlab.engine.view import AnyView


class Departure(NamedTuple):
    as_played: Branch
    as_the_bot_would: Branch
    turn: int
    sentence: str


def departures(match: Match, starts: Sequence[Snapshot], bot: Bot, name: str) -> list[Departure]:
    """In the turns that lie between `starts`."""
    scripts = defaultdict(list)
    for entry in match.record.inputs:
        scripts[entry.turn].append(entry)
    found = []
    for start in starts[:-1]:
        table = _SecondOpinion(match, start, scripts[start.turn + 1], bot, name)
        table.play_turn()
        found += table.found
    return found


class _SecondOpinion(ScriptedTable):
    """Plays one turn as it went, and puts each of its questions to a bot as well."""

    def __init__(self, match: Match, start: Snapshot, script: list[Input], bot: Bot, name: str) -> None:
        super().__init__(match.setup, match.seed, start, script)
        self._start, self._inputs, self._bot, self._name = start, script, bot, name
        self.found: list[Departure] = []

    def _fitted(self, entry: Input, view: AnyView, question: Question) -> Input:
        entry = super()._fitted(entry, view, question)
        advice = self._checked(question, self._bot(view, question))
        if advice != entry.value:
            before = self._inputs[: len(self._inputs) - len(self.script) - 1]
            branches = (Branch(self._start, before, answer) for answer in (entry.value, advice))
            sentence = self._sentence(question, entry.value, advice)
            self.found.append(Departure(next(branches), next(branches), self.turn, sentence))
        return entry

    def _sentence(self, question: Question, answer: Any, advice: Any) -> str:
        if question.private:
            return f"{question.player} gives a private answer ({self.box.rule(question.reason).title})."
        return (
            f"{question.player} chooses “{question.worded(answer)}”, "
            f"where the {self._name} bot would choose “{question.worded(advice)}”."
        )
