from itertools import combinations
from math import cos, nan, sin

import networkx as nx
import pytest

from boardlab import BadFile
from boardlab.engine.board import Cell, Track, board_from, board_from_tracks
from boardlab.engine.layout.look import Area, Look, Paint
from boardlab.engine.layout.outlines import bounds, centre, sides, surface
from boardlab.engine.layout.placing import lay_out
from boardlab.files.schema import checked


def laid_out(graph):
    board = board_from(graph)
    lay_out(board, Look())
    return board


def tracked(look, **lengths):
    board = board_from_tracks(
        {
            name: Track(tuple(Cell(f"{name}{index}", "market", "Market") for index in range(length)))
            for name, length in lengths.items()
        }
    )
    lay_out(board, look)
    return board


def area(shape="rows", **more):
    return Area(("main",), 10, 10, 620, 500, shape, **more)


def contains(outline, point):
    x, y = point
    crossings = [
        x0 + (x1 - x0) * (y - y0) / (y1 - y0) for (x0, y0), (x1, y1) in sides(outline) if (y0 < y) != (y1 < y)
    ]
    return sum(crossing < x for crossing in crossings) % 2 == 1


def assert_tidy(board):
    """Every cell has room, lies on the board, and has no corner in another."""
    look, outlines = board.graph["look"], [outline for _, outline in board.nodes(data="outline")]
    for outline in outlines:
        box = bounds(outline)
        assert surface(outline) > 100
        assert 0 <= box.left < box.right <= look.width
        assert 0 <= box.top < box.bottom <= look.height
    for one, other in combinations(outlines, 2):
        assert not any(contains(one, point) for point in (*other, centre(other)))


@pytest.mark.slow
@pytest.mark.parametrize("count", [1, 2, 3, 7, 8, 9, 13, 24, 25, 41, 62])
@pytest.mark.parametrize(
    "place",
    [
        area(),
        area(tile="arrow", columns=9),
        area(tile="house"),
        area("wheel"),
        area("ring"),
        area("ring", bend=2),
    ],
    ids=["rows", "arrows", "houses", "wheel", "ring", "rounded ring"],
)
def test_any_number_of_cells_fits_an_area(place, count):
    assert_tidy(tracked(Look(areas=(place,)), main=count))


def test_a_ring_runs_clockwise_from_its_start():
    board = tracked(Look(areas=(area("ring", start="top left"),)), main=12)
    (x0, y0), (x1, y1), (x11, y11) = (board.nodes[f"main{index}"]["pos"] for index in (0, 1, 11))
    assert x0 < 100 < x1
    assert x11 < 100
    assert min(y0, y1) > 450 > y11  # A position has y upwards.


def test_a_track_without_an_area_is_added_below():
    board = tracked(Look(areas=(area("ring"),)), main=20, extra=11)
    assert_tidy(board)
    assert bounds(board.nodes["extra0"]["outline"]).top >= 520


@pytest.mark.parametrize("shape", [nx.path_graph, nx.cycle_graph])
@pytest.mark.parametrize("count", [1, 2, 5, 11, 40, 100])
def test_a_bare_graph_gets_a_tidy_board(shape, count):
    assert_tidy(laid_out(shape(count, nx.DiGraph)))


def test_cells_are_laid_in_the_order_of_walking_and_not_of_listing():
    board = laid_out(nx.DiGraph([("b", "c"), ("a", "b")]))
    places = {cell: (pos[1], pos[0]) for cell, pos in board.nodes(data="pos")}
    assert min(places, key=places.get) == "a"


@pytest.mark.parametrize("unit", [0.001, 1, 50_000])
def test_own_positions_are_kept_in_any_units(unit):
    graph = nx.path_graph(3, nx.DiGraph)
    given = {0: (0, 0), 1: (2 * unit, 0), 2: (unit, unit)}
    nx.set_node_attributes(graph, given, "pos")
    board = laid_out(graph)
    assert_tidy(board)
    assert dict(board.nodes(data="pos")) == given
    left, right, top = (centre(board.nodes[cell]["outline"]) for cell in range(3))
    assert left[0] < top[0] < right[0]
    assert top[1] < left[1] == right[1]


@pytest.mark.parametrize("odd", [None, "here", (nan, 1), (1,), (1, 0), (10**400, 0)])
def test_positions_that_cannot_be_used_give_way_to_an_automatic_board(odd):
    graph = nx.cycle_graph(6, nx.DiGraph)
    nx.set_node_attributes(graph, {cell: (cos(cell), sin(cell)) for cell in graph} | {3: odd}, "pos")
    assert_tidy(laid_out(graph))


def test_a_cell_is_painted_over_its_track_and_its_kind():
    look = Look(
        kinds={"market": Paint("#000001", "K")},
        tracks={"main": Paint("#000002")},
        cells={"main0": Paint("#000003", solid=True)},
    )
    board = tracked(look, main=2, other=1)
    painted = [(cell["colour"], cell["icon"], cell["solid"]) for _, cell in board.nodes(data=True)]
    assert painted == [("#000003", "K", True), ("#000002", "K", False), ("#000001", "K", False)]


def test_paint_may_outlive_a_cell_that_was_taken_out():
    assert_tidy(tracked(Look(kinds={"casino": Paint()}, cells={"casino": Paint()}), main=3))


@pytest.mark.parametrize(
    ("look", "complaint"),
    [
        ({"tracks": {"mian": {}}}, "look.tracks: .*Did you mean 'main'"),
        ({"colur": "#ffffff"}, "Did you mean 'colour'"),
        ({"colour": "red;x"}, "expected a color"),
        ({"art": [{"path": '"/><b>'}]}, "expected an SVG path"),
        ({"areas": [{"tracks": ["main"] * 2, "left": 0, "top": 0, "width": 99, "height": 99}]}, "two areas"),
    ],
)
def test_a_mistake_in_a_look_is_named(look, complaint):
    with pytest.raises(BadFile, match=complaint):
        tracked(checked(look, Look, "look"), main=3)
