"""A live class as the room sees it: phones, the console and the projector."""

import re
import shutil
import subprocess
import time
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import boardlab as bl
from boardlab.classroom.desk.class_folder import HANDED_IN
from boardlab.classroom.lessons.source import find_lesson, shipped
from tests.browser import PATIENCE, SCREEN, missing
from tests.classroom.days import PLAN, rows_of
from tests.classroom.driving import download, tap
from tests.games.politraces.staging import landing, scene
from tests.live.hosts import Client, free_port, hosting
from tests.live.phones import go_on, keep_playing, pages, seated_at, token
from tests.live.rooms import short_lesson
from tests.panels.driving import axe_source
from tests.panels.test_viewers import election
from tests.spanish import english_in

pytestmark = [pytest.mark.slow, pytest.mark.browser]

TYPED = "<img src=x onerror=alert(1)> & =1+1 costs $5"
NGINX = """daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
  access_log off; client_body_temp_path t; proxy_temp_path t;
  fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
  server {
    listen 127.0.0.1:%d;
    location /school/civics/ { proxy_pass http://127.0.0.1:%d/; proxy_buffering on; }
  }
}"""


@pytest.fixture
def browse(chromium):
    with pages(chromium) as open_page:
        yield open_page


def serious_faults(*screens):
    check = """async () => (await axe.run(document, {iframes: false})).violations
        .filter(rule => ["serious", "critical"].includes(rule.impact))
        .flatMap(rule => rule.nodes.map(node => [rule.id, node.html, node.failureSummary]))"""
    for screen in screens:
        if not screen.evaluate("'axe' in window"):
            screen.evaluate(axe_source())
    return [fault for screen in screens for fault in screen.evaluate(check)]


def test_a_period_goes_from_the_qr_code_to_the_gradebook_on_the_green_buttons(browse, tmp_path):
    with hosting(tmp_path / "Period 3", "--lesson", short_lesson(tmp_path)) as host:
        teacher, projector = browse(host.links.teacher, SCREEN), browse(host.links.projector, SCREEN)
        expect(projector.locator(".bp-qr svg")).to_be_in_viewport(ratio=1)
        ana, ben = (browse(f"http://{projector.inner_text('.bp-link')}") for _ in range(2))
        assert serious_faults(ana, projector) == []
        go_on(ana)
        expect(projector.locator(".bp-count")).to_have_text("1 student in")
        go_on(teacher)
        expect(projector.locator("h2")).to_have_text(PLAN["prediction"])
        ana.get_by_role("button", name="Perhaps").wait_for()
        assert serious_faults(ana, teacher) == []
        tap(ana, "[data-do=predict][data-value='2']")
        go_on(teacher)

        go_on(ben)  # He is late, and still predicts first.
        tap(ben, "[data-do=predict][data-value='0']")
        expect(ben.locator(".boardlab-panel .bp-own")).to_be_visible()
        expect(projector.locator(".bp-charts")).to_contain_text("The gray bands")
        assert serious_faults(ana, ben, teacher, projector) == []
        teacher.get_by_role("button", name="Ring every bell").click()
        for student in (ana, ben):
            keep_playing(student)
        for student in (ana, ben):
            expect(student.locator(".boardlab-over .bp-place").first).to_be_in_viewport()
        expect(projector.locator(".scatterlayer .point").nth(3)).to_be_visible()
        expect(teacher.locator("h2")).to_have_text("1 of 1 table finished")
        assert serious_faults(ana) == []

        go_on(teacher)
        report = projector.frame_locator("iframe")
        expect(report.locator("body")).to_contain_text("1 finished game from Period 3")
        teacher.get_by_role("button", name="Next slide").click()
        expect(report.locator(".shown .chart .main-svg").first).to_be_in_viewport()
        teacher.get_by_role("button", name="Next: write").click()
        ana.locator("textarea").fill(TYPED)
        expect(teacher.locator(".bp-answer")).to_have_text(TYPED)
        ana.get_by_text("What happened in your game").click()
        expect(ana.locator(".bp-line", has_text="Rent is due").first).to_be_visible()
        teacher.get_by_role("button", name="Project it").click()
        expect(projector.locator("blockquote")).to_have_text(TYPED)
        assert serious_faults(ana, teacher, projector) == []
        go_on(teacher)
        rows = rows_of(download(teacher, teacher.get_by_role("button", name="gradebook.csv"), tmp_path))
        assert sorted((row["attendance"], row["predicted"], row["answer"]) for row in rows) == [
            ("late", "yes", ""),
            ("present", "yes", TYPED),
        ]
        assert not ana.evaluate("'Plotly' in window")


def seated_phones(browse, host, count=3):
    return [browse(host.links.students, device=token(seat)) for seat in range(count)]


def test_a_trade_is_offered_on_one_phone_and_accepted_on_another(browse, tmp_path):
    with hosting(seated_at(tmp_path, scene(ana={"money": 3}, ben={"people": 3}))) as host:
        ana, ben, cy = seated_phones(browse, host)
        tap(ana, "[data-value=trade]")
        ana.locator(".bp-sides fieldset").first.locator("[data-by='1']").first.click()
        ana.locator(".bp-promise").fill(TYPED)
        tap(ana, "[data-do=submit]")
        expect(ben.locator(".bp-action")).to_contain_text(TYPED)
        expect(cy.locator(".bp-waiting")).to_contain_text("Waiting for Ben")
        tap(ben, "[data-value=accept]")
        expect(cy.locator(".bp-seat[title=Ben] [aria-label='1 Money']")).to_be_attached()
        expect(ben.locator(".bp-own [aria-label='1 Money']")).to_be_in_viewport()


def test_a_debates_term_is_on_the_speakers_phone_alone_and_all_see_its_clock(browse, tmp_path):
    with hosting(seated_at(tmp_path, landing("debate_1", dice=[1]))) as host:
        ana, ben, _ = seated_phones(browse, host)
        tap(ana, "[data-value=aloud]")
        while not ana.locator(".bp-secret").count():
            go_on(ana)
        term = ana.inner_text(".bp-secret").splitlines()[0]
        expect(ben.locator(".bp-banner [role=timer]:not(.bp-stopped)")).to_be_in_viewport()
        assert term not in Client(host.links.students, token(1)).poll().received
        tap(ana, "button:has-text('Ben got it')")
        expect(ben.locator(".bp-story")).to_contain_text(term)


def test_everybody_has_a_ballot_at_once_and_sees_only_the_totals(browse, tmp_path):
    with hosting(seated_at(tmp_path, election().match)) as host:
        phones = seated_phones(browse, host)
        for phone in phones:
            expect(phone.locator("[data-do=answer][data-value=Ben]")).to_be_in_viewport()
        for phone in reversed(phones):
            tap(phone, "[data-do=answer][data-value=Ben]")
        story = phones[2].locator(".bp-story")
        expect(story.get_by_text("Ben is President")).to_be_in_viewport()
        assert "3 Votes for Ben" in story.inner_text() and "votes for" not in story.inner_text()


def test_two_at_one_table_play_to_the_end_each_in_their_own_language(browse, tmp_path):
    match = bl.start("bootstraps", ["Ana", "Ben"], seed=3, house_rules={"rounds": 1, "retire_money": 1})
    with hosting(seated_at(tmp_path, match)) as host:
        ana = browse(host.links.students, device=token(0), locale="es-MX")
        ben = browse(host.links.students, device=token(1))
        for phone in (ana, ben):
            keep_playing(phone)
        expect(ana.locator(".bp-results h2")).to_have_text(re.compile("¡Gana"))
        expect(ben.locator(".bp-results h2")).to_have_text(re.compile("wins?!"))
        expect(ana.locator(".bp-place").first).to_be_in_viewport()
        assert english_in(ana.content(), ["Ana", "Ben"]) == [] and english_in(ben.content())
        assert (ana.get_attribute("html", "lang"), ben.get_attribute("html", "lang")) == ("es", "en")
        ben.get_by_role("button", name="Español").click()
        expect(ben.locator(".bp-results h2")).to_have_text(re.compile("¡Gana"))
        ben.reload()
        expect(ben.locator(".bp-results h2")).to_have_text(re.compile("¡Gana"))


def pig_for_two(folder):
    """Ana rolls nothing but fours."""
    return seated_at(folder, bl.start("pig", ["Ana", "Ben"], dice=[4] * 9))


def rolls(folder):
    (save,) = (folder / HANDED_IN).glob("*.json")
    return sum(row.kind == "roll" for row in bl.load(save).record.log)


def roll(page):
    tap(page, "[data-do=answer][data-value=roll]")


def test_after_kill_9_the_same_command_brings_every_page_back_with_no_press_lost(browse, tmp_path):
    with hosting(pig_for_two(tmp_path)) as host:
        (ana, ben), links = seated_phones(browse, host, 2), host.links
        teacher, projector = browse(links.teacher, SCREEN), browse(links.projector, SCREEN)
        roll(ana)
        before = rolls(tmp_path)
        host.kill()
        ana.click("[data-do=answer][data-value=roll]")  # This one has to wait for the host.
        for page in (ana, ben, teacher, projector):
            expect(page.locator(".bp-silence")).to_contain_text("Reconnecting")
        host.start()
        assert host.links == links
        for page in (ana, ben, teacher, projector):
            expect(page.locator(".bp-silence")).to_be_empty()
        expect(ben.locator(".bp-story li", has_text="rolls")).to_have_count(before + 1)
        assert rolls(tmp_path) == before + 1
        teacher.get_by_role("button", name="Pause everybody").click()
        expect(ana.locator("h2")).to_have_text("Paused")
        expect(projector.locator("header")).to_contain_text("Paused")


def test_a_student_who_is_reading_the_rules_is_called_back_for_their_move(browse, tmp_path):
    with hosting(pig_for_two(tmp_path)) as host:
        ana, ben = seated_phones(browse, host, 2)
        ben.get_by_role("button", name="Rules").click()
        expect(ben.locator(".bp-sheet")).to_be_visible()
        way_back = ben.get_by_role("button", name="It is your move")
        expect(way_back).to_have_count(0)
        tap(ana, "[data-do=answer][data-value=hold]")
        expect(way_back).to_be_in_viewport(ratio=1)
        way_back.click()
        expect(ben.locator(".boardlab-default")).to_be_visible()


def test_a_seat_outlasts_a_reload_a_second_tab_a_lost_reply_and_a_minute_offline(browse, tmp_path):
    with hosting(pig_for_two(tmp_path)) as host:
        ana, ben = seated_phones(browse, host, 2)
        story, before = ben.locator(".bp-story li", has_text="rolls"), rolls(tmp_path)
        ana.reload()
        roll(ana)
        tab = ana.context.new_page()
        tab.goto(ana.url)
        tab.wait_for_selector("[data-value=roll]")
        roll(tab)
        expect(ana.locator(".bp-story li", has_text="rolls")).to_have_count(before + 2)
        tab.close()

        def lose_the_reply(route):
            route.fetch()
            route.abort()

        ana.route("**/press", lose_the_reply, times=1)
        with ana.expect_response("**/press"):  # The page has sent the press a second time.
            ana.click("[data-do=answer][data-value=roll]")
        assert rolls(tmp_path) == before + 3
        expect(ana.locator(".bp-story li", has_text="rolls")).to_have_count(before + 3)

        ana.context.set_offline(True)
        ana.click("[data-do=answer][data-value=roll]")
        expect(ana.locator(".bp-silence")).to_contain_text("Reconnecting")
        ana.wait_for_timeout(60_000)
        assert rolls(tmp_path) == before + 3
        ana.context.set_offline(False)
        expect(story).to_have_count(before + 4)
        expect(ana.locator(".bp-silence")).to_be_empty()


def test_a_page_from_another_origin_cannot_press_even_with_the_token(browse, tmp_path):
    with hosting(pig_for_two(tmp_path / "ours")) as host, hosting(tmp_path / "other") as other:
        press = Client(host.links.students, token(0)).poll().usual_press
        elsewhere = browse(other.links.students)
        elsewhere.route("**/blank", lambda route: route.fulfill(body="With no policy of its own"))
        elsewhere.goto(f"{other.links.students}blank")
        before = {path: path.read_bytes() for path in host.folder.rglob("*.json")}
        attempt = """([address, press, device]) => Promise.allSettled(["cors", "no-cors"].map((mode) => {
            const headers = { "X-Boardlab-Device": device };
            return fetch(address, { method: "POST", mode, headers, body: JSON.stringify(press) });
        }))"""
        given = [f"{host.links.students}press", press, token(0)]
        elsewhere.evaluate(attempt, given)
        assert before == {path: path.read_bytes() for path in before}
        browse(host.links.students).evaluate(attempt, given)
        assert before != {path: path.read_bytes() for path in before}, "From the class's own page it counts."


@contextmanager
def nginx(folder, port, host_port):
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx") or missing("There is no nginx.")
    (folder / "nginx.conf").write_text(NGINX % (port, host_port), encoding="utf-8")
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            deadline = time.monotonic() + PATIENCE
            while not (folder / "nginx.pid").exists():
                assert proxy.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            yield
        finally:
            proxy.terminate()


def test_it_works_behind_nginx_under_a_path_prefix(browse, tmp_path):
    port, host_port = free_port(), free_port()
    public = f"http://127.0.0.1:{port}/school/civics"
    options = ("--lesson", short_lesson(tmp_path), "--port", host_port, "--public-url", public)
    with hosting(tmp_path / "class", *options) as host, nginx(tmp_path, port, host_port):
        assert all(link.startswith(public) for link in host.links)
        ana = browse(host.links.students.rstrip("/"))
        teacher, projector = browse(host.links.teacher, SCREEN), browse(host.links.projector, SCREEN)
        go_on(ana)
        go_on(teacher)
        ana.get_by_role("button", name="Perhaps").click()
        go_on(teacher)
        teacher.get_by_role("button", name="Ring every bell").click()
        keep_playing(ana)
        expect(ana.locator(".boardlab-over .bp-place").first).to_be_in_viewport()
        teacher.get_by_role("button", name="Next: discuss").click()
        teacher.get_by_role("button", name="Next slide").click()
        expect(projector.frame_locator("iframe").locator(".shown .main-svg").first).to_be_in_viewport()


def test_five_clicks_in_jupyter_reach_the_qr_code_and_the_next_cell_charts_the_class(lab, browse):
    shutil.copytree(shipped("notebooks"), lab.root / "live")
    with lab.open("live/start-here.ipynb") as start:
        start.locator("a", has_text="Run a class").first.click()
        expect(lab.page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("run-a-class")
        with lab.open("live/run-a-class.ipynb") as notebook:
            lab.page.get_by_role("menuitem", name="Run", exact=True).click()
            lab.page.locator("#jp-mainmenu-run").get_by_text("Run All Cells", exact=True).click()
            first = notebook.locator(".boardlab-default", has_text="Start a live class")
            expect(first).to_be_in_viewport()
            first.click()
            try:
                # The button beside it also opens the class to the room, which a test must not do.
                with lab.page.context.expect_page() as opened:
                    notebook.locator("a", has_text="Show the projector").click()
                expect(opened.value.locator(".bp-qr svg")).to_be_in_viewport()
                ana = browse(f"http://{opened.value.inner_text('.bp-link')}")
                opened.value.close()
                go_on(ana)
                alias = re.fullmatch("You are (.*)", ana.inner_text("h2"))[1]
                expect(notebook.locator(".bp-student")).to_have_text(alias)
                go_on(notebook)
                ana.get_by_role("button", name=find_lesson(1).plan.options[0]).click()
                go_on(notebook)

                notebook.start("import time; time.sleep(600)")  # A busy kernel stalls nobody.
                keep_playing(ana)
                expect(ana.locator(".bp-round")).to_contain_text("Round 2")
                lab.command("kernelmenu:interrupt")
                assert notebook.value("desk.results().player.tolist()") == [alias]
                assert notebook.value("[len(desk.matches), desk.history().table[0]]") == [1, "Table 1"]
                notebook.run_cell(-1)
                expect(notebook.locator(".js-plotly-plot .main-svg").first).to_be_visible()
            finally:
                notebook.python("desk.stop()")
            notebook.locator("button", has_text="Score the answers at your desk").click()
            expect(notebook.locator(".bp-students")).to_contain_text(alias)
