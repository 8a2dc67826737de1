import json

import pytest

from cardkit.app.course import CourseMap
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


@pytest.mark.parametrize("lesson", LESSONS[1:7], ids=lambda lesson: lesson.file)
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
