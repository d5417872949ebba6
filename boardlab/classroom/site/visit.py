"""The Pyodide host. It runs in a visitor's browser, and exchanges JSON text with static/worker.js."""

import json
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from boardlab.errors import BoardlabError
from boardlab.language import in_language, tr, translatable
from boardlab.screens.controller import WHOLE_TABLE, Controller, Press
from boardlab.screens.markup import tag
from boardlab.screens.opening import open_play
from boardlab.screens.play import PlayController
from boardlab.screens.saved_game import SavedGame
from boardlab.screens.saves import SaveFolder

SILENT = translatable(
    "Python is still working. If this goes on, reload the page: a saved game goes on where it stopped."
)


class BrowserSaves(SaveFolder):
    """Python's files last only as long as the page, so each save also goes to the browser's own store."""

    warning = translatable("Download the game before you sign out. A school browser may forget it.")

    def __init__(self, stored: Sequence[Mapping[str, Any]], keep: Callable[[str, str], None]) -> None:
        super().__init__()
        self._keep = keep
        self.path.mkdir(exist_ok=True)
        for save in stored:
            (self.path / save["name"]).write_text(save["text"], encoding="utf-8")
            os.utime(self.path / save["name"], (save["when"] / 1000,) * 2)

    def describe(self, path: Path) -> str:
        return tr("It is saved in this browser.")

    def replace(self, path: Path, known: bytes | None, content: bytes) -> bool:
        if content != known:
            path.write_bytes(content)
            self._keep(path.name, content.decode())
        return True


class Visit:
    """`post(text)` sends a message to the page, and `post(text, content)` one with a file."""

    def __init__(self, opening: str, post: Callable[..., None]) -> None:
        page, self._post = json.loads(opening), post
        saves = BrowserSaves(page["saves"], lambda name, text: self._send(save={"name": name, "text": text}))
        with in_language(page["language"]):
            self.controller = _controller(page, saves)
        self.controller.has_switch, self.controller.language = True, page["language"]
        self.controller.redraw = self.draw
        self.draw()

    def draw(self) -> None:
        file = self.controller.file if isinstance(self.controller, SavedGame) else None
        self._send(regions=self.controller.draw(WHOLE_TABLE, SILENT), playing=file and file.path.name)

    def press(self, message: str, buffers: Sequence[Any]) -> None:
        files = [buffer.to_bytes() for buffer in buffers]
        if download := self.controller.take(Press.read(WHOLE_TABLE, json.loads(message), files)):
            self._post(json.dumps({"download": download.name}), download.content)
        self.draw()

    def _send(self, **message: Any) -> None:
        self._post(json.dumps(message))


def _controller(page: Mapping[str, Any], saves: SaveFolder) -> Controller:
    """Each kind of page loads only its own code. After a reload, it goes back to the game that it had."""
    resumed = saves.path / page["resume"]
    if "plan" in page:
        from boardlab.classroom.lessons.plan import checked_plan
        from boardlab.classroom.tables.controller import TableController, TableGiven

        table = TableController(
            list(map(checked_plan, page["plans"])), TableGiven(checked_plan(page["plan"])), saves
        )
        with suppress(BoardlabError, KeyError):
            table.go_on_with(resumed)
            table.save()
        return table
    if "game" in page:
        screen = PlayController(saves=saves)
        screen.end_html = lambda _: tag("p.result", tr(saves.warning))
        open_play(screen, page["game"])
        with suppress(BoardlabError):
            screen.show(saves.reopen(resumed), resumed, None)
        return screen
    from boardlab.screens.what_if.controller import WhatIf

    return WhatIf()
