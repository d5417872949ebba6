"""Bootstraps, by Casey Jarmes, Keegan Milano and Thomas Rohn: a game of making ends meet.

Start reading at rules.py. The homes, jobs and cards are in edition.toml.
"""

from pathlib import Path

from boardlab.games.bootstraps import bots, rules
from boardlab.games.bootstraps.content import Edition
from boardlab.games.bootstraps.house_rules import MOST_ROUNDS, HouseRules
from boardlab.games.bootstraps.scene import scene
from boardlab.games.bootstraps.state import ADDICTION, COLLEGE, JOY, MONEY, Player, State
from boardlab.games.bootstraps.wording import word
from boardlab.kit import Game

GAME = Game(
    id="bootstraps",
    title="Bootstraps",
    assets=(MONEY, JOY, COLLEGE, ADDICTION),
    player_counts=range(1, 9),
    set_up=rules.set_up,
    take_turn=rules.take_turn,
    time_up=rules.time_up,
    round_cap=MOST_ROUNDS,
    bots={"careful": bots.careful, "student": bots.student, "gambler": bots.gambler, "helper": bots.helper},
    default_bot="careful",
    scene=scene,
    word=word,
    player_type=Player,
    state_type=State,
    house_rules_type=HouseRules,
    edition_type=Edition,
    edition_file=Path(__file__).with_name("edition.toml"),
)
