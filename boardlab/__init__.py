"""Play board games in Jupyter, simulate the same rules, change one, and get a report.

Names load on first use, so that a game alone needs neither Jupyter, plotly nor pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from boardlab.errors import BadFile, BadSetup, BoardlabError, IllegalAnswer
from boardlab.version import __version__

if TYPE_CHECKING:
    from boardlab import analysis, charts, kit
    from boardlab.analysis import Simulation, compare, odds, review, simulate
    from boardlab.engine.game import Game
    from boardlab.engine.match import Match
    from boardlab.library import catalog, check_game, load, start
    from boardlab.panels import play, what_if

__all__ = [
    "BadFile",
    "BadSetup",
    "BoardlabError",
    "Game",
    "IllegalAnswer",
    "Match",
    "Simulation",
    "__version__",
    "analysis",
    "catalog",
    "charts",
    "check_game",
    "compare",
    "kit",
    "load",
    "odds",
    "play",
    "review",
    "simulate",
    "start",
    "what_if",
]

_HOMES = {
    "engine.game": ("Game",),
    "engine.match": ("Match",),
    "library": ("catalog", "check_game", "load", "start"),
    "analysis": ("Simulation", "compare", "odds", "review", "simulate"),
    "panels": ("play", "what_if"),
}


def __getattr__(name: str) -> Any:
    if name in ("analysis", "charts", "classroom", "kit"):
        return import_module(f"boardlab.{name}")
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"boardlab.{home}"), name)
    raise AttributeError(f"module 'boardlab' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
