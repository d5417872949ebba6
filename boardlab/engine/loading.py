"""Opening a save. Saves come from anybody, so nothing in one is trusted.

Only the open turn goes through the rules again, so a corrected rule cannot make an old game unreadable.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any, get_type_hints

from boardlab.engine.box import box_from_json
from boardlab.engine.edition import LARGEST_FILE, as_json
from boardlab.engine.game import Game
from boardlab.engine.match import Match
from boardlab.engine.progress import Progress, play_on
from boardlab.engine.record import BOOKS, Record
from boardlab.engine.saving import FORMAT
from boardlab.engine.schema import LARGEST_NUMBER, checked, refuse
from boardlab.engine.scripted import Count, Misfit, ScriptedTable, Snapshot
from boardlab.engine.setup import Setup, bot_name
from boardlab.engine.text import decode, read_bytes
from boardlab.errors import BadFile, BoardlabError

LARGEST_SAVE = 50_000_000
MOST_VALUES = 5_000_000  # A file of nothing but brackets would swell many times over in memory.

FindGame = Callable[[str], Game]


@dataclass(frozen=True)
class _Seat:
    name: str
    bot: str | None


@dataclass(frozen=True)
class _Save:
    format: int
    boardlab: str
    id: str
    revision: int
    game: str
    seats: list[_Seat]
    house_rules: dict[str, Any]
    seed: Annotated[int, range(LARGEST_NUMBER + 1)]
    dice: list[Annotated[int, range(1, 7)]]
    may_undo_luck: bool
    luck_undone: Count
    revealed: int | None
    classroom: dict[str, Any]
    state_format: Annotated[int, range(1, 1_000)]
    start: dict[str, Any]
    closed: dict[str, int]
    edition: dict[str, Any]
    inputs: list[Any]
    ledger: list[Any]
    history: list[Any]
    log: list[Any]


def read_save(path: str | PathLike[str], find_game: FindGame, film: bool = False) -> Match:
    return decode_save(read_bytes(path, what="save", limit=LARGEST_SAVE), Path(path).name, find_game, film)


def decode_save(data: bytes, name: str, find_game: FindGame, film: bool = False) -> Match:
    content = _parse(decode(data, name=name), name)
    try:
        save = checked(content, _Save)
        return _match(save, find_game(save.game), film)
    except BadFile as error:
        raise BadFile(f"{name} is damaged {error}") from None
    except BoardlabError as error:
        raise BadFile(f"{name} cannot be opened. {error}") from None
    except Exception as error:
        # Well-formed nonsense, such as a job that is not in the edition, shows only in the rules.
        raise BadFile(f"{name} is damaged: its position does not fit its game ({error!r:.100}).") from error


def _parse(text: str, name: str) -> dict[str, Any]:
    if text.count(",") + 4 * (text.count("[") + text.count("{")) > MOST_VALUES:
        raise BadFile(f"{name} holds far more than any game could: over {MOST_VALUES:,} values.")
    try:
        content = json.loads(text)
    except RecursionError:
        raise BadFile(f"{name} is not a boardlab save: it is nested too deeply.") from None
    except ValueError as error:
        raise BadFile(
            f"{name} is cut short, damaged or not a save: it is not valid JSON ({error})."
        ) from None
    written = content.get("format") if isinstance(content, dict) else None
    if type(written) is int and written > FORMAT:
        raise BadFile(f"{name} is in a newer format than this boardlab reads ({FORMAT}). Update boardlab.")
    if written != FORMAT:
        raise BadFile(f'{name} is not a boardlab save: it does not say "format": {FORMAT}.')
    return dict(content)


def _match(save: _Save, game: Game, film: bool) -> Match:
    edition_json = as_json(save.edition)
    if len(edition_json.encode()) > LARGEST_FILE:
        refuse("edition", f"it is larger than {LARGEST_FILE:,} bytes.")
    box = box_from_json(game, edition_json, save.house_rules)
    names, bots = tuple(seat.name for seat in save.seats), tuple(seat.bot for seat in save.seats)
    setup = Setup(box, names, bots, dict(game.bots))
    start, record = _migrated(save, game), _record(save)
    notices = _stand_in_for_lost_bots(setup, start, record)
    _check_books(setup, record, save.closed)
    past = record.up_to(save.closed)
    _check_position(setup, start, past)

    def resume(script: list[Any]) -> Progress:
        film_from = save.revealed if film else None
        return play_on(setup, save.seed, start, record.up_to(save.closed), script, film_from)

    open_inputs = record.inputs[len(past.inputs) :]
    try:
        progress = resume(open_inputs)
    except Misfit:
        progress = resume([entry for entry in open_inputs if not entry.is_answer])
        notices.append("The answers of the open turn no longer fit the rules, so that turn starts again.")
    progress.table.frame()  # Fail here, and not later in a panel.
    match = Match(setup, save.seed, save.dice, progress)
    match.id, match.revision, match.classroom, match.notices = save.id, save.revision, save.classroom, notices
    match.may_undo_luck, match.luck_undone = save.may_undo_luck, save.luck_undone
    match.filming, match.unrevealed = film, progress.table.frames
    return match


def _migrated(save: _Save, game: Game) -> Snapshot:
    if save.state_format > game.state_format:
        raise BoardlabError(f"It was saved by a newer version of {game.title}. Update boardlab.")
    start = save.start
    for older in range(save.state_format, game.state_format):
        if game.migrate is None:
            raise BoardlabError(f"{game.title} has no migration from its state format {older}.")
        start = game.migrate(start, older)
    return checked(start, Snapshot, "start")


def _record(save: _Save) -> Record:
    books = {}
    for book, row_type in BOOKS.items():
        rows: Any = GenericAlias(list, GenericAlias(tuple, tuple(get_type_hints(row_type).values())))
        books[book] = [row_type(*row) for row in checked(getattr(save, book), rows, book)]
        if not 0 <= save.closed.get(book, -1) <= len(books[book]):
            refuse(f"closed.{book}", "this must count rows that the save has.")
    return Record(**books)


def _stand_in_for_lost_bots(setup: Setup, start: Snapshot, record: Record) -> list[str]:
    game = setup.box.game
    taken_over = [
        checked(row.value, str, "inputs") for row in record.inputs if row.kind == "seat" and row.value
    ]
    lost = [
        bot for bot in dict.fromkeys([*setup.bots, *start.bots, *taken_over]) if bot and bot not in game.bots
    ]
    setup.functions.update(dict.fromkeys(lost, game.bots[game.default_bot]))
    return [
        f"The bot {bot_name(bot)!r} is not part of {game.title}, and a save holds no code. "
        f"The bot {game.default_bot!r} plays in its place."
        for bot in lost
    ]


def _check_books(setup: Setup, record: Record, closed: dict[str, int]) -> None:
    game, names = setup.box.game, setup.names
    sides = {*names, game.bank}
    if any(not 0 <= entry.seat < len(names) for entry in record.inputs):
        refuse("inputs", "an input is for a seat that is not at the table.")
    if any(
        {row.payer, row.payee} - sides or row.asset not in game.assets or row.amount < 1
        for row in record.ledger
    ):
        refuse("ledger", "a row has an unknown player or asset, or an amount below 1.")
    if any(event.player not in (*names, None) for event in record.log):
        refuse("log", "a row is about somebody who is not at the table.")
    widths = [len(game.assets) + 1] * len(names)
    for turn, standing in enumerate(record.history):
        if standing.turn != turn or [len(held) for held in standing.amounts] != widths:
            refuse("history", f"the row for turn {turn} is missing or has the wrong shape.")


def _check_position(setup: Setup, start: Snapshot, past: Record) -> None:
    box, seats = setup.box, list(range(len(setup.names)))
    lengths = {len(start.players), len(start.bots), len(start.places or seats)}
    if sorted(start.order) != seats or not set(start.waiting) <= set(seats) or lengths != {len(seats)}:
        refuse("start", "it does not have one entry for each seat.")
    if len(past.history) != start.turn + 1:
        refuse("history", "it does not have a row for each turn played.")
    table = ScriptedTable(setup, 0, start)
    for seat, (name, player) in enumerate(zip(setup.names, table.players, strict=True)):
        if (player.name, player.seat) != (name, seat) or not (
            player.cell is None or player.cell in box.board
        ):
            refuse("start.players", f"the entry for {name} has another name or seat, or is off the board.")
        if list(player.holdings.items()) != list(past.balance(name, box.game.assets).items()):
            refuse("ledger", f"it does not add up to what {name} holds.")
    for name, deck in table.decks.items():
        if name in box.cards and not {*deck.hidden, *deck.under, *deck.discards, *deck.burnt} <= {
            *box.cards[name]
        }:
            refuse(f"start.decks.{name}", "it holds a card that is not in the edition.")
