import os
import re
import threading

import pytest

import boardlab as bl
from boardlab.charts.experiments import measures
from boardlab.kit import BANK
from boardlab.screens.what_if import trial
from tests.charts.toy import TOY
from tests.panels.driving import sweep_and_stop
from tests.panels.pressing import Page, press, send
from tests.spanish import english_in

pytestmark = pytest.mark.slow
GAMES = bl.catalog()
# With the other rules as they are, these make no difference to games that bots play.
IGNORED = {
    "yes_we_can": {"ending", "minutes", "say_sorry", "students_compute_tax"},
    "politraces": {"tough_debates", "turn_seconds"},
}


def said(panel):
    page = Page(panel)
    return " ".join(
        part.text for style in ("bp-alert", "bp-finding", "bp-remark") for part in page.styled(style)
    )


def run(panel, **typed):
    press(panel, "run", typed={f"rule-{name}": value for name, value in typed.items()})
    return finish(panel)


def finish(panel):
    """As the page's script does."""
    while tick := panel.screen.cue["tick"]:
        send(panel, "tick", tick)
    return said(panel)


def vary(panel, name, place=0, **ends):
    press(panel, "vary", str(place), chosen=name, typed={f"vary-{place}": name})
    press(panel, "keep", typed={f"{end}-{place}": value for end, value in ends.items()})


def progress(panel):
    return Page(panel).styled("bp-playing")[0].text


def test_each_kind_of_control_reaches_the_rules():
    panel = bl.what_if(TOY, ["random"] * 2, games=5)
    run(panel, grant="1,000", toll="off", refund="12.5%", rent="high", savings="3, 4", cap="7")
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


def test_the_seats_and_the_number_of_games_reach_the_run():
    panel = bl.what_if("bootstraps", games=2)
    press(panel, "keep", typed={"players": "2", "seat-1": "gambler"})
    press(panel, "games", chosen="100")
    run(panel, rounds="1")
    assert (panel.comparison.first.players, panel.comparison.games) == (["careful 1", "gambler 1"], 100)


def test_the_answer_is_a_sentence_and_the_measure_changes_with_no_new_run():
    panel = bl.what_if(TOY, games=30)
    press(panel, "try", "grant")
    assert [row.text[:5] for row in Page(panel).styled("bp-changed")] == ["Grant"]
    assert re.match(r"With your rules \(grant: 2\), the chance to win goes .* more than luck", run(panel))
    played = panel.comparison
    press(panel, "measure", chosen="coins")
    assert "That is +6 " in said(panel)
    assert panel.comparison is played
    assert "That is +3 " in run(panel, grant="1")


def test_the_rules_that_were_given_are_on_both_sides():
    panel = bl.what_if(TOY, games=2, house_rules={"grant": 1, "cap": 7})
    assert "These are the starting rules" in run(panel)
    assert "With your rules (cap: not set)" in run(panel, cap="")
    played = {label: runs.box.house_rules for label, runs in panel.comparison.variants.items()}
    assert {label: (rules.grant, rules.cap) for label, rules in played.items()} == {
        "Starting rules": (1, 7),
        "Your rules": (1, None),
    }
    press(panel, "reset")
    assert "These are the starting rules" in run(panel)


def test_a_tax_that_changes_the_length_of_the_game_opens_on_that():
    panel = bl.what_if("yes_we_can", games=30)
    assert re.search(
        r"the average number of rounds goes from .* more than luck", run(panel, public_services="25%")
    )
    press(panel, "measure", chosen="out")  # All but one go out of every game.
    assert "the chance of going out stays as it was" in said(panel)


def test_a_setting_that_bots_ignore_is_named_beside_one_that_works():
    answer = run(bl.what_if("yes_we_can", games=5), higher_taxes="on", minutes="5", students_compute_tax="on")
    assert "In 5 games, this changed nothing (minutes: 5, students compute tax: on)." in answer


@pytest.mark.parametrize(
    ("game", "name"), [(key, name) for key in GAMES for name in GAMES[key].house_rules if name != "labels"]
)
def test_every_house_rule_opens_on_a_measure_that_moved_or_is_said_to_change_nothing(game, name):
    rule = GAMES[game].house_rules[name]
    rarely_matters = name in ("ambition_streak", "addiction_blocks_all_joy", "runoff")
    panel = bl.what_if(game, games=30 if rarely_matters else 6)
    if rule.on is not None:
        press(panel, "try", name)
    other = {"switch": "on", "choice": "".join(rule.choices[-1:]).replace("_", " ")}.get(rule.kind)
    answer = run(panel, **{name: other} if other else {})
    if name in IGNORED.get(game, ()):
        assert "this changed nothing" in answer and "try more games" not in answer
    else:
        before, after = re.search(r"goes from (.*) to (.*)\. That is", answer).groups()
        assert before != after and "changed nothing" not in answer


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
    press(panel, "reset")
    assert cause in run(panel, **typed)
    assert (panel.comparison, Page(panel).styled("bp-figure"), panel.screen.cue["tick"]) == (None, [], 0)


@pytest.mark.parametrize(
    ("error", "words"), [(ValueError("no luck"), "no luck"), (KeyboardInterrupt(), "Stopped")]
)
def test_a_failing_bot_or_a_stop_leaves_the_panel_usable(error, words):
    def clumsy(view, question):
        raise error

    panel = bl.what_if("bootstraps", [clumsy], games=2, house_rules={"rounds": 2})
    assert words in run(panel, basic_income="1")
    press(panel, "keep", typed={"seat-0": "careful"})
    assert "With your rules" in run(panel)


def test_an_early_estimate_comes_first_and_stop_keeps_the_games_so_far():
    panel = bl.what_if(TOY, games=1_000_000)
    panel.controller.cores = 1
    press(panel, "run", typed={"rule-grant": "1"})
    first = panel.controller.trial.games
    assert f"An early estimate, with {first:,} of 1,000,000" in progress(panel)
    assert "very likely between" in said(panel) and "luck" not in said(panel)
    assert panel.comparison is None and len(Page(panel).styled("bp-figure")) == 1
    tick = panel.screen.cue["tick"]
    send(panel, "tick", tick)
    played = panel.controller.trial.games
    send(panel, "tick", tick)  # From a second view of the panel.
    press(panel, "stop", typed={"rule-grant": "5"})
    assert first < played == panel.comparison.games and panel.screen.cue["tick"] == 0
    assert f"Stopped after {played:,} of" in progress(panel) and "(grant: 1)" in said(panel)
    variants = {"Standard rules": {}, "Your rules": {"house_rules": {"grant": 1}}}
    assert panel.comparison.results.equals(
        bl.compare(TOY, ["random"] * 4, variants=variants, games=played).results
    )
    assert len(Page(panel).styled("bp-figure")) == 3


PROCESSES = bl.Game(
    id="processes",
    title="Processes",
    assets=["number"],
    player_counts=[1],
    round_cap=1,
    take_turn=lambda table, player: table.pay(
        BANK, player, "number", table.ask_amount(player, "pid", 0, 999), "pid"
    ),
    house_rules_type=TOY.house_rules_type,
)


@pytest.mark.parametrize(
    ("worth", "can_be_sent", "elsewhere"), [(0, True, True), (0, False, False), (99, True, False)]
)
def test_other_cores_are_used_where_that_pays_and_the_bots_can_go(monkeypatch, worth, can_be_sent, elsewhere):
    monkeypatch.setattr(trial, "WORTH_MORE_CORES", worth)
    monkeypatch.setattr(trial, "FIRST_ESTIMATE", 0)
    held = can_be_sent or threading.Lock()
    panel = bl.what_if(PROCESSES, [lambda view, question: held and os.getpid() % 1000], games=50)
    panel.controller.cores = 2
    run(panel, grant="1")
    results = panel.comparison.first.results
    assert list(results["game"]) == list(range(50))
    assert (set(results["number"]) != {os.getpid() % 1000}) == elsewhere


def test_a_range_of_a_rule_is_a_sweep_with_the_other_changes_on_top():
    panel = bl.what_if(TOY, games=10)
    vary(panel, "refund", From="10%", To="30%", Step="10%")
    assert (
        "disabled"
        in next(e for e in Page(panel).elements if e.attributes.get("name") == "rule-refund").attributes
    )
    vary(panel, "rent", place=1)
    answer = run(panel, grant="1")
    assert answer.startswith(
        "With your rules (grant: 1), from (refund: 10%, rent: low) to (refund: 30%, rent: high),"
    )
    over = {"refund": [0.1, 0.2, 0.3], "rent": ["low", "high"]}
    in_python = bl.sweep(TOY, ["random"] * 4, over=over, house_rules={"grant": 1}, games=10)
    assert panel.comparison.results.equals(in_python.results)
    press(panel, "measure", chosen="coins")
    (figure,) = Page(panel).styled("bp-figure")
    assert figure.attributes["aria-label"] == bl.charts.summary(bl.charts.sweep(in_python, "coins"))
    press(panel, "reset")
    assert "These are the standard rules" in run(panel)


def test_a_sweep_ends_on_the_measure_that_was_being_watched():
    panel = bl.what_if(TOY, games=3)
    vary(panel, "grant", From="0", To="1", Step="1")
    assert "the chance to win goes from" in run(panel)
    assert measures(panel.comparison)[0] != "won"  # Another changed more clearly.


def test_a_number_of_the_edition_can_be_varied():
    panel = bl.what_if("bootstraps", games=4)
    vary(panel, "apartments.basement.rent", From="1", To="4", Step="2")
    assert run(panel).startswith("From (basement rent: 1) to (basement rent: 3), the chance to win")
    assert [runs.box.edition.apartments["basement"].rent for runs in panel.comparison.variants.values()] == [
        1,
        3,
    ]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["bootstraps", "yes_we_can", "politraces"])
def test_a_suggested_range_of_every_kind_can_be_played(game):
    form = bl.what_if(game).controller.form
    # One card stands for its deck, and one home for all homes.
    kinds = {re.sub(r"\.\w+\.", ".", name, count=1): name for name in form.ranges.settings}
    for name in kinds.values():
        form.ranges.choose(0, name)
        assert 2 <= len(trial.Trial(form, 2, 0, 1).setups) <= 9, name


@pytest.mark.parametrize(
    ("ends", "cause"),
    [
        ({"From": "few"}, "Grant (From) needs a whole number"),
        ({"To": "9999"}, "from 0 to 5,000"),
        ({"From": "5", "To": "2"}, "a To that is above its From"),
        ({"Step": "0"}, "a Step above 0"),
        ({"To": "5000", "Step": "1"}, "more than 121 values"),
    ],
)
def test_a_mistake_in_a_range_is_told(ends, cause):
    panel = bl.what_if(TOY, games=2)
    vary(panel, "grant", **ends)
    assert cause in run(panel)


def test_each_game_keeps_its_own_form():
    panel = bl.what_if("bootstraps", games=2)
    press(panel, "game", typed={"rule-rounds": "3"}, chosen="1")
    assert "With your rules (higher taxes: on)," in run(panel, higher_taxes="on")
    press(panel, "game", chosen="0")
    assert panel.comparison is None
    assert "With your rules (rounds: 3)," in run(panel)


@pytest.mark.parametrize("game", GAMES)
def test_each_games_form_has_no_english_in_spanish(game):
    panel = bl.what_if(game, language="es")
    assert english_in(panel.screen.page, ["English", *(each.title for each in GAMES.values())]) == []


def test_a_switch_of_language_keeps_what_was_typed_and_rewords_the_answer():
    panel = bl.what_if("yes_we_can", games=2)
    assert "With your rules (higher taxes: on, tax table: flat rate)," in run(
        panel, higher_taxes="on", tax_table="flat rate"
    )
    played = panel.comparison
    press(panel, "language")
    answer = said(panel)
    assert "Con tus reglas (impuestos más altos: sí, tabla de impuestos: tasa única)," in answer
    assert english_in(answer) == [] and panel.comparison is played
    assert run(panel) == answer
    vary(panel, "sums.start", Step="0")
    assert run(panel).startswith("Cantidades: inicio: “Hasta” debe ser mayor")


def test_a_value_that_the_edition_refuses_is_named_in_either_language():
    panel = bl.what_if("bootstraps", games=2)
    vary(panel, "apartments.basement.rent", From="-3")
    assert "from 0 to 1,000,000, but found -3" in run(panel)
    press(panel, "language")
    assert run(panel) == "No se puede jugar con este valor (sótano renta: -3). Prueba un rango más corto."


def test_a_key_is_not_translated_as_another_word_of_the_same_spelling():
    menu = bl.what_if("bootstraps", language="es").screen.page
    assert "opciones, compartir: alegría" in menu and "opciones, mudarse: alegría" in menu


def test_a_game_without_house_rules_says_so():
    page = Page(bl.what_if("pig"))
    assert "disabled" in page.control("run").attributes and "no house rules" in page.text


@pytest.mark.parametrize(
    "given", [{"game": "chess"}, {"bots": ["nobody"]}, {"games": 0}, {"seed": "x"}, {"language": "xx"}]
)
def test_bad_arguments_are_refused_at_once(given):
    with pytest.raises(bl.BadSetup):
        bl.what_if(**given)


@pytest.mark.browser
def test_a_teacher_changes_a_rule_by_clicking(lab):
    from playwright.sync_api import expect

    cell = "import boardlab as bl\nfrom tests.charts.toy import TOY\nbl.what_if(TOY, games=30)"
    with lab.open(lab.write("what_if/form.ipynb", cell)) as notebook:
        notebook.run_all()
        panel = notebook.locator(".boardlab")
        expect(panel).to_contain_text("in <each> turn")
        panel.get_by_label("Grant", exact=True).fill("$5 & $6")
        expect(panel.locator(".bp-changed")).to_contain_text("Grant")
        panel.get_by_role("button", name="Run").click()
        expect(panel.get_by_role("alert")).to_contain_text("not '$5 & $6'")
        panel.get_by_role("button", name="Try 2").click()
        panel.get_by_role("button", name="Run").click()
        expect(panel.locator(".bp-finding")).to_contain_text("the chance to win goes from")
        panel.get_by_role("combobox", name="Compare").select_option(label="Coins at the end")
        expect(panel.locator(".gtitle").first).to_contain_text("Coins at the end")
        expect(panel.locator(".js-plotly-plot")).to_have_count(3)


@pytest.mark.browser
def test_a_teacher_sweeps_a_number_watches_it_sharpen_and_stops(lab):
    cell = "import boardlab as bl\npanel = bl.what_if('bootstraps')\npanel"
    errors = len(lab.page.errors)  # The page is shared with tests that restart its kernel.
    with lab.open(lab.write("what_if/sweep.ipynb", cell)) as notebook:
        notebook.run_all()
        games = sweep_and_stop(notebook.locator(".boardlab"))
        assert notebook.value("[panel.comparison.games, panel.comparison.over]") == [
            games,
            {"starting_money": [4, 12, 20]},
        ]
        assert lab.page.errors[errors:] == []
