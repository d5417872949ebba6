"""The Jupyter host: a widget that carries a controller's regions to the page, and presses back."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Generic, TypeVar

import anywidget
import ipywidgets
import traitlets

from boardlab.language import translatable
from boardlab.screens import assets
from boardlab.screens.controller import REGIONS, WHOLE_TABLE, Controller, Press

ControllerT = TypeVar("ControllerT", bound=Controller)
SILENT = translatable(
    "Python has not answered. If a cell is running, wait for it. If the kernel has restarted, "
    "run this cell again: a saved game goes on where it stopped."
)
_SCRIPT, _STYLE = (
    Path(__file__).with_name(name).read_text(encoding="utf-8") for name in ("host.js", "host.css")
)


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    """Each region is a trait of its own, so that only those that change are sent."""

    _esm = assets.SCRIPT + _SCRIPT
    _css = assets.ANIMATIONS + _STYLE.replace("/* boardlab's style sheet */", assets.STYLE)

    page, bar, notice, stage, sheet, guide, board, seats, chart, lobby, figure = (
        traitlets.Unicode().tag(sync=True) for _ in REGIONS
    )
    cue: Any = traitlets.Dict().tag(sync=True)


class Host(ipywidgets.Box, Generic[ControllerT]):  # type: ignore[misc]
    children: Sequence[Screen]

    def __init__(self, controller: ControllerT) -> None:
        super().__init__()
        self.controller, controller.redraw = controller, self.draw
        self._new_screen()
        self.draw()

    def draw(self) -> None:
        if self.comm is None:
            return
        regions = self.controller.draw(WHOLE_TABLE, SILENT)
        with self.screen.hold_sync():
            for name in REGIONS:
                setattr(self.screen, name, str(regions.get(name, "")))
            self.screen.cue = regions["cue"] | {"serial": self.screen.cue.get("serial", 0) + 1}

    def press(
        self, action: str, value: object = "", files: Mapping[str, bytes] | None = None, /, **fields: str
    ) -> None:
        """Press a button from code."""
        step = f"{self.screen.cue.get('page')} {self.screen.cue.get('game')}"
        message = {"do": action, "value": value, "fields": fields, "files": list(files or {}), "step": step}
        self.receive(message, list((files or {}).values()))

    def receive(self, message: dict[str, Any], buffers: Sequence[Any] = ()) -> None:
        """Act on a message from the page."""
        if message.get("do") == "plotly":
            from plotly.offline import get_plotlyjs

            self.screen.send({"plotly": True}, [get_plotlyjs().encode()])
        elif message.get("do") == "deaf":
            self._new_screen()
        elif message.get("do") != "hello" and (
            download := self.controller.take(Press.read(WHOLE_TABLE, message, buffers))
        ):
            self.screen.send({"download": download.name, "view": message.get("view")}, [download.content])
        self.draw()

    def _new_screen(self) -> None:
        """Also the cure for a screen that took the page too long to load: see `hello` in host.js."""
        old, self.screen = self.children, Screen()
        self.screen.on_msg(lambda _, message, buffers: self.receive(message, buffers))
        self.children = [self.screen]
        _close(old)

    def close(self) -> None:
        if self.comm is not None:
            _close(self.children)
            self.layout.close()
        super().close()

    def __repr__(self) -> str:
        return "<A boardlab panel. To see it, choose Run All Cells in the Run menu.>"


def _close(screens: Sequence[Screen]) -> None:
    for screen in screens:
        screen.layout.close()
        screen.close()
