import pytest

from cardkit import exercise as open_exercise
from cardkit.coach.players import play_out
from cardkit.errors import BadExercise
from cardkit.games.betsy_ross import ideas
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.exercise import tips_move
from cardkit.lessons.plan_exercises import PencilPlan
from cardkit.lessons.questions import UNREADABLE
from tests.boards.driver import Driver


def named(name):
    return find_exercise(f"betsy-ross-expert/{name}")


@pytest.mark.parametrize(
    "name", ["last-chance", "save-a-copy", "natural-plan", "mend-the-plan", "second-pass", "whole-deal"]
)
def test_the_expert_wins_where_the_tips_lose(name):
    assert [play_out(named(name).replay(), player).status for player in ("tips", "expert")] == ["lost", "won"]


@pytest.mark.parametrize("idea", ideas.EXPERT.rules[:3], ids=lambda idea: idea.id)
def test_the_expert_loses_an_ideas_exercise_without_it(idea):
    habits = ideas.EXPERT if idea is ideas.mend_the_plan else ideas.EXPERT.without(ideas.mend_the_plan)
    ends = [play_out(find_exercise(idea.step).replay(), each).status for each in (habits.without(idea), habits)]
    assert ends == ["lost", "won"]


@pytest.mark.parametrize("name", ["last-chance", "save-a-copy"])
def test_the_tips_move_is_the_wrong_one(name):
    assert not named(name).judge((tips_move(named(name).start.position),)).right


@pytest.mark.parametrize("answer", ["JH", "JH1 JH2", "2C1", "JH12", "<b>", "JH²"])
def test_what_is_not_a_plan_is_refused(answer):
    assert named("six-cards").judge((), answer).mistake == UNREADABLE


def test_a_plan_that_does_not_win_is_no_answer():
    six = named("six-cards")
    with pytest.raises(BadExercise, match="does not win"):
        PencilPlan(title="", task="", nudge="", start=six.start, plan=six.read(six.blunder().text))


def test_a_plan_that_sticks_keeps_its_marks_to_be_mended():
    driver = Driver(open_exercise("betsy-ross-expert/six-cards")).do("pencil", "mark 2", "check")
    assert "Mark every card first: Q♠ has no mark." in driver.said
    driver.do("mark 1", "mark 2", "mark 1", "mark 1", "mark 2", "check")
    assert driver.scene["data"]["verdict"] == "wrong" and "Q♠ is stuck under K♣" in driver.said
    assert "try is over" in driver.do("skip", "pencil").said
    assert len(driver.do("again").scene["pencil"]) == 6
    assert "Which jack" in driver.do("hint").said
    driver.do("mark 1", "next 3", "mark 2", "check")
    assert driver.scene["data"]["solved"]


def test_the_marks_that_are_given_show_and_the_browsers_own_replace_them():
    driver = Driver(open_exercise("betsy-ross-expert/mend-the-plan"))
    assert driver.scene["pencil"] == named("mend-the-plan").given
    assert driver.do("recall KH3").scene["pencil"] == {"KH": 3}


def test_the_last_deal_has_a_pencil_whose_marks_outlast_a_move():
    driver = Driver(open_exercise("betsy-ross-expert/whole-deal")).do("pencil", "mark 1", "return")
    marks = driver.scene["pencil"]
    assert len(marks) == 1 and driver.do("play N").scene["pencil"] == marks
