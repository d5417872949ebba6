"""On a screen, the bot `careful 1` is called Bolt. Python, saves and tables of results keep `careful 1`.

A name can turn up in any sentence that a game writes, so it is replaced once the screen has been drawn.
"""

import re
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import count

from boardlab.drawing.markup import plain
from boardlab.engine.game import as_title
from boardlab.engine.setup import Setup, bot_name
from boardlab.language import tr

# None is one of the aliases that a class uses.
NAMES = ("Bolt", "Pixel", "Gizmo", "Chip", "Turbo", "Widget", "Sparky", "Fizz", "Servo", "Zippy", "Dot")
MARK = "\N{NO-BREAK SPACE}🤖"


def bot_title(bot: str) -> str:
    """What a menu calls a kind of bot, such as "One die"."""
    return tr(as_title(bot_name(bot)))


def friendly_names(setup: Setup, played_by_bots: Collection[str]) -> dict[str, str]:
    """For the seats that are named after their bots. One that a person takes over loses its mark."""
    seats = zip(setup.names, setup.bots, strict=True)
    bots = [name for name, bot in seats if bot and _is_named_after(name, bot)]
    taken = {word for name in setup.names for word in re.findall(r"\w+", name.casefold())}
    every_name = (f"{name}{lap if lap > 1 else ''}" for lap in count(1) for name in NAMES)
    free = (name for name in every_name if name.casefold() not in taken)
    return {name: next(free) + MARK * (name in played_by_bots) for name in bots}


def _is_named_after(name: str, bot: str) -> bool:
    kind, _, number = name.rpartition(" ")
    return kind == bot_name(bot) and kind.isidentifier() and number.isdecimal()


def renamer(setup: Setup, played_by_bots: Collection[str]) -> Callable[[str], str]:
    """A function that puts the friendly names into text or markup."""
    return _renamer(tuple(friendly_names(setup, played_by_bots).items()), setup.names)


@lru_cache(maxsize=64)
def _renamer(friendly: tuple[tuple[str, str], ...], players: tuple[str, ...]) -> Callable[[str], str]:
    new = dict(friendly)
    if not new:
        return lambda text: text
    # A person's name that has a bot's inside it is matched too, so that it stays as it is.
    longer = {plain(player) for player in players if any(name in player for name in new)}
    pattern = re.compile(rf"(?:{'|'.join(map(re.escape, sorted(longer, key=len, reverse=True)))})(?!\d)")

    def friendlier(found: re.Match[str]) -> str:
        text = found.string
        is_sent_back = text.endswith('value="', 0, text.rfind('"', 0, found.start()) + 1)  # By a button.
        return found[0] if is_sent_back else new.get(found[0], found[0])

    return lambda text: type(text)(pattern.sub(friendlier, text))
