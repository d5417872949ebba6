"""A table that names a beginner's slips. A simulation does without these checks, for speed."""

from collections.abc import Iterable
from typing import Any

from boardlab.engine.player import Player
from boardlab.engine.scripted import ScriptedTable
from boardlab.errors import BrokenRule, quoted


class CarefulTable(ScriptedTable):
    def ask(
        self, player: Player, topic: str, options: Iterable[str], /, default: str | None = None, **about: Any
    ) -> str:
        _check_call("ask", player, topic)
        return super().ask(player, topic, _keys(f"The options of {topic!r}", options), default, **about)

    def ask_amount(
        self, player: Player, topic: str, low: int, high: int, *, default: int | None = None, **about: Any
    ) -> int:
        _check_call("ask_amount", player, topic)
        if type(low) is not int or type(high) is not int or low > high:
            raise BrokenRule(
                f"The rule {topic!r} asks for a number from {low!r} to {high!r}, and there is none."
            )
        return super().ask_amount(player, topic, low, high, default=default, **about)

    def roll(self, player: Player, reason: str) -> int:
        _check_call("roll", player, reason)
        return super().roll(player, reason)

    def shuffle(self, deck: str, cards: Iterable[str]) -> None:
        super().shuffle(deck, _keys(f"The cards of the deck {deck!r}", cards))

    def pay(self, payer: Player, payee: Player, asset: str, amount: int, reason: str) -> None:
        _check_call("pay", payer, reason)
        _check_call("pay", payee, reason)
        super().pay(payer, payee, asset, amount, reason)


def _check_call(method: str, player: object, reason: object) -> None:
    if not isinstance(player, Player):
        raise BrokenRule(
            f"table.{method} takes a player, not {quoted(player)}. For a name use table.player(name), "
            "and for the bank, BANK from boardlab.kit."
        )
    if not isinstance(reason, str):
        raise BrokenRule(f"table.{method} takes the key of a rule, such as 'move', not {quoted(reason)}.")


def _keys(what: str, given: Any) -> list[str]:
    keys = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else None
    if keys is None or not all(isinstance(key, str) for key in keys):
        raise BrokenRule(f"{what} must be a list of texts, such as ['1', '2'], not {quoted(keys or given)}.")
    return keys
