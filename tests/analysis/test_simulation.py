import pickle
import random

import numpy as np
import pandas as pd
import pytest

import boardlab as bl
from boardlab.errors import BrokenRule
from boardlab.kit import Game
from boardlab.library import find_game
from tests.analysis.toys import HARVEST, RIVER

PIGS = ["hold_at_20", "random"]


def test_results_have_a_row_for_each_seat_of_each_game():
    results = bl.simulate("pig", PIGS, games=3).results
    assert " ".join(results.columns) == "game seat player bot place won turns rounds points"
    assert list(results["game"]) == [0, 0, 1, 1, 2, 2]
    assert list(results["seat"]) == [1, 2] * 3
    assert list(results["player"][:2]) == ["hold_at_20 1", "random 1"]
    assert list(results["won"]) == list(results["points"] >= 100)


def test_a_game_depends_on_the_seed_and_its_number_alone():
    few, many = (bl.simulate("pig", PIGS, games=games, seed=5).results for games in (7, 130))
    pd.testing.assert_frame_equal(few, many[:14])
    assert not few.equals(bl.simulate("pig", PIGS, games=7, seed=6).results)


@pytest.mark.slow
def test_holding_at_20_scores_nothing_as_often_as_neller_found():
    paths = bl.simulate("pig", ["hold_at_20"] * 4, games=2000).trajectories("points", games=2000)
    share, low, high = bl.analysis.estimate(paths.query("round == 1")["amount"] == 0)
    assert low < 0.624541 < high < share + 0.011


@pytest.mark.parametrize("game", ["bootstraps", "yes_we_can", "politraces", "pig"])
def test_a_reopened_game_is_the_one_in_the_tables(game):
    rules = find_game(game)
    runs = bl.simulate(game, [rules.default_bot] * max(2, min(rules.player_counts)), games=2)
    match, rows = runs.match(1), runs.seats().query("game == 1").set_index("player")
    assert match.places == rows["place"].to_dict()
    assert match.holdings == rows[list(rules.assets)].to_dict("index")
    assert match.frame.wealth == rows["wealth"].to_dict()
    assert match.frame.out == rows["out"].dropna().to_dict()
    ledger = pd.concat([runs.match(0).ledger(), match.ledger()])
    totals = ledger.groupby(["reason", "asset"])["amount"].sum()
    assert runs.flows.set_index(["reason", "asset"])["amount"].to_dict() == totals.to_dict()


def test_flows_say_which_way_the_money_went():
    flows = bl.simulate(HARVEST, ["random"] * 3, games=100, house_rules={"subsidy": 2, "tithe": 1}).flows
    ways = flows.set_index("reason")[["from_bank", "to_bank", "between"]].T.to_dict("list")
    assert (ways["subsidy"], ways["seed"], ways["tithe"]) == ([600, 0, 0], [0, 300, 0], [0, 0, 200])


def test_details_hold_a_games_own_fields_but_not_its_secrets():
    details = bl.simulate(HARVEST, ["random"], games=30).details
    assert " ".join(details.columns) == "game seat player ending wealth out out_on_turn cell crop"
    assert set(details["crop"]) == {"rye", "oats"} and set(details["ending"]) == {"autumn"}


def test_a_summary_goes_by_player_or_pools_by_any_column():
    runs = bl.simulate(HARVEST, ["random"] * 3, games=50)
    assert " ".join(runs.summary().columns) == "player measure mean low high"
    for by in ("player", "bot", "crop"):
        means = runs.summary(by, ["money"]).set_index(by)["mean"].to_dict()
        assert means == pytest.approx(runs.seats().groupby(by)["money"].mean().to_dict())


def test_those_still_in_are_a_group_of_their_own():
    summary = bl.simulate(RIVER, ["bold"], games=100).summary("out", "won")
    assert list(summary["out"].fillna("still in")) == ["ford", "river", "still in"]
    assert list(summary["mean"]) == [0, 0, 1]


def test_trajectories_follow_the_history_and_keep_their_last_value():
    runs = bl.simulate("pig", PIGS, games=8)
    paths = runs.trajectories("points", games=5).set_index(["game", "round", "player"])["amount"]
    rounds = runs.results["rounds"][:10]
    assert len(paths) == 5 * (rounds.max() + 1) * 2 and rounds.min() < rounds.max()
    assert list(paths[:, rounds.max(), :]) == list(runs.results["points"][:10])
    history = runs.match(2).history().query("asset == 'points'").groupby(["round", "player"])["amount"].last()
    assert list(paths[2])[: len(history)] == list(history)


def test_a_player_who_is_out_keeps_the_value_that_they_went_out_with():
    def take_turn(table, player):
        table.pay(bl.kit.BANK, table.players[0], "gold", 1, "gift")
        if not player.seat:
            table.eliminate(player, "gift")

    game = bl.Game(id="a", title="A", assets=["gold"], player_counts=[2], take_turn=take_turn, round_cap=3)
    paths = bl.simulate(game, ["random"] * 2, games=1).trajectories("gold")
    assert list(paths.query("player == 'random 1'")["amount"]) == [0, 1, 1, 1]


def test_a_bot_with_luck_of_its_own_is_found_out():
    coin = random.Random(1)
    runs = bl.simulate("pig", [lambda view, question: coin.choice(question.options)] * 2, games=1)
    with pytest.warns(UserWarning, match="view.random"):
        runs.match(0)


def test_a_bots_error_names_the_game():
    with pytest.raises(bl.IllegalAnswer, match="game 0, whose own seed"):
        bl.simulate("pig", [lambda view, question: "fold"] * 2)


def test_it_shows_itself_with_intervals_and_owns_up_to_a_single_game():
    runs = bl.simulate(HARVEST, ["random"], games=20, house_rules={"subsidy": 9})
    assert "Harvest: 20 games, seed 0, subsidy = 9" in repr(runs)
    assert "100.0% (83.9 to 100.0)" in repr(runs) and "(83.9 to 100.0)" in runs._repr_html_()
    assert "(one game)" in repr(bl.simulate(HARVEST, ["random"], games=1))


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 2.5}, "games must be"),
        ({"seed": -1}, "seed must be"),
        ({"seed": None}, "seed must be"),
        ({"jobs": 0}, "jobs"),
        ({"progress": "yes"}, "progress must be"),
        ({"bots": []}, "takes 2 to 100"),
        ({"bots": "random"}, "must be a list"),
        ({"bots": ["randon"] * 2}, "Did you mean 'random'"),
    ],
)
def test_a_bad_set_up_is_refused(mistake, message):
    with pytest.raises(bl.BadSetup, match=message):
        bl.simulate(**{"game": "pig", "bots": PIGS} | mistake)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda runs: runs.match(3), "from 0 to 2"),
        (lambda runs: runs.match(-1), "from 0 to 2"),
        (lambda runs: runs.trajectories("pionts"), "Did you mean 'points'"),
        (lambda runs: runs.trajectories(games=0), "games must be"),
        (lambda runs: runs.summary("bots"), "Did you mean 'bot'"),
        (lambda runs: runs.summary(measures=["player"]), "Unknown measure"),
        (lambda runs: runs.summary(measures=[]), "measures must be"),
    ],
)
def test_a_bad_question_is_refused(mistake, message):
    with pytest.raises(bl.BadSetup, match=message):
        mistake(bl.simulate("pig", PIGS, games=3))


@pytest.mark.parametrize("game", bl.catalog())
def test_a_simulation_can_be_pickled(game):
    runs = bl.simulate(game, [bl.catalog()[game].default_bot] * 3, games=3)
    assert pickle.loads(pickle.dumps(runs)).match(2).holdings == runs.match(2).holdings


def test_only_those_who_went_out_have_a_turn_for_it():
    details = bl.simulate("bootstraps", ["random", "careful"], games=20).details
    assert 0 < details["out"].notna().sum() < len(details)
    assert details["out_on_turn"].notna().equals(details["out"].notna())


def test_an_array_is_no_number_of_games():
    with pytest.raises(bl.BadSetup, match="games must be a whole number"):
        bl.simulate("pig", ["random"] * 2, games=np.array([1, 2]))


@pytest.mark.parametrize("default", [None, "stay"])
def test_a_choice_with_no_option_is_a_broken_rule_even_if_it_has_a_default(default):
    def take_turn(table, player):
        table.ask(player, "move", [], default)

    game = Game(id="stuck", title="Stuck", assets=["points"], player_counts=[1], take_turn=take_turn)
    for play in (lambda: bl.simulate(game, ["random"], games=2), lambda: bl.start(game, ["Ana"])):
        with pytest.raises(BrokenRule, match="with no option"):
            play()
