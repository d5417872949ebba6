"""Finding a game by its id or its file, starting a match, opening a saved one, and checking a game's code."""

import site
import sys
import traceback
import warnings
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from dataclasses import replace
from functools import cache, partial
from importlib import import_module
from importlib.machinery import PathFinder
from os import PathLike
from pathlib import Path
from types import ModuleType
from typing import Any

from boardlab.engine.board import Graph
from boardlab.engine.checking.conformance import check_box, variations
from boardlab.engine.edition import EditionGiven
from boardlab.engine.game import Bot, Game
from boardlab.engine.match import Match
from boardlab.engine.opening import open_box
from boardlab.engine.saves.loading import read_save
from boardlab.engine.setup import Setup, seat
from boardlab.errors import BadFile, BadSetup, checked_language, unknown, whole_number
from boardlab.files.disk import read_bytes

GAME_IDS = ("bootstraps", "yes_we_can", "politraces", "pig")
LARGEST_GAME = 2_000_000  # Bytes in a game's own file.

_imported: dict[str, Game] = {}  # Games from files of one's own, by id. Only `import_game` adds to it.


def catalog() -> dict[str, Game]:
    """The built-in games, by id."""
    return {game_id: find_game(game_id) for game_id in GAME_IDS}


def find_game(game: str | Game) -> Game:
    if isinstance(game, Game):
        return game
    if isinstance(game, str) and game in _imported:
        return _imported[game]
    if not isinstance(game, str) or game not in GAME_IDS:
        hint = " For the game of a match, give its .game." if isinstance(game, Match) else ""
        if isinstance(game, str | PathLike) and str(game).lower().endswith(".json"):
            hint = " To open a save, use boardlab.load(path), or boardlab.play(save=path)."
        raise BadSetup(unknown("game", game, GAME_IDS) + hint)
    found: Game = import_module(f"boardlab.games.{game}").GAME
    return found


def import_game(path: Path) -> Game:
    """Run a Python file, and return its `GAME`. From then on, that game is found by its id as ours are."""
    name = path.stem
    is_library = name in sys.stdlib_module_names or PathFinder.find_spec(name, site.getsitepackages())
    if name in GAME_IDS or is_library:
        raise BadFile(f"The name of {path.name} is taken. Give the file and its game's id another.")
    module = sys.modules[name] = _run(path, read_bytes(path, what="game", limit=LARGEST_GAME))
    if not isinstance(game := getattr(module, "GAME", None), Game):
        raise BadFile(f"{path.name} has no game in it. End it with GAME = Game(id={name!r}, ...).")
    if game.id != name:
        raise BadFile(f"The game's id in {path.name} must be the file's name, {name!r}, and not {game.id!r}.")
    _imported[name] = game
    return game


def is_imported(game_id: str) -> bool:
    return game_id in _imported


@cache
def _run(path: Path, code: bytes) -> ModuleType:
    """As `import` would, except that a file which has been edited is run again."""
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))  # For the files that it imports.
    module = sys.modules[path.stem] = ModuleType(path.stem)
    module.__file__ = str(path)
    try:
        with redirect_stdout(sys.stderr):  # Programs read what a host prints.
            exec(compile(code, path, "exec"), vars(module))
    except Exception as error:
        del sys.modules[path.stem]
        lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == str(path)]
        where = f" in line {lines[-1]}" if lines else ""
        raise BadFile(f"{path.name} failed{where}. {type(error).__name__}: {error}") from None
    return module


def prepare(
    game: str | Game,
    players: Iterable[str] = (),
    bots: Iterable[str | Bot] = (),
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    board: Graph | None = None,
    language: str | None = None,
) -> Setup:
    """Check all that a match or a simulation is given, before any play."""
    setup = seat(open_box(find_game(game), edition, house_rules, board), players, bots)
    return setup if language is None else replace(setup, language=checked_language(language))


def start(
    game: str | Game,
    players: Iterable[str] = (),
    bots: Iterable[str | Bot] = (),
    *,
    seed: int | None = None,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    dice: Iterable[int] = (),
    board: Graph | None = None,
    language: str | None = None,
) -> Match:
    """A match, played up to the first question for a person; with bots alone, to its end.

    `players` are names, and `bots` are names or functions. `edition` is the path of a TOML file, or a
    nested dict of changes. `board` is an edited copy of the game's graph. `dice` fixes the first rolls.
    `language`, such as "es", is for its questions, its log and its board. It changes nothing else.
    """
    return Match.begin(prepare(game, players, bots, house_rules, edition, board, language), seed, dice)


def load(path: str | PathLike[str], *, game: Game | None = None) -> Match:
    """The match in a save. Give `game` if it is a game of your own."""
    match = read_save(path, partial(game_of_save, given=game and find_game(game)))
    for notice in match.notices:
        warnings.warn(notice, stacklevel=2)
    return match


def game_of_save(game_id: str, given: Game | None = None) -> Game:
    if given is None and game_id not in (*GAME_IDS, *_imported):
        raise BadSetup(unknown("game", game_id, GAME_IDS) + " For a game of your own, pass it as game=.")
    if given is not None and given.id != game_id:
        raise BadSetup(f"It is a game of {game_id!r}, not of {given.id!r}.")
    return given or find_game(game_id)


def check_game(
    game: str | Game,
    *,
    players: int | None = None,
    house_rules: Mapping[str, Any] | None = None,
    edition: EditionGiven = None,
    games: int = 2,
    seed: int = 0,
) -> None:
    """Play a game in many ways, and raise with the cause if it breaks the engine's rules.

    It tries `games` seeds for each number of players, and each house rule in turn. Give `players`
    or `house_rules` to try those alone.
    """
    game = find_game(game)
    counts = game.player_counts[:8] if players is None else [whole_number("players", players, 1)]
    first = whole_number("seed", seed)
    for offset in range(whole_number("games", games, 1)):
        for seats in counts:
            check_box(open_box(game, edition, house_rules), seats, first + offset)
    if house_rules is None and players is None:
        for variation in variations(game):
            check_box(open_box(game, edition, variation), counts[min(1, len(counts) - 1)], first)
