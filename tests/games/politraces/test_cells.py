"""The sectors, Chance, and the smaller cells of the Big Circle."""

from collections import Counter

import pytest

import boardlab as bl
from tests.games.politraces.staging import (
    TREASURY,
    asked,
    candidate,
    edited,
    held,
    landing,
    scene,
    seen,
    story,
    to_next_roll,
    turns_of,
)
from tests.scenes import answer, payments


def test_the_board_has_the_sixty_cells_of_the_rulebook():
    tracks = scene().box.edition.tracks
    assert [len(track.cells) for track in tracks.values()] == [7, 7, 7, 7, 24, 6, 2]
    assert Counter(cell.kind for cell in tracks["big_circle"].cells) == Counter(
        ["hospital", "vacation", "casino", "party"], market=10, crisis=4, chance=2, debate=2, channel=2
    )


def test_start_gives_two_of_the_sectors_resource_by_any_route():
    match = landing("businessperson_chance", chance=["sabbatical"])
    assert payments(match, "start") == [(TREASURY, "Ana", "knowledge", 2)]


def test_award_gives_the_roll_in_the_sectors_resource():
    assert held(landing("activist_award", dice=[5]), "Ana") == {"people": 5}


def test_training_gives_the_roll_and_costs_the_next_turn():
    match = landing("expert_training", dice=[4, *[1] * 12])
    assert held(match, "Ana") == {"knowledge": 4}
    to_next_roll(match, "Ana")
    assert turns_of(match).count("Ana") == 3


@pytest.mark.parametrize(
    ("roll", "resource"), [(1, "connections"), (2, "knowledge"), (4, "connections"), (6, "money")]
)
def test_forum_counts_sectors_clockwise_and_never_gives_its_own(roll, resource):
    assert held(landing("activist_forum", dice=[roll, 6]), "Ana") == {resource: 6}


def test_example_a_three_at_the_activists_forum_brings_money():
    assert held(landing("activist_forum", dice=[3, 2]), "Ana") == {"money": 2}


@pytest.mark.parametrize(
    ("roll", "cell", "gain"), [(3, "expert_start", {"knowledge": 2}), (4, "expert_setback", {})]
)
def test_setback_sends_a_low_roll_back_to_start(roll, cell, gain):
    match = landing("expert_setback", dice=[roll])
    assert (seen(match, "Ana").cell, held(match, "Ana")) == (cell, gain)


def test_another_sector_lets_a_player_pay_to_stay():
    match = answer(landing("businessperson_another_sector", ana={"money": 1}), "stay")
    assert (seen(match, "Ana").cell, held(match, "Ana")) == ("businessperson_another_sector", {})


def test_example_a_two_from_the_businessperson_sector_leads_to_the_public_officials_start():
    match = answer(landing("businessperson_another_sector", ana={"money": 1}, dice=[2]), "leave")
    assert seen(match, "Ana").cell == "public_official_start"
    assert held(match, "Ana") == {"money": 1, "connections": 2}


@pytest.mark.parametrize("roll", [3, 4])
def test_example_with_harder_dice_a_three_or_four_leads_there_too(roll):
    match = landing("businessperson_another_sector", dice=[roll], rules={"harder_dice": True})
    assert seen(match, "Ana").cell == "public_official_start"


def test_crisis_takes_the_adjoining_resource_by_exchange_if_need_be():
    match = answer(landing("activist_crisis", ana={"money": 1}), "stay")
    assert payments(match, "crisis") == [("Ana", TREASURY, "people", 1)]


def test_crisis_sends_a_player_who_cannot_pay_to_the_start():
    match = landing("activist_crisis")
    assert (seen(match, "Ana").cell, held(match, "Ana")) == ("activist_start", {"money": 1, "people": 2})


@pytest.mark.parametrize("name", ["Ana", "Cy"])
def test_channel_gives_the_roll_in_votes_to_whoever_was_named_before_it(name):
    match = landing("channel_1", dice=[5])
    assert "(TV channel)" not in story(match)
    assert payments(answer(match, name), "channel") == [(TREASURY, name, "votes", 5)]


def test_hospital_costs_any_two_resources_on_a_high_roll():
    assert payments(landing("hospital", dice=[3], ana={"people": 2}), "hospital") == []
    match = answer(landing("hospital", dice=[4], ana={"people": 2}), {"money": 1, "people": 1})
    assert held(match, "Ana") == {"people": 1}


@pytest.mark.parametrize(("roll", "people"), [(2, 1), (3, 4), (4, 4), (5, 7)])
def test_casino_loses_returns_or_doubles_a_bet_of_at_least_one(roll, people):
    match = landing("casino", dice=[roll], ana={"people": 4, "votes": 3})
    assert (match.question.low, match.question.limits) == (1, {"money": 1, "people": 4})
    assert answer(match, {"people": 3}).holdings["Ana"]["people"] == people


def test_party_buys_votes_for_any_two_resources_each():
    match = answer(landing("party", ana={"votes": 3}), 2, {"people": 3, "knowledge": 1})
    assert held(match, "Ana") == {"money": 1, "people": 3, "knowledge": 1, "votes": 1}


def test_party_does_not_buy_from_the_oligarch():
    match = scene(ana={"cell": "market_10", "votes": 3, "estate": ["oil_derrick"]}, dice=[1])
    assert asked(answer(match, {"money": 1}, "roll")) == ("Ana", "operations")


@pytest.mark.parametrize(("roll", "turns"), [(3, 1), (4, 2)])
def test_vacation_keeps_a_player_at_the_resort_with_income_and_operations(roll, turns):
    match = answer(
        landing("vacation", dice=[roll, *[1] * 4], ben={"turns_to_miss": 9}, cy={"turns_to_miss": 9}),
        "end_turn",
    )
    for _ in range(turns):
        assert match.question.options[0] == "end_turn"
        assert "exchange" in match.question.options
        match.answer("end_turn")
    assert match.question.options[0] == "roll"
    assert held(match, "Ana") == {"money": turns + 2}


@pytest.mark.parametrize(
    ("roll", "cell", "topic"), [(1, "vacation", "operations"), (2, "market_8", "market")]
)
def test_exit_the_way_out_is_the_first_step_and_does_nothing(roll, cell, topic):
    match = answer(scene(ana={"cell": "resort"}, dice=[roll]), "roll")
    assert (seen(match, "Ana").cell, match.question.topic) == (cell, topic)


@pytest.mark.parametrize(
    ("built", "way_out"),
    [({}, "market_4"), ({"market_4": "hotel"}, "market_5"), ({"market_1": "police"}, "market_1")],
)
def test_jail_is_left_by_the_police_or_the_nearest_free_market_from_the_sectors_way_in(built, way_out):
    idle = {"turns_to_miss": 9}
    match = landing(
        "activist_chance",
        chance=["bribe"],
        dice=[1],
        built=built,
        ben={**idle, "estate": built.values()},
        cy=idle,
    )
    assert turns_of(match).count("Ana") == 3
    match.answer("roll")
    assert (seen(match, "Ana").cell, match.question.topic) == (way_out, "operations")
    assert payments(match, "income") == []


def test_jail_is_left_by_the_nearest_built_market_if_none_is_free():
    keys = [key for key in scene().box.edition.institutions if key != "police"]
    built = dict(zip(scene(rules={"extra_debates": 2}).board.cells_of("market"), keys, strict=True))
    match = scene(
        ana={"cell": "jail", "jailed_at": "hospital"},
        ben={"estate": keys},
        built=built,
        dice=[1],
        rules={"extra_debates": 2},
    )
    assert seen(answer(match, "roll"), "Ana").cell == "market_3"


def drawing(*cards, **rest):
    return landing("businessperson_chance", chance=cards, **rest)


def test_chance_pays_and_charges_as_the_card_says():
    assert held(drawing("good_year"), "Ana") == {"money": 4}
    assert held(drawing("rained_out", ana={"people": 3}), "Ana") == {"people": 1}
    assert held(drawing("gala", ben={"people": 2}, cy={"money": 1}), "Ana") == {"people": 1, "money": 1}
    assert held(drawing("hush_money", ana={"money": 3}), "Cy") == {"money": 1}
    assert seen(drawing("lost_voice"), "Ana").turns_to_miss == 1


def test_chance_that_moves_the_pawn_triggers_the_new_cell():
    assert asked(drawing("prime_time")) == ("Ana", "channel")
    assert held(drawing("tailwind", dice=[3]), "Ana") == {"money": 3}


def test_chance_that_cancels_the_move_does_not_trigger_the_old_cell():
    match = drawing("missing_stamp")
    assert (seen(match, "Ana").cell, held(match, "Ana")) == ("businessperson_award", {})


def test_chance_that_cannot_be_used_is_replaced_by_the_next():
    assert held(drawing("property_boom", "volunteers"), "Ana") == {"people": 3}


def test_chance_does_nothing_if_no_card_can_be_used_and_the_discards_make_a_new_deck():
    def only_a_sale(table):
        table.decks["chance"].hidden, table.decks["chance"].discards = [], ["property_boom"]

    match = drawing(also=only_a_sale)
    assert story(match).count("Property boom.") == 1
    assert (asked(match), held(match, "Ana")) == (("Ana", "operations"), {})


def test_chance_never_moves_a_candidate(tmp_path):
    edition = edited(tmp_path, ('key = "pr", kind = "pr"', 'key = "pr", kind = "chance"'))
    cards = ["sabbatical", "tailwind", "missing_stamp", "bribe", "town_hall"]
    match = landing("pr", ana=candidate(0), chance=cards, edition=edition)
    assert (seen(match, "Ana").cell, seen(match, "Ana").votes) == ("pr", 2)


def test_chance_can_sell_property_above_the_market_price():
    match = answer(drawing("property_boom", ana={"estate": ["hotel"]}), "hotel")
    assert sum(row[3] for row in payments(match, "chance")) == match.box.edition.properties["hotel"].worth + 4


def test_chance_a_kept_card_is_played_later_as_an_operation():
    match = drawing("endorsement")
    assert seen(match, "Ana").votes == 0
    match.answer("endorsement")
    assert (seen(match, "Ana").votes, seen(match, "Ana").cards) == (3, [])


def test_chance_a_kept_sale_is_not_used_up_by_selling_nothing():
    match = answer(scene(ana={"cards": ["patient_buyer"], "estate": ["hotel"]}), "patient_buyer", "decline")
    assert seen(match, "Ana").cards == ["patient_buyer"]


def test_a_card_says_which_of_two_cells_with_one_name_it_means():
    cards = bl.start("politraces", ["Ana", "Ben", "Cy"]).box.cards["chance"]
    assert cards["challenged"].text.endswith("Go to the Debate before Vacation.")
    assert cards["burnout"].text.endswith("Go to Vacation.")
