"""A controller draws regions of HTML for a viewer, and takes that viewer's presses.

It knows no widget, socket or browser. A host carries the regions to static/screen.js, and the presses back.
"""

import logging
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from secrets import token_hex
from typing import Any, NamedTuple

from boardlab.errors import BoardlabError, BoardlabWarning, IllegalAnswer
from boardlab.language import best_language, current_language, in_language, tr
from boardlab.screens.markup import Html, alert, joined, language_switch, tag

REGIONS = ("page", "bar", "notice", "stage", "sheet", "guide", "board", "seats", "chart", "lobby", "figure")
AUTOMATIC = ("auto", "run_out", "tick", "typed")  # The script sends these by itself.

# HTML for each region, and under "cue" the plain data that the script needs, such as the clocks.
Regions = dict[str, Any]


@dataclass(frozen=True)
class Viewer:
    """The seats that a screen speaks for. They decide what is drawn on it, and which of its presses count."""

    seats: frozenset[str] | None = None  # None stands for every seat, as at one shared laptop.

    def holds(self, seat: str | None) -> bool:
        return self.seats is None or seat in self.seats


WHOLE_TABLE, WATCHER = Viewer(), Viewer(frozenset())


@dataclass(frozen=True)
class Press:
    viewer: Viewer
    action: str
    value: str = ""
    chosen: str = ""  # What a menu or a checkbox was set to.
    fields: Mapping[str, str] = field(default_factory=dict)  # Those of the form around the button.
    files: Mapping[str, bytes] = field(default_factory=dict)  # Uploads, by name.
    steps: Sequence[str] = ()  # What was on the screen when the press was made.
    spent: object = None  # The seconds that the browser has counted on each clock.

    @classmethod
    def read(cls, viewer: Viewer, message: Mapping[str, Any], buffers: Sequence[Any] = ()) -> "Press":
        """The message may come over a network, so nothing in it is taken to be text."""

        def text(key: str) -> str:
            return "" if message.get(key) is None else str(message[key])

        typed = message["fields"] if isinstance(message.get("fields"), Mapping) else {}
        fields = {name: str(value) for name, value in typed.items()}
        files = dict(zip(message["files"], map(bytes, buffers), strict=True)) if buffers else {}
        steps, spent = text("step").split(), message.get("spent")
        return cls(viewer, text("do"), text("value"), text("chosen"), fields, files, steps, spent)


class Download(NamedTuple):
    name: str
    content: bytes


class Controller:
    """A page of buttons and fields. A press on a button with the action `start` calls `do_start(press)`.

    That method may return a `Download`. If it raises a BoardlabError, the page shows the message.
    A host calls `draw` and `take`, which are `render` and `press` in the screen's language.
    """

    has_switch = False  # Whether students use it, and so may choose its language.

    def __init__(self) -> None:
        self.language: str | None = None  # Until one is chosen, the script offers the browser's.
        self.step = token_hex(4)  # Names what is on show, so that a double click counts once.
        self.notices: list[str] = []
        self.busy = ""
        self.redraw: Callable[[], None] = lambda: None  # The host's, for a change that follows no press.

    def draw(self, viewer: Viewer = WHOLE_TABLE, silent: str = "") -> Regions:
        """`silent` is the host's message for when it does not answer, which the script must have by then."""
        with in_language(self.language):
            drawn = self.render(viewer)
            if self.has_switch and not drawn["cue"].get("mode"):  # A game has the switch in its bar.
                drawn["page"] = joined(tag("div.languages", language_switch()), Html(drawn["page"]))
            cue = {"language": current_language(), "asksLanguage": self.has_switch and not self.language}
            return drawn | {"cue": drawn["cue"] | cue | {"silent": tr(silent)}}

    def take(self, press: Press) -> Download | None:
        if press.action == "language":
            self.language = best_language(press.value.split()) if self.has_switch else None
            return None
        with in_language(self.language):
            return self.press(press)

    def page(self) -> Html:
        return Html()

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        page = joined(map(alert, self.notices), self.page()) if viewer == WHOLE_TABLE else ""
        return {"page": page, "cue": {"page": self.step, "busy": self.busy}}

    def press(self, press: Press) -> Download | None:
        action: Callable[[Press], Download | None] | None = getattr(self, f"do_{press.action}", None)
        if action is None or not self.is_current(press):
            return None
        notices, download = self.notices_for(press.viewer), None
        if press.action not in AUTOMATIC:
            notices.clear()
        with self.guarded(notices):
            if not self.allows(press):
                raise IllegalAnswer(tr("That is for somebody else to press."))
            download = action(press)
        self.after(press)
        return download

    def is_current(self, press: Press) -> bool:
        return self.step in press.steps or press.action in AUTOMATIC

    def allows(self, press: Press) -> bool:
        return press.viewer == WHOLE_TABLE

    def notices_for(self, viewer: Viewer) -> list[str]:
        return self.notices

    def after(self, press: Press) -> None:
        self.busy = ""
        if press.action not in AUTOMATIC:
            self.step = token_hex(4)

    def say_busy(self, words: str) -> None:
        """Tell people at once of a wait that is to come, or of how far it has got."""
        self.busy = words
        self.redraw()

    @contextmanager
    def guarded(self, notices: list[str]) -> Iterator[None]:
        """No host shows an error in a callback, so errors and warnings become notices on the screen."""
        said = []
        with warnings.catch_warnings(record=True) as warned:
            warnings.simplefilter("always", BoardlabWarning)
            try:
                yield
            except (BoardlabError, OSError) as error:
                said.append(str(error))
            except Exception as error:
                logging.getLogger(__name__).error("A screen caught this error.", exc_info=error)
                cause = f"{type(error).__name__}: {error!s:.300}"
                said.append(tr("Something went wrong ({cause}).", cause=cause))
        said += [str(each.message) for each in warned if issubclass(each.category, BoardlabWarning)]
        notices += [words for words in dict.fromkeys(said) if words not in notices]
