import subprocess
import sys
from types import SimpleNamespace

import pytest

import boardlab as bl
from boardlab.charts.callouts import Callout, placed
from boardlab.drawing import player_style
from boardlab.engine.match import Match
from boardlab.library import prepare
from tests.charts.toy import AWKWARD, TOY, labels, named, on_sixes


def test_each_player_has_a_line_of_their_history_in_their_own_style():
    figure = bl.charts.wealth(on_sixes(["Ana", "O'Neil & Co"]))
    assert [(line.name, line.y) for line in figure.data] == [
        ("Ana", (10, 13, 14, 17, 18, 21, 22)),
        ("O'Neil & Co", (10, 11, 14, 15, 18, 19, 22)),
    ]
    looks = [(line.line.color, line.marker.symbol, line.line.dash) for line in figure.data]
    assert looks == [player_style(0), player_style(1)]


def test_turns_hides_later_amounts_and_later_marks():
    early, later = (bl.charts.wealth(on_sixes(), turns) for turns in (3, 4))
    assert early.data[0].y == (10, 13, 14)
    assert bl.charts.summary(early) == "Wealth after turn 2: Ana has 14 coins and Ben has 14 coins."
    assert labels(early) == []
    assert "is promoted" in labels(later)


def test_going_out_is_marked_on_the_players_line():
    drawn = bl.charts.lines(on_sixes(AWKWARD), "coins")
    out = drawn.marks[-1]
    assert (out.turn, out.seat, out.label, out.amount) == (10, 4, "Out: Rent", drawn.series[AWKWARD[4]][10])


def test_a_panel_shows_nothing_that_it_has_not_revealed():
    match = Match.begin(prepare(TOY, ["Ana", "Ben"]), 1, keep_frames=True)
    assert match.is_over
    assert bl.charts.wealth(SimpleNamespace(match=match)).data[0].y == (10,)
    assert list(bl.charts.flows(match).layout.yaxis.ticktext) == ["Start"]
    assert list(bl.analysis.payment_network(match).edges(data="reasons")) == [
        ("Bank", name, {"start": 10}) for name in match.players
    ]


def test_labels_for_one_spot_take_different_places_and_the_rest_are_left_out():
    notes = placed([Callout(0.5, 0.5, "A long enough label", "#000000", {})] * 30, most=30)
    assert 3 < len(notes) < 30
    assert len({(note["ax"], note["ay"]) for note in notes}) == len(notes)


@pytest.mark.slow
def test_the_chart_of_a_match_loads_neither_pandas_nor_numpy():
    code = (
        "import sys, boardlab as bl; bl.charts.wealth(bl.start('pig', bots=['random'] * 2)).to_json();"
        "print({'pandas', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.slow
def test_the_plain_lines_of_a_match_load_no_plotly():
    code = (
        "import sys, boardlab as bl; bl.charts.lines(bl.start('pig', bots=['random'] * 2), 'wealth');"
        "print('plotly' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_bands_hold_the_middle_of_the_games():
    runs = bl.simulate(TOY, ["random"] * 2, games=50)
    figure = bl.charts.wealth(runs)
    ends = sorted(runs.results["coins"])
    assert figure.data[0].y[3:5] == (ends[89], ends[9])
    assert named(figure)["random 2"].y[-1] == sorted(runs.results["coins"][1::2])[24]


def test_real_matches_are_laid_over_the_band_by_round():
    runs = bl.simulate(TOY, ["random"] * 2, games=10)
    assert named(bl.charts.wealth(runs, matches=[on_sixes()]))["Ana"].y == (10, 14, 18, 22)
    figure = bl.charts.wealth(runs, matches={"Window": on_sixes(), "Door": on_sixes()})
    assert "22 coins to 22 coins (Door)" in bl.charts.summary(figure)
    with pytest.raises(bl.BadSetup, match="Table 1 is a game of Pig"):
        bl.charts.wealth(runs, matches=[bl.start("pig", ["Ana", "Ben"])])


@pytest.mark.slow
def test_ten_thousand_games_stay_under_300_kb():
    runs = bl.simulate("pig", ["hold_at_20"] * 2, games=10_000, progress=False)
    assert "1,000 games" in (figure := bl.charts.wealth(runs)).layout.title.subtitle.text
    assert max(len(figure.to_json()), len(bl.charts.outcomes(runs).to_json())) < 300_000
