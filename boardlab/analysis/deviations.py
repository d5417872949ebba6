"""The answers in a match that differ from those that a bot would have given."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from boardlab.analysis.display import bot_label
from boardlab.engine.futures import Branch
from boardlab.engine.game import Bot
from boardlab.engine.match import Match
from boardlab.engine.questions import Question
from boardlab.engine.record import Input
from boardlab.engine.scripted import ScriptedTable, Snapshot
from boardlab.language import tr


class Deviation(NamedTuple):
    as_played: Branch
    as_the_bot_would: Branch
    turn: int
    sentence: str


def deviations(match: Match, starts: Sequence[Snapshot], bot: Bot, name: str) -> list[Deviation]:
    """Each answer that `bot` would not have given, in the turns between `starts`."""
    scripts = defaultdict(list)
    for entry in match.record.inputs:
        scripts[entry.turn].append(entry)
    found = []
    for start, end in pairwise(starts):
        table = _ReplayWithBot(match, start, scripts[start.turn + 1], bot, name)
        table.play_turn()
        if table.ends_with_a_deviation():
            # Its futures are then those of the next turn's start, which are played anyway.
            table.found[-1] = table.found[-1]._replace(as_played=Branch(end))
        found += table.found
    return found


class _ReplayWithBot(ScriptedTable):
    """Plays one turn as it went, and puts each of its questions to a bot as well."""

    def __init__(self, match: Match, start: Snapshot, script: list[Input], bot: Bot, name: str) -> None:
        super().__init__(match.setup, match.seed, start, script)
        self._start, self._bot, self._name = start, bot, name
        self.found: list[Deviation] = []
        self._at_last_deviation: object = None

    def ends_with_a_deviation(self) -> bool:
        """Whether the turn used no die, card or answer after its last deviation."""
        return self._at_last_deviation == self._used()

    def _used(self) -> object:
        decks = [(len(deck.hidden), deck.shuffles) for deck in self.decks.values()]
        inputs_left = len(self.script) + len(self._read_ahead)
        return inputs_left, sum(self._luck_used.values()), len(self.fixed_dice), decks

    def _answered(self, question: Question, entry: Input) -> None:
        advice = question.check_bot(self._bot(question._view, question))
        if advice != entry.value:
            # When players are asked together, answers to later questions may have been read already.
            later = [entry, *self._read_ahead.values()]
            before = [earlier for earlier in self.inputs if all(earlier is not other for other in later)]
            played, advised = (Branch(self._start, before, answer) for answer in (entry.value, advice))
            sentence = self._sentence(question, entry.value, advice)
            self.found.append(Deviation(played, advised, self.turn, sentence))
            self._at_last_deviation = self._used()

    def _sentence(self, question: Question, answer: Any, advice: Any) -> str:
        if question.private:
            rule = self.box.translated().rule(question.reason)
            return tr("Somebody gives a private answer ({rule}).", rule=rule.title)
        return tr(
            "{player} chooses “{answer}”, where the {bot} bot would choose “{advice}”.",
            player=question.player,
            answer=question.worded(answer),
            bot=bot_label(self._name),
            advice=question.worded(advice),
        )
