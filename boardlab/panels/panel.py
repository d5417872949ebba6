"""The panel: a match, its save and its screen, kept in step."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import Any
from weakref import WeakValueDictionary

import ipywidgets

from boardlab.engine.match import Match
from boardlab.errors import BoardlabError
from boardlab.library import catalog
from boardlab.panels import pages, presses, saves
from boardlab.panels.chart import LiveChart
from boardlab.panels.lobby import Lobby
from boardlab.panels.screen import Screen
from boardlab.panels.sitting import Sitting

_holders: "WeakValueDictionary[Path, Panel]" = WeakValueDictionary()  # The newest panel on each save.


class Panel(ipywidgets.Box):  # type: ignore[misc]
    """A game to play by pressing. `boardlab.play` makes one.

    `save` is the file that is written after every press. `on_change(panel)` runs just before that.
    `end_html(match)` adds trusted HTML to the results.
    """

    children: Sequence[Screen]

    def __init__(
        self,
        match: Match | None = None,
        save: str | PathLike[str] | None = None,
        *,
        guided: bool | None = None,
        on_change: Callable[["Panel"], None] | None = None,
        end_html: Callable[[Match], str] | None = None,
    ) -> None:
        super().__init__()
        self.add_class("boardlab-panel")
        self.on_change, self.end_html = on_change, end_html
        self.guided = guided  # Also for the games that people start or resume from this panel.
        self.sitting: Sitting | None = None
        self.file: saves.SaveFile | None = None
        self.chart: LiveChart | None = None
        self.lobby: Lobby | None = None
        # Where a game that is started from this panel is saved. Only `play` offers to start one.
        self.place: Callable[[Match], Path | None] | None = None
        self.other_game: Callable[[], Match] | None = None  # While a saved game is on offer: a new one.
        self.sheet, self.pace = ("", ""), "Normal"
        self.notices: list[str] = []
        self.step = ""  # Names what is on show. A move counts only if it was made on this step.
        self.retired = self._busy = False
        self._new_screen()
        if match is not None:
            self.show(match, save, guided=guided)

    @property
    def match(self) -> Match | None:
        """The match, or None while the set-up form shows."""
        return self.sitting.match if self.sitting else None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def is_over(self) -> bool:
        """Whether the game is over, and all of it has been seen."""
        return self.sitting is not None and self.sitting.is_over

    def show(
        self, match: Match, save: str | PathLike[str] | None = None, *, guided: bool | None = None
    ) -> None:
        """Show another match in the same widgets."""
        self._leave()
        self.sitting, self.notices = Sitting(match, guided), list(match.notices)
        self.chart = LiveChart(self.sitting)
        self.sheet = ("results" if self.is_over else "", "")
        if save is not None:
            self.file = saves.SaveFile(save, match)
            older = _holders.get(self.file.path)
            if older is not None and older is not self and older.path == self.path:
                older._retire()
            _holders[self.file.path] = self
        match.watchers.append(self._changed_by_code)
        self.refresh()

    def start(self, match: Match) -> None:
        self.show(match, self.place(match) if self.place else None, guided=self.guided)

    def set_up(self, lobby: Lobby | None = None) -> None:
        """Show the set-up form. By default it is filled in like the game that is being left."""
        if lobby is None and (match := self.match):
            lobby = Lobby(catalog() | {match.game.id: match.game}, match.game.id, match.box.edition_json)
            lobby.seat_like(match)
        self._leave()
        self.lobby = lobby
        self.draw()

    def refresh(self) -> None:
        """Save, and only then redraw, so that whatever people have seen is on disk."""
        if self._busy:
            return
        if self.sitting and not self.retired:
            with self._guarded():
                self._follow_match()
                if self.on_change:
                    self.on_change(self)
                    self._follow_match()
            with self._guarded():
                if self.file:
                    self.file.write()
        self.draw()

    def draw(self) -> None:
        if self.comm is not None:
            (self.add_class if self.is_over else self.remove_class)("boardlab-over")
            self.screen.show(pages.regions(self), pages.cue(self))

    def press(self, press: presses.Press, buffers: Sequence[Any] = ()) -> None:
        """Act on a message from the page."""
        action = press.get("do")
        if action == "plotly":
            self.screen.send_plotly()
        elif action == "deaf":
            self._new_screen()
        elif action != "hello":
            with self._guarded():
                presses.act(self, press, buffers)
            self.refresh()
            return
        self.draw()

    def take_step(self) -> None:
        """Move on to what the match now shows. From here on, presses on the last step do nothing."""
        self.step, self.other_game = token_hex(4), None
        if self.sitting and self.chart:
            was_over = self.sitting.is_over
            self.sitting.catch_up()
            if self.sitting.is_over != was_over:
                self.sheet, self.chart.enlarged = ("" if was_over else "results", ""), False

    def tell_of(self, error: Exception) -> None:
        words, is_ours = str(error), isinstance(error, BoardlabError)
        if not is_ours:
            words = f"Something went wrong ({type(error).__name__}: {words[:300]}). You can play on."
        if words not in self.notices:
            self.notices.append(words)
            if not is_ours:
                logging.getLogger(__name__).error("A panel caught this error.", exc_info=error)

    def close(self) -> None:
        if self.comm is not None:
            self._leave()
            self.screen.close()
            self.layout.close()
        super().close()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """Jupyter shows nothing of an error in a callback, so the panel tells of it."""
        self._busy = True
        try:
            yield
        except Exception as error:
            self.tell_of(error)
        finally:
            self._busy = False

    def _new_screen(self) -> None:
        """Also the cure for a screen that took the page too long to load: see `hello` in screen.js."""
        old, self.screen = self.children, Screen().add_class("bp-screen")
        self.screen.on_msg(lambda _, press, buffers: self.press(press, buffers))
        self.children = [self.screen]
        for screen in old:
            screen.close()

    def _follow_match(self) -> None:
        if self.sitting and self.sitting.is_behind:
            self.take_step()

    def _changed_by_code(self) -> None:
        if self.sitting and not self._busy:
            if self.sitting.was_answered:  # A cell that answers has no use for a slow reveal.
                self.sitting.match.unrevealed.clear()
            self.refresh()

    def _leave(self) -> None:
        self._stop_watching()
        self.sitting = self.chart = self.file = self.lobby = self.other_game = None
        self.step, self.retired = token_hex(4), False

    def _retire(self) -> None:
        """A newer panel has this one's save, as after Run All."""
        self._stop_watching()
        self.step, self.retired = token_hex(4), True
        self.draw()

    def _stop_watching(self) -> None:
        if self.match and self._changed_by_code in self.match.watchers:
            self.match.watchers.remove(self._changed_by_code)

    def __repr__(self) -> str:
        return f"<Panel: {self.match!r}>" if self.match else "<Panel: set-up form>"
