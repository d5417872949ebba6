import re
from dataclasses import replace

import pytest

import boardlab as bl
from boardlab import classroom
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import lesson_paths, read_source
from boardlab.classroom.reports.gradebook import student_lines
from boardlab.classroom.roster.aliases import aliases
from boardlab.classroom.roster.seating import Seat
from boardlab.classroom.tables.codes import result_code
from boardlab.classroom.tables.pages import strip
from boardlab.classroom.tables.period import Period, Student
from boardlab.screens.controller import WHOLE_TABLE, Press
from boardlab.screens.playback import Playback
from tests.classroom.days import (
    PLAN,
    attend,
    html_of,
    play_out,
    played_by_bots,
    played_by_students,
    push,
    shown,
)
from tests.spanish import english_in

pytestmark = pytest.mark.slow

ONE, TWO, THREE, FOUR = aliases("Period 3", 11, 2)[:4]


@pytest.fixture(autouse=True)
def laptop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "games"


def table(*given, **more):
    return classroom.table(*given, **more).controller


def saved(laptop):
    [path] = laptop.glob("*.json")
    return Period.of(bl.load(path), path.name)


def at_play(seats=None, class_name="Period 3"):
    panel = table(PLAN, class_name, 2, students=4)
    attend(panel, seats := seats or {ONE: ONE, TWO: TWO})
    for _ in seats:
        push(panel, "predict", 1)
    push(panel, "start")
    assert not panel.notices
    return panel


def test_bots_play_the_seats_that_nobody_takes_and_two_students_may_share(laptop):
    at_play({ONE: ONE, THREE: "", FOUR: ONE})
    period = saved(laptop)
    assert period.match.players == [ONE, TWO, THREE]
    assert period.match.setup.bots == (None, "careful", "careful")
    attendance = [student.attendance for student in period.sheet.students.values()]
    assert attendance == ["present", "absent", "present", "present"]


def test_a_table_takes_a_student_who_moved_and_the_gradebook_follows_them(laptop):
    early, late = aliases("Period 3", 11, 1)[:2]
    panel = table(PLAN, "Period 3", 2)
    ticked = {f"here {ONE}": "on", f"seat {ONE}": ONE}
    push(panel, "guest", guest="Ana", **ticked)
    assert "'Ana' is not an alias" in panel.notices[0]
    push(panel, "attend", guest=early.lower(), **ticked)
    for _ in range(2):
        push(panel, "predict", 1)
    push(panel, "start")
    push(panel, "guest", guest=late)
    period, home = saved(laptop), played_by_bots()
    assert {alias: it.seat for alias, it in period.sheet.here.items()} == {ONE: ONE, early: TWO, late: THREE}
    assert period.seats_of_students == [ONE, TWO], "The latecomer has decided nothing yet."
    home.sheet.students[early] = Student()
    [line] = student_lines([Seat(1, early, "Ana Abel")], [home, period], {})
    assert [line[key] for key in ("table", "attendance", "predicted")] == ["2", "present", "yes"]


def test_attendance_is_corrected_at_the_table_and_a_given_code_stands(laptop):
    panel = at_play()
    push(panel, "show", "attendance")
    assert "Correct the attendance" in shown(panel)
    push(panel, "correct", **{f"attendance {TWO}": "absent", f"attendance {FOUR}": "present"})
    assert (list(saved(laptop).sheet.here), saved(laptop).seats_of_students) == ([ONE, FOUR], [ONE])
    play_out(panel)
    assert {it.seat for it in panel.period.match.record.inputs if it.kind == "person"} == {0}
    code = result_code(panel.plan, panel.period)
    push(panel, "correct", **{f"attendance {ONE}": "absent", f"attendance {THREE}": "late"})
    assert list(saved(laptop).sheet.here) == [THREE, FOUR]
    assert result_code(panel.plan, saved(laptop)) == code


def test_a_table_where_nobody_has_a_seat_is_asked_again(laptop):
    panel = table(PLAN, "Period 3", 2)
    attend(panel, {ONE: ""})
    assert "At least one of you needs a seat" in shown(panel)
    assert not laptop.exists()


def test_the_page_is_the_same_whatever_was_predicted():
    pages = []
    for class_name, option in (("Period 3", 0), ("period-3", 2)):
        panel = table(PLAN, class_name, 2)
        push(panel, "show", "who")
        attend(panel, {ONE: ONE})
        push(panel, "predict", option)
        pages.append(html_of(panel).replace(class_name, ""))
    assert "✓ in" in pages[0]
    assert pages[0] == pages[1]


def test_predictions_can_be_changed_until_play_starts_and_not_after(laptop):
    panel = table(PLAN, "Period 3", 2)
    attend(panel, {ONE: ONE})
    push(panel, "predict", 0)
    push(panel, "predict_again", ONE)
    push(panel, "predict", 2)
    push(panel, "start")
    push(panel, "predict_again", ONE)
    assert panel.showing == "game"
    assert saved(laptop).predictions(3) == [0, 0, 1]


def test_going_back_to_who_is_here_keeps_the_predictions_and_the_one_file(laptop):
    panel = table(PLAN, "Period 3", 2)
    attend(panel, {ONE: ONE})
    push(panel, "predict", 2)
    again = table(PLAN, "Period 3", 2)
    push(again, "go_on", 0)
    push(again, "show", "who")
    attend(again, {ONE: ONE, TWO: TWO})
    assert f"{TWO}, what do you predict?" in shown(again)
    push(again, "predict", 0)
    push(again, "start")
    assert saved(laptop).predictions(3) == [1, 0, 1]


def test_a_press_from_an_earlier_page_is_dropped():
    panel = table(PLAN, "Period 3", 2)
    attend(panel, {ONE: ONE, TWO: TWO})
    tap = Press(WHOLE_TABLE, "predict", "1", steps=[panel.step])
    for _ in range(2):
        panel.press(tap)
    assert panel.period.predictions(3) == [0, 1, 0]


def test_a_latecomer_takes_over_from_the_bot(laptop):
    panel = at_play()
    push(panel, "arrive", THREE, **{f"seat {THREE}": THREE})
    period = saved(laptop)
    assert period.sheet.students[THREE].attendance == "late"
    assert period.match.progress.table.bots == [None, None, None]


def test_somebody_who_comes_after_the_end_does_not_change_the_result_code():
    panel = at_play()
    play_out(panel)
    code = result_code(panel.plan, panel.period)
    push(panel, "arrive", THREE, **{f"seat {THREE}": THREE})
    assert code in shown(panel)


def test_a_watcher_is_given_the_reporters_task():
    assert "Count the sixes" not in shown(at_play())
    other = aliases("Period 4", 11, 2)
    panel = table(PLAN, "Period 4", 2)
    push(panel, "show", "who")
    attend(panel, {other[0]: other[0], other[1]: ""})
    push(panel, "start")
    assert f"Reporting: {other[1]}. Count the sixes." in shown(panel)


def test_after_the_bell_nobody_waits_for_the_bots_rounds():
    panel = at_play()
    push(panel, "bell")
    playback, presses = panel.game.playback, 0
    while not playback.is_over:
        assert not (playback.match.is_over and playback.bots_are_playing)
        push(panel, "default" if playback.questions else "reveal")
        assert (presses := presses + 1) < 100
    assert result_code(panel.plan, panel.period) in shown(panel)


def test_run_all_brings_the_game_back(laptop):
    first = at_play()
    first.game.match.answer(first.game.match.question.default)
    second = table(PLAN, "period 3", 2)
    assert "Go on with the game of Period 3, table 2" in shown(second)
    push(second, "go_on", 0)
    assert second.game.match.record == first.game.match.record
    assert first.is_retired
    assert saved(laptop).predictions(3) == [0, 2, 0]


def test_the_rematch_has_the_same_luck_and_is_kept_in_the_one_file(laptop):
    panel = at_play()
    play_out(panel)
    code = result_code(panel.plan, panel.period)
    push(panel, "rematch")
    panel.game.match.answer(panel.game.match.question.default)

    again = table(PLAN, "Period 3", 2)
    push(again, "go_on", 0)
    assert again.game.match.record == panel.game.match.record
    play_out(again)
    period = saved(laptop)
    assert (period.match.box.house_rules.rounds, period.rematch.box.house_rules.rounds) == (2, 3)
    assert period.rematch.is_over
    assert period.rematch.record.ledger[: len(period.match.record.ledger)] == period.match.record.ledger
    assert code in shown(again)


def test_the_games_own_download_button_gives_the_whole_file_in_a_rematch():
    play_out(panel := at_play())
    push(panel, "rematch")
    assert push(panel, "download").content == panel.file.path.read_bytes()


def test_a_typed_answer_is_saved_as_it_is_typed_and_stays_text(laptop):
    panel = at_play()
    play_out(panel)
    push(panel, "show", "hand_in")
    push(panel, "typed", **{f"answer {ONE}": "</textarea><script>\x00\ud800=1+1" + "x" * 5000})
    assert saved(laptop).sheet.students[ONE].answer.startswith("</textarea><script>=1+1x")
    assert "<script>" not in html_of(panel)


def test_the_next_class_on_the_same_notebook_gets_its_own_game(laptop):
    first = at_play()
    before = first.file.path.read_bytes()
    second = table(PLAN, "Period 3", 2, students=4)
    push(second, "another_class")
    push(second, "sit_down", lesson="11", class_name="Period 4", table="2")
    assert "Who is here?" in shown(second)
    alias = aliases("Period 4", 11, 2)[0]
    attend(second, {alias: alias})
    assert second.period.match.seed != first.period.match.seed
    assert first.file.path.read_bytes() == before
    assert sorted(path.name[:19] for path in laptop.glob("*.json")) == [
        "period-3-lesson-11-",
        "period-4-lesson-11-",
    ]


def test_another_class_is_offered_every_lesson_and_nothing_of_the_last_class():
    play_out(panel := at_play())
    push(panel, "typed", **{f"answer {ONE}": "What the last class thought"})
    push(panel, "another_class")
    assert all(read_source(path).plan.title in shown(panel) for path in lesson_paths())
    for lesson in (11, 4):
        pages, alias = [shown(panel)], aliases("Period 4", lesson, 2)[0]
        push(panel, "sit_down", lesson=str(lesson), class_name="Period 4", table="2")
        pages.append(shown(panel))
        attend(panel, {alias: alias})
        for action in ("start", "bell"):
            push(panel, action)
        play_out(panel)
        push(panel, "show", "hand_in")
        assert (panel.period.sheet.lesson, panel.period.sheet.class_name) == (lesson, "Period 4")
        assert not any(
            words in page for page in [*pages, shown(panel)] for words in ("last class", "Go on with")
        )
        push(panel, "another_class")


def test_a_page_for_any_class_makes_nobodys_game_the_green_button_and_hides_finished_ones():
    first = at_play()
    assert re.search('"bp-plain"[^>]*>Go on with the game of Period 3', html_of(table(PLAN)))
    play_out(first)
    assert "Go on with" not in shown(table(PLAN))


def test_undo_does_not_reopen_a_game_whose_code_is_given():
    play_out(panel := at_play())
    again = table(PLAN, "Period 3", 2)
    push(again, "go_on", 0)
    for screen in (again, panel):
        push(screen, "undo")
        assert screen.game.match.is_over and not screen.game.match.can_undo


def test_the_end_screen_says_when_a_bot_played_the_winning_seat():
    panel = table(
        PLAN | {"games": [{"game": "pig", "rematch": {}, "rematch_text": "", "bots": ["hold_at_20"]}]},
        "Period 3",
        2,
    )
    attend(panel, {ONE: ONE})
    push(panel, "start")
    play_out(panel)
    (winner,) = panel.period.match.winners
    assert f"The bot in {winner}'s seat wins" in shown(panel)
    assert shown(panel).count("Played by a bot.") == 2


def test_the_next_class_gets_its_own_latecomers_after_a_reload():
    first, *_, fifth = aliases("Period 4", 11, 2)[:5]
    at_play({first: first}, "Period 4")
    panel = table(PLAN, "Period 3", 2, students=2)
    push(panel, "go_on", 0)
    push(panel, "show", "late")
    assert f"{fifth} is here" in shown(panel)


def test_a_new_game_for_the_same_class_overwrites_nothing(laptop):
    path = at_play().file.path
    before = path.read_bytes()
    at_play()
    assert path.read_bytes() == before
    assert len(list(laptop.glob("*.json"))) == 2


def test_a_student_who_was_absent_plays_alone_even_without_a_seat_of_their_own(laptop):
    panel = table(PLAN, "Period 3", 2)
    push(panel, "alone", FOUR)
    push(panel, "predict", 0)
    push(panel, "start")
    period = saved(laptop)
    assert dict(zip(period.match.players, period.match.setup.bots, strict=True))[FOUR] is None
    assert period.match.setup.bots.count(None) == 1
    assert period.sheet.alone == FOUR
    play_out(panel)
    assert "no result code" in shown(panel)
    assert result_code(panel.plan, saved(laptop)) not in shown(panel)


@pytest.mark.parametrize(
    ("class_name", "number", "cause"), [(" ", "2", "needs a name"), ("Period 3", "", "whole number")]
)
def test_the_form_says_what_is_missing(class_name, number, cause):
    panel = table()
    push(panel, "sit_down", lesson="1", class_name=class_name, table=number)
    assert cause in shown(panel)
    assert "Which table is this?" in shown(panel)


def test_damaged_files_on_the_laptop_are_passed_over(laptop):
    path = at_play().file.path
    path.write_text(path.read_text(encoding="utf-8").replace('"table":2', '"table":"x"'), encoding="utf-8")
    (laptop / "notes.json").write_text("[1", encoding="utf-8")
    assert "Who is here?" in shown(table(PLAN, "Period 3", 2))


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_every_lessons_tables_reach_a_result_code_and_a_rematch(path):
    plan = read_source(path).plan
    for number in range(1, len(plan.games) + 1):
        panel, alias = table(path, "Period 3", number), aliases("Period 3", plan.number, number)[0]
        attend(panel, {alias: alias})
        for step in ("start", "bell"):
            push(panel, step)
        play_out(panel)
        push(panel, "rematch")
        assert (panel.notices, panel.game.notices) == ([], [])
        assert result_code(plan, panel.period) in shown(panel)
        assert panel.game.match.box.house_rules != panel.period.match.box.house_rules


def test_a_period_in_spanish_has_no_english_and_stores_what_one_in_english_does(laptop):
    plan, left = read_source(lesson_paths()[0]).plan, []
    names = aliases("Grupo 3", 1, 2)

    def period_in(language):
        panel = table(1, language=language)

        def take(action, value="", /, **fields):
            panel.take(Press(WHOLE_TABLE, action, value, fields=fields, steps=[panel.step]))
            drawn = panel.draw()
            page = drawn["page"] + drawn.get("sheet", "")
            if language == "es":
                left.extend(
                    english_in(
                        page,
                        [
                            *names,
                            "English",
                            "Bootstraps",
                            "boardlab",
                            "grupo-3-lesson-1",
                            "table-2",
                            "games/",
                        ],
                    )
                )

        take("sit_down", class_name="Grupo 3", table="dos")
        take("sit_down", class_name="", table="2")
        take("sit_down", class_name="Grupo 3", table="2")
        take("attend")
        take("guest", guest="Otterr")
        take("show", "alone")
        take("attend", **{f"here {names[0]}": "on", f"seat {names[0]}": names[0]})
        take("predict", "1")
        take("start")
        for page in ("late", "attendance", "bell", "game"):
            take("show", page)
        take("bell")
        play_out(panel)
        take("typed")
        for page in ("hand_in", "rematch"):
            take("show", page)
        take("rematch")
        take("bell")
        play_out(panel)
        take("typed")
        period = panel.period
        take("another_class")
        take("sit_down", class_name="Grupo 3", table="2")
        [path] = laptop.glob("*.json")
        path.unlink()
        return result_code(plan, period), replace(period.sheet, date=""), period.match.record.ledger

    assert period_in("es") == period_in("en")
    assert not left, "\n".join(sorted(set(left)))


def test_a_plan_may_leave_out_the_rematch():
    for games, is_offered in (([{"game": "bootstraps"}], False), (PLAN["games"], True)):
        plan = checked_plan(PLAN | {"games": games})
        period = played_by_students(plan, 1)
        assert ("Rematch" in strip(plan, period, Playback(period.match), True)) == is_offered
