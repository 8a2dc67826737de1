"""Classic Pinochle: free tricks, winning in order to meld, the strict ending, and counting a hand."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from cardkit.cards import SUIT_NAMES, SUITS, Cards, labels, read_card, read_cards
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.game import Game, new_game
from cardkit.games.classic_pinochle.melds import GROUPS, all_melds, declarations, why_not_meld
from cardkit.games.classic_pinochle.players import swing
from cardkit.games.classic_pinochle.tips import higher_is_out
from cardkit.games.classic_pinochle.tricks import COUNTINGS, HAND_SIZE, LAST_DRAW, LAST_TRICK_POINTS, duty
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import Meld, dix
from cardkit.games.pinochle.tips import in_order
from cardkit.games.pinochle.tricks import PACK, POINTS, STRENGTH, beats, without
from cardkit.games.pinochle.view import TRICKS
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import random_deal
from cardkit.lessons.exercise import Exercise, Moves, Verdict, wrong
from cardkit.lessons.goals import Goal, points, win
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict
from cardkit.lessons.rows import rows
from cardkit.rules.position import Position
from cardkit.shuffle import Generator

LAST_DEAL = 3
MOST_TO_COUNT, CLEAR_GAIN = 26, 10
Slip = Callable[[ClassicView], tuple[str, str] | None]
"""Given a view from which the goal is lost, a name for the mistake and its explanation, once it shows."""


def _table(hand: str, **parts: Any) -> Game:
    return new_game("pinochle", rules="classic", hands=1, position={"hand": hand, **parts})


def _ending(trump: str, hand: str, led: str = "", other: str = "") -> Game:
    return _table(hand, trump=trump, led=led, other=other, tricks=TRICKS - len(hand.split()))


def _twin_showing(view: ClassicView) -> bool:
    """Whether a card on the felt could be picked in place of one in the hand."""
    played = (card for trick in view.tricks[-2:] for card in (trick.led, trick.reply))
    return not {view.led, view.turned, *played}.isdisjoint(view.hand)


def _named(meld: Meld) -> str:
    return f"{'' if meld.kind == GROUPS else 'a '}{meld.name} ({labels(meld.cards)})"


# The first twelve tricks


def _too_dear(view: ClassicView, move: str, cheapest: str) -> Verdict | None:
    """For a card that loses the trick."""
    assert view.led
    given, least = (POINTS[view.led] + POINTS[read_card(card)] for card in (move, cheapest))
    if given == least:
        return None
    text = f"The computer takes {given} points, and {least} would have done."
    return wrong("gave too much", text, shows=lambda end: end.tricks[-1].points > least)


@exercise("classic-pinochle/throw-any-card")
def throw_any_card() -> Exercise:
    start = _table("AC 10C 10C KC JC 9C AD 10D KD KD JD 10S", led="AS", turned="QH", tricks=0)
    return MakeMove(
        title="Throw any card",
        task="You cannot beat A♠. Give away as few points as you can.",
        start=start,
        check=lambda move: _too_dear(start.view(), move, "9C"),
        nudge="You do not have to play your spade. Which card is worth nothing?",
        why="The house game would have cost you your 10♠. Here a nine of any suit will do.",
    )


@exercise("classic-pinochle/trump-any-time")
def trump_any_time() -> Exercise:
    start = _table("KC 9C 9C JD 10H KH JH 9H 10S KS KS 9S", led="10C", turned="QD", tricks=0)
    view = start.view()

    def check(move: str) -> Verdict | None:
        card = read_card(move)
        if beats(card, view.led, view.trump):
            return None
        text = f"{card.label} is not a trump or a stronger club, so the computer keeps its 10."
        return wrong("lost the trick", text, shows=lambda end: end.tricks[-1].winner == 1)

    return MakeMove(
        title="Trump when you like",
        task="The computer has led 10♣. Take the trick.",
        start=start,
        check=check,
        nudge="None of your clubs is strong enough, but you need not play a club. Which suit is trump?",
        why="You trumped a club while you still held clubs, and a jack caught a 10.",
    )


@exercise("classic-pinochle/counts-the-trick")
def count_the_trick() -> Exercise:
    start = _table("10C KC 9C 10D KD 9D JH 9H 10S JS JS 9S", led="QC", turned="KH", tricks=0)
    view = start.view()
    swings = {card: swing(card, view.led, view) for card in view.hand}
    most = max(swings.values())

    def check(move: str) -> Verdict | None:
        if (gain := swings[move]) == most:
            return None
        text = f"That counts {abs(gain)} {'for' if gain > 0 else 'against'} you. Another card counts {most} for you."
        return wrong("count the trick", text, shows=lambda end: end.score[0] - end.score[1] == gain < most)

    return MakeMove(
        title="Count the trick",
        task="The computer has led Q♣. Make this trick count for as much as you can.",
        start=start,
        check=check,
        nudge="Several of your cards win the trick. Which adds the most to it?",
        why="Playing second, you knew that your 10 would win. Now it is scored, and no ace can catch it.",
    )


@exercise("classic-pinochle/leads-long-suit")
def lead_a_long_suit() -> Exercise:
    other = "JC 9C AD KD QD 9D QH 9H AS KS JS 9S"
    start = _table("AC AC 10C 10C KC KC 10D 9D JH JH 10S 9S", other=other, turned="10H", tricks=0)
    view = start.view()

    def check(move: str) -> Verdict | None:
        card = read_card(move)
        if card.suit == view.trump or move[0] == "A":
            text = "That spends an ace or a trump, and you will want it later."
            return wrong("spent a winner", text, shows=lambda end: len(end.held[0]) < HAND_SIZE)
        if not higher_is_out(card, view):
            return None
        ace = read_card(f"A{card.suit}")
        text = f"You cannot see either {ace.label}, and the computer has one. It wins without spending a trump."
        return wrong("led a short suit", text, (ace,), (ace,), lambda end: end.tricks[-1].winner == 1)

    return MakeMove(
        title="Lead from a long suit",
        task="Lead a card that only a trump can beat. Keep your aces and your trumps.",
        start=start,
        check=check,
        nudge="There are two of each card. In which suit do you hold all the strongest?",
        why="You hold every stronger club. The computer must give you the trick, or spend a trump on it.",
    )


@exercise("classic-pinochle/first-meld")
def first_meld() -> Exercise:
    text = "You drew, so your turn to meld is over. The marriage pays nothing until you win another trick."
    drew = wrong("drew without melding", text, (), read_cards("KD QD"), lambda end: not end.meld_points[0])
    return MakeMove(
        title="Your first meld",
        task="You have just won a trick. Score a meld before you draw.",
        start=_table("AC 10C 9C KD QD 9D 10H JH 9H AS JS", turned="QS", tricks=1, declaring=1),
        check=lambda move: drew if move == "N" else None,
        look=read_cards("KD QD"),
        nudge="Look for a king and queen of one suit.",
        why="The marriage pays 20. Its cards now lie face up in front of you, and they are still yours to play.",
    )


def _meld_in_time(
    start: Game, total: int, slip: Slip, *, title: str, task: str, nudge: str, why: str
) -> Exercise:
    """Score so much in melds before the draw pile goes."""

    def fault(view: ClassicView) -> list[Finding]:
        if found := slip(view):
            return [Finding(found[0], (), found[1])]
        if view.tricks[-1].winner == 1:
            return [Finding("lost the trick", (), "The computer wins trick 12, and nobody melds after that.")]
        return [Finding("drew too soon", (), "You drew, and that ended your last turn to meld.")] * view.strict

    goal = Goal(f"score {total} in melds", lambda end: end.meld_points[0] >= total, lambda end: not end.turned)
    return Reach(title=title, task=task, start=start, goal=goal, fault=fault, nudge=nudge, why=why)


def _has_melded(view: ClassicView, name: str) -> bool:
    return any(each.seat == 0 and each.meld.name == name for each in view.melds)


@exercise("classic-pinochle/wins-to-meld")
def win_to_meld() -> Exercise:
    def slip(view: ClassicView) -> tuple[str, str] | None:
        played = view.tricks[-1].reply[0] == "K"
        return ("broke the meld", "You played one of the four kings, so the meld is gone.") if played else None

    return _meld_in_time(
        _table("KC 9C 10D KD JD 9D 10H KH 10S KS JS 9S", led="JC", turned="JH", tricks=LAST_DRAW - 1),
        80,
        slip,
        title="Win in order to meld",
        task="This is trick 12, the last that lets anyone meld. Score your eighty kings.",
        nudge="Three of your cards beat J♣. Which of them is not part of the meld? Play it, and then meld.",
        why="You spent a big trump on a jack, and it brought in 80 that you would never have scored.",
    )


RUN_HAND = "9C JC 9D JD AH AH 10H KH QH JH 9S"


@exercise("classic-pinochle/melds-in-order")
def marriage_before_run() -> Exercise:
    def slip(view: ClassicView) -> tuple[str, str] | None:
        if _has_melded(view, "run") and len(view.tricks) < LAST_DRAW:
            return "run before marriage", "Once the king and queen have served in the run, they cannot marry."
        if not _has_melded(view, "trump marriage"):
            return (
                "drew too soon",
                "You drew without melding, and the one trick that is left pays for one meld.",
            )
        if not set(all_melds("H")["MR"].cards) <= set(view.hand) and not view.strict:
            return "broke the meld", "You played a card that the run needs."
        return None

    other = "AC AC KC QC AD AD AS AS 10H KH QH"
    return _meld_in_time(
        _table(RUN_HAND, other=other, turned="JH", draw="10C 10D 10S", tricks=LAST_DRAW - 1, declaring=1),
        190,
        slip,
        title="Marriage before run",
        task="You have just won trick 11. Score 190 in melds: one now, and one after trick 12.",
        nudge="Make the smaller meld first, and draw. Then lead a card that cannot lose and that the run can spare.",
        why="The marriage paid 40, and the run 150 more. The other way round, you would have had only the 150.",
    )


@exercise("classic-pinochle/last-chance")
def last_chance() -> Exercise:
    start = _table(RUN_HAND.replace("9S", "QS"), turned="JH", tricks=LAST_DRAW, declaring=1)
    pays = {move: made.meld.points for move, made in start.view().declarations.items()}

    def check(move: str) -> Verdict | None:
        if (paid := pays.get(move, 0)) == max(pays.values()):
            return None
        text = f"Your melds end at {paid}. After this draw nobody melds, so the run is never paid."
        line = ("N",) * (move != "N")
        return wrong(
            "left the best meld", text, line, (), lambda end: end.view().strict and end.meld_points[0] == paid
        )

    return MakeMove(
        title="The last chance",
        task="You have just won trick 12. Score as much as you can in melds.",
        start=start,
        check=check,
        nudge="How many more turns to meld will you have?",
        why="With one turn left, take the biggest meld. The marriage and the pinochle go unpaid.",
    )


@exercise("classic-pinochle/keeps-meld-cards")
def play_from_the_table() -> Exercise:
    start = _table("KC JC KD QD JD 10H KH JH AS 10S KS JS", melded="MD", led="AC", turned="QC", tricks=4)
    view = start.view()

    def check(move: str) -> Verdict | None:
        needing = [name for name, made in view.declarations.items() if move in made.meld.cards]
        if not needing:
            return _too_dear(view, move, "QD")
        text = f"Without {read_card(move).label} you cannot meld {view.declarations[needing[0]].meld.name}."
        left = without(view.declarations[needing[0]].meld.cards, move)
        return wrong("broke the meld", text, (), left, lambda end: needing[0] not in end.view().declarations)

    return MakeMove(
        title="Play from the table",
        task="You cannot beat A♣. Keep both melds that you have yet to make, and give away as little as you can.",
        start=start,
        check=check,
        look=read_cards("KD QD"),
        nudge="Your marriage has been paid. One of its cards has more work to do, and the other has none.",
        why="The queen had done her work. The king stays for eighty kings, and the jacks for forty jacks.",
    )


def _find_a_meld(title: str, start: Game) -> Exercise:
    view, melds = start.view(), all_melds(start.view().trump)
    legal = {move: made.meld for move, made in view.declarations.items()}
    barred = [move for move in declarations(view.hand, (), view.trump) if move not in legal]

    def move_of(picked: Cards) -> str:
        return next((move for move, meld in melds.items() if sorted(meld.cards) == sorted(picked)), "")

    def explain(picked: Cards) -> Verdict:
        if not picked:
            first = next(iter(legal))
            text = f"You would draw, and miss {legal[first].points} points. Look at the ringed cards."
            return wrong("missed a meld", text, (), legal[first].cards, lambda end: first in end.moves())
        move = move_of(picked)
        text = why_not_meld(melds[move], view.hand, view.spread) if move else "Those cards are not a meld."
        mistake = "used a card again" if move else "not a meld"
        return wrong(mistake, text, (), picked, lambda end: move not in end.moves())

    def why_for(picked: Cards) -> str:
        if not picked:
            return (
                "There is none. Every meld that you can see here has no new card, or needs one that has served."
            )
        meld = legal[move_of(picked)]
        return f"You may meld {_named(meld)} for {meld.points}."

    earlier = listed([_named(each.meld) for each in view.melds], "and then")
    return PickCards(
        title=title,
        task=f"You have melded {earlier}. Pick the cards of one meld that you may make now, or none if there is none.",
        start=start,
        answers=[meld.cards for meld in legal.values()] or [()],
        among=view.hand,
        explain=explain,
        why_for=why_for,
        hide=("news",),
        trap=melds[barred[0]].cards,
        nudge="A meld needs a card that is not yet face up. A face-up card serves again only in another class, "
        "or in a better meld of its own class.",
    )


@exercise("classic-pinochle/queen-again")
def queen_again() -> Exercise:
    hand = "AC 10C 9C 10D JD 9D 10H JH KS KS QS"
    return _find_a_meld("Use the queen again", _table(hand, melded="MS", turned="QH", tricks=2, declaring=1))


@exercise("classic-pinochle/one-new-card")
def one_new_card() -> Exercise:
    hand = "10C KC 9C KD JD 9D 10H KH JH KS QS"
    return Predict(
        title="One new card",
        task="You have melded eighty kings and a pinochle, and have won another trick. May K♠ and Q♠ now marry?",
        start=_table(hand, melded="MK MP", turned="AH", tricks=5, declaring=1),
        choices={"Yes": lambda end: "MS" in end.moves(), "No": lambda end: "MS" not in end.moves()},
        explain=lambda choice: (
            "Neither has been married, but both are face up already. The meld would be refused."
        ),
        look=read_cards("KS QS"),
        hide=("news",),
        nudge="Which card would come out of your hand?",
        why="Every meld needs a card that is not yet on the table. Had they married first, all three melds would pay.",
    )


@skill("Which melds are legal?", id="classic-pinochle/legal-melds")
def legal_melds(generator: Generator) -> Exercise | None:
    trump = generator.choice(SUITS)
    melds = {move: set(meld.cards) for move, meld in all_melds(trump).items() if move != "MPP"}
    *earlier, tempting = generator.shuffled(list(melds))[: 2 + generator.below(2)]
    laid = {card for move in earlier for card in melds[move]}
    if laid.isdisjoint(melds[tempting]):
        return None
    hand = sorted(laid | melds[tempting] if generator.below(5) else laid)
    if not melds[tempting] <= laid:  # there is no trap yet, so a twin invites an old meld again
        hand.append(generator.choice(sorted(laid)))
    held = declarations(tuple(hand), (), trump).keys()
    for card in generator.shuffled([card for card in dict.fromkeys(PACK) if card not in (*hand, f"9{trump}")]):
        if len(hand) < HAND_SIZE - 1 and declarations((*hand, card), (), trump).keys() == held:
            hand.append(card)
    start = _table(" ".join(hand), melded=" ".join(earlier), trump=trump, tricks=len(earlier) + 1, declaring=1)
    legal = [made.meld for made in start.view().declarations.values()]
    # A pick names cards, so it could not say which of two twins is meant.
    twinned = any(hand.count(card) > 1 for meld in legal for card in meld.cards)
    if twinned or _twin_showing(start.view()):
        return None
    return _find_a_meld("Which meld is legal?", start)


@exercise("classic-pinochle/swap-the-nine")
def swap_the_nine() -> Exercise:
    def slip(view: ClassicView) -> tuple[str, str] | None:
        married = _has_melded(view, "trump marriage")
        return ("took the smaller meld", "The marriage was your one meld for this trick.") if married else None

    return _meld_in_time(
        _table("10C JC 9C AD 10D KD QD 9D JH 9H 9S", turned="JD", tricks=LAST_DRAW, declaring=1),
        160,
        slip,
        title="Swap the nine",
        task="You have just won trick 12. Score 160 before you draw.",
        nudge="Look at the turned-up card. What would it complete?",
        why="The nine paid 10 and fetched the jack, and you still had your one meld: the run, for 150.",
    )


@exercise("classic-pinochle/last-draw")
def last_draw() -> Exercise:
    hand, other = "AC 10C JC 10D KD JD 10H KH 9H 10S KS JS", "10C QC QC 9C 9C 9D 9D QH QH JH JH"
    start = _table(hand, other=other, led="QD", turned="AS", tricks=LAST_DRAW - 1)
    view = start.view()

    def check(move: str) -> Verdict:
        if beats(read_card(move), view.led, view.trump):
            text = "You win the trick, so you draw the face-down card, and the computer gets A♠."
            return wrong("won the trick", text, ("N",), (), lambda end: "AS" in end.held[1])
        why = "You gave up a trick of 3 points, and the best card in the deck is yours for the ending."
        return _too_dear(view, move, "9H") or Verdict(True, why, line=("N",), cards=(view.turned,))

    return MakeMove(
        title="The last draw",
        task="This is trick 12. You have no meld, and both 9♠ have been played. Get the turned-up A♠, and give "
        "away as little as you can.",
        start=start,
        check=check,
        nudge="The winner draws first, and only one face-down card is left.",
    )


# The last twelve tricks


def _find_playable(title: str, start: Game) -> Exercise:
    view = start.view()
    cards = tuple(card for card in view.hand if card in view.moves())
    rule = duty(view.hand, view.led, view.trump) or "You cannot follow suit or trump, so you may play any card."

    def explain(picked: Cards) -> Verdict:
        if barred := tuple(card for card in picked if card not in cards):
            return wrong("broke a strict rule", rule, (), barred, lambda end: barred[0] not in end.moves())
        text = f"You may play more than that. {rule}"
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(cards))

    return PickCards(
        title=title,
        task=f"Trump is {SUIT_NAMES[view.trump]}, and the computer has led {view.led.label}. "
        "Pick every card that you are allowed to play.",
        start=start,
        answers=[cards],
        among=view.hand,
        explain=explain,
        hide=("targets",),
        look=(view.led,),
        nudge="Can you follow suit? If so, was a trump led, and can you beat it? If not, have you a trump?",
        why=rule,
    )


@exercise("classic-pinochle/must-trump")
def must_trump() -> Exercise:
    return _find_playable("No card of the suit", _ending("H", "JD 9D AH JH 10S 9S", "9C"))


@exercise("classic-pinochle/must-beat")
def must_beat() -> Exercise:
    return _find_playable("A trump is led", _ending("H", "9D AH KH JH 9H JS", "QH"))


@skill("The strict rules", id="classic-pinochle/strict-rules")
def strict_rules(generator: Generator) -> Exercise | None:
    led, *hand = generator.shuffled(PACK)[: 6 + generator.below(2)]
    trump = led.suit if generator.below(4) == 0 else generator.choice(SUITS)
    plain = led.suit != trump and any(card.suit == led.suit for card in hand)
    start = _ending(trump, " ".join(hand), led)
    if _twin_showing(start.view()) or (plain and generator.below(2)):
        return None
    return _find_playable("The strict rules", start)


@lru_cache(maxsize=4096)
def _best_play(position: Position) -> tuple[int, Moves]:
    """Seat 0's final score, and the cards played, if neither side slips."""
    tries = [
        (score, (move, *line))
        for move in position.moves()
        for score, line in [_best_play(position.after(move))]
    ]
    return (min if position.turn else max)(tries, key=lambda each: each[0], default=(points(position), ()))


def _best_card(title: str, start: Game, nudge: str, why: str = "") -> MakeMove:
    now, best = points(start.position), _best_play(start.position)[0]

    def check(move: str) -> Verdict:
        score, line = _best_play(start.position.after(move))
        text = f"With best play on both sides, that takes {score - now} more points."
        if score == best:
            return Verdict(True, f"{text} {why or 'No card does better.'}", line=line)
        text += f" Another card makes sure of {best - now}."
        return wrong("wrong card first", text, line, (), lambda end: points(end) == score < best)

    return MakeMove(
        title=title,
        task=f"Trump is {SUIT_NAMES[start.view().trump]}, and the computer holds "
        f"{labels(in_order(start.view(1).hand))}. {'Answer its lead with' if start.view().led else 'Lead'} "
        "the card that makes sure of the most points.",
        start=start,
        check=check,
        nudge=nudge,
    )


@exercise("classic-pinochle/forces-trumps")
def force_a_trump() -> Exercise:
    return _best_card(
        "Force out a trump",
        _ending("H", "9C 10H AS", other="JD AH 9D"),
        "The computer has no clubs and no spades. What must it play if you lead one?",
        "The computer had to spend its ace of trump on a nine, and then your 10 was safe.",
    )


@exercise("classic-pinochle/saves-winners")
def save_a_winner() -> Exercise:
    return _best_card(
        "Save your winners",
        _ending("H", "AC 9C 9D", "QC", "10C JD"),
        "Your ace will win just one trick. What is the best card that it could catch?",
        "You let a queen go, and the ace was still there to catch the 10.",
    )


@exercise("classic-pinochle/last-trick")
def last_trick() -> Exercise:
    return _best_card(
        "The last trick",
        _ending("D", "AD 9S", other="JD KS"),
        "You will win one trick and lose one. Does the order matter?",
        "You lost your loser first, so the ace took the last trick and its 10 points.",
    )


@skill("Play an ending", id="classic-pinochle/endings")
def endings(generator: Generator) -> Exercise | None:
    cards = generator.shuffled(PACK)
    start = _ending(generator.choice(SUITS), " ".join(cards[:3]), other=" ".join(cards[3:6]))
    *others, best = sorted(_best_play(start.position.after(move))[0] for move in start.legal_moves())
    if not others or best - others[-1] < CLEAR_GAIN:
        return None
    nudge = "For each lead, work out what the rules make the computer play. Who will take the last trick?"
    return _best_card("Play an ending", start, nudge)


# Counting


def _count(title: str, won: Cards, last: bool, melds: Sequence[Meld] = (), counting: str = "full") -> Exercise:
    won = tuple(sorted(won, key=lambda card: (-STRENGTH[card], card.suit)))
    values = Counter(COUNTINGS[counting][card] for card in won)
    in_cards, in_melds = sum(values.elements()), sum(meld.points for meld in melds)
    parts = [in_cards, *[LAST_TRICK_POINTS] * last, *(meld.points for meld in melds)]
    total = sum(parts)
    working = " + ".join(f"{count} × {value}" for value, count in values.items() if value)
    cards_make = f"The cards make {working} = {in_cards}."
    slips = {
        sum(POINTS[card] for card in won) + total - in_cards: (
            "counted in full",
            "That is the full count. Here every card is 10, 5 or nothing.",
        ),
        total - in_melds: ("forgot the melds", "That leaves out your melds."),
        total - LAST_TRICK_POINTS * last: ("forgot the last trick", "Did you add 10 for the last trick?"),
    }

    def explain(given: int) -> Verdict:
        mistake, text = slips.get(given, ("added wrongly", cards_make))
        if given not in slips and total > in_cards:
            text += " Now add the rest, one at a time."
        return wrong(mistake, text, shows=lambda end: given != total)

    worth = dict.fromkeys(f"{card.label[:-1]} is {COUNTINGS[counting][card]}" for card in won)
    melded = f"You melded {listed([_named(meld) for meld in melds])}. " if melds else ""
    return GiveNumber(
        title=title,
        task=f"{melded}{'You' if last else 'The computer'} took the last trick. What do you score"
        f"{', by simple counting' * (counting == 'simple')}?",
        start=rows({"The cards that you won": won}),
        answer=total,
        explain=explain,
        trap=next((each for each in slips if each != total), None),
        look=tuple(card for card in won if STRENGTH[card] >= STRENGTH[read_card("TC")]),
        nudge=f"Count one rank at a time: {listed(worth)}. Then add the last trick, if it was yours, and any melds.",
        why=cards_make + f" In all, {' + '.join(map(str, parts))} = {total}." * (len(parts) > 1),
    )


@exercise("classic-pinochle/count-tricks")
def count_tricks() -> Exercise:
    return _count("Count your tricks", read_cards("AC AH AS TD TS KC KH QD JC JS 9D 9H"), True)


@exercise("classic-pinochle/count-a-hand")
def count_a_hand() -> Exercise:
    melds = [dix("H"), *(all_melds("H")[move] for move in ("MH", "MR", "MP"))]
    return _count("Count a whole hand", read_cards("AH AH AD TH TC TS KH KD QH QS JH JD"), False, melds)


@exercise("classic-pinochle/simple-counting")
def simple_counting() -> Exercise:
    return _count("Simple counting", read_cards("AC AD TD TH TS KC QD QS JC JH JS 9D"), True, (), "simple")


@skill("Count a hand", id="classic-pinochle/counting")
def counting(generator: Generator) -> Exercise | None:
    """A real hand, played at random by two people who never miss a meld."""
    position: Any = random_deal("pinochle", generator, "classic").position
    while moves := position.moves():
        position = position.after(generator.choice([move for move in moves if move != "N"] or moves))
    won = tuple(card for trick in position.tricks if trick.winner == 0 for card in (trick.led, trick.reply))
    melds = [each.meld for each in position.melds if each.seat == 0]
    if not (melds and 0 < len(won) <= MOST_TO_COUNT):
        return None
    return _count("Count a hand", won, position.tricks[-1].winner == 0, melds)


@exercise("classic-pinochle/rising-target")
def rising_target() -> Exercise:
    terms, totals = new_game("pinochle", rules="classic", deal=1).view().terms, (1120, 1010)
    return Predict(
        title="Both past the post",
        task="You are playing to 1,000. A hand ends with you on 1,120 and the computer on 1,010. What now?",
        start=rows({}),
        choices={
            "You win": lambda end: terms.decided(1, totals),
            "Play on to 1,250": lambda end: terms.target_at(totals) == 1250,
            "Play on to 1,500": lambda end: terms.target_at(totals) == 1500,
        },
        explain=lambda choice: (
            "You have both reached the target, so nobody has won yet. It goes up by one step."
        ),
        nudge="How many of you have reached 1,000?",
        why="You have both reached 1,000, so the target rises by 250. Your lead stays, but it has not won yet.",
    )


@exercise("classic-pinochle/whole-hand")
def whole_hand() -> Exercise:
    return WholeDeal(
        title="A whole hand",
        task="Score more than the computer, in melds and tricks together.",
        start=new_game("pinochle", rules="classic", deal=LAST_DEAL, hands=1),
        goal=win(),
        nudge="Have you a meld waiting? Then win a trick with a card that it does not need. If not, throw cheaply.",
        why="You have won a hand of the real thing. You are ready for the family table!",
    )
