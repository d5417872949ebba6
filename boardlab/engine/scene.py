"""What there is to see of a game, as plain data. It is all that a screen knows of any game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from boardlab.language import current_language


@dataclass(frozen=True)
class Card:
    """A card as people see it."""

    title: str
    text: str = ""
    deck: str = ""  # The deck's name, as printed on the card.
    back: str = ""  # Text on the other side, if it has any.
    icon: str = ""
    colour: str = ""  # As #rrggbb.
    flavor: str = ""  # The part of its text that is told in the log when it is drawn, such as its joke.


@dataclass(frozen=True)
class Mark:
    """Something that is shown on a cell.

    A `token` is `count` small pieces in its owner's color. A `property` redraws the cell with a new
    `label`. A `highlight` draws attention to the cell, as for a round counter.
    """

    cell: Any
    kind: Literal["token", "property", "highlight"] = "token"
    owner: str | None = None
    count: int = 1
    label: str = ""
    icon: str = ""
    colour: str = ""


@dataclass(frozen=True)
class Scene:
    """What everybody can see, beyond pawns and holdings. Each mapping's keys are players' names."""

    status: str = ""
    marks: Sequence[Mark] = ()
    cards: Sequence[Card] = ()  # Face up in the middle.
    hands: Mapping[str, Sequence[Card]] = field(default_factory=dict)  # Face up before a player.
    tags: Mapping[str, Sequence[str]] = field(default_factory=dict)  # A few words each: a job, a role.
    verdicts: Mapping[str, str] = field(default_factory=dict)  # At the end: what decided the place.
    turn_seconds: int | None = None  # A time limit, after which default answers finish the turn.
    game_seconds: int | None = None  # A time limit, after which time is called.


class Move(NamedTuple):
    player: str
    start: Any
    end: Any


class Coming(NamedTuple):
    """The turn, roll or draw that the next press will reveal."""

    kind: Literal["turn", "roll", "draw"]
    player: str
    reason: str
    by_bot: bool


@dataclass(frozen=True)
class Frame:
    """The table at one moment, with nothing of what comes later. Each mapping's keys are players' names."""

    logged: int  # How many rows of the log had been written.
    turns_done: int  # How many rows of the history.
    turn: int
    round: int
    last_round: int
    player: str | None  # Whose turn it is.
    order: tuple[str, ...]
    holdings: Mapping[str, Mapping[str, int]]
    wealth: Mapping[str, int]
    pawns: Mapping[str, Any]
    out: Mapping[str, str]  # The rule that put each one out.
    bots: Mapping[str, str]  # The bot that plays each seat, where one does.
    time_called: bool
    scene: Scene
    dice: tuple[int, ...]  # The turn's latest roll.
    card: Card | None  # The card that was last drawn or shown. It and the dice are one player's.
    last_move: Move | None
    coming: Coming | None  # None once all is revealed, and a question is open or the game is over.
    # Gives the frame with its scene and card in a language. Each language is worded once, when it is wanted.
    reword: Callable[[str], "Frame"] | None = field(default=None, compare=False, repr=False)

    def translated(self, language: str | None = None) -> "Frame":
        return self.reword(language or current_language()) if self.reword else self
