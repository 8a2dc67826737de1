"""Pinochle's tricks: following suit, trump, who wins, what a trick scores, and counting the other hand."""

from dataclasses import replace
from itertools import accumulate

from cardkit.cards import SUIT_NAMES, SUITS, Card, Cards, labels, read_card, read_cards
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.game import Game, new_game
from cardkit.games.pinochle.players import swing
from cardkit.games.pinochle.tips import in_order
from cardkit.games.pinochle.tricks import PACK, POINTS, STRENGTH, beats, playable
from cardkit.games.pinochle.view import TRICKS, PinochleView
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise, Verdict, after, tips_move, wrong
from cardkit.lessons.goals import Goal, points, score, search
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict, not_one_card
from cardkit.lessons.rows import rows
from cardkit.rules.position import Position
from cardkit.shuffle import Generator

LAST_DEAL = 27
ORDER = "From weakest to strongest: 9, J, Q, K, 10, A."
VALUES = "A is 11, 10 is 10, K is 4, Q is 3, J is 2 and 9 is 0."
HALF = sum(POINTS[card] for card in PACK) // 2


def _ending(trump: str, hand: str, led: str = "", other: str = "") -> Game:
    """The last few tricks. Cards of the other hand that are not named are filled in."""
    played = TRICKS - len(hand.split())
    position = {"trump": trump, "hand": hand, "led": led, "other": other, "tricks": played}
    return new_game("pinochle", hands=1, position=position)


def _random_ending(generator: Generator, size: int, leading: bool = False) -> Game | None:
    """None if a hand holds a meld, which this lesson leaves out."""
    cards = generator.shuffled(PACK)
    hand, other = in_order(cards[:size]), cards[size : 2 * size]
    led, other = ((), other) if leading else (other[:1], other[1:])
    start = _ending(generator.choice(SUITS), *map(" ".join, (hand, led, other)))
    return None if start.view().melds else start


def _who_wins(led: Card, reply: Card, trump: str) -> str:
    if led == reply:
        return f"Of two {led.label}, the one that was led wins."
    winner, loser = (reply, led) if beats(reply, led, trump) else (led, reply)
    if led.suit == reply.suit:
        return f"Both cards are {SUIT_NAMES[led.suit]}, and {winner.label} is stronger than {loser.label}."
    if winner.suit == trump:
        return f"{winner.label} is a trump, so it beats {loser.label}."
    return f"{reply.label} is neither the suit led nor a trump, so it cannot beat {led.label}."


@exercise("pinochle-tricks/strongest")
def strongest() -> Exercise:
    cards = read_cards("9S TS JS QS KS")
    best = max(cards, key=STRENGTH.__getitem__)

    def explain(picked: Cards) -> Verdict:
        if len(picked) != 1:
            return not_one_card(picked)
        text = f"Another of these beats {picked[0].label}. {ORDER}"
        return wrong("too weak", text, (), picked, lambda end: beats(best, picked[0], "H"))

    return PickCards(
        title="The strongest card",
        task="Pick the strongest of these five, then press Check.",
        start=rows({"": cards}),
        answers=[(best,)],
        explain=explain,
        trap=cards[-1:],
        nudge="One rank is not where you would expect it.",
        why="In Pinochle a 10 beats a king. Only an ace is stronger.",
    )


def _take_the_trick(title: str, start: Game, nudge: str) -> Exercise:
    view = start.view()

    def check(move: str) -> Verdict:
        card = read_card(move)
        text = _who_wins(view.led, card, view.trump)
        if beats(card, view.led, view.trump):
            return Verdict(True, f"The trick is yours. {text}")
        return wrong("lost the trick", text, shows=lambda end: end.tricks[-1].winner == 1)

    task = f"The computer has led {view.led.label}. Play a card that takes the trick."
    return MakeMove(title=title, task=task, start=start, check=check, nudge=nudge, hide=("targets",))


@exercise("pinochle-tricks/first-trick")
def first_trick() -> Exercise:
    return _take_the_trick("Your first trick", _ending("D", "JC 10H JH", "KH", "JS 9S"), ORDER)


def _find_playable(start: Game) -> Exercise:
    view = start.view()
    allowed, suit = playable(view.hand, view.led), SUIT_NAMES[view.led.suit]
    cards, follows = tuple(card for card in view.hand if card in allowed), allowed[0].suit == view.led.suit
    rule = (
        f"You hold {suit}, so you must play one" if follows else f"You hold no {suit}, so you may play any card"
    )

    def explain(picked: Cards) -> Verdict:
        if barred := tuple(card for card in picked if card not in allowed):
            text = f"{barred[0].label} is not allowed. {rule}."
            return wrong("did not follow suit", text, (), barred[:1], lambda end: barred[0] not in end.moves())
        text = f"There are more. {rule}, whether it wins or loses."
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(cards))

    return PickCards(
        title="Follow suit",
        task=f"The computer has led {view.led.label}. Pick every card in your hand that you are allowed to play.",
        start=start,
        answers=[cards],
        among=view.hand,
        explain=explain,
        hide=("targets",),
        look=(view.led,),
        nudge=f"Do you hold any {suit}?",
        why=f"{rule}. You never have to win.",
    )


@exercise("pinochle-tricks/follow-suit")
def follow_suit() -> Exercise:
    return _find_playable(_ending("D", "AC JC AH 9H 10S QS", "KH", "9C 9C JC AS 9S"))


@skill("Follow suit", id="pinochle-tricks/following")
def following(generator: Generator) -> Exercise | None:
    start = _random_ending(generator, 5)
    if not start or {start.view().led, *start.view().tricks[-1][1:3]} & set(start.view().hand):
        return None  # a twin on the table could be picked too
    return _find_playable(start)


def _find_winner(start: Game) -> Exercise:
    view = start.view()
    led, reply = view.led, view.hand[0]
    winner, why = reply if beats(reply, led, view.trump) else led, _who_wins(led, reply, view.trump)

    def explain(picked: Cards) -> Verdict:
        if len(picked) != 1:
            return not_one_card(picked)
        loser = int(picked[0] == led)
        return wrong("wrong winner", why, (reply,), (winner,), lambda end: end.tricks[-1].winner != loser)

    return PickCards(
        title="Who takes it?",
        task=f"Trump is {SUIT_NAMES[view.trump]}. {led.label} is led, and you must play {reply.label}. Pick the card that wins.",
        start=start,
        answers=[(winner,)],
        among=(led, reply),
        explain=explain,
        watch=(reply,),
        nudge="The second card wins only if it is stronger in the same suit, or is the only trump.",
        why=why,
    )


@exercise("pinochle-tricks/wrong-suit")
def wrong_suit() -> Exercise:
    return _find_winner(_ending("D", "AS", "9H"))


@exercise("pinochle-tricks/trump-it")
def trump_it() -> Exercise:
    nudge = "You have no spades, so you may play anything. Which suit is trump?"
    return _take_the_trick("Trump it", _ending("D", "AC JD 10H", "AS", "JS 9S"), nudge)


@exercise("pinochle-tricks/twins")
def twins() -> Exercise:
    start = _ending("D", "AH", "AH")
    return Predict(
        title="Twins",
        task="The computer has led A♥, and you will play the other A♥. Who takes the trick?",
        start=start,
        watch=("AH",),
        choices={
            "You": lambda end: end.tricks[-1].winner == 0,
            "The computer": lambda end: end.tricks[-1].winner == 1,
            "Nobody: it is a tie": lambda end: len(end.tricks) < TRICKS,
        },
        nudge="To take a trick, the second card has to beat the first.",
        why="Equal is not enough. Of two identical cards, the one that was led wins.",
    )


@skill("Who takes the trick?", id="pinochle-tricks/winners")
def winners(generator: Generator) -> Exercise | None:
    start = _random_ending(generator, 1)
    if not start or len({start.view().led, *start.view().hand} - set(start.view().tricks[-1][1:3])) < 2:
        return None  # a twin on the table could be picked too
    return _find_winner(start)


def _add_up(title: str, task: str, cards: Cards, decks: int = 1, nudge: str = VALUES) -> Exercise:
    values = [POINTS[card] for card in cards]
    total = sum(values) * decks

    def explain(given: int) -> Verdict:
        steps = zip(cards[:-1], values, accumulate(values), strict=False)
        text = " ".join(f"{card.label} adds {value}, making {so_far}." for card, value, so_far in steps)
        text += f" Now add {cards[-1].label}, which is worth {values[-1]}."
        text += f" Then multiply by {decks}." * (decks > 1)
        mistake = "added the ranks" if given == sum(card.rank for card in cards) else "added wrongly"
        return wrong(mistake, text, (), cards[-1:], lambda end: given != total)

    return GiveNumber(
        title=title,
        task=task,
        start=rows({"": cards}),
        answer=total,
        explain=explain,
        trap=sum(card.rank for card in cards) + (sum(card.rank for card in cards) == total),
        look=tuple(card for card in cards if POINTS[card] != card.rank),
        nudge=nudge,
        why=f"{' + '.join(map(str, values))} = {sum(values)}"
        + f", and {decks} times that is {total}" * (decks > 1)
        + ".",
    )


@exercise("pinochle-tricks/one-trick")
def one_trick() -> Exercise:
    return _add_up("Score a trick", "You take this trick. How many points is it worth?", read_cards("KH AH"))


@exercise("pinochle-tricks/three-tricks")
def three_tricks() -> Exercise:
    task = "You have taken these three tricks. How many points do they make?"
    return _add_up("Card by card", task, read_cards("QC TC 9S KS JD AD"))


@exercise("pinochle-tricks/whole-deck")
def whole_deck() -> Exercise:
    task = "Here is one card of each rank. How many points are there in the whole deck of 48?"
    nudge = f"{VALUES} Each rank comes twice in each of four suits."
    return _add_up("The whole deck", task, read_cards("9H JH QH KH TH AH"), len(PACK) // 6, nudge)


@skill("Score tricks", id="pinochle-tricks/scoring")
def scoring(generator: Generator) -> Exercise:
    cards = generator.shuffled(PACK)[: 4 + 2 * generator.below(3)]
    return _add_up("Card by card", "You have won these cards. How many points do they make?", cards)


def _lose_cheaply(start: Game) -> Exercise:
    view = start.view()
    cheapest = min(playable(view.hand, view.led), key=POINTS.__getitem__)
    least = -swing(cheapest, view.led, view.trump)

    def check(move: str) -> Verdict | None:
        card = read_card(move)
        if POINTS[card] == POINTS[cheapest]:
            return None
        text = f"That hands the computer {POINTS[card] + POINTS[view.led]} points. You could have given only {least}."
        return wrong(
            "gave too much", text, shows=lambda end: end.trick_points[1] > view.trick_points[1] + least
        )

    return MakeMove(
        title="Lose cheaply",
        task=f"You cannot beat {view.led.label}. Give away as few points as you can in this trick.",
        start=start,
        check=check,
        nudge=f"The winner scores your card too. {VALUES}",
        why=f"The computer gets only {least}, and you keep your better cards.",
    )


@exercise("pinochle-tricks/lose-cheaply")
def lose_cheaply() -> Exercise:
    return _lose_cheaply(_ending("D", "9C 10S KS JS", "AS", "9H JH KC"))


@skill("Lose cheaply", id="pinochle-tricks/losing")
def losing(generator: Generator) -> Exercise | None:
    if not (start := _random_ending(generator, 6)):
        return None
    view = start.view()
    cards = playable(view.hand, view.led)
    hopeless = not any(beats(card, view.led, view.trump) for card in cards)
    return _lose_cheaply(start) if hopeless and len({POINTS[card] for card in cards}) > 1 else None


def _count_the_suit(played: Cards, held: Cards) -> Exercise:
    suit = SUIT_NAMES[held[0].suit]
    theirs = [card for card in PACK if card.suit == held[0].suit]
    for card in played + held:
        theirs.remove(card)

    def explain(given: int) -> Verdict:
        text = f"The deck has twelve {suit}. {len(played)} are played and you hold {len(held)}. The rest are the computer's."
        return wrong("miscounted", text, (), held, lambda end: given + len(played + held) != 12)

    return GiveNumber(
        title="Count the other hand",
        task=f"The draw pile is gone. How many {suit} does the computer hold?",
        start=rows({f"The {suit} already played": in_order(played), f"Your {suit}": in_order(held)}),
        answer=len(theirs),
        explain=explain,
        trap=12 - len(played),
        look=played + held,
        nudge="A suit has two cards of each of six ranks. Any that you cannot see must be in the other hand.",
        why=f"You can even name what it holds: {listed(in_order(tuple(theirs)))}.",
    )


@exercise("pinochle-tricks/count-the-suit")
def count_the_suit() -> Exercise:
    return _count_the_suit(read_cards("AH KH KH QH JH 9H 9H"), read_cards("AH TH JH"))


@skill("Count the other hand", id="pinochle-tricks/counting")
def counting(generator: Generator) -> Exercise:
    suit = generator.choice(SUITS)
    cards, played = generator.shuffled([card for card in PACK if card.suit == suit]), 4 + generator.below(5)
    return _count_the_suit(cards[:played], cards[played:][: 1 + generator.below(3)])


def _sure_of(position: Position) -> int:
    """The score that seat 0 can reach against the best replies."""
    scores = [_sure_of(position.after(move)) for move in position.moves()]
    return (min if position.turn else max)(scores, default=points(position))


def _take_the_most(title: str, start: Game, nudge: str, why: str, slip: str = "") -> Exercise:
    """`slip` explains the mistake, in an ending where only one can be made."""
    best = points(after(start.position, search(start.position, Goal("", lambda end: False)).moves))
    made = Reach(
        title=title,
        task=f"The computer holds {labels(in_order(start.view(1).hand))}.",
        start=start,
        goal=score(best),
        fault=lambda end: [Finding("wrong card first", (), slip)] if slip else [],
        nudge=nudge,
        why=why,
    )
    made.blunder()  # refuses an ending that plays itself
    # `best` may need a slip by the computer, which the learner cannot foresee. Ask only for what is sure.
    position, task = start.position, made.task
    sure, now = _sure_of(position), points(position)
    if sure == now:  # nothing is, so say how the first trick will go
        tricks = [read_cards([lead, tips_move(position.after(lead)) or ""]) for lead in position.moves()]
        task += f" It will answer {listed(listed(trick, 'with') for trick in tricks)}."
        sure = max(_sure_of(after(position, trick)) for trick in tricks)
    if sure > now:
        return replace(made, task=f"{task} Take {sure - now} more points, to reach {sure}.", goal=score(sure))
    return replace(
        made,
        task=f"{made.task} Take what points you can.",
        goal=Goal("finish the hand", lambda end: points(end) >= best or not end.moves()),
        why="The best replies would have left you no points here, so any order was right.",
    )


@exercise("pinochle-tricks/cheapest-winner")
def cheapest_winner() -> Exercise:
    return _take_the_most(
        "Win with the right card",
        _ending("D", "AS KS", "JS", "10S"),
        "Both of your cards beat the jack. Which will you need against the computer's last card?",
        "The king was enough for the jack, so the ace was still there to catch the 10.",
        "You spent the ace on a jack, and your king cannot beat the 10.",
    )


@exercise("pinochle-tricks/bank-the-ten")
def bank_the_ten() -> Exercise:
    return _take_the_most(
        "Bank the 10",
        _ending("D", "10S KS", "JS", "AS"),
        "The computer's ace will take whichever card you keep. Which would you rather lose?",
        "The 10 is safely scored, and the ace can catch only a king.",
        "You kept the 10, and now the ace will catch it.",
    )


@exercise("pinochle-tricks/draw-trumps")
def draw_trumps() -> Exercise:
    return _take_the_most(
        "Draw the trump",
        _ending("D", "AS 10S KD", "", "JD 9C 9H"),
        "The computer has no spades, so it would trump one. Can you make it play that trump first?",
        "Your trump pulled out the computer's. After that, nothing could beat a spade.",
        "The computer still has its trump, and no spade to follow with.",
    )


@skill("Play an ending", id="pinochle-tricks/endings")
def endings(generator: Generator) -> Exercise | None:
    start = _random_ending(generator, 4, leading=True)
    nudge = "For each card that you could lead, work out the computer's best reply. Could it trump?"
    why = "The target was the most that you could be sure of."
    return _take_the_most("Play an ending", start, nudge, why) if start else None


def _outscored(view: PinochleView) -> list[Finding]:
    text = f"The computer has {view.trick_points[1]} of the {2 * HALF} trick points."
    return [Finding("outscored", (), text)] if view.trick_points[1] >= HALF else []


@exercise("pinochle-tricks/whole-hand")
def whole_hand() -> Exercise:
    return WholeDeal(
        title="A whole hand",
        task=f"Take more than {HALF} points in tricks. The tips are enough.",
        start=new_game("pinochle", deal=LAST_DEAL, hands=1),
        goal=Goal(
            f"take more than {HALF}", lambda end: end.trick_points[0] > HALF, lambda end: _outscored(end.view())
        ),
        fault=_outscored,
        nudge="Lose cheaply. Win with a 10 when you can. Save trumps for aces and 10s.",
        why="More than half of the trick points are yours. Well played!",
    )
