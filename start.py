"""Sets boardlab up in .venv, with nothing but Python installed, and then runs it.

python start.py            opens JupyterLab at the first notebook
python start.py test       runs the tests; further words go to pytest
python start.py lint       runs ruff, mypy and import-linter
python start.py COMMAND    runs `boardlab COMMAND`, such as: report 1 -o report.html
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])


def succeeds(*command: str) -> bool:
    try:
        return subprocess.call(command, cwd=ROOT) == 0
    except OSError:
        return False


def install(extra: str) -> None:
    """Install the tested versions, unless these very files have been installed from this folder."""
    recipe = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = VENV / f"installed-{extra or 'play'}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and succeeds(PYTHON, "-c", ""):
        return
    print("Setting up boardlab. This takes a minute or two, and only the first time.", flush=True)
    has_pip = succeeds(PYTHON, "-c", "import importlib.util as it; exit(not it.find_spec('pip'))")
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install the package python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt")
    uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--compile-bytecode", "-c", "constraints.txt")
    project = ("-e", f".[{extra}]" if extra else ".")
    # uv is much quicker, but only pip knows of a school's mirror or proxy in pip's own settings.
    if not (succeeds(*pip, "uv") and succeeds(*uv, "--python", PYTHON, *project)) and not succeeds(
        *pip, *project
    ):
        sys.exit("Could not install boardlab's packages. Check the network, and run this again.")
    succeeds(PYTHON, "-m", "compileall", "-q", "boardlab")  # Some machines tell Python not to, as it runs.
    stamp.touch()


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("boardlab needs Python 3.11 or later, from python.org.")
    task = words[0] if words and words[0] in ("test", "lint") else ""
    install(task)
    if task == "lint":
        return int(not all([succeeds(str(PROGRAMS / name), *rest) for name, *rest in LINTERS]))  # noqa: C419
    if task == "test":
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each kernel that a test starts compiles anew.
        return subprocess.call(
            [PYTHON, "-m", "pytest", "-n", "2", "--dist", "worksteal", *words[1:]], cwd=ROOT
        )
    with subprocess.Popen([PYTHON, "-m", "boardlab", *words]) as boardlab:
        while True:
            try:
                return boardlab.wait()
            except KeyboardInterrupt:
                continue  # boardlab hears Ctrl+C too, and JupyterLab asks before it shuts down.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
