"""A lesson with a game of one's own, all the way: its report, its class's folder, and a live class of 40."""

import json
import shutil
import sys
import time
import zipfile
from dataclasses import replace
from io import BytesIO
from statistics import fmean

import pytest
from playwright.sync_api import expect

import boardlab as bl
from boardlab import classroom, library
from boardlab.classroom.desk.class_folder import CLASS_REPORT, GRADEBOOK, HANDED_IN, SEATING, STUDENTS
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.handouts import handout_html
from boardlab.classroom.lessons.source import Cell, find_lesson, read_source, shipped
from boardlab.classroom.reports.report import Report
from boardlab.classroom.roster.aliases import aliases
from boardlab.classroom.site.building import build_site
from boardlab.classroom.tables.codes import result_code
from tests.browser import PATIENCE
from tests.classroom.days import FIRST, PLAN, attend, boardlab, lesson_file, push, readable, rows_of
from tests.classroom.driving import download, press, tap
from tests.live.hosts import Client, hosting
from tests.live.phones import pages
from tests.live.rooms import Room
from tests.panels.layouts import FAULTS

SCREEN = {"width": 1280, "height": 720}
EXAMPLE = shipped("lessons") / "your-own"
NAMES = [f"{first} {last}" for last in ("Okafor", "Müller", "Nguyen", "Silva") for first in FIRST[:10]]
RACE = """from race_rules import take_turn
from boardlab.kit import Game
GAME = Game(id="race", title="Race", assets=["points"], player_counts=[3], take_turn=take_turn, round_cap=2)
"""
RACE_RULES = """from boardlab.kit import BANK
def take_turn(table, player):
    table.pay(BANK, player, "points", table.ask_amount(player, "run", 0, 6), "run")
"""


@pytest.fixture(autouse=True)
def a_python_that_has_imported_no_game(monkeypatch):
    monkeypatch.setattr(library, "_imported", {})
    monkeypatch.setattr(sys, "path", sys.path.copy())


@pytest.fixture
def example(tmp_path):
    """A teacher's copy of the lesson, in a folder that is not the current one. It simulates fewer games."""
    path = shutil.copytree(EXAMPLE, tmp_path / "Ms. O'Neil's lessons") / "public-goods.ipynb"
    path.write_bytes(path.read_bytes().replace(b"games = 100", b"games = 20"))
    return path


@pytest.fixture
def game(example):
    return library.import_game(example.with_name("public_goods.py"))


def race_lesson(folder, *cells, named="race", code=RACE):
    (folder / f"{named.removesuffix('.py')}.py").write_text(code, encoding="utf-8-sig")
    (folder / "race_rules.py").write_text(RACE_RULES, encoding="utf-8")
    plan = PLAN | {"games": [{"game": named, "rematch": {}, "rematch_text": "Again."}]}
    return find_lesson(lesson_file(folder / "race.ipynb", *cells, plan=plan))


def gift_of(seat, round_):
    return max(0, seat % 11 - round_ + 1)


def tokens_of(seats):
    """What each seat must end with, by the rules as the handout gives them."""
    rounds = [[gift_of(seat, round_) for seat in range(seats)] for round_ in range(1, 7)]
    return [sum(10 - gifts[seat] + 2 * sum(gifts) // seats for gifts in rounds) for seat in range(seats)]


def change_in_gifts(seats):
    return f"{fmean(gift_of(seat, 6) - gift_of(seat, 1) for seat in range(seats)):+.1f}"


# The example's game


@pytest.mark.slow
def test_the_example_is_short_and_keeps_the_engines_rules(game):
    code = (EXAMPLE / "public_goods.py").read_text(encoding="utf-8")
    assert len(code.splitlines()) < 90 and "boardlab.engine" not in code
    bl.check_game(game, games=1)
    assert bl.simulate(game, ["giver"] * 40, games=4, jobs=2).results.tokens.unique().tolist() == [120]


@pytest.mark.slow
def test_workers_that_started_before_a_game_was_imported_can_play_it(tmp_path):
    bl.simulate("pig", ["hold_at_20"] * 2, games=4, jobs=2)
    code = (EXAMPLE / "public_goods.py").read_text(encoding="utf-8").replace('"public_goods"', '"late_goods"')
    (tmp_path / "late_goods.py").write_text(code, encoding="utf-8")
    game = library.import_game(tmp_path / "late_goods.py")
    assert set(bl.simulate(game, ["giver"] * 3, games=4, jobs=2).results.tokens) == {120}


def test_in_a_simultaneous_game_all_choose_at_once_and_nobody_has_a_turn_to_start(game):
    match = bl.start(game, ["Ana", "Ben", "Cy"], house_rules={"fine": 3})
    match.keep_frames = True
    for question, gift in zip(match.questions[::-1], (10, 5, 0), strict=True):
        assert not match.ledger().size
        match.answer(gift, to=question.id)
    assert [held["tokens"] for held in match.holdings.values()] == [10 + 10 - 3, 5 + 10, 0 + 10]
    assert (match.frame.round, match.frame.turn, len(match.questions), match.unrevealed) == (2, 2, 3, [])
    match.call_time()
    for question in match.questions:
        match.answer(0, to=question.id)
    assert match.winners == {"Ana"}


def test_in_a_simultaneous_game_even_the_first_player_goes_out_without_ending_the_round(game):
    def take_turn(table, players):
        table.eliminate(players[0], "give")
        game.take_turn(table, players[1:]) if players[1:] else None

    match = bl.start(replace(game, take_turn=take_turn), bots=["giver"] * 3)
    assert [held["tokens"] for held in match.holdings.values()] == [0, 20, 40]


# Finding the game


@pytest.mark.parametrize("named", ["race", "race.py"])
def test_a_plan_names_the_file_beside_it_and_follows_an_edit(named, tmp_path):
    plan = race_lesson(tmp_path, named=named).plan
    assert plan.box(plan.games[0]).game.title == "Race"
    race_lesson(tmp_path, named=named, code=RACE.replace("Race", "Sprint")).plan  # noqa: B018
    assert bl.start("race", bots=["random"] * 3).game.title == "Sprint"


@pytest.mark.parametrize(
    ("named", "code", "said"),
    [
        ("race", "x = 1\ny = x / 0", "race.py failed in line 2. ZeroDivisionError"),
        ("race", "def take_turn(:", r"race.py failed. SyntaxError: .*line 1"),
        ("race", "game = 1", "race.py has no game in it"),
        ("sprint", RACE, "must be the file's name, 'sprint', and not 'race'"),
        ("race", RACE.replace("[3]", "[2]"), "Race .* 2 players"),
        ("pig.py", RACE, "The name of pig.py is taken"),
        ("random", RACE, "The name of random.py is taken"),
        ("pytest", RACE, "The name of pytest.py is taken"),
        ("my race", RACE, "such as my_game.py beside the notebook"),
    ],
)
def test_a_mistake_in_the_games_file_is_named(named, code, said, tmp_path):
    with pytest.raises(bl.BadSetup, match=said):
        race_lesson(tmp_path, named=named, code=code).plan  # noqa: B018


def test_a_lesson_copied_without_its_game_says_what_is_missing(game, example, tmp_path):
    with pytest.raises(bl.BadSetup, match=r"There is no public_goods\.py in"):
        find_lesson(shutil.copy(example, tmp_path)).plan  # noqa: B018


def test_opening_a_save_runs_no_file_that_it_names(game, example, monkeypatch):
    monkeypatch.chdir(example.parent)
    bl.start(game, bots=["giver"] * 3).save("played.json")
    library._imported.clear()
    with pytest.raises(bl.BadFile, match="Unknown game 'public_goods'"):
        bl.load("played.json")


def test_the_static_site_says_that_it_cannot_carry_the_game(example, tmp_path):
    with pytest.raises(bl.BadSetup, match=r"public_goods\.py, and a site carries only .* `boardlab host`"):
        build_site(tmp_path / "site", [example])
    assert not (tmp_path / "site").exists()


def test_the_example_is_among_the_notebooks_that_a_teacher_gets(tmp_path):
    classroom.copy_notebooks(tmp_path)
    assert find_lesson(tmp_path / "lessons" / "your-own" / "public-goods.ipynb").plan.table_size == 40


# The report, and the class's folder


@pytest.mark.slow
def test_a_lesson_imports_what_lies_beside_it_and_students_get_only_their_part(tmp_path):
    (tmp_path / "tools").mkdir()
    files = {
        "tools/__init__.py": "from .sums import SUM",
        "tools/sums.py": "SUM = 6 * 7",
        "key.py": "KEY = 9",
    }
    for name, code in (files | {"unused.py": ""}).items():
        (tmp_path / name).write_text(code, encoding="utf-8")
    cells = (
        "%env SAID=1\nimport os, tools\nprint('The sum is', tools.SUM, len(lesson.tables))",
        Cell("code", "from key import KEY\nprint('The key is', KEY)", ("teacher",)),
    )
    day = Day.seated(race_lesson(tmp_path, *cells), "Period 3", NAMES[:5], tmp_path / "class")
    day.write()
    plan = readable((day.folder / "teacher-only" / "lesson-plan.html").read_text(encoding="utf-8"))
    assert "The sum is 42 6" in plan and "The key is 9" in plan
    assert all(name in plan for name in ("race.py", "race_rules.py", *files)) and "unused.py" not in plan

    def python_in(part):
        return {path.relative_to(day.folder / part).as_posix() for path in (day.folder / part).rglob("*.py")}

    assert python_in(STUDENTS) == {"race.py", "race_rules.py"}
    assert python_in("go-further") == {"race.py", "race_rules.py", "tools/__init__.py", "tools/sums.py"}
    assert "period-3-lesson-11/race_rules.py" in zipfile.ZipFile(BytesIO(day.zip_for_students())).namelist()


def test_large_tables_have_aliases_of_their_own_and_bots_only_up_to_the_fewest_seats(example, monkeypatch):
    assert len({alias for table in (1, 2, 3, 4) for alias in aliases("P", 101, table, 40)}) == 160
    monkeypatch.chdir(example.parent)
    for table, here, bots in ((1, 2, 2), (2, 23, 0)):
        panel, names = classroom.table(example, "P", table, students=25), aliases("P", 101, table, 40)
        attend(panel.controller, {alias: alias for alias in names[2 : 2 + here]})
        seated = panel.period.match.setup.bots
        assert (seated.count(None), len(seated)) == (here, here + bots)


@pytest.mark.slow
def test_a_table_of_40_plays_from_its_notebook_and_the_report_counts_it(example, tmp_path, monkeypatch):
    (roster := tmp_path / "Period 3.txt").write_text("\n".join(NAMES), encoding="utf-8")
    made = boardlab("class", roster, "--lesson", example, "-o", tmp_path / "class", "--no-report")
    assert "40 students at 1 table of 40" in made.stdout, made.stderr
    monkeypatch.chdir(shutil.copytree(tmp_path / "class" / STUDENTS, tmp_path / "laptop"))
    imports, call = read_source(tmp_path / "laptop" / "table-1.ipynb").cells[-1].text.split("\n\n")
    exec(imports, names := {})
    table = eval(call, names).controller
    attend(table, {row["alias"]: row["alias"] for row in rows_of(tmp_path / "class" / SEATING)})
    for _ in NAMES:
        push(table, "predict", 0)
    push(table, "start")
    for round_ in range(1, 7):
        for seat in range(40):
            push(table, "submit", amount=str(gift_of(seat, round_)))
    match = table.period.match
    assert match.is_over and [held["tokens"] for held in match.holdings.values()] == tokens_of(40)
    assert result_code(table.plan, table.period) in table.render()["page"]

    source = find_lesson(example)
    report = Report.run(source, {"saves": str(tmp_path / "laptop" / "games"), "games": 20}, skip=())
    assert report.notes == {} and [claim["holds"] for claim in report.told("claim")] == [True] * 5
    said = readable(report.html("teacher"))
    assert f"the average gift of our class changed by {change_in_gifts(40)}" in said
    assert "It will fall: 40" in said and "of 40 players won" in said
    assert "Answer key" not in report.html("students") + handout_html(source)


@pytest.mark.browser
def test_a_tables_notebook_plays_the_game_in_jupyterlab(example, lab):
    day = Day.seated(find_lesson(example), "Period 3", NAMES[:8], lab.root / "own-game", tables=2)
    day.write(with_report=False)
    with lab.open(f"own-game/{STUDENTS}/table-2.ipynb") as notebook:
        notebook.run_all()
        for seat in day.tables[2]:
            notebook.locator(".bp-tile label", has_text=seat.alias).click()
        press(notebook, "Next: predict")
        for _ in day.tables[2]:
            tap(notebook, "[data-do=predict][data-value='0']")
        press(notebook, "Lock the predictions")
        for round_ in range(1, 7):
            for seat in range(4):
                notebook.locator(".bp-amount input").fill(str(gift_of(seat, round_)))
                press(notebook, "Confirm")
        expect(notebook.locator(".bp-results")).to_contain_text(f"{max(tokens_of(4))} tokens")
        press(notebook, "Hand in")
        save = download(lab.page, notebook.locator("button", has_text="Download our file"), lab.root)
    assert [held["tokens"] for held in bl.load(save).holdings.values()] == tokens_of(4)


# A live class


def test_a_live_class_plays_with_no_bots_and_a_latecomer_gets_a_table_with_some(example, tmp_path):
    room = Room(tmp_path / "class", lesson=str(example)).start(*NAMES[:23]).join("late")
    room.student("late", "predict", 0)
    bots = [table.match.setup.bots for table in room.live.tables.values()]
    assert bots == [(None,) * 23, (None, "matcher", "matcher", "free_rider")]


@pytest.mark.slow
def test_a_rehearsal_takes_a_moment_for_each_round_and_not_for_each_student(example, tmp_path):
    room = Room(tmp_path / "class", lesson=str(example))
    room.teacher("rehearse")
    room.teacher("go_to", "play")
    for _ in range(6):
        room.live.pass_time(1)
        room.live.writer.finish()
    assert [(len(it.match.players), it.playback.is_over) for it in room.live.tables.values()] == [(39, True)]


@pytest.mark.slow
def test_a_live_class_imports_what_lies_beside_its_lesson(tmp_path):
    (tmp_path / "sums.py").write_text("print('Summing')\nSUM = 6 * 7", encoding="utf-8")
    lesson = race_lesson(tmp_path, "import sums\nlesson.say(f'{sums.SUM} by bots: {lesson.by_bots}')")
    with hosting(folder := tmp_path / "class", "--lesson", lesson.path) as host:
        teacher, phones = gather(host, 3)
        until = time.monotonic() + 3 * PATIENCE
        while "1 of 1 table finished" not in teacher.poll().regions["page"]:
            assert [phone.play() for phone in phones] and time.monotonic() < until
        end_class(teacher)
    assert "42 by bots: False" in readable((folder / CLASS_REPORT).read_text(encoding="utf-8"))


def end_class(teacher):
    teacher.press("go_to", "done")
    until = time.monotonic() + 3 * PATIENCE
    while "Download gradebook.csv" not in teacher.poll(wait=True).regions["page"]:
        assert "bp-alert" not in teacher.regions["page"] and time.monotonic() < until, teacher.regions


def gather(host, students):
    teacher, phones = Client(host.links.teacher), [Client(host.links.students) for _ in range(students)]
    for phone in phones:
        phone.press("join")
    teacher.press("go_to", "predict")
    for phone in phones:
        phone.press("predict", 0)
    teacher.press("go_to", "play")
    return teacher, phones


def give_together(phones, round_, first_seat=0):
    """All have the same screen in front of them, and the last seat presses first."""
    steps = [phone.poll().step for phone in phones]
    for seat, (phone, step) in reversed(list(enumerate(zip(phones, steps, strict=True), first_seat))):
        message = {"do": "submit", "step": step, "fields": {"amount": str(gift_of(seat, round_))}}
        assert phone.post("press", json.dumps(message))[0] == 200


@pytest.mark.slow
def test_a_live_class_of_40_plays_at_one_table_through_a_restart_to_its_report(example, tmp_path):
    with hosting(folder := tmp_path / "Period 3", "--lesson", example) as host:
        teacher, phones = gather(host, 40)
        for round_ in range(1, 7):
            give_together(phones, round_)
            if round_ == 3:
                host.kill()
                host.start()
        assert f"{tokens_of(40)[7]} tokens" in readable(phones[7].poll().regions["sheet"])
        end_class(teacher)
    [save] = (folder / HANDED_IN).glob("*.json")
    match = bl.load(save, game=library.import_game(example.with_name("public_goods.py")))
    assert [held["tokens"] for held in match.holdings.values()] == tokens_of(40)
    said = readable((folder / CLASS_REPORT).read_text(encoding="utf-8"))
    assert f"the average gift of our class changed by {change_in_gifts(40)}" in said
    assert [(row["table"], row["predicted"]) for row in rows_of(folder / GRADEBOOK)] == [("1", "yes")] * 40


@pytest.mark.browser
def test_a_class_of_40_sees_its_game_on_a_phone_the_console_and_the_slides(example, tmp_path, chromium):
    with hosting(tmp_path / "class", "--lesson", example) as host, pages(chromium) as open_page:
        teacher, (first, *others) = gather(host, 40)
        page = open_page(host.links.students, device=first.device)
        console, projector = (open_page(link, SCREEN) for link in (host.links.teacher, host.links.projector))
        for round_ in range(1, 7):
            expect(page.locator(".bp-round")).to_have_text(f"Round {round_} of 6")
            assert page.evaluate(FAULTS) == []
            if round_ == 2:  # The first round's gifts came to 186, so each share was 9.
                for shown in (page.locator(".bp-blank"), projector.locator(".bp-chips")):
                    expect(shown).to_contain_text("The average gift was 4.7.")
                own = page.locator(".bp-own .bp-name").inner_text()
                share = page.locator(".bp-line", has_text="gets 9 tokens")
                expect(share).to_contain_text(own)
                expect(share).to_be_in_viewport()
            page.locator(".bp-amount input").fill("3")
            give_together(others[:20], round_, first_seat=1)  # That must not wipe out what has been typed.
            expect(projector.get_by_text("20 of 40 have chosen")).to_be_in_viewport(ratio=1)
            expect(console.get_by_text("Bot plays one move")).to_be_in_viewport(ratio=1)
            expect(page.locator(".bp-amount input")).to_have_value("3")
            page.locator(".bp-amount input").fill(str(gift_of(0, round_)))
            press(page, "Confirm")
            expect(page.get_by_text("and 18 more are deciding")).to_be_in_viewport(ratio=1)
            give_together(others[20:], round_, first_seat=21)
        expect(page.locator(".bp-place.bp-own").first).to_contain_text(f"{tokens_of(40)[0]} tokens")
        expect(page.locator(".bp-place.bp-own").first).to_be_in_viewport(ratio=1)

        teacher.press("go_to", "discuss")
        slide = projector.frame_locator("iframe").locator(".shown")
        slide.wait_for(timeout=3000 * PATIENCE)

        def turn_to(words):
            while not slide.filter(has_text=words).count():
                before = slide.get_attribute("aria-label")
                console.get_by_role("button", name="Next slide").click()
                expect(slide).not_to_have_attribute("aria-label", before)
            expect(slide.get_by_text(words).first).to_be_in_viewport()

        turn_to(f"our class changed by {change_in_gifts(40)} tokens")
        expect(console.get_by_text("Next: 40 of 40 students predicted")).to_be_visible()
        turn_to(question := "Would you vote for a fine on small gifts?")
        page.get_by_role("button", name="No", exact=True).click()
        expect(projector.get_by_text("1 of 40 have voted")).to_be_visible()
        console.get_by_role("button", name="Next slide").click()
        expect(slide.locator(".bar")).to_have_text(["0", "1"])
        expect(console.get_by_text(f"On the projector: The result of “{question}”")).to_be_visible()
