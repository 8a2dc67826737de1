"""Progress and marks are stored under ids, so a released id must stay."""

from pathlib import Path

import pytest

from cardkit.errors import BadExercise
from cardkit.lessons import catalogue
from cardkit.lessons.catalogue import exercise, exercise_ids, find_exercise, skill, skills

RELEASED = Path(__file__).parents[1] / "data" / "exercise-ids.txt"


@pytest.fixture
def scratch_catalogue(monkeypatch):
    exercise_ids()
    for name in ("_exercises", "_skills", "_owners"):
        monkeypatch.setattr(catalogue, name, dict(getattr(catalogue, name)))


def test_the_ids_are_the_released_ones():
    ids = [f"exercise {name}" for name in exercise_ids()] + [f"drill {name}" for name in skills()]
    assert sorted(ids) == sorted(RELEASED.read_text().splitlines())


def test_every_id_is_written_out():
    assert {*exercise_ids(), *skills()} == set(catalogue._owners)


def test_an_id_owes_nothing_to_its_function(scratch_catalogue):
    @exercise("mine/first")
    def renamed():
        return find_exercise("start-here/suits")

    @skill("Practice", id="mine/practice")
    def renamed_too(generator):
        return renamed()

    assert find_exercise("mine/first").id == "mine/first"
    assert find_exercise("mine/practice", 4).id == "mine/practice"


def test_with_no_id_the_function_gives_the_name(scratch_catalogue):
    @exercise
    def last_four():
        return find_exercise("start-here/suits")

    @skill("Practice")
    def more_of_it(generator):
        return last_four()

    assert find_exercise("test-exercise-ids/last-four").title == "Suits"
    assert skills()["test-exercise-ids/more-of-it"] == "Practice"


def test_an_id_cannot_be_taken_twice(scratch_catalogue):
    with pytest.raises(BadExercise, match="already taken"):
        exercise("pyramid/dead-deal")(lambda: None)
