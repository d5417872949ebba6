import html
import re

import ipywidgets
import pytest

import boardlab as bl
from tests.charts.toy import TOY

pytestmark = pytest.mark.slow


def said(panel):
    return html.unescape(re.sub("<[^>]*>", "", panel._message.value))


def run(panel, **typed):
    for name, value in typed.items():
        panel.rules[name].field.value = value
    panel.run_button.click()
    return said(panel)


def test_each_kind_of_control_reaches_the_rules():
    panel = bl.what_if(TOY, ["random"] * 2, games=5)
    run(panel, grant="1,000", toll=False, refund="12.5%", rent="high", savings="3, 4", cap="7")
    standard, changed = (vars(runs.box.house_rules) for runs in panel.comparison.variants.values())
    assert changed == {
        "grant": 1000,
        "toll": False,
        "refund": 0.125,
        "rent": "high",
        "savings": (3, 4),
        "cap": 7,
    }
    assert standard == vars(TOY.house_rules_type())


def test_the_answer_is_a_sentence_and_the_measure_changes_with_no_new_run():
    panel = bl.what_if(TOY, games=30)
    panel.rules["grant"].suggest.click()
    assert re.match(r"With your rules \(grant: 2\), the chance to win goes .* more than luck", run(panel))
    played, panel.measure.value = panel.comparison, "coins"
    assert "That is +6 " in said(panel)
    assert panel.comparison is played


def test_the_rules_that_were_given_are_on_both_sides():
    panel = bl.what_if(TOY, games=2, house_rules={"grant": 1, "cap": 7})
    assert "These are the starting rules" in run(panel)
    assert "With your rules (cap: not set)" in run(panel, cap="")
    played = {label: runs.box.house_rules for label, runs in panel.comparison.variants.items()}
    assert {label: (rules.grant, rules.cap) for label, rules in played.items()} == {
        "Starting rules": (1, 7),
        "Your rules": (1, None),
    }
    panel.reset_button.click()
    assert panel.rules["cap"].value == 7


def test_a_rule_that_changes_nothing_is_said_to():
    assert "stays as it was" in run(bl.what_if(TOY, games=5), cap="1")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({}, "These are the standard rules"),
        ({"grant": "<b>two</b>"}, "Grant needs a whole number, not '<b>two</b>'"),
        ({"grant": "9999"}, "from 0 to 5,000"),
        ({"refund": "50"}, "a share from 0% to 100%"),
        ({"savings": "1 2 3"}, "3 numbers for 4 seats"),
    ],
)
def test_a_mistake_is_told_in_the_panel_and_clears_the_old_answer(typed, cause):
    panel = bl.what_if(TOY, games=2)
    assert "With your rules" in run(panel, grant="1")
    panel.reset_button.click()
    assert cause in run(panel, **typed)
    assert (panel.comparison, panel._charts.outputs, panel.run_button.disabled) == (None, (), False)


@pytest.mark.parametrize(
    ("error", "words"), [(ValueError("no luck"), "no luck"), (KeyboardInterrupt(), "Stopped")]
)
def test_a_failing_bot_or_a_stop_leaves_the_panel_usable(error, words):
    def clumsy(view, question):
        raise error

    panel = bl.what_if("bootstraps", [clumsy], games=2, house_rules={"rounds": 2})
    assert words in run(panel, basic_income="1")
    panel.seats[0].value = "careful"
    assert "With your rules" in run(panel)


def test_every_game_runs_from_its_form_and_widgets_are_reused():
    panel, made = bl.what_if(games=2), []
    games = [game for game in bl.catalog().values() if game.house_rules]
    for game in games:
        panel.game.value = game
        next(control for control in panel.rules.values() if control.rule.kind == "switch").field.value ^= True
        assert run(panel).startswith("With your rules")
    ipywidgets.Widget.on_widget_constructed(made.append)
    try:
        panel.game.value = games[0]
        assert run(panel).startswith("With your rules")
    finally:
        ipywidgets.Widget.on_widget_constructed(None)
    assert made == []


def test_a_game_without_house_rules_says_so():
    panel = bl.what_if("pig")
    assert (panel.run_button.disabled, "no house rules" in said(panel)) == (True, True)


@pytest.mark.parametrize("given", [{"game": "chess"}, {"bots": ["nobody"]}, {"games": 0}, {"seed": "x"}])
def test_bad_arguments_are_refused_at_once(given):
    with pytest.raises(bl.BadSetup):
        bl.what_if(**given)


@pytest.mark.browser
def test_a_teacher_changes_a_rule_by_clicking(lab):
    from playwright.sync_api import expect

    cell = "import boardlab as bl\nfrom tests.charts.toy import TOY\nbl.what_if(TOY, games=30)"
    with lab.open(lab.write("what_if/form.ipynb", cell)) as notebook:
        notebook.run_all()
        panel = notebook.locator(".bl-what-if")
        expect(panel).to_contain_text("in <each> turn")
        panel.get_by_label("Grant", exact=True).fill("$5 & $6")
        panel.get_by_role("button", name="Run").click()
        expect(panel.get_by_role("alert")).to_contain_text("not '$5 & $6'")
        panel.get_by_role("button", name="Try 2").click()
        panel.get_by_role("button", name="Run").click()
        expect(panel.get_by_role("status")).to_contain_text("the chance to win goes from")
        # ipywidgets writes no-break spaces, which an older Playwright does not take for plain ones.
        panel.get_by_label("Compare").select_option(label="Coins at the end".replace(" ", "\xa0"))
        expect(panel.locator(".gtitle").first).to_contain_text("Coins at the end")
        expect(panel.locator(".js-plotly-plot")).to_have_count(3)
