"""Free play: the set-up form, the saved games, and the game that they lead to."""

from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path

from boardlab.engine.match import Match
from boardlab.engine.saves.loading import decode_save
from boardlab.language import tr
from boardlab.library import catalog, game_of_save
from boardlab.screens.controller import WHOLE_TABLE, Controller, Download, Press, Regions, Viewer
from boardlab.screens.lobby import Lobby
from boardlab.screens.markup import GO_ON, Html, button, icon, joined, row, tag
from boardlab.screens.saved_game import SavedGame
from boardlab.screens.saves import SaveFolder

MOST_SAVES = 30


class PlayController(SavedGame):
    def __init__(self, guided: bool | None = None, saves: SaveFolder | None = None) -> None:
        super().__init__(saves)
        self.guided = guided  # Also for the games that people start or resume from here.
        self.asked_language: str | None = None  # From Python, so it is for the matches that Python sees too.
        self.lobby: Lobby | None = None
        self.what_if: Controller | None = None  # It takes the place of a finished game, until Back.
        # Where a game that is started from here is saved. Without it, none can be started.
        self.place: Callable[[Match], Path | None] | None = None
        self.new_game: Callable[[], Match] | None = None  # The alternative, while a saved game is on offer.
        self.on_change: Callable[[], None] = lambda: None
        self.end_html: Callable[[Match], str] = lambda _: ""

    def show(self, match: Match, path: Path | None, guided: bool | None) -> None:
        self.lobby = self.new_game = self.what_if = None
        if self.asked_language:
            match.setup = match.progress.table.setup = replace(match.setup, language=self.asked_language)
        self.open_game(match, guided)
        assert self.game
        self.game.end_html = lambda match: self.end_html(match)
        self.keep_in(path, match)
        self.save()

    def set_up(self, lobby: Lobby) -> None:
        self.open_game(None)
        self.lobby, self.file, lobby.saves = lobby, None, list(islice(self.saves.saved_games(), MOST_SAVES))

    def _start(self, match: Match) -> None:
        self.show(match, self.place(match) if self.place else None, self.guided)

    def before_saving(self) -> None:
        if self.game:
            self.on_change()
            if self.game.playback.begun:
                self.new_game = None

    def do_pick(self, press: Press) -> None:
        assert self.lobby
        self.lobby.pick(press.value, press.fields)

    def do_add_bot(self, press: Press) -> None:
        assert self.lobby
        self.lobby.pick(self.lobby.chosen, press.fields)
        self.lobby.add_bot()

    def do_start(self, press: Press) -> None:
        assert self.lobby
        self.lobby.pick(self.lobby.chosen, press.fields)  # So that a refusal leaves the form filled in.
        self._start(self.lobby.begin(press.fields))

    def do_resume(self, press: Press) -> None:
        assert self.lobby
        saved = self.lobby.saves[int(press.value)]
        self.show(self.saves.reopen(saved.path, self.lobby.games[saved.game]), saved.path, self.guided)

    def do_upload(self, press: Press) -> None:
        assert self.lobby
        games = self.lobby.games
        for name, content in press.files.items():
            self._start(decode_save(content, name, lambda key: game_of_save(key, games.get(key)), True))

    def do_go_on(self, _: Press) -> None:
        assert self.game
        self.game.playback.pressed()

    def do_start_anew(self, _: Press) -> None:
        assert self.new_game
        self._start(self.new_game())

    def do_new_game(self, _: Press) -> None:
        """The form is filled in like the game that is being left."""
        assert self.game
        match = self.game.match
        lobby = Lobby(catalog() | {match.game.id: match.game}, match.game.id, match.box.edition_json)
        lobby.seat_like(match)
        self.set_up(lobby)

    def do_rematch(self, _: Press) -> None:
        """The same players and rules, with new luck."""
        assert self.game
        self._start(Match.begin(self.game.match.setup, None, keep_frames=True))

    def do_what_if(self, _: Press) -> None:
        from boardlab.screens.what_if.controller import WhatIf  # So that a game loads no simulation.

        assert self.game
        self.what_if = WhatIf.like(self.game.match)

    def press(self, press: Press) -> Download | None:
        if self.what_if and press.action != "back_to_game":
            return self.what_if.press(press)
        return super().press(press)

    def do_back_to_game(self, _: Press) -> None:
        self.what_if = None

    def is_current(self, press: Press) -> bool:
        return press.action == "back_to_game" or super().is_current(press)

    def do_take_back(self, _: Press) -> None:
        assert self.file
        self.show(self.saves.reopen(self.file.path, self.file.match.game), self.file.path, self.guided)

    def controls(self) -> Html | None:
        if at_the_end := super().controls():
            rematch = button(".go", "rematch", icon("🔁"), tr("Rematch"))
            what_if = button(".plain", "what_if", icon("🧪"), tr("What if?"))
            return joined(rematch if self.place else None, what_if, at_the_end)
        if not (self.game and self.new_game):
            return None
        round_ = self.game.playback.frame.round
        return tag(
            "div.cover",
            icon("💾"),
            tag(
                "p.prompt",
                tr("These players have an unfinished game, in round {round}.", round=round_)
                if round_
                else tr("These players have an unfinished game, in its set-up."),
            ),
            tag("p", tr("It stays saved, even if you start a new one.")),
            row(
                button(f"{GO_ON}.big", "go_on", tr("Go on with it")),
                button(".plain", "start_anew", tr("Start a new game")),
            ),
        )

    def render(self, viewer: Viewer = WHOLE_TABLE) -> Regions:
        if self.what_if:
            back, drawn = (
                row(button(".plain", "back_to_game", tr("‹ Back to the game"))),
                self.what_if.render(viewer),
            )
            return drawn | {"page": joined(back, drawn["page"])}
        if self.game and self.place:
            self.game.tools = button(".tool", "new_game", tr("New game"))
        drawn = super().render(viewer)
        if self.lobby and viewer == WHOLE_TABLE:
            return {
                "notice": drawn["page"],
                "lobby": self.lobby.html(),
                "cue": drawn["cue"] | {"mode": "lobby"},
            }
        return drawn
