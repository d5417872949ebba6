"""The cells of a sector, and how a die is read for resources, Votes and sectors."""

from boardlab.games.politraces.names import RESOURCE_OF, ROLES
from boardlab.games.politraces.rules.treasury import can_afford, pay_price
from boardlab.games.politraces.state import Player, Table, View
from boardlab.kit import BANK


def start(table: Table, player: Player) -> None:
    table.pay(BANK, player, resource_at(table, player.cell), 2, "start")


def award(table: Table, player: Player) -> None:
    table.pay(BANK, player, resource_at(table, player.cell), roll_amount(table, player, "award"), "award")


def training(table: Table, player: Player) -> None:
    table.pay(
        BANK, player, resource_at(table, player.cell), roll_amount(table, player, "training"), "training"
    )
    player.turns_to_miss = 1


def forum(table: Table, player: Player) -> None:
    here = ROLES.index(table.edition.track_of[player.cell])
    sector = ROLES[(here + roll_sectors(table, player, "forum")) % len(ROLES)]
    table.pay(BANK, player, RESOURCE_OF[sector], roll_amount(table, player, "forum"), "forum")


def setback(table: Table, player: Player) -> None:
    if table.roll(player, "setback") <= 3:
        go_to_start(table, player, table.board.jumps[player.cell][0], "setback")


def another_sector(table: Table, player: Player) -> None:
    if not pays_to_stay(table, player, resource_at(table, player.cell), "another_sector"):
        starts = table.board.jumps[player.cell]  # Clockwise from here.
        go_to_start(
            table, player, starts[roll_sectors(table, player, "another_sector") - 1], "another_sector"
        )


def pays_to_stay(table: Table, player: Player, resource: str, reason: str) -> bool:
    """Only a player who can pay is given the choice."""
    price = {resource: 1}
    if not can_afford(table, player, price):
        return False
    if table.ask(player, reason, ("stay", "leave"), resource=resource) == "leave":
        return False
    pay_price(table, player, price, reason)
    return True


def go_to_start(table: Table, player: Player, cell: str, reason: str) -> None:
    table.move(player, cell, reason)
    start(table, player)


def resource_at(table: Table | View, cell: str) -> str:
    return RESOURCE_OF[table.edition.track_of[cell]]


def roll_amount(table: Table, player: Player, reason: str) -> int:
    """How many resources or Votes."""
    roll = table.roll(player, reason)
    return in_pairs(roll) if table.house_rules.harder_dice else roll


def roll_sectors(table: Table, player: Player, reason: str) -> int:
    """How many sectors clockwise: 1 to 3, so never the one that the pawn is in."""
    roll = table.roll(player, reason)
    return in_pairs(roll) if table.house_rules.harder_dice else (roll - 1) % 3 + 1


def in_pairs(roll: int) -> int:
    """1-2, 3-4 and 5-6 read as 1, 2 and 3."""
    return (roll + 1) // 2
