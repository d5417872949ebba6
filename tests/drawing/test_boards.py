import subprocess
import sys
from xml.etree import ElementTree

import networkx as nx
import pytest

import boardlab as bl
from boardlab.drawing import board_svg, player_style
from boardlab.drawing.markup import luminance
from boardlab.engine.layout.look import Area, Look
from boardlab.engine.scene import Mark, Move
from tests.drawing.samples import GAMES, NAMES, box_of, frame_with, snakes_and_ladders, with_class

PATH = nx.path_graph("abcd", nx.DiGraph)


def labels(svg):
    return [" ".join(label.itertext()) for label in with_class(svg, "bl-label")]


def alternative(svg):
    return ElementTree.fromstring(svg).get("aria-label")


def test_cells_carry_their_keys_and_only_some_can_be_picked():
    svg = board_svg(nx.path_graph(4, nx.DiGraph), pickable=[1, "3", "decline"])
    assert [cell.get("data-cell") for cell in with_class(svg, "bl-cell")] == ["0", "1", "2", "3"]
    assert [cell.get("data-cell") for cell in with_class(svg, "bl-pickable")] == ["1", "3"]


def test_the_text_alternative_tells_all_that_is_on_the_board():
    marks = [Mark("c", owner="Cy", count=3), Mark("d", "property", "Di", label="Hotel")]
    svg = board_svg(PATH, frame_with("ab", marks, Move(NAMES[1], "a", "b")))
    for fact in ("a: <b>Al</b>.", "c: 3 tokens of Cy.", "Hotel: owned by Di.", "Last move: $5 & $6, to b."):
        assert fact in alternative(svg)


def test_a_pawn_has_the_colour_of_its_seat():
    pawns = with_class(board_svg(PATH, frame_with("abc")), "bl-body")
    assert [pawn.get("fill") for pawn in pawns] == [player_style(seat).colour for seat in range(3)]


def test_the_last_move_shows_where_it_began_and_ended():
    svg = board_svg(PATH, frame_with("c", last_move=Move(NAMES[0], "a", "c")))
    assert len(with_class(svg, "bl-footprint")) == len(with_class(svg, "bl-last-move")) == 1


def test_a_property_renames_its_cell_only_while_it_is_there():
    board = box_of("pig").board
    assert labels(board_svg(board, frame_with(marks=[Mark(0, "property", label="Inn")])))[0] == "Inn"
    assert labels(board_svg(board, frame_with()))[0] == "0"


def test_a_graph_that_has_changed_is_drawn_anew():
    graph = box_of("yes_we_can").board.copy()
    board_svg(graph)
    graph.add_node("leap_day", label="Leap")
    assert labels(board_svg(graph))[-1] == "Leap"
    assert "outline" not in graph.nodes["leap_day"]


def test_labels_and_colours_cannot_become_markup():
    graph = nx.DiGraph()
    graph.add_node('"><i>', label="<i>&", note="</svg>\x00", icon="<u>", colour='red"><s>')
    svg = board_svg(graph, frame_with(marks=[Mark('"><i>', "highlight", colour="url(x)")]))
    assert not {"i", "u", "s"} & {part.tag for part in ElementTree.fromstring(svg).iter()}
    assert labels(svg)[0].startswith("<i>&")
    assert "url(" not in svg


def test_jumps_show_whether_they_lead_up_or_down():
    svg = board_svg(snakes_and_ladders())
    assert (len(with_class(svg, "bl-up")), len(with_class(svg, "bl-down"))) == (3, 3)


def test_a_snake_leads_down_even_if_it_was_added_before_the_track():
    graph = nx.DiGraph([(17, 5, {"kind": "jump"})])
    nx.add_path(graph, range(21))
    assert len(with_class(board_svg(graph), "bl-down")) == 1


def test_heat_puts_numbers_on_the_cells_and_darkens_the_likely_ones():
    svg = board_svg(PATH, heat={"a": 0.0001, "b": 0.25, "c": 0.7499})
    assert labels(svg) == ["<0.1% a", "25.0% b", "75.0% c", "0% d"]
    light, middle, dark, _ = (luminance(cell.get("style")[-7:]) for cell in with_class(svg, "bl-cell"))
    assert light > middle > dark
    assert "75.0%" in "".join(with_class(svg, "bl-legend")[0].itertext())
    assert "Likeliest: c, 75.0%" in alternative(svg)


@pytest.mark.parametrize("heat", [{"z": 0.5}, {"a": 2}, {"a": float("nan")}, {"a": "half"}])
def test_heat_must_be_chances_of_cells(heat):
    with pytest.raises(bl.BadSetup, match=r"Unknown cell 'z'|from 0 to 1"):
        board_svg(PATH, heat=heat)


def test_a_crowded_wheel_is_drawn_though_its_cells_cannot_hold_their_words():
    area = Area(("all",), 0, 0, 640, 520, "wheel", side_depth=200, top_depth=200)
    graph = nx.DiGraph(tracks={"all": ""}, look=Look(areas=(area,)))
    graph.add_nodes_from(range(200), label="a long label " * 18, note="a long note " * 20, track="all")
    assert len(with_class(board_svg(graph), "bl-cell")) == 200


def test_an_empty_graph_is_an_empty_board():
    assert "with 0 cells" in alternative(board_svg(nx.DiGraph()))


@pytest.mark.parametrize("game", GAMES)
def test_a_board_is_small_enough_to_send_at_every_click(game):
    assert len(board_svg(box_of(game).board).encode()) < 36_000


@pytest.mark.slow
def test_drawing_loads_no_heavy_library():
    code = (
        "import sys, boardlab; boardlab.start('pig', ['Al', 'Bo'])._repr_html_();"
        "print({'pandas', 'numpy', 'plotly', 'IPython', 'ipywidgets'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
