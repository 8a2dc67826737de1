"""The shuffling lab's questions: rising sequences, riffles, and what a fair shuffle does."""

from fractions import Fraction
from itertools import pairwise
from math import factorial

from cardkit.cards import DECK, Cards, labels, read_cards
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.questions import Choose
from cardkit.lessons.riffles import distance_from_random, riffled, rising_sequences
from cardkit.lessons.rows import rows
from cardkit.lessons.usual_mistakes import Slip, clear_of, give_chance, give_count
from cardkit.shuffle import Generator

FOLLOW = (
    "Find the ace, then look to its right for the 2, and so on. Going back to the left starts a new sequence."
)


def _clubs(ranks: str) -> Cards:
    return read_cards(f"{rank}C" for rank in ranks)


def _listed(cards: Cards) -> str:
    return " / ".join(map(labels, rising_sequences(cards)))


def _mixed(generator: Generator, size: int) -> Cards:
    return riffled(1 + generator.below(4), generator.below(10**9), DECK[:size])


@exercise("shuffling/one-riffle")
def one_riffle() -> Exercise:
    orders = {"Row 1": _clubs("4A6253"), "Row 2": _clubs("A45263"), "Row 3": _clubs("2A4365")}
    reply = "No two packets make that row, if each stays in order. Look at where the 5 and the 6 lie."
    possible = [name for name, cards in orders.items() if len(rising_sequences(cards)) <= 2]
    return Choose(
        title="Spot the riffle",
        task="Six cards lay in order from the ace to the 6, and were riffled once. Which row can be the result?",
        start=rows(orders),
        choices=dict.fromkeys(orders, reply) | dict.fromkeys(possible, ""),
        answers=possible,
        nudge="Follow the ace, 2, 3 to the right as far as you can. The cards that are left must be in order too.",
        why="The packets were the ace to the 3 and the 4 to the 6, and each is still in order.",
    )


def _count_sequences(cards: Cards) -> Exercise:
    count = len(rising_sequences(cards))
    climbs = 1 + sum(right.rank < left.rank for left, right in pairwise(cards))
    slips = [
        Slip(
            "counted cards that lie side by side",
            climbs,
            "A rising sequence is not a climb of cards that lie side by side. "
            "It goes up by exactly one rank at a time, and skips over the cards between.",
        ),
        Slip(
            "forgot the first sequence",
            count - 1,
            "That is how often you go back to the left. The sequence that starts at the ace counts too.",
        ),
    ]
    return give_count(
        count,
        slips,
        title="Rising sequences",
        task="How many rising sequences does this row have?",
        start=rows({"": cards}),
        nudge=FOLLOW,
        why=f"The sequences are {_listed(cards)}.",
    )


@exercise("shuffling/count-sequences")
def count_sequences() -> Exercise:
    return _count_sequences(_clubs("A6472835"))


@skill("Count the rising sequences", id="shuffling/sequences")
def sequences(generator: Generator) -> Exercise:
    return _count_sequences(_mixed(generator, 8 + generator.below(3)))


@exercise("shuffling/doubling")
def doubling() -> Exercise:
    riffles = 3
    twice = "Each riffle can split every sequence that is there already, so it doubles the count."
    return give_count(
        2**riffles,
        [
            Slip("added instead of doubling", 2 * riffles, f"That adds two for each riffle. {twice}"),
            Slip("one riffle short", 2 ** (riffles - 1), f"Two riffles can leave that many. {twice}"),
        ],
        title="Three riffles",
        task="A new deck is one rising sequence. What is the most that it can have after three riffles?",
        start=rows({}),
        nudge="One riffle can make two. The next can split each of those in two.",
        why=f"2 × 2 × 2 = {2**riffles}. Now see whether a real deck gets there.",
    )


def _fewest_riffles(cards: Cards) -> Exercise:
    count = len(rising_sequences(cards))
    fewest = (count - 1).bit_length()
    slips = [
        Slip(
            "gave the sequences", count, "That is the number of rising sequences. How many doublings reach it?"
        ),
        Slip(
            "one riffle short",
            fewest - 1,
            "So few riffles cannot make this many sequences. Count them, and remember that a riffle at most doubles them.",
        ),
        Slip(
            "added instead of doubling",
            count - 1,
            "A riffle can do more than add one sequence: it can double them.",
        ),
    ]
    return give_count(
        fewest,
        clear_of(fewest, slips),
        title="How many riffles?",
        task="These cards began in order, with the ace on the left. What is the fewest riffles that could leave them like this?",
        start=rows({"": cards}),
        nudge="Count the rising sequences. Then double, starting from one, until you have at least that many.",
        why=f"There are {count} rising sequences. "
        f"The most after {fewest} riffles is {2**fewest}, and with one fewer it is only {2 ** (fewest - 1)}.",
    )


@exercise("shuffling/fewest-riffles")
def fewest_riffles() -> Exercise:
    return _fewest_riffles(_clubs("739A5T8246"))


@skill("How many riffles?", id="shuffling/riffles")
def riffles(generator: Generator) -> Exercise | None:
    cards = _mixed(generator, 10)
    return _fewest_riffles(cards) if len(rising_sequences(cards)) > 2 else None


@exercise("shuffling/three-in-order")
def three_in_order() -> Exercise:
    cards = read_cards("4H 5H 6H")
    orders = factorial(len(cards))
    slips = [
        Slip(
            "multiplied chances that depend on each other",
            Fraction(1, 2) ** 2,
            "Each pair has an even chance, but one affects the other: a 5 that is after the 4 tends to be late. "
            "List the orders instead.",
        ),
        Slip(
            "counted cards, not orders",
            Fraction(1, len(cards)),
            "That is the chance that the 4 is the first of them. The other two must be in order as well.",
        ),
        Slip("only one pair", Fraction(1, 2), "That is the chance for two cards. Three have more orders."),
    ]
    return give_chance(
        Fraction(1, orders),
        slips,
        title="Still in order",
        task="A deck is fairly shuffled. What is the chance that these three cards come out in this order, "
        "whatever lies between them?",
        start=rows({"": cards}),
        nudge="Forget the other cards. List every order of these three.",
        why=f"Three cards have 3 × 2 × 1 = {orders} orders, and a fair shuffle favours none of them.",
    )


@exercise("shuffling/best-guess")
def best_guess() -> Exercise:
    distance = round(Fraction(distance_from_random(7)), 3)
    right = (1 + distance) / 2
    slips = [
        Slip(
            "gave the distance",
            distance,
            "That is the distance itself. Even at a distance of 0 you are right half the time.",
        ),
        Slip(
            "added the whole distance",
            Fraction(1, 2) + distance,
            "By that rule a distance of 1 would take you past certainty. Add only half of it.",
        ),
    ]
    return give_chance(
        right,
        slips,
        exact_fractions=False,
        title="Riffled or fair?",
        task=f"After seven riffles the distance from fair is {float(distance)}. "
        "With the best plan, what is your chance of guessing right?",
        start=rows({}),
        nudge="A distance of 0 gives one half, and a distance of 1 gives certainty. In between, it rises steadily.",
        why=f"0.5 + {float(distance)} ÷ 2 = {float(right)}. Even seven riffles leave something to find.",
    )
