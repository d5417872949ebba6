"""Sets boardlab up in .venv, with nothing but Python installed, and then runs it.

python start.py            opens JupyterLab at the first notebook
python start.py test       runs the tests; further words go to pytest
python start.py lint       runs ruff, mypy and import-linter
python start.py COMMAND    runs `boardlab COMMAND`, such as: report 1 -o report.html
"""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(PROGRAMS / "python")
LINTERS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
# What pip prints, and what it means. One failure leads to others, so the first that fits is the cause.
CAUSES = {
    "No space left|not enough space": "The disk is full.",
    "Long Path": "This folder's path is too long for Windows. Move the folder nearer to C:\\.",
    "Permission denied|Access is denied|Read-only file": "This folder is read-only, or in use.",
    "(?s)(Retrying|Could not fetch).*(No matching|Impossible)|Max retries|incomplete-download": (
        "They could not be downloaded. Check the network, and run this again."
    ),
    "No matching distribution|ResolutionImpossible": "The package index lacks a version that boardlab needs.",
    "Failed building wheel|subprocess-exited-with-error": (
        "One is not ready-made for this Python on this computer, and could not be compiled. "
        "Install Python 3.13, delete .venv, and run this again."
    ),
}


def succeeds(*command: str) -> bool:
    try:
        return subprocess.call(command, cwd=ROOT) == 0
    except OSError:
        return False


def cause_of(failure: str) -> str:
    found = (cause for sign, cause in CAUSES.items() if re.search(sign, failure))
    return next(found, "The cause is in the lines above.")


def link_to_source() -> None:
    """Make the editable install's path relative, and so ASCII.

    Before 3.12.4, Python reads it in the locale's encoding, which garbles a Windows folder such as José.
    """
    for link in VENV.glob("**/site-packages/*boardlab.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), encoding="ascii")


def install(extra: str) -> None:
    """Install the tested versions, unless these very files have been installed from this folder."""
    recipe = bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes() + (ROOT / "constraints.txt").read_bytes()
    stamp = VENV / f"installed-{extra or 'play'}-{hashlib.sha256(recipe).hexdigest()[:12]}"
    if stamp.exists() and succeeds(PYTHON, "-c", ""):
        return
    print("Setting up boardlab. This takes a minute or two, and only the first time.", flush=True)
    has_pip = succeeds(PYTHON, "-c", "import importlib.util as it; exit(not it.find_spec('pip'))")
    if not has_pip and not succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)):
        sys.exit("Could not make .venv. This folder is read-only, or Linux lacks the package python3-venv.")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt")
    uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "-c", "constraints.txt")
    project = ("-e", f".[{extra}]" if extra else ".")
    # uv is much quicker, but only pip knows of a school's mirror or proxy in pip's own settings.
    if not (succeeds(*pip, "uv") and succeeds(*uv, "--python", PYTHON, *project)):
        done = subprocess.run([*pip, *project], cwd=ROOT, stderr=subprocess.PIPE, text=True, errors="replace")
        if done.returncode:
            sys.exit(f"{done.stderr}\nCould not install boardlab's packages. {cause_of(done.stderr)}")
    link_to_source()
    # Some machines tell Python not to keep its bytecode as it runs, and then every start is slow.
    succeeds(PYTHON, "-W", "ignore", "-m", "compileall", "-qq", "-j", "0", "boardlab", str(VENV))
    stamp.touch()


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("boardlab needs Python 3.11 or later, from python.org.")
    task = words[0] if words and words[0] in ("test", "lint") else ""
    install(task)
    # iCloud marks every file in .venv as hidden, and Python skips a hidden .pth file. Kernels inherit this.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    if task == "lint":
        return int(not all([succeeds(str(PROGRAMS / name), *rest) for name, *rest in LINTERS]))  # noqa: C419
    if task == "test":
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each kernel that a test starts compiles anew.
        # Tests often wait for a browser or a kernel, so it takes three workers to keep two cores busy.
        workers = ["-n", "3", "--dist", "loadfile", "--no-loadscope-reorder"]
        return subprocess.call([PYTHON, "-m", "pytest", *workers, *words[1:]], cwd=ROOT)
    os.environ["BOARDLAB_STARTED_BY"] = f"{sys.orig_argv[0]}\n{sys.argv[0]}"  # For commands that it prints.
    with subprocess.Popen([PYTHON, "-m", "boardlab", *words]) as boardlab:
        while True:
            try:
                return boardlab.wait()
            except KeyboardInterrupt:
                continue  # boardlab hears Ctrl+C too, and JupyterLab asks before it shuts down.


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
