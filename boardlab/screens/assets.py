"""The one script and the one style sheet that every host serves."""

from pathlib import Path

from boardlab.drawing import STYLE as DRAWING_STYLE

_STATIC = Path(__file__).with_name("static")


def _read(*names: str) -> str:
    return "\n".join((_STATIC / name).read_text(encoding="utf-8") for name in names)


LANGUAGE_SCRIPT = _read("language.js")
SCRIPT = LANGUAGE_SCRIPT + _read("board.js", "clocks.js", "forms.js", "plot.js", "screen.js")
ANIMATIONS = _read("animations.css")  # Apart, because CSS cannot nest these inside another rule.
STYLE = DRAWING_STYLE + _read(
    "layout.css",
    "stage.css",
    "story.css",
    "sheets.css",
    "pages.css",
    "what_if.css",
    "console.css",
    "touch.css",
)
