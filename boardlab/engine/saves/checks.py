"""What must be true of a save's record and position, so that play, charts and reports can trust them."""

from contextlib import suppress
from types import GenericAlias
from typing import Any, get_type_hints

from boardlab.engine.board import Board
from boardlab.engine.box import Box
from boardlab.engine.record import PARTS, Event, Input, Record
from boardlab.engine.recording import RecordingTable
from boardlab.engine.scripted import Pause, ScriptedTable, Snapshot
from boardlab.engine.setup import Setup
from boardlab.engine.table import MOST_QUESTIONS_IN_A_TURN
from boardlab.engine.turns import MOST_ROUNDS_OF_OVERTIME
from boardlab.files.schema import LARGEST_NUMBER, LONGEST_TEXT, UNPRINTABLE, checked, refuse, within

MOST_LUCK = 200_000  # Every answer reads each stream again from its start, so a huge count would hang.
MOST_TURNS_ON_OPENING = 100  # Turns that may pass, beyond one for each seat, before a person is asked.


def parsed_record(parts: dict[str, Any], closed: dict[str, int]) -> Record:
    rows = {}
    for part, row_type in PARTS.items():
        if part not in parts:
            refuse(part, "this is missing.")
        shape: Any = GenericAlias(list, GenericAlias(tuple, tuple(get_type_hints(row_type).values())))
        rows[part] = [row_type(*row) for row in checked(parts[part], shape, part)]
        if not 0 <= closed.get(part, -1) <= len(rows[part]):
            refuse(f"closed.{part}", "this must count rows that the save has.")
    return Record(**rows)


def check_record(setup: Setup, record: Record) -> None:
    game, names = setup.box.game, setup.names
    widths, rounds = [len(game.assets) + 1] * len(names), 0
    for turn, standing in enumerate(record.history):
        in_order = standing.turn == turn and 0 <= standing.round - rounds <= min(turn, 1)
        if not in_order or [len(held) for held in standing.amounts] != widths:
            refuse("history", f"the row for turn {turn} is missing or has the wrong shape.")
        rounds = standing.round
    turns, sides = len(record.history), {*names, game.bank}
    for index, entry in enumerate(record.inputs):
        if not (0 <= entry.turn <= turns and 0 <= entry.seat < len(names) and _is_input(entry)):
            refuse(within("inputs", index), "its turn, seat or value is not one of this game.")
    for index, row in enumerate(record.ledger):
        if {row.payer, row.payee} - sides or row.asset not in game.assets or row.amount < 1:
            refuse(within("ledger", index), "it has an unknown player or asset, or an amount below 1.")
    for index, event in enumerate(record.log):
        if event.player not in (*names, None) or not _is_event(event, setup.box):
            refuse(within("log", index), "its player or value is not one of this game.")
        if not all(_fills_a_blank(value, setup.box) for value in event.values.values()):
            refuse(within("log", index), "its message has values that this game could not give it.")
    for part in ("ledger", "log"):
        for index, dated in enumerate(getattr(record, part)):
            if not (0 <= dated.turn <= turns and 0 <= dated.round <= rounds + 1):
                refuse(within(part, index), "it is from a turn or round that was never played.")


def _is_input(entry: Input) -> bool:
    return _is_value(entry.value) and (entry.is_answer or isinstance(entry.value, str | None))


def _is_event(event: Event, box: Box) -> bool:
    """Whether it has all that putting it into words will look up."""
    if event.player is None and event.kind in ("turn", "roll", "draw", "move", "pay", "answer", "out"):
        return False
    if event.kind == "move":
        return _is_cell(event.value, box.board)
    if event.kind == "roll":
        return type(event.value) is int and 1 <= event.value <= 6
    if event.kind == "pay":
        assets = box.game.assets
        is_right = isinstance(event.value, int) and event.values.get("asset", assets[0]) in assets
    else:
        is_right = event.kind != "draw" or type(event.value) is type(event.values.get("deck", "")) is str
    return is_right and _is_value(event.value)


def _fills_a_blank(value: object, box: Box, depth: int = 4) -> bool:
    if isinstance(value, list):
        return depth > 0 and all(_fills_a_blank(item, box, depth - 1) for item in value)
    if isinstance(value, dict):  # Amounts, by asset.
        return all(asset in box.game.assets and type(amount) is int for asset, amount in value.items())
    return type(value) is int or (isinstance(value, str) and _is_value(value))


def _is_cell(value: object, board: Board) -> bool:
    return type(value) in (str, int) and value in board


def _is_value(value: object, depth: int = 2) -> bool:
    """Whether it could be an answer. The most deeply nested kind is an offer, which holds two bundles."""
    if isinstance(value, dict) and depth:
        return all(_is_value(key) and _is_value(inner, depth - 1) for key, inner in value.items())
    if isinstance(value, str):
        return len(value) <= LONGEST_TEXT and not UNPRINTABLE.search(value)
    return value is None or (type(value) is int and abs(value) <= LARGEST_NUMBER)


def check_position(setup: Setup, start: Snapshot, past: Record) -> None:
    _check_turn_counts(setup, start, past)
    box, seats = setup.box, list(range(len(setup.names)))
    lengths = {len(start.players), len(start.bots), len(start.places or seats)}
    if sorted(start.order) != seats or not set(start.waiting) <= set(seats) or lengths != {len(seats)}:
        refuse("start", "it does not have one entry for each seat.")
    table, balances = ScriptedTable(setup, 0, start), past.balances(setup.names, box.game.assets)
    for seat, (name, player) in enumerate(zip(setup.names, table.players, strict=True)):
        is_placed = player.cell is None or _is_cell(player.cell, box.board)
        if (player.name, player.seat) != (name, seat) or not is_placed or player.out == "":
            refuse("start.players", f"the entry for {name} has another name or seat, or is off the board.")
        if player.holdings != (held := balances[name]) or min(held.values()) < 0:
            refuse("ledger", f"it does not add up to what {name} holds.")
        # The history relies on the order of the assets, and a program that tidies JSON may have sorted them.
        start.players[seat]["holdings"] = held
    for name, deck in table.decks.items():
        cards = {*deck.hidden, *deck.under, *deck.discards, *deck.burnt}
        if name in box.cards and not cards <= box.cards[name].keys():
            refuse(f"start.decks.{name}", "it holds a card that is not in the edition.")
    if start.turn >= 0:
        box.edition.check_position(table)


def _check_turn_counts(setup: Setup, start: Snapshot, past: Record) -> None:
    if len(past.history) != start.turn + 1:
        refuse("history", "it does not have a row for each turn played.")
    if start.round != (past.history[-1].round if past.history else 0):
        refuse("start.round", "it is not the round of the last turn played.")
    most_rounds = setup.box.game.round_cap + MOST_ROUNDS_OF_OVERTIME
    if start.last_round > most_rounds or len(start.waiting) > len(setup.names) + MOST_TURNS_ON_OPENING:
        refuse("start", f"it has more turns to come than a game can, or more than {most_rounds} rounds.")
    if sum(start.luck.values()) > MOST_LUCK:
        refuse("start.luck", f"a game may roll at most {MOST_LUCK:,} dice.")


def check_pause(setup: Setup, seed: int, start: Snapshot, script: list[Input]) -> None:
    """Refuse a save that would set bots playing on and on. A real one is at a question, or at the end."""
    if len(script) > 2 * MOST_QUESTIONS_IN_A_TURN:
        refuse("inputs", "the open turn has more of them than a turn can.")
    table = RecordingTable(setup, seed, start, script, Record())
    # Under corrected rules the question may come some turns later than it did.
    turns_left = len(setup.names) + MOST_TURNS_ON_OPENING
    with suppress(Pause):
        while not table.places:
            if not turns_left or not (table.script or None in table.bots):
                refuse("start", "the game is not over, yet no person is ever asked anything.")
            table.play_turn()
            turns_left -= 1
