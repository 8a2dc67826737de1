"""Sir Tommy: laying low on high, burying ranks, safe piles, and the rounds."""

from collections.abc import Callable
from typing import Any

from cardkit.cards import KING, RANKS, Card, Cards, a_rank, rank_word
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.game import Game, new_game
from cardkit.games.sir_tommy.players import by_tips, scores
from cardkit.games.sir_tommy.rules import SirTommy
from cardkit.games.sir_tommy.tips import buried_by_rank, buried_in, buried_rank, last_of_rank, newly_buried
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import played_until, random_deal
from cardkit.lessons.exercise import Exercise, Moves, Verdict, wrong
from cardkit.lessons.goals import Goal, score, search, win
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict
from cardkit.shuffle import Generator

CLASSIC_DEAL, HOUSE_DEAL = 470, 153
TIPS_NUDGE = "Score what fits. Lay a card on one just above it, and never bury the last of a rank."


def _table(foundations: str, piles: list[str], stock: str = "", rules: str = "classic", **more: str) -> Game:
    position = {"foundations": foundations, "piles": piles, "stock": stock, **more}
    return new_game("sir-tommy", rules=rules, position=position)


def _played(generator: Generator, until: Callable[[SirTommy], object]) -> Game | None:
    return played_until(
        random_deal("sir-tommy", generator, "classic"), until, lambda view: max(map(len, view.piles)) < 8
    )


def _must_lay(view: SirTommy) -> bool:
    return bool(view.hand) and not any(map(scores, view.moves()))


def _to_the_end(position: Any) -> Moves:
    line = []
    while moves := position.moves():
        line.append(by_tips(position.view(), moves))
        position = position.after(line[-1])
    return tuple(line)


def _all_buried(view: SirTommy) -> Cards:
    return tuple(card for pile in view.piles for card in buried_in(pile))


def _over(view: SirTommy, card: Card) -> Cards:
    """The cards that lie on this one."""
    return next((pile[pile.index(card) + 1 :] for pile in view.piles if card in pile), ())


@exercise("sir-tommy/build-up")
def build_up() -> Exercise:
    return Reach(
        title="From the ace up",
        task="Score four cards in four moves.",
        start=_table("", ["KS 3D", "AC 2H", "9S AH", "QD"], "8C"),
        goal=score(4, within=4),
        hide=("prompt",),
        nudge="Only an ace can start a foundation. After each move, see what you have uncovered.",
        why="Each ace starts a foundation of its own, and suits do not matter.",
    )


@exercise("sir-tommy/how-many")
def how_many() -> Exercise:
    start = _table("2H", ["QS 5D 3C", "6H 9C", "KD 4S", "JC 7D"], "10H")
    view = start.view()
    stock_touched = Goal("", lambda end: False, lambda end: len(end.stock) < len(view.stock))
    line = tuple(move for move in search(start.position, stock_touched).moves if scores(move))

    def explain(given: int) -> Verdict:
        text = "Watch them go up. After the 5 the foundation needs a 6, but the only 6 is under a 9."
        mistake = "counted a covered card" if given > len(line) else "missed a card"
        return wrong(mistake, text, line, view.piles[1], lambda end: end.score - view.score != given)

    return GiveNumber(
        title="How far can you get?",
        task="Without touching the stock, how many more cards can go up to the foundation?",
        start=start,
        answer=len(line),
        explain=explain,
        trap=5,
        watch=line,
        look=(view.piles[0][-1], *view.piles[1]),
        nudge="Play it in your head: 3, then 4, and so on. Is each card on top when its turn comes?",
        why="The 3, 4 and 5 go up. The 6 is there too, but the 9 on top of it has nowhere to go.",
    )


@exercise("sir-tommy/low-on-high")
def low_on_high() -> Exercise:
    return MakeMove(
        title="Low on high",
        task="After this card, the stock holds only a 7. Lay J♥ so that you can still win.",
        start=_table("K K K 6", ["8S", "10D", "KC QS", "9H"], "JH 7C"),
        goal=win(),
        fault=_covering,
        nudge="The cards must go up 7, 8, 9, 10, J, Q, K. Which top card is needed after the jack?",
        why="The jack is needed before the queen, so it is not in her way. Watch them all go up.",
    )


def _covering(view: SirTommy) -> list[Finding]:
    """With one foundation left, any buried card loses the game."""
    return [
        Finding("buried a card", (card, top), f"{card.label} is buried under {top.label}.")
        for card in _all_buried(view)
        for top in [max(_over(view, card), key=lambda each: each.rank)]
    ]


@exercise("sir-tommy/buried-cards")
def buried_cards() -> Exercise:
    start = _table("", ["KS 9D 4C", "5H JC 8S", "QD 7C 7H", "3S 10H 6D"], "2C")
    view = start.view()
    buried = _all_buried(view)

    def explain(picked: Cards) -> Verdict:
        if free := [card for card in picked if card not in buried]:
            card, over = free[0], _over(view, free[0])
            text = f"{card.label} is not buried: {'no card on it is higher' if over else 'nothing lies on it'}."
            return wrong(
                "not buried", text, (), (card, *over), lambda end: all(o.rank <= card.rank for o in over)
            )
        text = "There is another. Go through each pile, looking for a card with a higher one lying on it."
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(_all_buried(end)))

    return PickCards(
        title="Buried cards",
        task="Pick every buried card.",
        start=start,
        answers=[buried],
        explain=explain,
        trap=(*buried, view.piles[2][1]),
        among=sum(view.piles, ()),
        nudge="Covered is not the same as buried. Look for a card with a higher one somewhere on top of it.",
        why=f"{listed(buried)} lie under higher cards. The others are covered only by cards that can go first.",
    )


def _bury_nothing(start: Game) -> MakeMove:
    view = start.view()
    hand = view.hand

    def check(move: str) -> Verdict | None:
        pile = view.piles[int(move) - 1]
        if not (more := newly_buried(hand, pile)):
            return None if pile else Verdict(True, "That pile was empty, so there was nothing to bury.")
        text = f"{hand.label} is higher than {listed(more)}, so it has buried {'them' if more[1:] else 'it'}."
        return wrong("buried a card", text, (), more, lambda end: set(more) <= set(_all_buried(end)))

    return MakeMove(
        title="Bury nothing",
        task=f"Lay {hand.label} on a pile where it buries nothing new.",
        start=start,
        check=check,
        nudge=f"Look for a top card that is {a_rank(hand.rank)} or higher, or for an empty pile.",
        why=f"{hand.label} is no higher than the card under it, so it buries nothing new.",
    )


@skill("Lay low on high", id="sir-tommy/laying")
def laying(generator: Generator) -> Exercise | None:
    start = _played(generator, lambda view: len(view.stock) < 44 and _must_lay(view))
    made = _bury_nothing(start) if start else None
    return made if made and len(made.right_moves) < 3 else None


@exercise("sir-tommy/leave-room")
def leave_room() -> Exercise:
    start = _table("K K K 5", ["KS", "7D", "10C", "8H"], "9S QH JD 6C")
    view = start.view()

    def check(move: str) -> Verdict | None:
        if move != "1":
            return None
        text = (
            "That buries nothing, but a jack or queen could only have gone on the king. Watch what comes next."
        )
        line = search(start.position.after(move), win()).moves
        return wrong("wasted room", text, line, view.piles[0], lambda end: end.status == "lost")

    return MakeMove(
        title="Leave room",
        task="A 6, a jack and a queen are still to come, in some order. Lay 9♠ on the best pile.",
        start=start,
        check=check,
        goal=win(),
        fault=_covering,
        nudge="Two piles bury nothing. Which of them might the jack or the queen need?",
        why="The 9 fits closely on the 10, and the king stays free for the high cards. Watch.",
    )


@exercise("sir-tommy/four-queens")
def four_queens() -> Exercise:
    start = _table("10 10 10 10", ["QS KH JD", "QH KC", "QD KS JC JH", "QC KD JS"])
    return Predict(
        title="Four queens",
        task="Every queen is under a king. With the best play, how far will the foundations get?",
        start=start,
        watch=search(start.position, win()).moves,
        choices={
            "All the way: a win": lambda end: end.won,
            "To the queens": lambda end: max(map(len, end.foundations)) == 12,
            "To the jacks": lambda end: max(map(len, end.foundations)) == 11,
        },
        look=_all_buried(start.view()),
        nudge="What must be on a foundation before a king can move? And what must move before a queen can?",
        why="A king cannot move until a queen is played, and no queen can be played until a king moves.",
    )


def _find_rank(start: Game) -> Exercise:
    view = start.view()
    found = buried_rank(view)

    def explain(picked: Cards) -> Verdict:
        ranks = {card.rank for card in picked}
        if len(picked) != 4 or len(ranks) != 1:
            text = "Pick four cards of the same rank, such as all four 6s."
            return wrong("not one rank", text, (), picked, lambda end: len(picked) != 4 or len(ranks) > 1)
        free = next(card for card in picked if card not in _all_buried(view))
        text = f"No higher card lies on {free.label}, so the {rank_word(free.rank)}s are not all buried."
        return wrong("not buried", text, (), (free,), lambda end: free not in _all_buried(end))

    complete = [cards for rank in range(1, KING + 1) if len(cards := _of_rank(view, rank)) == 4]
    return PickCards(
        title="Find the buried rank",
        task="This game is already lost. Pick the four cards of one rank that prove it.",
        start=start,
        answers=[each.cards for each in found],
        watch=_to_the_end(start.position),
        explain=explain,
        trap=next((cards for cards in complete if not set(cards) <= set(_all_buried(view))), None),
        among=sum(view.piles, ()),
        nudge="Find a rank with all four cards on the piles. Then check each one for a higher card on top of it.",
        why="All four lie under higher cards, so none of them can ever be played. Watch the game run out.",
    )


def _of_rank(view: SirTommy, rank: int) -> Cards:
    return tuple(card for pile in view.piles for card in pile if card.rank == rank)


@exercise("sir-tommy/find-the-rank")
def find_the_rank() -> Exercise:
    return _find_rank(_table("2 A", ["KS 5H 8D 4C", "4D 5C 9S", "QH 4S 5D JC 3H", "5S 10D 4H"], "7C"))


@skill("Find the buried rank", id="sir-tommy/buried-ranks")
def buried_ranks(generator: Generator) -> Exercise | None:
    start = _played(generator, buried_rank)
    return _find_rank(start) if start else None


def _fatal(view: SirTommy, pile: Cards) -> Cards:
    return last_of_rank(buried_by_rank(view), newly_buried(view.stock[0], pile))


def _stay_alive(start: Game) -> Exercise:
    view = start.view()
    at_risk = {card.rank for pile in view.piles for card in _fatal(view, pile)}

    def check(move: str) -> Verdict | None:
        if not (last := _fatal(view, view.piles[int(move) - 1])):
            return None
        rank, position = last[0].rank, start.position.after(move)
        cards = [card for card in last if card.rank == rank]
        text = (
            f"That buries {listed(cards)}. Now all four {rank_word(rank)}s are buried, so the game is lost. "
            f"Watch the rest of it: no foundation ever gets {a_rank(rank)}."
        )
        line, four = _to_the_end(position), _of_rank(view, rank)
        return wrong("buried a rank", text, line, four, lambda end: max(map(len, end.foundations)) < rank)

    return MakeMove(
        title="Choose a safe pile",
        task=f"{view.hand.label} must bury something. Lay it where it does not bury the last of a rank.",
        start=start,
        check=check,
        look=tuple(card for card in sum(view.piles, ()) if card.rank in at_risk),
        nudge="Find a rank with all four cards on the piles. Keep off the last of them that is not buried.",
        why="Every rank still has a card that is not buried.",
    )


@exercise("sir-tommy/safe-pile")
def safe_pile() -> Exercise:
    return _stay_alive(_table("2 A", ["6H 9S 4D", "KC 7S 6C", "6D JH 8C", "6S 10D 5H"], "QS"))


@skill("Choose a safe pile", id="sir-tommy/safe-piles")
def safe_piles(generator: Generator) -> Exercise | None:
    def suits(view: SirTommy) -> bool:
        if not _must_lay(view) or not all(newly_buried(view.stock[0], pile) for pile in view.piles):
            return False
        return not buried_rank(view) and any(_fatal(view, pile) for pile in view.piles)

    start = _played(generator, suits)
    return _stay_alive(start) if start else None


@exercise("sir-tommy/which-one")
def which_one() -> Exercise:
    return MakeMove(
        title="Which jack?",
        task="Two jacks are showing, but only one foundation needs a jack. Play the one that wins.",
        start=_table("K K 10 9", ["KS QD", "QH JC", "10S JH", "KD"]),
        goal=win(),
        nudge="Look at what each jack is lying on. Which of those cards is buried?",
        why="That digs out the 10, and the other foundation can then take the other jack. Watch.",
    )


def _clean_round(start: Game) -> Exercise:
    view = start.view()
    before, left = set(_all_buried(view)), len(view.stock) - len(view.open_piles)

    def buries(end: SirTommy) -> list[Finding]:
        return [finding for finding in _covering(end) if finding.cards[0] not in before]

    goal = Goal(
        "lay the round without burying a card", lambda end: len(end.stock) == left and not buries(end), buries
    )
    return Reach(
        title="Lay a round",
        task=f"Lay {listed(view.stock[:4])}, in that order and one on each pile, without burying anything new.",
        start=start,
        goal=goal,
        fault=buries,
        nudge="Plan all four before you lay one. Start with the highest: which pile must be kept for it?",
        why="Each card lies on one that is no lower. You kept the right piles for the later cards.",
    )


@exercise("sir-tommy/one-round")
def one_round() -> Exercise:
    return _clean_round(_table("", ["KS", "6D", "10C", "8H"], "5S 9H 7C QD", "house"))


@skill("Lay a round", id="sir-tommy/rounds")
def rounds(generator: Generator) -> Exercise | None:
    ranks = [RANKS[1 + generator.below(12)] for _ in range(12)]
    piles = [f"{ranks[at]} {ranks[at + 4]}" for at in range(4)]
    start = _table("", piles, " ".join(ranks[8:]), "house")
    view = start.view()
    risky = any(newly_buried(card, pile) for card in view.stock[:4] for pile in view.piles)
    return _clean_round(start) if risky else None


@exercise("sir-tommy/last-round")
def last_round() -> Exercise:
    return Reach(
        title="The last round",
        task="Lay the last four cards, then play everything to the foundations.",
        start=_table("K K Q 6", ["KS", "9D", "QC", "KH"], "8S 7D JH 10C", "house"),
        goal=win(),
        fault=buried_rank,
        nudge="Only two of these cards are low enough to lie on the 9. Make sure that one of them does.",
        why="You laid the round so that the cards came off in order.",
    )


def _whole_deal(title: str, deal: int, rules: str, why: str) -> Exercise:
    start = new_game("sir-tommy", deal=deal, rules=rules)
    task = f"Win this deal under {rules} rules. The tips are enough."
    return WholeDeal(
        title=title, task=task, start=start, goal=win(), fault=buried_rank, nudge=TIPS_NUDGE, why=why
    )


@exercise("sir-tommy/classic-deal")
def classic_deal() -> Exercise:
    return _whole_deal(
        "A whole deal", CLASSIC_DEAL, "classic", "All 52 cards, and no rank buried. Well played!"
    )


@exercise("sir-tommy/house-deal")
def house_deal() -> Exercise:
    return _whole_deal("Thirteen rounds", HOUSE_DEAL, "house", "You have won Sir Tommy in its hardest form!")
