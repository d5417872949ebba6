"""A game small enough for its charts to be checked by hand."""

from dataclasses import dataclass

import boardlab as bl
from boardlab.kit import BANK, Game, house_rule

AWKWARD = ["<b>Al</b>", "$5 & $6", "O'Neil", "李雷", "W" * 40]


@dataclass(frozen=True)
class Rules:
    grant: int = house_rule(0, "Coins from the bank in <each> turn.", on=2, high=5000)
    toll: bool = house_rule(True, "Pay the next seat a coin.")
    refund: float = house_rule(0.0, "The share of the rent that comes back.", on=0.5)
    rent: str = house_rule("low", "How dear a room is.", choices=("low", "high"))
    savings: int = house_rule(10, "Coins at the start.", per_seat=True)
    cap: int | None = house_rule(None, "Does nothing.")


def set_up(table):
    savings = table.house_rules.savings
    for player in table.players:
        table.pay(
            BANK, player, "coins", savings if isinstance(savings, int) else savings[player.seat], "start"
        )


def take_turn(table, player):
    """Three rounds of a die's pay, less rent and a toll. The fifth seat goes out in the second."""
    rules = table.house_rules
    table.pay(BANK, player, "coins", table.roll(player, "work"), "work")
    table.pay(BANK, player, "coins", rules.grant, "grant")
    table.pay_up_to(player, BANK, "coins", 2 if rules.rent == "low" else 4, "rent")
    if rules.toll:
        table.pay_up_to(player, table.players[(player.seat + 1) % len(table.players)], "coins", 1, "toll")
    if table.round == 2 and player.seat == 0:
        table.milestone(player, "work", "{player} is promoted.")
    if table.round == 2 and player.seat == 4:
        table.eliminate(player, "rent")


def time_up(table):
    table.finish("goal", {player: 1 if player.holdings["coins"] >= 16 else 2 for player in table.players})


TOY = Game(
    id="toy",
    title="Toy",
    assets=["coins"],
    player_counts=range(2, 6),
    round_cap=3,
    set_up=set_up,
    take_turn=take_turn,
    time_up=time_up,
    house_rules_type=Rules,
    rules=dict.fromkeys(("start", "work", "grant", "rent", "toll", "goal"), "A rule."),
)


def on_sixes(names=("Ana", "Ben")):
    return bl.start(TOY, names, seed=1, dice=[6] * 15)


def named(figure):
    return {trace.name: trace for trace in figure.data if trace.name}


def labels(figure):
    return [note.text for note in figure.layout.annotations]
