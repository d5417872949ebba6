"""A scene for each rule, named for its key."""

import pytest

import boardlab as bl
from tests.games.bootstraps.stage import SHOP, content, game_with, has, plain_game, play_until, player, scene
from tests.scenes import answer, payments, why_out


def test_setup_deals_money_joy_a_shop_and_a_job_by_the_die():
    match = bl.start("bootstraps", ["Ana", "Ben"], dice=[5, 1, 3, 3], seed=1)
    assert has(match) == has(match, "Ben") == (10, 5)
    assert len(match.frame.scene.cards) == 3
    answer(match, "basement", "basement")
    jobs = [
        match.text_of(row) for row in match.record.log if "lands a job" in match.text_of(row) and not row.turn
    ]
    assert jobs == ["Ana lands a job: Courier.", "Ben lands a job: Courier."]
    assert match.record.history[0].amounts == [[10, 5, 0, 0, 10]] * 2


def test_setup_starts_with_the_highest_roll_and_ties_roll_again():
    match = bl.start("bootstraps", ["Ana", "Ben", "Cy"], dice=[2, 6, 6, 4, 1])
    assert match.frame.order == ("Ben", "Cy", "Ana")
    assert match.question.player == "Ben"


def test_expenses_are_paid_and_then_the_home_takes_joy_down_to_zero():
    match = scene(home="basement", joy=1)
    assert payments(match, "expenses") == [("Ana", "Bank", "money", 2), ("Ana", "Bank", "joy", 1)]


def test_expenses_may_take_the_last_coin():
    assert has(scene(money=3)) == (3, 5)


def test_expenses_that_cannot_be_paid_put_the_player_out_with_holdings_as_they_were():
    match = scene(money=2, items=["boots"])
    assert (why_out(match, "Ana"), has(match), match.question.player) == ("expenses", (2, 5), "Ben")
    assert (player(match).items, match.progress.table.decks["shop"].discards) == ([], ["boots"])


def test_event_losses_stop_at_zero():
    match = scene(card={"money": -20, "joy": -20})
    assert payments(match, "event") == [("Ana", "Bank", "money", 7), ("Ana", "Bank", "joy", 5)]
    assert has(match) == (3, 0)


def test_event_deck_is_refilled_from_its_discards():
    match = play_until(scene(card={"joy": 1}), 8)
    drawn = [row.value for row in match.record.log if row.kind == "draw"]
    assert len(drawn) == 14
    assert set(drawn[9:]) < set(drawn[:9])


@pytest.mark.slow
def test_event_cards_are_the_same_for_each_seat_whoever_is_out_and_whenever():
    def draws(match):
        return {(row.round, row.player): row.value for row in match.record.log if row.kind == "draw"}

    ways_out = set()
    for seed in range(4):  # Eight seats for nine rounds go through the deck more than once.
        safe = bl.start(
            "bootstraps", bots=["careful"] * 8, seed=seed, house_rules={"rounds": 9, "basic_income": 20}
        )
        rules = {"rounds": 9, "starting_money": [0, 4, 10, 10, 10, 40, 40, 60]}
        rough = bl.start("bootstraps", bots=["random"] * 6 + ["careful"] * 2, seed=seed, house_rules=rules)
        seat = dict(zip(rough.players, safe.players, strict=True))
        both = {(round_, seat[name]): card for (round_, name), card in draws(rough).items()}
        assert max(round_ for round_, _ in both) == 9
        assert all(draws(safe).get(turn, card) == card for turn, card in both.items())
        assert len(both.keys() & draws(safe).keys()) > 20
        ways_out |= {why_out(rough, name) for name in rough.players}
    assert {"expenses", "crime", "broke"} <= ways_out


@pytest.mark.parametrize(
    ("job", "home", "dice", "pay"),
    [
        ("cashier", "walk_up", [], 3),
        ("courier", "walk_up", [6], 6),
        ("cook", "walk_up", [], 5),
        ("cook", "parkside", [], 7),
    ],
)
def test_work_pays_what_the_job_says(job, home, dice, pay):
    assert payments(scene(job=job, home=home, dice=dice), "work") == [("Bank", "Ana", "money", pay)]


def test_work_can_cost_joy():
    assert has(scene(job="packer")) == (13, 4)


def test_degree_pays_two_more_but_only_with_four_tokens_and_work():
    assert payments(scene(college=4), "degree") == [("Bank", "Ana", "money", 2)]
    assert payments(scene(college=3), "degree") == []
    assert payments(scene(college=4, misses_work=True), "degree") == []


def test_bonus_offers_six_actions_or_a_pass():
    question = scene().question
    assert question.options == ("shop", "college", "crime", "drink", "help", "change_job", "pass")
    assert (question.reason, question.default) == ("bonus", "pass")


def test_bonus_offers_only_what_can_be_paid_for_and_says_why():
    question = scene(money=3, misses_work=True).question
    assert question.options == ("crime", "change_job", "pass")
    assert set(question.out_of_reach) == {"shop", "college", "drink", "help"}


def test_bonus_is_one_action_only():
    assert answer(scene(), "college").question.player == "Ben"


def test_bonus_actions_come_from_the_board():
    edition = content()
    edition["tracks"]["turn"]["cells"][-1]["jumps"].remove({"to": "crime"})
    match = bl.start(game_with(edition), ["Ana"], seed=1)
    while match.question.topic != "bonus":
        match.answer(match.question.default)
    assert "drink" in match.question.options
    assert "crime" not in [*match.question.options, *match.question.out_of_reach]


def test_shop_sells_a_card_and_replaces_it_at_once():
    match = answer(scene(), "shop", "treat")
    assert [card.title for card in match.frame.scene.cards] == ["Cat", "Boots", "Bicycle"]
    assert has(answer(match, "nobody")) == (8, 7)


def test_shop_offers_only_the_cards_within_reach():
    question = answer(scene(money=3), "shop").question
    assert (question.options, list(question.out_of_reach)) == (("treat", "boots"), ["bicycle"])


def test_shop_cards_can_be_bought_as_gifts():
    match = answer(scene(), "shop", "treat", "Ben")
    assert (has(match), has(match, "Ben")) == ((8, 5), (10, 7))
    assert player(answer(scene(), "shop", "boots", "Ben"), "Ben").items == ["boots"]


def test_shop_items_can_be_given_away_without_using_the_bonus_action():
    match = scene("Ana Ben Cy", items=["cat"])
    assert (match.question.topic, match.question.default) == ("shop.give", "keep")
    answer(match, "cat", "Cy")
    assert (player(match).items, player(match, "Cy").items) == ([], ["cat"])
    assert (match.question.player, match.question.topic) == ("Ana", "bonus")


def test_shop_reshuffles_used_cards_and_leaves_a_slot_empty_when_there_are_none():
    match = answer(
        scene(shop={key: SHOP[key] for key in ("treat", "boots", "cat")}), "shop", "treat", "nobody"
    )
    assert [card.title for card in match.frame.scene.cards] == ["Boots", "Cat"]
    answer(match, "shop", "boots", "nobody")
    assert [card.title for card in match.frame.scene.cards] == ["Treat", "Cat"]


def test_college_trades_money_and_joy_for_a_token():
    match = answer(scene(college=3), "college")
    assert (has(match), match.holdings["Ana"]["college"]) == ((9, 4), 4)
    assert any(row.kind == "milestone" and row.reason == "degree" for row in match.record.log)


@pytest.mark.parametrize("facts", [{"joy": 0}, {"college": 4}])
def test_college_is_not_offered_without_joy_or_with_a_degree(facts):
    assert "college" in scene(**facts).question.out_of_reach


@pytest.mark.parametrize(
    ("roll", "out", "money"), [(1, "crime", 10), (2, "crime", 10), (3, None, 13), (6, None, 16)]
)
def test_crime_ends_the_game_on_one_or_two_and_otherwise_pays_the_roll(roll, out, money):
    match = answer(scene(dice=[roll]), "crime")
    assert (why_out(match, "Ana"), has(match)) == (out, (money, 5))


@pytest.mark.parametrize(("roll", "tokens"), [(1, 1), (2, 0)])
def test_drink_brings_joy_and_on_a_one_an_addiction(roll, tokens):
    match = answer(scene(dice=[roll]), "drink")
    assert (has(match), match.holdings["Ana"]["addiction"]) == ((9, 8), tokens)


def test_addiction_costs_one_a_turn_and_drink_brings_no_joy_or_second_token():
    match = answer(scene(addiction=1, dice=[1]), "drink")
    assert payments(match, "addiction") == [("Ana", "Bank", "money", 1)]
    assert (has(match), match.holdings["Ana"]["addiction"]) == ((8, 5), 1)


def test_addiction_takes_nothing_from_empty_pockets_and_lets_other_joy_come():
    match = scene(addiction=1, money=3, job="care_aide")
    assert (payments(match, "addiction"), has(match)) == ([], (3, 6))


@pytest.mark.parametrize(("gift", "joy"), [(2, 0), (3, 1), (8, 2)])
def test_help_gives_a_third_back_in_joy_rounded_down(gift, joy):
    match = answer(scene("Ana Ben Cy"), "help", "Cy")
    assert (match.question.low, match.question.high) == (1, 10)
    match.answer(gift)
    assert (has(match), has(match, "Cy")) == ((10 - gift, 5 + joy), (10 + gift, 5))


def test_help_needs_somebody_who_is_still_in():
    assert "help" in scene(others={"Ben": {"out": "crime"}}).question.out_of_reach


def test_change_job_skips_a_payday_then_rolls_before_work():
    match = answer(scene("Ana", dice=[6]), "change_job")
    assert (has(match), player(match).job) == ((7, 5), "cashier")
    assert "change_job" in match.question.out_of_reach
    match.answer("pass")
    assert (has(match), player(match).job) == ((11, 5), "welder")
    assert "change_job" in match.question.options


def test_change_job_is_cancelled_by_a_card_that_changes_the_job():
    match = scene(new_job_in=2, card={"job": "new"}, dice=[6])
    assert (has(match), player(match).new_job_in) == ((14, 5), 0)


def test_broke_is_judged_at_the_end_of_the_players_own_turn():
    assert why_out(answer(scene(), "help", 10), "Ana") == "broke"
    match = scene(card={"others_money": -10})
    assert (has(match, "Ben"), why_out(match, "Ben")) == ((0, 5), None)


def test_despair_takes_two_joyless_turns_in_a_row():
    match = answer(scene("Ana", joy=0), "pass")
    assert why_out(match, "Ana") is None
    assert why_out(answer(match, "pass"), "Ana") == "despair"


def test_despair_starts_again_after_a_turn_with_joy():
    match = answer(
        scene("Ana", joy=0, joyless=True, home="basement", job="packer", dice=[4]), "drink", "pass"
    )
    assert (has(match)[1], why_out(match, "Ana")) == (0, None)


def test_retire_needs_fifteen_money_and_a_joy_after_round_seven():
    others = {"Ben": {"money": 14}, "Cy": {"money": 40, "joy": 7, "job": "packer"}, "Di": {"money": 90}}
    match = play_until(scene("Ana Ben Cy Di", money=15, joy=1, others=others), 8)
    assert (match.frame.round, match.places) == (7, {"Ana": 1, "Ben": 2, "Cy": 2, "Di": 1})
    assert match.frame.scene.verdicts["Ben"] == "Made it to the end, but fell 1 money short of retiring."


def test_retire_comes_early_with_no_winner_only_when_all_are_out():
    match = answer(scene(money=50, dice=[1, 2]), "crime")
    assert not match.is_over
    match.answer("crime")
    assert (match.frame.round, match.places, match.winners) == (1, {"Ana": 2, "Ben": 2}, set())


def test_when_time_is_called_people_finish_the_round_and_bots_play_the_rest():
    match = scene()
    match.call_time()
    assert answer(match, "pass").question.player == "Ben"
    match.answer("pass")
    assert (match.is_over, match.frame.round) == (True, 7)
    assert "A bot plays the rounds that are left for Ana." in [match.text_of(row) for row in match.record.log]


def test_the_pawn_follows_the_turn_and_the_scene_marks_round_home_and_job():
    match = answer(scene(), "college")
    assert match.frame.pawns == {"Ana": "college", "Ben": "bonus"}
    marks = {(mark.cell, mark.owner) for mark in match.frame.scene.marks}
    assert {("round_1", None), ("walk_up", "Ana"), ("cashier", "Ben")} <= marks
    assert not any(row.kind == "move" for row in match.record.log)


def test_boxes_show_their_numbers():
    notes = dict(bl.start(plain_game(), ["Ana"]).board.nodes(data="note"))
    assert (notes["basement"], notes["courier"]) == ("Rent 2, −2 joy", "Pay 2–6")
