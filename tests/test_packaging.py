"""boardlab as a user gets it: from a wheel or a git URL, and run in an empty folder."""

import os
import shutil
import site
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHIPPED = ["boardlab", "notebooks", "lessons", "pyproject.toml", "README.md", "LICENSE"]

pytestmark = pytest.mark.slow


def run(*command, cwd):
    elsewhere = os.environ | {"PYTHONPATH": ""}  # start.py points it at the checkout.
    done = subprocess.run(
        list(map(os.fspath, command)), cwd=cwd, env=elsewhere, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A copy of what is shipped, so that the tests see changes that are not committed yet."""
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SHIPPED:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(ROOT / name, copy)
    return copy


def after_installing(requirement, tmp_path, *command):
    """Into a new environment that borrows this one's libraries, so that nothing is downloaded."""
    home, empty = tmp_path / "environment", tmp_path / "an empty földer"
    empty.mkdir()
    venv.create(home, symlinks=os.name != "nt")
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    packages = run(
        programs / "python", "-c", "import sysconfig; print(sysconfig.get_path('purelib'))", cwd=empty
    )
    Path(packages.strip(), "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    install = (sys.executable, "-m", "uv", "pip", "install", "--python", programs / "python", "--no-cache")
    run(*install, "--no-deps", "--no-build-isolation", requirement, cwd=empty)
    assert str(home) in run(programs / "python", "-c", "import boardlab; print(boardlab.__file__)", cwd=empty)
    return run(programs / "boardlab", *command, cwd=empty)


def test_a_wheel_holds_all_content_and_makes_a_report(source, tmp_path):
    run(sys.executable, "-m", "hatchling", "build", "--target", "wheel", cwd=source)
    (wheel,) = (source / "dist").glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        names = set(archive.namelist())
    assert {f"boardlab/{path.relative_to(ROOT).as_posix()}" for path in ROOT.glob("[nl]*/*.ipynb")} <= names
    content = [*ROOT.glob("boardlab/games/*/edition.toml"), *ROOT.glob("boardlab/translations/*/*.po")]
    assert {path.relative_to(ROOT).as_posix() for path in content} <= names
    after_installing(
        wheel, tmp_path, "report", "1", "-o", "report.html", "-p", "games", "40", "--language", "es"
    )
    (report,) = (tmp_path / "an empty földer").iterdir()
    assert "¿Suerte o decisiones?" in report.read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("git") and not os.environ.get("CI"), reason="git is not installed")
def test_an_install_from_a_git_url_has_the_lessons(source, tmp_path):
    run("git", "init", "--quiet", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-qm", "All", cwd=source
    )
    assert "Luck or choices?" in after_installing(f"git+{source.as_uri()}", tmp_path, "lessons")
