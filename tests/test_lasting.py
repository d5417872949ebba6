"""What users have stored keeps opening, and seeded games keep their course.

The files under fixtures/format-* were written by releases. Never edit or rewrite them: if
one stops opening, the code needs a migration. After correcting a rule on purpose, record the
playthroughs again with: python -m tests.test_lasting
"""

import json
import shutil
from itertools import groupby
from pathlib import Path

import pytest

import boardlab as bl
from boardlab.classroom.desk.day import Day
from boardlab.classroom.desk.records import Records
from boardlab.classroom.lessons.source import read_source
from boardlab.classroom.reports.collect import collect
from boardlab.classroom.reports.gradebook import student_lines
from boardlab.engine.saving import FORMAT

FIXTURES = Path(__file__).parent / "fixtures"
SAVES = sorted(FIXTURES.glob("format-[12]/*.json"))
EDITIONS = sorted(FIXTURES.glob("format-1/*.toml"))
PLAYTHROUGHS = {
    "pig": ["hold_at_20", "random"],
    "bootstraps": ["careful", "student", "gambler", "helper", "random"],
    "yes_we_can": ["planner", "one_die", "two_dice", "random"],
    "politraces": ["candidate", "kingmaker", "oligarch", "candidate", "random"],
}


def test_every_game_has_its_fixtures():
    games = bl.catalog().values()
    assert {f"{path.parent.name}/{path.stem}" for path in SAVES} >= {
        f"format-{number}/{game.id}-{when}"
        for number in (1, FORMAT)
        for game in games
        for when in ("finished", "mid-turn")
    }
    assert {path.stem for path in EDITIONS} == {game.id for game in games if game.edition_file}


@pytest.mark.filterwarnings("error")  # A notice would mean that something was lost.
@pytest.mark.parametrize("path", SAVES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_a_stored_save_opens_whole_and_plays_on(path):
    stored, match = json.loads(path.read_text(encoding="utf-8")), bl.load(path)
    for part in ("inputs", "ledger", "history"):
        assert [list(row) for row in getattr(match.record, part)] == stored[part]
    closed = stored["closed"]["log"]  # The open turn's sentences are worded afresh.
    rows = match.log().to_numpy().tolist() if stored["format"] == 1 else list(map(list, match.record.log))
    assert rows[:closed] == stored["log"][:closed]
    assert not match.log().text.str.contains("{").any()
    assert match.players == [seat["name"] for seat in stored["seats"]]
    assert vars(match.box.house_rules).items() >= stored["house_rules"].items()
    assert match.is_over == path.stem.endswith("finished")
    match.call_time()
    while match.question:
        match.answer(match.question.default)
    assert len(bl.charts.wealth(match).data) >= len(match.places) == len(match.players)


@pytest.mark.filterwarnings("error")
def test_a_format_1_save_from_the_middle_of_a_ballot_goes_on():
    match = bl.load(FIXTURES / "format-1-more" / "mid-ballot.json")
    ben, cy = match.questions
    assert (ben.player, cy.player) == ("Ben", "Cy")
    match.answer("Cy", to=cy.id)
    match.answer("Cy", to=ben.id)
    assert (match.holdings["Cy"]["votes"], match.question.topic, match.can_undo) == (3, "appoint", False)


def test_amounts_in_a_format_2_log_are_worded_in_either_language():
    match = bl.load(FIXTURES / "format-2" / "politraces-with-a-bet-finished.json")
    assert match.log().text[97] == "candidate 1 puts 1 Knowledge on the line."
    assert match.log(language="es").text[97] == "candidate 1 arriesga 1 de saber."


@pytest.mark.parametrize("path", EDITIONS, ids=lambda path: path.stem)
@pytest.mark.parametrize("labels", ["original", "classroom"])
def test_a_format_1_edition_plays(path, labels):
    assert bl.start(
        path.stem, bots=["random"] * 3, seed=1, edition=path, house_rules={"labels": labels, "rounds": 5}
    ).is_over


@pytest.mark.parametrize(("path", "line"), [(SAVES[0], '"format":1'), (EDITIONS[0], "format = 1")])
def test_a_file_from_a_newer_format_says_so(path, line, tmp_path):
    newer = tmp_path / path.name
    newer.write_text(
        path.read_text(encoding="utf-8").replace(line, line.replace("1", "99"), 1), encoding="utf-8"
    )
    with pytest.raises(bl.BadFile, match="newer format"):
        bl.load(newer) if path in SAVES else bl.start(path.stem, ["Ana"], edition=newer)


@pytest.fixture
def class_folder(tmp_path):
    """A made-up class, less its HTML pages. Table 1 has handed in, and table 2 is in mid-game."""
    return shutil.copytree(FIXTURES / "format-1" / "made-up-class", tmp_path / "class")


def test_a_format_1_class_folder_keeps_its_seats_and_gives_its_gradebook(class_folder):
    day = Day.reopen(class_folder)
    again = Day.seated(day.source, day.class_name, [seat.name for seat in day.seats], class_folder)
    assert (len(day.seats), [seat._replace(order=0) for seat in again.seats]) == (7, day.seats)
    periods = collect(class_folder, day.source.plan, day.class_name).periods.values()
    rows = student_lines(day.seats, periods, {})
    assert {row["alias"] for row in rows if row["attendance"] != "present"} == {"Cheetah"}
    assert sum(row["predicted"] == "yes" for row in rows) == 6


def test_a_format_1_gradebook_keeps_its_scores_though_excel_spoiled_its_names(class_folder):
    day = Day.reopen(class_folder)
    rows = [f"?{seat.name},{seat.table},{seat.alias},present,yes,,,{at}" for at, seat in enumerate(day.seats)]
    text = "\n".join(["name,table,alias,attendance,predicted,answer,note,rubric score", *rows])
    (class_folder / "teacher-only" / "gradebook.csv").write_text(text, encoding="cp1252", errors="replace")
    lines = Records(day).gradebook().lines
    assert [lines[seat.alias]["rubric score"] for seat in day.seats] == list("0123456")


def test_a_format_2_class_folder_has_its_ids_corrections_scores_and_ballots():
    day = Day.reopen(FIXTURES / "format-2" / "made-up-class")
    lines = Records(day).gradebook().lines.values()
    assert [(line["name"], line["id"], line["attendance"], line["rubric score"]) for line in lines] == [
        ("Sean Webb", "007", "late", "5"),
        ("Ana Luz Ruiz", "008", "", ""),
        ("Ana Sofia Ruiz", "009", "", "4"),
    ]
    assert (day.people[0].formerly, [seat.name for seat in day.gone]) == ("Sean Web", ["Zoe Adler"])
    assert day.settings == {"ballots": "3 ABCD; 2 BCDA"}


def test_a_class_folder_has_its_language_and_its_score_sheets():
    assert Day.reopen(FIXTURES / "format-1" / "made-up-class").language == "en"
    day = Day.reopen(FIXTURES / "format-2" / "class-in-spanish")
    attendance = {line["name"]: line["attendance"] for line in Records(day).gradebook().lines.values()}
    assert (day.language, attendance) == (
        "es",
        {"Ana Ruiz": "present", "Sean Webb": "present", "Zoe Adler": ""},
    )


def test_a_format_1_tables_notebook_goes_on_with_its_game(class_folder, monkeypatch):
    monkeypatch.chdir(class_folder / "for-students")
    imports, call = read_source(Path("table-2.ipynb")).cells[-1].text.split("\n\n")
    names = {}
    exec(imports, names)
    panel = eval(call, names)
    panel.press("go_on", 0)
    assert panel.game.match.players[:3] == ["Waterfall", "Acorn", "Eagle"]
    assert sum(entry.kind == "person" for entry in panel.game.match.record.inputs) == 6


def playthrough(game):
    """A line for each turn: its luck and moves, without their wording, and the holdings after it."""
    match = bl.start(game, bots=PLAYTHROUGHS[game], seed=2026)
    for turn, events in groupby(match.record.log, key=lambda event: event.turn):
        told = [
            f"{event.reason}={event.value}"
            for event in events
            if event.kind in ("roll", "draw", "move", "out")
        ]
        holdings = json.dumps(match.record.history[turn].amounts, separators=(",", ":"))
        yield f"{turn} {' '.join(told)} {holdings}"
    yield f"places {match.places}"


@pytest.mark.parametrize("game", bl.catalog())
def test_a_seeded_game_goes_as_recorded(game):
    recorded = (FIXTURES / "playthroughs" / f"{game}.txt").read_text(encoding="utf-8")
    assert list(playthrough(game)) == recorded.splitlines()


if __name__ == "__main__":
    for name in PLAYTHROUGHS:
        (FIXTURES / "playthroughs" / f"{name}.txt").write_text(
            "\n".join(playthrough(name)) + "\n", encoding="utf-8"
        )
