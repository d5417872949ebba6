"""The builder's care for folders, and what it says when it lacks something. Nothing here is fetched."""

import io
import shutil
import sys
from gettext import GNUTranslations
from pathlib import Path

import pytest

import boardlab as bl
import catalogs
from boardlab.classroom.lessons.source import find_lesson
from boardlab.classroom.lessons.translating import plan_texts
from boardlab.classroom.site import building, fetching, folder, packing, runtime, words
from boardlab.classroom.site.building import build_site
from boardlab.cli import main
from tests.classroom.days import PLAN, lesson_file


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(runtime, "cache_folder", lambda: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Builds lesson 1, or the lessons given, round a runtime with nothing in it."""
    monkeypatch.setattr(runtime, "runtime_files", lambda replaced, catalogs, say: {"worker.js": b""})
    monkeypatch.setattr(building, "catalog_files", lambda sources: {})
    return lambda place, *lessons, **more: build_site(place, lessons or [1], **{"reports": False} | more)


def front_page(site):
    """In the language that it is written in."""
    return (site / "index.html").read_text(encoding="utf-8").partition("<template")[0]


def contents(place):
    return {path: path.is_file() and path.read_bytes() for path in place.rglob("*")}


def test_a_folder_that_it_did_not_make_is_left_alone(build, tmp_path):
    (mine := tmp_path / "mine").mkdir()
    (mine / "index.html").write_text("My page", encoding="utf-8")
    with pytest.raises(bl.BadFile, match="not a site that boardlab built"):
        build(mine)
    with pytest.raises(bl.BadFile, match="a file and not a folder"):
        build(mine / "index.html" / "site")
    assert contents(mine) == {mine / "index.html": b"My page"}


def test_a_new_build_replaces_the_old_and_keeps_what_lies_beside_it(build, tmp_path):
    (site := tmp_path / "site").mkdir()
    build(site)
    (site / "CNAME").write_text("civics", encoding="utf-8")
    build(site, lesson_file(tmp_path / "mine.ipynb"))
    assert {path.name for path in site.iterdir()} == {"CNAME", *folder.PARTS}
    assert [path.name for path in (site / "lessons").iterdir()] == [str(PLAN["number"])]


def test_a_file_put_inside_the_site_stops_a_new_build(build, tmp_path):
    build(site := tmp_path / "site")
    (site / "games" / "table-1.json").write_text("{}", encoding="utf-8")
    before = contents(site)
    with pytest.raises(bl.BadFile, match=r"table-1\.json is not part of the site"):
        build(site)
    assert contents(site) == before


@pytest.mark.parametrize("failure", [PermissionError, KeyboardInterrupt])
def test_a_build_that_fails_at_its_last_step_changes_nothing(build, tmp_path, monkeypatch, failure):
    build(site := tmp_path / "site")
    before, rename = contents(site), Path.rename

    def fails_on_the_front_page(source, target):
        if source.parts[-2:] == ("new", "index.html"):
            raise failure
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", fails_on_the_front_page)
    for place in (site, tmp_path / "never" / "made"):
        with pytest.raises(failure):
            build(place, lesson_file(tmp_path / "mine.ipynb"))
    assert contents(site) == before
    assert not (tmp_path / "never").exists()


def test_a_lessons_words_stay_text(build, tmp_path):
    title = "</script><b>Fair?</b>"
    build(site := tmp_path / "site", lesson_file(tmp_path / "mine.ipynb", plan=PLAN | {"title": title}))
    for name in ("index.html", "lessons/11/index.html"):
        page = (site / name).read_text(encoding="utf-8")
        assert "<b>Fair" not in page and "&lt;b&gt;Fair" in page
    assert "report.html" not in (site / "index.html").read_text(encoding="utf-8")


def test_two_lessons_cannot_share_a_number_but_one_may_be_named_twice(build, tmp_path):
    with pytest.raises(bl.BadSetup, match="are both lesson 1"):
        build(tmp_path / "site", 1, lesson_file(tmp_path / "mine.ipynb", plan=PLAN | {"number": 1}))
    build(tmp_path / "site", 1, "luck-or-choices")
    assert front_page(tmp_path / "site").count("Luck or choices?") == 1


def test_an_edition_leaves_other_games_lessons_alone(build, tmp_path):
    build(tmp_path / "site", edition=bl.catalog()["politraces"].edition_file)
    assert front_page(tmp_path / "site").count("its own edition") == 1


@pytest.mark.parametrize(
    ("edition", "lesson", "said"),
    [
        ('format = 1\ngame = "bootstrap"', "1", "Did you mean 'bootstraps'?"),
        ("game = [", "1", "mine.toml"),
        ("", "99", "Unknown lesson"),
    ],
)
def test_a_mistake_is_told_before_anything_is_fetched(tmp_path, cache, capsys, edition, lesson, said):
    (tmp_path / "mine.toml").write_text(edition, encoding="utf-8")
    with pytest.raises(SystemExit, match="2"):
        main(["site", str(tmp_path / "site"), "--lesson", lesson, "--edition", str(tmp_path / "mine.toml")])
    assert said in capsys.readouterr().err
    assert not cache.exists() and not (tmp_path / "site").exists()


def test_an_unknown_language_is_refused(build, tmp_path):
    with pytest.raises(bl.BadSetup, match=r"Unknown language 'xx'\. The choices are: en, es"):
        build(tmp_path / "site", language="xx")


@pytest.mark.slow
def test_a_browser_gets_the_translations_of_its_lessons_plans_and_none_of_their_findings():
    source = find_lesson(1)
    compiled = words.catalog_files([source])["boardlab/translations/es/compiled.mo"]
    carried = GNUTranslations(io.BytesIO(compiled))
    of_lessons = {it.id for name in catalogs.LESSONS for it in catalogs.read("es", name)}
    of_the_rest = {it.id for name in catalogs.FILES for it in catalogs.read("es", name)}
    found = {it for it in of_lessons - of_the_rest if isinstance(it, str) and carried.gettext(it) != it}
    assert source.plan.prediction in found and found <= set(plan_texts(source.plan_data))
    assert carried.gettext("Who is here?") == "¿Quién está aquí?"


def test_a_missing_tool_is_named(tmp_path, cache, monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    with pytest.raises(bl.BadSetup, match=r"needs npm, which is missing. It comes with Node\.js"):
        build_site(tmp_path / "site", [1])
    monkeypatch.setattr(fetching, "find_spec", lambda module: None)
    with pytest.raises(bl.BadSetup, match="needs pip, which is missing"):
        fetching.fetch_wheels(cache)
    assert not (tmp_path / "site").exists()


def test_a_failed_download_is_quoted_and_leaves_nothing_in_the_cache(cache, monkeypatch):
    breaks_off = "open('half.whl', 'w').close(); raise SystemExit('No route to the index')"
    monkeypatch.setattr(fetching, "pip", lambda: [sys.executable, "-c", breaks_off])
    with pytest.raises(bl.BadSetup, match=r"(?s)pip could not fetch.*No route to the index"):
        fetching.fetch_wheels(cache)
    assert not list(cache.iterdir())


def test_an_installed_package_goes_without_its_lessons(tmp_path, monkeypatch):
    for name in ("__init__.py", "games/edition.toml", "lessons/01-keys.ipynb", "__pycache__/old.pyc"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(name, encoding="utf-8")
    monkeypatch.setattr(bl, "__file__", str(tmp_path / "__init__.py"))
    assert sorted(packing.own_package()) == ["boardlab/__init__.py", "boardlab/games/edition.toml"]
