"""The set-up, moving, tax, wages and going bankrupt."""

import pytest

import boardlab as bl
from tests.games.yes_we_can.setting import ana_lands_on, ana_on, moves, seat, story, under
from tests.scenes import answer, payments, why_out


def test_setup_puts_everybody_on_pay_day_with_100_000_and_a_career_of_their_own():
    match = bl.start("yes_we_can", list("ABCDEF"), seed=1)
    assert [row.amount for row in match.record.ledger if row.reason == "setup"] == [100_000] * 6
    assert set(match.frame.pawns.values()) == {"jan_1"}
    assert len({career.title for [career] in match.frame.scene.hands.values()}) == 6


def test_first_wage_is_paid_by_the_roll_and_the_highest_roll_starts():
    match = bl.start("yes_we_can", ["Ana", "Ben", "Cy"], seed=1, dice=[1, 2, 6, 5, 3, 4])
    careers = match.box.edition.career
    for name, band in [("Ana", 0), ("Ben", -1)]:
        assert match.holdings[name]["money"] == 100_000 + careers[seat(match, name).career].wages[band].pay
    assert match.frame.order == ("Ben", "Cy", "Ana")


def test_first_wage_ties_are_rolled_again_for_the_order_only():
    match = bl.start("yes_we_can", ["Ana", "Ben", "Cy"], dice=[5, 5, 1, 2, 6, 4, 2, 2, 1, 3, 1, 1, 1, 2])
    assert match.question.player == "Cy"
    assert [row.payee for row in match.record.ledger if row.reason == "first_wage"] == ["Ana", "Ben", "Cy"]


@pytest.mark.parametrize(("choice", "reached"), [("one_die", "may_21"), ("two_dice", "jul_12")])
def test_move_is_with_one_die_or_two(choice, reached):
    match = ana_on("may_3", dice=[2, 6])
    assert match.question.options == ("one_die", "two_dice")
    assert moves(answer(match, choice)) == [reached]


def test_move_ignores_all_days_passed_but_tax_and_pay_day():
    match = answer(ana_on("sep_15", dice=[5, 6]), "two_dice")
    assert (moves(match), story(match), seat(match).wage_cut) == (["dec_24"], [], 0)


def test_move_settles_days_in_the_order_met():
    match = answer(ana_on("dec_24", dice=[4, 5, 6, 6]), "two_dice")
    assert story(match) == [("pay_day", 75_000), ("tax", -17_000), ("bailout", -20_000)]


def test_doubles_settle_the_first_day_and_force_a_second_move():
    match = answer(ana_on("feb_24", dice=[1, 1, 3, 4]), "two_dice")
    assert moves(match) == ["mar_15", "may_21"]
    assert story(match) == [("bailout", -20_000), ("tax", -10_000)]


def test_doubles_never_force_a_third_move():
    match = answer(ana_on("may_3", dice=[1, 1, 3, 3]), "two_dice")
    assert (moves(match), match.question.player) == (["may_21", "jul_12"], "Ben")


@pytest.mark.parametrize(
    ("money", "tax"),
    [
        (24_999, 6_000),
        (25_000, 8_000),
        (99_999, 10_000),
        (100_000, 13_000),
        (150_000, 17_000),
        (10**6, 22_000),
    ],
)
def test_tax_is_the_sum_for_the_bracket_job_or_no_job(money, tax):
    assert story(ana_lands_on("jun_15", money=money, career=None)) == [("tax", -tax)]


def test_tax_is_worked_out_anew_when_a_move_passes_two_tax_days():
    match = answer(ana_on("apr_5", dice=[4, 6], money=105_000), "two_dice")
    assert story(match) == [("tax", -13_000), ("tax", -10_000)]


def test_double_tax_takes_each_tax_of_the_second_move_twice_but_none_of_the_first():
    match = answer(ana_on("jan_8", dice=[1, 1, 6, 6], money=110_000), "two_dice", "decline")
    assert story(match) == [("tax", -13_000), ("tax", -10_000), ("double_tax", -10_000)]


def test_double_tax_falls_on_a_tax_day_passed_and_on_one_reached():
    match = answer(
        ana_on(
            "mar_15",
            dice=[
                1,
                1,
                4,
                4,
            ],
            money=130_000,
            players=["Ana"],
        ),
        "two_dice",
    )
    assert story(match)[1:] == [
        *[("tax", -13_000), ("double_tax", -13_000)],
        *[("tax", -10_000), ("double_tax", -10_000)],
    ]


def test_students_compute_tax_and_a_right_sum_costs_only_the_tax():
    match = ana_lands_on("jun_15", students_compute_tax=True)
    assert (match.question.kind, story(match)) == ("amount", [])
    assert story(answer(match, 13_000)) == [("tax", -13_000)]


@pytest.mark.parametrize("typed", [0, 12_999, 50_000])
def test_tax_penalty_comes_on_top_of_the_true_tax(typed):
    match = answer(ana_lands_on("jun_15", students_compute_tax=True), typed)
    assert story(match) == [("tax", -13_000), ("tax_penalty", -10_000)]


def test_tax_penalty_is_not_doubled_and_the_sum_asked_for_is_the_ordinary_one():
    match = answer(ana_on("may_3", dice=[1, 1, 3, 3], students_compute_tax=True), "two_dice", 26_000)
    assert story(match)[:3] == [("tax", -13_000), ("double_tax", -13_000), ("tax_penalty", -10_000)]


def test_students_compute_tax_with_the_table_in_view_and_nothing_giving_the_sum_away():
    match = ana_on("jun_7", dice=[1], money=123_000, students_compute_tax=True, tax_table="flat_rate")
    shown = repr(match.question.wording)
    question = answer(match, "one_die").question
    shown += repr((question.wording, question.about, question.default, question.low, question.high))
    shown += repr((match.frame, match.record.log))
    assert "11%" in question.wording.card.text
    assert match.frame.scene.cards == [question.wording.card]
    assert "13,530" not in shown
    assert "13530" not in shown
    assert story(answer(match, 13_530)) == [("tax", -13_530)]


def test_students_compute_tax_never_asks_a_bot_and_one_that_takes_over_gets_it_right():
    match = ana_lands_on("jun_15", students_compute_tax=True)
    for name in ("Cy", "Ben", "Ana"):
        match.set_bot(name, "planner")
    assert match.is_over
    assert not payments(match, "tax_penalty")
    assert [entry.value for entry in match.record.inputs if entry.topic == "tax"] == [13_000]


@pytest.mark.parametrize(
    ("roll", "wage"), [([1, 4], 50_000), ([3, 3], 60_000), ([4, 5], 60_000), ([4, 6], 75_000)]
)
def test_pay_day_pays_by_the_career_card_and_a_double_means_nothing(roll, wage):
    match = ana_lands_on("jan_1", dice=roll)
    assert (story(match), moves(match)) == ([("pay_day", wage)], ["jan_1"])


def test_pay_day_pays_a_small_sum_without_a_job():
    assert story(ana_lands_on("jan_1", career=None)) == [("pay_day", 10_000)]


def test_bankrupt_in_mid_move_never_reaches_the_wages_ahead():
    match = answer(ana_on("sep_6", dice=[6, 6], money=5_000), "two_dice")
    assert (story(match), why_out(match, "Ana")) == ([("tax", -5_000)], "bankrupt")
    assert (len(moves(match)), match.question.player) == (1, "Ben")


def test_bankrupt_at_exactly_nothing_but_not_with_a_dollar_left():
    assert why_out(ana_lands_on("mar_15", money=20_000), "Ana") == "bankrupt"
    assert why_out(ana_lands_on("mar_15", money=20_001), "Ana") is None


def test_bankrupt_gives_the_creditor_what_there_was_and_returns_buttons_and_career():
    match = ana_lands_on("mar_15", money=4_000, buttons=["jul_3"], people={"Ben": {"buttons": ["mar_15"]}})
    assert story(match) == [("button", -4_000)]
    assert story(match, "Ben") == [("button", 4_000)]
    assert [mark.owner for mark in match.frame.scene.marks] == ["Ben"]
    assert (seat(match).career, under(match, "career")) == (None, ["czar"])


def test_bankrupt_over_a_card_leaves_it_in_the_deck():
    match = ana_lands_on("feb_24", money=1, decks={"national_debt": ["fbi"]})
    assert (why_out(match, "Ana"), under(match, "national_debt")) == ("bankrupt", ["fbi"])
