"""The odds lab's questions about simulations: what to expect, estimates, intervals and bias."""

from fractions import Fraction
from math import sqrt

from cardkit.cards import DECK, JACK, SUIT_NAMES, Card
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.own_deals import Sample, SimulatedChoice, SimulatedQuantity
from cardkit.lessons.questions import Choose
from cardkit.lessons.rows import rows
from cardkit.lessons.usual_mistakes import Slip, clear_of, give_chance, give_count
from cardkit.shuffle import Generator

EVENTS: dict[str, tuple[Card, ...]] = {
    **{
        f"one of the {name}": tuple(card for card in DECK if card.suit == suit)
        for suit, name in SUIT_NAMES.items()
    },
    "an ace": tuple(card for card in DECK if card.rank == 1),
    "a jack, queen or king": tuple(card for card in DECK if card.rank >= JACK),
    "a 2, 3, 4 or 5": tuple(card for card in DECK if 2 <= card.rank <= 5),
}
SHARES = {2: "half", 3: "a third", 4: "a quarter", 5: "a fifth", 10: "a tenth"}
SAYINGS = (100, 50, 20, 10, 8, 6, 5, 4, 3)
"""Each is a claim of one win in so many."""
TOO_LOW, FITS, TOO_HIGH = "The claim is too low", "The claim fits", "The claim is too high"
CLEARLY = 0.002
"""How far a claim must be from the end of an interval, which is shown rounded."""


def _expect(event: str, times: int, generator: Generator) -> Exercise:
    """The prediction is marked against the chance. The simulation comes afterwards, and changes no mark."""
    good = EVENTS[event]
    expected = times * len(good) // len(DECK)
    came = sum(generator.choice(DECK) in good for _ in range(times))
    slips = [
        Slip(
            "gave the good cards",
            len(good),
            "That is how many good cards one deck has. Multiply the chance by the number of tries.",
        ),
        Slip("gave the opposite", times - expected, "That is how often it should fail to happen."),
    ]
    luck = "It need not have been exact." if came == expected else "The gap is luck, not a mistake of yours."
    return give_count(
        expected,
        slips,
        title="Predict, then simulate",
        task=f"The computer will draw a card at random from a full deck {times} times, putting it back each time. "
        f"On average, how many of those draws would be {event}?",
        start=rows({}),
        nudge="Find the chance for one draw, and multiply it by the number of draws.",
        why=f"The average is {len(good)}/{len(DECK)} × {times} = {expected}. "
        f"The computer has now made its draws, and got {came}. {luck}",
    )


@exercise("odds-lab/expect")
def expect() -> Exercise:
    return _expect("one of the hearts", 200, Generator("odds-lab/expect"))


@skill("Predict, then simulate", id="odds-lab/predicting")
def predicting(generator: Generator) -> Exercise:
    return _expect(generator.choice(list(EVENTS)), len(DECK) * 5 * (1 + generator.below(3)), generator)


def _own(sample: Sample) -> str:
    return f"Let the greedy player play Betsy Ross on your own deals, {sample.deals[0]} to {sample.deals[-1]}."


def _tally(sample: Sample) -> str:
    return f"It won {sample.wins} and lost {sample.games - sample.wins}."


def _interval(sample: Sample) -> str:
    low, high = sample.interval
    return f"{low:.1%} to {high:.1%}"


# No sample is ever drawn again for what it shows, or a class's results would be biased.
@skill("Your own simulation: the estimate", id="odds-lab/my-estimate")
def my_estimate(generator: Generator) -> Exercise:
    sample = Sample.drawn(generator, generator.choice((40, 60, 80)))
    wins, games = sample.wins, sample.games
    rate = Fraction(wins, games)
    slips = [
        Slip(
            "divided by the losses",
            Fraction(wins, games - wins),
            "That compares wins with losses. Divide by all the games.",
        ),
        Slip("gave the opposite", 1 - rate, "That is the share that it lost."),
        Slip("divided by 100", Fraction(wins, 100), "It did not play 100 games. Add up its wins and losses."),
    ]
    return give_chance(
        rate,
        clear_of(rate, slips),
        made_by=SimulatedQuantity,
        sample=sample,
        outcome=_tally(sample),
        title="Your own estimate",
        task=f"{_own(sample)} From these games alone, estimate its chance of winning.",
        start=rows({}),
        nudge="Run your deals. Then divide the wins by the number of games.",
        why=f"It won {wins} of {games}, so your estimate is {wins}/{games}. "
        "A classmate has other deals, and may rightly get another answer.",
    )


@skill("Your own simulation: the margin", id="odds-lab/my-margin")
def my_margin(generator: Generator) -> Exercise:
    sample = Sample.drawn(generator, generator.choice((80, 100)))
    rate = Fraction(sample.wins, sample.games)
    variance = rate * (1 - rate) / sample.games
    margin = round(Fraction(2 * sqrt(variance)), 4)
    slips = [
        Slip("forgot to double", margin / 2, "That is the square root alone. Double it."),
        Slip("forgot the square root", 2 * variance, "Take the square root before you double."),
        Slip(
            "gave the whole width",
            2 * margin,
            "That is the whole width. The margin is how far it reaches on one side.",
        ),
        Slip("gave the estimate", rate, "That is the estimate itself. Now put it into the formula."),
    ]
    return give_chance(
        margin,
        clear_of(margin, slips),
        made_by=SimulatedQuantity,
        sample=sample,
        outcome=_tally(sample),
        exact_fractions=False,
        markdown=True,
        title="Your own margin",
        task=f"{_own(sample)} With $p$ for the share that it wins, and $n$ for the number of games, "
        r"work out the margin $2\sqrt{p(1-p)/n}$.",
        start=rows({}),
        nudge="Run your deals. Multiply the share won by the share lost, and divide by the number of games. "
        "Take the square root, and double it.",
        why=f"Your estimate is {float(rate):.1%}, give or take {float(100 * margin):.1f} points. "
        f"The charts use a more careful formula, which gives {_interval(sample)}.",
    )


@skill("Your own simulation: test a claim", id="odds-lab/my-claim")
def my_claim(generator: Generator) -> Exercise:
    sample = Sample.drawn(generator, 80)
    low, high = sample.interval
    one_in = generator.choice([n for n in SAYINGS if min(abs(1 / n - low), abs(1 / n - high)) > CLEARLY])
    answer = TOO_LOW if 1 / one_in < low else TOO_HIGH if 1 / one_in > high else FITS
    if answer == FITS:
        reply = "A claim need not equal your estimate. Only one that lies outside the interval is ruled out."
    else:
        reply = "Turn the claim into a percentage, and see where it lies against the two ends of your interval."
    where = {TOO_LOW: "below", FITS: "inside", TOO_HIGH: "above"}[answer]
    return SimulatedChoice(
        sample=sample,
        outcome=f"{_tally(sample)} The 95% interval is {_interval(sample)}.",
        title="Test a claim",
        task=f"{_own(sample)} Someone claims that it wins 1 game in {one_in}. What does your 95% interval say?",
        start=rows({}),
        choices=dict.fromkeys((TOO_LOW, FITS, TOO_HIGH), reply) | {answer: ""},
        answers=[answer],
        nudge="Run your deals. A claim fits if it lies between the ends of the interval.",
        why=f"1 in {one_in} is {1 / one_in:.1%}, which is {where} your interval, {_interval(sample)}. "
        "A classmate's deals may say otherwise.",
    )


@exercise("odds-lab/read-an-interval")
def read_an_interval() -> Exercise:
    from cardkit.coach.odds import wilson  # or every lesson's page would load all that `simulate` needs

    wins, games = 25, 100
    low, high = wilson(wins, games)
    claims = {f"1 in {n}": 1 / n for n in (10, 6, 3, 2)}
    fitting = [claim for claim, chance in claims.items() if low <= chance <= high]
    return Choose(
        title="Read an interval",
        task=f"A player wins {wins} of {games} deals, and the 95% interval is {low:.1%} to {high:.1%}. "
        "Which of these could reasonably be its true chance?",
        start=rows({}),
        choices={
            claim: f"{claim} is {chance:.1%}, which is {'below' if chance < low else 'above'} the interval."
            for claim, chance in claims.items()
        }
        | dict.fromkeys(fitting, ""),
        answers=fitting,
        nudge="Turn each into a percentage. Which lies between the two ends?",
        why="That lies inside the interval. The true chance need not be the rate that you happened to get.",
    )


def _enough(deals: int, times: int) -> Exercise:
    needed = deals * times**2
    rule = "Half the width needs four times the deals, and a third of it needs nine times."
    slips = [
        Slip("forgot to square", deals * times, f"The width shrinks more slowly than that. {rule}"),
        Slip("used fewer deals", deals // times, "Fewer deals make an interval wider."),
        Slip("gave the extra deals", needed - deals, "That is how many more it needs. Give the number in all."),
        Slip(
            "doubled instead of squaring",
            deals * times * 2,
            f"Multiply the factor by itself, not by two. {rule}",
        ),
    ]
    return give_count(
        needed,
        clear_of(needed, slips),
        title="How many deals are enough?",
        task=f"You have played {deals} deals, and want your interval to be {SHARES[times]} as wide. "
        "By the square-root rule, how many deals does that take in all?",
        start=rows({}),
        nudge="How many times narrower must it be? Square that, and multiply by the deals.",
        why=f"It takes {deals} × {times} × {times} = {needed} deals.",
    )


@exercise("odds-lab/enough-deals")
def enough_deals() -> Exercise:
    return _enough(400, 2)


@skill("How many deals are enough?", id="odds-lab/enough")
def enough(generator: Generator) -> Exercise:
    return _enough(50 * (1 + generator.below(12)), generator.choice(list(SHARES)))


@exercise("odds-lab/due-a-win")
def due_a_win() -> Exercise:
    chance, lost = Fraction(1, 4), 3
    forgets = "The losses have happened already, and the next deal knows nothing about them."
    return give_chance(
        chance,
        [
            Slip("thought a win was due", 1, f"No win is ever due. {forgets}"),
            Slip(
                "counted the past games",
                1 - (1 - chance) ** (lost + 1),
                f"That is the chance of some win in four new deals. {forgets}",
            ),
            Slip(
                "counted the past games",
                (1 - chance) ** lost * chance,
                f"That is the chance of the whole run, before it began. {forgets}",
            ),
        ],
        title="Due a win?",
        task=f"A player has a chance of {chance} of winning a new deal. It has just lost {lost} in a row. "
        "What is the chance that it wins the next?",
        start=rows({}),
        nudge="Does the shuffle know what happened in the last game?",
        why="Every new deal starts afresh, whatever came before.",
    )


@exercise("odds-lab/fair-sample")
def fair_sample() -> Exercise:
    ways = {
        "Play deals that are known to be winnable": "The hopeless deals have been thrown out, so the estimate is too high.",
        "Stop as soon as you win one": "Then the last game is always a win, so on average the estimate is too high.",
        "Play 50 new deals and count them all": "",
        "Leave out the games that start badly": "Those are mostly losses, so the estimate is too high.",
    }
    return Choose(
        title="A fair sample",
        task="You want to estimate your chance of winning a new deal by the share of games that you win. "
        "Which way is not biased?",
        start=rows({}),
        choices=ways,
        answers=[way for way, fault in ways.items() if not fault],
        nudge="In which of them does the result of a game have no say in which games are counted?",
        why="It may still be off by luck, but it leans neither way.",
    )


@exercise("odds-lab/thrown-out")
def thrown_out() -> Exercise:
    wins, kept, hopeless = 30, 120, 80
    slips = [
        Slip(
            "kept the bias",
            Fraction(wins, kept),
            "That is the rate for the chosen deals. A new deal may be a hopeless one.",
        ),
        Slip(
            "divided by the wrong deals",
            Fraction(wins, hopeless),
            "Divide by all the deals that were shuffled.",
        ),
        Slip(
            "counted winnable deals as won",
            Fraction(kept, kept + hopeless),
            "That is the share that could be won. She did not win them all.",
        ),
    ]
    return give_chance(
        Fraction(wins, kept + hopeless),
        slips,
        title="Undo the bias",
        task=f"A website shuffled some deals, threw out the {hopeless} that nobody could win, and gave a player the other {kept}. "
        f"She won {wins}. Estimate her chance of winning a deal that has not been checked.",
        start=rows({}),
        nudge="What would have happened if she had played the other deals too?",
        why=f"She would have lost every hopeless deal, so it is {wins}/({kept} + {hopeless}) = {Fraction(wins, kept + hopeless)}. "
        "The website makes her look better than that.",
    )
