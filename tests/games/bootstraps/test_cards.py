"""A scene for each thing that a card can do."""

import pytest

from tests.games.bootstraps.stage import SHOP, has, player, scene
from tests.scenes import answer, payments

CHOICES = {"wait": {"label": "Wait", "joy": -2}, "fix": {"label": "Fix it", "price": 4, "joy": 1}}


def test_money_and_joy():
    match = scene(card={"money": 4, "joy": -1})
    assert (has(match), match.frame.card.text) == ((14, 4), "+4 money, −1 joy.")


def test_college_tokens_stop_at_a_degree():
    assert scene(card={"college": 2}, college=3).holdings["Ana"]["college"] == 4


def test_others_money_and_joy_reach_everybody_else_who_is_in():
    match = scene("Ana Ben Cy", card={"others_money": -1, "others_joy": 2}, others={"Cy": {"out": "crime"}})
    assert [has(match, name) for name in match.players] == [(10, 5), (9, 7), (10, 5)]


@pytest.mark.parametrize(
    ("effect", "payment"), [("to_poorest", ("Ana", "Cy")), ("from_richest", ("Ben", "Ana"))]
)
def test_money_passes_to_the_poorest_or_from_the_richest(effect, payment):
    match = scene("Ana Ben Cy", card={effect: 2}, others={"Cy": {"money": 4}})
    assert payments(match, "event") == [(*payment, "money", 2)]


def test_an_event_with_no_target_does_nothing():
    card = {
        "to_poorest": 2,
        "from_richest": 1,
        "lose_item": True,
        "recover": True,
        "job": "worse",
        "apartment": "dearer",
    }
    match = scene("Ana", card=card, home="parkside")
    assert (payments(match, "event"), player(match).job, player(match).home) == ([], "cashier", "parkside")


@pytest.mark.parametrize(
    ("old", "way", "new"),
    [("cashier", "new", "welder"), ("cashier", "better", "courier"), ("packer", "worse", "cook")],
)
def test_a_job_changes_by_a_roll_or_by_a_step_in_pay(old, way, new):
    assert player(scene(card={"job": way}, job=old, dice=[6])).job == new


@pytest.mark.parametrize(("way", "home"), [("cheaper", "basement"), ("dearer", "parkside")])
def test_a_home_changes_by_a_step_in_rent(way, home):
    assert player(scene(card={"apartment": way})).home == home


def test_an_offer_to_move_names_the_new_home():
    match = scene(card={"choices": {"move": {"label": "Move", "apartment": "dearer"}}})
    assert match.question.notes["move"].endswith("For you that is Parkside (Rent 4, +1 joy).")


def test_missed_work_is_missed_once():
    match = scene("Ana", card={"miss_work": True})
    assert has(match) == has(answer(match, "pass")) == (7, 5)


def test_the_oldest_item_is_the_one_lost():
    assert player(scene(card={"lose_item": True}, items=["cat", "boots"])).items == ["boots"]


def test_recovery_hands_the_token_back():
    assert scene(card={"recover": True}, addiction=1).holdings["Ana"]["addiction"] == 0


@pytest.mark.parametrize(("roll", "money"), [(2, 7), (3, 10), (6, 15)])
def test_a_roll_picks_an_outcome(roll, money):
    match = scene(card={"roll": [{"faces": [1, 2], "money": -3}, {"faces": [6], "money": 5}]}, dice=[roll])
    assert (has(match)[0], match.frame.card.text) == (money, "Roll. On 1–2: −3 money. On 6: +5 money.")


def test_an_event_can_depend_on_the_home():
    card = {"by_home": {"walk_up": {"money": -4}}}
    assert payments(scene(card=card), "event") == [("Ana", "Bank", "money", 4)]
    assert payments(scene(card=card, home="parkside"), "event") == []


def test_a_choice_is_asked_and_its_price_paid():
    match = scene(card={"choices": CHOICES})
    assert (match.question.default, match.question.notes["fix"]) == ("wait", "Pay 4 money. +1 joy.")
    assert has(answer(match, "fix")) == (6, 6)


def test_a_choice_that_cannot_be_paid_for_is_out_of_reach():
    question = scene(card={"choices": CHOICES}, money=6).question
    assert (question.options, question.out_of_reach) == (("wait",), {"fix": "It costs 4 money."})


@pytest.mark.parametrize(("item", "after"), [("boots", (11, 5)), ("bicycle", (11, 5)), ("cat", (10, 6))])
def test_lasting_items_earn_save_and_cheer(item, after):
    assert has(scene(items=[item])) == after


@pytest.mark.parametrize(("kind", "money"), [("health", 10), ("travel", 6)])
def test_an_item_covers_its_own_kind_of_event(kind, money):
    assert has(scene(card={"kind": kind, "money": -4, "joy": -1}, items=["plan"])) == (money, 4)


@pytest.mark.parametrize(
    ("facts", "warned"),
    [
        ({}, set()),
        ({"money": 1 + 3, "misses_work": True}, {"college", "drink", "help"}),
        ({"money": 3, "misses_work": True}, {"change_job", "pass"}),
        ({"joy": 0, "joyless": True}, {"crime", "change_job", "pass"}),
        ({"joy": 0, "joyless": True, "addiction": 1}, {"crime", "drink", "change_job", "pass"}),
        ({"joy": 1, "joyless": True}, {"college"}),
        ({"joy": 0}, set()),
    ],
)
def test_a_bonus_action_that_is_sure_to_end_the_game_has_a_warning(facts, warned):
    assert set(scene(**facts).question.wording.warnings) == warned


def test_spending_or_giving_the_last_coin_has_a_warning():
    assert set(answer(scene(money=4), "shop").question.wording.warnings) == {"bicycle"}
    assert set(answer(scene(), "help").question.wording.warnings) == {"10"}


def test_giving_away_the_only_joy_in_reach_has_a_warning():
    match = answer(scene(joy=0, joyless=True), "shop", "treat")
    assert set(match.question.wording.warnings) == {"Ben"}


def test_a_card_that_might_pay_has_no_warning():
    shop = SHOP | {"treat": {"title": "Ticket", "price": 4, "roll": [{"faces": [6], "money": 9}]}}
    assert "treat" not in answer(scene(money=4, shop=shop), "shop").question.wording.warnings


def test_alone_there_is_nobody_to_help_with_the_next_rent():
    assert "college" in scene("Ana", money=3).question.wording.warnings
    assert "college" not in scene(money=3).question.wording.warnings
