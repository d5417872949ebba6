"""The lessons on Politraces, and on all three games: each runs whole, and its claims survive other bots."""

import shutil
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import pytest

from boardlab.classroom import Lesson
from boardlab.classroom.lessons.source import find_lesson
from boardlab.classroom.reports.class_games import ClassGames
from boardlab.games.politraces import GAME
from tests.classroom.days import played_by_students
from tests.lessons.whole import check_the_period, run_whole

pytestmark = pytest.mark.slow
DONOR = {"donation": [0, 0, 10, 0, 0]}


def peaceful(view, question):
    """A second sensible Candidate: it runs and buys Votes, but attacks nobody."""
    is_attack = question.topic in ("protest", "auction", "litigation", "pr")
    return question.default if is_attack else GAME.bots["candidate"](view, question)


def sides_with_the_leader(view, question):
    if question.topic == "runoff":
        return max(question.options, key=lambda name: view.player(name).votes)
    return GAME.bots["candidate"](view, question)


def defined_in(number, games):
    """A lesson's own functions and its `lesson`, without its experiments."""
    source = find_lesson(str(number))
    names = {"lesson": Lesson(source.plan_data, games=games)}
    exec("import boardlab as bl\nfrom boardlab.language import tr, translatable", names)
    for cell in source.cells:
        if cell.kind == "code" and "\ndef " in f"\n{cell.text}" and not cell.tags:
            exec(cell.text, names)
    return names


def said_of_the_class(number, periods):
    """What each answer key must say, worked out from the students' seats alone."""
    for table, period in enumerate(periods, 1):
        match, seats = period.match, period.seats_of_students
        if number == 7:  # Students have the first two seats.
            third, rules = match.players[2], match.box.house_rules
            bought = match.ledger().query("reason == 'exchange' and asset == 'votes' and payee == @third")
            given = f"{'yes' if rules.donation else 'no'} {rules.vote_price}"
            yield f"Table {table} a bot {given} {bought.amount.sum()} {match.holdings[third]['votes']} "
        if number == 8:
            trades = match.ledger().query("reason == 'trade' and asset != 'votes'")
            yield f"Table {table} {trades.amount[trades.payer.isin(seats) | trades.payee.isin(seats)].sum()} "
        if number == 9:
            president = match.progress.table.state.president
            votes = {name: held["votes"] for name, held in match.holdings.items()}
            who = "a student" if president in seats else "a bot"
            yield f"Table {table} {who} {votes[president]} of {sum(votes.values())} "
        if number == 10 and match.game.id == "bootstraps":
            yield f"retire {period.sheet.treatment} {len(set(seats) - match.winners)} of 2"
        if number == 10 and match.game.id == "yes_we_can":
            opening = match.ledger().query("reason in ('setup', 'first_wage')").groupby("payee").amount.sum()
            poorer = sum(match.holdings[name]["money"] < opening[name] for name in seats)
            yield f"first turn {period.sheet.treatment} {poorer} of 2"


@pytest.mark.parametrize("number", [7, 8, 9, 10])
def test_a_lesson_runs_whole_and_says_what_is_true(number, tmp_path):
    ran = run_whole(number, tmp_path)
    check_the_period(ran.report)
    for expected in said_of_the_class(number, ran.periods):
        assert expected in ran.key
    assert "plays late in the round wins more often" in ran.key


@pytest.mark.parametrize("number", [7, 8, 9, 10])
def test_games_from_before_a_lesson_had_treatments_count_as_its_control(number, tmp_path):
    source = find_lesson(str(number))
    plan = source.plan
    earlier = replace(plan, games=tuple(replace(play, treatments=(), outcome=None) for play in plan.games))
    for table in range(1, len(plan.games) + 1):
        period = played_by_students(earlier, table)
        period.sheet.question = ""
        period.save(tmp_path / f"{table}.json")
    lesson = Lesson(source.plan_data, saves=str(tmp_path))
    assert [match.game.id for match in lesson.matches] == [play.game for play in plan.games]
    assert not lesson.by_bots
    assert {plan.treatment_in(match) for match in lesson.matches} == {0}


@pytest.mark.parametrize("game", ["bootstraps", "yes_we_can", "politraces"])
def test_an_old_save_is_not_of_another_edition_for_its_wording_alone(game, tmp_path):
    shutil.copy(Path(__file__).parents[1] / "fixtures" / "format-1" / f"{game}-finished.json", tmp_path)
    (note,) = ClassGames(find_lesson("10").plan, 1, None, tmp_path, "")._notes().values()
    assert "Left out" not in note and "another edition" not in note


@pytest.mark.parametrize("bot", ["candidate", peaceful])
def test_a_donor_matters_as_far_as_the_price_lets_it_and_an_equal_gift_does_not(bot):
    lesson = defined_in(7, games=80)["lesson"]

    def wins(**rules):
        runs = lesson.simulate(bots=lesson.everybody(bot), house_rules=rules)
        return runs.results.query("seat == 3").won.mean()

    alone, cheap = wins(), wins(**DONOR)
    assert cheap > alone + 0.2
    assert cheap > wins(**DONOR, vote_price=8) + 0.1
    assert wins(**DONOR, vote_price=None) == pytest.approx(alone, abs=0.12)
    assert wins(donation=10) == pytest.approx(alone, abs=0.12)


def test_a_donor_adds_more_of_the_vote_if_nobody_attacks_the_leader():
    lesson = defined_in(7, games=30)["lesson"]
    attacked, spared = (
        lesson.replications(bots=lesson.everybody(it)).mean() for it in ("candidate", peaceful)
    )
    assert spared["Donor, cheap Votes"] > attacked["Donor, cheap Votes"] + 0.02


def test_a_backer_has_power_only_if_needed_and_none_with_a_useless_gift():
    swings = defined_in(8, games=40)["swings"]  # The lesson's own claims check this with `candidate`.
    united, quarter, split = (
        swings(*case, peaceful).mean for case in [((0, 0), 1), ((0, 1), 0.25), ((0, 1), 1)]
    )
    assert united + 0.2 < quarter < split
    assert split > united + 0.5
    assert swings((0, 1), 1, peaceful, vote_price=None, fee=0).mean < 0.15


def test_gifts_flow_to_the_future_president_even_if_they_buy_no_votes():
    names = defined_in(8, games=30)
    runs = names["lesson"].simulate(house_rules={"vote_price": None})
    tables = {number: runs.match(number) for number in range(runs.games)}
    graph = names["deals"](tables, dict.fromkeys(tables, runs.players))
    assert Counter(dict(graph.in_degree(weight="weight"))).most_common(1)[0][0] == "President"


@pytest.mark.parametrize(("bot", "has_upsets"), [(peaceful, True), (sides_with_the_leader, False)])
def test_a_runoff_makes_a_majority_and_its_upsets_depend_on_the_losers(bot, has_upsets):
    names = defined_in(9, games=30)
    lesson = names["lesson"]
    plain, runoff = lesson.replications(bots=lesson.everybody(bot)).mean()
    assert plain < 0.5 < runoff
    runs = lesson.simulate(bots=lesson.everybody(bot), house_rules={"runoff": True})
    assert any(names["upsets"](map(runs.match, range(runs.games)))) == has_upsets


def test_a_runoff_with_nobody_to_hand_over_changes_nothing():
    """Where one Candidate already has a majority, the rule is a placebo."""
    lesson = defined_in(9, games=30)["lesson"]
    rich = {"donation": [0, 0, 100, 0, 0], "vote_price": 1, "votes_to_call": 1000}
    plain, runoff = (lesson.simulate(house_rules=rich | {"runoff": held}).results for held in (False, True))
    had_majority = plain.groupby("game").votes.transform(lambda votes: 2 * votes.max() > votes.sum())
    assert had_majority.any()
    assert plain[had_majority].equals(runoff[had_majority])


def test_savings_help_a_bot_that_makes_no_effort_too_and_new_words_do_not():
    names = defined_in(10, games=60)
    lesson = names["lesson"]
    variants = {"usual": {}, "savings": {"starting_money": 15}, "placebo": {"labels": "original"}}
    usual, savings, placebo = (
        names["fail_to_retire"](lesson.simulate(bots=lesson.everybody("idler"), house_rules=rules))
        for rules in variants.values()
    )
    assert usual == placebo > savings + 0.15
    assert savings == pytest.approx(0.5, abs=0.1)


@pytest.mark.parametrize(("bot", "is_turned_around"), [("one_die", False), ("two_dice", True)])
def test_half_back_leaves_most_poorer_than_at_their_first_turn(bot, is_turned_around):
    names = defined_in(10, games=50)
    lesson, end_poorer = names["lesson"], names["end_poorer"]
    usual, half, most = (
        lesson.simulate("yes_we_can", bots=lesson.everybody(bot), house_rules={"public_services": share})
        for share in (0.0, 0.5, 0.75)
    )
    assert end_poorer(usual) > end_poorer(half) > 0.5
    assert (end_poorer(most) < 0.5) == is_turned_around
    assert fmean(half.results.money < half.box.edition.sums.start) < end_poorer(half) - 0.25
