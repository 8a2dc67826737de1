import pytest

from cardkit import CardkitError, classroom, new_exercise
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.goals import win
from cardkit.lessons.move_exercises import ILLEGAL, Reach
from cardkit.lessons.own_exercises import dump_exercise, load_exercise, written_form
from tests.support import ROOT, blocks

ENDING = {"foundations": "9 K K K", "stock": "JH 10S KD QC", "pass": 3}


def written(**arguments):
    return new_exercise(
        **{"name": "Mine", "game": "betsy-ross", "task": "Do it.", "position": ENDING} | arguments
    )


def test_a_name_may_be_numbered_as_on_a_worksheet():
    assert load_exercise(dump_exercise(written(name="Week 1: aces (a)"))).title == "Week 1: aces (a)"


def test_the_example_in_the_docs_runs():
    imports, call = blocks("docs/writing-exercises.md", "python")[0].split("\n\n")
    names = {}
    exec(imports, names)
    assert "Win without a redeal." in eval(call, names)._repr_mimebundle_()[0]["image/svg+xml"]


def test_the_questions_in_the_docs_have_the_right_answers():
    names = {"new_exercise": new_exercise}
    for block in blocks("docs/writing-exercises.md", "python")[1:]:
        exec(block, names)
    assert names["aces"].judge((), "4/52").right
    assert names["second"].judge((), r"$\frac{3}{52}$").text.startswith("Three aces are left")


@pytest.mark.parametrize(
    ("arguments", "right", "wrong"),
    [
        ({}, ["N 1 W1 N 1 W1", "N N W1 W1 N N W1 W1"], "N 1 N"),
        ({"goal": 46, "within": 3}, ["N 1 W1"], "N N"),
        ({"kind": "move", "position": ENDING | {"waste": "10S", "stock": "JH KD QC"}}, ["W1"], "N"),
        ({"kind": "pick", "answer": ["JH 10S", "KD QC"]}, ["TS JH", "KD QC"], "JH QC"),
        ({"kind": "number", "answer": -4}, ["-4", "−4"], "4"),
        ({"kind": "predict", "watch": "N 1 N N", "goal": 46}, ["No"], "Yes"),
    ],
)
def test_each_kind_is_judged_the_same_after_saving(arguments, right, wrong):
    made = written(**arguments)
    for each in (made, load_exercise(dump_exercise(made))):
        for answer in [*right, wrong]:
            verdict = each.judge(answer.split()) if each.kind in ("move", "goal") else each.judge((), answer)
            assert verdict.right == (answer != wrong), answer


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({"position": ENDING | {"stock": "J Q 10 K"}}, "has no answer: you cannot win"),
        ({"position": ENDING | {"stock": "J Q 10 K"}, "kind": "move"}, "No move here is right"),
        ({"position": ENDING | {"stock": "K Q J 10"}}, "nothing to find"),
        ({"position": ENDING | {"stock": "5"}}, "impossible"),
        ({"position": None}, "position or a deal"),
        ({"position": None, "deal": 1, "options": {"redeals": 0}}, "has no answer"),
        ({"goal": 4}, "already reached"),
        ({"goal": "lose"}, "A goal is"),
        ({"within": 0}, "within must be"),
        ({"kind": "essay"}, "no kind 'essay'"),
        ({"kind": "pick", "answer": "JS JS"}, "cannot be picked"),
        ({"kind": "pick"}, "answer must be text"),
        ({"kind": "number", "answer": "four"}, "must be a number"),
        ({"kind": "predict", "watch": "1"}, "needs a 10"),
        ({"name": "betsy-ross/rescue"}, "name is up to"),
        ({"task": 5}, "task must be text"),
        ({"options": {"deal": 3}}, "no option 'deal'"),
        (
            {"game": "sir-tommy", "rules": "classic", "kind": "move"}
            | {"position": {"foundations": "K K K 5", "piles": ["K", "7", "10", "8"], "stock": "9 Q J 6"}},
            "cannot see",
        ),
    ],
)
def test_a_bad_exercise_is_refused_with_the_reason(arguments, reason):
    with pytest.raises(CardkitError, match=reason):
        written(**arguments)


def test_a_position_too_big_to_check_is_refused(monkeypatch):
    monkeypatch.setattr("cardkit.lessons.goals.MOST_POSITIONS", 20)
    with pytest.raises(CardkitError, match="too many ways"):
        written(position={})


def test_a_forged_move_for_the_computer_is_not_accepted():
    made = written(game="pinochle", position=None, deal=2, goal=200)
    moves = made.solution().moves
    assert made.judge(moves).right
    other = next(move for move in made.replay(moves[:1]).legal_moves() if move != moves[1])
    assert made.judge((moves[0], other)).mistake == ILLEGAL


def test_the_courses_exercises_are_saved_by_id():
    drilled = find_exercise("betsy-ross/counting", 7)
    assert load_exercise(dump_exercise(drilled)).task == drilled.task


@pytest.mark.parametrize(
    "text", ["", "[]", "{}", "[" * 90_000, " " * 200_000, '{"format": "cardkit-exercise"}']
)
def test_damaged_text_is_refused(text):
    with pytest.raises(CardkitError):
        load_exercise(text)


def samples(version):
    return (ROOT / f"tests/data/exercises-v{version}.jsonl").read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("version", "place", "right", "wrong"),
    [
        (1, 0, "4", "5"),
        (1, 1, "JH TS", "JH"),
        (2, 0, "0.076", "0.075"),
        (2, 1, "0.020", "1/52"),
        (2, 2, r"$\frac{3}{50}$", r"$\frac{4}{52}$"),
        (2, 3, "3", "4"),
    ],
)
def test_a_pinned_exercise_is_marked_as_ever_and_saved_as_it_was(version, place, right, wrong):
    text = samples(version)[place]
    made = load_exercise(text)
    assert made.judge((), right).right and not made.judge((), wrong).right
    assert dump_exercise(made) == text


def test_the_words_of_version_1_stay_plain_even_when_it_is_written_again():
    old = load_exercise(samples(1)[0])
    for each in (old, new_exercise(**written_form(old))):
        scene = ExerciseTable(each).scene()
        assert (scene.subtitle, scene.subtitle_html) == ("How *many* cards? $1$ each.", "")
    new = load_exercise(dump_exercise(written(task=old.task)))
    scene = ExerciseTable(new).scene()
    assert scene.subtitle == "How many cards? 1 each." and "<em>" in scene.subtitle_html


def test_a_newer_version_says_so():
    with pytest.raises(CardkitError, match="newer cardkit"):
        load_exercise(dump_exercise(written()).replace('"version":1', '"version":3'))


def test_an_exercise_that_students_could_not_open_cannot_be_set():
    with pytest.raises(CardkitError, match="not from new_exercise"):
        classroom.own(Reach(title="By hand", task="Win.", start=written().start, goal=win(), nudge=""))
    with pytest.raises(CardkitError, match="too big"):
        classroom.own(written(task="Long. " * 20_000))
