"""A small made-up game that uses all of the engine: four kinds of question, a deck, and a forced trade."""

from dataclasses import dataclass, field, replace

import networkx as nx

from boardlab.kit import BANK, Game, Mark, Player, Scene, house_rule

CARDS = [f"card_{number}" for number in range(1, 7)]


@dataclass
class Trader(Player):
    hand: list[str] = field(default_factory=list)
    _plan: str = "a secret"


@dataclass
class Market:
    stalls: dict[str, list[int]] = field(default_factory=lambda: {"north": [1]})


@dataclass(frozen=True)
class HouseRules:
    rent: int = house_rule(2, "What a turn costs.", high=50, on=4)
    purse: int | tuple[int, ...] = house_rule(3, "Coins at the start.", per_seat=True)
    tithe: float = house_rule(0.0, "A share that does nothing.")
    rounds: int | None = house_rule(None, "Stop early.", low=1)
    tolls: bool = house_rule(False, "Roll once more in each turn.")
    weather: str = house_rule("fair", "A choice that does nothing.", choices=("fair", "foul"))


def set_up(table):
    table.last_round = table.house_rules.rounds or table.last_round
    table.shuffle("luck", CARDS)
    purse = table.house_rules.purse
    for player in table.players:
        player.cell = 0
        table.pay(BANK, player, "coins", purse if isinstance(purse, int) else purse[player.seat], "setup")
        table.pay(BANK, player, "figs", 3, "setup")


def take_turn(table, player):
    if table.house_rules.tolls:
        table.roll(player, "toll")
    if table.ask(player, "walk", ["walk", "rest"]) == "walk":
        table.move(player, table.board.path(player.cell, table.roll(player, "walk"))[-1], "walk")
        card = table.draw(player, "luck", "luck")
        table.pay(BANK, player, "coins", int(card[-1]) % 3, "luck")
        table.discard("luck", card)
    pay_rent(table, player)


def pay_rent(table, player):
    """Whoever is short may offer a deal, which another player has to answer in mid-turn."""
    rent = table.house_rules.rent
    if player.holdings["coins"] < rent:
        partners = {other.name: dict(other.holdings) for other in table.others(player)}
        offer = table.ask_offer(player, "debt.offer", dict(player.holdings), partners)
        if offer and table.ask(partner := table.player(offer["to"]), "debt.reply", ["no", "yes"]) == "yes":
            for asset, amount in offer["give"].items():
                table.pay(player, partner, asset, amount, "debt")
            for asset, amount in offer["take"].items():
                table.pay(partner, player, asset, amount, "debt")
    if sum(player.holdings.values()) < rent:
        table.eliminate(player, "debt")
    for asset, amount in table.ask_bundle(player, "rent", player.holdings, rent, rent).items():
        table.pay(player, BANK, asset, amount, "rent")
    table.pay(player, BANK, "figs", table.ask_amount(player, "snack", 0, player.holdings["figs"]), "snack")


BAZAAR = Game(
    id="bazaar",
    title="Bazaar",
    assets=["coins", "figs"],
    player_counts=range(2, 5),
    board=nx.cycle_graph(8, nx.DiGraph),
    player_type=Trader,
    state_type=Market,
    house_rules_type=HouseRules,
    set_up=set_up,
    take_turn=take_turn,
    round_cap=6,
    bots={"idle": lambda view, question: question.default},
    scene=lambda table: Scene(status=f"Round {table.round}", marks=[Mark(0, "highlight")]),
    rules=dict.fromkeys(("setup", "walk", "toll", "luck", "debt", "rent", "snack"), "Rent is {rent:coins}."),
)


def bazaar(**changes):
    return replace(BAZAAR, **changes)
