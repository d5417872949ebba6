"""Games so small that their odds can be worked out on paper."""

from dataclasses import dataclass

from boardlab.kit import BANK, Game, Player, house_rule


@dataclass
class Farmer(Player):
    crop: str = ""
    _hunch: int = 0


@dataclass(frozen=True)
class Policies:
    subsidy: int = house_rule(0, "Paid to every farmer.", on=1)
    tithe: int = house_rule(0, "Paid to the first farmer by the others.", on=1)


def harvest(table):
    """Everybody earns one shared die and one of their own, and wins with 9 or more: 10 times in 36."""
    weather = table.roll(table.players[0], "weather")
    for farmer in table.players:
        farmer.crop = "rye" if table.roll(farmer, "crop") <= 2 else "oats"
        table.pay(BANK, farmer, "money", weather + table.roll(farmer, "harvest") + 1, "harvest")
        table.pay(farmer, BANK, "money", 1, "seed")
        table.pay(BANK, farmer, "money", table.house_rules.subsidy, "subsidy")
        table.pay(farmer, table.players[0], "money", table.house_rules.tithe, "tithe")
    table.finish("autumn", {farmer: 1 if farmer.holdings["money"] >= 9 else 2 for farmer in table.players})


HARVEST = Game(
    id="harvest",
    title="Harvest",
    assets=["money"],
    player_counts=range(1, 9),
    take_turn=lambda table, player: harvest(table),
    player_type=Farmer,
    house_rules_type=Policies,
)


def cross(table, player):
    """One card in the four is a flood. Then the bridge is safe, and the ford drowns one in two."""
    if table.draw(player, "river", "river") == "flood":
        table.eliminate(player, "river")
    if table.ask(player, "cross", ("bridge", "ford", "ferry")) == "ford" and table.roll(player, "ford") <= 3:
        table.eliminate(player, "ford")
    table.pay(BANK, player, "miles", 1, "cross")


RIVER = Game(
    id="river",
    title="River",
    assets=["miles"],
    player_counts=[1],
    round_cap=2,
    set_up=lambda table: table.shuffle("river", ["calm", "calm", "ripples", "flood"]),
    take_turn=cross,
    time_up=lambda table: table.finish("home", {player: 2 if player.out else 1 for player in table.players}),
    bots={"wary": lambda view, question: "bridge", "bold": lambda view, question: "ford"},
    default_bot="wary",
)


def wander(table, player):
    """The answer makes no difference, but for which of two like dice is rolled."""
    way = table.ask(player, "way", ("left", "right"))
    table.pay(BANK, player, "miles", table.roll(player, way), "way")


def wandering(rounds):
    return Game(
        id="wander",
        title="Wander",
        assets=["miles"],
        player_counts=[2],
        round_cap=rounds,
        take_turn=wander,
        bots={"left": lambda view, question: "left", "right": lambda view, question: "right"},
        default_bot="left",
    )
