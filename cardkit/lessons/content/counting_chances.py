"""The odds lab's exact questions: the chance of the next card or two, given those that have been seen."""

from collections.abc import Collection
from fractions import Fraction
from typing import Any

from cardkit.cards import ACE, DECK, JACK, Card, Cards, labels, read_cards
from cardkit.game import Game, new_game
from cardkit.games.betsy_ross.rules import ORDERS, STEPS, BetsyRoss
from cardkit.games.pyramid.rules import Pyramid
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import played_until, random_deal
from cardkit.lessons.exercise import Exercise
from cardkit.lessons.rows import rows
from cardkit.lessons.usual_mistakes import Slip, give_chance
from cardkit.shuffle import Generator

EIGHT = read_cards("2H 5C 7H 8S 9D JC QH KS")
GONE = "Some of the good cards have been seen already, so they cannot come."
CLUTTER = "prompt", "news", "Score", "Pass", "Redeals left", "To clear"
MOST_LISTED = 6
"""The most covered cards that a task will name."""


def _of_ranks(cards: Cards, ranks: Collection[int | None]) -> Cards:
    return tuple(card for card in cards if card.rank in ranks)


def _odds(good: int, cards: int) -> Slip:
    text = "That compares the good cards with the bad ones. A chance compares them with all that could come."
    return Slip("gave odds, not a chance", Fraction(good, cards - good), text)


def _next_card(ranks: Collection[int | None], unseen: Cards, *more: Slip, **fields: Any) -> Exercise:
    """The chance that one of the unseen cards is of these ranks."""
    good, at_first, left = _of_ranks(unseen, ranks), len(_of_ranks(DECK, ranks)), len(unseen)
    slips = [
        Slip(
            "forgot the seen cards",
            Fraction(at_first, len(DECK)),
            "That is the chance for a full deck. A card that has been seen cannot come again.",
        ),
        Slip(
            "divided by 52",
            Fraction(len(good), len(DECK)),
            "There are no longer 52 cards to come. Divide by the number that have not been seen.",
        ),
        Slip(
            "counted good cards that have gone",
            Fraction(at_first, left),
            GONE,
        ),
        Slip("gave the opposite", 1 - Fraction(len(good), left), "That is the chance that it does not happen."),
        _odds(len(good), left),
        *more,
    ]
    why = (
        f"Of the {left} unseen cards, {len(good)} will do: {labels(good)}. So the chance is {len(good)}/{left}."
    )
    return give_chance(Fraction(len(good), left), slips, why=why, **fields)


def _neither(good: int, cards: int) -> Fraction:
    return Fraction(cards - good, cards) * Fraction(cards - good - 1, cards - 1)


def _at_least_one(good: int, cards: int, *more: Slip, **fields: Any) -> Exercise:
    bad = cards - good
    neither, one = _neither(good, cards), Fraction(good, cards)
    both = one * Fraction(good - 1, cards - 1)
    slips = [
        Slip(
            "added the chances",
            2 * one,
            "Adding the two chances counts twice the times when both cards are good.",
        ),
        Slip(
            "put the first card back",
            1 - (1 - one) ** 2,
            "The first card is not put back, so the second comes from one card fewer.",
        ),
        Slip("gave the opposite", neither, "That is the chance that neither is good. One step is left."),
        Slip("only one card", one, "That is the chance for one card. There are two tries."),
        Slip("needed both", both, "That is the chance that both are good. One is enough."),
        Slip("exactly one", 1 - neither - both, "That leaves out the times when both are good."),
        *more,
    ]
    return give_chance(
        1 - neither,
        slips,
        nudge="Find the chance that the first card is bad and the second is bad too. Then take that from 1.",
        why=f"Of the {cards} cards, {bad} are bad. Two bad ones have a chance of {bad}/{cards} × {bad - 1}/{cards - 1} = {neither}. "
        f"That leaves 1 − {neither} = {1 - neither}.",
        **fields,
    )


@exercise("odds-lab/one-card")
def one_card() -> Exercise:
    good = [card for card in DECK if card.rank >= JACK]
    shown = tuple(card for card in good if card.suit == "S")
    return give_chance(
        Fraction(len(good), len(DECK)),
        [
            Slip(
                "counted one suit", Fraction(len(shown), len(DECK)), "Each of the four suits has these three."
            ),
            _odds(len(good), len(DECK)),
        ],
        title="One card",
        task="A full deck is fairly shuffled. What is the chance that its top card is a jack, queen or king, of any suit?",
        start=rows({"": shown}),
        nudge="Count the good cards in all four suits, and divide by the number of cards in the deck.",
        why=f"Of the {len(DECK)} unseen cards, {len(good)} will do. So the chance is {len(good)}/{len(DECK)}.",
    )


@exercise("odds-lab/seen-cards")
def seen_cards() -> Exercise:
    seen = read_cards("7D AS KH 4C 9H AC 2S JD")
    return _next_card(
        [ACE],
        tuple(card for card in DECK if card not in seen),
        title="Cards that have gone",
        task="These cards have been dealt from a fairly shuffled deck. What is the chance that the next is an ace?",
        start=rows({"": seen}),
        look=_of_ranks(seen, [ACE]),
        nudge="How many aces are still in the deck? How many cards are?",
    )


@exercise("odds-lab/both")
def both() -> Exercise:
    good, cards = sum(card.suit == "H" for card in EIGHT), len(EIGHT)
    first, second = Fraction(good, cards), Fraction(good - 1, cards - 1)
    adding = "Needing both makes it less likely, so adding cannot be right. Multiply the two chances."
    slips = [
        Slip("added instead of multiplied", first + second, adding),
        Slip("added instead of multiplied", 2 * first, adding),
        Slip(
            "put the first card back",
            first**2,
            "The first heart is not put back, so one heart and one card have gone.",
        ),
        Slip(
            "forgot that a card has gone",
            first * Fraction(good - 1, cards),
            "The second card comes from one card fewer.",
        ),
        Slip(
            "forgot that a heart has gone",
            first * Fraction(good, cards - 1),
            "After one heart, there is one heart fewer.",
        ),
    ]
    return give_chance(
        first * second,
        slips,
        title="Two hearts",
        task="Just these cards are fairly shuffled, and two are dealt. What is the chance that both are hearts?",
        start=rows({"": EIGHT}),
        nudge="Find the chance that the first is a heart. If it is, what is left for the second?",
        why=f"The first chance times the second is {first} × {second} = {first * second}.",
    )


@exercise("odds-lab/at-least-one")
def at_least_one() -> Exercise:
    return _at_least_one(
        sum(card.suit == "H" for card in EIGHT),
        len(EIGHT),
        title="At least one heart",
        task="Just these cards are fairly shuffled, and two are dealt. What is the chance that at least one is a heart?",
        start=rows({"": EIGHT}),
    )


def _hand_card(value: Fraction) -> Slip:
    text = "The number under the stock includes the card that is face up. That one has been seen."
    return Slip("counted the face-up card", value, text)


def _rest(unseen: Cards, where: str, covered: Cards) -> str:
    """What the table does not show."""
    listed = f"Already seen, and now covered {where}: {labels(covered)}. " if covered else ""
    return f"{listed}The stock's {len(unseen)} face-down cards are fairly shuffled."


def _fair_betsy_ross(generator: Generator) -> Game:
    """The deal takes the first cards of some ranks out of the deck, which would leave the rest of them lying late."""
    rest = list(generator.shuffled(DECK))
    ranks = (*STEPS, *(order[0] for order in ORDERS))
    laid = [rest.pop([card.rank for card in rest].index(rank)) for rank in ranks]
    return new_game("betsy-ross", deck=(*laid, *generator.shuffled(rest)))


@skill("The chance of the next card", id="odds-lab/next-card")
def next_card(generator: Generator) -> Exercise | None:
    least_waste = 3 + generator.below(6)
    game = played_until(
        _fair_betsy_ross(generator),
        lambda view: len(view.waste) >= least_waste and view.moves() == ["N"],
        lambda view: view.score <= len(STEPS) + MOST_LISTED,
    )
    if not game:
        return None
    view: BetsyRoss = game.view()
    unseen, needs = view.unseen, view.needs
    good = len(_of_ranks(unseen, needs))
    slips = [_hand_card(Fraction(good, len(unseen) + 1))]
    if (doubled := sum(len(_of_ranks(unseen, [rank])) for rank in needs)) > good:
        text = "More than one foundation needs the same rank, but each card counts only once."
        slips.append(Slip("counted a rank twice", Fraction(doubled, len(unseen)), text))
    covered = tuple(card for pile in view.foundations for card in pile[:-1])
    return _next_card(
        needs,
        unseen,
        *slips,
        title="Will the next card fit?",
        task="What is the chance that the stock's next face-down card is a rank that a foundation needs now? "
        + _rest(unseen, "in the foundations", covered),
        start=game,
        hide=CLUTTER,
        look=_of_ranks((*view.reminders, *(pile[-1] for pile in view.foundations), *view.waste), needs),
        nudge="A deck has four of each rank that is needed. Take away those already seen, in the top row too.",
    )


def _waiting(generator: Generator, least: int) -> tuple[Game, Card, dict[str, Any]] | None:
    """Early in a game of Pyramid, a free card with at least so many partners unseen, and how to show it."""
    least_seen = 1 + generator.below(5)
    game = played_until(
        random_deal("pyramid", generator),
        lambda view: len(view.waste) + len(view.discarded) >= least_seen and view.moves() == ["N"],
        lambda view: len(view.discarded) <= MOST_LISTED,
    )
    if not game:
        return None
    view: Pyramid = game.view()
    card = generator.choice(view.free)
    if not least <= len(_of_ranks(view.unseen, [13 - card.rank])) < 4:
        return None
    look = _of_ranks((*filter(None, view.pyramid), *view.waste), [13 - card.rank])
    return game, card, {"start": game, "hide": CLUTTER, "look": look}


def _partners(card: Card, view: Pyramid) -> str:
    return f"a partner for {card.label} (they add up to 13)? " + _rest(
        view.unseen, "in the discard pile", view.discarded[:-1]
    )


@skill("The chance of a partner", id="odds-lab/partner")
def partner(generator: Generator) -> Exercise | None:
    if not (found := _waiting(generator, 1)):
        return None
    game, card, shown = found
    view, ranks = game.view(), [13 - card.rank]
    return _next_card(
        ranks,
        view.unseen,
        _hand_card(Fraction(len(_of_ranks(view.unseen, ranks)), len(view.unseen) + 1)),
        title="Will a partner turn up?",
        task=f"What is the chance that the stock's next face-down card is {_partners(card, view)}",
        nudge="A deck has four partners for it. Take away those already seen, covered or not.",
        **shown,
    )


@skill("At least one in two cards", id="odds-lab/next-two")
def next_two(generator: Generator) -> Exercise | None:
    if not (found := _waiting(generator, 2)):
        return None
    game, card, shown = found
    view = game.view()
    good, left = len(_of_ranks(view.unseen, [13 - card.rank])), len(view.unseen)
    return _at_least_one(
        good,
        left,
        Slip("counted good cards that have gone", 1 - _neither(4, left), GONE),
        _hand_card(1 - _neither(good, left + 1)),
        title="Two tries for a partner",
        task=f"What is the chance that at least one of the stock's next two face-down cards is {_partners(card, view)}",
        **shown,
    )
