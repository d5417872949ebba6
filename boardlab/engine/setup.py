"""A setup is a box with its seats: who sits where, and which of them are bots."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from typing import Any

from boardlab.engine.box import Box
from boardlab.engine.game import Bot, Game
from boardlab.errors import BadSetup, quoted, unknown
from boardlab.files.schema import UNPRINTABLE
from boardlab.language import tr

LONGEST_NAME = 60
OWN = " (own)"  # Added to the key of a bot that is a user's function, which a save cannot hold.


@dataclass(frozen=True)
class Setup:
    box: Box
    names: tuple[str, ...]
    bots: tuple[str | None, ...]  # For each seat, a key of `functions`, or None for a person.
    functions: dict[str, Bot]
    language: str | None = None  # For its words, wherever no screen or page has chosen another.

    def __post_init__(self) -> None:
        check_count(self.box.game, len(self.names))
        _check_names(self.box.game, self.names)
        for name, value in vars(self.box.house_rules).items():
            if isinstance(value, tuple) and len(value) != len(self.names):
                raise BadSetup(
                    tr(
                        "The house rule {name} has {numbers} numbers for {seats} seats. "
                        "Give one number, or one for each seat.",
                        name=repr(name),
                        numbers=len(value),
                        seats=len(self.names),
                    )
                )

    @cached_property
    def deciders(self) -> Sequence[Bot]:
        """The function that plays each seat. Only a simulation uses it, so every seat has a bot."""
        return tuple(self.functions[bot] for bot in self.bots if bot in self.functions)


def seat(box: Box, players: Iterable[str] = (), bots: Iterable[str | Bot] = ()) -> Setup:
    """Seat the people first and then the bots, which get names such as `careful 1` and `careful 2`."""
    people = [name.strip() if isinstance(name, str) else name for name in _listed("players", players)]
    functions = dict(box.game.bots)
    keys = [register(functions, box.game, bot) for bot in _listed("bots", bots)]
    check_count(box.game, len(people) + len(keys))
    kinds = [bot_name(key) for key in keys]
    names = [f"{kind} {kinds[: index + 1].count(kind)}" for index, kind in enumerate(kinds)]
    return Setup(box, (*people, *names), (*[None] * len(people), *keys), functions)


def register(functions: dict[str, Bot], game: Game, bot: object) -> str:
    """The key of a bot, given by name or as a function. A new function is added to `functions`."""
    if not callable(bot):
        if not isinstance(bot, str) or bot not in game.bots:
            raise BadSetup(unknown(f"{game.title} bot", bot, game.bots))
        return bot
    for key, function in functions.items():
        if function is bot:
            return key
    name = getattr(bot, "__name__", "")[:40]
    try:
        signature(bot).bind(None, None)
    except (TypeError, ValueError):
        raise BadSetup(
            f"The bot {name!r} must take two arguments, as in `def bot(view, question):`."
        ) from None
    key = (name if name.isidentifier() else "bot") + OWN
    while key in functions:
        key += OWN
    functions[key] = bot
    return key


def bot_name(key: str) -> str:
    return key.replace(OWN, "")


def _listed(what: str, given: Any) -> list[Any]:
    # A set has no order, and seats need one.
    if isinstance(given, str | bytes | set | frozenset | Mapping) or not isinstance(given, Iterable):
        example = [given] if isinstance(given, str) else ["Ana", "Ben"] if what == "players" else ["random"]
        raise BadSetup(f"{what} must be a list, such as {quoted(example)}, not {quoted(given)}.")
    return list(given)


def nearest_count(game: Game, count: int) -> int:
    """The number of players nearest to `count` that the game allows."""
    return min(game.player_counts, key=lambda allowed: abs(allowed - count))


def check_count(game: Game, count: int) -> None:
    if count not in game.player_counts:
        low, high = min(game.player_counts), max(game.player_counts)
        nearest = nearest_count(game, count)
        raise BadSetup(
            tr(
                "{game} takes {allowed} players, people and bots together, not {count}. "
                "The nearest number that works is {nearest}.",
                game=game.title,
                allowed=low if low == high else tr("{low} to {high}", low=low, high=high),
                count=count,
                nearest=nearest,
            )
        )


def _check_names(game: Game, names: tuple[Any, ...]) -> None:
    taken = set()
    for name in names:
        if not isinstance(name, str) or not name.strip():
            raise BadSetup(f"A player's name must be some text, not {quoted(name)}.")
        if len(name) > LONGEST_NAME or UNPRINTABLE.search(name) or "\n" in name:
            raise BadSetup(
                tr(
                    "A name must be one line of at most {most} characters, not {name}.",
                    most=LONGEST_NAME,
                    name=quoted(name),
                )
            )
        if name.casefold() == game.bank.casefold():
            raise BadSetup(
                tr("'{name}' is the name of the bank in {game}. Try '{name} 2'.", name=name, game=game.title)
            )
        if name.casefold() in taken:
            raise BadSetup(
                tr(
                    "The name '{name}' is repeated. Give each player their own, such as '{name} 2'.",
                    name=name,
                )
            )
        taken.add(name.casefold())
