"""The results: places, and the turning point."""

import re

import pytest

import boardlab as bl
from boardlab.screens.game import GameController
from tests.classroom.days import readable


def ended(game, bots, seed, **house_rules):
    match = bl.start(game, bots=bots, seed=seed, house_rules=house_rules)
    return match, GameController(match).render()["sheet"]


def test_with_no_winner_nobody_has_a_number_and_nothing_is_celebrated():
    match, sheet = ended("bootstraps", ["careful"] * 3, 1, retire_money=500)
    assert not match.winners and "Nobody wins" in sheet
    assert "bp-rank" not in sheet and "bp-confetti" not in sheet and "biggest swing" in sheet
    _, sheet = ended("bootstraps", ["careful"] * 3, 1, retire_money=1)
    assert "bp-rank" in sheet and "bp-confetti" in sheet


@pytest.mark.parametrize("seed", range(5))
def test_the_turning_point_is_the_round_in_which_the_winner_took_the_lead_for_good(seed):
    match, sheet = ended("pig", [bl.catalog()["pig"].default_bot] * 3, seed)
    (winner,) = match.winners
    seat = match.players.index(winner)
    rounds_ahead = []
    for row in match.record.history:
        scores = [amounts[-1] for amounts in row.amounts]
        is_ahead = sorted(scores)[-2] < scores[seat]
        rounds_ahead = [*rounds_ahead, row.round] if is_ahead else []
    assert re.search(f"In round {rounds_ahead[0]}, .* took the lead for good", readable(sheet))


@pytest.mark.parametrize("seed", [0, 1, 2, *range(4, 12)])  # With 3, nobody takes the lead for good.
def test_the_line_under_a_lead_is_the_winners_gain_or_a_rivals_loss(seed):
    _, sheet = ended("bootstraps", ["careful"] * 4, seed, retire_money=1)
    told = sheet.partition("bp-turning-point")[2]
    winner = re.search(r", (\w+)\W+took the lead", readable(told))[1]
    payment = told.rpartition("<li")[2].partition("</li>")[0]
    assert (winner in payment) != ("bp-down" in payment)


def test_the_results_say_when_bots_finished_a_game_after_the_bell():
    match = bl.start("bootstraps", ["Ana"], seed=1, house_rules={"retire_money": 1})
    while match.question:
        if match.frame.round == 2:
            match.call_time()
        match.answer(match.question.default)
    assert "Time was called in round 2, and bots played the rest." in GameController(match).render()["sheet"]
