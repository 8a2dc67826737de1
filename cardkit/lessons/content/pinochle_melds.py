"""Pinochle's melds: each one, the nine swap, scoring a hand, and what to keep."""

from cardkit.cards import SUIT_NAMES, SUITS, Card, Cards, labels, read_card, read_cards
from cardkit.coach.explain import listed
from cardkit.game import Game, new_game
from cardkit.games.pinochle.melds import Meld, all_melds, find_melds, lacking
from cardkit.games.pinochle.tips import broken_by, in_order, meld_title, near_melds
from cardkit.games.pinochle.tricks import PACK, POINTS, beats, playable
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.exercise import Exercise, Verdict, after, wrong
from cardkit.lessons.goals import win
from cardkit.lessons.move_exercises import MakeMove, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict, not_one_card
from cardkit.lessons.rows import rows
from cardkit.shuffle import Generator

LAST_DEAL = 28
NO_MELDS = "AC TC JC 9C AH TH 9H JS 9S"
"""The rest of the computer's hand, where its melds would only distract. Trump is diamonds."""
RECIPES = {
    "dix": "The nine of trump scores by itself.",
    "marriage": "A marriage is a king and a queen of the same suit.",
    "pinochle": "A pinochle is exactly Q♠ with J♦.",
    "four of a rank": "Four of a rank needs one jack, queen, king or ace in each of the four suits.",
    "run": "A run is A, 10, K, Q and J, all of trump.",
    "double pinochle": "A double pinochle is both Q♠ with both J♦.",
}


def _trump_is(trump: str) -> str:
    return f"Trump is {SUIT_NAMES[trump]}."


def _hand(hand: Cards, **more: Cards) -> Game:
    return rows({"Your hand": in_order(hand), **more})


def _melds(hand: Cards, trump: str) -> list[Meld]:
    return find_melds(hand, trump)[0]


def _random_hand(generator: Generator) -> tuple[str, Cards]:
    return generator.choice(SUITS), generator.shuffled(PACK)[:10]


def _find_meld(title: str, trump: str, hand: Cards, kind: str, trap: str = "") -> Exercise:
    found = [meld for meld in _melds(hand, trump) if meld.kind == kind]

    def explain(picked: Cards) -> Verdict:
        text = f"{listed(picked) or 'Nothing'} will not do. {RECIPES[kind]}"
        wanted = [sorted(meld.cards) for meld in all_melds(trump) if meld.kind == kind]
        return wrong(f"not a {kind}", text, (), picked, lambda end: sorted(picked) not in wanted)

    return PickCards(
        title=title,
        task=f"{_trump_is(trump)} Pick the cards that make {'' if kind == 'four of a rank' else 'a '}{kind}, then press Check.",
        start=_hand(hand),
        answers=[meld.cards for meld in found],
        explain=explain,
        trap=read_cards(trap) or None,
        nudge=RECIPES[kind],
        why=f"That is {meld_title(found[0])}.",
    )


@exercise("pinochle-melds/marriage")
def marriage() -> Exercise:
    return _find_meld("A marriage", "D", read_cards("AC KC 9C QD TD KH QH JH AS 9S"), "marriage", "KC QD")


@exercise("pinochle-melds/pinochle")
def pinochle() -> Exercise:
    return _find_meld("A pinochle", "H", read_cards("TC 9C AD QD JD AH TH QS JS 9S"), "pinochle", "QD JS")


@exercise("pinochle-melds/four-of-a-rank")
def four_of_a_rank() -> Exercise:
    hand = read_cards("AC AC JC AD JD JH 9H AS JS TS")
    return _find_meld("Four of a rank", "D", hand, "four of a rank", "AC AC AD AS")


@exercise("pinochle-melds/run")
def run() -> Exercise:
    return _find_meld("A run", "S", read_cards("AH TH KH JH 9H AS TS KS QS JS"), "run", "AH TH KH JH 9H")


@exercise("pinochle-melds/nine-swap")
def nine_swap() -> Exercise:
    position = {"hand": "AS TS KS 9S AC QC 9C KH JH 9H", "led": "QS", "other": "TC JC JC AH TH TH QH JS JS"}
    start = new_game("pinochle", hands=1, position=position | {"turned": "AD", "draw": "9D TD", "tricks": 3})
    nine, ace = read_cards("9D AD")
    return Predict(
        title="The nine of trump",
        task="You will take this trick with 10♠, and then draw 9♦. What will you have after that?",
        start=start,
        watch=("TS",),
        choices={
            "9♦ and 10 meld points": lambda end: nine in end.held[0] and end.meld_points[0] == 10,
            "A♦ and 10 meld points": lambda end: ace in end.held[0] and end.meld_points[0] == 10,
            "A♦ and no meld points": lambda end: ace in end.held[0] and end.meld_points[0] == 0,
        },
        look=(ace,),
        nudge="Diamonds are trump. Look at the turned-up card beside the draw pile.",
        why="The nine scores 10, and then changes places with the turned-up card. The weakest trump became the best.",
    )


def _score_hand(title: str, trump: str, hand: Cards, nudge: str, trap: int | None = None) -> Exercise:
    melds = _melds(hand, trump)
    total, used = sum(meld.points for meld in melds), tuple(card for meld in melds for card in meld.cards)
    named = [f"{meld.name} ({labels(meld.cards)})" for meld in melds]

    def explain(given: int) -> Verdict:
        text = (
            f"{given} is too {'high' if given > total else 'low'}. The hand holds just this: {listed(named)}."
        )
        mistake = "counted too much" if given > total else "missed a meld"
        return wrong(mistake, text, (), used, lambda end: given != total)

    return GiveNumber(
        title=title,
        task=f"{_trump_is(trump)} How many points do the melds in this hand score in all?",
        start=_hand(hand),
        answer=total,
        explain=explain,
        trap=trap,
        look=used,
        nudge=nudge,
        why=f"{listed(f'{meld.points} for {meld.name}' for meld in melds)}: {total} in all.",
    )


@exercise("pinochle-melds/run-and-marriage")
def run_and_marriage() -> Exercise:
    nudge = "Two of the run's cards make another meld by themselves."
    return _score_hand("A meld inside a meld", "H", read_cards("AC 9C TD 9D AH TH KH QH JH 9S"), nudge, 150)


@exercise("pinochle-melds/shared-queen")
def shared_queen() -> Exercise:
    nudge = "Q♠ can serve in melds of different kinds. Can she be in two marriages?"
    return _score_hand("One busy queen", "H", read_cards("AC TC 9C JD 9D AH TH KS KS QS"), nudge, 80)


@exercise("pinochle-melds/double-pinochle")
def double_pinochle() -> Exercise:
    nudge = "There are two pinochles here, and a bonus for holding both at once."
    return _score_hand("The jackpot", "C", read_cards("AC TC JD JD 9D KH TH QS QS 9S"), nudge, 80)


CHECKLIST = "Go down the list: nine of trump, marriages, pinochle, four of a rank, run."


@exercise("pinochle-melds/score-a-hand")
def score_a_hand() -> Exercise:
    return _score_hand("Score a hand", "C", read_cards("KC QC 9C KD JD AH KH KS QS TS"), CHECKLIST)


@skill("Score a hand", id="pinochle-melds/scoring")
def scoring(generator: Generator) -> Exercise | None:
    trump, hand = _random_hand(generator)
    return _score_hand("Score a hand", trump, hand, CHECKLIST) if len(_melds(hand, trump)) > 1 else None


@skill("Spot the melds", id="pinochle-melds/spotting")
def spotting(generator: Generator) -> Exercise | None:
    trump, hand = _random_hand(generator)
    melds = _melds(hand, trump)
    used = tuple(dict.fromkeys(card for meld in melds for card in meld.cards))
    if len(used) < 3 or any(hand.count(card) > 1 for card in used):
        return None

    def explain(picked: Cards) -> Verdict:
        if idle := tuple(card for card in picked if card not in used):
            text = f"{idle[0].label} is in no meld in this hand."
            return wrong("not in a meld", text, (), idle[:1], lambda end: idle[0] not in used)
        missed = next(meld for meld in melds if not set(meld.cards) <= set(picked))
        text = f"There is more to find. {RECIPES[missed.kind]}"
        return wrong("missed a meld", text, (), picked, lambda end: lacking(missed, picked))

    return PickCards(
        title="Spot the melds",
        task=f"{_trump_is(trump)} Pick every card that is part of a meld.",
        start=_hand(hand),
        answers=[used],
        explain=explain,
        nudge=CHECKLIST,
        why=f"You found {listed(map(meld_title, melds))}.",
    )


def _best_draw(trump: str, hand: Cards, offered: Cards) -> Exercise:
    def gain(card: Card) -> int:
        before, later = (sum(meld.points for meld in _melds(cards, trump)) for cards in (hand, (*hand, card)))
        return later - before

    most = max(map(gain, offered))

    def explain(picked: Cards) -> Verdict:
        if len(picked) != 1:
            return not_one_card(picked)
        text = f"{picked[0].label} would add {gain(picked[0]) or 'no'} meld points. Another card adds {most}."
        return wrong("adds less", text, (), picked, lambda end: gain(picked[0]) < most)

    return PickCards(
        title="One card away",
        task=f"{_trump_is(trump)} Pick the card in the lower row that would add the most meld points to your hand.",
        start=_hand(hand, **{"You might draw": offered}),
        answers=[(card,) for card in offered if gain(card) == most],
        among=offered,
        explain=explain,
        nudge="Try each card in turn. Does it finish a marriage, a pinochle, four of a rank or a run?",
        why=f"That card would add {most} points, so the cards that go with it are worth keeping.",
    )


@exercise("pinochle-melds/one-away")
def one_away() -> Exercise:
    return _best_draw("H", read_cards("AC KC 9C AD TD JH AS QS TS"), read_cards("QC JD AH KS"))


@skill("One card away", id="pinochle-melds/drawing")
def drawing(generator: Generator) -> Exercise | None:
    trump, hand = _random_hand(generator)
    missing = [lacking(meld, hand[:9]) for meld in all_melds(trump) if len(meld.cards) > 1]
    wanted = dict.fromkeys(cards[0] for cards in missing if len(cards) == 1 and cards[0] not in hand)
    if len(wanted) < 3:
        return None
    made = _best_draw(trump, hand[:9], in_order(generator.shuffled(list(wanted))[:4]))
    return made if isinstance(made, PickCards) and len(made.answers) == 1 else None


def _keep(title: str, start: Game, nudge: str, why: str) -> Exercise:
    view = start.view()
    near = near_melds(view)

    def check(move: str) -> Verdict | None:
        card = read_card(move)
        if not (broken := broken_by(card, view, near)):
            return None
        meld, _, missing = broken[0]
        text = f"You needed only {missing.label} for {meld_title(meld)}. Without {card.label}, you need two."
        if after(start.position, [move]).held[0][-1] == missing:
            text += " And look what you have just drawn!"
        return wrong(
            "broke a meld",
            text,
            (),
            (card,),
            lambda end: meld not in [each.meld for each in end.melds[len(view.melds) :] if each.seat == 0],
        )

    task = f"You cannot beat {view.led.label}. Play a card that no meld is waiting for."
    task += " Only melds that are one card away count."
    short = (lacking(meld, view.hand, view.served) for meld in all_melds(view.trump) if len(meld.cards) > 1)
    # The table shows only the last trick, so the learner cannot count what has gone.
    if gone := {cards[0] for cards in short if len(cards) == 1} - {each.missing for each in near}:
        task += f" No {listed(in_order(tuple(gone)), 'or')} is left to draw."
    return MakeMove(title=title, task=task, start=start, check=check, nudge=nudge, why=why)


def _losing_a_trick(hand: str, draw: str) -> Game:
    position = {"hand": hand, "led": "AS", "other": NO_MELDS, "turned": "TD", "draw": f"TH {draw}", "tricks": 2}
    return new_game("pinochle", hands=1, position=position)


@exercise("pinochle-melds/what-to-keep")
def what_to_keep() -> Exercise:
    return _keep(
        "What to keep",
        _losing_a_trick("AC TC JC 9C AD TD JH 9H TS JS", "JD"),
        "J♠ is the cheaper spade to lose. But count your jacks first.",
        "That gave away 8 more points than the jack would have. It kept a chance of 40, and this time it paid.",
    )


@exercise("pinochle-melds/already-paid")
def already_paid() -> Exercise:
    return _keep(
        "Already paid",
        _losing_a_trick("AC TC 9C AD TD AH JH 9H KS QS", "JD"),
        "Your marriage has been paid, and the points stay yours. Has either of its cards another job to do?",
        "The king had finished his work. The queen could still make a pinochle.",
    )


@skill("What to keep", id="pinochle-melds/keeping")
def keeping(generator: Generator) -> Exercise | None:
    trump, cards = generator.choice(SUITS), generator.shuffled(PACK)
    hand, led = in_order(cards[:10]), cards[10]
    choices = playable(hand, led)
    if len(choices) < 2 or any(beats(card, led, trump) for card in choices):
        return None
    position = {
        "hand": " ".join(hand),
        "led": led,
        "other": " ".join(cards[11:20]),
        "trump": trump,
        "tricks": 2,
    }
    start = new_game("pinochle", hands=1, position=position)
    view = start.view()
    if view.hand != hand or not broken_by(min(choices, key=POINTS.__getitem__), view, near_melds(view)):
        return None  # the cheapest card should be the wrong one
    nudge = "For each card that you may play, ask which meld it is one card away from."
    return _keep("What to keep", start, nudge, "You kept every meld that one more card could complete.")


@exercise("pinochle-melds/whole-hand")
def whole_hand() -> Exercise:
    return WholeDeal(
        title="A whole hand",
        task="Beat the computer, counting melds and tricks. The tips are enough.",
        start=new_game("pinochle", deal=LAST_DEAL, hands=1),
        goal=win(),
        nudge="Keep cards that are one away from a meld. Throw cheap cards, and those that have melded already.",
        why="You outscored the computer over a whole hand. Well played!",
    )
