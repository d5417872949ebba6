"""The one widget that shows a panel's HTML, and sends its presses back."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from boardlab.drawing import STYLE

REGIONS = ("bar", "notice", "stage", "sheet", "guide", "board", "seats", "chart", "lobby", "figure")


def _static(*names: str) -> str:
    folder = Path(__file__).with_name("static")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class Screen(anywidget.AnyWidget):  # type: ignore[misc]
    """Each region is a trait of its own, so that only those that change are sent."""

    _esm = _static("clocks.js", "forms.js", "plot.js", "screen.js")
    _css = STYLE + _static("layout.css", "stage.css", "sheets.css")

    bar, notice, stage, sheet, guide, board, seats, chart, lobby, figure = (
        traitlets.Unicode().tag(sync=True) for _ in REGIONS
    )
    cue: Any = traitlets.Dict().tag(sync=True)  # All that the script needs, beyond the regions.

    def show(self, regions: dict[str, str], cue: dict[str, Any]) -> None:
        with self.hold_sync():
            for name in REGIONS:
                setattr(self, name, regions.get(name, ""))
            self.cue = cue | {"serial": self.cue.get("serial", 0) + 1}

    def send_plotly(self) -> None:
        from plotly.offline import get_plotlyjs

        self.send({"plotly": True}, [get_plotlyjs().encode()])

    def close(self) -> None:
        if self.comm is not None:
            self.layout.close()
        super().close()
