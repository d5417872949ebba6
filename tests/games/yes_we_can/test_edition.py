"""What the edition holds, and what a teacher's copy may and may not change."""

import re
from itertools import pairwise
from statistics import correlation

import pytest

import boardlab as bl
from boardlab.games.yes_we_can import GAME
from boardlab.games.yes_we_can.content.edition import KINDS
from tests.games.yes_we_can.setting import BOARD, ana_lands_on, ana_on, edited, moves, story
from tests.scenes import answer

BOX = ana_on("jan_1").box
EDITION = BOX.edition
TEXT = GAME.edition_file.read_text(encoding="utf-8")


def between(start, end):
    return TEXT[TEXT.index(start) : TEXT.index(end)]


def test_the_board_is_a_dated_ring_of_40_days_with_every_kind():
    assert BOARD.path("jan_1", 40) == [*list(BOARD)[1:], "jan_1"]
    assert set(BOARD.kinds.values()) == set(KINDS) <= set(BOX.rules)
    assert [len(BOARD.cells_of(kind)) for kind in ("pay_day", "tax", "wage_cut")] == [1, 4, 2]
    assert [BOARD.kinds[BOARD.steps[cell]] for cell in BOARD.cells_of("ambition")].count("ambition") == 1
    assert all(date.lower().replace(" ", "_") == cell for cell, date in BOARD.nodes(data="note"))


def test_no_rule_is_left_with_a_blank():
    assert not [key for key, rule in BOX.rules.items() if "{" in rule.text]
    assert "8 at a table of 1, 2 or 3, or 4 at a table of 4, 5 or 6" in BOX.rule("organize").text


def test_every_spending_card_has_its_reference_in_the_printed_appendix():
    listed = [line for lines in EDITION.appendices().values() for line in lines]
    cards = [*EDITION.national_debt, *EDITION.saved_job]
    assert [card.reference for card in cards] == list(range(1, 51))
    for card in cards:
        facts = (
            card.reference,
            card.account_name,
            card.agency,
            card.account,
            card.year,
            f"{card.millions:,}",
        )
        assert any(all(str(fact) in line for fact in facts) for line in listed)


@pytest.mark.parametrize("deck", ["national_debt", "saved_job"])
def test_what_a_player_pays_does_not_follow_the_size_of_the_programme(deck):
    cards = sorted(EDITION.spending[deck].values(), key=lambda card: card.millions)
    assert abs(correlation([card.pay for card in cards], range(len(cards)))) < 0.1


def test_the_progressive_table_has_no_step_between_its_brackets():
    taxes = EDITION.tax_tables["progressive"]
    for lower, higher in pairwise(taxes.brackets):
        assert lower.percent < higher.percent
        assert taxes.due(higher.start) - taxes.due(higher.start - 1) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('kind = "vacation"', 'kind = "vaccation"', "Did you mean 'vacation'"),
        ('kind = "pay_day"', 'kind = "vacation"', "'pay_day', and there is none"),
        (', next = "jan_1"', "", "Close the ring"),
        ('key = "may_3"', 'key = "decline"', "Use another"),
        (
            'key = "may_3"',
            'key = "may_3", jumps = [{ to = "jul_3" }]',
            "its jump to 'jul_3' needs a `chance`",
        ),
        ('key = "may_3"', 'key = "may_3", amount = 5', "would do nothing"),
        (", amount = 8_000", "", "needs an `amount`"),
        ("start = 100_000\n", "start = 0\n", "sums.start"),
        ("[8, 8, 8, 4, 4, 4]", "[8, 4]", "expected 6 numbers"),
        ("[tax_tables.head_tax]", "[tax_tables.poll_tax]", "tax_tables.head_tax: this is missing"),
        (between("[tax_tables.flat_rate]", "# Each `tax`"), "", "tax_tables.flat_rate: this is missing"),
        ("[{ start = 0, tax = 12_000 }]", "[]", "head_tax.brackets: the first must start at 0"),
        ("start = 25_000", "start = 75_000", "each above the one before"),
        ("percent = 11", "percent = 110", "from 0 to 100"),
        ("[decks.career]", "[decks.jobs]", "Unknown deck 'jobs'"),
        (between("[career.shovel]", "[career.hope]"), "", "at least 7 cards"),
        ("up_to = 12", "up_to = 11", "career.czar.wages"),
        (between("[ambition.lemonade]", "# ---- National debt"), "[ambition]\n", "at least one card"),
        ("wins = [6]", "wins = []", "ambition.app.wins"),
        ("wins = [6]", "wins = [6, 6]", "different faces"),
        ("wins = [6]", "wins = [7]", "from 1 to 6"),
        ('key = "fbi"', 'key = "medicaid"', "2 cards have the key 'medicaid'"),
        ("loss = 6_000", "loss = -6_000", "ambition.lemonade.loss"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_in_an_edition_is_refused_by_name(tmp_path, old, new, complaint):
    with pytest.raises(bl.BadFile, match=re.escape(complaint)):
        bl.start(GAME, ["Ana"], edition=edited(tmp_path, (old, new)))


def test_a_changed_sum_changes_the_rule_and_its_words(tmp_path):
    edition = edited(tmp_path, ("button_fee = 10_000", "button_fee = 2_500"))
    match = ana_lands_on("may_21", edition=edition, people={"Ben": {"buttons": ["may_21"]}})
    assert story(match) == [("button", -2_500)]
    assert "$2,500" in match.box.rule("button").text


@pytest.mark.filterwarnings("ignore:.*no pawn can reach")
def test_a_changed_edge_sends_pawns_another_way_and_changes_the_odds(tmp_path):
    edition = edited(tmp_path, ('key = "jun_7"', 'key = "jun_7", next = "aug_9"'))
    match = ana_on("jun_7", dice=[1], edition=edition)
    assert "tax: 33%" in match.question.notes["one_die"]
    assert (moves(answer(match, "one_die")), story(match)) == (["aug_9"], [])


@pytest.mark.slow
@pytest.mark.parametrize(
    "change",
    [
        ('key = "jan_1"', 'key = "jan_1", next = "jan_1"'),
        ('key = "jan_8"', 'key = "jan_8", next = "jan_1"'),
        ("start = 100_000\n", "start = 1\n"),
        ("start = 100_000\n", "start = 1_000_000_000\n"),
        ("[8, 8, 8, 4, 4, 4]", "[0, 0, 0, 0, 0, 0]"),
        ("{ start = 0, tax = 6_000 }", "{ start = 0, percent = 100 }"),
    ],
    ids=lambda change: change[1],
)
@pytest.mark.filterwarnings("ignore:.*(no pawn can reach|the tax falls)")
def test_every_bot_plays_an_odd_edition_to_its_end(tmp_path, change):
    house_rules = {"well_rested": True, "sell_button": True, "rounds": 15}
    match = bl.start(
        GAME, bots=list(GAME.bots), seed=1, house_rules=house_rules, edition=edited(tmp_path, change)
    )
    assert match.winners
