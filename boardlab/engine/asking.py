"""How a rule asks for a decision, and gets a checked answer back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic

from boardlab.engine.game import Bot, Game
from boardlab.engine.questions import Amount, Bundle, Choice, Offer, Question
from boardlab.engine.setup import Setup
from boardlab.engine.view import AnyView, PlayerT
from boardlab.errors import BrokenRule, IllegalAnswer

MOST_QUESTIONS_IN_A_TURN = 10_000


class Asking(Generic[PlayerT]):
    """The part of the table that asks. Who is asked need not be whose turn it is.

    `topic` is the rule's key, with ".something" after it if the rule has several questions.
    Further keywords reach bots, and the game's wording, as `question.about`. The engine reads two of
    them: `private=True` keeps the answer out of the log, and `clock=Clock(...)` gives it a time limit.
    """

    # CPython slows down on an object with 30 attributes or more, not counting its slots.
    __slots__ = ("_choices", "_deciders", "_views", "asked", "game", "setup", "turn")

    game: Game
    setup: Setup
    turn: int
    asked: int
    _views: list[AnyView]
    _choices: list[Choice | None]
    _deciders: Sequence[Bot]

    def ask(
        self, player: PlayerT, topic: str, options: Iterable[str], /, default: str | None = None, **about: Any
    ) -> str:
        """One of `options`. The default is the first, unless another is named."""
        seat = player.seat
        question = self._choices[seat] or self._new_choice(seat)
        question.options = options = tuple(options)
        if not options:
            raise BrokenRule(f"The rule {topic!r} asks {player.name} to choose, with no option.")
        question.default = default or options[0]
        # The rest is `_put`, written out: most of a simulation's time is spent here.
        self.asked += 1
        if self.asked > MOST_QUESTIONS_IN_A_TURN:
            raise self._endless(player, topic)
        question.topic = topic
        question.about = about
        answer: str = self._deciders[seat](question._view, question)
        if answer in options:
            return answer
        question.options = options  # In case the bot wrote its answer in.
        return str(self._checked(question, answer))

    def _new_choice(self, seat: int) -> Choice:
        question = Choice()
        question._view = self._views[seat]
        # A game's own bots keep nothing, so one question serves for all of a seat's. Others may keep theirs.
        if self._deciders[seat] in self.game.bots.values():
            self._choices[seat] = question
        return question

    def ask_player(
        self, player: PlayerT, topic: str, among: Sequence[PlayerT], *, optional: bool = False, **about: Any
    ) -> PlayerT | None:
        """One of `among`, by name. If `optional`, the default is a further option that gives None."""
        if not among or (len(among) == 1 and not optional):
            return among[0] if among else None
        named = {other.name: other for other in among}
        nobody = "nobody"
        while nobody in self.setup.names:
            nobody += "_"
        return named.get(self.ask(player, topic, [nobody, *named] if optional else named, **about))

    def ask_amount(
        self, player: PlayerT, topic: str, low: int, high: int, *, default: int | None = None, **about: Any
    ) -> int:
        question = Amount()
        question.low, question.high, question.default = low, high, low if default is None else default
        answer: int = self._put(question, player, topic, about)
        return answer

    def ask_bundle(
        self,
        player: PlayerT,
        topic: str,
        limits: Mapping[str, int],
        low: int,
        high: int,
        *,
        default: Mapping[str, int] | None = None,
        **about: Any,
    ) -> dict[str, int]:
        """From `low` to `high` things in all. The default is the fewest, from the largest piles."""
        question = Bundle()
        question.limits, question.low, question.high = dict(limits), low, min(high, sum(limits.values()))
        question.default = _from_largest(limits, low) if default is None else dict(default)
        answer: dict[str, int] = self._put(question, player, topic, about)
        return answer

    def ask_offer(
        self,
        player: PlayerT,
        topic: str,
        limits: Mapping[str, int],
        partners: Mapping[str, Mapping[str, int]],
        **about: Any,
    ) -> dict[str, Any] | None:
        """A deal to put to one of `partners`. The rule asks the partner, and moves the goods."""
        question = Offer()
        question.limits, question.partners, question.default = limits, partners, None
        answer: dict[str, Any] | None = self._put(question, player, topic, about)
        return answer

    def _put(self, question: Question, player: PlayerT, topic: str, about: dict[str, Any]) -> Any:
        self.asked += 1
        if self.asked > MOST_QUESTIONS_IN_A_TURN:
            raise self._endless(player, topic)
        question.topic, question.about = topic, about
        question._view = view = self._views[player.seat]
        return self._checked(question, self._deciders[player.seat](view, question))

    def _endless(self, player: PlayerT, topic: str) -> BrokenRule:
        return BrokenRule(f"Turn {self.turn} never ends: {player.name} is asked {topic!r} again and again.")

    def _checked(self, question: Question, answer: Any) -> Any:
        try:
            return question.check(answer)
        except IllegalAnswer as error:
            raise IllegalAnswer(
                f"The bot playing {question.player} misanswered {question.topic!r}. {error}"
            ) from None


def _from_largest(limits: Mapping[str, int], total: int) -> dict[str, int]:
    left = dict(limits)
    while total and left and left[largest := max(left, key=left.__getitem__)]:
        # In strides, so that a total in the thousands takes no longer than one of ten.
        stride = min(left[largest], total // (2 * len(left)) or 1)
        left[largest] -= stride
        total -= stride
    return {key: limits[key] - left[key] for key in limits if left[key] < limits[key]}
