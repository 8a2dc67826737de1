import pytest

from cardkit import new_game
from cardkit.coach.players import play_out
from cardkit.games.calculation import ideas
from cardkit.games.sir_tommy.players import by_tips as low_on_high
from cardkit.lessons.catalogue import find_exercise

EXPERT = ideas.EXPERT


@pytest.mark.parametrize(
    ("idea", "move", "amount", "words"),
    [
        (ideas.keeps_places, "11", -1, "J♥ on foundation 1 would take the place that J♦ is waiting for"),
        (ideas.plays_up, "2", -1, "A foundation can take 5♦ now"),
        (ideas.keeps_level, "F2", 11 - 5, "Foundation 2 is 6 cards behind foundation 1"),
        (ideas.avoids_reversal, "1", -1, "turn 11 of foundation 4, over 6♥"),
        (ideas.buries_close, "1", -(12 - 11), "turn 12 of foundation 4, and bury J♥, needed 1 turn sooner"),
        (ideas.keeps_room, "1", -5, "1 later card (turn 12), which is too late for every other pile"),
        (ideas.waits_longest, "2", 11, "9♠ on pile 2 would wait for turn 12 of foundation 4"),
    ],
    ids=lambda value: getattr(value, "id", ""),
)
def test_what_an_idea_says_in_its_lesson_step(idea, move, amount, words):
    said = idea(find_exercise(idea.step).start.view(), move)
    assert said.amount == amount and words in said.text


@pytest.mark.parametrize("idea", EXPERT.rules, ids=lambda idea: idea.id)
def test_in_each_lesson_step_the_natural_move_loses_and_that_idea_wins(idea):
    exercise = find_exercise(idea.step)
    view, moves = exercise.start.view(), exercise.start.legal_moves()
    natural = "4" if idea is ideas.plays_up else low_on_high(view, moves)
    assert exercise.verdicts[natural].mistake == idea.name.lower()
    assert play_out(exercise.start.restarted(), "expert").status == "won"


def won(player, deals):
    return sum(play_out(new_game("calculation", deal=deal), player).status == "won" for deal in deals)


def test_the_expert_beats_the_tips():
    assert won("expert", range(20, 45)) > won("tips", range(20, 45))


def test_the_lessons_last_deal_is_won_by_the_expert_alone():
    start = find_exercise("calculation/whole-deal").start
    assert [play_out(start.restarted(), player).status for player in ("expert", "tips")] == ["won", "lost"]
