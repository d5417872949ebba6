"""A Market cell: free, built on by the player, or built on by somebody else."""

from boardlab.games.politraces.names import OIL_DERRICK
from boardlab.games.politraces.rules.estate import build, saleable, sell
from boardlab.games.politraces.rules.operations import operate
from boardlab.games.politraces.rules.treasury import can_afford, pay_price
from boardlab.games.politraces.rules.visits import visit
from boardlab.games.politraces.state import Player, Table, View

CARDS_SHOWN = 3


def market(table: Table, player: Player) -> None:
    built = table.state.built.get(player.cell)
    if built is None:
        do_business(table, player)
    elif built not in player.estate:
        visit(table, player, built)
    elif built != OIL_DERRICK:
        offer_to_sell(table, player, [built])


def do_business(table: Table, player: Player) -> None:
    """The choice comes first, and is final: look at a deck, sell, or pass."""
    options = ["decline", *decks_on_sale(table), *(["sell"] if saleable(player) else [])]
    choice = table.ask(player, "market", options)
    if choice == "sell":
        offer_to_sell(table, player, saleable(player))
    elif choice != "decline":
        look_to_buy(table, player, choice)


def decks_on_sale(table: Table) -> list[str]:
    return [deck for deck in ("institutions", "investments") if table.cards_left(deck)]


def offer_to_sell(table: Table, player: Player, keys: list[str]) -> None:
    key = table.ask(player, "market.sell", ["decline", *keys])
    if key != "decline":
        sell(table, player, key, table.edition.properties[key].price, "market")


def look_to_buy(table: Table, player: Player, deck: str) -> None:
    shown = [key for _ in range(CARDS_SHOWN) if (key := table.deal(deck))]
    table.reveal(player, "market", "{player} sees what is for sale.")
    while True:
        options = ["decline", *affordable(table, player, shown), "raise_funds"]
        choice = table.ask(player, "market.buy", options, shown=tuple(shown))
        if choice != "raise_funds":
            break
        operate(table, player, until="back")
    if choice != "decline":
        pay_price(table, player, table.edition.properties[choice].price, "market")
        build(table, player, choice, player.cell, "market")
    table.shuffle(deck, [key for key in shown if key != choice])


def affordable(table: Table | View, player: Player, keys: list[str]) -> list[str]:
    return [key for key in keys if can_afford(table, player, table.edition.properties[key].price)]
