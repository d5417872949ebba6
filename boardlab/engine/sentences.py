"""The sentences of the log. An edition's `[story]` replaces them, for one rule or for all.

Each is whole, with blanks, so that it can be reworded or translated without touching the code.
"""

from typing import Any, NamedTuple

ANY_RULE = "all"  # The table of `[story]` that is tried after the rule's own.

DEFAULTS = {
    "turn": "Round {round}: {player} is up.",
    "round": "Round {round} begins.",
    "rolls": "{player} rolls a {number}.",
    "rolls_several": "{player} rolls {number}.",
    "draws": "{player} draws “{title}”. {flavor}",
    "draws_on_show": "{player} draws a card.",
    "moves": "{player} moves to {cell}.",
    "gets": "{rule}: {player} {gains} {sum}.",
    "pays": "{rule}: {player} {loses} {sum}.",
    "gives": "{rule}: {player} {loses} {sum} to {payee}.",
    "answer": "{player} chooses “{words}”.",
    "picks": "{player} picks {words}.",
    "counts": "{player} chooses {words}.",
    "offers": "{player} offers {give} to {partner}, in return for {take}.",
    "offers_gift": "{player} offers {give} to {partner}, and asks for nothing back.",
    "offers_request": "{player} asks {partner} for {take}.",
    "offers_nothing": "{player} comes to {partner} with empty hands.",
    "offers_none": "{player} makes no offer.",
    "promise": "The offer comes with a promise: “{promise}”",
    "out": "{rule}: {player} is out.",
    "end": "The game is over. {winners} wins!",
    "end_shared": "The game is over. {winners} win!",
    "end_nobody": "The game is over. Nobody wins.",
    "button_roll": "Roll",
    "button_draw": "Draw a card",
}

# By the first word of a sentence's key: the blanks that it may have, beside {player} and {rule}.
BLANKS = {
    "turn": ("round",),
    "round": ("round",),
    "rolls": ("number",),
    "draws": ("title", "flavor"),
    "moves": ("cell",),
    "gets": ("sum", "amount", "gains"),
    "pays": ("sum", "amount", "loses"),
    "gives": ("sum", "amount", "loses", "payee"),
    "answer": ("words", "card"),
    "picks": ("words",),
    "counts": ("words",),
    "offers": ("give", "take", "partner"),
    "promise": ("promise",),
    "out": (),
    "end": ("winners",),
    "button": (),
}


class Amounts(dict[str, int]):
    """Amounts by asset, as the value for a blank. The log keeps the numbers, and words them when shown."""


class Told(NamedTuple):
    """An answer, as the log tells it."""

    verb: str  # The first word of its sentence's key.
    form: str  # What may end that key: the option chosen, or the kind of offer.
    values: dict[str, Any]

    def keys(self, topic: str) -> list[str]:
        """From the most exact to the least, such as `answer_to_buy_decline` for the topic "market.buy"."""
        question = topic.partition(".")[2].replace(".", "_")
        starts = [f"{self.verb}_to_{question}", self.verb] if question else [self.verb]
        return [key for start in starts for key in (f"{start}_{self.form}", start)]


def blanks_of(key: str) -> tuple[str, ...] | None:
    """None for the key of a sentence that a rule says, and not the engine."""
    return BLANKS.get(key.partition("_")[0])
