"""A teacher edits an edition in Notepad. Good ones are taken everywhere, and each slip is named."""

import re

import pytest

import boardlab as bl
from boardlab.classroom.paper.printing import print_html
from boardlab.files.toml_lines import line_of
from boardlab.library import find_game

RENT, FLU = "rent = 4\n", 'title = "The flu"'
MAY = '{ key = "may_21", note = "May 21", kind = "vacation", label = "Vacation" },'


def text_of(game):
    return find_game(game).edition_file.read_text(encoding="utf-8")


@pytest.fixture
def edited(tmp_path):
    def write(game, *changes):
        text = text_of(game)
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        return tmp_path / "mine.toml"

    return write


def played(game, edition, **house_rules):
    return bl.start(game, bots=["random"] * 3, seed=1, edition=edition, house_rules=house_rules)


# In each, ^ marks the line that the message must name.
SLIPS = {
    "bootstraps": [
        (RENT, "^rent = 1,200\n", "no comma or space"),
        (RENT, "^rent = 1 200\n", "no comma or space"),
        (RENT, "^rent = 4,5\n", "no comma or space"),
        (RENT, "^rent = $5\n", "no sign for money"),
        (RENT, '^rent = "$5"\n', "walk_up.rent: expected a whole number, but found '$5'. Write bare"),
        (RENT, "^rent = 4.50\n", "no decimal point"),
        (RENT, "^rent = 04\n", "bare digits"),
        (RENT, "^rent = 4 dollars\n", "bare digits"),
        (RENT, "^rent = 4,\n", "missing or extra quote"),
        (RENT, "^rent =\n", "Expected a value"),
        (RENT, "^rent: 4\n", "key = value"),
        (RENT, "^rent\xa0= 4\n", "invisible character"),
        (RENT, "^Rent = 4\n", "Did you mean 'rent'"),
        (RENT, RENT + "^rent = 5\n", "given twice"),
        (RENT, RENT + "^my town's rent\n", "Begin a remark with #"),
        ("[apartments.walk_up]\n" + RENT, "^[apartments.walk_up]\n", "walk_up.rent: this is missing"),
        ("joy = -3", "^joy = –3", "minus sign"),
        (FLU, '^title = "The flu', "missing or extra quote"),
        (FLU, '^title = The flu"', "between straight quotes"),
        (FLU, "^title = The flu", "between straight quotes"),
        (FLU, "^title = “The flu”", "Curly quotes"),
        (FLU, '^title = "The flu”', "missing or extra quote"),
        (FLU, '^title = "The "bad" flu"', "missing or extra quote"),
        (FLU, '^title = "Flu\\cold"', "Unescaped"),
        (FLU, '^title = "Flu in round {rounds}"', "filled only in the goal"),
        ('icon = "🤒"', '^icon = "??"', "saved as ANSI"),
        ("miss_work = true\n\n[events.flat", "^miss_work = True\n\n[events.flat", "Write true or false"),
        ("miss_work = true\n\n[events.flat", "^miss work = true\n\n[events.flat", "no space in the key"),
        ("[events.flu]", "^[event.flu]", "Did you mean 'events'"),
        ("[events.flu]", "^[events.flu", "Expected ']'"),
        ("[events.flu]", "^[events.bad flu]", "only a to z"),
        ("[events.flu]", "^[events.toothache]", "given twice"),
        ("[events.flu]", '^[events.""]', "cannot be empty"),
        ("# rounds = 10", "^round = 10", "Did you mean 'rounds'"),
        ("# rounds = 10", "^rounds = 99", "from 1 to 30"),
        ("# rounds = 10", '^free_college = "yes"', "true or false"),
        ("\n[house_rules]", "\n^[house_rule]", "Did you mean 'house_rules'"),
        ("[rules.degree]", "^[rules.degre]", "Did you mean 'degree'"),
        ("[assets.joy]", "^[assets.joys]", "Did you mean 'joy'"),
        ('classroom = { title = "Big risk" }', '^classroom = { titel = "Big risk" }', "Did you mean 'title'"),
        ('classroom = { title = "Big risk" }', '^clasroom = { title = "Risk" }', "Did you mean 'classroom'"),
        ('classroom = { title = "Big risk" }', '^classroom = { title = "Big risk"', "missing or extra quote"),
        ('classroom = { title = "Big risk" }', '^classroom = { title = "Big risk", }', "extra quote, comma"),
        ('goal = "Last all {rounds}', '^goal = "Last all {round}', "Did you mean 'rounds'"),
        ('goal = "Last all {rounds}', '^goal = "Last all {rounds:mony}', "Did you mean 'money'"),
        ('goal = "Last all {rounds}', '^goal = "Last all {rounds', "one brace on each side"),
        ('{ key = "cook", kind = "job"', '^{ key = "cook", kind = "jbo"', "Did you mean 'job'"),
        ('cook = { icon', '^chef = { icon', "look.cells: Unknown cell 'chef'"),
        ('colour = "#33293f"', '^colur = "#33293f"', "Did you mean 'colour'"),
        ('colour = "#33293f"', "^colour = #33293f", "color goes between"),
        ('colour = "#5d4a73"', '^colour = "red"', "look.art (entry 2).colour: expected a color"),
        ('game = "bootstraps"', '^game = "politraces"', "not of 'bootstraps'"),
        ("format = 1", "^```toml\nformat = 1", "key = value"),
        ("format = 1", "^format = 2", "newer format"),
    ],
    "yes_we_can": [
        (MAY, "^" + MAY.replace('"vacation"', '"vaccation"'), "Did you mean 'vacation'"),
        (MAY, "^" + MAY.replace("label", "lable"), "Did you mean 'label'"),
        (MAY, "^" + MAY.rstrip(","), "Put a comma at the end"),
        (MAY, "^" + MAY.replace('21",', '21"'), "missing or extra quote"),
        (MAY, f"{MAY}\n^{MAY}", "two cells have the key"),
        (MAY, "^" + MAY.replace(" },", ", amount = 20,000 },"), "no comma or space"),
        ('{ key = "dec_24", note = "Dec 24", kind = "vacation", label = "Vacation", next = "jan_1" },\n]',
         '^{ key = "dec_24", kind = "vacation", label = "Vacation" },\n]', "Close the ring"),
        ('next = "jan_1" },\n]', '^next = "jan_1" },\n', "never closed"),
        ('next = "jan_1"', '^next = "jan1"', "Did you mean 'jan_1'"),
        ("percent = 11", "^percent = 11%", "no sign for money or percent"),
        ("millions = 76141", "^milions = 76141", "national_debt (entry 2): Unknown key 'milions'"),
        ("# rounds = 12", "^public_services = 0,25", "such as 1200 or 0.5"),
        ('text = "Everybody starts on Pay Day with {start}', '^text = "With {strat}', "Did you mean 'start'"),
        ('classroom.text = "A day off.', '^classroom.text = "A day off for {name}.', "Unknown blank"),
    ],
    "politraces": [
        ('text = "In {jail} you', '^text = "In {jial} you', "Did you mean 'jail'"),
        ('effect = "police"', '^effect = "polise"', "Did you mean 'police'"),
        ("\nprice = { money = 5", "\n^price = { mony = 5", "Did you mean 'money'"),
        ('to = "channel_1"', '^to = "chanel_1"', "Did you mean 'channel_1'"),
    ],
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "old", "new", "advice"),
    [(game, *slip) for game, slips in SLIPS.items() for slip in slips],
    ids=lambda text: ascii(text[:20]),
)
def test_a_slip_gets_the_file_the_line_and_how_to_mend_it(edited, game, old, new, advice):
    marked = text_of(game).replace(old, new, 1)
    line = marked[: marked.index(new) + new.index("^")].count("\n") + 1
    with pytest.raises(bl.BadFile) as refusal:
        played(game, edited(game, (old, new.replace("^", ""))))
    assert re.match(rf"mine\.toml, line {line:,}\b", str(refusal.value))
    assert advice in str(refusal.value)


AWKWARD = '''"a b".'c' = """one # [
"two" """ # }
when = [1, [ # ]
  "x", {}], ]
[[deck]]
[[deck]]
[[ deck . terms ]]
key = ""'''


@pytest.mark.parametrize(
    ("place", "line"),
    [("a b.c", 1), ("when", 3), ("when (entry 2) (entry 1)", 4), ("deck (entry 2).terms (entry 1).key", 8)],
)
def test_a_place_is_found_in_toml_of_any_layout(place, line):
    assert line_of(AWKWARD, place, "") == line


def test_a_towns_rents_in_dollars_are_shown_and_play_as_the_small_sums_do(edited):
    rents = [("rent = 3\n", "rent = 850\n"), (RENT, "rent = 1_200\n"), ("rent = 5\n", "rent = 1575\n")]
    with pytest.warns(UserWarning, match="mine.toml: .* first turn.* dollars_per_money = 302"):
        assert not played("bootstraps", edited("bootstraps", *rents)).winners
    edition = edited("bootstraps", *rents, ("\ndollars_per_money = 1", "\ndollars_per_money = 302"))
    match = played("bootstraps", edition)
    assert match.record.ledger == played("bootstraps", None).record.ledger
    assert "Rent 4 ($1,200)" in match.board.nodes["walk_up"]["note"]
    assert "$1,575" in print_html(match.box)


def test_a_deck_typed_in_from_a_box_is_played_printed_saved_and_simulated(edited, tmp_path):
    text = text_of("yes_we_can")
    deck = text[text.index("[[national_debt]]") : text.index("[[saved_job]]")]
    card = '[[national_debt]]\nkey = "moon"\nprogramme = "A bridge to the moon."\npay = 1234\n'
    edition = edited("yes_we_can", (deck, card))
    match = played("yes_we_can", edition, rounds=10)
    assert {row.amount for row in match.record.ledger if row.reason == "national_debt"} == {1234}
    assert ">A bridge to the moon</h3>" in print_html(match.box)
    runs = bl.simulate("yes_we_can", ["two_dice"] * 2, games=2, edition=edition, house_rules={"rounds": 9})
    assert runs.flows.set_index("reason").amount["national_debt"] % 1234 == 0
    match.save(tmp_path / "game.json")
    edition.unlink()
    assert list(bl.load(tmp_path / "game.json").box.cards["national_debt"]) == ["moon"]


def test_cells_can_come_and_go_without_touching_the_look(edited):
    new = '{ key = "fair", kind = "bailout", label = "County Fair", amount = 77 },'
    match = played("yes_we_can", edited("yes_we_can", (MAY, new)), rounds=3)
    assert (match.board.steps["may_12"], "may_21" in match.board) == ("fair", False)
    assert "County Fair" in print_html(match.box)


def test_a_deck_with_every_card_deleted_is_refused_unless_the_rules_can_do_without(edited):
    text = text_of("bootstraps")
    events = text[text.index("[events.toothache]") : text.index("[shop.library]")]
    shop = text[text.index("[shop.library]") : text.index("\n[look]")]
    assert played("bootstraps", edited("bootstraps", (shop, ""))).is_over
    with pytest.raises(bl.BadFile, match=r"mine\.toml, at events: this is missing"):
        played("bootstraps", edited("bootstraps", (events, "")))


def test_a_rule_that_was_deleted_comes_back_with_its_blanks_filled(edited):
    rule = re.search(r"\[rules\.setup\]\n.*\n.*", text_of("yes_we_can"))[0]
    assert (
        "$100,000" in played("yes_we_can", edited("yes_we_can", (rule, "")), rounds=1).box.rule("setup").text
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_notepad_is_the_same_edition(tmp_path, encoding):
    (tmp_path / "mi edición.toml").write_bytes(text_of("bootstraps").replace("\n", "\r\n").encode(encoding))
    match = played("bootstraps", tmp_path / "mi edición.toml")
    assert match.box.edition_json == match.game.standard_edition


def test_a_name_that_notepad_changed_is_pointed_out(edited):
    path = edited("bootstraps")
    path.rename(f"{path}.txt")
    with pytest.raises(bl.BadFile, match=r"There is a mine\.toml\.txt"):
        played("bootstraps", path)


def test_one_rent_in_dollars_among_small_sums_gets_a_warning(edited):
    with pytest.warns(UserWarning, match="the rent of 'walk_up' is 1,200 .* same unit"):
        played("bootstraps", edited("bootstraps", (RENT, "rent = 1200\n")))
