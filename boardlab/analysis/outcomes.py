"""Playing games with no log or ledger, and keeping only how each came out."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import fields
from functools import lru_cache
from math import nan
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from boardlab.engine.flows import Flow, each_flow, no_flows
from boardlab.engine.game import Game
from boardlab.engine.luck import child_seed
from boardlab.engine.player import Player
from boardlab.engine.setup import Setup, bot_name
from boardlab.engine.table import Table

Line = tuple[str, str]  # Of the ledger: a reason and an asset.


class Outcomes(NamedTuple):
    """How some games came out."""

    columns: dict[str, list[Any]]  # Each has an entry for each seat of each game.
    flows: Counter[Flow]  # The totals of all the games.
    outlays: dict[Line, "array[float]"]  # What the bank paid in each game, less what it took.


def play_variants(setups: Sequence[Setup], seed: int, numbers: range) -> list[Outcomes]:
    return [_play_games(setup, seed, numbers, keep_outlays=len(setups) > 1) for setup in setups]


def _play_games(setup: Setup, seed: int, numbers: range, keep_outlays: bool) -> Outcomes:
    game, seats = setup.box.game, len(setup.names)
    players: list[Player] = []
    ends: list[tuple[int, int, int, str]] = []
    places: list[int] = []
    wealth: list[int] = []
    totals = no_flows(game.assets)
    flows: Counter[Flow] = Counter()
    outlays: dict[Line, array[float]] = defaultdict(lambda: array("d", [0]) * len(numbers))
    for row, number in enumerate(numbers):
        table: Table[Player] = Table(setup, child_seed(seed, number), None if keep_outlays else totals)
        try:
            table.play_out()
        except Exception as error:
            error.add_note(f"This was in game {number}, whose own seed is {table.seed}.")
            raise
        ends += [(number, table.turn, table.round, table.ending)] * seats
        places += table.places
        players += table.players
        for player in table.players:  # For a few seats, a loop is quicker than `map`.
            wealth.append(table.wealth(player))
        if not keep_outlays:
            continue
        for (reason, asset, way), amount in each_flow(table.flows):
            flows[reason, asset, way] += amount
            if way != "between":
                outlays[reason, asset][row] += amount if way == "from_bank" else -amount
    flows.update(dict(each_flow(totals)))
    game_numbers, turns, rounds, endings = map(list, zip(*ends, strict=True))
    columns: dict[str, list[Any]] = {
        "game": game_numbers,
        "seat": list(range(1, seats + 1)) * len(numbers),
        "player": list(setup.names) * len(numbers),
        "bot": [bot_name(str(bot)) for bot in setup.bots] * len(numbers),
        "place": places,
        "won": [place == 1 for place in places],
        "turns": turns,
        "rounds": rounds,
        **{asset: [player.holdings[asset] for player in players] for asset in game.assets},
    }
    details: dict[str, list[Any]] = {
        "ending": endings,
        "wealth": wealth,
        "out": [player.out for player in players],
        # A 0 for those who stayed in would pull down any mean.
        "out_on_turn": [player.out_on_turn if player.out else nan for player in players],
    }
    own_fields = [(name, list(map(attrgetter(name), players))) for name in _scalar_fields(game)]
    for name, column in [*details.items(), *own_fields]:
        columns[f"player_{name}" if name in columns or name in ("variant", "all") else name] = column
    return Outcomes(columns, flows, dict(outlays))


@lru_cache(maxsize=16)
def _scalar_fields(game: Game) -> list[str]:
    """The fields that fit in one cell of a table, and are no secret."""
    hints = get_type_hints(game.player_type)
    own = [item.name for item in fields(game.player_type)[len(fields(Player)) :]]
    return ["cell", *(name for name in own if name[0] != "_" and _scalar(hints[name]))]


def _scalar(hint: Any) -> bool:
    if get_origin(hint) in (Union, UnionType):
        return all(map(_scalar, get_args(hint)))
    return hint in (int, str, bool, float, NoneType) or get_origin(hint) is Literal


def amounts_by_round(setup: Setup, seed: int, asset: str) -> list[list[int]]:
    """What each seat has at the end of each round of one game. Whoever is out keeps their last amount."""
    table: Table[Player] = Table(setup, seed)
    amount = table.wealth if asset == "wealth" else lambda player: player.holdings[asset]
    latest = [0] * len(setup.names)
    rounds: list[list[int]] = []
    while not table.places:
        table.play_turn()
        latest = [
            before if player.out and player.out_on_turn < table.turn else amount(player)
            for player, before in zip(table.players, latest, strict=True)
        ]
        rounds[table.round :] = [latest]
    return rounds
