"""The table that people play at. It writes the record, and pauses when a person must answer.

It also names a beginner's slips in the arguments of a rule's calls, which a simulation has no time for.
"""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, NoReturn

from boardlab.engine.box import BLANK, Box
from boardlab.engine.player import BANK, Player
from boardlab.engine.questions import Question
from boardlab.engine.record import Event, EventKind, Input, Payment, Record, Standing
from boardlab.engine.scene import Card, Coming, Frame, Move, Scene
from boardlab.engine.scripted import Pause, ScriptedTable, Snapshot
from boardlab.engine.sentences import Amounts
from boardlab.engine.setup import Setup, bot_name
from boardlab.engine.table import Answer, AnyTable
from boardlab.engine.turns import GameOver
from boardlab.errors import BrokenRule, quoted
from boardlab.files.schema import LONGEST_TEXT
from boardlab.language import ENGLISH, in_language, translatable

CardIn = Callable[[Box], Card]  # A card in the words of any language's box.


class RecordingTable(ScriptedTable):
    """Adds to `record` as it plays.

    Once the log has `frames_from` rows, it also keeps a frame before each turn, roll and draw, so that a
    screen can reveal them one at a time.
    """

    def __init__(
        self,
        setup: Setup,
        seed: int,
        start: Snapshot | None,
        script: list[Input],
        record: Record,
        frames_from: int | None = None,
    ) -> None:
        super().__init__(setup, seed, start, script)
        self.record, self.inputs = record, record.inputs
        self.frames: list[Frame] = []
        self._frames_from = frames_from
        self._unlogged: list[tuple[Question, Input]] = []  # Answers that wait for the rest of their batch.
        self._shown_dice: tuple[int, ...] = ()
        self._shown_card: CardIn | None = None
        self._shown_for: Player | None = None  # Whose dice and card those are.
        self._turn_of: str | None = None
        self._take_turn = self._begin_round if self.game.simultaneous else self._begin_turn

    def _log(
        self, player: Player | None, kind: EventKind, reason: str, value: Any, message: str, /, **values: Any
    ) -> None:
        name = player.name if player else None
        message = message[:LONGEST_TEXT]  # A save with a longer text would be refused.
        self.record.log.append(Event(self.turn, self.round, name, kind, reason, value, message, values))

    def play_turn(self) -> None:
        super().play_turn()
        amounts = [[*player.holdings.values(), self.wealth(player)] for player in self.players]
        self.record.history.append(Standing(self.turn, self.round, amounts))

    def _begin_turn(self, table: AnyTable, player: Player) -> None:
        self._keep_frame("turn", player, "turn")
        self._turn_of, self._shown_for, self._shown_dice, self._shown_card = player.name, player, (), None
        self._log(player, "turn", "turn", None, self.box.sentence("turn", "turn"), round=self.round)
        self.game.take_turn(table, player)

    def _begin_round(self, table: AnyTable, players: list[Player]) -> None:
        """A turn that everybody shares is nobody's to start, so it needs no frame."""
        self._show_for(None)
        self.say(None, "turn", "round", round=self.round)
        self.game.take_turn(table, players)

    def roll(self, player: Player, reason: str) -> int:
        return self.roll_dice(player, reason, 1)[0]

    def roll_dice(self, player: Player, reason: str, count: int) -> list[int]:
        _check_call("roll", reason, player)
        numbers = [ScriptedTable.roll(self, player, reason) for _ in range(count)]
        self._keep_frame("roll", player, reason)
        self._show_for(player)
        self._shown_dice = tuple(numbers)
        key, together = ("rolls_several", {"dice": count}) if count > 1 else ("rolls", {})
        for number in numbers:
            self._log(player, "roll", reason, number, self.box.sentence(reason, key), **together)
        return numbers

    def shuffle(self, deck: str, cards: Iterable[str]) -> None:
        super().shuffle(deck, _texts(f"The cards of the deck {deck!r}", cards))

    def draw(self, player: Player, deck: str, reason: str) -> str | None:
        card = self.deal(deck)
        if card is not None:
            self._keep_frame("draw", player, reason)
            self._show_for(player)
            self._shown_card = lambda box: box.card(deck, card)
            self._log(player, "draw", reason, card, self.box.sentence(reason, "draws"), deck=deck)
        return card

    def show(self, player: Player, card: Card | CardIn, reason: str) -> None:
        if player is not self._shown_for:
            self._keep_frame("turn", player, reason)  # Or the last player's luck would never be seen.
        self._show_for(player)
        self._shown_card = card if callable(card) else lambda box: box.same_card(card)

    def _show_for(self, player: Player | None) -> None:
        """One player's dice must never appear beside another's card."""
        if player is not self._shown_for:
            self._shown_for, self._shown_dice, self._shown_card = player, (), None

    def pay(self, payer: Player, payee: Player, asset: str, amount: int, reason: str) -> None:
        _check_call("pay", reason, payer, payee)
        super().pay(payer, payee, asset, amount, reason)
        if not amount or payer is payee:
            return
        names = [self.game.bank if side is BANK else side.name for side in (payer, payee)]
        self.record.ledger.append(Payment(self.turn, self.round, names[0], names[1], asset, amount, reason))
        key = "gets" if payer is BANK else "pays" if payee is BANK else "gives"
        player, change = (payee, amount) if payer is BANK else (payer, -amount)
        values = {"asset": asset, "change": change} | ({"payee": payee.name} if key == "gives" else {})
        self._log(player, "pay", reason, amount, self.box.sentence(reason, f"{key}_{asset}", key), **values)

    def move(self, player: Player, cell: Any, reason: str) -> None:
        super().move(player, cell, reason)
        self._log(player, "move", reason, cell, self.box.sentence(reason, "moves"))

    def say(self, player: Player | None, reason: str, text: str, /, **values: Any) -> None:
        self._tell(player, "note", reason, text, values)

    def reveal(self, player: Player | None, reason: str, text: str, /, **values: Any) -> None:
        self._tell(player, "reveal", reason, text, values)

    def milestone(self, player: Player | None, reason: str, text: str, /, **values: Any) -> None:
        self._tell(player, "milestone", reason, text, values)

    def _tell(
        self, player: Player | None, kind: EventKind, reason: str, text: str, values: dict[str, Any]
    ) -> None:
        message = self.box.sentence(reason, text)
        self._log(player, kind, reason, None, message, **_values_for(message, values))

    def eliminate(self, player: Player, reason: str) -> None:
        self._log(player, "out", reason, None, self.box.sentence(reason, "out"))
        super().eliminate(player, reason)

    def finish(self, reason: str, places: Any = None) -> NoReturn:
        try:
            super().finish(reason, places)
        except GameOver:
            winners = [player.name for player in self.players if self.places[player.seat] == 1]
            key = ("end_nobody", "end", "end_shared")[min(len(winners), 2)]
            self._log(None, "end", reason, None, self.box.sentence(reason, key), winners=winners)
            raise

    # Questions and inputs

    def ask(
        self, player: Player, topic: str, options: Iterable[str], /, default: str | None = None, **about: Any
    ) -> str:
        _check_call("ask", topic, player)
        return super().ask(player, topic, _texts(f"The options of {topic!r}", options), default, **about)

    def ask_amount(self, player: Player, topic: str, low: int, high: int, **about: Any) -> int:
        _check_call("ask_amount", topic, player)
        return super().ask_amount(player, topic, low, high, **about)

    def ask_together(
        self, players: Iterable[Player], ask: Callable[[Player], Answer]
    ) -> dict[Player, Answer]:
        answers = super().ask_together(players, ask)
        self._log_answers()
        return answers

    def _unscripted(self, question: Question) -> Any:
        seat = question._view.me.seat
        if (bot := self.bots[seat]) is None:
            self.questions.append(question)
            raise Pause
        # The bot gets a copy, so that its answer is checked against what was really asked.
        bots_copy = copy(question)
        bots_copy.about = dict(question.about)
        answer = question.check_bot(self.setup.functions[bot](question._view, bots_copy))
        return self.add_answer(question, Input(self.turn, "bot", seat, question.topic, answer))

    def add_answer(self, question: Question, entry: Input) -> Any:
        """Record an answer that is not from the script. Returns a copy of it, which the rule may change."""
        self.inputs.append(entry)
        self._answered(question, entry)
        return question.check(entry.value)

    def _answered(self, question: Question, entry: Input) -> None:
        routine = question.private or question.wording.routine
        if not (routine if isinstance(routine, bool) else entry.value in routine):
            self._unlogged.append((question, entry))
        if self.batch_start is None:
            self._log_answers()

    def _log_answers(self) -> None:
        for question, entry in self._unlogged:
            player, reason, told = self.players[entry.seat], question.reason, question.told(entry.value)
            message = self.box.sentence(reason, *told.keys(question.topic))
            if told.values.get("promise"):
                message += " " + self.box.sentence(reason, "promise")
            self._log(player, "answer", reason, entry.value, message, **_values_for(message, told.values))
        self._unlogged.clear()

    def _apply(self, entry: Input) -> None:
        super()._apply(entry)
        player = self.players[entry.seat]
        if entry.kind == "time":
            self.milestone(None, "time", translatable("Time is called. This round is played to its end."))
        elif entry.value is None:
            self.say(player, "seat", translatable("A person plays for {player} from here."))
        else:
            bot = bot_name(entry.value)
            self.say(player, "seat", translatable("The bot “{bot}” plays for {player} from here."), bot=bot)

    # Frames

    def _keep_frame(self, kind: Any, player: Player, reason: str) -> None:
        if self._frames_from is not None and len(self.record.log) >= self._frames_from:
            self.frames.append(self.frame(Coming(kind, player.name, reason, self.is_bot(player))))

    def frame(self, coming: Coming | None = None) -> Frame:
        """In English. The table moves on from a frame with something `coming`, so that keeps a snapshot."""
        players, card, current = self.players, self._shown_card, self.current
        snapshot = self.snapshot() if coming and self.game.scene else None

        def reword(language: str) -> Frame:
            if language not in worded:
                box = self.box.translated(language)
                table = ScriptedTable(replace(self.setup, box=box), self.seed, snapshot or self.snapshot())
                table.current = current and table.players[current.seat]
                with in_language(language):
                    worded[language] = replace(worded[ENGLISH], scene=_scene(table), card=card and card(box))
            return worded[language]

        with in_language(ENGLISH):
            scene, shown = _scene(self), card and card(self.box)
        frame = Frame(
            logged=len(self.record.log),
            turns_done=len(self.record.history),
            turn=self.turn,
            round=self.round,
            last_round=self.last_round,
            player=None if self.places else self._turn_of,
            order=tuple(player.name for player in self.order),
            holdings={player.name: dict(player.holdings) for player in players},
            wealth={player.name: self.wealth(player) for player in players},
            pawns={player.name: player.cell for player in self.still_in if player.cell is not None},
            out={player.name: player.out for player in players if player.out},
            bots={player.name: bot_name(bot) for player, bot in zip(players, self.bots, strict=True) if bot},
            time_called=self.time_called,
            scene=scene,
            dice=self._shown_dice,
            card=shown,
            last_move=self._last_move(),
            coming=coming,
            reword=reword,
        )
        worded = {ENGLISH: frame}
        return frame

    def _last_move(self) -> Move | None:
        recent = (event for event in reversed(self.record.log[-200:]) if event.kind == "move")
        last = next(recent, None)
        if last is None or last.player is None:
            return None
        start = next((event.value for event in recent if event.player == last.player), None)
        return Move(last.player, start, last.value)


def _scene(table: AnyTable) -> Scene:
    return table.game.scene(table) if table.game.scene else Scene()


def _values_for(message: str, values: dict[str, Any]) -> dict[str, Any]:
    """Those of a rule's `values` that its message names, as data that a save can hold."""
    return {name: _plain(values[name]) for name, _ in BLANK.findall(message) if name in values}


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Amounts):
        return dict(value)
    if isinstance(value, Player):
        return value.name
    return value if type(value) is int else str(value)[:LONGEST_TEXT]


def _check_call(method: str, reason: object, *players: object) -> None:
    for player in players:
        if not isinstance(player, Player):
            raise BrokenRule(
                f"table.{method} takes a player, not {quoted(player)}. For a name use table.player(name), "
                "and for the bank, BANK from boardlab.kit."
            )
    if not isinstance(reason, str):
        raise BrokenRule(f"table.{method} takes the key of a rule, such as 'move', not {quoted(reason)}.")


def _texts(what: str, given: Any) -> list[str]:
    keys = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if keys is None or not all(isinstance(key, str) for key in keys):
        raise BrokenRule(f"{what} must be a list of texts, such as ['1', '2'], not {quoted(keys or given)}.")
    return keys
