"""Plotly figures in one style, each with a text summary.

Names load on first use, so that the chart of a match loads neither pandas nor NumPy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.charts.style import summary as summary
    from boardlab.charts.trajectories import lines as lines
    from boardlab.charts.trajectories import redraw as redraw
    from boardlab.charts.trajectories import trajectory as trajectory
    from boardlab.charts.trajectories import votes as votes
    from boardlab.charts.trajectories import wealth as wealth

# No name may also be that of a module here: importing the module would hide it.
_NAMES_IN = {
    "style": ("summary",),
    "trajectories": ("lines", "redraw", "trajectory", "votes", "wealth"),
}

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.
    __all__ = sorted(name for names in _NAMES_IN.values() for name in names)

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
