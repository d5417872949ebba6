"""What changes in play, the rulebook's numbers, and the sums that rules, bots and wording share."""

from dataclasses import dataclass, field
from typing import Annotated

from boardlab import kit
from boardlab.games.bootstraps.cards import Benefits
from boardlab.games.bootstraps.content import Edition
from boardlab.games.bootstraps.house_rules import HouseRules

MONEY, JOY, COLLEGE, ADDICTION = "money", "joy", "college", "addiction"

STARTING_JOY = 5
SHOP_SLOTS = 3
COLLEGE_FEE, COLLEGE_JOY, DEGREE, DEGREE_PAY = 1, 1, 4, 2
CAUGHT_UP_TO = 2
DRINK_PRICE, DRINK_JOY, ADDICTION_COST = 1, 3, 1
GIFT_FOR_A_JOY = 3
TURNS_TO_NEW_JOB = 2


@dataclass
class Player(kit.Player):
    home: str = ""
    job: str = ""
    items: list[str] = field(default_factory=list)  # Lasting shop cards, oldest first.
    new_job_in: int = 0  # Turns until the roll for a new job, while a change is under way.
    misses_work: bool = False
    joyless: bool = False  # Ended their last turn with no joy.


@dataclass
class State:
    on_sale: list[str] = field(default_factory=list)
    events_dealt: Annotated[int, range(10_000)] = 0


Table = kit.Table[Player, State, Edition, HouseRules]
View = kit.View[Player, State, Edition, HouseRules]


def benefits(table: Table | View, player: Player) -> Benefits:
    return table.edition.benefits(*player.items)


def rent(table: Table | View, player: Player) -> int:
    """The apartment's cost, less what the player's items save."""
    cost = table.edition.apartments[player.home].rent
    return max(0, cost - benefits(table, player).saves) if player.items else cost


def capped(table: Table | View, cost: int) -> int:
    """The part of a rent that the tenant must find."""
    cap = table.house_rules.rent_cap
    return cost if cap is None else min(cost, cap)


def needed_next_turn(table: Table | View, player: Player) -> int:
    """The least money with which the player can meet their next expenses."""
    if table.round >= table.last_round:
        return 0
    cost, income = capped(table, rent(table, player)), table.house_rules.basic_income
    return cost - income if cost > income else 0


def college_fee(table: Table | View) -> int:
    return 0 if table.house_rules.free_college else COLLEGE_FEE


def can_gain_joy(table: Table | View, player: Player) -> bool:
    return not (player.holdings[ADDICTION] and table.house_rules.addiction_blocks_all_joy)


def can_retire(table: Table | View, player: Player) -> bool:
    held = player.holdings
    return not player.out and held[MONEY] >= table.house_rules.retire_money and held[JOY] >= 1
