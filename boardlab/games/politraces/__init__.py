"""Politraces: a race for the presidency by resources, property, deals and debates."""

from pathlib import Path

from boardlab.games.politraces.bots import BOTS
from boardlab.games.politraces.content import Edition
from boardlab.games.politraces.names import RESOURCES, ROUND_CAP, VOTES
from boardlab.games.politraces.rules.election import hold_election
from boardlab.games.politraces.rules.estate import wealth
from boardlab.games.politraces.rules.setup import set_up
from boardlab.games.politraces.rules.turn import take_turn
from boardlab.games.politraces.scene import scene
from boardlab.games.politraces.state import HouseRules, Player, State
from boardlab.games.politraces.wording import word
from boardlab.kit import Game

GAME = Game(
    id="politraces",
    title="Politraces",
    assets=(*RESOURCES, VOTES),
    player_counts=range(3, 9),
    bank="Treasury",
    set_up=set_up,
    take_turn=take_turn,
    time_up=hold_election,
    round_cap=ROUND_CAP,
    wealth=wealth,
    bots=BOTS,
    default_bot="candidate",
    scene=scene,
    word=word,
    player_type=Player,
    state_type=State,
    house_rules_type=HouseRules,
    edition_type=Edition,
    edition_file=Path(__file__).with_name("edition.toml"),
)
