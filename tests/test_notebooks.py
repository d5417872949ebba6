import json
import os
from pathlib import Path

import papermill
import pytest

ROOT = Path(__file__).parent.parent
NOTEBOOKS = sorted((ROOT / "notebooks").glob("*.ipynb"))
SMALL = {"games": 40, "seed": 2}


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_notebook_runs_to_its_end_with_no_browser(path, tmp_path, monkeypatch):
    # The kernel called python3 might otherwise be one that the user installed from another environment.
    monkeypatch.setenv("JUPYTER_DATA_DIR", os.fspath(tmp_path))
    # jsonschema spends seconds on building a parser that no notebook needs, unless it is missing.
    startup = tmp_path / ".ipython" / "profile_default" / "startup"
    startup.mkdir(parents=True)
    (startup / "quick.py").write_text("import sys; sys.modules['rfc3987_syntax'] = None", encoding="utf-8")
    monkeypatch.setenv("IPYTHONDIR", os.fspath(tmp_path / ".ipython"))
    known = papermill.inspect_notebook(path)
    parameters = {name: value for name, value in SMALL.items() if name in known}
    run = papermill.execute_notebook(
        path, None, parameters, cwd=tmp_path, progress_bar=False, execution_timeout=120
    )
    outputs = [output for cell in run.cells for output in cell.get("outputs", [])]
    assert any("data" in output for output in outputs)
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []


@pytest.mark.parametrize(
    "path", [*NOTEBOOKS, *sorted((ROOT / "lessons").glob("*.ipynb"))], ids=lambda path: path.stem
)
def test_a_notebook_is_kept_without_outputs(path):
    notebook = read(path)
    assert "widgets" not in notebook["metadata"]
    assert not any(cell.get("outputs") for cell in notebook["cells"])


@pytest.mark.parametrize(
    "path", sorted((ROOT / "notebooks").glob("play-*.ipynb")), ids=lambda path: path.stem
)
def test_a_cell_that_names_its_panel_also_shows_it(path):
    cells = ["".join(cell["source"]) for cell in read(path)["cells"] if cell["cell_type"] == "code"]
    (playing,) = (code for code in cells if "panel = bl.play(" in code)
    assert playing.splitlines()[-1] == "panel"


def test_the_first_notebook_links_to_every_other():
    text = (ROOT / "notebooks" / "start-here.ipynb").read_text(encoding="utf-8")
    assert [path.name for path in NOTEBOOKS if f"({path.name})" not in text] == ["start-here.ipynb"]


def test_a_new_game_takes_under_80_lines_and_public_names_alone():
    cells = read(ROOT / "notebooks" / "write-a-game.ipynb")["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    game = code[code.index("from dataclasses") : code.index("bl.check_game")]
    assert len(game.splitlines()) < 80
    assert "boardlab.engine" not in code
    assert "._" not in code
