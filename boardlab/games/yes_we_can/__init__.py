"""Yes We Can?, a satire of taxes and federal spending: everybody loses money, and the last one in wins.

Read turn.py first, then days.py and money.py. The board, the cards and all sums are in edition.toml.
"""

from pathlib import Path

from boardlab.games.yes_we_can import bots, money, turn
from boardlab.games.yes_we_can.content import MOST_PLAYERS, Edition
from boardlab.games.yes_we_can.house_rules import ROUND_CAP, HouseRules
from boardlab.games.yes_we_can.scene import scene
from boardlab.games.yes_we_can.state import MONEY, Player, Treasury
from boardlab.games.yes_we_can.wording import word
from boardlab.kit import Game

GAME = Game(
    id="yes_we_can",
    title="Yes We Can?",
    bank="Government",
    assets=[MONEY],
    player_counts=range(1, MOST_PLAYERS + 1),
    set_up=turn.set_up,
    take_turn=turn.take_turn,
    end_turn=turn.last_one_in_wins,
    end_round=money.provide_public_services,
    time_up=turn.richest_wins,
    round_cap=ROUND_CAP,
    bots={"one_die": bots.one_die, "two_dice": bots.two_dice, "planner": bots.planner},
    default_bot="planner",
    scene=scene,
    word=word,
    player_type=Player,
    state_type=Treasury,
    house_rules_type=HouseRules,
    edition_type=Edition,
    edition_file=Path(__file__).with_name("edition.toml"),
)
