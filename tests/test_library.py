import subprocess
import sys

import networkx as nx
import pytest

import boardlab as bl
from tests.engine.bazaar import BAZAAR


def test_the_catalog_describes_each_game():
    games = bl.catalog()
    assert list(games) == ["bootstraps", "yes_we_can", "politraces", "pig"]
    assert [game.bank for game in games.values()] == ["Bank", "Government", "Treasury", "Bank"]
    assert all(rule.help for game in games.values() for rule in game.house_rules.values())


def test_a_save_or_a_match_in_place_of_a_game_is_told_where_to_go():
    with pytest.raises(bl.BadSetup, match=r"boardlab\.load"):
        bl.start("ana.json")
    with pytest.raises(bl.BadSetup, match=r"its \.game"):
        bl.start(bl.start("pig", ["Ana", "Ben"]))


def test_people_sit_first_and_bots_are_numbered_by_kind():
    match = bl.start("pig", [" Ana "], ["random", "hold_at_20", "random"])
    assert match.players == ["Ana", "random 1", "hold_at_20 1", "random 2"]


def test_with_no_seed_one_is_picked_and_shown():
    match = bl.start("pig", bots=["random"] * 2)
    assert f"seed {match.seed}" in repr(match)
    assert bl.start("pig", bots=["random"] * 2, seed=match.seed).record == match.record


@pytest.mark.parametrize("game", bl.catalog())
def test_a_board_is_a_frozen_graph(game):
    board = bl.start(game, ["Ana", "Ben", "Cy"]).board
    assert isinstance(board, nx.DiGraph)
    assert nx.is_frozen(board)
    assert all({"kind", "label", "pos"} <= set(cell) for _, cell in board.nodes(data=True))
    assert {kind for _, _, kind in board.edges(data="kind")} <= {"step", "jump"}


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        ({"game": "bootstrap"}, "Unknown game 'bootstrap'. Did you mean 'bootstraps'"),
        ({"game": "Yes We Can?"}, "Did you mean 'yes_we_can'"),
        ({"game": None}, "Unknown game None"),
        ({"bots": ["idel"]}, "Unknown Bazaar bot 'idel'. Did you mean 'idle'"),
        ({"bots": [lambda view: "walk"]}, "must take two arguments"),
        ({"bots": "idle"}, r"bots must be a list, such as \['idle'\]"),
        ({"players": "Ana"}, "players must be a list"),
        ({"players": {"Ana", "Ben"}}, "players must be a list"),
        ({"players": ["Ana"]}, "takes 2 to 4 players.*not 1. The nearest number that works is 2"),
        ({"players": list("ABCDE")}, "not 5. The nearest number that works is 4"),
        ({"players": ["Ana", "ana"]}, "'ana' is repeated.*'ana 2'"),
        ({"players": ["idle 1"], "bots": ["idle"]}, "'idle 1' is repeated"),
        ({"players": ["Ana", "Bank"]}, "name of the bank"),
        ({"players": ["Ana", " "]}, "must be some text"),
        ({"players": ["Ana", 7]}, "must be some text"),
        ({"players": ["Ana", "B" * 61]}, "at most 60 characters"),
        ({"house_rules": {"rnet": 1}}, "Unknown house rule 'rnet'. Did you mean 'rent'"),
        ({"house_rules": {"rent": -1}}, "'rent' must be a whole number from 0 to 50, not -1"),
        ({"house_rules": {"rent": "2"}}, "must be a whole number"),
        ({"house_rules": {"tolls": "no"}}, "must be True or False"),
        ({"house_rules": {"weather": "fowl"}}, "Did you mean 'foul'"),
        ({"house_rules": {"tithe": 50}}, "share from 0 to 1"),
        ({"house_rules": {"tithe": float("nan")}}, "share from 0 to 1"),
        ({"house_rules": {"purse": [1, 2, 3]}}, "3 numbers for 2 seats"),
        ({"house_rules": ["rent"]}, "must map names to values"),
        ({"seed": "seven"}, "seed must be a whole number"),
        ({"dice": [7]}, "from 1 to 6"),
        ({"dice": 6}, "list of rolls"),
        ({"edition": 3}, "path of a TOML file"),
    ],
)
def test_a_mistake_names_its_cause_and_the_nearest_choice(mistake, cause):
    with pytest.raises(bl.BadSetup, match=cause):
        bl.start(**{"game": BAZAAR, "players": ["Ana", "Ben"]} | mistake)


def test_true_switches_a_numbered_house_rule_on_and_rule_texts_follow():
    box = bl.start(BAZAAR, ["Ana", "Ben"], house_rules={"rent": True}).box
    assert box.rule("rent").text == "Rent is 4 coins."


@pytest.mark.slow
def test_a_whole_game_loads_nothing_heavy(tmp_path):
    code = (
        "import sys, boardlab as bl\n"
        "for game in bl.catalog():\n"
        "    bl.start(game, bots=['random'] * 3, seed=1).save('game.json'); bl.load('game.json')\n"
        "print(*sorted({'IPython', 'ipywidgets', 'plotly', 'pandas', 'numpy'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True).strip() == ""
