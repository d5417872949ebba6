"""The exact odds, and the bots that use them."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from boardlab.engine.flows import TO_BANK
from boardlab.engine.table import Table
from boardlab.games.yes_we_can import GAME
from boardlab.games.yes_we_can.rules.odds import WAYS, odds_from
from boardlab.library import prepare
from tests.games.yes_we_can.setting import BOARD, ana_lands_on, ana_on

CELLS = list(BOARD)


class LoadedTable(Table):
    """Its moves are rolled from a list."""

    def roll(self, player, reason):
        return self.faces.pop() if reason in ("move", "doubles") else 1


def choice_of(bot, match):
    match.set_bot("Ana", bot)
    return next(entry.value for entry in match.record.inputs if entry.kind == "bot")


@pytest.mark.parametrize(
    ("throw", "cells"), [("one_die", Fraction(7, 2)), ("two_dice", Fraction(49, 6)), ("no_doubles", 7)]
)
def test_a_two_dice_turn_averages_49_sixths_of_a_cell(throw, cells):
    ends = odds_from(BOARD, "jan_1", throw).ends
    assert sum(ends.values()) == WAYS
    assert Fraction(sum(CELLS.index(cell) * ways for cell, ways in ends.items()), WAYS) == cells


@pytest.mark.parametrize("start", ["mar_15", "oct_30"])
def test_the_odds_are_those_of_the_rules_played_with_every_roll(start):
    setup = prepare(GAME, bots=["two_dice"], house_rules={"tax_table": "head_tax"})
    table, ends = LoadedTable(setup, 0), Counter()
    table.play_turn()
    [player] = table.players
    for faces in product(range(1, 7), repeat=4):
        table.faces, player.cell, player.holdings["money"] = list(faces), start, 10**6
        GAME.take_turn(table, player)
        ends[player.cell] += 1
    odds = odds_from(BOARD, start, "two_dice")
    assert odds.ends == ends
    assert odds.taxes * 12_000 == sum(
        table.flows["money"][reason][TO_BANK] for reason in ("tax", "double_tax")
    )


def test_the_notes_on_the_dice_give_the_chances_of_tax_and_wages():
    notes = ana_on("dec_6").question.notes
    assert "tax: 33%. Of wages: 67%" in notes["one_die"]
    assert "Of wages: 100%" in notes["two_dice"]


@pytest.mark.parametrize("cell", ["sep_15", "apr_24"])
@pytest.mark.parametrize("bot", ["one_die", "two_dice"])
def test_the_fixed_bots_take_their_dice_anywhere(cell, bot):
    assert choice_of(bot, ana_on(cell)) == bot


def test_the_planner_hurries_through_a_costly_run_and_lingers_in_a_quiet_one():
    assert choice_of("planner", ana_on("sep_15")) == "two_dice"
    assert choice_of("planner", ana_on("apr_24")) == "one_die"


def test_the_planner_jumps_over_an_opponents_buttons():
    minefield = {"Ben": {"buttons": ["may_3"] * 8}, "Cy": {"buttons": ["may_12"] * 8}}
    assert choice_of("planner", ana_on("apr_24", people=minefield)) == "two_dice"


def test_the_planner_plans_for_no_turn_after_the_last():
    assert choice_of("planner", ana_on("feb_5", money=90_000)) == "two_dice"
    assert choice_of("planner", ana_on("feb_5", money=90_000, rounds=1)) == "one_die"


def test_the_planner_puts_its_button_where_opponents_land_most():
    match = ana_lands_on("may_3", people={"Ben": {"cell": "sep_15"}, "Cy": {"cell": "sep_15"}})
    assert choice_of("planner", match) == "nov_9"  # Six ahead: in reach of one die, and likely with two.


@pytest.mark.parametrize(
    ("card", "money", "choice"),
    [("novel", 5_001, "roll"), ("novel", 5_000, "decline"), ("band", 10**6, "decline")],
)
def test_bots_take_good_bets_that_cannot_ruin_them(card, money, choice):
    assert choice_of("one_die", ana_lands_on("may_30", money=money, decks={"ambition": [card]})) == choice


@pytest.mark.parametrize(("career", "choice"), [("czar", "keep"), ("hope", "swap")])
def test_bots_swap_a_poor_career(career, choice):
    assert choice_of("two_dice", ana_lands_on("feb_14", career=career)) == choice


@pytest.mark.parametrize(("career", "choice"), [("czar", "decline"), (None, "may_3")])
def test_bots_sell_their_idlest_button_for_a_job(career, choice):
    match = ana_on("jan_1", career=career, buttons=["feb_24", "may_3"], sell_button=True)
    assert choice_of("planner", match) == choice


@pytest.mark.parametrize(("cell", "choice"), [("dec_15", "play"), ("sep_15", "decline")])
def test_bots_spend_their_rest_on_the_way_to_pay_day_but_not_on_the_way_to_bills(cell, choice):
    match = ana_lands_on(cell, money=21_000, rested=True, well_rested=True)
    assert choice_of("planner", match) == choice


@pytest.mark.slow
@pytest.mark.parametrize("rival", ["one_die", "two_dice"])
def test_the_planner_beats_a_fixed_choice(rival):
    setup, wins = prepare(GAME, bots=["planner", rival]), 0
    for seed in range(200):
        table = Table(setup, seed)
        table.play_out()
        wins += table.places[0] == 1
    assert wins > 120  # An even match does this well about one time in 500.
