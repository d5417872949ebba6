"""Tables with the same luck under different rules, and a truthful report of however many there are."""

from collections import Counter

import pytest

import boardlab as bl
from boardlab.classroom import Lesson
from boardlab.classroom.desk.class_folder import SEATING_CHART
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import find_lesson
from boardlab.classroom.lessons.treatments import Outcome
from boardlab.classroom.reports import replication
from boardlab.classroom.reports.experiment import NOTHING_TO_COMPARE, worded
from boardlab.classroom.tables.controller import TableController, TableGiven
from boardlab.classroom.tables.dealing import deal
from boardlab.errors import BadSetup
from boardlab.screens.saves import SaveFolder
from tests.classroom.days import EXPERIMENT, NAMES, PLAN, attend, played_by_students, push, readable, shown
from tests.live.rooms import Room, short_lesson

plan = checked_plan(EXPERIMENT)
CONTROL, INCOME, RICH = (treatment.name for treatment in plan.games[0].treatments)


def class_of(folder, tables):
    periods = {table: played_by_students(plan, table) for table in tables}
    for period in periods.values():
        period.save(folder / period.sheet.file_name)
    return Lesson(EXPERIMENT, saves=folder, games=90), periods


def rolls(match):
    return [
        (row.player and match.players.index(row.player), row.value)
        for row in match.record.log
        if row.kind == "draw"
    ]


def test_every_set_has_each_treatment_and_a_short_set_has_the_control():
    first_tables = Counter()
    for number in range(300):
        dealt = [deal(plan, f"Period {number}", table) for table in range(1, 9)]
        assert [it.first_table for it in dealt] == [1, 1, 1, 4, 4, 4, 7, 7]
        names = [it.treatment.name for it in dealt]
        assert {*names[:3]} == {*names[3:6]} == {CONTROL, INCOME, RICH} and CONTROL in names[6:]
        first_tables[names[0]] += 1
    assert first_tables == pytest.approx({CONTROL: 150, INCOME: 75, RICH: 75}, abs=30)


def test_the_tables_of_a_set_meet_the_same_cards_under_their_own_rules():
    matches = [played_by_students(plan, table).match for table in range(1, 5)]
    assert rolls(matches[0]) == rolls(matches[1]) == rolls(matches[2]) != rolls(matches[3])
    assert sorted(map(plan.treatment_in, matches[:3])) == [0, 1, 2]


@pytest.mark.slow
def test_a_live_class_deals_the_same_treatments_with_secret_luck(tmp_path):
    room = Room(tmp_path / "Period 3", lesson=short_lesson(tmp_path, EXPERIMENT)).start(*"abcdefghij")
    tables = list(room.live.tables.values())
    assert (
        len({table.match.seed for table in tables[:3]}) == 1 and tables[3].match.seed != tables[0].match.seed
    )
    assert tables[0].match.seed != played_by_students(plan, 1).match.seed
    dealt = deal(plan, "Period 3", 1).treatment
    assert dealt.text in room.sees("a") and dealt.name in shown(room.console)
    for number in (1, 2, 3):
        room.play_out(number)
    found = Lesson(EXPERIMENT, saves=room.live.saves).outcomes()
    assert sorted(found.treatment) == sorted([CONTROL, INCOME, RICH]) and found.luck.nunique() == 1


def test_the_seating_chart_tells_the_teacher_what_each_table_is_dealt(tmp_path):
    day = Day.seated(find_lesson(short_lesson(tmp_path, EXPERIMENT)), "Period 3", NAMES[:9], tmp_path / "p3")
    day.write(with_report=False)
    for_students, _, folded = (day.folder / SEATING_CHART).read_text(encoding="utf-8").partition("<details")
    for table in day.tables:
        name = played_by_students(plan, table).sheet.treatment
        assert f"Table {table}: {name}." in readable(folded) and name not in readable(for_students)


def test_a_table_is_told_its_rule_after_predicting_and_a_treated_one_replays_as_the_control(tmp_path):
    number = next(it for it in (1, 2, 3) if deal(plan, "Period 3", it).treatment.name == INCOME)
    table = TableController([], TableGiven(plan, "Period 3", number), SaveFolder(tmp_path))
    attend(table, {table._names[0]: table._names[0]})
    assert INCOME not in shown(table)
    push(table, "predict", 0)
    assert "Everybody gets 2 money a turn." in shown(table)
    period = played_by_students(plan, number)
    assert plan.treatment_in(period.begin_rematch(plan)) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "tables", [[1, 2, 3], range(1, 13), range(1, 5), [1, 2, 3, 4, 6, 8, 9]], ids=["9", "36", "odd", "missing"]
)
def test_a_table_is_compared_only_with_a_control_that_had_its_luck(tmp_path, tables):
    lesson, periods = class_of(tmp_path, tables)
    money = {
        (period.match.seed, period.sheet.treatment): (
            table,
            sum(period.match.holdings[name]["money"] for name in period.seats_of_students) / 2,
        )
        for table, period in periods.items()
    }
    said, compared = bl.charts.summary(lesson.experiment()), set()
    for name in (INCOME, RICH):
        seeds = [seed for seed, treatment in money if treatment == name and (seed, CONTROL) in money]
        for side in (CONTROL, name):
            mean = sum(money[seed, side][1] for seed in seeds) / len(seeds)
            assert f"{side} ({len(seeds)} table{'s' * (len(seeds) > 1)}): {worded(mean, '')}." in said
            compared |= {money[seed, side][0] for seed in seeds}
    assert said.count("no match") == len(periods) - len(compared)
    assert all(f"Table {table}, " in said for table in periods.keys() - compared)


def test_one_table_alone_is_no_experiment(tmp_path):
    assert class_of(tmp_path, [2])[0].experiment().layout.meta["caption"] == NOTHING_TO_COMPARE


def test_with_no_games_it_says_that_bots_stand_in():
    assert Lesson(EXPERIMENT).experiment().layout.meta["caption"].startswith("With bots standing in")


def test_a_game_from_before_the_lesson_had_treatments_counts_but_not_a_changed_prediction(tmp_path):
    old = played_by_students(checked_plan(PLAN), 2)
    old.sheet.question, next(iter(old.sheet.students.values())).prediction = "", 1
    old.save(tmp_path / "old.json")
    lesson = Lesson(EXPERIMENT, saves=tmp_path)
    assert f"Table 2, {CONTROL}: no match" in bl.charts.summary(lesson.experiment())
    assert list(lesson.results.treatment) == [CONTROL] * 2 and lesson.predictions().data[0].x == (0, 1, 0)
    assert Lesson(EXPERIMENT | {"earlier_options": 3}, saves=tmp_path).predictions().data[0].x == (0, 0, 0)


def test_the_class_is_set_only_beside_bots_who_had_its_rules(tmp_path):
    lesson, periods = class_of(tmp_path, range(1, 7))
    controls = [f"Table {table}" for table, it in periods.items() if it.sheet.treatment == CONTROL]
    assert list(lesson.endings(lesson.simulate(games=20)).layout.yaxis2.ticktext) == controls


def test_the_chance_of_being_misled_is_that_of_a_known_case():
    # A pair shows the effect 3 times in 4. So two pairs fail to 7 times in 16, and three 10 times in 64.
    said = replication.warnings([0] * 400, [1, 1, 1, -1] * 100, "%", 40, seed=1)
    assert ["about 25 " in said[1], "about 45 " in said[2], "about 15 " in said[3]] == [True] * 3
    assert "fewer than 3" in said[40]
    assert (
        "still see a gap of 100 points" in replication.warnings([0] * 400, [1, -1] * 200, "%", 1, seed=1)[1]
    )


def test_each_kind_of_outcome_is_what_the_record_says():
    match = played_by_students(checked_plan(PLAN), 1).match
    names, ledger = match.players[:2], match.ledger()
    ends, rent = (
        [match.holdings[name]["money"] for name in match.players],
        ledger.query("reason == 'expenses'"),
    )
    paid = rent[rent.payer.isin(names) & (rent.asset == "money")].amount.sum()
    expected = {
        Outcome("won", "x"): len(match.winners & set(names)) / 2,
        Outcome("amount", "x", seats=(3,)): ends[2],
        Outcome("gain", "x"): (sum(ends[:2]) / 2 - 10) / 2,
        Outcome("paid", "x", reasons=("expenses",)): paid / 2 / 2,
        Outcome("share", "x", seats=(3,)): ends[2] / sum(ends),
        Outcome("top_share", "x"): max(ends) / sum(ends),
        Outcome("chose", "x", topic="bonus", answers=("pass",)): 1,
        Outcome("chose", "x", topic="never asked", answers=("pass",)): None,
    }
    assert paid and {outcome: outcome.of(match, names, "money") for outcome in expected} == expected


@pytest.mark.parametrize(
    ("changed", "said"),
    [
        ({"outcome": None}, "needs an outcome"),
        ({"treatments": EXPERIMENT["games"][0]["treatments"][::-1]}, "is the control"),
        ({"treatments": [{"name": "a", "text": ""}, {"name": "b", "text": ""}]}, "house rules of its own"),
        ({"outcome": {"kind": "paid", "title": "x", "reasons": ["rnet"]}}, "rnet"),
        ({"outcome": {"kind": "won", "title": "x", "seats": [4]}}, "from 1 to 3"),
    ],
)
def test_a_mistake_in_an_experiment_is_named(changed, said):
    with pytest.raises(BadSetup, match=said):
        checked_plan(EXPERIMENT | {"games": [EXPERIMENT["games"][0] | changed]})
