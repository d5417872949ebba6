"""A page with a game under it that is saved after every press. Free play and a lesson's table build on it."""

from pathlib import Path

from boardlab.engine.match import Match
from boardlab.engine.saving import encode
from boardlab.language import tr
from boardlab.screens.controller import WHOLE_TABLE, Controller, Download, Press, Regions, Viewer
from boardlab.screens.game import GameController
from boardlab.screens.markup import GO_ON, Html, alert, button, card, joined, row, tag
from boardlab.screens.saves import SaveFile, SaveFolder


class SavedGame(Controller):
    has_switch = True

    def __init__(self, saves: SaveFolder | None = None) -> None:
        super().__init__()
        self.saves = saves or SaveFolder()
        self.game: GameController | None = None
        self.file: SaveFile | None = None
        self._changing = False  # During a press or a save, which follow the match by themselves.

    @property
    def is_retired(self) -> bool:
        """Whether a newer screen has taken over this one's save, as after Run All."""
        return self.file is not None and self.file.is_retired

    @property
    def shows_game(self) -> bool:
        return self.game is not None and not self.is_retired

    def open_game(self, match: Match | None, guided: bool | None = None) -> None:
        """Show `match` from here on, or with None no game at all."""
        if self.game:
            self.game.match.watchers.remove(self._changed_by_code)
        self.game = GameController(match, guided) if match else None
        if match:
            match.watchers.append(self._changed_by_code)

    def keep_in(self, path: Path | None, match: Match) -> None:
        self.file = SaveFile(self.saves, path, match, lambda: self.redraw()) if path else None

    def before_saving(self) -> None:
        """The last chance to put something into the save."""

    def save(self) -> None:
        """Hosts redraw only after this, so whatever people have seen is on disk."""
        if self._changing or self.is_retired:
            return
        self._changing, notices = True, self.game.notices if self.game and self.shows_game else self.notices
        for step in (self._catch_up, self.before_saving, self._catch_up, self._write):
            with self.guarded(notices):
                step()
        self._changing = False

    def _catch_up(self) -> None:
        if self.game:
            self.game.catch_up()

    def _write(self) -> None:
        if self.file:
            self.file.write()

    def _changed_by_code(self) -> None:
        if self.game and not self._changing:
            if self.game.playback.was_answered:  # A cell that answers has no use for a slow reveal.
                self.game.match.unrevealed.clear()
            self.save()
            self.redraw()

    def press(self, press: Press) -> Download | None:
        """A press that this page has no method for goes to the game."""
        self._changing, download = True, None
        try:
            if hasattr(self, f"do_{press.action}"):
                if not self.is_retired or press.action == "take_back":
                    download = super().press(press)
            elif self.game and self.shows_game:
                self.notices.clear()
                self.game.press(press)
        finally:
            self._changing = False
        self.save()
        return download

    def do_download(self, _: Press) -> Download:
        assert self.game
        match = self.file.match if self.file else self.game.match
        return Download((self.file.path if self.file else self.saves.path_for(match)).name, encode(match))

    def controls(self) -> Html | None:
        """What takes the place of the game's own controls."""
        if not (self.game and self.game.playback.is_over):
            return None
        results = button(".plain", "sheet", tr("Results"), value="results", data_focus=True)
        return joined(results, button(".plain", "download", tr("Download the game")))

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        if self.is_retired:
            words = tag("p", tr("This game is now open in a newer panel."))
            page = card(map(alert, self.notices), row(words, button(GO_ON, "take_back", tr("Play it here"))))
            return {"page": page, "cue": {"page": self.step}}
        drawn, is_ours = super().render(viewer), viewer == WHOLE_TABLE
        trouble = self._trouble() if is_ours else ""
        if not (self.game and self.shows_game):
            return drawn | {"page": trouble + drawn["page"]}
        self.game.saved_as = self.saves.describe(self.file.path) if self.file else tr("Saving is off.")
        controls = self.controls() if is_ours else None
        game = self.game.render(viewer, controls and row(controls))
        return drawn | game | {"notice": trouble + game["notice"], "cue": drawn["cue"] | game["cue"]}

    def _trouble(self) -> Html:
        file = self.file
        if file and file.problem:
            words = file.problem, " ", tr("You can play on, but download the game before you leave.")
            download = button(".tool", "download", tr("Download the game")) if self.game else None
            return alert(tag("b", tr("This game is not being saved."), " "), words, then=download)
        if file and file.shared:
            moved = self.saves.describe(file.path)
            shared = tr("Somebody else has played on in this game's save. Nothing is lost.")
            return alert(shared, " ", moved, mild=True)
        return Html()
