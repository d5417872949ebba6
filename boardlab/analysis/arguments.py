"""What odds, review and the network are given, checked."""

from boardlab.engine.game import Bot
from boardlab.engine.match import Match
from boardlab.engine.setup import bot_name, register
from boardlab.errors import BadSetup, quoted


def match_in(given: object, purpose: str) -> Match:
    """A match, or that of a panel."""
    match = given if isinstance(given, Match) else getattr(given, "match", None)
    if not isinstance(match, Match):
        hint = " For one game of a simulation, use its .match(0)." if callable(match) else ""
        what = f"a {type(given).__name__}" if hint else quoted(given)
        raise BadSetup(f"{purpose} needs a match, from boardlab.start, play or load, not {what}.{hint}")
    return match


def futures_bot(match: Match, bot: str | Bot | None) -> tuple[str, Bot]:
    """The name and the function of the bot that plays every seat of the futures."""
    functions = dict(match.game.bots)
    key = register(functions, match.game, match.game.default_bot if bot is None else bot)
    return bot_name(key), functions[key]
