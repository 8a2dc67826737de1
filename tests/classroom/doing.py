"""Doing set work through a board's own actions."""

import cardkit
from cardkit import classroom

DRILL = "betsy-ross/counting"
LAST_FOUR = {"foundations": "9 K K K", "stock": "J 10 K Q", "pass": 3}
WIN, LOSE = ["N", "1", "W1", "N", "1", "W1"], ["N", "N", "N"]


def number(answer):
    return classroom.own(
        cardkit.new_exercise("Sum", "betsy-ross", "How many?", position=LAST_FOUR, kind="number", answer=answer)
    )


def last_four():
    return classroom.own(cardkit.new_exercise("Last four", "betsy-ross", "Win.", position=LAST_FOUR))


def give(page, answer):
    page.do(*(f"play {move}" for move in answer.moves))
    return page.do("number", number=answer.text) if answer.text else page


def play(page, moves):
    return page.do(*(f"play {move}" for move in moves))


def task(page, work, at):
    return page.do(f"go page=task&work={work.id}&task={at}")


def outcomes(group, work, at=0):
    return [result.outcome for result in classroom.mark(group, work).progress[at].results]
