"""Panels for Jupyter. They know kinds of question, and no game."""

from typing import TYPE_CHECKING

from boardlab.panels.opening import play
from boardlab.panels.panel import Panel

__all__ = ["Panel", "play", "what_if"]

if TYPE_CHECKING:
    from boardlab.panels.what_if_panel import what_if
else:

    def __getattr__(name: str) -> object:
        # It simulates, and so loads pandas, which play must do without.
        if name == "what_if":
            from boardlab.panels.what_if_panel import what_if

            return what_if
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
