import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import boardlab as bl
from boardlab.classroom.lessons import workspace
from boardlab.cli import main
from tests.classroom.days import boardlab, dear_rents, lesson_file, rows_of


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(list(arguments))
        return stopped.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def opened(monkeypatch):
    """JupyterLab's arguments, in place of JupyterLab."""
    given = []
    monkeypatch.setattr(workspace, "open_lab", lambda *both: given.extend(workspace.lab_arguments(*both)))
    return given


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("reprot", "Did you mean 'report'?"),
        ("report 99 -o r.html", "Unknown lesson '99'"),
        ("report nothing.ipynb -o r.html", "no such file"),
        ("report 1 -o r.html -p sed 3", "Did you mean 'seed'?"),
        ("report 1 -o r.html -p games many", "'games' must be a whole number"),
        ("report 1 -o r.html --saves nowhere", "no such folder"),
        ("report 1 -o r.html --edition nothing.toml", "no such file"),
        ("report 1 -o r.html --gradebook g.csv", "--seating"),
        ("report 1 -o lesson.ipynb", "must end in .html"),
        ("report 1 -o .", "it is a folder"),
        ("report 1", "--output"),
        ("report 1 -o r.html -p class_name base64:a", "Copy the whole command"),
        ("class nothing.csv --lesson 1 -o out", "no such file"),
        ("simulate bootstrap --bots careful", "Did you mean 'bootstraps'?"),
        ("simulate bootstraps --bots carful -o r.csv", "Did you mean 'careful'?"),
        ("simulate bootstraps --bots careful --rule rounds", "NAME=VALUE"),
        ("simulate bootstraps --bots careful --rule rounds=many", "whole number"),
        ("simulate bootstraps --bots careful,careful --rule starting_money=1,500", "1500 or [1,500]"),
        ("simulate bootstraps --bots careful --games 0", "whole number"),
        ("edition pig -o pig.toml", "no edition file"),
        ("print chess -o chess.html", "Unknown game"),
    ],
)
def test_a_mistake_gets_its_cause_on_stderr_and_status_2_and_no_file(run, command, cause):
    status, printed, complaint = run(*command.split())
    assert (status, printed) == (2, "")
    assert cause in complaint
    assert not list(Path().iterdir())


def test_lessons_are_listed_with_their_games(run):
    assert run("lessons")[1].splitlines()[0].split()[:5] == ["1", "Luck", "or", "choices?", "Bootstraps"]


def test_simulate_writes_what_the_library_gives(run):
    options = "--bots careful,random --games 20 --seed 3 --rule starting_money=5,20 --rule rent_cap=true"
    status, printed, _ = run("simulate", "bootstraps", *options.split(), "-o", "mes résultats/a b.csv")
    rules = {"starting_money": [5, 20], "rent_cap": True}
    runs = bl.simulate("bootstraps", ["careful", "random"], games=20, seed=3, house_rules=rules)
    assert (status, printed.strip()) == (0, repr(runs).strip())
    assert [int(row["money"]) for row in rows_of(Path("mes résultats/a b.csv"))] == list(runs.results.money)


def test_a_table_for_excel_says_which_run_it_is_from(run):
    run("edition", "bootstraps", "-o", "=año.toml")
    options = "--bots careful,random --games 9 --seed 3 --rule starting_money=5,20 --rule rounds=4"
    assert run("simulate", "bootstraps", *options.split(), "--edition", "=año.toml", "-o", "r.csv")[0] == 0
    assert Path("r.csv").read_bytes().startswith("\ufeff".encode())  # Or Excel would garble the accent.
    rows = rows_of(Path("r.csv"))
    settings = ("game_id", "edition", "seed", "starting_money", "rule_rounds", "rent_cap", "free_college")
    assert [rows[1][name] for name in settings] == ["bootstraps", "'=año.toml", "3", "20", "4", "", "False"]
    rules = {"starting_money": [5, 20], "rounds": 4}
    seats = bl.simulate("bootstraps", ["careful", "random"], games=9, seed=3, house_rules=rules).seats()
    assert list(rows[0])[: len(seats.columns)] == list(seats.columns)
    assert [row["job"] for row in rows] == list(seats["job"].fillna(""))
    assert [row["out_on_turn"] == "" for row in rows] == list(seats["out"].isna())


@pytest.mark.parametrize(("typed", "meant"), [("1,000", "1000"), ("[1,500]", "1, 500")])
def test_a_comma_for_thousands_deals_no_seat_its_own_amount(run, typed, meant):
    command = ["simulate", "bootstraps", "--bots", "careful,careful", "--games", "5", "--rule"]
    done = run(*command, f"starting_money={typed}")
    assert done[0] == 0
    assert done[1] == run(*command, f"starting_money={meant}")[1]


def test_an_edited_edition_is_printed_and_never_overwritten(run):
    run("edition", "bootstraps", "-o", "ours.toml")
    edited = Path("ours.toml").read_text(encoding="utf-8").replace('"Toothache"', '"Wisdom tooth"')
    Path("ours.toml").write_text(edited, encoding="utf-8")
    assert run("edition", "bootstraps", "-o", "ours.toml")[0] == 2
    assert run("print", "bootstraps", "--edition", "ours.toml", "-o", "ours.html")[0] == 0
    assert "Wisdom tooth" in Path("ours.html").read_text(encoding="utf-8")


def test_with_no_command_the_notebooks_are_copied_and_none_is_overwritten(run, opened):
    own = Path("my-boardlab", workspace.FIRST_NOTEBOOK)
    assert run()[0] == 0
    own.write_text("My work", encoding="utf-8")
    Path("my-boardlab/lessons/01-luck-or-choices.ipynb").unlink()
    assert "(1 new)" in run("--no-browser")[1]
    assert own.read_text(encoding="utf-8") == "My work"
    assert "--ServerApp.ip=127.0.0.1" in opened
    assert not any("token" in argument.lower() for argument in opened)


@pytest.mark.parametrize("words", ["école --port 8890 --no-browser", "--port 8890 --no-browser école"])
def test_other_options_go_to_jupyterlab(run, opened, words):
    run("lab", *words.split())
    assert opened[-3:] == ["--port", "8890", "--no-browser"]
    assert f"--ServerApp.root_dir={Path('école').resolve()}" in opened


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_old_console_crashes_nothing(encoding):
    done = boardlab(
        "edition", "bootstraps", "-o", "Ελλάδα é.toml", env=os.environ | {"PYTHONIOENCODING": encoding}
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert Path("Ελλάδα é.toml").exists()


def test_help_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "boardlab", "--help"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True)
    assert "simulate" in done.stdout
    assert not [name for name in ("networkx", "pandas", "plotly", "jupyter", "jinja2") if name in done.stderr]


def test_a_warning_is_one_plain_line(run):
    Path("town.toml").write_text(dear_rents(), encoding="utf-8")
    status, _, errors = run("print", "bootstraps", "--edition", "town.toml", "-o", "town.html")
    assert (status, errors.count("\n")) == (0, 1)
    assert errors.startswith("Warning: town.toml: ")


def test_a_tilde_that_the_shell_left_cannot_hide_an_edited_edition(run, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    Path("ours.toml").write_text("My work", encoding="utf-8")
    assert "may hold your changes" in run("edition", "bootstraps", "-o", "~/ours.toml")[2]


@pytest.mark.slow
def test_class_tells_what_it_assumed_and_a_next_command_that_exists(run, monkeypatch):
    Path("3a.txt").write_bytes("Ana Muñoz\nBen Okafor".encode("cp1252"))
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("BOARDLAB_STARTED_BY", raising=False)
    status, printed, _ = run("class", "3a.txt", "--lesson", "1", "-o", "Ana's $5", "--no-report")
    assert status == 0
    assert "no headings" in printed
    # With no folder of saves, the command gets as far as looking for it, and runs no lesson.
    Path("Ana's $5/teacher-only/handed-in").rmdir()
    done = subprocess.run(printed.splitlines()[-1], shell=True, capture_output=True, text=True)
    assert "saves in Ana's $5" in done.stderr


def test_on_windows_the_next_command_has_double_quotes_and_starts_as_this_one_did(run, monkeypatch):
    Path("3a.txt").write_text("Ana Abel\nBen Okafor", encoding="utf-8")
    monkeypatch.setenv("BOARDLAB_STARTED_BY", "py\n..\\boardlab\\start.py")
    monkeypatch.setattr("boardlab.files.quoting.sys", SimpleNamespace(platform="win32"))
    printed = run("class", "3a.txt", "--lesson", "1", "-o", "R&D", "--no-report")[1]
    assert '\npy ..\\boardlab\\start.py report 1 --saves "R&D' in printed


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Windows has no read-only folders of this kind")
@pytest.mark.parametrize(
    "command",
    [
        "report fails.ipynb -o locked/new/r.html",
        "class 3a.txt --lesson fails.ipynb -o locked",
        "simulate pig --bots random,random --games 10000000 -o locked/r.csv",
        "site locked/site --lesson fails.ipynb",
        "print pig -o locked/pig.html",
    ],
)
def test_a_read_only_folder_is_found_before_the_run(command):
    lesson_file(Path("fails.ipynb"), "1 / 0")
    Path("3a.txt").write_text("Ana Abel\nBen Okafor", encoding="utf-8")
    Path("locked").mkdir(mode=0o555)
    # Root can write anywhere, unless it gives up that power.
    as_a_user = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] * (os.geteuid() == 0)
    words = [*as_a_user, sys.executable, "-m", "boardlab", *command.split()]
    done = subprocess.run(words, capture_output=True, text=True, timeout=120)
    assert done.returncode == 2
    assert re.match(r"Error: Cannot write in \S*locked\S*: Permission denied", done.stderr)


@pytest.mark.slow
def test_a_false_claim_is_told_in_the_terminal(run):
    lesson_file(Path("own.ipynb"), "lesson.claim(False, 'Pigs fly.')\nlesson.claim(True, 'Dice roll.')")
    code, said, _ = run("report", "own.ipynb", "-o", "r.html")
    assert (code, "did not hold in this run: Pigs fly." in said, "Dice roll." in said) == (0, True, False)
