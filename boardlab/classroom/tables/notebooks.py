"""The notebook that each table opens: one line of advice, and one call of `table`."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from boardlab.classroom.lessons.source import Cell, Source, find_lesson, notebook_text, read_source
from boardlab.errors import BadFile, BoardlabError
from boardlab.files.disk import write_whole
from boardlab.language import ENGLISH, in_language, tr


def write_table_notebooks(
    folder: Path,
    source: Source,
    class_name: str,
    students: Mapping[int, int],
    edition: str | None,
    language: str = ENGLISH,
) -> None:
    """`students` counts the aliases to list at each table. `edition` is the name of a file in `folder`."""
    lesson = source.plan_data  # A lesson of the teacher's own is not on the laptops, so its plan goes along.
    with suppress(BoardlabError):
        lesson = source.plan.number if find_lesson(source.plan.number).plan == source.plan else lesson
    own = f", edition={edition!r}" if edition else ""
    own += f", language={language!r}" if language != ENGLISH else ""  # Without it, the browser decides.
    for table, listed in students.items():
        call = f"table({lesson!r}, {class_name!r}, {table}, students={listed}{own})"
        code = Cell("code", f"from boardlab.classroom import table\n\n{call}")
        with in_language(language):
            advice = tr(
                "**Table {table}.** To begin, or to get your game back: **Run ▸ Run All Cells**.", table=table
            )
        path = folder / f"table-{table}.ipynb"
        if code not in _cells_in(path):  # Somebody may have worked in it.
            write_whole(path, notebook_text([Cell("markdown", advice), code]))
    # After a class has shrunk, a notebook for a table that nobody sits at would mislead.
    for path in folder.glob("table-*.ipynb"):
        number = path.stem.removeprefix("table-")
        if number.isdecimal() and int(number) not in students:
            cells = [cell for cell in _cells_in(path) if cell.text.strip()]
            if len(cells) == 2 and f"{class_name!r}, {number}, students=" in cells[1].text:
                path.unlink()


def _cells_in(path: Path) -> Sequence[Cell]:
    try:
        return read_source(path).cells
    except BadFile:
        return ()
