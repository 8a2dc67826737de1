"""Betsy Ross: counting in steps, the waste, reversed sequences, and planning a pass."""

from collections.abc import Callable
from typing import Any

from cardkit.cards import KING, RANKS, Card, Cards, a_rank, rank_label, wrap
from cardkit.coach.explain import listed
from cardkit.coach.strategy import Finding
from cardkit.game import Game, new_game
from cardkit.games.betsy_ross.players import greedy
from cardkit.games.betsy_ross.rules import ORDERS, STEPS, BetsyRoss
from cardkit.games.betsy_ross.tips import blocked, blocked_runs, buried, places_of, still_needs
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import wins_itself
from cardkit.lessons.exercise import Exercise, Moves, Verdict, wrong
from cardkit.lessons.goals import score, search, win
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict
from cardkit.shuffle import Generator

NOT_YET = ("Pass", "Redeals left", "prompt")
LABELS = ("f1", "f2", "f3", "f4", "targets", *NOT_YET)
LAST_DEAL = 43


def _table(foundations: str, stock: str = "", waste: str = "", in_pass: int = 1) -> Game:
    position = {"foundations": foundations, "stock": stock, "waste": waste, "pass": in_pass}
    return new_game("betsy-ross", position=position)


def _ranks(ranks: Any) -> str:
    return " ".join(RANKS[rank - 1] for rank in ranks)


def _ending(generator: Generator, left: dict[int, int], in_pass: int) -> Game:
    """Each foundation in `left` lacks that many cards, which lie shuffled in the stock."""
    tops = [ORDERS[step - 1][-1 - left.get(step, 0)] for step in STEPS]
    stock = [rank for step, count in left.items() for rank in ORDERS[step - 1][-count:]]
    return _table(_ranks(tops), _ranks(generator.shuffled(stock)), in_pass=in_pass)


def _one_pass(view: BetsyRoss) -> Moves:
    """Score whatever fits, until only a redeal is left."""
    line = []
    while view.moves() and (move := greedy(view, view.moves())) != "R":
        line.append(move)
        view = view.after(move)
    return tuple(line)


def fault(view: BetsyRoss) -> list[Finding]:
    """A blocked run loses the game only when there is no pass left to spend on it."""
    return buried(view) + blocked(view) if view.redeals_left == 0 and view.pass_number > 1 else []


def _sum(top: Card, step: int) -> str:
    total = top.rank + step
    return f"{top.rank} + {step} = {total}" + f", and {total} − 13 = {total - 13}" * (total > KING)


def _find_foundation(title: str, start: Game, nudge: str, hide: tuple[str, ...] = LABELS) -> Exercise:
    view = start.view()
    hand = view.hand
    takers = [step for step in STEPS if view.needs[step - 1] == hand.rank]

    def check(move: str) -> Verdict:
        if move == "N":
            text = f"{hand.label} did not have to wait: watch where it fits."
            return wrong("missed a card", text, [f"W{takers[0]}"], (hand,), lambda end: end.score > view.score)
        text = f"Foundation {move} counts in {move}s: {_sum(view.foundations[int(move) - 1][-1], int(move))}."
        others = [f"foundation {step}" for step in takers if str(step) != move]
        return Verdict(True, text + (f" It would also fit {listed(others)}." if others else ""))

    task = f"Move the hand card, {hand.label}, to a foundation that needs it."
    return MakeMove(title=title, task=task, start=start, check=check, nudge=nudge, hide=hide)


@exercise("betsy-ross/first-card")
def first_card() -> Exercise:
    nudge = "Under each foundation is the rank that it needs."
    return _find_foundation("The first card", _table("2 4 6 8", "6H"), nudge, hide=NOT_YET)


@exercise("betsy-ross/count-on")
def count_on() -> Exercise:
    nudge = "A queen is 12. Add each foundation's step to its top card."
    return _find_foundation("Count on", _table("5 6 9 8", "QD"), nudge)


def _next_rank(title: str, start: Game, step: int) -> Exercise:
    view = start.view()
    top, needed = view.foundations[step - 1][-1], view.needs[step - 1]

    def explain(given: int) -> Verdict:
        if given == top.rank + step:
            text = f"The adding is right, but no card is as high as {given}. Take 13 away."
            return wrong(
                "did not take 13 away", text, (), (top,), lambda end: wrap(given) == end.needs[step - 1]
            )
        text = f"{top.label} counts as {top.rank}, and this foundation adds {step}. That does not give {given}."
        text += " Only if you pass 13, take 13 away."
        return wrong("miscounted", text, (), (top,), lambda end: given != end.needs[step - 1])

    return GiveNumber(
        title=title,
        task=f"Foundation {step} counts in {step}s, and shows {top.label}. What rank does it need next, from 1 to 13?",
        start=start,
        answer=needed,
        explain=explain,
        trap=top.rank + step if top.rank + step > KING else None,
        look=(top, view.reminders[step - 1]),
        hide=LABELS,
        nudge=f"{top.label} counts as {top.rank}. Add {step}, and if that passes 13, take 13 away.",
        why=f"{_sum(top, step)}, so it needs {a_rank(needed)}.",
    )


@exercise("betsy-ross/past-the-king")
def past_the_king() -> Exercise:
    return _next_rank("Past the king", _table("6 Q 9 8", "7S"), 2)


@exercise("betsy-ross/round-the-clock")
def round_the_clock() -> Exercise:
    nudge = "Add each foundation's step to its top card. If that passes 13, take 13 away."
    return _find_foundation("Round the clock", _table("9 A 5 J", "2C"), nudge)


@skill("Count in steps", id="betsy-ross/counting")
def counting(generator: Generator) -> Exercise:
    tops = _ranks(generator.choice(order[:-1]) for order in ORDERS)
    return _next_rank("Count in steps", _table(tops), generator.choice(STEPS[1:]))


@exercise("betsy-ross/use-the-waste")
def use_the_waste() -> Exercise:
    start = _table("4 8 9 8", "6D 5S KH")
    return Reach(
        title="Use the waste",
        task="Nothing needs 6♦ yet, but a 5 comes next. Score both of them in three moves.",
        start=start,
        goal=score(start.view().score + 2, within=3),
        hide=NOT_YET,
        nudge="Put the 6 on the waste. After each card that you score, look at the waste again.",
        why="The 6 waited on top of the waste, and went up as soon as the 5 had been played.",
    )


def _after_redeal(start: Game) -> Exercise:
    waste = start.view().waste

    def is_hand(card: Card) -> Callable[[BetsyRoss], bool]:
        return lambda end: end.hand == card

    return Predict(
        title="Turn it over",
        task="The stock is empty. After the redeal, which card will be the hand card?",
        start=start,
        watch=("R",),
        choices={card.label: is_hand(card) for card in waste},
        look=(waste[0], waste[-1]),
        nudge="Picture the whole waste pile turned upside down. The card at the left is at its bottom.",
        why=f"{waste[0].label} was the first card to go on the waste, so it is the first to come back.",
    )


@exercise("betsy-ross/turn-it-over")
def turn_it_over() -> Exercise:
    return _after_redeal(_table("9 K K K", waste="JD 10S KH QC"))


@skill("What comes back first?", id="betsy-ross/redealing")
def redealing(generator: Generator) -> Exercise | None:
    view = _ending(generator, dict.fromkeys(generator.shuffled(STEPS)[:2], 2), 1).view()
    cards = generator.shuffled([*view.stock[:1], *view.unseen])
    return _after_redeal(_table(" ".join(pile[-1] for pile in view.foundations), waste=" ".join(cards)))


@exercise("betsy-ross/first-win")
def first_win() -> Exercise:
    return Reach(
        title="Your first win",
        task="Four cards are left, and one redeal. Win the game.",
        start=_table("9 K K K", "QC KH", "10S JD", in_pass=2),
        goal=win(),
        fault=fault,
        nudge="The 10 is under the jack. Put the stock on the waste, and redeal: the 10 comes back first.",
        why="All four foundations have reached a king. The redeal brought the 10 out from the bottom.",
    )


@exercise("betsy-ross/out-of-order")
def out_of_order() -> Exercise:
    return Reach(
        title="Out of order",
        task="Foundation 2 needs 9, J, K, but they come 9, K, J. There is no redeal left. Win anyway.",
        start=_table("K 7 K K", "9H KS JD", in_pass=3),
        goal=win(),
        fault=fault,
        nudge="Play what fits. A card that comes too soon can wait on the waste.",
        why="The king came too soon, but nothing was laid on top of it, so it cost you nothing.",
    )


@exercise("betsy-ross/blocked-run")
def blocked_run() -> Exercise:
    start = _table("7 K K K", "9H 10S 8D JC QH KS", in_pass=2)
    first = start.view().score

    def scores(count: int) -> Callable[[BetsyRoss], bool]:
        return lambda end: end.score - first == count

    return Predict(
        title="Nine, ten, eight",
        task="Foundation 1 needs 8, 9, 10, but they come 9, 10, 8. How many of the three can be scored in this pass?",
        start=start,
        watch=_one_pass(start.view()),
        choices={"One": scores(1), "Two": scores(2), "All three": scores(3)},
        look=start.view().stock[:3],
        nudge="The 9 and the 10 must both wait. Which of them is on top when the 8 has been played?",
        why="After the 8, the foundation needs the 9. But the 9 is under the 10, and the 10 cannot go before it.",
    )


def _spot_the_run(start: Game, step: int) -> Exercise:
    view = start.view()
    stock, order = view.stock, still_needs(view, step)
    runs = [tuple(stock[place] for place in sorted(run)) for run in blocked_runs(view, step, places_of(view))]

    def explain(picked: Cards) -> Verdict:
        if len(picked) != 3:
            return wrong("not three cards", "A run is three cards.", (), picked, lambda end: len(picked) != 3)
        coming = sorted(picked, key=stock.index)
        needed = sorted(picked, key=lambda card: order.index(card.rank))
        turns = [("first", "middle", "last")[needed.index(card)] for card in coming]
        text = (
            f"The foundation needs {listed(needed)}, in that order. They come {', '.join(turns)}, and only "
            "middle, last, first is blocked. Watch where this pass really sticks."
        )
        mistake = "already in order" if coming == needed else "out of order, not blocked"
        return wrong(mistake, text, _one_pass(view), (), lambda end: end.waste and tuple(coming) not in runs)

    return PickCards(
        title="Spot the blocked run",
        task=f"Foundation {step} needs {', '.join(map(rank_label, order))}. Pick three cards of the stock that come "
        "in the order middle, last, first.",
        start=start,
        answers=runs,
        explain=explain,
        among=stock,
        watch=_one_pass(view),
        nudge="Find a card that comes after two which are needed later. Is the sooner of those two underneath?",
        why="Those three are blocked. Watch the pass: the middle card ends up under the last one.",
    )


@exercise("betsy-ross/spot-the-run")
def spot_the_run() -> Exercise:
    return _spot_the_run(_table("7 K K K", "9C 8H JD QS 10H KC", in_pass=2), 1)


@exercise("betsy-ross/spot-it-in-threes")
def spot_it_in_threes() -> Exercise:
    return _spot_the_run(_table("K K 8 K", "AS JH 7D 10C 4H KS", in_pass=2), 3)


@skill("Spot a blocked run", id="betsy-ross/spotting")
def spotting(generator: Generator) -> Exercise | None:
    step = generator.choice(STEPS)
    start = _ending(generator, {step: 6}, 2)
    runs = list(blocked_runs(start.view(), step, places_of(start.view())))
    return _spot_the_run(start, step) if 0 < len(runs) < 3 else None


@exercise("betsy-ross/rescue")
def rescue() -> Exercise:
    start = _table("8 9 K K", "10H JS 9D JC QH KD KS", in_pass=3)
    return Predict(
        title="A rescue?",
        task="It is the last pass, and 10♥, J♠, 9♦ come in the blocked order for foundation 1. Can you still win?",
        start=start,
        watch=search(start.position, win()).moves,
        choices={"Yes": lambda end: end.won, "No": lambda end: not end.won},
        look=start.view().stock[1:4:2],
        nudge="Does J♠ have to lie on the 10? Look at the other foundation that is not finished.",
        why="Foundation 2 takes J♠, so it never covers the 10. The other jack, J♣, goes to foundation 1.",
    )


def _choice(title: str, start: Game, nudge: str, why: str) -> MakeMove:
    hand = start.view().hand

    def check(move: str) -> Verdict | None:
        text = f"That only puts the choice off. Choose a foundation for {hand.label} now."
        return wrong("put off the choice", text, shows=lambda end: hand in end.waste) if move == "N" else None

    task = f"This is the last pass, and {hand.label} fits two foundations. Score it so that you can still win."
    return MakeMove(
        title=title,
        task=task,
        start=start,
        check=check,
        hide=("prompt",),
        goal=win(),
        fault=fault,
        nudge=nudge,
        why=why,
    )


@exercise("betsy-ross/which-foundation")
def which_foundation() -> Exercise:
    return _choice(
        "Which foundation?",
        _table("10 9 K K", "JH QS KD KC JS", in_pass=3),
        "Both need a jack, and one of them must wait for J♠. Which cards come before J♠, and who needs them?",
        "Foundation 1 can take the queen next, so nothing gets covered. Watch the rest go up.",
    )


@skill("Choose a foundation", id="betsy-ross/choosing")
def choosing(generator: Generator) -> Exercise | None:
    start = _ending(generator, {step: 3 + generator.below(3) for step in generator.shuffled(STEPS)[:2]}, 3)
    if len(start.legal_moves()) != 3:
        return None
    nudge = "Try each foundation in your head. Which cards would then have to wait, and in what order?"
    made = _choice("Choose a foundation", start, nudge, "The rest can now go up. Watch.")
    return made if len(made.right_moves) == 1 else None


@exercise("betsy-ross/hold-back")
def hold_back() -> Exercise:
    return MakeMove(
        title="Think a pass ahead",
        task="One redeal is left. Should K♥ go to foundation 4, or on the waste? Make the move that wins.",
        goal=win(),
        fault=fault,
        start=_table("9 K K 9", "KH", "QD KS 10C JH", in_pass=2),
        nudge="Read the waste from the left: that is the last pass. Which foundation should K♠ go to then?",
        why="Foundation 4 still has room for K♠, so it need not cover the queen. K♥ comes last. Watch.",
    )


def _plan(start: Game) -> Exercise:
    return Reach(
        title="Plan two passes",
        task="This is the second pass, so one redeal is left. Win the game.",
        start=start,
        goal=win(),
        fault=fault,
        nudge="What you put on the waste is the last pass, in the same order. Leave no blocked run in it.",
        why="You chose in the second pass what the third would look like. That is the whole art of Betsy Ross.",
    )


@exercise("betsy-ross/two-passes")
def two_passes() -> Exercise:
    return _plan(_table("8 3 K K", "Q 9 K J 10 J 7 K 9 5", in_pass=2))


@skill("Plan two passes", id="betsy-ross/planning")
def planning(generator: Generator) -> Exercise | None:
    start = _ending(generator, {step: 3 + generator.below(3) for step in generator.shuffled(STEPS)[:2]}, 2)
    return None if wins_itself(start) else _plan(start)


@exercise("betsy-ross/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Win this deal. The tips are enough.",
        start=new_game("betsy-ross", deal=LAST_DEAL),
        goal=win(),
        fault=fault,
        nudge="Check the waste, then the hand card. If two foundations want a card, help the one that is behind.",
        why="All 48 cards, and four kings. You can play Betsy Ross!",
    )
