"""Lessons, reports and a teacher's day. Names load on first use, so a table's panel needs no pandas."""

from typing import TYPE_CHECKING

from boardlab.lazy import loader

__all__ = ["Lesson", "copy_notebooks", "run_a_class", "table"]
_NAMES_IN = {
    "lesson": ("Lesson",),
    "desk": ("run_a_class",),
    "table_panel": ("table",),
    "workspace": ("copy_notebooks",),
}

if TYPE_CHECKING:
    from boardlab.classroom.desk import run_a_class as run_a_class
    from boardlab.classroom.lesson import Lesson as Lesson
    from boardlab.classroom.table_panel import table as table
    from boardlab.classroom.workspace import copy_notebooks
else:
    __getattr__ = loader(__name__, _NAMES_IN)
