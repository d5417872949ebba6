"""Joining, seating, the teacher's controls and the host's clocks."""

import json
import re
import shutil
from pathlib import Path

import pytest

import boardlab as bl
from boardlab.classroom.desk.class_folder import HANDED_IN, LIVE
from boardlab.classroom.live import network
from boardlab.classroom.live.console_pages import moment
from boardlab.classroom.live.opening import open_class
from boardlab.classroom.tables.period import Period
from boardlab.engine.saving import encode
from boardlab.errors import BadFile, BadSetup
from tests.classroom.days import NAMES, PLAN, html_of, shown
from tests.games.politraces.staging import landing
from tests.live.phones import seated_at, token
from tests.live.rooms import Room, prepared, short_lesson


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path / "Period 3", lesson=short_lesson(tmp_path))


def saved(room, number=1):
    path = room.live.tables[number].path
    return Period.of(bl.load(path), path.name)


def sizes(room):
    return [len(members) for members in room.live.by_table.values()]


def test_one_tap_gives_an_alias_and_a_table_and_the_teacher_sets_their_size(room):
    room.join(*"abcdefg")
    assert sizes(room) == [3, 3, 1] and len(room.members) == 7
    assert f"You are {room.alias('g')}" in room.sees("g") and "Table 3" in room.sees("g")
    room.teacher("size", 3)
    assert [room.member(device).table for device in "abcdefg"] == [1, 1, 3, 2, 2, 2, 3]
    room.teacher("size", chosen=4)
    assert sorted(sizes(room)) == [3, 4]
    assert "from 1 to 8" in room.teacher("size", chosen=99)
    room.teacher("go_to", "play")
    assert [len(table.match.players) for table in room.live.tables.values()] == [4, 4]


def test_with_a_class_list_a_student_taps_their_alias_and_nobody_else_can(tmp_path):
    day = prepared(tmp_path)
    room, alias = Room(day.folder), day.seats[4].alias
    assert alias in room.sees("ana") and not any(name in room.sees("ana") for name in NAMES)
    assert not room.student("ana", "join", alias)
    assert "Somebody has that alias" in room.student("ben", "join", alias) and alias not in room.sees("ben")
    assert room.student("ben", "join") and len(room.members) == 6
    room.teacher("free", alias)
    assert not room.student("ben", "join", alias) and "Which alias is yours?" in room.sees("ana")


def test_a_locked_class_lets_nobody_in_until_it_is_unlocked(room):
    room.teacher("lock", 1)
    assert "locked" in room.student("ana", "join") and not room.members
    room.teacher("lock", 0)
    assert room.join("ana").members


def test_a_latecomer_predicts_and_then_takes_a_seat_from_its_bot(room):
    room.start("ana", "ben").join("cy")
    assert PLAN["prediction"] in room.sees("cy") and not room.member("cy").student.seat
    room.student("cy", "predict", 2)
    student = saved(room).sheet.students[room.alias("cy")]
    assert (student.attendance, student.prediction, student.seat) == ("late", 2, room.alias("cy"))
    room.play_out()
    assert any(entry.seat == 2 and entry.kind == "person" for entry in saved(room).match.record.inputs)


def test_a_latecomer_is_a_result_of_the_class_only_after_a_decision(room):
    room.start("ana", "ben").join("cy")
    room.student("cy", "predict", 2)
    assert saved(room).seats_of_students == [room.alias("ana"), room.alias("ben")]
    assert room.alias("cy") in room.play_out().period.seats_of_students


def test_a_chart_that_was_opened_while_waiting_closes_when_the_move_comes(room):
    room.start("ana", "ben")
    waiting = "ben" if room.next_move()[0] == "ana" else "ana"
    room.student(waiting, "enlarge", 1)
    while (move := room.next_move())[0] != waiting:
        assert room.screen(waiting).render()["cue"]["mode"] == "enlarged"
        room.send(*move)
    assert room.screen(waiting).render()["cue"]["mode"] == "play"


def test_a_latecomer_who_finds_every_seat_taken_gets_a_table_with_bots(room):
    room.start(*"abc").join("late")
    room.student("late", "predict", 0)
    assert room.play_out(2).period.seats_of_students == [room.alias("late")]


@pytest.mark.slow
@pytest.mark.parametrize("step", ["discuss", "write"])
def test_somebody_who_comes_after_the_games_is_recorded_as_late_and_has_no_result(room, step):
    room.start(*"abc").play_out()
    room.teacher("go_to", step)
    room.join("late")
    assert saved(room).sheet.students[room.alias("late")].attendance == "late"
    assert len(saved(room).seats_of_students) == 3 and PLAN["prediction"] not in room.sees("late")


def test_a_shared_device_predicts_in_turn_and_plays_both_seats(room):
    room.join("ana", "ana").teacher("go_to", "predict")
    assert "look away" in room.sees("ana")
    room.student("ana", "predict", 0)
    room.student("ana", "predict", 2)
    room.teacher("go_to", "play")
    period = room.play_out().period
    assert period.predictions(3) == [1, 0, 1] and len(period.seats_of_students) == 2


def test_predictions_are_shown_only_as_a_count(room):
    room.join("ana", "ben").teacher("go_to", "predict")
    seen = []
    for option in (0, 2):
        room.student("ana", "predict", option)
        seen.append([html_of(it) for it in (room.screen("ben"), room.console, room.hosting.projector)])
        room.student("ana", "predict_again", room.alias("ana"))
    assert seen[0] == seen[1] and "1 of 2 have answered" in seen[0][2]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bootstraps", "yes_we_can", "politraces"])
def test_each_press_counts_once_however_often_it_arrives_and_is_saved_at_once(tmp_path, game):
    room = Room(tmp_path, game=game, house_rules={"rounds": 2}).start(*"abcd")
    table, earlier = room.live.tables[1], []
    while move := room.next_move():
        room.send(*move)
        after = encode(table.match)
        assert table.path.read_bytes() == after
        for again in (move, *earlier[-3:]):
            room.send(*again)
        assert encode(table.match) == after
        earlier.append(move)
    assert len(earlier) > 16


def test_a_device_cannot_press_for_another_seat_or_as_the_teacher(room):
    room.start(*"abc")
    (device, press), before = room.next_move(), encode(room.live.tables[1].match)
    other = next(it for it in "abc" if it != device)
    for action in (press.action, "undo", "time", "seat", "skip", "bell", "go_to", "remove", "stop"):
        for intruder in (other, "stranger"):
            room.student(intruder, action, room.alias(device))
    assert encode(room.live.tables[1].match) == before and len(room.members) == 3


def test_pausing_stops_presses_bots_and_clocks(room):
    room.start("ana")
    move, table = room.next_move(), room.live.tables[1]
    room.teacher("pause", 1)
    before = encode(table.match)
    room.send(*move)
    room.live.pass_time(100)
    assert "Paused" in room.sees("ana") and encode(table.match) == before and table.waited == 0
    room.teacher("pause", 0)
    room.send(*move)
    assert encode(table.match) != before


def test_every_bell_rings_and_bots_can_finish_what_is_left(tmp_path):
    room = Room(tmp_path, game="yes_we_can").start(*"abcdef")
    room.teacher("bell")
    assert room.play_out(1).match.frame.round <= 1 and not room.live.tables[2].playback.is_over
    room.teacher("finish")
    assert saved(room, 2).match.is_over


def test_a_bot_plays_one_move_and_the_save_marks_it(room):
    room.start(*"abc")
    table = room.live.tables[1]
    while not table.playback.questions:
        room.send(*room.next_move())
    seat = table.waiting_for[0]
    named = moment(table, seat)
    for _ in range(2):
        room.teacher("bot_move", named)
    assert [entry.kind for entry in saved(room).match.record.inputs] == ["bot"]
    assert saved(room).sheet.students[seat].bot_answers == 1


def test_a_seat_that_a_bot_held_is_marked_and_is_no_result_of_the_class(room):
    room.start(*"abc")
    away = room.alias("a")
    room.teacher("bot_plays", away, "on")
    assert "A bot is playing for you" in room.sees("a")
    assert room.play_out().playback.bots_seats == {away}
    assert away not in saved(room).seats_of_students and saved(room).sheet.students[away].bot_answers


def test_a_student_who_is_back_takes_the_seat_over(room):
    room.start(*"abc").teacher("bot_plays", room.alias("a"), "on")
    room.student("a", "take_over")
    assert len(room.play_out().period.seats_of_students) == 3


def test_the_teacher_moves_and_removes_students_and_corrects_attendance_in_mid_game(room):
    room.start(*"abcd")
    moved, removed = room.alias("a"), room.alias("b")
    room.teacher("move", moved, 2)
    room.teacher("remove", removed)
    room.teacher("attendance", room.alias("c"), "late")
    assert "Join the class" in room.sees("b")
    assert {it.attendance for it in saved(room).sheet.students.values()} == {"late"}
    assert room.play_out(1).period.seats_of_students == [room.alias("c")]
    room.play_out(2)
    assert saved(room, 2).sheet.students[moved].prediction == 1 and len(saved(room, 2).seats_of_students) == 2
    assert "has finished a game" in room.teacher("move", moved, 1)


def test_a_debates_clock_runs_out_on_the_host_with_no_page_open(tmp_path):
    match = landing("debate_1", dice=[1])
    match.answer("aloud")
    room = Room(seated_at(tmp_path, match))
    table = room.live.tables[1]
    room.live.pass_time(500)
    asked = table.match.question
    assert asked.clock, "The clock waits until the speaker is ready."
    room.student(token(0), "uncover")
    room.live.pass_time(asked.clock.seconds - 1)
    room.live.writer.finish()
    assert Room(tmp_path).screen(token(1)).render()["cue"]["clocks"][0]["spent"] == asked.clock.seconds - 1
    room.live.pass_time(1)
    assert table.match.record.inputs[-1].value == asked.clock.on_expiry


def test_an_answer_is_kept_as_it_is_typed_and_projected_with_no_alias(room):
    room.start("ana", "ben").play_out()
    room.teacher("go_to", "write")
    ana, ben, words = room.alias("ana"), room.alias("ben"), "<b>Luck</b> & rent"
    room.student("ana", "typed", **{f"answer {ana}": words, f"answer {ben}": "forged"})
    assert [it.answer for it in saved(room).sheet.students.values()] == [words, ""]
    assert words in shown(room.console) and words not in room.sees("ben") + shown(room.hosting.projector)
    room.teacher("project", ana)
    assert words in shown(room.hosting.projector) and ana not in shown(room.hosting.projector)


def test_bots_rehearse_beside_one_phone_and_leave_the_class_as_new(room):
    room.teacher("rehearse")
    room.start("teacher's phone")
    assert sizes(room) == [3, 3, 3]
    assert all(room.play_out(number).period.sheet.rehearsal for number in (3, 2, 1))
    assert not list((room.live.folder / HANDED_IN).glob("*"))
    room.teacher("end_rehearsal")
    assert (room.members, room.live.state.step) == ({}, "join") and not list(room.live.folder.rglob("*.json"))


def test_a_disk_that_refuses_stops_no_game_and_the_console_says_so(room):
    room.start(*"abc")
    folder = room.live.tables[1].path.parent
    shutil.rmtree(folder)
    folder.touch()
    room.send(*room.next_move())
    assert "The class is not being saved" in shown(room.console)
    folder.unlink()
    room.live.pass_time(0)
    room.live.writer.finish()
    assert "not being saved" not in shown(room.console) and saved(room).match.id


def test_only_the_teachers_button_opens_the_class_to_the_room(room, monkeypatch):
    bound = []

    class Socket:
        def getsockname(self):
            return "", 8642

    monkeypatch.setattr(
        network, "bind_sockets", lambda port, address, **_: bound.append(address) or [Socket()]
    )
    for module in ("network", "console_pages"):
        monkeypatch.setattr(
            f"boardlab.classroom.live.{module}.room_addresses", lambda: {"192.0.2.7": "Wi-Fi"}
        )
    monkeypatch.setattr("wakepy.keep.running", lambda **_: pytest.MonkeyPatch.context())
    room.hosting.network.start(lambda _: None)
    assert bound == ["127.0.0.1"] and "not encrypted" in shown(room.console)
    assert "no address" in room.teacher("open", "203.0.113.9")
    room.teacher("open", "192.0.2.7")
    links = room.hosting.network.links
    assert bound == ["127.0.0.1", "192.0.2.7"] and links.students.startswith("http://192.0.2.7:8642/")
    assert links.teacher.startswith("http://127.0.0.1:") and links.students in html_of(room.hosting.projector)


@pytest.mark.parametrize(
    ("chosen", "said"),
    [
        ({"lesson": "1", "game": "pig"}, "not both"),
        ({"lesson": "2"}, "is a class for lesson 11"),
        ({"game": "pig"}, "is a class for lesson 11"),
        ({"house_rules": {"rounds": 2}}, "go with a game"),
    ],
)
def test_a_folder_keeps_its_lesson(room, chosen, said):
    room.join("ana")
    with pytest.raises(BadSetup, match=said):
        open_class(room.live.folder, **chosen)


@pytest.mark.parametrize(
    ("content", "said"), [("", "damaged"), ('{"format": 1}', "damaged"), ('{"format": 99}', "newer format")]
)
def test_a_damaged_or_newer_class_is_refused_and_left_alone(room, content, said):
    room.join("ana")
    (room.live.folder / LIVE).write_text(content, encoding="utf-8")
    with pytest.raises(BadFile, match=said):
        open_class(room.live.folder)
    assert (room.live.folder / LIVE).read_text(encoding="utf-8") == content


def test_a_stored_live_class_goes_on_with_its_seats_and_its_code(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format-2/live-class", tmp_path / "class")
    stored = json.loads((tmp_path / "class" / LIVE).read_bytes())
    room = Room(tmp_path / "class")
    assert room.live.state.code == stored["code"] and room.member(token(1)).student.prediction == 1
    assert len(room.play_out().period.seats_of_students) == 2


def test_the_green_button_goes_from_the_periods_last_slide_to_the_writing(room):
    room.start("ana").teacher("go_to", "discuss")
    room.live.slides = [{"words": "", "notes": [], "poll": None, "ends_period": at == 1} for at in range(4)]
    green = []
    for slide in range(4):
        room.teacher("section", slide)
        green += re.findall(r"boardlab-default[^>]*>([^<]*)", html_of(room.console))
    assert green == ["Next slide", "Next: write", "Next slide", "Next: write"]


def test_a_student_predicts_with_the_lessons_words_at_hand_and_is_guided_through_a_first_turn(tmp_path):
    room = Room(tmp_path / "Period 3", lesson="3").join("ana", "ben")
    room.teacher("go_to", "predict")
    assert "lifts low pay" in room.sees("ana")
    for device in ("ana", "ben"):
        room.student(device, "predict", 1)
    room.teacher("go_to", "play")
    guided = set()
    while move := room.next_move():
        frame = room.live.tables[1].playback.frame
        shown = {device for device in ("ana", "ben") if room.screen(device).render()["guide"]}
        guided |= {(device, frame.round) for device in shown}
        if "ben" in shown:
            room.student("ben", "close_guide")
        room.send(*move)
    assert guided == {("ana", 0), ("ben", 0), ("ana", 1)}
