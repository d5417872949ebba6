from itertools import permutations

import numpy as np
import pandas as pd
import pytest

from boardlab.analysis import read_ballots, tally, voting
from boardlab.errors import BadSetup


def ballots(**counts):
    return {tuple(ranking): count for ranking, count in counts.items()}


TENNESSEE = ballots(MNCK=42, NCKM=26, CKNM=15, KCNM=17)


@pytest.mark.parametrize(
    ("method", "winner", "scores"),
    [
        ("plurality", "M", {"M": 42, "N": 26, "K": 17, "C": 15}),
        ("runoff", "N", {"N": 58, "M": 42, "K": 17, "C": 15}),
        ("instant_runoff", "K", {"K": 58, "M": 42, "N": 26, "C": 15}),
        ("borda", "N", {"N": 194, "C": 173, "M": 126, "K": 107}),
        ("condorcet", "N", {"N": 3, "C": 2, "K": 1, "M": 0}),
    ],
)
def test_the_capital_of_tennessee_depends_on_the_method(method, winner, scores):
    result = tally(TENNESSEE, method)
    assert result.winners == {winner}
    assert list(result.scores.items()) == list(scores.items())


@pytest.mark.parametrize(
    "form", [list, tuple, np.array, pd.Series, lambda rows: pd.DataFrame(rows).value_counts()]
)
def test_a_ranking_for_each_voter_counts_the_same(form):
    voters = [ranking for ranking, count in TENNESSEE.items() for _ in range(count)]
    assert tally(form(voters), "borda") == tally(TENNESSEE, "borda")


@pytest.mark.parametrize("method", voting.METHODS)
def test_a_cycle_is_a_tie_of_all_or_has_no_condorcet_winner(method):
    winners = tally(ballots(ABC=1, BCA=1, CAB=1), method).winners
    assert winners == (set() if method == "condorcet" else set("ABC"))


@pytest.mark.parametrize("method", voting.METHODS)
def test_a_dead_heat_stays_one_and_a_lone_candidate_wins(method):
    assert tally(ballots(AB=2, BA=2), method).winners == (set() if method == "condorcet" else set("AB"))
    assert tally(ballots(A=1), method).winners == {"A"}


@pytest.mark.parametrize("method", ["runoff", "instant_runoff"])
def test_a_tie_for_second_place_is_followed_both_ways_whatever_the_names_and_order(method):
    # If Left goes through, Right's voters make it win. If Right does, Left's voters elect Big.
    for big, left, right in permutations("ABC"):
        votes = {(big, left, right): 4, (left, big, right): 3, (right, left, big): 3}
        for order in permutations(votes.items()):
            assert tally(dict(order), method).winners == {big, left}


def test_a_majority_needs_no_runoff():
    assert tally(ballots(ABC=6, BCA=3, CBA=2), "runoff").scores == {"A": 6, "B": 3, "C": 2}


def test_many_candidates_without_a_vote_do_not_branch():
    rest = tuple(range(2, 60))
    assert tally({(0, 1, *rest): 1, (1, 0, *rest): 1}, "instant_runoff").winners == {0, 1}


def test_endless_branching_is_refused(monkeypatch):
    monkeypatch.setattr(voting, "MOST_BRANCHES", 100)
    everybody_for_themselves = [np.roll(range(20), shift).tolist() for shift in range(20)]
    with pytest.raises(BadSetup, match="fewer candidates"):
        tally(everybody_for_themselves, "instant_runoff")


def test_plurality_needs_only_first_choices():
    assert tally(ballots(A=2, B=3), "plurality").winners == {"B"}


@pytest.mark.parametrize(
    ("votes", "cause"),
    [
        ({}, "empty"),
        (None, "list"),
        (ballots(AB=0), "Nobody voted"),
        (ballots(AB=-1), "not -1"),
        (ballots(AB=np.nan), "nan"),
        (ballots(AB=1.5), "whole number"),
        (ballots(ABA=1), "twice"),
        (ballots(AB=1, ABC=1), "leaves out 'C'"),
        ({"AB": 1}, "ranks candidates"),
        ({(): 1}, "ranks candidates"),
        ({("A", np.nan): 1}, "A candidate is"),
        ([(("A", "B"), 3)], "A candidate is"),
        (pd.DataFrame([["A", "B"]]), "value_counts"),
    ],
)
def test_bad_ballots_are_refused_with_the_cause(votes, cause):
    with pytest.raises(BadSetup, match=cause):
        tally(votes, "borda")


def test_a_mistyped_method_names_the_right_one():
    with pytest.raises(BadSetup, match="Did you mean 'instant_runoff'"):
        tally(TENNESSEE, "instant runoff")


PLATFORMS = {"A": "Arts", "B": "Bikes", "X": "Xylophones"}


@pytest.mark.parametrize(
    "text", ["2 ABX, XAB", "abx;a>b>x\n1 x-a-b,", "2x ABX, 1 XAB, 0 BAX", " 2 × A.B.X\r\n1: x a b"]
)
def test_typed_ballots_are_read_as_people_write_them(text):
    expected = {("Arts", "Bikes", "Xylophones"): 2, ("Xylophones", "Arts", "Bikes"): 1}
    assert dict(read_ballots(text, PLATFORMS)) == expected


def test_no_typed_ballots_are_no_voters():
    assert not read_ballots(" \n", PLATFORMS)


@pytest.mark.parametrize(
    ("text", "candidates", "cause"),
    [
        ("ABX, AB", PLATFORMS, "'AB' needs each of A, B, X once"),
        ("ABX ABX", PLATFORMS, "Put commas"),
        ("-2 ABX", PLATFORMS, "needs each"),
        ("1.5 ABX", PLATFORMS, "needs each"),
        ("1. ABX\n2. XAB", PLATFORMS, "numbered list"),
        ("0 ABX", PLATFORMS, "no voters"),
        (5, PLATFORMS, "are text"),
        ("AB", {"Ana": 1, "Ben": 2}, "capital letter"),
    ],
)
def test_a_mistyped_ballot_is_named(text, candidates, cause):
    with pytest.raises(BadSetup, match=cause):
        read_ballots(text, candidates)
