"""Give an exercise answer after answer, and hold each verdict to what brute force says."""

from collections import Counter
from itertools import combinations
from random import Random

from cardkit.cards import UNSEEN, read_cards
from cardkit.coach.players import choose_move
from cardkit.lessons.exercise_table import ExerciseTable
from tests.lessons.independent import rules as r
from tests.lessons.independent.sentences import check_sentences

MOST_PICKS, WALKS = 260, 6


def hold(exercise, right, moves=(), answer="", **known):
    """`right` is None for an attempt that should still be open."""
    verdict = exercise.judge(moves, answer)
    assert (verdict and verdict.right) == right, f"{moves or answer}: {verdict and verdict.text}"
    if verdict:
        check_sentences(exercise, verdict, moves, answer, hopeless=not right, **known)


def on_the_board(exercise):
    spots = ExerciseTable(exercise).layout().spots
    return {card for spot in spots for card in spot.cards[len(spot.cards) - spot.spread :]}


def seen(exercise, coming=""):
    """The position as the learner knows it: the board, and the cards that the task says are coming."""
    view = exercise.start.view()
    if exercise.start.rules.seats == 2:
        assert {*view.hand, view.led} - {None} <= on_the_board(exercise)
    elif view.name != "cards":
        piles = [view.stock, *(getattr(view, name, ()) for name in ("waste", "pyramid"))]
        piles += [pile for name in ("piles", "cross") for pile in getattr(view, name, ())]
        assert set(r.flat(piles)) - {None, UNSEEN} <= on_the_board(exercise)
        told = read_cards(coming)
        view = view.changed(stock=view.stock[:1] + told + view.stock[1 + len(told) :])
    return view


def rows(exercise):
    return [cards for _, cards in exercise.start.position.rows]


def numbers(exercise, right):
    for number in {*range(-2, 28), *range(right - 15, right + 16), -right}:
        hold(exercise, number == right, answer=str(number))


def predictions(exercise, right):
    assert right in exercise.choices
    for choice in exercise.choices:
        hold(exercise, choice == right, answer=choice)


def picks(exercise, cards, right):
    """Every handful of `cards`, or with too many, those near a right answer, each whole rank, and a sample."""
    cards, right = list(cards), {tuple(sorted(each)) for each in right}
    assert right and sorted(exercise.choices) == sorted(cards)
    tries = [
        each for size in range(len(cards) + 1 if len(cards) < 9 else 3) for each in combinations(cards, size)
    ]
    random = Random(0)
    if len(cards) >= 9:
        tries = tries[: len(cards) + 1] + random.sample(tries, 20)
        tries += [random.sample(cards, random.randint(3, 6)) for _ in range(20)]
        tries += [[card for card in cards if card.rank == rank] for rank in range(1, 14)]
        for answer in right:
            less = [answer, *combinations(answer, max(0, len(answer) - 1))]
            spare = list((Counter(cards) - Counter(answer)).elements())
            tries += less + [(*each, card) for each in less for card in spare]
    for picked in sorted({*right, *map(tuple, map(sorted, [*exercise.answers, *tries[:MOST_PICKS]]))}):
        hold(exercise, picked in right, answer=" ".join(picked) or "none", picked=picked)


def one_move(exercise, right, **limits):
    start = exercise.start.position
    assert any(map(right, start.moves()))
    for move in start.moves():
        hold(exercise, bool(right(move)), (move,), best=lambda: best(start.after(move), **limits))  # noqa: B023


def best(position, **limits):
    return max(map(r.score, r.reachable(position, moves=replies, **limits)))


def replies(position):
    """The learner may do anything. The computer does one thing."""
    moves = position.moves()
    return [choose_move(position.name, "tips", position.view(1), moves)] if position.turn and moves else moves


def plays(exercise, known, done, within=None, over=lambda position: False):
    """Walk toward the goal, trying every move on the way. `known` is the start as the learner knows it."""
    alive = {}

    def left(moves):
        return within and within - len(moves)

    def is_alive(position, moves):
        if (key := (r.identity(position), left(moves))) not in alive:
            alive[key] = r.can(position, done, over=over, within=left(moves), moves=replies)
        return alive[key]

    assert is_alive(known, ()) and not done(known)
    tried, random = set(), Random(0)
    for _ in range(WALKS):
        position, real, line = known, exercise.start.position, ()
        while not done(position) and len(line) < 25:
            onward = []
            for move in replies(position):
                reached, moves = position.after(move), (*line, move)
                right = True if done(reached) else None if is_alive(reached, moves) else False
                if (key := (r.identity(position), left(line), move)) not in tried:
                    tried.add(key)
                    end = real.after(move)
                    hold(exercise, right, moves, best=lambda: best(end, over=over, within=left(moves)))  # noqa: B023
                onward += [move] * (right is not False) * (1 + 5 * (r.score(reached) > r.score(position)))
            move = random.choice(onward)
            position, real, line = position.after(move), real.after(move), (*line, move)


def whole_deal(exercise, done, lost):
    """Too big to search. Stray from a winning line: a win is accepted, and no loss is called before it is sure."""
    winning, random = exercise.solution().moves, Random(0)
    for walk in range(WALKS):
        position, line = exercise.start.position, ()
        follow = len(winning) if walk == 0 else random.randrange(len(winning))
        while not done(position) and position.moves() and len(line) < follow + 60:
            move = winning[len(line)] if len(line) < follow else random.choice(replies(position))
            position, line = position.after(move), (*line, move)
            if len(line) > follow and not done(position) and exercise.lost(position, len(line)):
                assert lost(position), line
                break
        ended = exercise.lost(position, len(line)) or not position.moves()
        hold(exercise, True if done(position) else False if ended else None, line)
        assert done(position) or walk
