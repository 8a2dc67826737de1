"""Corner Card: the base rank, building round the corner, the cross, and the worth of a space."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from cardkit.cards import DECK, SUITS, Card, Cards, a_rank, card_of, rank_label, read_card, read_cards, wrap
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.game import Game, new_game
from cardkit.games.corner_card.players import greedy
from cardkit.games.corner_card.rules import PILES, CornerCard, builds_on
from cardkit.games.corner_card.tips import LATE, place, wait
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import random_deal, wins_itself
from cardkit.lessons.exercise import Exercise, Verdict, wrong
from cardkit.lessons.goals import Goal, win
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict
from cardkit.shuffle import Generator

LAST_DEAL = 582
NEEDS = ("fc", "fd", "fh", "fs", "targets")


def table(base: str, corners: str, cross: Sequence[str], stock: str = "", talon: str = "") -> Game:
    position = {"base": base, "foundations": corners, "cross": list(cross), "stock": stock, "waste": talon}
    return new_game("corner-card", position=position)


def _played(generator: Generator, moves: int) -> Game:
    """A random deal, after so many of greedy's moves."""
    game = random_deal("corner-card", generator)
    for _ in range(moves):
        game.play(greedy(game.view(), game.legal_moves()))
    return game


def score_cards(cards: str, moves: int) -> Goal:
    wanted = read_cards(cards)
    aim = f"score {listed(wanted)} in {moves} moves"
    return Goal(aim, lambda end: set(wanted) <= set(sum(end.foundations, ())), within=moves)


def covered_in_talon(view: CornerCard) -> list[Finding]:
    """The needed card that is nearest the top of the talon, if there is no space for digging it out."""
    covered = [card for card in view.waste[:-1] if card in view.needs]
    if not covered or _spaces(view):
        return []
    over = view.waste[view.waste.index(covered[-1]) + 1 :]
    text = f"A corner needs {covered[-1].label}, but it lies under {listed(over)} in the talon, and you have no space."
    return [Finding("ran out of spaces", (covered[-1], *over), text)]


def _spaces(view: CornerCard) -> int:
    return view.cross.count(())


@exercise("corner-card/to-the-corner")
def to_the_corner() -> Exercise:
    start = table("5", "6H 5S", ["7D", "QS", "7H", "2C", "7S"], "10C")

    def check(move: str) -> Verdict | None:
        text = "That scores nothing. The hearts corner shows 6♥, so look for the next heart up."
        cards = (read_card("6H"),)
        return None if move[1] == "F" else wrong("did not score", text, (), cards, lambda end: end.score == 3)

    return MakeMove(
        title="To the corner",
        task="One of the three 7s can go to a corner. Move it there.",
        start=start,
        check=check,
        hide=("targets", "Base", "Redeals left"),
        nudge="Each corner takes one suit, in rising order. Which corner is ready for a 7?",
        why="7♥ follows 6♥: the same suit, one rank higher.",
    )


@exercise("corner-card/base-rank")
def base_rank() -> Exercise:
    start = table("9", "10H 9S", ["4D", "QS", "7H", "2C", "AS"], "JC 9D 5H")
    nine = read_card("9D")
    return Predict(
        title="The base rank",
        task="The base rank is 9. J♣ is about to go to the talon, and 9♦ is under it. Where will 9♦ end up?",
        start=start,
        watch=("DT",),
        choices={
            "On top of the stock": lambda end: end.hand == nine,
            "In an empty corner": lambda end: (nine,) in end.foundations,
            "On the 9♠": lambda end: nine in end.foundations[SUITS.index("S")],
        },
        look=(read_card("9S"),),
        nudge="Diamonds have no corner yet. What does a corner start with?",
        why="9♦ has the base rank, so it starts the diamonds corner by itself, as soon as it shows.",
    )


@exercise("corner-card/round-the-corner")
def round_the_corner() -> Exercise:
    start = table("10", "QH 10C", ["2H", "7S", "KH", "5D", "2S AH"], "8C")
    return Reach(
        title="Round the corner",
        task="Add three cards to the hearts corner, in three moves.",
        start=start,
        goal=score_cards("KH AH 2H", 3),
        hide=NEEDS,
        nudge="After the queen comes the king. After the king, start again from the ace.",
        why="Queen, king, ace, 2. This corner will go on up to 9♥, just below its base.",
    )


def _count_the_wait(start: Game, card: Card) -> Exercise:
    view = start.view()
    corner, count = view.foundations[SUITS.index(card.suit)], wait(view, card)
    between = [card_of(wrap(corner[-1].rank + up), card.suit) for up in range(1, count + 1)]

    def explain(given: int) -> Verdict:
        text = f"After {corner[-1].label} come {listed(between)}, and only then {card.label}. Count them."
        mistake = "counted the card itself" if given == count + 1 else "miscounted"
        return wrong(
            mistake, text, (), (corner[-1], card), lambda end: wait(end, card) == len(between) != given
        )

    return GiveNumber(
        title="How long a wait?",
        task=f"How many more cards must go on {corner[-1].label} before {card.label} can? Do not count {card.label}.",
        start=start,
        answer=count,
        explain=explain,
        look=(corner[-1], card),
        nudge=f"Count up from {corner[-1].label}. After the king comes the ace.",
        why=f"{card.label} has to wait for {listed(between)}.",
    )


@exercise("corner-card/long-wait")
def long_wait() -> Exercise:
    return _count_the_wait(table("8", "JS 8D", ["6H", "QC", "4S", "2D", "7C"], "KD"), read_card("4S"))


@skill("Count round the corner", id="corner-card/counting")
def counting(generator: Generator) -> Exercise | None:
    start = _played(generator, 8)
    view = start.view()
    for card in view.tops:
        corner = view.foundations[SUITS.index(card.suit)]
        if corner and card.rank < corner[-1].rank and wait(view, card) > 1:
            return _count_the_wait(start, card)
    return None


def _build_down(title: str, start: Game) -> Exercise:
    view = start.view()
    hand, colour = view.hand, "black" if view.hand.red else "red"
    holder = f"a {colour} {a_rank(wrap(hand.rank + 1)).split()[1]}"

    def check(move: str) -> Verdict | None:
        if move[0] == "D" and move[1] in PILES:
            return None
        text = f"That move is allowed, but it does not put {hand.label} in the cross. It can lie on {holder}."
        return wrong(
            "did not build", text, (), (hand,), lambda end: all(hand not in pile for pile in end.cross)
        )

    return MakeMove(
        title=title,
        task=f"Move the hand card, {hand.label}, onto a pile of the cross.",
        start=start,
        check=check,
        hide=("targets",),
        nudge="Look for a card that is one rank higher and of the other colour. A king goes on an ace.",
        why=f"{hand.label} fits on {holder}: one step down, and the other colour.",
    )


@exercise("corner-card/build-down")
def build_down() -> Exercise:
    return _build_down("Down the cross", table("3", "3C", ["9D", "7S", "QH", "9C", "5H"], "8H"))


@exercise("corner-card/king-on-ace")
def king_on_ace() -> Exercise:
    return _build_down("Where does a king go?", table("6", "6D", ["QD", "AC", "9H", "4S", "AH"], "KS"))


@skill("Build down the cross", id="corner-card/building")
def building(generator: Generator) -> Exercise | None:
    start = _played(generator, generator.below(12))
    view = start.view()
    tempting = sum(
        pile[-1].rank in (wrap(view.hand.rank + 1), wrap(view.hand.rank - 1)) for pile in view.cross if pile
    )
    scores = any(move[1] == "F" for move in view.moves())
    return _build_down("Down the cross", start) if tempting > 1 and not (scores or _spaces(view)) else None


def _gain_spaces(title: str, start: Game, wanted: int, within: int, nudge: str, why: str) -> Exercise:
    stock = len(start.view().stock)
    aim = f"have {wanted} space{'s' * (wanted > 1)} after {within} moves"
    goal = Goal(aim, lambda end: _spaces(end) >= wanted, lambda end: len(end.stock) < stock, within)

    def fault(view: CornerCard) -> list[Finding]:
        if len(view.stock) < stock:
            return [Finding("used the stock", (), "Only cards that are already in the cross need to move.")]
        return [Finding("wrong order", (), "Cards move one at a time, so think about which must go first.")]

    task = f"Leave the stock alone, and {aim}."
    return Reach(title=title, task=task, start=start, goal=goal, fault=fault, nudge=nudge, why=why)


@exercise("corner-card/make-spaces")
def make_spaces() -> Exercise:
    return _gain_spaces(
        "Make spaces",
        table("2", "2H", ["7S", "KD", "9C", "4S", "8D"], "JH"),
        wanted=2,
        within=2,
        nudge="The 9, 8 and 7 fit together. If the 7 moves first, can the 8 still move?",
        why="The 8 went first, then the 7. Three piles became one, and you have two spaces.",
    )


@skill("Make spaces", id="corner-card/spaces")
def spaces(generator: Generator) -> Exercise | None:
    """A run of cards that fit together is dealt apart, in piles of one or two."""
    deck = generator.shuffled(DECK)
    run, sizes = [deck[0]], generator.choice(((1, 1, 1), (1, 2), (1, 1, 1, 1), (1, 1, 2), (2, 2)))
    while len(run) < sum(sizes):
        run.append(next(card for card in deck if builds_on(card, run[-1], any_suit=False)))
    base, hand, *others = (card for card in deck if card not in run)
    piles = [" ".join(run[start:end]) for start, end in pairwise(accumulate(sizes, initial=0))]
    borrows = sizes[-1] == 2
    cross = generator.shuffled([*piles, *[""] * borrows, *others][: len(PILES)])
    within = len(sizes) - 1 + 2 * borrows
    made = _gain_spaces(
        "Make spaces",
        table(rank_label(base.rank), base, cross, hand),
        wanted=len(sizes) - 1 + borrows,
        within=within,
        nudge="Which piles could join up? Move the higher card first, and borrow a space if it is covered.",
        why="Fewer, longer piles leave you more spaces.",
    )
    return made if len(made.solution().moves) == within else None


@exercise("corner-card/move-a-pile")
def move_a_pile() -> Exercise:
    return _gain_spaces(
        "Borrow a space",
        table("2", "2H", ["10S", "KD", "9H 8C", "4S"], "JC"),
        wanted=2,
        within=3,
        nudge="9♥ could go on 10♠, if 8♣ were out of the way for a moment.",
        why="8♣ rested in the space, then went back on its 9. You lent one space and got two back.",
    )


@exercise("corner-card/dig-the-talon")
def dig_the_talon() -> Exercise:
    start = table("4", "5C 4D", ["KH", "8S", "7C", "2S"], "10S", "9S 6C JD")
    return Reach(
        title="Dig in the talon",
        task="Get 6♣ and 7♣ to their corner, in three moves.",
        start=start,
        goal=score_cards("6C 7C", 3),
        fault=covered_in_talon,
        look=start.view().waste[1:],
        nudge="J♦ lies on the 6♣, and fits on no card in the cross. Where else can it go?",
        why="The space took J♦ and freed the 6♣. Then the 7♣ left, and gave you a space back.",
    )


@exercise("corner-card/needed-last")
def needed_last() -> Exercise:
    start = table("7", "7C 8H", ["KS", "6D", "9C", "AH", "5S"], "JD")
    view = start.view()
    cross: Cards = sum(view.cross, ())
    late = tuple(card for card in cross if place(view, card) >= LATE)

    def explain(picked: Cards) -> Verdict:
        if early := [card for card in picked if card not in late]:
            card = early[0]
            text = (
                f"Counting from the base, {card.label} is only card {place(view, card) + 1} of its corner's 13."
            )
            return wrong("not a late card", text, (), (card,), lambda end: place(end, card) < LATE)
        text = "Pick two. A corner that starts on 7 ends with 4, 5, 6."
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(late))

    return PickCards(
        title="Needed last",
        task="The base is 7. Pick the two cards in the cross that their corners will need latest.",
        start=start,
        answers=[late],
        among=cross,
        explain=explain,
        trap=(read_card("KS"), read_card("AH")),
        nudge="Say a corner's order aloud: 7, 8, 9 and on round the corner. Where does it stop?",
        why="5♠ is its corner's twelfth card and 6♦ its thirteenth. They will sit there for most of the game.",
    )


@exercise("corner-card/save-the-space")
def save_the_space() -> Exercise:
    start = table("7", "7C 7S", ["4H", "JS", "2C", "QC"], "6S 9C KD 8C")
    late, nine = read_card("6S"), read_card("9C")

    def check(move: str) -> Verdict | None:
        if move == "DT":
            return None
        text = "Watch: 6♠ clogs the space, so 9♣ must go to the talon. When its turn comes, it is under K♦."
        return wrong(
            "clogged a space", text, ("DT", "DT", "DF"), (late, nine), lambda end: nine in end.waste[:-1]
        )

    return MakeMove(
        title="Save the space",
        task="The next cards will be 9♣, K♦ and 8♣. Where should 6♠ go, so that both clubs can score within five moves?",
        start=start,
        check=check,
        goal=score_cards("8C 9C", 5),
        look=(late,),
        nudge="The base is 7. How long would 6♠ stay in the space? How long would 9♣?",
        why="6♠ is needed last of all, so it can wait in the talon. Watch 9♣ borrow the space, and give it back.",
    )


def _ending(generator: Generator, left: int) -> Game:
    """The last cards of a game: some in the cross, at most one space, and the rest in the talon."""
    base, lacking = generator.choice(DECK).rank, [generator.choice(SUITS) for _ in range(left)]
    tops = [card_of(wrap(base - 1 - lacking.count(suit)), suit) for suit in SUITS]
    cards = [card_of(wrap(base - 1 - back), suit) for suit in SUITS for back in range(lacking.count(suit))]
    cards = list(generator.shuffled(cards))
    cross = [[cards.pop()] for _ in range(4 + generator.below(2))]
    for pile in cross:
        if fitting := [card for card in cards if builds_on(card, pile[-1], False)][: generator.below(2)]:
            pile.append(cards.pop(cards.index(fitting[0])))
    return table(rank_label(base), " ".join(tops), [" ".join(pile) for pile in cross], "", " ".join(cards))


def _finish(start: Game) -> Exercise:
    return Reach(
        title="Finish the game",
        task="The stock is used up. Win from here.",
        start=start,
        goal=win(),
        fault=covered_in_talon,
        nudge="Find the card that a corner needs in the talon. Each card on top of it needs a pile or a space.",
        why="You spent your spaces only where they paid you back.",
    )


@exercise("corner-card/endgame")
def endgame() -> Exercise:
    return _finish(table("9", "5C 7D 6H 3S", ["7C", "5S", "7S", "8S 7H", "6S"], "", "6C 4S 8C 8H 8D"))


@skill("Spend spaces wisely", id="corner-card/endings")
def endings(generator: Generator) -> Exercise | None:
    start = _ending(generator, 11)
    if wins_itself(start):
        return None
    made = _finish(start)
    made.blunder()  # refuses an ending that cannot be lost
    return made


@exercise("corner-card/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Win this deal. The tips are enough.",
        start=new_game("corner-card", deal=LAST_DEAL),
        goal=win(),
        nudge="Score. Make spaces. Build on the cross. Keep your last space for a card that is needed soon.",
        why="All four corners are complete. Well played!",
    )
