from decimal import Decimal
from fractions import Fraction
from itertools import count

import numpy
import pytest

from cardkit import CardkitError, new_exercise
from cardkit.boards.screen import Action, Visitor
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.own_exercises import dump_exercise, load_exercise
from cardkit.lessons.questions import UNREADABLE
from cardkit.store.attempts import find_attempts
from cardkit.typed import Unclear, read_entry

ACE = Fraction(1, 13)


def asked(kind="number", **arguments):
    """As a student gets it: saved and read again."""
    made = new_exercise("Mine", None, "What is it?", kind=kind, **arguments)
    return load_exercise(dump_exercise(made))


def send(table, action, **fields):
    verb, _, argument = action.partition(" ")
    table.handle(Action(verb, argument, fields, table.revision))
    return table.scene()


def opened(store, exercise):
    table = ExerciseTable(exercise)
    table.greet(Visitor("ada", store=store))
    return table


def outcome(exercise, typed):
    try:
        entry = exercise.precision.read(typed)
    except Unclear:
        return "asked"
    return "right" if exercise.judge((), entry.text).right else "wrong"


@pytest.mark.parametrize(
    ("value", "forms"),
    [
        ("1/13", ["1/13", "4/52", " 1 / 13 ", "1 in 13", "4 Out Of 52", "\uff11\uff0f\uff11\uff13", "=1÷13"]),
        ("0.077", ["0.077", "0,077", ".077", ",077", "7.7%", "7,7\u202f%", "7.7 per cent", "\u200e7.7e-2"]),
        ("3/2", ["1 1/2", "1½", "1\xa0½", "1,5", "150%", "1.500", "+1.5", "3\u20442"]),
        ("-3/2", ["-1 1/2", "−1.5", "– 3/2"]),
        ("1/3", ["⅓", "33 1/3%"]),
        ("1250.5", ["1,250.5", "1.250,5", "1 250,5", "1'250.50"]),
        ("1/2598960", ["1/2,598,960", "1 in 2 598 960", "1/2.598.960"]),
    ],
)
def test_a_number_is_read_however_it_is_typed_and_what_is_stored_reads_the_same(value, forms):
    for form in forms:
        entry = read_entry("It", form)
        assert entry.value == Fraction(value), form
        assert read_entry("It", entry.text) == entry


@pytest.mark.parametrize(
    ("typed", "meanings"),
    [
        ("1,250", ["1250", "1.25"]),
        ("-1, 250", ["-1250", "-1.25"]),
        ("7,692%", ["76.92", "0.07692"]),
        ("1 in 1,250", ["1/1250", "0.8"]),
        ("1 100/200", ["5.5", "1.5"]),
        ("1:12", []),
        ("12 to 1 against", []),
    ],
)
def test_an_entry_with_two_meanings_is_not_guessed_at(typed, meanings):
    with pytest.raises(Unclear) as caught:
        read_entry("It", typed)
    assert [read_entry("It", each).value for each in caught.value.readings] == [*map(Fraction, meanings)]


@pytest.mark.parametrize(
    "typed",
    [
        "",
        ".",
        "%",
        "1/0",
        "2³",
        "3·4",
        "1 2",
        "½1",
        "1/2/3",
        "--1",
        "1.2.3",
        "nan",
        "1e999999",
        "1_0",
        "9" * 5000,
    ],
)
def test_what_is_not_a_number_is_refused(typed):
    with pytest.raises(CardkitError, match="It "):
        read_entry("It", typed)


@pytest.mark.parametrize(
    ("answer", "tolerance", "right", "wrong", "unclear"),
    [
        (ACE, 0.001, ["4/52", "0,077", "7.7%", "0.076"], ["1/12", "0.075", "0", "100%"], ["7.7", "0.08", "8%"]),
        (ACE, None, ["1 in 13", "0.077", "7.69%"], ["4/51", "0.076", "exactly 0.08"], ["0.1", "1:12", "1"]),
        (ACE, 0, ["4/52"], ["1/12"], ["0.0769230769"]),
        (ACE, "1%", ["8%", "0.07"], ["9%"], ["0.1"]),
        (Fraction(1, 51), None, ["0.020", "2/102"], ["1/52", "0.019"], ["0.02"]),
        (Fraction(1, 16), None, ["0.062", "0.063"], ["0.064"], []),
        (Fraction(1, 649740), None, ["1.5e-6", "0.0000015"], ["0", "0.0000016"], ["0.000002"]),
        (Fraction(1, 4), 0.001, ["¼", "0.250", "exactly 25%"], ["13/51"], ["0.25"]),
        (1, 0.001, ["100%", "52/52", "1.000", "exactly 1"], ["0", "1.0%"], ["100"]),
        (0, 0.001, ["0", "0%", "0/52", "-0.0"], ["1/52"], []),
        (Fraction(1), None, ["100%"], ["0"], []),
        (Decimal(2), None, ["4/2", "2.00"], ["2.01"], ["2%"]),
        (7.7, 0.05, ["7.7", "7,65"], ["7.6"], ["7.7%", "8"]),
        (1250, 50, ["1 250", "1300"], ["1301"], ["1,250", "1.250"]),
        (-1.5, 0, ["-3/2"], ["3/2"], []),
        (0.1 + 0.2, None, ["3/10"], ["0.301"], []),
        (numpy.float32(0.077), 0, ["77/1000"], ["0"], []),
        (numpy.float64(1e-5), numpy.float64(1e-6), ["0.000011"], ["0.000012"], []),
        (numpy.int64(3), Decimal("0.5"), ["3.5"], ["4"], []),
        ("7.7%", None, ["1/13"], ["1/12"], []),
        ("1/13", None, ["0.077"], ["77/1000"], []),
    ],
    ids=count(),
)
def test_each_entry_is_right_wrong_or_asked_about(answer, tolerance, right, wrong, unclear):
    exercise = asked(answer=answer, tolerance=tolerance)
    right, wrong = [*right, exercise.solution().text], [*wrong, exercise.blunder().text]
    expected = dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong") | dict.fromkeys(unclear, "asked")
    assert {typed: outcome(exercise, typed) for typed in expected} == expected


def test_being_asked_tells_nothing_about_the_answer(store):
    tables = [opened(store, asked(answer=each, tolerance=0.001)) for each in (ACE, "1/4", "13/51", 1)]
    for typed in ("0.08", "0.25", "25%", "7.7", "25", "1", "1:12", "1,250", "ace"):
        scenes = [send(table, "number", number=typed) for table in tables]
        assert len({scene.html for scene in scenes}) == 1 and "Not marked yet." in scenes[0].html
    assert not find_attempts(store)


def test_a_student_says_what_was_meant_and_only_that_is_stored(store):
    table = opened(store, asked(answer=ACE, tolerance=0.001))
    assert "3 places" in table.scene().html and "inputmode" not in table.scene().html
    assert 'value="7.7%"' in send(table, "number", number="7,7").html
    assert send(table, "number", number="7,7", meant="7.7%").data["verdict"] == "right"
    assert [(each.answer, each.result) for each in find_attempts(store)] == [("7.7%", "right")]
    assert table.exercise.judge((), "1,250").mistake == UNREADABLE


@pytest.mark.parametrize("answer", [7, "7", numpy.int8(7)])
def test_a_whole_number_keeps_its_own_box(answer):
    exercise = asked(answer=answer)
    assert 'inputmode="numeric"' in ExerciseTable(exercise).scene().html
    assert exercise.judge((), "7").right and exercise.judge((), "7.0").mistake == UNREADABLE


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        (ACE, "1/13, or about 0.077"),
        ("1/4", "1/4, or 0.25"),
        ("1/32", "1/32, or about 0.031"),
        (0.077, "0.077"),
        (1 / 13, "1/13, or about 0.077"),
        (2**-0.5, "about 0.707"),
        (2.0, "2"),
    ],
)
def test_with_no_cards_to_ring_the_second_hint_is_the_answer(store, answer, told):
    table = opened(store, asked(answer=answer))
    assert send(table, "hint").buttons[0].label == "Show the answer"
    assert send(table, "hint").messages[0].text == f"The answer is {told}."


@pytest.mark.parametrize(
    ("choices", "answer", "right", "wrong"),
    [
        (["Yes", "No"], "No", ["No"], "Yes"),
        ({Fraction(1, 4): "A suit.", ACE: None}, Fraction(4, 52), ["1/13"], "1/4"),
        ([Fraction(1, 2), Fraction(1, 4)], 0.25, ["1/4"], "1/2"),
        ([("a", "Not a."), ("b", "")], "b", ["b"], "a"),
        (range(3), 0, ["0"], "1"),
        (numpy.array([0.5, 0.25]), "0.25", ["0.25"], "0.5"),
        ((True, False), False, ["False"], "True"),
        (dict.fromkeys("abc").keys(), {"c", "a"}, ["a", "c"], "b"),
    ],
)
def test_choices_may_be_given_in_any_natural_way(choices, answer, right, wrong):
    exercise = asked("choice", choices=choices, answer=answer)
    assert [each for each in exercise.choices if exercise.judge((), each).right] == right
    assert exercise.judge((), wrong).mistake == f"chose “{wrong}”"


def test_each_choice_has_its_reply_and_none_is_sent_before_it_is_earned(store):
    choices = {r"$\frac{1}{4}$": "That is **a suit**.", r"$\frac{1}{13}$": "Four in 52.", "<b>None</b>": ""}
    table = opened(store, asked("choice", choices=choices, answer=r"$\frac{1}{13}$"))
    scene = table.scene()
    assert 'aria-label="1/4"' in scene.html and "<mfrac>" in scene.html and "<b>" not in scene.html
    assert "suit" not in scene.json() and "Four" not in scene.json()
    [reply] = send(table, scene.keys["1"]).messages
    assert (reply.text, reply.html) == ("That is a suit.", "<p>That is <strong>a suit</strong>.</p>")
    assert table.verdict.mistake == "chose “1/4”" and "You chose" in table.scene().html
    send(table, "again")
    assert send(table, "predict 7").data["verdict"] is None
    assert send(table, "predict 1").messages[0].text == "Four in 52."
    assert [each.result for each in find_attempts(store)] == ["wrong", "right"]


def test_with_no_game_there_is_no_felt_or_only_rows_of_cards():
    assert ExerciseTable(asked(answer=1)).scene().data["empty"]
    picking = asked("pick", position={"Seen": "AS KD", "Hand": ["2C"]}, answer="KD")
    assert not ExerciseTable(picking).scene().data["empty"]
    assert picking.choices == ("AS", "KD", "2C") and picking.judge((), "KD").right


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ({}, "answer must be a number"),
        ({"answer": True}, "answer must be a number"),
        ({"answer": float("nan")}, "answer must be a number"),
        ({"answer": Decimal("1e999999")}, "answer must be a number"),
        ({"answer": Fraction(1, 10**5000)}, "too many digits"),
        ({"answer": "1,250"}, "1250 or 1.250"),
        ({"answer": 1 / 13, "tolerance": 0}, "is rounded"),
        ({"answer": ACE, "tolerance": -0.1}, "below zero"),
        ({"answer": 50, "tolerance": "5%"}, "not a share"),
        ({"answer": 1, "choices": [1, 2]}, "choices is only for"),
        ({"kind": "pick", "answer": "AS", "tolerance": 1}, "tolerance is only for"),
        ({"kind": "choice", "choices": "abc", "answer": "a"}, "choices is a list"),
        ({"kind": "choice", "choices": {"a", "b"}, "answer": "a"}, "choices is a list"),
        ({"kind": "choice", "choices": ["a"], "answer": "a"}, "from 2 to 9"),
        ({"kind": "choice", "choices": count(), "answer": 1}, "from 2 to 9"),
        ({"kind": "choice", "choices": [ACE, Fraction(4, 52)], "answer": ACE}, "twice"),
        ({"kind": "choice", "choices": ["a", " "], "answer": "a"}, "from 1 to 300"),
        ({"kind": "choice", "choices": ["a", None], "answer": "a"}, "text or a number"),
        ({"kind": "choice", "choices": {"a": True, "b": False}, "answer": "a"}, "reply to 'a' must be text"),
        ({"kind": "choice", "choices": ["a", "b"], "answer": 1}, r"one of the choices \('a', 'b'\), not 1"),
        ({"kind": "choice", "choices": ["a", "b"], "answer": ["a", "b"]}, "must be wrong"),
        ({"kind": "goal"}, "needs a game"),
        ({"kind": "predict"}, "needs a game"),
        ({"answer": 1, "deal": 0}, "deal needs a game"),
        ({"answer": 1, "watch": "N"}, "watch needs a game"),
        ({"answer": 1, "position": "AS KD"}, "position is"),
        ({"answer": 1, "position": {"Seen": "AS " * 105}}, "104 cards"),
        ({"kind": "pick", "answer": "AS"}, "must be showing"),
    ],
    ids=count(),
)
def test_a_bad_question_is_refused_with_the_reason(arguments, reason):
    with pytest.raises(CardkitError, match=reason):
        asked(**arguments)


def test_a_fraction_that_python_divided_is_still_a_fraction():
    made = asked(answer=1 / 51)
    assert [made.judge(answer=each).right for each in ("1/51", "0.020", "1/52")] == [True, True, False]
    assert asked(answer=1 - 48 / 52).answer == ACE
    assert asked(answer=2**-0.5).judge(answer="70/99").right


def test_a_count_of_bridge_hands_can_be_asked_for_exactly():
    made = asked(answer=635_013_559_600)
    assert [made.judge(answer=each).right for each in ("635,013,559,600", "635013559601")] == [True, False]
