"""From `play`'s arguments to a new game, a saved one, or the set-up form."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from boardlab.engine.board import Graph
from boardlab.engine.box import Box
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match, checked_dice
from boardlab.engine.opening import open_box
from boardlab.engine.setup import Setup
from boardlab.errors import BadFile, BadSetup, quoted, whole_number
from boardlab.language import tr
from boardlab.library import GAME_IDS, catalog, find_game, prepare
from boardlab.screens import saves
from boardlab.screens.lobby import Lobby
from boardlab.screens.play import PlayController


def open_play(
    screen: PlayController,
    game: str | Game | Match | None,
    players: Iterable[str] = (),
    bots: Iterable[str | Bot] = (),
    save: bool | str | PathLike[str] = True,
    seed: int | None = None,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    dice: Iterable[int] = (),
    board: Graph | None = None,
) -> None:
    if not isinstance(save, bool | str | PathLike) or save == "":
        raise BadSetup(f"save must be True, False or the name of a file, not {quoted(save)}.")
    path = None if isinstance(save, bool) else saves.located(save)
    seated = bool(players) or bool(bots)
    folder, new_game = screen.saves, None

    def place(match: Match) -> Path | None:
        """A named file takes one game. Any later one goes into the folder."""
        return (
            None if save is False else named if named and not saves.exists(named) else folder.path_for(match)
        )

    screen.place, named = place, path

    if isinstance(game, Match):
        if seated or (seed, house_rules, edition, board) != (None,) * 4 or dice:
            raise BadSetup("A match already has its players, seed and rules. Give play the match alone.")
        match, wanted = game, game.setup
    elif seated:
        if game is None:
            raise BadSetup(f"Name the game that these players are to play: {', '.join(GAME_IDS)}.")
        wanted = prepare(game, players, bots, house_rules, edition, board)
        match = Match.begin(wanted, seed, dice, keep_frames=True)
    elif path and saves.exists(path):
        match = folder.reopen(path, None if game is None else find_game(game))
        box = (
            open_box(match.game, edition, house_rules, board)
            if edition or house_rules or board
            else match.box
        )
        match.notices += _overruled(path, match, box, seed, checked_dice(dice))
        screen.show(match, path, screen.guided)
        return
    else:
        chosen = find_game(GAME_IDS[0] if game is None else game)
        edition_json = open_box(chosen, edition, house_rules, board).edition_json
        lobby = Lobby(
            catalog() | {chosen.id: chosen}, chosen.id, edition_json, house_rules or {}, checked_dice(dice)
        )
        lobby.fields["seed"] = "" if seed is None else str(whole_number("The seed", seed))
        screen.set_up(lobby)
        return

    if path and saves.exists(path):
        saved = _resumed(folder, path, wanted)
        if not saves.carries_on(match, saved):
            saved.notices += _overruled(
                path, saved, match.box, match.seed if match is game else seed, match.dice
            )
            match = saved
    elif save is True:
        found = None if match is game else _unfinished(folder, wanted, seed, list(match.dice))
        if found and (found[0].revision or found[0].frame.logged > match.frame.logged):
            new_game = partial(Match.begin, wanted, seed, match.dice, keep_frames=True)
        # A game that nobody has touched is taken up without a word, so Run All leaves no litter.
        match, path = found or (match, folder.path_for(match))
    screen.show(match, path, screen.guided)
    screen.new_game = new_game


def _resumed(folder: saves.SaveFolder, path: Path, wanted: Setup) -> Match:
    saved = folder.reopen(path, wanted.box.game)
    if saved.setup.names != wanted.names:
        raise BadSetup(
            f"{path.name} holds a game of {', '.join(saved.players)}, not of {', '.join(wanted.names)}. "
            "Give those players to go on with it, or another file to start a new game."
        )
    return _with_own_bots(saved, wanted)


def _with_own_bots(saved: Match, wanted: Setup) -> Match:
    """A save holds no code, but the cell that resumes it has just given the functions again."""
    if saved.notices and saved.setup.functions.keys() == wanted.functions.keys():
        saved.setup.functions.update(wanted.functions)
        saved.notices = [notice for notice in saved.notices if "holds no code" not in notice]
    return saved


def _overruled(path: Path, saved: Match, asked: Box, seed: int | None, dice: tuple[int, ...]) -> list[str]:
    """A notice, if the saved game is not the one that the arguments ask for."""
    same_rules = (saved.box.house_rules, saved.box.edition_json) == (asked.house_rules, asked.edition_json)
    if same_rules and seed in (None, saved.seed) and dice in ((), saved.dice):
        return []
    return [tr("{file} already holds a game. It goes on with its own seed and rules.", file=path.name)]


def _unfinished(
    folder: saves.SaveFolder, wanted: Setup, seed: int | None, dice: list[int]
) -> tuple[Match, Path] | None:
    for saved in folder.saved_games():
        if not saved.finished and saved.is_like(wanted, seed, dice):
            with suppress(BadFile):
                return _resumed(folder, saved.path, wanted), saved.path
    return None
