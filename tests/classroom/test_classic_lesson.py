"""Classic Pinochle's lesson, set as class work."""

from cardkit import classroom
from cardkit.cards import read_cards
from cardkit.lessons.catalogue import find_exercise
from tests.classroom.doing import give, outcomes, task


def solve(page, exercise):
    answer = exercise.solution()
    if exercise.kind == "pick":
        spots = page.scene["felt"]["spots"]
        pickable = {spot["cards"][0]["name"]: spot["id"] for spot in spots if "-pick" in spot["id"]}
        page.do(*(f"tap {pickable[card]}" for card in read_cards(answer.text)), "check")
    elif exercise.kind == "predict":
        page.do(f"predict {list(exercise.choices).index(answer.text)}")
    elif exercise.kind == "number":
        give(page, answer)
    else:
        for move in answer.moves:  # the computer's cards, and a draw with nothing to meld, come by themselves
            page.auto() if page.scene["auto"] else page.do(f"play {move}")


def test_every_exercise_is_done_and_marked(group, pupil):
    tasks = classroom.lesson("pinochle-family-table")
    work, page = classroom.set_work(group, "Pinochle", tasks), pupil(0)
    for at, each in enumerate(tasks, 1):
        solve(task(page, work, at), find_exercise(each.name))
    assert outcomes(group, work) == ["first try"] * len(tasks) and len(tasks) >= 10
