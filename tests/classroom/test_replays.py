"""The teacher goes over a student's answer to a question."""

import pytest

import cardkit
from cardkit import classroom
from tests.classroom.doing import task


@pytest.fixture
def replay(group, teacher, pupil):
    def replayed(tasks, answer):
        work = classroom.set_work(group, "Week 1", tasks, same=True)
        task(pupil(0), work, 1).board.screen.current.answer(answer)
        query = f"class={group.id}&work={work.id}&student={group.students()[0].player}"
        return teacher.do(f"go page=replay&{query}&try=1")

    return replayed


def test_a_choice_is_drawn_among_the_others_and_html_stays_text(replay):
    choices = {r"$\frac{1}{13}$": "", "<i>half</i>": "Count **all** the <u>cards</u>."}
    made = cardkit.new_exercise(
        "Ace", None, "An **ace** <img>?", kind="choice", choices=choices, answer=r"$\frac{1}{13}$"
    )
    scene = replay(classroom.own(made), "<i>half</i>").scene
    shown, folded = scene["html"].split("<details>")
    assert "<mfrac>" in shown and "&lt;i&gt;half&lt;/i&gt; <b>← chosen" in shown and "<mfrac>" in folded
    assert scene["subtitle_html"] == "<p>An <strong>ace</strong> &lt;img&gt;?</p>"
    assert scene["messages"][0]["html"] == (
        "<p>The student answered: &lt;i&gt;half&lt;/i&gt;. </p>"
        "<p>Count <strong>all</strong> the &lt;u&gt;cards&lt;/u&gt;.</p>"
    )
    assert "Help" not in [button["label"] for button in scene["buttons"]]


def test_a_simulation_shows_the_students_own_results(replay):
    tasks = classroom.drill("odds-lab/my-estimate", 1)
    page = replay(tasks, "6/7")
    assert page.board.screen.current.parts[-1].tried.exercise.outcome in page.scene["html"]


def test_picked_cards_are_named_as_on_the_table(replay):
    made = cardkit.new_exercise("Nine", "betsy-ross", "Pick.", deal=7, kind="pick", answer="")
    card = made.choices[0]
    assert f"The student answered: {card.label}." in replay(classroom.own(made), card).said
