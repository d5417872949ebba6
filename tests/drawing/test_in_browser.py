"""Boards as Chromium draws them, at the size that they get on a small laptop."""

from pathlib import Path

import networkx as nx
import pytest

import boardlab as bl
from boardlab.drawing import STYLE, board_svg, card_html, match_html
from boardlab.engine.scene import Card, Mark
from boardlab.language import language_codes
from boardlab.library import find_game
from tests.drawing.samples import GAMES, NAMES, box_of, frame_with, snakes_and_ladders

pytestmark = pytest.mark.browser

FAULTS = Path(__file__).with_name("faults.js").read_text(encoding="utf-8")
LEAST_LABEL, LEAST_NOTE = 9.5, 9


def faults(page, *svgs, least=LEAST_LABEL):
    boxes = "".join(f'<div style="width:640px;height:520px">{svg}</div>' for svg in svgs)
    page.set_content(f"<style>{STYLE}</style>{boxes}")
    return page.evaluate(FAULTS, {"label": least, "note": min(least, LEAST_NOTE)})


def crowded(board, marks=()):
    """Eight pieces on every cell where pawns stand."""
    cells = [cell for cell, area in board.nodes(data="look_area") if area.pawns]
    tokens = [Mark(cell, owner=name) for cell in cells[1:] for name in NAMES]
    return board_svg(board, frame_with([cells[0]] * 8, [*marks, *tokens]))


@pytest.mark.parametrize("game", GAMES)
def test_every_label_of_a_game_can_be_read_under_a_crowd(page, game):
    boxes = [box_of(game, labels=labels) for labels in ("original", "classroom")]
    for code in language_codes():
        boards = [box.translated(code).board for box in boxes]
        # A translation cannot always be as short, and one label in Spanish needs the size of a note.
        least = LEAST_LABEL if code == "en" else LEAST_NOTE
        assert faults(page, *map(board_svg, boards), *map(crowded, boards), least=least) == []


def test_every_property_fits_every_market(page):
    box = box_of("politraces")
    markets = box.board.cells_of("market")
    built = [
        [Mark(cell, "property", "Cy", label=card.title) for cell in markets]
        for code in language_codes()
        for card in box.translated(code).cards["institutions"].values()
    ]
    assert faults(page, *(board_svg(box.board, frame_with(markets, marks)) for marks in built)) == []


def test_the_round_track_holds_one_round_or_the_most(page):
    most = find_game("bootstraps").house_rules["rounds"].high
    boards = [box_of("bootstraps", rounds=rounds).board for rounds in (1, 20, most)]
    assert faults(page, *map(board_svg, boards), least=9) == []


@pytest.mark.parametrize("change", [-3, -1, 1, 4])
def test_a_year_with_more_or_fewer_days_can_be_read(page, change):
    board = box_of("yes_we_can").board.copy()
    days = list(board)
    board.remove_nodes_from(days[len(days) + change :])
    board.add_nodes_from(
        [f"day {number}" for number in range(change)], label="Field Day", note="Dec 31", track="year"
    )
    board.clear_edges()
    nx.add_cycle(board, list(board))
    assert faults(page, board_svg(board), least=9) == []


def test_bare_graphs_and_heat_maps_can_be_read(page):
    towns = nx.cycle_graph(["Home", "Town hall", "Библиотека", "李雷的学校", "$5 & $6", "W" * 40], nx.DiGraph)
    graphs = box_of("pig").board, snakes_and_ladders(), nx.cycle_graph(40, nx.DiGraph), towns
    boards = [box_of(game).board for game in GAMES]
    assert faults(page, *map(board_svg, graphs), least=9) == []
    # The legend takes some of the height.
    assert (
        faults(page, *(board_svg(board, heat=dict.fromkeys(board, 0.125)) for board in boards), least=8.4)
        == []
    )


def test_the_measure_notices_a_spoilt_board(page):
    svg = crowded(box_of("yes_we_can").board)
    grown = svg.replace('class="bl-label" font-size="', 'class="bl-label" font-size="1')
    assert {fault.split(":")[0] for fault in faults(page, grown)} >= {"outside", "overlap", "hidden"}
    assert any(fault.startswith("small") for fault in faults(page, svg, least=30))


def test_long_names_and_words_stay_inside_a_narrow_page(page):
    card = Card("W" * 60, "x" * 300, "D" * 60, "y" * 300, "🎲" * 20)
    html = match_html(bl.start("pig", NAMES, seed=1)) + card_html(card)
    page.set_content(f'<div id="narrow" style="width:300px">{html}</div>')
    spills = "parts => parts.filter(part => part.scrollWidth > part.clientWidth + 1).length"
    assert page.locator("#narrow, .bl-card, .bl-output-facts").evaluate_all(spills) == 0


def test_a_click_on_a_label_reaches_its_cell(page):
    faults(page, board_svg(nx.path_graph("abc", nx.DiGraph), pickable="b"))
    box = page.locator(".bl-label").nth(1).bounding_box()
    cell = "([x, y]) => document.elementFromPoint(x, y).closest('.bl-pickable').dataset.cell"
    assert page.evaluate(cell, [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]) == "b"


@pytest.mark.slow
def test_jupyterlab_does_not_typeset_dollars_in_a_name_or_a_log(lab):
    match = "import boardlab as bl; bl.start('pig', ['$5 & $6', 'Bo'], seed=1)"
    maths = "from IPython.display import HTML; HTML('<p>$x^2$</p>')"
    log = "bl.start('yes_we_can', ['$5 & $6', 'Bo'], seed=1).log().head()"
    with lab.open(lab.write("drawing/dollars.ipynb", match, log, maths)) as notebook:
        notebook.run_all()
        notebook.locator("p mjx-container").first.wait_for()  # So MathJax has been at work.
        assert notebook.locator("mjx-container").count() == 1
        assert "$5 & $6 opens an account with $100,000" in notebook.locator("table.dataframe").inner_text()
        assert "$5 & $6" in notebook.locator(".bl-output-facts").inner_text()
