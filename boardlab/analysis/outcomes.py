"""Playing games on the quiet table, and keeping only how each came out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from operator import attrgetter
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from boardlab.analysis.batches import Travelling
from boardlab.analysis.intervals import Numbers
from boardlab.engine.flows import Flow, each_flow, no_flows
from boardlab.engine.game import Game
from boardlab.engine.luck import child_seed
from boardlab.engine.player import Player
from boardlab.engine.setup import Setup
from boardlab.engine.table import Table


@dataclass
class Outcomes:
    """Some games in a row, column by column."""

    of_games: dict[str, list[Any]]  # An entry for each game.
    of_seats: dict[str, list[Any]]  # An entry for each seat of each game, as in the next two.
    holdings: dict[str, list[int]]
    player_fields: dict[str, list[Any]]
    flows: dict[Flow, Numbers]  # For each game, or only their total if nobody needs more.


def play_variants(variants: Sequence[Travelling], seed: int, numbers: range) -> list[Outcomes]:
    return [play_games(variant.setup, seed, numbers, len(variants) > 1) for variant in variants]


def play_games(setup: Setup, seed: int, numbers: range, flows_by_game: bool) -> Outcomes:
    turns, rounds, endings = [], [], []
    places: list[int] = []
    wealth: list[int] = []
    players: list[Player] = []
    game = setup.box.game
    totals = no_flows(game.assets)
    by_game: defaultdict[Flow, list[int]] = defaultdict(lambda: [0] * len(numbers))
    for row, number in enumerate(numbers):
        table: Table[Player] = Table(setup, child_seed(seed, number), None if flows_by_game else totals)
        try:
            table.play_out()
        except Exception as error:
            error.add_note(f"This was in game {number}, whose own seed is {table.seed}.")
            raise
        turns.append(table.turn)
        rounds.append(table.round)
        endings.append(table.ending)
        places += table.places
        players += table.players
        wealth += map(table.wealth, table.players)
        if flows_by_game:
            for flow, amount in each_flow(table.flows):
                by_game[flow][row] = amount
    flows = by_game if flows_by_game else {flow: [amount] for flow, amount in each_flow(totals)}
    return Outcomes(
        {"turns": turns, "rounds": rounds, "ending": endings},
        {"place": places, "wealth": wealth},
        {asset: [player.holdings[asset] for player in players] for asset in game.assets},
        {name: list(map(attrgetter(name), players)) for name in scalar_fields(game)},
        {flow: np.array(amounts) for flow, amounts in flows.items()},
    )


@lru_cache(maxsize=16)
def scalar_fields(game: Game) -> list[str]:
    """The fields that fit in one cell of a table, and are no secret."""
    hints = get_type_hints(game.player_type)
    own = [item.name for item in fields(game.player_type)[len(fields(Player)) :]]
    return ["out", "out_on_turn", "cell", *(name for name in own if name[0] != "_" and _scalar(hints[name]))]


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
