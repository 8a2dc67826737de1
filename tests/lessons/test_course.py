import json

import pytest

from cardkit import classroom
from cardkit.app.course import CourseMap, arranged, progress
from cardkit.boards.screen import Visitor
from cardkit.cli import main
from cardkit.lessons.catalogue import exercise_ids, find_exercise, skills
from cardkit.lessons.course import LESSONS_VARIABLE, copy_lessons, lessons_in
from cardkit.notebook_files import notebooks_folder
from cardkit.store.attempts import Attempt, save_attempt

LESSONS = lessons_in(notebooks_folder())


def test_every_exercise_and_drill_is_in_a_lesson():
    assert {name for lesson in LESSONS for name in lesson.exercises} == set(exercise_ids())
    assert {name for lesson in LESSONS for name in lesson.drills} == set(skills())


@pytest.mark.parametrize("lesson", [*LESSONS[1:7], LESSONS[17]], ids=lambda lesson: lesson.file)
def test_a_games_lesson_has_ten_exercises_and_ends_on_a_goal(lesson):
    assert len(lesson.exercises) >= 10 and lesson.drills
    assert find_exercise(lesson.exercises[-1]).kind == "goal"


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.file)
def test_a_stored_lesson_reads_without_a_kernel(lesson):
    text = (notebooks_folder() / lesson.file).read_text(encoding="utf-8")
    assert lesson.summary and "vnd.jupyter.widget" not in text
    for cell in json.loads(text)["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "code" and source.startswith(("exercise(", "drill(", "board(")):
            assert "Run this cell to play" in "".join(cell["outputs"][0]["data"]["image/svg+xml"])


def test_copying_overwrites_nothing(tmp_path):
    folder = tmp_path / "my lessons"
    assert len(copy_lessons(folder)) == len(LESSONS)
    (folder / LESSONS[0].file).write_text("my notes")
    (folder / LESSONS[1].file).unlink()
    assert copy_lessons(folder) == [folder / LESSONS[1].file]
    assert (folder / LESSONS[0].file).read_text() == "my notes"


def test_the_commands_explain_a_bad_folder(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["learn", str(tmp_path / "file")]) == 1
    assert "cannot be copied" in capsys.readouterr().err
    assert main(["serve", "--lessons", str(tmp_path / "missing")]) == 1
    assert "no lessons in" in capsys.readouterr().err


def test_the_map_follows_a_teachers_folder(tmp_path, monkeypatch, store):
    code = '# exercise("old")\nexercise(new_exercise(\n  "Ada\'s", ...))\nexercise("a/b")\ndrill("a/c")'
    cells = [{"cell_type": "markdown", "source": "# <b>Mine"}, {"cell_type": "code", "source": code}]
    (tmp_path / "10 mine.ipynb").write_text(json.dumps({"cells": cells, "metadata": {}}))
    (tmp_path / "2-broken.ipynb").write_text("{")
    (tmp_path / "notes.ipynb").write_text("{")
    monkeypatch.setenv(LESSONS_VARIABLE, str(tmp_path))
    for player, name, number, result in [
        ("ada", "Ada's", None, "right"),
        ("ada", "Ada's", None, "right"),
        ("ada", "a/b", None, "wrong"),
        ("bob", "a/b", None, "right"),
        ("ada", "a/c", 3, "right"),
    ]:
        save_attempt(store, Attempt(player, name, number, (), "", 0, result))
    page = CourseMap()
    page.greet(Visitor("ada", store=store))
    html = page.scene().html
    assert "1 of 2 solved, and 1 from drills" in html and "notes" not in html
    assert html.index("damaged") < html.index('10%20mine.ipynb">&lt;b&gt;Mine')


def map_rows(folder):
    rows = arranged([progress(lesson, set()) for lesson in lessons_in(folder)])
    return {
        heading: [(step.lesson.file[:2], step.lesson.level) for step in row] for heading, row in rows.items()
    }


def test_a_copy_without_games_and_levels_gets_the_same_map(tmp_path):
    for path in copy_lessons(tmp_path):
        notebook = json.loads(path.read_bytes())
        del notebook["metadata"]["cardkit"]
        path.write_text(json.dumps(notebook))
    rows = map_rows(tmp_path)
    assert list(rows.items()) == list(map_rows(notebooks_folder()).items())
    assert list(rows)[:2] + list(rows)[-1:] == ["First steps", "Betsy Ross", "Labs"]
    assert rows["Pinochle"] == [("06", "first"), ("07", "first"), ("18", "first"), ("17", "expert")]
    assert len(rows["Labs"]) == 4


def test_a_teacher_may_name_any_game_and_a_slip_spoils_nothing(tmp_path):
    given = [
        {"game": "Pyramid", "level": "expert"},
        {"game": "Snap", "level": 7},
        {"game": "pyramid"},
        {"game": None},
    ]
    for number, keys in enumerate(given, 1):
        (tmp_path / f"0{number}.ipynb").write_text(json.dumps({"cells": [], "metadata": {"cardkit": keys}}))
    assert map_rows(tmp_path) == {
        "Snap": [("02", "first")],
        "Pyramid": [("03", "first"), ("01", "expert")],
        "More lessons": [("04", "first")],
    }


@pytest.mark.parametrize("lesson", [each for each in LESSONS if each.exercises], ids=lambda each: each.file)
def test_a_lesson_can_be_set_as_work_by_its_name_or_number(lesson):
    number, _, name = lesson.file.removesuffix(".ipynb").partition("-")
    assert tuple(task.name for task in classroom.lesson(name)) == lesson.exercises
    assert classroom.lesson(number) == classroom.lesson(name)
