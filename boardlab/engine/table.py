"""The table: everything that a rule can see and do.

`Table` itself plays a simulation: only bots sit at it, and it keeps no log. People play at its
subclass in recording.py.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, NoReturn, TypeVar

from boardlab.engine import luck
from boardlab.engine.board import Chances, way_of_jumps
from boardlab.engine.flows import BETWEEN, FROM_BANK, TO_BANK, Flows, no_flows
from boardlab.engine.player import BANK, Player
from boardlab.engine.questions import Amount, Bundle, Choice, Offer, Question, from_largest
from boardlab.engine.scene import Card
from boardlab.engine.setup import Setup
from boardlab.engine.turns import MOST_TURNS, GameOver, TurnOver, play_up_to
from boardlab.engine.view import EditionT, PlayerT, RulesT, StateT, views_of
from boardlab.errors import BrokenRule, unknown
from boardlab.language import translatable

MOST_QUESTIONS_IN_A_TURN = 10_000

Answer = TypeVar("Answer")


class Table(Generic[PlayerT, StateT, EditionT, RulesT]):
    """Wherever a method takes a `reason`, that is the key of the rule which is being carried out."""

    def __init__(self, setup: Setup, seed: int, flows: Flows | None = None) -> None:
        box, game = setup.box, setup.box.game
        self.setup, self.seed, self.box, self.game, self.board = setup, seed, box, game, box.board
        self.edition: EditionT = box.edition
        self.house_rules: RulesT = box.house_rules
        self.state: StateT = game.state_type()
        self.turn, self.round = -1, 0  # The set-up will be turn 0.
        self.last_round = game.round_cap  # A game may lower it.
        self.time_called = False
        self.current: PlayerT | None = None  # Whose turn it is.
        self.asked = 0  # Questions so far in this turn.
        self.places: list[int] = []  # By seat, once the game is over.
        self.ending = ""  # The rule that ended the game.
        self.bots = list(setup.bots)
        self.decks: dict[str, luck.Deck] = {}
        self.flows = flows or no_flows(game.assets)  # Many games may add to the same totals.
        self._waiting: deque[PlayerT] = deque()  # Still to play in this round.
        self._take_turn = game.take_turn
        self._deciders = setup.deciders  # The function that answers for each seat.
        nothing = dict.fromkeys(game.assets, 0)
        self._seat([game.player_type(name, seat, nothing.copy()) for seat, name in enumerate(setup.names)])
        self._reset_streams()

    def _seat(self, players: list[Any]) -> None:
        self.players: list[PlayerT] = players  # By seat.
        self.order: list[PlayerT] = players.copy()  # In order of play.
        self._views = views_of(self)
        self._choices: list[Choice | None] = [None] * len(players)

    def _reset_streams(self) -> None:
        self._dice: list[dict[str, Iterator[int]]] = [{} for _ in self.players]
        self._fractions: dict[str, Iterator[float]] = {}
        self._bot_draws: tuple[int, int, int] = (0, 0, 0)

    # Players

    @property
    def still_in(self) -> list[PlayerT]:
        """Everybody who is not out, by seat."""
        return [player for player in self.players if not player.out]

    def others(self, player: PlayerT) -> list[PlayerT]:
        """Everybody else who is still in, by seat."""
        return [other for other in self.players if other is not player and not other.out]

    def player(self, name: str) -> PlayerT:
        return self.players[self.setup.names.index(name)]

    def is_bot(self, player: PlayerT) -> bool:
        return self.bots[player.seat] is not None

    def wealth(self, player: PlayerT) -> int:
        game = self.game
        return int(game.wealth(self, player) if game.wealth else player.holdings[game.assets[0]])

    def start_with(self, player: PlayerT) -> None:
        """`player` goes first, and the others follow around the table."""
        self.order = self.players[player.seat :] + self.players[: player.seat]

    def seat_bots(self, reason: str) -> None:
        """The game's default bot takes over from every person, for the rest of the game."""
        for player in self.players:
            if not self.is_bot(player):
                self.bots[player.seat] = self.game.default_bot
                self.say(player, reason, translatable("A bot plays the rounds that are left for {player}."))

    # Questions. Anybody can be asked, whoever's turn it is. `topic` is the rule's key, or "key.something"
    # if the rule asks several things. Further keywords reach bots and the wording as `question.about`:
    # `private=True` keeps the answer out of the log, and `clock=Clock(...)` gives it a time limit.

    def ask(
        self, player: PlayerT, topic: str, options: Iterable[str], /, default: str | None = None, **about: Any
    ) -> str:
        """One of `options`. The default is the first, unless another is named."""
        seat = player.seat
        question = self._choices[seat]
        if question is None:
            question = self._new_choice(seat)
        question.topic = topic
        question.about = about
        question.options = options = tuple(options)
        try:
            question.default = options[0]
        except IndexError:
            raise BrokenRule(f"The rule {topic!r} asks {player.name} to choose, with no option.") from None
        if default:
            question.default = default
        # This repeats `_put`, since the call alone would cost Pig a twentieth of its speed.
        self.asked = asked = self.asked + 1
        if asked > MOST_QUESTIONS_IN_A_TURN:
            raise self._endless(question)
        answer: str = self._deciders[seat](question._view, question)
        if answer in options:
            return answer
        question.options = options  # The bot may have added its answer to them.
        return str(question.check_bot(answer))

    def _new_choice(self, seat: int) -> Choice:
        """A game's own bots keep no question, so each reuses one. New ones would slow Pig by a quarter."""
        question = Choice(self._views[seat], "", {}, None)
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
        """A whole number from `low` to `high`. The default is `low`, unless another is given."""
        if type(low) is not int or type(high) is not int or low > high:
            raise BrokenRule(f"The rule {topic!r} asks for a number from {low!r} to {high!r}. There is none.")
        question = Amount(self._views[player.seat], topic, about, low if default is None else default)
        question.low, question.high = low, high
        return int(self._put(question, player))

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
        default = from_largest(limits, low) if default is None else dict(default)
        question = Bundle(self._views[player.seat], topic, about, default)
        question.limits, question.low, question.high = dict(limits), low, min(high, sum(limits.values()))
        return dict(self._put(question, player))

    def ask_offer(
        self,
        player: PlayerT,
        topic: str,
        limits: Mapping[str, int],
        partners: Mapping[str, Mapping[str, int]],
        **about: Any,
    ) -> dict[str, Any] | None:
        """A deal to put to one of `partners`. The rule then asks the partner, and moves the goods."""
        question = Offer(self._views[player.seat], topic, about, None)
        question.limits, question.partners = limits, partners
        answer: dict[str, Any] | None = self._put(question, player)
        return answer

    def ask_together(
        self, players: Iterable[PlayerT], ask: Callable[[PlayerT], Answer]
    ) -> dict[PlayerT, Answer]:
        """Each player's answer to `ask(player)`, which puts one question and does nothing else.

        People may answer in any order, and no answer shows until all are in.
        """
        return {player: ask(player) for player in players}

    def _put(self, question: Question, player: PlayerT) -> Any:
        self.asked += 1
        if self.asked > MOST_QUESTIONS_IN_A_TURN:
            raise self._endless(question)
        return question.check_bot(self._deciders[player.seat](question._view, question))

    def _endless(self, question: Question) -> BrokenRule:
        asked = f"{question.player} is asked {question.topic!r}"
        return BrokenRule(f"Turn {self.turn} never ends: {asked} again and again.")

    # Luck

    def roll(self, player: PlayerT, reason: str) -> int:
        """One die. Each seat has its own stream of rolls for each reason."""
        try:
            return next(self._dice[player.seat][reason])
        except KeyError:
            streams = self._dice[player.seat]
            streams[reason] = self._stream(luck.dice, f"dice/{player.seat}/{reason}")
            return next(streams[reason])

    def roll_dice(self, player: PlayerT, reason: str, count: int) -> list[int]:
        """Several dice in one throw."""
        rolls: list[int] = []
        while len(rolls) < count:  # For two dice, a comprehension takes longer than the rolling.
            rolls.append(self.roll(player, reason))
        return rolls

    def roll_off(self, players: Sequence[PlayerT], reason: str) -> PlayerT:
        """Whoever rolls highest. Those who tie roll again."""
        while len(players) > 1:
            rolls = [self.roll(player, reason) for player in players]
            best = max(rolls)
            players = [player for player, roll in zip(players, rolls, strict=True) if roll == best]
        return players[0]

    def random(self, player: PlayerT, reason: str) -> float:
        """A random number from 0 up to 1, which is not shown or logged."""
        name = f"random/{player.seat}/{reason}"
        if name not in self._fractions:
            self._fractions[name] = self._stream(luck.fractions, name)
        return next(self._fractions[name])

    def bot_luck(self, seat: int) -> float:
        """The number that `view.random` gives a bot. Rules use `random`."""
        turn, asked, draws = self._bot_draws
        draws = draws + 1 if turn == self.turn and asked == self.asked else 0
        self._bot_draws = self.turn, self.asked, draws
        return luck.fraction(self.seed, f"bot/{seat}/{self.turn}/{self.asked}/{draws}")

    def _stream(self, stream: Callable[[int, str], Iterator[Any]], name: str) -> Iterator[Any]:
        return stream(self.seed, name)

    # Cards, each named by a key

    def shuffle(self, deck: str, cards: Iterable[str]) -> None:
        """Shuffle `cards` into a deck, which is made if it is new."""
        if deck not in self.decks:
            self.decks[deck] = luck.Deck()
        self.decks[deck].shuffle_in(self.seed, deck, cards)

    def deal(self, deck: str) -> str | None:
        """Take the top card without showing it. An empty deck is refilled from its discards."""
        if deck not in self.decks:
            raise BrokenRule(unknown("deck", deck, self.decks) + " Make it with table.shuffle in the set-up.")
        return self.decks[deck].take(self.seed, deck)

    def draw(self, player: PlayerT, deck: str, reason: str) -> str | None:
        """Take the top card, and show it to everybody."""
        pile = self.decks.get(deck)
        return pile.take(self.seed, deck) if pile else self.deal(deck)  # `deal` explains a missing deck.

    def show(self, player: PlayerT, card: Card | Callable[[Any], Card], reason: str) -> None:
        """Put a card on the screen that `player` is about to roll against. A drawn card is there already.

        For a card that is in no deck, give a function that makes it from a box, so that it can be translated.
        """

    def cards_left(self, deck: str) -> int:
        """How many can be drawn before the discards are needed. A deck that was never made has none."""
        pile = self.decks.get(deck)
        return len(pile.hidden) + len(pile.under) if pile else 0

    def discard(self, deck: str, card: str) -> None:
        self.decks[deck].discards.append(card)

    def put_under(self, deck: str, card: str) -> None:
        self.decks[deck].under.append(card)

    def burn(self, deck: str) -> None:
        """Discard the top card unseen."""
        if card := self.deal(deck):
            self.decks[deck].burnt.append(card)

    # Holdings and pawns

    def pay(self, payer: Player, payee: Player, asset: str, amount: int, reason: str) -> None:
        """Move an amount from one player to another. Either side may be BANK."""
        if type(amount) is not int or amount < 0 or asset not in self.flows:
            raise BrokenRule(
                f"The rule {reason!r} pays {amount!r} {asset}. Amounts are whole numbers, not below 0, "
                f"of: {', '.join(self.game.assets)}."
            )
        if not amount or payer is payee:
            return
        way = FROM_BANK
        if payer is not BANK:
            if amount > (held := payer.holdings[asset]):
                raise BrokenRule(
                    f"The rule {reason!r} takes {amount} {asset} from {payer.name}, who has {held}. "
                    "To take what there is, use table.pay_up_to."
                )
            payer.holdings[asset] = held - amount
            way = TO_BANK if payee is BANK else BETWEEN
        if payee is not BANK:
            payee.holdings[asset] += amount
        self.flows[asset][reason][way] += amount

    def pay_up_to(self, payer: Player, payee: Player, asset: str, amount: int, reason: str) -> int:
        """Pay `amount`, or all that the payer has if that is less. Returns what was paid."""
        if payer is not BANK and amount > (held := payer.holdings.get(asset, 0)):
            amount = held
        self.pay(payer, payee, asset, amount, reason)
        return amount

    def move(self, player: PlayerT, cell: Any, reason: str) -> None:
        if cell not in self.board.kinds:
            raise BrokenRule(f"The rule {reason!r} moves a pawn to {cell!r}, which is not on the board.")
        player.cell = cell

    def jump(
        self, player: PlayerT, reason: str = "jump", chances: Chances | None = None, on_leaving: Any = None
    ) -> bool:
        """Let luck send the pawn along the jumps that have a chance, until it rests. Says whether it moved.

        `chances` may be only some of `board.chances`. If the pawn is to move, `on_leaving()` is called first.
        """
        chances, labels = self.board.chances if chances is None else chances, self.board.labels
        way = way_of_jumps(chances, player.cell, lambda: self.random(player, reason))
        if (moves := bool(way[-1] != way[0])) and on_leaving:
            on_leaving()
        for cell in way[1:]:
            self.reveal(player, reason, "{player} jumps from {here}.", here=labels[player.cell])
            self.move(player, cell, reason)
        if chances.get(way[-1]):
            self.reveal(player, reason, "{player} stays on {here}: no jump this time.", here=labels[way[-1]])
        return moves

    # The log. `text`, or the story's sentence of that key, may hold {player}, {rule}, {name} or {name:asset}.

    def say(self, player: PlayerT | None, reason: str, text: str, /, **values: Any) -> None:
        """Add a line to the log. A simulation keeps none, so here this does nothing."""

    def reveal(self, player: PlayerT | None, reason: str, text: str, /, **values: Any) -> None:
        """Add a line that discloses something hidden. Undo treats it as it does a roll."""

    def milestone(self, player: PlayerT | None, reason: str, text: str, /, **values: Any) -> None:
        """Add a line that charts mark as well."""

    # Turns and endings

    def play_again(self, player: PlayerT) -> None:
        """`player` takes the next turn, in this same round."""
        self._waiting.appendleft(player)

    def eliminate(self, player: PlayerT, reason: str) -> None:
        """Put a player out. If it is their turn, it ends here."""
        player.out, player.out_on_turn = reason, self.turn
        while player in self._waiting:
            self._waiting.remove(player)
        if player is self.current:
            raise TurnOver

    def rank(self, score: Callable[[PlayerT], Any]) -> dict[PlayerT, int]:
        """Places by a score, highest first. Equals share a place: 1, 1, 3."""
        return dict(zip(self.players, _places_by(list(map(score, self.players))), strict=True))

    def finish(self, reason: str, places: Mapping[PlayerT, int] | None = None) -> NoReturn:
        """End the game here. Place 1 wins. By default whoever lasted longer is ahead, then the richer."""
        if places is None:
            self.places = _places_by([(not it.out, it.out_on_turn, self.wealth(it)) for it in self.players])
        elif len(places) == len(self.players):
            self.places = [places[player] for player in self.players]
        else:
            raise BrokenRule(f"The rule {reason!r} ends the game, but does not give every player a place.")
        self.ending = reason
        raise GameOver

    # The engine calls these two. Rules do not.

    def play_turn(self) -> None:
        """Play the set-up, or the next turn and any end of the round that follows it."""
        play_up_to(self, self.turn + 1)

    def play_out(self) -> None:
        """Play to the end of the game."""
        if not self.places:
            play_up_to(self, MOST_TURNS + 1)
        self._views, self._choices = [], []  # They refer back to the table, and would keep it in memory.


def _places_by(scores: list[Any]) -> list[int]:
    best_first = [None, *sorted(scores, reverse=True)]  # There is no place 0.
    return list(map(best_first.index, scores))


AnyTable = Table[Any, Any, Any, Any]
