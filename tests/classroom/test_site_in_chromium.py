"""The built site, as a class meets it. The first run fetches the runtime into the user's cache."""

import json
import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import boardlab as bl
from boardlab.classroom.lessons.plan import checked_plan
from boardlab.classroom.lessons.source import Cell, find_lesson
from boardlab.classroom.reports.collect import collect
from boardlab.classroom.roster.aliases import aliases, table_seed
from boardlab.classroom.site.building import build_site
from boardlab.classroom.tables.codes import result_code
from boardlab.classroom.tables.period import Period
from boardlab.language import in_language
from tests.browser import missing
from tests.classroom.days import PLAN, boardlab, lesson_file, readable
from tests.classroom.driving import download, play_a_period, play_on, press, tap
from tests.panels.driving import sweep_and_stop
from tests.spanish import english_in

pytestmark = [pytest.mark.slow, pytest.mark.browser]

START = 240_000  # Milliseconds, for a crowded machine.
GOAL = "Keep a roof over your head in Łódź."
STORED = """async () => {
    const outcome = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const database = await outcome(indexedDB.open("boardlab /civics/board%20games/"));
    return outcome(database.transaction("saves").objectStore("saves").getAll());
}"""

ON_SHOW = """() =>
    [...document.querySelectorAll("body > :not(template, script, [hidden])")]
        .map((part) => part.outerHTML).join("")"""

AS_THE_RELEASE_STORED = """async (files) => {
    const opening = indexedDB.open("boardlab /ten/");
    opening.onupgradeneeded = () => opening.result.createObjectStore("saves", { keyPath: "name" });
    await new Promise((done) => (opening.onsuccess = done));
    const writing = opening.result.transaction("saves", "readwrite");
    for (const [name, text] of Object.entries(files)) {
        writing.objectStore("saves").put({ name, text, when: Date.now() });
    }
    await new Promise((done) => (writing.oncomplete = done));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The ten lessons, a short one of a teacher's own and her edition, below the top of a host."""
    if not shutil.which("npm"):
        missing("There is no npm.")
    work = tmp_path_factory.mktemp("site")
    lines = bl.catalog()["bootstraps"].edition_file.read_text(encoding="utf-8").splitlines()
    goal = next(index for index, line in enumerate(lines) if line.startswith("goal = "))
    edition = work / "our town.toml"
    edition.write_text("\n".join([*lines[:goal], f'goal = "{GOAL}"', *lines[goal + 1 :]]), encoding="utf-16")
    key = Cell("markdown", "The secret answer key", ("teacher",))
    lesson = lesson_file(work / "short.ipynb", "lesson.predictions(0)", key)
    folder = work / "host" / "civics" / "board games"
    built = boardlab("site", folder, "--lesson", lesson, "--edition", edition)
    assert built.returncode == 0, built.stderr
    build_site(work / "host" / "ten", reports=False)
    not_found = []

    class Host(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

        def log_error(self, *_):
            not_found.append(self.path)

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Host, directory=work / "host")) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}/civics/board%20games/"
        yield SimpleNamespace(
            address=address,
            ten=f"http://127.0.0.1:{server.server_port}/ten/",
            host=work / "host",
            folder=folder,
            edition=edition,
            not_found=not_found,
            said=built.stdout,
        )
        server.shutdown()


@pytest.fixture
def page(chromium, request):
    with chromium.page(locale=getattr(request, "param", "en-US")) as fresh:
        yield fresh


@pytest.fixture
def visitor(page, site):
    """A page that must meet no error, miss no file, and try no other host."""
    blocked = []
    page.on("console", lambda said: "Content Security Policy" in said.text and blocked.append(said.text))
    page.emulate_media(reduced_motion="reduce")  # Animations are costly without a graphics card.
    site.not_found.clear()
    yield page
    assert (page.outside, blocked, page.errors, site.not_found) == ([], [], [], [])


def wait_for_the_panel(page):
    page.wait_for_selector("#site-cover[hidden], #site-progress[hidden]", state="attached", timeout=START)
    assert page.locator("#site-cover").is_hidden(), page.inner_text("#site-cover")


def test_a_game_survives_a_reload_and_has_the_ledger_that_python_gives(site, visitor, tmp_path):
    page = visitor
    page.goto(site.address)
    page.get_by_role("link", name="Bootstraps", exact=True).click()
    assert page.locator("#site-progress").is_visible()
    wait_for_the_panel(page)
    assert GOAL in page.inner_text(".bp-lobby")
    page.fill("[name='name/0']", "Zoë")
    page.select_option("[name='seat/1']", "bot/random")
    page.get_by_text("House rules").click()
    page.fill("[name='rule/rounds']", "2")
    page.fill("[name=seed]", "7")
    page.get_by_role("button", name="Start Bootstraps").click()
    page.wait_for_selector(".bp-seats")
    play_on(page, until="button[data-do=answer][data-value=college]")
    position = page.locator(".bp-round, .bp-prompt, .bp-who, .bp-holdings")
    before = position.all_inner_texts()
    assert "Saved in this browser" in page.inner_text("#site-bar")
    assert "visit" not in page.inner_text("body")
    halfway = download(page, page.locator("#site-download"), tmp_path / "halfway")

    page.reload()
    wait_for_the_panel(page)
    assert position.all_inner_texts() == before
    step = page.get_attribute(".boardlab", "data-step")
    page.keyboard.press("Enter")
    expect(page.locator(".boardlab")).not_to_have_attribute("data-step", step)
    page.locator("[data-do=sheet][data-value=table]").click()
    expect(page.locator(".bp-sheet")).to_contain_text("It is saved in this browser.")
    assert ".json" not in page.inner_text("body") and page.title() == "Bootstraps · boardlab"
    play_on(page)
    assert "before you sign out" in page.inner_text(".bp-results")
    page.wait_for_selector(".bp-plot .main-svg")
    played = bl.load(download(page, page.get_by_role("button", name="Download the game"), tmp_path))

    again = bl.start(
        "bootstraps", ["Zoë"], ["random"], seed=7, house_rules={"rounds": 2}, edition=site.edition
    )
    for entry in played.record.inputs:
        if entry.kind == "person":
            again.answer(entry.value)
    assert again.is_over and played.is_over and played.id == bl.load(halfway).id
    assert len(played.ledger()) > len(bl.load(halfway).ledger())
    assert played.ledger().equals(again.ledger())
    assert played.box.goal == GOAL

    newer = page.context.new_page()
    newer.goto(page.url)
    page.get_by_text("This is now open in another tab.").wait_for()
    newer.close()


def test_a_table_on_plain_http_keeps_its_game_and_hands_in_a_file(site, visitor, tmp_path):
    # Browsers trust 127.0.0.1 as they do https. So the test itself answers for a made-up host, from disk.
    def answer(route):
        name = urlsplit(route.request.url).path.removeprefix("/civics/board%20games/")
        route.fulfill(path=site.folder / (name or "index.html"))

    page = visitor
    page.route("http://school.test/**", answer)
    page.goto("http://school.test/civics/board%20games/")
    page.get_by_role("link", name="Open our table").click()
    wait_for_the_panel(page)
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    page.fill("[name=class_name]", "Period 3")
    page.fill("[name=table]", "2")
    press(page, "Next")
    alias = aliases("Period 3", PLAN["number"], 2)[0]
    page.get_by_role("checkbox", name=alias).check()
    for label in ("Next: predict", "Perhaps", "Lock the predictions"):
        press(page, label)
    page.wait_for_selector(".bp-seats")
    play_on(page)
    assert "before you sign out" in page.inner_text(".bp-results")
    handed_in = download(page, page.get_by_role("button", name="Download the game"), tmp_path)

    found = collect(tmp_path, checked_plan(PLAN), "Period 3")
    (period,) = found.periods.values()
    assert period.match.is_over and period.match.seed == table_seed("Period 3", PLAN["number"], 2, "")
    assert period.sheet.students[alias].prediction == 2
    (kept,) = page.evaluate(STORED)
    assert kept["name"] == handed_in.name
    assert json.loads(kept["text"])["ledger"] == json.loads(handed_in.read_bytes())["ledger"]


def sit_down(page, class_name, table):
    wait_for_the_panel(page)
    page.fill("[name=class_name]", class_name)
    page.fill("[name=table]", str(table))
    press(page, "Next")


def test_every_lesson_goes_to_a_code_and_a_file_that_the_report_counts(site, visitor, tmp_path):
    """Any lesson's page offers all ten, so Python starts only once."""
    page = visitor
    page.goto(site.ten)
    links = [page.get_by_role("link", name=f"Open our table, lesson {it}", exact=True) for it in range(1, 11)]
    for number, link in enumerate(links, 1):
        linked = page.request.get(site.ten + link.get_attribute("href")).text()
        about = json.loads(re.search(r"const about = (.*);", linked)[1])
        assert checked_plan(about["purpose"]["plan"]) == find_lesson(number).plan
    links[-1].click()
    wait_for_the_panel(page)
    expect(page.locator("[name=lesson]")).to_have_value("10")
    for number in range(1, 11):
        plan = find_lesson(number).plan
        page.select_option("[name=lesson]", str(number))
        sit_down(page, "Period 3", 2)
        code, file = play_a_period(page, page, plan, "Period 3", 2, tmp_path / str(number))
        (period,) = collect(file.parent, plan, "Period 3").periods.values()
        assert period.match.is_over and code == result_code(plan, period)
        assert [student.attendance for student in period.sheet.here.values()] == ["present", "late"]
        assert ".json" not in page.inner_text("body")
        for label in ("Back to the game", "We are another class"):
            press(page, label)

    # tests/lessons runs each of the other reports on a class's files.
    done = boardlab("report", 1, "--saves", tmp_path / "1", "-p", "games", 10, "-o", tmp_path / "report.html")
    assert done.returncode == 0, done.stderr
    assert "1 finished game from Period 3" in readable((tmp_path / "report.html").read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", ["es-MX"], indirect=True)
def test_a_table_plays_in_its_browsers_spanish_then_reviews_in_english_as_python_does(
    site, visitor, tmp_path
):
    page, plan = visitor, find_lesson(1).plan
    names = ["English", "boardlab", "Bootstraps", "Politraces", "Pig", *aliases("Period 3", 1, 2), "Period 3"]

    def english_left():
        return english_in(page.evaluate(ON_SHOW), names)

    page.goto(site.ten)
    assert page.get_attribute("html", "lang") == "es" and not english_left()
    page.get_by_role("link", name="Hoja de trabajo, lección 1", exact=True).click()
    assert "Predice, antes de jugar" in page.inner_text("main")
    page.go_back()
    page.get_by_role("link", name="Abrir nuestra mesa, lección 1", exact=True).click()
    expect(page.locator("#site-title")).to_contain_text("Lección 1")
    with in_language("es"):
        sit_down(page, "Period 3", 2)  # The control, whose rematch is the plan's.
        code, file = play_a_period(page, page, plan, "Period 3", 2, tmp_path)
        press(page, "Back to the game")
    expect(page.locator(".bp-results")).to_contain_text("Denle a su docente este código de resultado")
    assert code == result_code(plan, Period.of(bl.load(file), file.name))
    assert not english_left()

    page.get_by_role("button", name="English").click()
    expect(page.locator("#site-saved")).to_contain_text("Saved in this browser")
    page.reload()
    wait_for_the_panel(page)
    expect(page.locator(".bp-results .bp-code")).to_have_text(code)
    press(page, "Review")
    expect(page.locator(".bp-figure .main-svg").first).to_be_visible()
    in_python = bl.charts.review(bl.review(bl.load(file)), player=aliases("Period 3", 1, 2)[0])
    assert page.get_attribute(".bp-figure", "aria-label") == bl.charts.summary(in_python)
    for label in ("Back to the game", "Rematch", "Play the rematch"):
        press(page, label)
    tap(page, ".boardlab-default")
    expect(page.locator(".bp-seats")).to_be_visible()
    expect(page.locator(".bp-strip")).to_contain_text(plan.games[0].rematch_text)


def test_the_what_if_page_finds_what_python_finds_and_a_sweep_can_be_stopped(site, visitor):
    page = visitor
    page.goto(site.ten)
    page.get_by_role("link", name="What if the rules were different?").click()
    wait_for_the_panel(page)
    page.fill("[name=rule-basic_income]", "1")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".bp-playing")).to_have_text("Played 300 games.")
    expect(page.locator(".bp-figure .main-svg").first).to_be_visible()
    variants = {"Standard rules": {}, "Your rules": {"house_rules": {"basic_income": 1}}}
    in_python = bl.compare("bootstraps", ["careful"] * 4, variants=variants, games=300, seed=0)
    measure = page.locator("[data-do=measure]").input_value()
    drawn = page.locator(".bp-figure").first.get_attribute("aria-label")
    assert drawn == bl.charts.summary(bl.charts.comparison(in_python, measure))

    page.fill("[name=rule-basic_income]", "0")
    games = sweep_and_stop(page.locator(".boardlab"))
    in_python = bl.sweep("bootstraps", ["careful"] * 4, over={"starting_money": [4, 12, 20]}, games=games)
    drawn = page.locator(".bp-figure").get_attribute("aria-label")
    assert drawn == bl.charts.summary(bl.charts.sweep(in_python))


def test_games_that_the_first_release_left_in_a_browser_go_on(site, visitor):
    page, fixtures = visitor, Path(__file__).parents[1] / "fixtures/format-1"
    files = [fixtures / "bootstraps-mid-turn.json", *fixtures.glob("*/for-students/games/*.json")]
    page.goto(site.ten)
    page.evaluate(AS_THE_RELEASE_STORED, {file.name: file.read_text(encoding="utf-8") for file in files})
    for place, offer in (
        ("games/bootstraps/", "[data-do=resume]:has-text('Ana')"),
        ("lessons/1/", "[data-do=go_on]"),
    ):
        page.goto(site.ten + place)
        wait_for_the_panel(page)
        tap(page, offer)
        play_on(page)
        expect(page.locator(".bp-place").first).to_be_visible()


def test_the_front_page_leads_to_games_handouts_and_reports_but_to_no_answers(site, visitor):
    page = visitor
    page.goto(site.address)
    assert page.locator(".games a").all_inner_texts() == [game.title for game in bl.catalog().values()]
    assert PLAN["title"] in page.inner_text(".lessons") and PLAN["title"] in site.said
    page.get_by_role("link", name="Handout").click()
    assert GOAL in page.inner_text("main")
    page.go_back()
    assert not page.locator("a[href*=report]").count()
    page.get_by_role("link", name="For teachers").click()
    page.get_by_role("link", name="Report to project").click()
    page.wait_for_selector(".chart .main-svg")
    assert page.get_by_label("Result code", exact=True).is_visible()
    report = (site.folder / "lessons/11/report.html").read_text(encoding="utf-8")
    assert "secret answer" not in report and len(report) < 500_000


def test_a_site_opened_as_a_file_or_served_wrongly_says_what_it_needs(site, page):
    page.goto((site.folder / "games/pig/index.html").as_uri())
    page.get_by_text("Put the site's folder on a web server").wait_for()
    page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(f"{site.address}games/pig/")
    page.get_by_text("error 404 for pyodide.asm.wasm").wait_for()


def test_a_sites_own_language_comes_before_the_browsers_but_after_a_students_choice(site, page):
    build_site(site.host / "es", [1], reports=False, language="es")
    page.route("**/*.wasm", lambda route: route.fulfill(status=404))
    page.goto(site.ten + "../es/")
    page.get_by_role("link", name="Abrir nuestra mesa").click()
    page.get_by_text("el error 404 al pedir pyodide.asm.wasm").wait_for()
    page.get_by_role("button", name="English").click()
    page.get_by_text("error 404 for pyodide.asm.wasm").wait_for()
    page.get_by_role("link", name="All games and lessons").click()
    page.get_by_role("link", name="Handout").click()
    assert "Luck or choices?" in page.inner_text("h1")


def test_two_tabs_never_write_over_each_others_play(site, page):
    page.goto(site.address)
    page.add_script_tag(path=bl.__path__[0] + "/classroom/site/static/store.js")
    stored = page.evaluate("""async () => {
        await (await openStore("test")).keep("a.json", "begun");
        const first = await openStore("test"), second = await openStore("test");
        await Promise.all([first.keep("a.json", "first 1"), first.keep("a.json", "first 2")]);
        await second.keep("a.json", "second 1");
        await second.keep("a.json", "second 2");
        return (await openStore("test")).saves.map(({ text }) => text).sort();
    }""")
    assert stored == ["first 2", "second 2"]
