"""The printed rules, as somebody reads them who has only the paper."""

import re
from html import unescape
from itertools import product
from pathlib import Path

import networkx as nx
import pytest

import boardlab as bl
from boardlab.classroom.lessons.treatments import Outcome
from boardlab.classroom.paper.printing import print_html
from boardlab.engine.jump_rolls import roll_for_jumps
from boardlab.engine.opening import open_box
from boardlab.kit import Game
from boardlab.language import language_codes
from boardlab.library import find_game
from tests.drawing.samples import GAMES, box_of

OLD_EDITIONS = Path(__file__).parents[1] / "fixtures/format-1"
SMALLEST_TYPE = """parts => Math.min(...parts
  .filter(part => [...part.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim()))
  .map(part => parseFloat(getComputedStyle(part).fontSize) * 0.75))"""


def rules_of(box):
    return unescape(print_html(box).partition('<section class="rules')[2])


def explained(box):
    """The text under each name in the reference's lists of cells."""
    lists = "".join(re.findall(r'<ul class="cells">(.*?)</ul>', rules_of(box), re.DOTALL))
    entries = re.findall(r"<b>(.*?)\.?</b> (.*?)</li>", lists, re.DOTALL)
    return {name: text for names, text in entries for name in names.split(", ")}


def everything_on(game):
    offered = find_game(game).house_rules
    switches = {name: True for name, rule in offered.items() if rule.default is False}
    return switches | {name: rule.on for name, rule in offered.items() if rule.on} | {"labels": "classroom"}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", ["standard", "every house rule", "older edition"])
def test_every_cell_is_explained_under_the_name_on_the_board(game, kind):
    edition = OLD_EDITIONS / f"{game}.toml" if kind == "older edition" else None
    box = box_of(game, edition, **everything_on(game) if kind == "every house rule" else {})
    texts = explained(box)
    assert set(texts) == set(box.board.labels.values())
    assert [name for name, text in texts.items() if len(text.split()) < 4] == []
    assert "<h2>Set up</h2>" in rules_of(box)
    assert re.findall(r"\{\w+.*?\}|\bNone\b", rules_of(box)) == []


def test_politraces_explains_what_the_screen_would_do_unasked():
    box = box_of("politraces")
    rules, cells = rules_of(box), explained(box)
    assert "miss your next turn" in cells["Exhibition"]
    assert "1 or 4 is the next sector" in cells["Forum"]
    assert "1 or 2 is the next sector" in explained(box_of("politraces", harder_dice=True))["Another Sector"]
    assert "the number of the term" in cells["Debate"]
    for words in ("Start of your sector", "Connections for the Public Official", "Take the Oil Derrick out"):
        assert words in rules
    assert all(topic in rules for card in box.edition.institutions.values() for topic in card.topics)
    assert "quiz" not in rules.lower()


def test_the_printed_quick_start_of_politraces_is_the_position_that_the_rules_deal():
    match = bl.start("politraces", ["Ana", "Ben", "Cy"], house_rules={"quick_start": True, "fee": 6}, seed=1)
    match.answer(match.question.default)
    *others, own = sorted(list(match.holdings[match.progress.table.order[-1].name].values())[:4])
    rules = rules_of(match.box)
    assert f"Take {own} of your own resource, {others[0]} of each other resource, and 10 Votes" in rules
    assert f"Vote after round {match.progress.table.last_round} " in rules
    assert "Start of your sector" not in rules


def test_a_job_is_explained_from_the_editions_own_numbers():
    assert "Roll a 1: 2 money.\nRoll a 2: 3 money." in explained(box_of("bootstraps"))["Courier"]
    mine = box_of("bootstraps", {"jobs": {"welder": {"tips": [0, 0, 0, 0, 0, 9]}}})
    assert "Roll a 6: 15 money." in explained(mine)["Welder"]
    assert "lay the top three face up" in rules_of(mine)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "name", "value", "words"),
    [
        ("bootstraps", "rent_cap", 0, "more than 0 money in rent"),
        ("bootstraps", "basic_income", 2, "basic income of 2 money"),
        ("bootstraps", "starting_money", [5, 20], "5 for seat 1, 20 for seat 2"),
        ("yes_we_can", "public_services", 0.25, "split 25% of"),
        ("yes_we_can", "well_rested", True, "Well rested"),
        ("yes_we_can", "ending", "time", "timer for 20 minutes"),
        ("politraces", "investments", True, "Investment"),
        ("politraces", "runoff", True, "top two"),
        ("politraces", "vote_price", None, "not for sale"),
    ],
)
def test_a_house_rule_is_printed_only_when_it_is_on(game, name, value, words):
    assert words not in rules_of(box_of(game))
    assert words in rules_of(box_of(game, **{name: value}))


def test_an_edited_board_has_its_new_names_and_jumps_explained():
    board = box_of("politraces").board.copy()
    board.nodes["hospital"]["label"] = "Clinic"
    board.add_edge("market_2", "party", kind="jump", chance=0.5)
    box = open_box(find_game("politraces"), board=board)
    assert "pay any 2 resources" in explained(box)["Clinic"]
    assert "Market (Big Circle, cell 3): Roll a die. On 1 to 3, jump to Party" in rules_of(box)


def test_two_jumps_from_one_day_share_a_roll():
    board = box_of("yes_we_can").board.copy()
    board.add_edge("jan_8", "feb_5", kind="jump", chance=0.5)
    board.add_edge("jan_8", "may_30", kind="jump", chance=1 / 6)
    rules = rules_of(open_box(find_game("yes_we_can"), board=board))
    assert "On 1 to 3, jump to Be Ambitious? (Feb 5). On 4, jump to Be Ambitious? (May 30)." in rules


@pytest.mark.parametrize(
    ("chances", "roll", "is_nearest"),
    [
        ([1.0], "Jump to A.", False),
        ([0.5], "Roll a die. On 1 to 3, jump to A. On any other number, stay.", False),
        ([1 / 6, 5 / 6], "Roll a die. On 1, jump to A. On 2 to 6, jump to B.", False),
        ([0.25, 0.5], "On 11 to 23, jump to A. On 24 to 53, jump to B.", False),
        ([0.125], "On 111 to 153, jump to A.", False),
        ([0.33], "Roll a die. On 1 to 2, jump to A.", True),
        ([0.3], "On 11 to 25, jump to A.", True),
        ([0.01], "On 111 to 112, jump to A.", True),
        ([0.0001], "Stay, whatever you roll.", True),
    ],
)
def test_a_jumps_chance_is_said_as_a_roll(chances, roll, is_nearest):
    words = roll_for_jumps(zip("AB", chances, strict=False))
    assert roll in words
    assert ("%" in words) == (f"nearest roll to a chance of {100 * chances[0]:g}%." in words) == is_nearest


def test_a_game_with_no_words_for_paper_says_what_to_roll_for_its_jumps():
    board = nx.path_graph(range(1, 6), nx.DiGraph)
    board.add_edge(2, 4, kind="jump", chance=0.5)
    game = Game(id="race", title="Race", assets=["points"], player_counts=[2], take_turn=print, board=board)
    assert "2: Roll a die. On 1 to 3, jump to 4." in rules_of(open_box(game))


def test_a_teachers_own_words_for_a_rule_are_printed():
    rules = {
        "help": {"text": "Sé amable."},
        "setup": {"text": "Empieza aquí."},
        "rent_cap": {"text": "Tope."},
    }
    printed = rules_of(box_of("bootstraps", {"rules": rules}))
    assert [printed.count(rule["text"]) for rule in rules.values()] == [1, 1, 0]


def test_the_score_sheet_asks_for_an_outcome_only_if_the_final_amounts_do_not_give_it():
    box = box_of("yes_we_can")
    assert "Turns with two dice" in print_html(box, "", Outcome("chose", "Turns with two dice"))
    assert "Players who won" not in print_html(box, "", Outcome("won", "Players who won"))


def test_a_game_with_no_words_for_paper_prints_its_rules():
    box = box_of("pig")
    assert all(rule.text in rules_of(box) for rule in box.rules.values())


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"shop": [{"text": "Buy.", "when": "rentcap"}]}, "Did you mean 'rent_cap'"),
        ({"shop": [{"text": "Buy {round}."}]}, "Did you mean 'rounds'"),
        ({"shopp": [{"text": "Buy."}]}, "Did you mean 'shop'"),
    ],
)
def test_a_slip_in_the_words_for_paper_is_named(rules, message):
    with pytest.raises(bl.BadSetup, match=message):
        box_of("bootstraps", {"paper": {"rules": rules}})


@pytest.mark.browser
@pytest.mark.parametrize("game", GAMES)
def test_the_quick_start_is_one_page_and_no_rule_is_under_10_points(page, game):
    page.emulate_media(media="print")
    for house_rules, language in product(({}, everything_on(game)), language_codes()):
        page.set_content(print_html(box_of(game, **house_rules), language=language))
        assert round(page.locator(".rules *").evaluate_all(SMALLEST_TYPE), 2) >= 10
        page.add_style_tag(content="body > :not(.quick-start) { display: none !important; }")
        assert {"en": "On your turn", "es": "En tu turno"}.get(language, "") in page.inner_text("body")
        for paper in ("Letter", "A4"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
