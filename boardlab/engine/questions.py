"""The four kinds of question, what counts as an answer to each, and how one is put into words."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from boardlab.engine.scene import Card
from boardlab.engine.sentences import Amounts, Told
from boardlab.engine.view import AnyView, in_full, with_box
from boardlab.errors import BadSetup, IllegalAnswer, quoted, unknown, whole_number
from boardlab.files.schema import UNPRINTABLE, FrozenDict
from boardlab.language import current_language, in_language, tr, translatable

if TYPE_CHECKING:
    from boardlab.engine.box import Box

LONGEST_PROMISE = 200
# Bots' answers are checked too, so these are translated only once something is wrong.
THE_ANSWER = translatable("The answer")
GIVEN, TAKEN = translatable("What you give"), translatable("What you take")


class Clock(NamedTuple):
    """A time limit for all questions in a row with its `name`. When it is up, `on_expiry` is answered."""

    name: str
    seconds: int
    on_expiry: str


@dataclass(frozen=True)
class Wording:
    """A question in words for a person. Each mapping's keys are options, assets or items on offer."""

    prompt: str
    labels: Mapping[str, str] = field(default_factory=dict)
    notes: Mapping[str, str] = field(default_factory=dict)  # What each option costs and risks.
    out_of_reach: Mapping[str, str] = field(default_factory=dict)  # Why something is not among the options.
    warnings: Mapping[str, str] = field(default_factory=dict)  # For legal but ruinous answers, as text.
    cards: Mapping[str, Card] = field(default_factory=dict)  # For options that are cards.
    card: Card | None = None  # What the question is about.
    secret: str = ""  # Shown only to the player who is asked.
    routine: tuple[str, ...] | bool = ()  # Answers to leave out of the log, such as "go on". True for all.
    rolls: tuple[str, ...] = ()  # Options that are themselves the press for a roll, as "roll" always is.
    on_request: tuple[str, str] | None = None  # A heading, and more of the secret, which is folded under it.

    @staticmethod
    def by_topic(*modules: object) -> Callable[[AnyView, Question], Wording]:
        """A game's `word`: the modules' function `ask_shop_pay` words "shop.pay", or else `ask_pay` does."""

        def word(view: AnyView, question: Question) -> Wording:
            names = (f"ask_{question.topic.replace('.', '_')}", f"ask_{question.topic.rpartition('.')[2]}")
            found = [getattr(each, name) for name in names for each in modules if hasattr(each, name)]
            return found[0](view, question) if found else question._in_the_rules_words()

        return word


class Question:
    """A decision that one player must make. It is put into words only if somebody reads them."""

    kind: ClassVar[str]
    _bounds: ClassVar[tuple[str, ...]]  # The fields that limit an answer of this kind.
    id = ""  # Set when a person is asked.
    topic: str  # The rule's key, and after a dot, which of that rule's questions this is.
    about: Mapping[str, Any]  # The further keywords that the rule gave.
    default: Any

    options: tuple[str, ...] = ()  # Choice: the legal answers.
    low = high = 0  # Amount: its bounds. Bundle: the bounds of its total.
    limits: Mapping[str, int] = FrozenDict()  # Bundle and offer: the most of each thing one may give.
    partners: Mapping[str, Mapping[str, int]] = FrozenDict()  # Offer: the most one may ask of each.
    _worded: tuple[Mapping[str, Any], dict[str, Wording]] | None = None  # Its `about`; by language.

    def __init__(self, view: AnyView, topic: str, about: dict[str, Any], default: Any) -> None:
        self._view, self.topic, self.about, self.default = view, topic, about, default

    def check(self, value: Any) -> Any:
        """`value` in its standard form, or an IllegalAnswer that says what is allowed."""
        raise NotImplementedError

    def check_bot(self, value: Any) -> Any:
        """As `check`, but the error blames the bot."""
        try:
            return self.check(value)
        except IllegalAnswer as error:
            raise IllegalAnswer(
                f"The bot playing {self.player} misanswered {self.topic!r}. {error}"
            ) from None

    @property
    def player(self) -> str:
        name: str = self._view.me.name
        return name

    @property
    def reason(self) -> str:
        return self.topic.partition(".")[0]

    @property
    def private(self) -> bool:
        """Whether the answer stays out of the log."""
        return bool(self.about.get("private"))

    @property
    def clock(self) -> Clock | None:
        return self.about.get("clock")

    @property
    def wording(self) -> Wording:
        # A simulation may reuse this object for another question, which then has another `about`.
        if self._worded is None or self._worded[0] is not self.about:
            self._worded = self.about, {}
        box, worded = self._box, self._worded[1]
        if box.language not in worded:
            word, view = box.game.word, with_box(self._view, box)
            with in_language(box.language):
                worded[box.language] = word(view, self) if word else self._in_the_rules_words()
        return worded[box.language]

    @property
    def _box(self) -> Box:
        """In the reader's language."""
        return self._view.box.translated(current_language(self._view._table.setup.language))

    def _in_the_rules_words(self) -> Wording:
        box = self._box
        rule = box.rule(self.reason)
        return Wording(
            f"{box.fill('{title}.', title=rule.title)} {box.fill(rule.text, **self.about)}".strip()
        )

    @property
    def prompt(self) -> str:
        return self.wording.prompt

    @property
    def notes(self) -> Mapping[str, str]:
        return self.wording.notes

    @property
    def out_of_reach(self) -> Mapping[str, str]:
        return self.wording.out_of_reach

    def label(self, key: str) -> str:
        """The words for an option, an asset or an item."""
        box = self._box
        if key in self.wording.labels:
            return self.wording.labels[key]
        if key in self.wording.cards:
            return self.wording.cards[key].title
        if any(player.name == key for player in self._view.players):
            return key
        if key in box.game.assets:
            return box.asset(key).label
        return box.board.labels[key] if key in box.board and key not in box.rules else box.rule(key).title

    def told(self, answer: Any) -> Told:
        """An answer, for the log."""
        return Told("counts", "", {"words": answer})

    def worded(self, answer: Any) -> str:
        """An answer in a few words, to be quoted in a sentence."""
        told = self.told(answer)
        if told.verb != "offers":
            return self._box.fill("{words}", **told.values)
        return (
            self._box.fill(tr("{give} to {partner} for {take}"), **told.values) if answer else tr("no offer")
        )

    def _listed(self, things: Mapping[str, int]) -> list[Amounts | str]:
        assets = self._view.box.game.assets
        listed = [Amounts({key: n}) if key in assets else self.label(key) for key, n in things.items()]
        return listed or [tr("nothing")]

    def __repr__(self) -> str:
        names = ["kind", "player", "topic", "prompt", *self._bounds, "default", "about"]
        return in_full("Question", self, names)


def _count(what: str, value: object, low: int, high: int) -> int:
    if type(value) is int and low <= value <= high:
        return value
    try:
        return whole_number(tr(what), value, low, high)
    except BadSetup as error:
        raise IllegalAnswer(str(error)) from None


def _things(what: str, value: object, limits: Mapping[str, int]) -> dict[str, int]:
    if type(value) is not dict and not isinstance(value, Mapping):  # The first test is far quicker.
        raise IllegalAnswer(f"{what} must map things to amounts, up to {dict(limits)}, not {quoted(value)}.")
    for key, amount in value.items():
        if key not in limits:
            raise IllegalAnswer(f"{what}: " + unknown("or unavailable thing", key, limits))
        if type(amount) is not int or not 0 <= amount <= limits[key]:
            _count(tr("{what}: the amount of {thing}", what=tr(what), thing=tr(key)), amount, 0, limits[key])
    return {key: int(value[key]) for key in limits if value.get(key)}


def from_largest(limits: Mapping[str, int], total: int) -> dict[str, int]:
    """`total` things within `limits`, each taken from the pile that is then the largest."""
    left = dict(limits)
    while total and left and left[largest := max(left, key=left.__getitem__)]:
        # Several at a time, so that a total in the thousands takes no longer than one of ten.
        taken = min(left[largest], total // (2 * len(left)) or 1)
        left[largest] -= taken
        total -= taken
    return {key: limits[key] - left[key] for key in limits if left[key] < limits[key]}


class Choice(Question):
    """Answered with one of `options`."""

    kind, _bounds = "choice", ("options",)

    def check(self, value: Any) -> str:
        if isinstance(value, str):
            if value in self.options:
                return str(value)
            if why := self.out_of_reach.get(value):
                raise IllegalAnswer(
                    f"{value!r} is out of reach. {why} The choices are: {', '.join(self.options)}."
                )
        raise IllegalAnswer(unknown("answer", value, self.options))

    def told(self, answer: str) -> Told:
        names = [player.name for player in self._view.players]
        # One option may happen to be somebody's name, but a choice of players has at most one that is not.
        if answer in names and sum(option not in names for option in self.options) <= 1:
            return Told("picks", "self" if answer == self.player else "", {"words": answer})
        words, decks = self.label(answer), self._box.cards.values()
        card = next((deck[answer].title for deck in decks if answer in deck), words)
        return Told("answer", answer, {"words": words, "card": card})


class Amount(Question):
    """Answered with a whole number from `low` to `high`."""

    kind, _bounds = "amount", ("low", "high")

    def check(self, value: Any) -> int:
        return _count(THE_ANSWER, value, self.low, self.high)


class Bundle(Question):
    """Answered with `{asset: amount}`, within `limits`, and from `low` to `high` in all."""

    kind, _bounds = "bundle", ("limits", "low", "high")

    def check(self, value: Any) -> dict[str, int]:
        bundle = _things(THE_ANSWER, value, self.limits)
        if not self.low <= (total := sum(bundle.values())) <= self.high:
            raise IllegalAnswer(
                tr("The amounts must add up to {wanted}, not {total}.", wanted=self.low, total=total)
                if self.low == self.high
                else tr(
                    "The amounts must add up to between {low} and {high}, not {total}.",
                    low=self.low,
                    high=self.high,
                    total=total,
                )
            )
        return bundle

    def told(self, answer: Mapping[str, int]) -> Told:
        return Told("counts", "", {"words": self._listed(answer)})


class Offer(Question):
    """Answered with `{to, give, take, promise}`, or with None for no offer."""

    kind, _bounds = "offer", ("limits", "partners")
    _PARTS = ("to", "give", "take", "promise")

    def check(self, value: Any) -> dict[str, Any] | None:
        if value is None:
            return None
        if not isinstance(value, Mapping):
            raise IllegalAnswer(f"An offer is None or has to, give, take and promise, not {quoted(value)}.")
        for part in value:
            if part not in self._PARTS:
                raise IllegalAnswer(unknown("part of an offer", part, self._PARTS))
        partner, promise = value.get("to"), value.get("promise") or ""
        if not isinstance(partner, str) or partner not in self.partners:
            raise IllegalAnswer(unknown("or unavailable partner", partner, self.partners))
        if not isinstance(promise, str) or len(promise) > LONGEST_PROMISE or UNPRINTABLE.search(promise):
            raise IllegalAnswer(
                tr("A promise must be plain text of at most {most} characters.", most=LONGEST_PROMISE)
            )
        return {
            "to": partner,
            "give": _things(GIVEN, value.get("give") or {}, self.limits),
            "take": _things(TAKEN, value.get("take") or {}, self.partners[partner]),
            "promise": " ".join(promise.split()),
        }

    def told(self, answer: Mapping[str, Any] | None) -> Told:
        if answer is None:
            return Told("offers", "none", {})
        give, take = answer["give"], answer["take"]
        form = "swap" if give and take else "gift" if give else "request" if take else "nothing"
        sides = {"give": self._listed(give), "take": self._listed(take)}
        return Told("offers", form, {"partner": answer["to"], "promise": answer["promise"], **sides})


def random_bot(view: AnyView, question: Question) -> Any:
    """Any legal answer, by chance. It plays every game."""
    if question.kind == "choice":
        return view.choice(question.options)
    if question.kind == "amount":
        return view.choice(range(question.low, question.high + 1))
    if question.kind == "bundle":
        return _some(view, question.limits, view.choice(range(question.low, question.high + 1)))
    if not question.partners or view.random() < 0.5:
        return None
    partner = view.choice(list(question.partners))
    give = _some(view, question.limits, view.choice((0, 1, 2)))
    take = _some(view, question.partners[partner], view.choice((0, 1, 2)))
    return {"to": partner, "give": give, "take": take, "promise": ""}


def _some(view: AnyView, limits: Mapping[str, int], total: int) -> dict[str, int]:
    """`total` things within `limits`, or all of them if there are fewer."""
    chosen = dict.fromkeys(limits, 0)
    while total and (left := [key for key in limits if chosen[key] < limits[key]]):
        key = view.choice(left)
        more = view.choice(range(1, min(total, limits[key] - chosen[key]) + 1))
        chosen[key] += more
        total -= more
    return chosen
