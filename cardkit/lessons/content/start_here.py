"""Start here: cards, ranks, and the three kinds of pile."""

from cardkit.cards import DECK, SUIT_NAMES, Card, Cards, a_rank, read_card, read_cards
from cardkit.game import Game, new_game
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise, Verdict, wrong
from cardkit.lessons.goals import score
from cardkit.lessons.move_exercises import MakeMove, Reach
from cardkit.lessons.questions import GiveNumber, PickCards, not_one_card
from cardkit.lessons.rows import rows
from cardkit.shuffle import Generator


def _table(**position: object) -> Game:
    return new_game("sir-tommy", rules="classic", position=position)


@exercise("start-here/first-move")
def first_move() -> Exercise:
    ace = read_card("AH")

    def check(move: str) -> Verdict | None:
        text = f"{ace.label} went to a pile in the lower row. The spaces marked A are in the top row."
        return None if move[0] == "F" else wrong("wrong row", text, (), (ace,), lambda end: end.score == 0)

    return MakeMove(
        title="Your first move",
        task=f"Move the ace, {ace.label}, to any space marked A.",
        start=_table(stock=ace),
        check=check,
        hide=("prompt", "Score"),
        nudge="Click the ace at the top left. Then click one of the spaces beside it.",
        why="That is a move! You have scored your first point.",
    )


@exercise("start-here/suits")
def suits() -> Exercise:
    cards = read_cards("4H 9S KD 7H 2C QH 6D")
    hearts = tuple(card for card in cards if card.suit == "H")

    def explain(picked: Cards) -> Verdict:
        for card in picked:
            if card not in hearts:
                text = f"{card.label} is one of the {SUIT_NAMES[card.suit]}. Hearts have this sign: ♥."
                return wrong("wrong suit", text, (), (card,), lambda end: card.suit != "H")  # noqa: B023
        text = "There is at least one more card with the sign ♥."
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(hearts))

    return PickCards(
        title="Suits",
        task="Pick all the hearts, then press Check.",
        start=rows({"": cards}),
        answers=[hearts],
        explain=explain,
        trap=tuple(card for card in cards if card.red),
        nudge="Two suits are red. Look at the shape in each card's corner.",
        why="Those are the hearts. The diamonds are red too, but they are a different suit.",
    )


@exercise("start-here/ranks")
def ranks() -> Exercise:
    cards = tuple(card for card in DECK if card.suit == "S")
    queen = read_card("QS")

    def explain(given: int) -> Verdict:
        named = tuple(card for card in cards if card.rank == given)
        text = f"Number {given} is {named[0].label}." if named else "The ranks run from 1 to 13."
        text += " Find the 10, and count on from there."
        return wrong("miscounted", text, (), named, lambda end: queen not in named)

    return GiveNumber(
        title="Ranks",
        task="Here are the thirteen ranks in order. If the ace is 1, what number is the queen, Q?",
        start=rows({"": cards}),
        answer=queen.rank,
        explain=explain,
        trap=10,
        look=read_cards("10S JS QS"),
        nudge="Find the 10, and count on from there.",
        why="A jack is 11, a queen 12 and a king 13.",
    )


def _one_higher(card: Card, cards: Cards) -> Exercise:
    def explain(picked: Cards) -> Verdict:
        if len(picked) != 1:
            return not_one_card(picked)
        text = f"{picked[0].label} counts as {picked[0].rank}, and {card.label} as {card.rank}. "
        text += "Look for the very next number."
        return wrong("wrong rank", text, (), picked, lambda end: picked[0].rank != card.rank + 1)

    return PickCards(
        title="One higher",
        task=f"Pick one card whose rank is one higher than {card.label}. Its suit does not matter.",
        start=rows({"": cards}),
        answers=[(each,) for each in cards if each.rank == card.rank + 1],
        explain=explain,
        nudge="The order is A, 2, 3, 4, 5, 6, 7, 8, 9, 10, J, Q, K.",
        why=f"After {a_rank(card.rank)} comes {a_rank(card.rank + 1)}, in any suit.",
    )


@exercise("start-here/one-higher")
def one_higher() -> Exercise:
    return _one_higher(read_card("10D"), read_cards("QD JS 9D AC JH KC"))


@skill("Which rank comes next?", id="start-here/next-rank")
def next_rank(generator: Generator) -> Exercise:
    card, *cards = generator.shuffled(DECK)[:8]
    return _one_higher(card, tuple(cards))


@exercise("start-here/top-cards")
def top_cards() -> Exercise:
    start = _table(piles=["KS 4D", "9H", "QC 8D 5S", "JD 7C"], stock="6H")
    view = start.view()
    tops = (view.hand, *(pile[-1] for pile in view.piles))

    def explain(picked: Cards) -> Verdict:
        for pile in view.piles:
            if covered := tuple(card for card in pile[:-1] if card in picked):
                text = f"{covered[0].label} is not on top: {pile[-1].label} lies over it."
                return wrong("covered card", text, (), covered[:1], lambda end: covered[0] not in tops)
        text = "Each of the four piles has a top card, and so has the stock."
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(tops))

    return PickCards(
        title="Top cards",
        task="Pick the top card of each of the four piles, and the top card of the stock.",
        start=start,
        answers=[tops],
        explain=explain,
        trap=(view.hand, *(pile[0] for pile in view.piles)),
        nudge="A top card is one that you can see all of. In a pile it is the lowest on the screen.",
        why="Nothing lies on those five cards. Only a top card can ever be moved.",
    )


@exercise("start-here/build-up")
def build_up() -> Exercise:
    return Reach(
        title="Build a foundation",
        task="Build the foundation up from its ace to a 4, in three moves.",
        start=_table(foundations="AH", piles=["KS 3D", "9H", "4C 2S", "JD"], stock="8H"),
        goal=score(4, within=3),
        hide=("prompt",),
        nudge="The foundation shows an ace, so it needs a 2. Then look at what the 2 was covering.",
        why="Ace, 2, 3, 4. Moving one card uncovered another, which is how these games are won.",
    )


@exercise("start-here/wait-in-the-waste")
def wait_in_the_waste() -> Exercise:
    return Reach(
        title="Wait in the waste",
        task="The 3 has come too soon, and a 2 is next in the stock. Put both on the foundation in three moves.",
        start=_table(foundations="AH", stock="3S 2D 9C"),
        goal=score(3, within=3),
        nudge="Let the 3 wait on any waste pile. Play the 2, then go back for the 3.",
        why="The 3 waited in the waste until its turn came. You have now used all three kinds of pile.",
    )
