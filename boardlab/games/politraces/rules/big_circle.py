"""The smaller cells of the Big Circle."""

from boardlab.games.politraces.names import ANY, EXCHANGE_RATE, VOTES
from boardlab.games.politraces.rules.debt import charge
from boardlab.games.politraces.rules.sectors import go_to_start, pays_to_stay, resource_at, roll_amount
from boardlab.games.politraces.rules.treasury import purse, take, transfer
from boardlab.games.politraces.state import Player, Table, View
from boardlab.kit import BANK


def crisis(table: Table, player: Player) -> None:
    start = table.board.jumps[player.cell][0]
    if not pays_to_stay(table, player, resource_at(table, start), "crisis"):
        go_to_start(table, player, start, "crisis")


def channel(table: Table, player: Player) -> None:
    """The player says who will get the Votes before rolling for how many."""
    praised = table.ask_player(player, "channel", [player, *table.others(player)]) or player
    table.pay(BANK, praised, VOTES, roll_amount(table, player, "channel"), "channel")


def hospital(table: Table, player: Player) -> None:
    if table.roll(player, "hospital") >= 4:
        charge(table, player, BANK, ANY, 2, "hospital")


def casino(table: Table, player: Player) -> None:
    if not player.resources:
        return
    bet = table.ask_bundle(player, "casino", purse(player), 1, player.resources)
    roll = table.roll(player, "casino")
    if roll <= 2:
        transfer(table, player, BANK, bet, "casino")
    elif roll >= 5:
        transfer(table, BANK, player, bet, "casino")
    else:
        table.say(player, "casino", "{player} breaks even.")


def party(table: Table, player: Player) -> None:
    """The one place where the Treasury buys Votes back."""
    if player.votes and not player.oligarch:
        sold = table.ask_amount(player, "party", 0, player.votes)
        table.pay(player, BANK, VOTES, sold, "party")
        take(table, player, ANY, sold * party_rate(table), "party")


def party_rate(table: Table | View) -> int:
    # Never above what a Vote costs, or buying and selling them would print resources.
    return min(EXCHANGE_RATE, table.house_rules.vote_price or EXCHANGE_RATE)
