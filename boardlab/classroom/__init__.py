"""Lessons, reports and a teacher's day. Names load on first use, so a table's panel needs no pandas."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardlab.classroom.desk import run_a_class as run_a_class
    from boardlab.classroom.lesson import Lesson as Lesson
    from boardlab.classroom.table_panel import table as table

_MODULE_OF = {"Lesson": "lesson", "run_a_class": "desk", "table": "table_panel"}

if not TYPE_CHECKING:  # Hidden from type checkers, so that they still catch a misspelt name.
    __all__ = list(_MODULE_OF)

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
