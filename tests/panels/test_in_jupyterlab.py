"""Whole games and every kind of question, by mouse and by keyboard, in real JupyterLab."""

import shutil

import pytest

from boardlab.classroom.lessons.source import shipped
from boardlab.screens.bot_names import MARK
from tests.panels.driving import axe_source, open_table

expect = pytest.importorskip("playwright.sync_api").expect
pytestmark = [pytest.mark.browser, pytest.mark.slow]

HOSTILE = ["<b>Al</b>", "$5 & $6", "O'Neil", "李雷", "W" * 40]
TRADE = "scene(ana={'money': 3}, ben={'people': 3}, cy={'connections': 3})"
# Controls that are cut off or covered, and parts that spill over their boxes.
MISFITS = """panel => [
    ...[...panel.querySelectorAll(".bp-action :is(button, input, select), .bp-at-bar button, .bp-seat")]
        .filter(control => control.checkVisibility({visibilityProperty: true})).filter(control => {
            const {left, right, top, bottom} = control.getBoundingClientRect();
            return [[(left + right) / 2, top + 2], [(left + right) / 2, bottom - 2]]
                .some(([x, y]) => !control.contains(document.elementFromPoint(x, y)));
        }),
    ...[...panel.querySelectorAll(".bp-screen, .bp-at-bar, .bp-action, .bp-story, .bp-seats, .bp-scroll")]
        .filter(part => part.scrollWidth > part.clientWidth + 1),
].map(part => part.outerHTML.slice(0, 120))"""


@pytest.fixture(scope="module")
def table(lab):
    errors = len(lab.page.errors)
    with open_table(lab, "panels/play.ipynb") as opened:
        yield opened
    assert not lab.page.outside
    assert not lab.page.errors[errors:]


def misfits(table):
    panel = table.locator(".boardlab-panel")
    panel.evaluate("panel => panel.scrollIntoView({block: 'nearest'})")
    panel.evaluate("() => new Promise(requestAnimationFrame)")
    return panel.evaluate(MISFITS)


def test_bootstraps_is_set_up_in_the_form_and_played_to_its_end_while_the_chart_follows(table):
    table.play("bl.play(seed=3)")
    table.locator("[name='name/0']").fill("Ana")
    table.locator("[name='seat/1']").select_option("bot/careful")
    table.click()
    table.wait_for_bots().click_until("[data-do=answer][data-value=crime]")
    assert not misfits(table)
    plot = table.locator(".bp-plot .main-svg").first.element_handle()
    table.click_until()
    wealth = table.value("bl.charts.lines(bl.load(panel.path), 'wealth').series")
    assert table.charted(len(wealth["Ana"])) == {"Ana": wealth["Ana"], f"Bolt{MARK}": wealth["careful 1"]}
    assert plot.evaluate("svg => svg.isConnected"), "The chart must be updated, not drawn anew."
    expect(table.locator(".bp-place")).to_have_count(2)
    assert table.value("[panel.match.is_over, panel.match.frame.round]") == [True, 7]


def test_yes_we_can_ends_by_elimination_after_a_button_is_placed_on_the_board(table):
    table.python("""
def poor(table):
    for player in table.players:
        hold(table, player, money=12_000)
""")
    table.play("bl.play(staged('yes_we_can', ['Ana', 'Ben'], poor, dice=[1]), save=False)")
    table.choose("one_die")
    table.click_until(".bl-pickable")
    assert not misfits(table)
    table.click(".bl-pickable[data-cell='mar_6']")
    assert ["mar_6", "Ana"] in table.value(
        "[(mark.cell, mark.owner) for mark in panel.match.frame.scene.marks]"
    )
    table.click_until()
    assert table.value("[len(panel.match.frame.out), len(panel.match.winners)]") == [1, 1]


def test_the_tax_table_keeps_its_rows_in_the_rules(table):
    table.play("bl.play('yes_we_can', ['Ana', 'Ben'], save=False)")
    rows = [row.strip() for row in table.value("panel.match.box.rule('tax').text").splitlines()]
    table.locator("[data-do=sheet][data-value=rules]").click()
    assert len(rows) > 1
    assert table.locator(".bp-rules dd").filter(has_text=rows[0]).inner_text().splitlines() == rows


def test_yes_we_can_ends_when_the_clock_in_the_browser_runs_out(table):
    table.play("bl.play('yes_we_can', ['Ana', 'Ben'], house_rules={'ending': 'time', 'minutes': 1}, seed=1)")
    table.python("panel.match.classroom['clock'] = {'game': 58}; panel.refresh()")
    expect(table.locator("[data-clock=game]")).to_have_text("0:02")
    table.click()
    expect(table.locator(".bp-at-bar")).to_contain_text("Time is called")
    table.click_until()
    assert table.value("[panel.match.frame.round, panel.match.frame.out]") == [1, {}]


def test_two_people_make_a_trade(table):
    table.play(f"bl.play({TRADE}, save=False)")
    table.choose("trade")
    table.locator(".bp-chip", has_text="Cy").click()
    table.locator("[aria-label='More: Money']").dblclick()
    table.locator("[name='take1/connections']").fill("1")
    table.locator("[name=promise]").fill("1 <i>vote</i> for you")
    assert not misfits(table)
    table.type("Enter")
    expect(table.locator(".bp-banner .bp-name")).to_have_text("Cy")
    expect(table.locator(".bp-action")).to_contain_text("1 <i>vote</i> for you")
    table.choose("accept")
    assert table.value("held(panel.match, 'Cy')") == {"money": 2, "connections": 2}


def test_a_debate_keeps_its_term_hidden_and_ends_by_its_clock(table):
    table.play("bl.play(landing('debate_1', dice=[1]), save=False)")
    table.choose("aloud")
    table.click_until(".bp-cover")
    expect(table.locator(".bp-secret .bp-words")).to_have_count(0)
    table.click("[data-do=uncover][data-value='1']")
    expect(table.locator(".bp-secret .bp-words")).to_be_hidden()
    table.locator(".bp-on-request summary").click()
    expect(table.locator(".bp-on-request .bp-words")).to_be_hidden()
    table.page.keyboard.down("p")
    expect(table.locator(".bp-on-request .bp-words")).to_be_visible()
    expect(table.locator(".bp-secret .bp-words")).to_be_visible()
    table.page.keyboard.up("p")
    expect(table.locator(".bp-secret .bp-words")).to_be_hidden()
    assert not misfits(table)
    table.type("1")
    table.type("2")
    table.python(
        "clock = panel.match.classroom['clock']; clock.update(dict.fromkeys(clock, 59)); panel.draw()"
    )
    expect(table.locator(".bp-prompt")).to_contain_text("Time is up")
    table.type("1")
    assert table.value("[held(panel.match, name)['votes'] for name in panel.match.players]") == [3, 2, 1]


def test_a_debt_is_met_by_a_trade_in_mid_turn_and_paid_as_a_bundle(table):
    table.play("bl.play(landing('hospital', dice=[6], ben={'people': 3}), save=False)")
    assert table.value("panel.match.question.topic") == "debt"
    table.choose("trade")
    table.locator("[name='take0/people']").fill("3")
    table.click("[data-do=submit]")
    table.choose("accept")
    table.locator("[name='give/money']").fill("1")
    table.locator("[name='give/people']").fill("2")
    expect(table.locator(".bp-total.bp-wrong")).to_contain_text("Chosen: 3.")
    table.locator("[aria-label='Less: People']").click()
    table.click()
    assert table.value("held(panel.match, 'Ana')") == {"people": 2}


def test_an_election_has_secret_ballots_and_ends_with_the_places(table):
    seats = "ana=candidate(20, 'auction'), ben=candidate(20, 'auction'), dice=[1] * 9, rules={'rounds': 1}"
    table.play(f"bl.play(scene({seats}), save=False)")
    for voter, choice in [("Ana", "Ana"), ("Ben", "Ben"), ("Cy", "Ben")]:
        table.click_until(".bp-cover")
        expect(table.locator(".bp-cover")).to_contain_text(f"for {voter} alone")
        expect(table.locator(".bp-story")).not_to_contain_text("votes for")
        table.click()
        table.choose(choice)
    table.choose("Cy")
    expect(table.locator(".bp-place .bp-name")).to_have_text(["Ben", "Cy", "Ana"])
    expect(table.locator(".bp-place").first).to_contain_text("President")


def test_a_whole_game_by_keyboard_with_every_event_announced(table):
    table.play("bl.play('bootstraps', ['Ana'], ['careful'], house_rules={'rounds': 2}, seed=3, save=False)")
    table.wait_for_bots()
    table.locator(".bp-voice").evaluate("""voice => {
        window.heard = "";
        new MutationObserver(changes => changes.forEach(
            change => change.addedNodes.forEach(node => { heard += node.textContent; })
        )).observe(voice, {childList: true});
    }""")
    start = table.value("panel.match.frame.logged")
    table.locator("[data-do=sheet][data-value=rules]").focus()
    table.page.keyboard.press("Enter")
    expect(table.locator(".bp-sheet h2")).to_be_focused()
    table.page.keyboard.press("Escape")
    expect(table.default).to_be_focused()
    while not table.is_over:
        expect(table.locator(":is(.boardlab-default, [data-focus]):focus")).to_have_count(1)
        if table.locator("[data-do=answer][data-value=pass]").count():
            table.page.keyboard.press("Shift+Tab")
        table.type("Enter")
    expect(table.locator(".bp-results h2")).to_be_focused()
    assert "pass" not in table.answers()
    heard = table.page.evaluate("heard")
    assert [
        line
        for line in table.value("[panel.match.text_of(row) for row in panel.match.record.log]")[start:]
        if line.replace("careful 1", f"Bolt{MARK}") not in heard
    ] == []


def test_bots_play_by_themselves_and_stop_for_a_person(table):
    table.play("bl.play('pig', ['Ana'], ['hold_at_20'], dice=[1, 6, 1, 5], save=False)")
    table.locator("[data-do=sheet][data-value=table]").click()
    table.locator("[data-do=pace]").select_option("Fast")
    for _ in range(3):
        table.click()
    expect(table.locator(".bp-story")).to_contain_text("Round 2: Ana is up.")
    expect(table.default).to_have_text("Roll")
    expect(table.locator(".bp-story")).to_contain_text("Bolt 🤖 rolls a 6")
    expect(table.locator(".bp-story")).not_to_contain_text("rolls a 5")


def test_hostile_names_stay_text_and_break_no_layout(table):
    table.play(
        f"bl.play('politraces', {HOSTILE!r}, house_rules={{'quick_start': True}}, seed=1, guided=False)"
    )
    table.click_until("[data-do=answer][data-value=trade]")
    table.choose("trade")
    assert sorted(table.locator(".bp-seat .bp-name").all_text_contents()) == sorted(HOSTILE)
    assert not misfits(table)
    table.python("panel.match.call_time()")
    table.python("while panel.match.question: panel.match.answer(panel.match.question.default)")
    expect(table.locator(".bp-place")).to_have_count(5)
    assert sorted(table.locator(".bp-place .bp-name").all_text_contents()) == sorted(HOSTILE)
    assert not misfits(table)
    table.locator(".bp-tab[data-do=enlarge]").click()
    expect(table.locator(".bp-plot .legendtext")).to_have_text(HOSTILE)
    assert not table.locator(".boardlab-panel :is(mjx-container, .MathJax, b:text-is('Al'))").count()


@pytest.mark.parametrize("screen", [(1366, 625), (1024, 768), (1920, 1080)], ids=str)
def test_a_full_table_can_act_without_scrolling_on_other_screens(table, screen):
    table.play("bl.play(staged('bootstraps', list('ABCDEFGH')), save=False)").click_until(
        "[data-value=crime]"
    )
    table.page.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    try:
        table.page.wait_for_timeout(600)
        assert not misfits(table)
    finally:
        table.page.set_viewport_size({"width": 1366, "height": 768})


def test_large_controls_leave_the_chart_in_sight_or_one_press_away(table):
    table.play("bl.play('bootstraps', ['Ana', 'Ben'], seed=3, save=False)").click_until("[data-value=crime]")
    expect(table.locator(".bp-snug ~ .bp-plot .main-svg").first).to_be_visible()
    table.play("bl.play(scene(ana=dict.fromkeys(bl.catalog()['politraces'].assets, 3)), save=False)")
    table.choose("trade")
    table.locator("[name=promise]").fill("half typed")
    table.page.set_viewport_size({"width": 1366, "height": 540})
    try:
        table.locator(".bp-see-chart").click()
        expect(table.locator("[data-mode=enlarged] .main-svg").first).to_be_visible()
        expect(table.locator("[name=promise]")).to_have_value("half typed")
        expect(table.locator(".bp-tab[data-do=enlarge]")).to_be_focused()
    finally:
        table.page.set_viewport_size({"width": 1366, "height": 768})


def test_the_board_is_updated_in_place_to_just_what_python_drew(table):
    table.play("bl.play('yes_we_can', ['Ana', 'Ben'], seed=3, save=False)")
    felt = table.locator(".bl-felt").element_handle()
    table.click_until(".bl-footprint")
    same = """(shown, html) => {
        const drawn = shown.cloneNode();
        drawn.innerHTML = html;
        return drawn.isEqualNode(shown);
    }"""
    for _ in range(6):
        table.click()
        assert table.locator(".bp-at-board").evaluate(same, table.value("panel.screen.board"))
    assert felt.evaluate("felt => felt.isConnected")


@pytest.mark.parametrize("theme", ["Dark", "Light"])
def test_axe_finds_nothing_serious(table, lab, theme):
    table.page.evaluate(axe_source())
    lab.theme(theme)
    table.page.emulate_media(reduced_motion="reduce")
    found = []

    def check():
        found.extend(
            table.locator(".boardlab-panel").evaluate("""async panel => (await axe.run(panel)).violations
                .filter(rule => ["serious", "critical"].includes(rule.impact))
                .flatMap(rule => rule.nodes.map(node => [rule.id, node.html, node.failureSummary]))""")
        )

    table.play("bl.play()")
    check()
    table.play("bl.play('bootstraps', ['Ana', 'Ben'], house_rules={'rounds': 1}, seed=3, save=False)")
    check()
    table.click_until("[data-do=answer][data-value=crime]")
    check()
    table.click_until()
    table.charted(3)
    check()
    table.play(f"bl.play({TRADE}, save=False)").choose("trade")
    table.locator("[data-do=sheet][data-value=table]").click()
    table.locator(".bp-sheet").wait_for()
    check()
    table.play("bl.play(landing('debate_1', dice=[1]), save=False)").choose("aloud")
    table.click_until(".bp-secret")
    check()
    assert found == []


def test_no_style_of_the_notebook_reaches_into_a_panel(table):
    looks = """panel => [...panel.querySelectorAll(":not(svg *, .js-plotly-plot *)")].map(part => {
        const style = getComputedStyle(part);
        return ["float", "width", "padding", "color", "font", "letter-spacing"].map(key => style[key]).join();
    })"""
    table.play("bl.play('bootstraps', ['Ana', 'Ben'], save=False)")
    table.locator("[data-do=sheet][data-value=rules]").click()
    title = table.locator(".bp-rules dt", has_text="Expenses")
    assert title.evaluate("title => title.offsetWidth === title.nextElementSibling.offsetWidth")
    before = table.locator(".boardlab-panel").evaluate(looks)
    theme = table.page.add_style_tag(
        content="""body .jp-Notebook .jp-Cell .jp-OutputArea :is(dt, dd, p, button, li, b, h2, span) {
            float: left; padding: 9px; color: red; font: italic 30px serif; letter-spacing: 3px; }"""
    )
    try:
        assert table.locator(".boardlab-panel").evaluate(looks) == before
    finally:
        theme.evaluate("theme => theme.remove()")


def test_keys_play_the_game_after_a_click_on_plain_text_and_edit_no_cell(table):
    table.play("bl.play('pig', ['Ana', 'Ben'], dice=[4, 5], save=False)")
    code = table.locator(".cm-content").inner_text()
    while not table.locator("[data-do=answer]").count():
        table.locator(".bp-title").click()
        table.type("Enter")
    table.locator(".bp-prompt").click(position={"x": 5, "y": 5})
    table.type("2")
    assert (table.answers(), table.locator(".cm-content").inner_text()) == (["roll"], code)


@pytest.mark.parametrize(
    "path", sorted(shipped("notebooks").glob("play-*.ipynb")), ids=lambda path: path.stem
)
def test_after_run_all_a_play_notebooks_first_button_is_in_view_and_in_focus(table, lab, path):
    shutil.copy(path, lab.root)
    try:
        with lab.open(path.name) as notebook:
            notebook.run_all()
            notebook.page.wait_for_timeout(1500)  # For any scrolling of JupyterLab's own to come.
            expect(notebook.locator(".boardlab-default")).to_be_focused()
            expect(notebook.locator(".boardlab-default")).to_be_in_viewport(ratio=1)
    finally:
        table.notebook.show()


def test_a_simulation_shows_a_bar_until_the_stop_button_ends_it(table):
    table.notebook.set_cells(
        "import boardlab as bl\nbl.simulate('pig', ['random'] * 2, games=10_000_000, progress=True)"
    )
    table.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-all-cells'); }")
    try:
        expect(table.locator(".progress-bar")).to_be_attached()
        expect(table.locator(".jp-OutputArea")).to_contain_text("/10000000")
    finally:
        table.notebook.lab.command("notebook:interrupt-kernel")
    expect(table.locator(".jp-OutputArea")).to_contain_text("KeyboardInterrupt")
    expect(table.locator(".progress-bar")).to_be_hidden()
