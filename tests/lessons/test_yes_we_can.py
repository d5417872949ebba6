"""The lessons on Yes We Can?, and whether their keys hold for other bots and fail for a placebo."""

from collections import Counter
from functools import cache
from itertools import product

import pytest

import boardlab as bl
from boardlab.classroom import Lesson
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import find_lesson
from boardlab.classroom.live import polls
from boardlab.classroom.live.state import Member
from boardlab.games.yes_we_can import GAME
from boardlab.games.yes_we_can.bots import common_sense, forecast
from boardlab.language import in_language
from tests.classroom.days import played_by_students, readable
from tests.lessons.whole import check_the_period, run_whole

pytestmark = pytest.mark.slow

TAXES = ["tax", "double_tax"]
RULES = {
    "usual": {},
    "none": {"tax_holiday": True},
    "higher": {"higher_taxes": True},
    "flat": {"tax_table": "flat_rate"},
    "progressive": {"tax_table": "progressive"},
    "head": {"tax_table": "head_tax"},
    "refunds": {"public_services": 1.0},
    "placebo": {"ambition_streak": True},  # It changes some games, and no tax.
}
GAMES = 80


def short_sighted(view, question):
    """Counts the money of this turn alone."""
    if question.topic != "move":
        return common_sense(view, question)
    worth = forecast(view, 1)
    return max(("one_die", "two_dice"), key=lambda dice: worth[dice][view.me.cell])


BOTS = {**GAME.bots, "short_sighted": short_sighted}
COUNTING_MONEY = ["planner", "short_sighted"]


@cache
def played(bot, rules, start=100_000):
    """A table of one bot, on other luck than the lessons', and how often it took two dice."""
    moves = Counter()

    def watched(view, question):
        answer = BOTS[bot](view, question)
        moves[answer] += question.topic == "move"
        return answer

    settings = {"house_rules": {"rounds": 12} | RULES[rules], "edition": {"sums": {"start": start}}}
    runs = bl.simulate(GAME, [watched] * 4, games=GAMES, seed=2, **settings)
    return runs, moves["two_dice"] / moves.total()


def work(*how):
    return played(*how)[1]


def gini(*how):
    return bl.analysis.gini(played(*how)[0].results.money)


def total(runs, reasons):
    return runs.flows.amount[runs.flows.reason.isin(reasons)].sum()


def surplus(runs):
    return total(runs, [*TAXES, "apology", "blame"]) - total(runs, ["pay_day", "public_services"])


def check_lesson_4(ran):
    turns = Counter()
    for match, name in ran.seats:
        answers = match.log().query("kind == 'answer' and reason == 'move'")
        turns.update(answers.value[answers.player == name])
    assert f"two dice on {turns['two_dice']} of {turns.total()} turns" in ran.key
    teacher = readable(ran.report.html("teacher"))
    for match, name in ran.seats:
        dice = match.log().query("kind == 'roll' and reason == 'move' and player == @name").value
        assert f"{name} {len(dice)} {dice.mean():.1f} " in teacher
        if len(dice) <= 4:
            gaps = [abs(sum(it) - 3.5 * len(dice)) for it in product(range(1, 7), repeat=len(dice))]
            chance = sum(gap >= abs(sum(dice) - 3.5 * len(dice)) for gap in gaps) / len(gaps)
            assert f"{name} {len(dice)} {dice.mean():.1f} {chance:.0%}" in teacher
    assert "Fair dice stray" not in ran.report.html("students")


def check_lesson_5(ran):
    money = [match.holdings[name]["money"] for match, name in ran.seats]
    assert f"6 seats ended with ${min(money):,} to ${max(money):,}" in ran.key
    [dollars] = [slide for slide in ran.report.slides if "who pays the bigger share" in slide.words]
    assert "<td>$17,000</td>" in dollars.parts[0]


def check_lesson_6(ran):
    tax = wages = 0
    for match, name in ran.seats:
        ledger = match.ledger()
        tax += ledger.amount[ledger.reason.isin(TAXES) & (ledger.payer == name)].sum()
        wages += ledger.amount[(ledger.reason == "pay_day") & (ledger.payee == name)].sum()
    assert f"6 seats paid ${tax:,} in tax, and got ${wages:,} in wages" in ran.key
    runs = ran.lesson.simulate()
    revenue = sum(round(total(runs, it) / ran.lesson.games, -3) for it in (TAXES, ["apology", "blame"]))
    assert f"Revenue: taxes and fees ${revenue:,.0f}" in readable(ran.report.html("students"))
    defense = [slide.poll for slide in ran.report.slides if slide.poll][1]
    assert defense["options"][0] == "Cut 35% ($313 billion)"
    with in_language("es"):  # The slides are in English, and this student's device is not.
        device = readable(str(polls.page(defense, {"Otter": Member(1, 1)}, "")))
    assert "Defensa: " in device and "Bajar 35% ($313 mil millones)" in device


@pytest.mark.parametrize(("number", "check"), [(4, check_lesson_4), (5, check_lesson_5), (6, check_lesson_6)])
def test_a_lesson_runs_whole_and_says_what_is_true(number, check, tmp_path):
    ran = run_whole(number, tmp_path)
    check_the_period(ran.report)
    check(ran)


@pytest.mark.parametrize("number", [4, 5, 6])
def test_a_game_from_before_there_were_treatments_counts_under_the_usual_rules(number, tmp_path):
    plan = find_lesson(str(number)).plan_data
    game = {"game": "yes_we_can", "house_rules": {"rounds": 12}}
    earlier = plan | {"games": [game | {key: plan["games"][0][key] for key in ("rematch", "rematch_text")}]}
    period = played_by_students(checked_plan(earlier), 2)
    period.save(tmp_path / period.sheet.file_name)
    lesson = Lesson(plan, saves=tmp_path)
    assert lesson.seats == {"Table 2": period.seats_of_students}
    if number != 6:
        assert list(lesson.outcomes().treatment) == ["Usual tax"]


@pytest.mark.parametrize("bot", COUNTING_MONEY)
def test_bots_that_count_money_work_less_as_tax_rises_and_ignore_a_placebo(bot):
    usual = work(bot, "usual")
    assert work(bot, "none") - 0.15 > usual > work(bot, "higher") + 0.02
    assert work(bot, "placebo") == pytest.approx(usual, abs=0.01)


def test_a_bot_that_counts_nothing_does_not_respond_to_tax():
    assert work("random", "none") == pytest.approx(work("random", "usual"), abs=0.02)


@pytest.mark.parametrize(
    ("rules", "leader"), [("none", "two_dice"), ("usual", "one_die"), ("higher", "one_die")]
)
def test_the_same_habit_leads_when_both_sit_at_one_table(rules, leader):
    house_rules = {"rounds": 12} | RULES[rules]
    runs = bl.simulate(GAME, ["one_die", "two_dice"] * 2, games=GAMES, seed=2, house_rules=house_rules)
    assert runs.results.groupby("bot").money.mean().idxmax() == leader


@pytest.mark.parametrize("bot", [*COUNTING_MONEY, "two_dice"])
def test_the_taxes_keep_their_order_of_equality_and_a_placebo_moves_nothing(bot):
    usual = gini(bot, "usual")
    assert gini(bot, "progressive") < gini(bot, "flat") < usual - 0.02 < gini(bot, "head") - 0.04
    assert gini(bot, "placebo") == pytest.approx(usual, abs=0.01)


@pytest.mark.parametrize("bot", COUNTING_MONEY)
def test_which_tax_gets_more_work_depends_on_how_rich_the_players_are(bot):
    assert work(bot, "progressive") > work(bot, "head") + 0.02
    assert work(bot, "progressive", 300_000) < work(bot, "head", 300_000) - 0.02


@pytest.mark.parametrize("bot", COUNTING_MONEY)
def test_sharing_out_the_money_does_not_bring_back_the_work(bot):
    assert work(bot, "refunds") <= work(bot, "usual")


@pytest.mark.parametrize("bot", [*COUNTING_MONEY, "one_die", "two_dice"])
def test_the_government_has_a_surplus_until_it_takes_in_less_or_pays_out_more(bot):
    usual, placebo, no_tax, refunds = (played(bot, it)[0] for it in ("usual", "placebo", "none", "refunds"))
    assert total(usual, TAXES) > 1.5 * total(usual, ["pay_day"])
    assert surplus(usual) > 0 > max(surplus(no_tax), surplus(refunds))
    assert surplus(placebo) == pytest.approx(surplus(usual), rel=0.02)
