"""Running a notebook through papermill: with this Python, in a fresh folder, the same way every time."""

import logging
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import nbformat
import papermill
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from nbclient.exceptions import DeadKernelError

from boardlab.classroom.lessons.source import Cell, Source, notebook_text
from boardlab.errors import BoardlabError
from boardlab.language import ENGLISH

FIRST_CELL = "__import__('importlib').import_module('boardlab.classroom.reports.cell_outputs').begin_report"
SWITCH = "__import__('importlib').import_module('boardlab.language').use_language"
ADDED = "added-by-boardlab"  # The tag of a cell that is not the lesson's.
OUR_ERRORS = {"BoardlabError", "BadFile", "BadSetup", "BrokenRule", "IllegalAnswer"}


class Ran(NamedTuple):
    cell: Cell
    outputs: list[dict[str, Any]]


# Colab's older jupyter_client has this class under another name.
_Channel: Any = AsyncKernelClient.class_traits()["shell_channel_class"].default_value


class ShellChannel(_Channel):  # type: ignore[misc]
    async def get_msg(self, timeout: float | None = None) -> Any:
        """If a widget sends just as a cell's reply arrives, ZeroMQ never signals it. So look again."""
        while timeout is None:
            with suppress(Empty):
                return await super().get_msg(0.1)
        return await super().get_msg(timeout)


class ThisPython(AsyncKernelManager):
    """A kernel found by its name may belong to any environment on the computer."""

    @property
    def kernel_spec(self) -> KernelSpec:
        command = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        return KernelSpec(argv=command, language="python", display_name="boardlab")

    def client(self, **options: Any) -> Any:
        return super().client(shell_channel_class=ShellChannel, **options)

    async def start_kernel(self, **options: Any) -> None:  # type: ignore[override]
        settings = {
            "BOARDLAB_REPORT": "1",
            "PLOTLY_RENDERER": "plotly_mimetype",
            "PYTHONHASHSEED": "0",
            "IPYTHONDIR": str(Path(options["cwd"], ".ipython")),  # No start-up files of the user's.
        }
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        await super().start_kernel(**options | quiet | {"env": os.environ | settings})


def run(
    source: Source, cells: Sequence[Cell], parameters: Mapping[str, Any], language: str = ENGLISH
) -> list[Ran]:
    """Each cell with what it showed. A cell that fails stops the run, with an error that says which."""
    name = source.path.name
    first = Cell("code", f"{FIRST_CELL}({str(source.folder)!r}, {source.own_games!r})", (ADDED,))
    text = notebook_text([first, *_with_switches(cells, language)])
    notebook = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
    logging.getLogger("papermill").setLevel(logging.CRITICAL)
    with TemporaryDirectory(prefix="boardlab-", ignore_cleanup_errors=True) as folder:
        try:
            done = papermill.execute_notebook(
                notebook,
                None,
                parameters=dict(parameters),
                kernel_name="python3",
                progress_bar=False,
                request_save_on_cell_execute=False,
                start_timeout=180,
                kernel_manager_class=ThisPython,
                resources={"metadata": {"path": folder}},
            )
        except papermill.PapermillExecutionError as error:
            raise BoardlabError(_failure(name, error)) from None
        except DeadKernelError:
            raise BoardlabError(f"Python stopped while it ran {name}. Try fewer games.") from None
    ours = [
        cell for cell in done.cells if not {ADDED, "injected-parameters"} & set(cell.metadata.get("tags", ()))
    ]
    return [Ran(cell, result.get("outputs", [])) for cell, result in zip(cells, ours, strict=True)]


def _with_switches(cells: Sequence[Cell], language: str) -> Iterator[Cell]:
    """The teacher's cells run in English, and all others in the report's language."""
    current = ENGLISH
    for cell in cells:
        wanted = ENGLISH if "teacher" in cell.tags else language
        if cell.kind == "code" and wanted != current:
            current = wanted
            yield Cell("code", f"{SWITCH}({wanted!r})", (ADDED,))
        yield cell


def _failure(name: str, error: Any) -> str:
    if error.ename in OUR_ERRORS:
        return f"{name} stopped. {error.evalue}"
    first_line = error.source.strip().partition("\n")[0]
    return f"{name} failed in the cell that begins `{first_line:.70}`. {error.ename}: {error.evalue}"
