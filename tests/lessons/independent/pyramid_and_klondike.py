"""Pyramid's expert lesson and Klondike's. What each idea claims is checked beside it, in tests/coach."""

from cardkit.coach.players import choose_move
from tests.lessons.independent import rules as r
from tests.lessons.independent.answering import hold, on_the_board
from tests.lessons.independent.tasks import all_seen, checks, won

PYRAMID = "keeps-partners safe-first opens-up follows-on spares-partners waits-inside"
KLONDIKE = "digs scores-safely prepares waits shifts builds clears"


def drills(names):
    return " ".join(f"{name}-drill" for name in names.split())


@checks("pyramid-expert", f"{PYRAMID} plays-through plays-through-drill")
def any_move_that_keeps_a_win(exercise):
    view = all_seen(exercise)
    assert (
        exercise.right_moves == [move for move in view.moves() if r.can_win(view.after(move))] != view.moves()
    )


@checks("pyramid-expert", drills(PYRAMID))
@checks("klondike", f"{KLONDIKE} {drills(KLONDIKE)}")
def the_experts_move_for_reasons_in_sight(exercise):
    view = exercise.start.view()
    assert choose_move(view.name, "expert", view, view.moves()) in exercise.right_moves != view.moves()
    assert {card for card in view.stock + view.waste if card.rank} <= on_the_board(exercise)
    for verdict in exercise.verdicts.values():
        assert not set(r.named(verdict.text)) & set(view.unseen) or "safe" in verdict.text


@checks("klondike", "foundations columns runs stock")
def a_rule_of_klondike(exercise):
    """Every line of the length allowed is right if it does what the task says, and wrong if not."""
    start, length = exercise.start.position, len(exercise.solution().moves)

    def done(end):
        return end.score == 3 if "Score" in exercise.task else turned(end)

    def turned(end):
        return sum(not card.rank for card in r.flat(end.columns)) < sum(
            not card.rank for card in r.flat(start.columns)
        )

    assert f"in {['one', 'two', 'three', 'four'][length - 1]} move" in exercise.task
    ends = {(): start}
    for _ in range(length):
        assert not any(map(done, ends.values()))
        ends = {(*line, move): end.after(move) for line, end in ends.items() for move in end.moves()}
    assert all(exercise.judge(line).right == done(end) for line, end in ends.items())


@checks("pyramid-expert", "whole-deal")
@checks("klondike", "whole-deal")
def the_experts_line_wins_and_half_of_it_is_not_judged(exercise):
    line = exercise.solution().moves
    assert won(exercise.replay(line).position)
    hold(exercise, True, line)
    hold(exercise, None, line[: len(line) // 2])
