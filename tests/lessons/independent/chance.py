"""The labs' questions, answered by listing every case from what the task and the table show."""

import re
from fractions import Fraction
from functools import cache
from itertools import accumulate, permutations, product
from math import comb, sqrt

from cardkit import simulate
from cardkit.cards import DECK
from cardkit.lessons.exercise_table import ExerciseTable
from tests.lessons.independent import rules as r
from tests.lessons.independent.answering import hold, on_the_board, predictions, rows
from tests.lessons.independent.sentences import CLAIMS
from tests.lessons.independent.tasks import checks, number_in


def share(cases, good):
    cases = list(cases)
    return Fraction(sum(map(bool, map(good, cases))), len(cases))


def chances(exercise, right, **known):
    """Right however it is written, and wrong if it is a little out or a near fraction."""
    for typed in (f"{float(right):.3f}", f"{float(right):.1%}", str(right)):
        hold(exercise, True, answer=typed, chance=right, **known)
    top, bottom = (len(known["good"]), len(known["unseen"])) if "good" in known else (1, 4)
    near = {
        Fraction(top + more, under) for more in (-1, 0, 1) for under in (bottom - 1, bottom, bottom + 1, 52)
    }
    for given in {
        *near,
        exercise.trap,
        1 - right,
        right + Fraction(1, 400),
        right - Fraction(1, 400),
        Fraction(7),
    }:
        if abs(given - right) > Fraction(1, 500):
            hold(exercise, False, answer=f"{given.numerator}/{given.denominator}", chance=right)


def counts(exercise, right, **known):
    for number in {*range(14), right - 1, right, right + 1, 2 * right, exercise.trap}:
        hold(exercise, number == right, answer=str(number), count=right, **known)


def ranks_of(cards):
    return tuple(card.rank for card in cards)


def passes(ranks):
    """Go along the row again and again, picking up each card when its turn comes."""
    wanted, picked = 1, []
    while wanted <= len(ranks):
        picked.append([])
        for rank in ranks:
            if rank == wanted:
                picked[-1].append(rank)
                wanted += 1
    return picked


def riffles_of(ranks):
    for coins in product((0, 1), repeat=len(ranks)):
        packets = iter(ranks[: coins.count(0)]), iter(ranks[coins.count(0) :])
        yield tuple(next(packets[coin]) for coin in coins)


def reachable_in(ranks, riffles):
    """Riffling k times is cutting into 2^k packets and dropping them together in any order. Try to cut so."""
    place, packets = {rank: at for at, rank in enumerate(ranks)}, 2**riffles
    for cuts in product((0, 1), repeat=len(ranks) - 1):
        if sum(cuts) < packets and all(
            cut or place[rank] < place[rank + 1] for rank, cut in enumerate(cuts, 1)
        ):
            return True
    return False


@checks("shuffling", "one-riffle")
def the_row_that_a_riffle_gives(exercise):
    possible = set(riffles_of((1, 2, 3, 4, 5, 6)))
    [right] = [name for name, cards in exercise.start.position.rows if ranks_of(cards) in possible]
    predictions(exercise, right)


@checks("shuffling", "count-sequences sequences")
def rising(exercise):
    counts(exercise, len(passes(ranks_of(rows(exercise)[0]))))


@checks("shuffling", "doubling")
def most_after_three(exercise):
    """Undoing a riffle pulls some cards out to the top. Three such steps put eight reversed cards right."""
    ranks = tuple(range(8, 0, -1))
    for bit in (1, 2, 4):
        before = tuple(sorted(ranks, key=lambda rank: (rank - 1) & bit))
        assert ranks in riffles_of(before)
        ranks = before
    assert ranks == tuple(range(1, 9)) and not reachable_in(tuple(range(9, 0, -1)), 3)
    counts(exercise, len(passes(range(8, 0, -1))))


@checks("shuffling", "fewest-riffles riffles")
def fewest(exercise):
    ranks = ranks_of(rows(exercise)[0])
    counts(exercise, next(riffles for riffles in range(6) if reachable_in(ranks, riffles)))


@checks("shuffling", "three-in-order")
def in_order(exercise):
    cards = list(rows(exercise)[0])
    decks = permutations([*cards, "one", "other"])
    chances(exercise, share(decks, lambda deck: [card for card in deck if card in cards] == cards))


@checks("shuffling", "best-guess")
def guessing(exercise):
    """For each number of sequences, name the likelier deck. Bayer and Diaconis give each order's chance."""
    orders = [sum((-1) ** j * comb(53, j) * (k - j) ** 52 for j in range(k)) for k in range(1, 53)]
    likelier = (max(Fraction(comb(128 + 52 - k, 52), 128**52), Fraction(1, sum(orders))) for k in range(1, 53))
    right = sum(count * chance for count, chance in zip(orders, likelier, strict=True)) / 2
    chances(exercise, round(right, 5))


def unseen(exercise):
    """The deck, less the cards on the table and those that the task names."""
    shown = {*on_the_board(exercise), *r.named(exercise.task)}
    left = [card for card in DECK if card not in shown]
    if exercise.start.name != "cards":
        assert len(left) == number_in(exercise, r"(\d+) face-down cards are fairly")
        assert sorted(left) == sorted(exercise.start.position.stock[1:])
    return left


def one_of(exercise, cards, good):
    chances(exercise, share(cards, good), unseen=cards, good=list(filter(good, cards)))


@checks("odds-lab", "one-card")
def a_picture(exercise):
    one_of(exercise, DECK, lambda card: card[0] in "JQK")


@checks("odds-lab", "seen-cards")
def an_ace(exercise):
    one_of(exercise, unseen(exercise), lambda card: card[0] == "A")


@checks("odds-lab", "next-card")
def fits(exercise):
    view = exercise.start.view()
    assert view.moves() == ["N"]
    one_of(exercise, unseen(exercise), lambda card: view.changed(stock=(card,), waste=()).moves() != ["N"])


def is_partner(exercise):
    waiting = r.named(exercise.task)[0]
    assert waiting in exercise.start.view().free
    return lambda card: card.rank + waiting.rank == 13


@checks("odds-lab", "partner")
def a_partner(exercise):
    one_of(exercise, unseen(exercise), is_partner(exercise))


def two_of(exercise, cards, good, needed):
    right = share(permutations(cards, 2), lambda two: needed(map(good, two)))
    chances(exercise, right, unseen=cards, good=list(filter(good, cards)))


@checks("odds-lab", "next-two")
def a_partner_in_two(exercise):
    two_of(exercise, unseen(exercise), is_partner(exercise), any)


@checks("odds-lab", "both at-least-one")
def hearts(exercise):
    two_of(exercise, rows(exercise)[0], lambda card: card.suit == "H", all if "both" in exercise.task else any)


@checks("odds-lab", "expect predicting")
def on_average(exercise):
    words = re.findall(r"\w+", exercise.task.rpartition("would be ")[2])
    ranks, suits = ({names.get(word) for word in words} for names in (r.RANK_WORDS, r.SUITS))
    average = number_in(exercise, r"(\d+) times") * share(
        DECK, lambda card: card.rank in ranks or card.suit in suits
    )
    assert average.denominator == 1
    counts(exercise, int(average))


@cache
def played(first, last):
    return simulate("betsy-ross", "greedy", range(first, last + 1), progress=False)


def run_in_a_notebook(exercise):
    assert "greedy player play Betsy Ross" in exercise.task
    odds = played(*map(int, re.search(r"deals, (\d+) to (\d+)", exercise.task).groups()))
    assert exercise.sample.results == [each.won for each in odds.outcomes]
    assert f"won {odds.wins} and lost {odds.games - odds.wins}." in exercise.printed
    assert not ExerciseTable(exercise).layout().spots
    return odds


@checks("odds-lab", "my-estimate")
def the_estimate(exercise):
    odds = run_in_a_notebook(exercise)
    chances(exercise, Fraction(odds.wins, odds.games), odds=odds)


@checks("odds-lab", "my-margin")
def the_margin(exercise):
    odds = run_in_a_notebook(exercise)
    spread = sum((each.won - odds.rate) ** 2 for each in odds.outcomes)
    chances(exercise, round(Fraction(2 * sqrt(spread) / odds.games), 5), odds=odds)


@checks("odds-lab", "my-claim")
def the_claim(exercise):
    odds, claim = run_in_a_notebook(exercise), 100 / number_in(exercise, r"1 game in (\d+)")
    ends = re.search(r"interval is (([\d.]+)% to ([\d.]+)%)", exercise.printed)
    assert ends[1] in repr(odds)
    right = "is too low" if claim < float(ends[2]) else "is too high" if claim > float(ends[3]) else "fits"
    for choice in exercise.choices:
        hold(exercise, choice == f"The claim {right}", answer=choice, odds=odds)


@checks("odds-lab", "read-an-interval")
def the_chance_that_fits(exercise):
    """By an exact test: neither tail beyond the result is rarer than 1 in 40."""
    wins, games = map(int, re.search(r"wins (\d+) of (\d+)", exercise.task).groups())

    def could_be(chance):
        each = [comb(games, won) * chance**won * (1 - chance) ** (games - won) for won in range(games + 1)]
        return min(sum(each[: wins + 1]), sum(each[wins:])) > 1 / 40

    [right] = [choice for choice in exercise.choices if could_be(1 / int(choice.split()[-1]))]
    predictions(exercise, right)


@checks("odds-lab", "enough-deals enough")
def enough(exercise):
    deals = number_in(exercise, r"played (\d+)")
    words = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
    times = words[re.search(r"(\w+) as wide", exercise.task)[1]]
    narrow_enough = (n for n in range(deals, 10**5, 50) if times / sqrt(n) < 1 / sqrt(deals) + 1e-12)
    counts(exercise, next(narrow_enough))


def games_of(count):
    """Every run of results, equally likely, for a player who wins one game in four."""
    return list(product((True, False, False, False), repeat=count))


@checks("odds-lab", "due-a-win")
def after_losses(exercise):
    assert "1/4" in exercise.task
    runs = games_of(number_in(exercise, r"lost (\d+)") + 1)
    chances(exercise, share((run for run in runs if not any(run[:-1])), lambda run: run[-1]))


@checks("odds-lab", "fair-sample")
def unbiased(exercise):
    """In a small game: deal 0 is won, 1 starts badly, 2 is lost by the player and 3 is hopeless."""
    ways = {
        "winnable": lambda run: [deal for deal in run if deal != 3],
        "Stop": lambda run: run[: 1 + sum(map(bool, accumulate(run, lambda so_far, deal: so_far and deal)))],
        "count them all": list,
        "start badly": lambda run: [deal for deal in run if deal != 1],
    }

    def lean(choice):
        [counted] = [way for words, way in ways.items() if words in choice]
        rates = [
            share(kept, lambda deal: deal == 0) for run in product(range(4), repeat=4) if (kept := counted(run))
        ]
        return sum(rates) / len(rates) - Fraction(1, 4)

    [right] = [choice for choice in exercise.choices if not lean(choice)]
    assert all(lean(choice) > 0 for choice in exercise.choices if choice != right)
    predictions(exercise, right)


@checks("odds-lab", "thrown-out")
def put_back(exercise):
    hopeless, kept, wins = map(int, re.findall(r"\d+", exercise.task))
    chances(exercise, share([False] * hopeless + [game < wins for game in range(kept)], bool))


def value(working):
    """Of arithmetic as the feedback writes it, exactly."""
    python = re.sub(r"[\d.]+", r"Fraction('\g<0>')", working).translate(str.maketrans("×÷−", "*/-"))
    return eval(python, {"Fraction": Fraction})


def comes_to(s, left, right, answer):
    return value(left) == value(right) and abs(value(right) - answer) < Fraction(1, 2000)


def percent(number):
    return f"{float(number):.1%}"


def interval(s):
    return " to ".join(map(percent, s.odds.interval))


def lies(chance, low, high):
    return "below" if chance < low else "above" if chance > high else "inside"


CLAIMS |= {
    "Your answer is too (?:high|low).": lambda s: ("too high" in s.text) == (int(s.answer) > s.count),
    r"{n}/{n} is too (?:high|low).": lambda s, top, bottom: (
        ("too high" in s.text) == (Fraction(top, bottom) > s.chance)
    ),
    "The sequences are {text}.": lambda s, text: (
        [list(ranks_of(r.named(each))) for each in text.split("/")] == passes(ranks_of(s.rows[0]))
    ),
    "There are {n} rising sequences.": lambda s, n: n == len(passes(ranks_of(s.rows[0]))),
    "The most after {n} riffles is {n}, and with one fewer it is only {n}.": lambda s, n, most, fewer: (
        n == s.count and most == 2**n == 2 * fewer
    ),
    "2 × 2 × 2 = {n}.": lambda s, n: n == s.count,
    "Three cards have 3 × 2 × 1 = {n} orders, and a fair shuffle favours none of them.": lambda s, n: (
        n * s.chance == 1
    ),
    r"0\.5 \+ {text} = {text}.": lambda s, left, right: comes_to(s, f"0.5 + {left}", right, s.chance),
    "Of the {n} unseen cards, {n} will do(?:: {cards})?.": lambda s, unseen, good, cards: (
        (unseen, good) == (len(s.unseen), len(s.good)) and cards in (None, s.good)
    ),
    "So the chance is {n}/{n}.": lambda s, top, bottom: Fraction(top, bottom) == s.chance,
    "The first chance times the second is {text} = {text}.": lambda s, *sides: comes_to(s, *sides, s.chance),
    "Of the {n} cards, {n} are bad.": lambda s, cards, bad: cards == len(s.unseen) == bad + len(s.good),
    "Two bad ones have a chance of {text} = {text}.": lambda s, *sides: comes_to(s, *sides, 1 - s.chance),
    "That leaves 1 − {text} = {text}.": lambda s, left, right: comes_to(s, f"1 − {left}", right, s.chance),
    "The average is {text} = {text}.": lambda s, *sides: comes_to(s, *sides, s.count),
    "The computer has now made its draws, and got {n}.": lambda s, n: (
        abs(n - s.count) < 5 * sqrt(s.count) and (n != s.count) == ("The gap is luck" in s.text)
    ),
    "It won {n} of {n}, so your estimate is {n}/{n}.": lambda s, *said: said == (s.odds.wins, s.odds.games) * 2,
    "Your estimate is {text}, give or take {text} points.": lambda s, rate, points: (
        rate == percent(s.odds.rate) and abs(value(points) - 100 * s.chance) < 0.06
    ),
    "The charts use a more careful formula, which gives {text}.": lambda s, text: text == interval(s),
    "1 in {n} is {text}, which is {text} your interval, {text}.": lambda s, n, claim, where, ends: (
        (claim, where, ends) == (percent(1 / n), lies(1 / n, *s.odds.interval), interval(s))
    ),
    "1 in {n} is {text}, which is {text} the interval.": lambda s, n, claim, where: (
        (claim, where) == (percent(1 / n), lies(100 / n, *map(float, re.findall(r"(\d+\.\d)%", s.task))))
    ),
    "It takes {text} = {text} deals.": lambda s, *sides: comes_to(s, *sides, s.count),
    "She would have lost every hopeless deal, so it is {text} = {text}.": lambda s, *sides: comes_to(
        s, *sides, s.chance
    ),
}
