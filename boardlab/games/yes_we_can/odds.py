"""The exact odds of one turn, counted from the board.

They are whole numbers of ways out of WAYS, so that no rounding can differ from one computer to the next.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from boardlab.games.yes_we_can.pieces import FACES
from boardlab.games.yes_we_can.state import ONE_DIE, TWO_DICE, Player
from boardlab.kit import Board

WAYS = 6**4  # Two dice, twice.
NO_DOUBLES = "no_doubles"  # Two dice in an extra turn, where a double means nothing.
THROWS = (ONE_DIE, TWO_DICE, NO_DOUBLES)
ROLLS = Counter((first + second, first == second) for first in FACES for second in FACES)


@dataclass
class Odds:
    """Each number counts ways out of WAYS."""

    lands: Counter[str] = field(default_factory=Counter)  # On each cell, in either move.
    ends: Counter[str] = field(default_factory=Counter)  # On each cell, when the turn is over.
    taxes: int = 0  # Tax bills; a doubled one counts twice.
    wages: int = 0
    any_tax: int = 0  # Turns with at least one tax day.
    any_wages: int = 0


def throw_of(player: Player, choice: str) -> str:
    return NO_DOUBLES if choice == TWO_DICE and player.extra_turn else choice


def turns(throw: str) -> Iterator[tuple[int, list[tuple[int, int]]]]:
    """Every way that a turn can go: how often, and for each move its pips and how many times tax is due."""
    if throw == ONE_DIE:
        yield from ((WAYS // 6, [(pips, 1)]) for pips in FACES)
        return
    for (pips, double), ways in ROLLS.items():
        if double and throw == TWO_DICE:
            for (more_pips, double_again), more_ways in ROLLS.items():
                yield ways * more_ways, [(pips, 1), (more_pips, 2 if double_again else 1)]
        else:
            yield ways * 36, [(pips, 1)]


@lru_cache(maxsize=2048)
def odds_from(board: Board, start: str, throw: str) -> Odds:
    odds = Odds()
    for ways, moves in turns(throw):
        cell, taxes, wages = start, 0, 0
        for pips, times in moves:
            cell, tax_days, pay_days = _walks(board)[cell, pips]
            odds.lands[cell] += ways
            taxes, wages = taxes + times * tax_days, wages + pay_days
        odds.ends[cell] += ways
        odds.taxes += ways * taxes
        odds.wages += ways * wages
        odds.any_tax += ways if taxes else 0
        odds.any_wages += ways if wages else 0
    return odds


@lru_cache(maxsize=1024)
def extra_landings(board: Board, start: str, throw: str) -> Mapping[str, int]:
    """How many more ways `throw` has than one die to land on each cell; fewer are below 0."""
    these, one_die = odds_from(board, start, throw).lands, odds_from(board, start, ONE_DIE).lands
    return {cell: these[cell] - one_die[cell] for cell in board}


@lru_cache(maxsize=1024)
def landings_by_cell(board: Board, start: str) -> list[int]:
    """In the board's order: the ways to land on each cell with one die, plus those with two."""
    either = odds_from(board, start, ONE_DIE).lands + odds_from(board, start, TWO_DICE).lands
    return [either[cell] for cell in board]


@lru_cache(maxsize=16)
def _walks(board: Board) -> Mapping[tuple[str, int], tuple[str, int, int]]:
    """From each cell and for each roll: the cell reached, and the tax days and pay days on the way."""
    walks = {}
    for start in board:
        path = board.path(start, 12)
        kinds = [board.kinds[cell] for cell in path]
        for pips, cell in enumerate(path, 1):
            walks[start, pips] = cell, kinds[:pips].count("tax"), kinds[:pips].count("pay_day")
    return walks
