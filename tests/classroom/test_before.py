import ast
from collections import Counter

import nbformat
import pytest

from boardlab import BadFile, BadSetup
from boardlab.classroom.desk.class_folder import SEATING
from boardlab.classroom.desk.day import Day
from boardlab.classroom.lessons.source import find_lesson, read_source
from boardlab.classroom.roster.aliases import aliases, table_seed
from boardlab.classroom.roster.seating import Seat, in_list_order, read_seating
from boardlab.errors import BoardlabWarning
from boardlab.library import find_game
from tests.classroom.days import NAMES, PLAN, lesson_file, readable, rows_of

LESSON = find_lesson(1)


def prepared(folder, names=NAMES, class_name="Period 3", source=LESSON, **options):
    day = Day.seated(source, class_name, names, folder, **options)
    day.write(with_report=False)
    return day


def sizes(day):
    return sorted(Counter(seat.table for seat in day.seats).values())


def call_in(notebook):
    return ast.parse(nbformat.read(notebook, 4).cells[-1].source).body[-1].value


def test_aliases_and_seeds_never_change_since_charts_are_printed_from_them():
    assert aliases("Period 3", 1, 1)[:5] == ["Nutmeg", "Jetty", "Wombat", "Ripple", "Badger"]
    assert aliases("PERIOD-3", 1, 1) == aliases("Period 3", 1, 1) != aliases("Period 4", 1, 1)
    assert table_seed("period 3", 1, 1) == 905508


def test_no_two_students_share_an_alias_and_no_two_tablemates_an_initial():
    tables = [aliases("Period 3", 1, table) for table in range(1, 80)]
    assert len({alias for table in tables for alias in table}) == 790
    assert {len({alias[0] for alias in table}) for table in tables} == {10}


@pytest.mark.parametrize("students", [1, 2, 5, 6, 11, 31, 310])
def test_tables_are_balanced_and_everybody_has_a_seat(students, tmp_path):
    names = [f"Student {number}" for number in range(students)]
    day = Day.seated(LESSON, "Period 3", names, tmp_path)
    assert sorted(seat.name for seat in day.seats) == sorted(names)
    assert sizes(day)[-1] <= min(sizes(day)[0] + 1, LESSON.plan.table_size)


def test_with_too_few_laptops_students_share_seats_up_to_a_point(tmp_path):
    assert sizes(Day.seated(LESSON, "Period 3", NAMES, tmp_path, tables=6)) == [5, 5, 5, 5, 5, 6]
    with pytest.raises(BadSetup, match="at least 4 tables"):
        Day.seated(LESSON, "Period 3", NAMES, tmp_path, tables=3)


def test_names_and_class_names_stay_text(tmp_path):
    names, class_name = ["=1+1", "<script>x</script>", "Ana Lee", "Ana Lee"], "'); <b>\"$1 $2\\"
    day = prepared(tmp_path, names, class_name)
    assert sorted(row["name"] for row in rows_of(tmp_path / SEATING))[0] == "'=1+1"
    assert read_seating(tmp_path / SEATING) == day.seats
    chart = (tmp_path / "teacher-only/seating-chart.html").read_text(encoding="utf-8")
    assert "<script>" not in chart
    assert all(text in readable(chart) for text in (*names, class_name))
    assert call_in(tmp_path / "for-students/table-1.ipynb").args[1].value == class_name


def test_preparing_again_leaves_games_and_used_notebooks_alone(tmp_path):
    first = prepared(tmp_path)
    game, notebook = tmp_path / "for-students/games/a.json", tmp_path / "for-students/table-1.ipynb"
    game.parent.mkdir()
    game.write_text("a game", encoding="utf-8")
    used = notebook.read_text(encoding="utf-8").replace("To begin", "Our notes")
    notebook.write_text(used, encoding="utf-8")
    assert prepared(tmp_path).seats == first.seats
    assert (game.read_text(encoding="utf-8"), notebook.read_text(encoding="utf-8")) == ("a game", used)


def test_a_new_student_moves_nobody_and_inherits_no_alias(tmp_path):
    first = prepared(tmp_path)
    (tmp_path / "teacher-only/handed-in/a.json").touch()
    second = prepared(tmp_path, [*NAMES[1:], "New Comer"])
    before, after = ({seat._replace(order=0) for seat in day.seats} for day in (first, second))
    [gone], [new] = before - after, after - before
    assert (gone.name, new.name) == (NAMES[0], "New Comer")
    assert gone.alias != new.alias


def test_a_smaller_class_leaves_no_spare_notebooks(tmp_path):
    prepared(tmp_path)
    assert sizes(prepared(tmp_path, NAMES[:9])) == [4, 5]
    assert len(list(tmp_path.glob("for-students/*.ipynb"))) == 2


def test_another_classs_folder_is_refused(tmp_path):
    day = prepared(tmp_path)
    with pytest.raises(BadFile, match="another class or lesson"):
        prepared(tmp_path, class_name="Period 4")
    assert Day.reopen(tmp_path) == day


def test_another_class_of_the_same_name_never_replaces_the_seating_in_silence(tmp_path):
    others = [NAMES[0], *(f"Student {number}" for number in range(20))]
    prepared(tmp_path, others)
    with pytest.warns(BoardlabWarning, match="had seated other students"):
        day = prepared(tmp_path)
    (tmp_path / "teacher-only/handed-in/a.json").touch()
    with pytest.raises(BadFile, match="holds the games of other students"):
        prepared(tmp_path, others)
    assert read_seating(tmp_path / SEATING) == day.seats


def test_a_chart_with_no_order_goes_by_last_name_with_accents_among_the_others():
    names = ["José Álvarez", "Tom Baker", "Zoé Émery", "Ida Fox"]
    assert [seat.name for seat in in_list_order([Seat(1, "", name) for name in names[::-1]])] == names


@pytest.mark.slow
def test_a_teachers_own_lesson_and_edition_travel_with_the_notebooks(tmp_path):
    edition = find_game("bootstraps").edition_file
    prepared(tmp_path / "out", source=read_source(lesson_file(tmp_path / "own.ipynb")), edition=edition)
    call = call_in(tmp_path / "out/for-students/table-1.ipynb")
    assert ast.literal_eval(call.args[0]) == PLAN
    assert (
        tmp_path / "out/for-students" / call.keywords[-1].value.value
    ).read_bytes() == edition.read_bytes()


def test_an_edition_of_another_game_is_refused_before_anything_is_written(tmp_path):
    with pytest.raises(BadFile, match="edition of 'yes_we_can'"):
        prepared(tmp_path, edition=find_game("yes_we_can").edition_file)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("about", "cause"), [('{"format": 2}', "newer format"), ('{"format": 1}', "damaged"), ("[1]", "damaged")]
)
def test_a_folder_that_cannot_be_opened_again_says_why(tmp_path, about, cause):
    (tmp_path / "teacher-only").mkdir()
    (tmp_path / "teacher-only/.about").write_text(about, encoding="utf-8")
    with pytest.raises(BadFile, match=cause):
        Day.reopen(tmp_path)
