"""`play`, and the panel that it gives: a game to play inline."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from boardlab.engine.board import Graph
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match
from boardlab.errors import checked_language
from boardlab.panels.host import Host
from boardlab.screens.opening import open_play
from boardlab.screens.play import PlayController
from boardlab.screens.saves import located


def play(
    game: str | Game | Match | None = None,
    players: Iterable[str] = (),
    bots: Iterable[str | Bot] = (),
    *,
    save: bool | str | PathLike[str] = True,
    seed: int | None = None,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    dice: Iterable[int] = (),
    guided: bool | None = None,
    board: Graph | None = None,
    language: str | None = None,
) -> "Panel":
    """A panel to play in, with its match as `.match`. With no players, it opens on a set-up form.

    With `save=True` the game is kept under games/, and a matching unfinished one is offered first.
    Given a path, it goes on with the game there. The other keywords are those of `start`.
    Without a `language`, the panel starts in the browser's.
    """
    panel = Panel(guided=guided)
    if language is not None:
        panel.controller.language = panel.controller.asked_language = checked_language(language)
    elif isinstance(game, Match):
        panel.controller.language = game.setup.language
    open_play(panel.controller, game, players, bots, save, seed, house_rules, edition, dice, board)
    panel.draw()
    return panel


class Panel(Host[PlayController]):
    """A game to play by pressing. `boardlab.play` makes one.

    `save` is the file that is written after every press. `on_change(panel)` runs just before that.
    `end_html(match)` adds trusted HTML to the results.
    """

    def __init__(
        self,
        match: Match | None = None,
        save: str | PathLike[str] | None = None,
        *,
        guided: bool | None = None,
        on_change: Callable[["Panel"], None] | None = None,
        end_html: Callable[[Match], str] | None = None,
    ) -> None:
        super().__init__(PlayController(guided))
        self.on_change, self.end_html = on_change, end_html
        self.controller.on_change = lambda: self.on_change(self) if self.on_change else None
        self.controller.end_html = lambda match: self.end_html(match) if self.end_html else ""
        if match is not None:
            self.show(match, save, guided=guided)

    @property
    def match(self) -> Match | None:
        """The match, or None while the set-up form shows."""
        return self.controller.game.match if self.controller.game else None

    @property
    def path(self) -> Path | None:
        return self.controller.file.path if self.controller.file else None

    @property
    def is_over(self) -> bool:
        """Whether the game is over, and all of it has been seen."""
        return self.controller.game is not None and self.controller.game.playback.is_over

    def show(
        self, match: Match, save: str | PathLike[str] | None = None, *, guided: bool | None = None
    ) -> None:
        """Show another match in the same widgets."""
        self.controller.show(match, None if save is None else located(save), guided)
        self.draw()

    def refresh(self) -> None:
        """Save, and then redraw."""
        self.controller.save()
        self.draw()

    def close(self) -> None:
        if self.comm is not None:
            self.controller.open_game(None)
        super().close()

    def __repr__(self) -> str:
        return f"<Panel: {self.match!r}>" if self.match else "<Panel: set-up form>"
