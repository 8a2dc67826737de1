"""Every exercise, and a sample of every drill, can be solved, can be failed, and explains itself truly."""

import json
import re

import pytest

from cardkit.boards.screen import Action
from cardkit.cards import read_card
from cardkit.coach.coach import coach_of
from cardkit.coach.hints import ideas
from cardkit.lessons.catalogue import exercise_ids, find_exercise, skills
from cardkit.lessons.exercise import Answer
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.move_exercises import ILLEGAL, MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import UNREADABLE, Predict
from tests.classroom.paper import check_printing

SAMPLE = (1, 2, 3)
EVERY = [(name, None) for name in exercise_ids()] + [(name, number) for name in skills() for number in SAMPLE]
every = pytest.mark.parametrize(("name", "number"), EVERY)


def played_out(exercise, answer, verdict):
    game = exercise.replay(() if verdict.mistake == ILLEGAL else answer.moves)
    for move in verdict.line:
        game.play(move)
    return game


def cards_seen(game):
    views = " ".join(repr(position.view(0)) for position in game.positions)
    return set(re.findall(r"'([A2-9TJQK][CDHS])'", views))


@every
def test_it_can_be_solved(name, number):
    exercise = find_exercise(name, number)
    assert exercise.judge() is None
    answer = exercise.solution()
    verdict = exercise.judge(*answer)
    assert verdict.right and verdict.text
    end = played_out(exercise, answer, verdict).position
    assert verdict.shows is None or verdict.shows(end)


@every
def test_wrong_answers_fail_and_their_explanations_are_true(name, number):
    exercise = find_exercise(name, number)
    answers = [exercise.blunder()]
    if isinstance(exercise, MakeMove):
        answers += [Answer((move,)) for move in exercise.verdicts if move not in exercise.right_moves]
    if isinstance(exercise, Predict):
        answers += [Answer(text=each) for each in exercise.choices if each not in exercise.true_choices]
    for answer in answers:
        verdict = exercise.judge(*answer)
        assert not verdict.right and verdict.text and verdict.mistake not in ("", UNREADABLE)
        game = played_out(exercise, answer, verdict)
        assert set(verdict.cards) <= cards_seen(game)
        if verdict.mistake == ILLEGAL and answer.moves:
            assert verdict.text == game.position.why_not(answer.moves[-1])
        elif not verdict.shows and (
            named := [each for each in ideas(game.name) if each.name.lower() == verdict.mistake]
        ):
            [idea] = named
            view = exercise.start.view()
            cases = coach_of(game.name).expert.cases(view, view.moves())
            assert any(
                cases[move].worth([idea]) > cases[answer.moves[0]].worth([idea])
                for move in exercise.right_moves
            )
        else:
            assert verdict.shows, "an explanation must say, in `shows`, what it claims"
            assert verdict.shows(game.position), verdict.text


@every
def test_help_leads_to_a_right_answer(name, number):
    exercise = find_exercise(name, number)
    assert exercise.help(1).text and not exercise.help(1).cards and not exercise.help(2).move
    assert set(exercise.help(2).cards) <= cards_seen(exercise.start)
    if isinstance(exercise, MakeMove | Reach) and not isinstance(exercise, WholeDeal):
        moves = ()
        while not (verdict := exercise.judge(moves)):
            moves += (exercise.help(3, moves).move,)
            assert len(moves) < 200
        assert verdict.right


@every
def test_the_board_holds_no_answer_or_hidden_card_at_first(name, number):
    exercise = find_exercise(name, number)
    table = ExerciseTable(exercise)
    sent = json.dumps(json.loads(table.scene().json()), ensure_ascii=False)
    assert exercise.why not in sent and exercise.help(3).text not in sent
    shown = {card["name"] for spot in table.scene().felt["spots"] for card in spot["cards"]} - {None}
    assert set(map(read_card, shown)) <= cards_seen(exercise.start)
    for _ in range(3):
        table.handle(Action("hint"))
    assert exercise.help(3).text in [message.text for message in table.scene().messages]


@pytest.mark.parametrize("name", skills())
def test_a_drill_varies(name):
    made = [find_exercise(name, number) for number in SAMPLE]
    assert len({(each.task, each.start.position) for each in made}) > 1


@pytest.mark.parametrize(("name", "number"), [each for each in EVERY if each[1] in (None, SAMPLE[0])])
def test_it_prints_and_hides_what_the_screen_does(name, number):
    check_printing(find_exercise(name, number))
