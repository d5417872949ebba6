"""How the planner looks ahead: what the next few turns are worth, on average, with one die and with two.

The odds are exact. The simplification is that today's tax bill and career are taken to last.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from boardlab.games.yes_we_can.content import OTHER_DAYS, Edition
from boardlab.games.yes_we_can.money import tax_due
from boardlab.games.yes_we_can.odds import THROWS, WAYS, odds_from
from boardlab.games.yes_we_can.state import MONEY, ONE_DIE, TWO_DICE, Player, View
from boardlab.kit import Board

FARTHEST = 6  # Turns ahead.

Worth = Mapping[str, Mapping[str, int]]  # Dollars gained, by throw and by the cell it is thrown from.


@dataclass
class Outlook:
    """The board as it looks to somebody with this tax bill and these wages."""

    board: Board
    this_turn: Worth
    known: dict[int, Worth] = field(default_factory=dict)

    def over(self, turns: int) -> Worth:
        """What each throw is worth if the better choice is made in each of the turns that follow it."""
        if turns <= 1:
            return self.this_turn
        if turns not in self.known:
            later = self.over(turns - 1)
            best = {cell: max(later[ONE_DIE][cell], later[TWO_DICE][cell]) for cell in self.board}
            self.known[turns] = {
                throw: {
                    cell: gain + _mean(odds_from(self.board, cell, throw).ends, best)
                    for cell, gain in gains.items()
                }
                for throw, gains in self.this_turn.items()
            }
        return self.known[turns]


def outlook(view: View) -> Outlook:
    # Rounded, so that a few outlooks serve for every game.
    me, edition = view.me, view.edition
    step = edition.sums.start // 100 or 1
    tax, wage = tax_due(view, me), mean_wage(edition, me)
    return _outlook(view.box, tax // step * step, wage // step * step)


def turns_ahead(view: View) -> int:
    """There is no use in planning beyond the end of the game, or of one's money."""
    rounds_left = 1 if view.time_called else view.last_round - view.round + 1
    money_left = 1 + view.me.holdings[MONEY] * 6 // view.edition.sums.start
    return min(FARTHEST, rounds_left, money_left)


def mean_wage(edition: Edition, player: Player) -> int:
    return edition.sums.jobless_wage if player.career is None else edition.career[player.career].mean_wage


@lru_cache(maxsize=512)
def _outlook(box: Any, tax: int, wage: int) -> Outlook:
    board = box.board
    landings = landing_worth(board, box.edition, wage)
    this_turn: dict[str, dict[str, int]] = {throw: {} for throw in THROWS}
    for throw in THROWS:
        for cell in board:
            odds = odds_from(board, cell, throw)
            this_turn[throw][cell] = (
                _mean(odds.lands, landings) + (odds.wages * wage - odds.taxes * tax) // WAYS
            )
    return Outlook(board, this_turn)


def landing_worth(board: Board, edition: Edition, wage: int) -> dict[str, int]:
    """What it is worth to land on each cell, leaving out tax and wages, which come by passing too."""
    gambles = [max(card.mean_gain(), 0) for card in edition.ambition.values()]
    by_kind = {
        "ambition": sum(gambles) // len(gambles),
        "lose_job": edition.sums.jobless_wage - wage,
        "land_career": max(edition.mean_wage - wage, 0),
        "organize": edition.sums.button_fee,  # A guess: that a button is landed on once.
    }
    for deck, cards in edition.spending.items():
        by_kind[deck] = -sum(card.pay for card in cards.values()) // len(cards)
    worth = {}
    for cell, kind in board.kinds.items():
        if kind == "wage_cut":
            worth[cell] = -min(edition.amounts[cell], wage)
        else:
            worth[cell] = -edition.amounts[cell] if kind in OTHER_DAYS else by_kind.get(kind, 0)
    return worth


def _mean(ways: Mapping[str, int], worth: Mapping[str, int]) -> int:
    return sum([count * worth[cell] for cell, count in ways.items()]) // WAYS
