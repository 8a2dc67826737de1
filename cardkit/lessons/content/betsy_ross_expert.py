"""Betsy Ross for experts: counting ahead, and planning in pencil."""

from itertools import combinations

from cardkit.cards import Card
from cardkit.coach.expert import Idea
from cardkit.coach.explain import listed
from cardkit.game import Game, new_game
from cardkit.games.betsy_ross import ideas
from cardkit.games.betsy_ross.ideas import BY_HABIT, HABITS, habit_of
from cardkit.games.betsy_ross.pencil import follow_plan
from cardkit.games.betsy_ross.planning import best_line, natural
from cardkit.games.betsy_ross.row import Row, shown
from cardkit.games.betsy_ross.rules import ORDERS, STEPS, BetsyRoss
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.content.betsy_ross import _ending, _ranks, _table, fault
from cardkit.lessons.drill_tools import wins_itself
from cardkit.lessons.exercise import Exercise, Verdict, after, wrong
from cardkit.lessons.goals import win
from cardkit.lessons.idea_exercises import use_idea
from cardkit.lessons.move_exercises import WholeDeal, reachable
from cardkit.lessons.plan_exercises import Marks, PencilPlan
from cardkit.lessons.questions import GiveNumber
from cardkit.shuffle import Generator

SECOND_PASS_DEAL, LAST_DEAL = 379, 53


def _swaps(view: BetsyRoss, marks: dict[Card, int]) -> list[dict[Card, int]]:
    """The winning plans that swap the marks on two copies of one of the cards at which these marks stick."""
    stuck = follow_plan(view, marks)[1]
    ranks = [card.rank for card in stuck.cards] if stuck else []
    swapped = (
        marks | {a: marks[b], b: marks[a]} for a, b in combinations(marks, 2) if a.rank == b.rank in ranks
    )
    return [each for each in swapped if follow_plan(view, each)[1] is None]


def _pencil(title: str, start: Game, task: str, nudge: str, why: str, given: Marks | None = None) -> Exercise:
    """Unless other marks are `given`, the cards that only one foundation needs are marked already."""
    row = Row.of(start.view())
    plan = best_line(row, BY_HABIT).marks(BY_HABIT)
    ranks = [card.rank for card in row.cards]
    if given is None:
        given = {card: step for card, step in plan.items() if ranks.count(card.rank) == 1}
    return PencilPlan(title=title, task=task, start=start, plan=plan, given=given, nudge=nudge, why=why)


@exercise("betsy-ross-expert/six-cards")
def six_cards() -> Exercise:
    return _pencil(
        "Six cards",
        _table("10 7 K K", "JH QS 9D KC JS KD", in_pass=3),
        "This is the last pass. Press Pencil, mark each card with the foundation that will take it, and check.",
        "Only foundation 1 needs the queen, and only foundation 2 the 9. Which jack lets the queen go straight up?",
        "Six marks settled every move. Foundation 1 got the early jack, because its queen came early too.",
        given={},
    )


@exercise("betsy-ross-expert/two-passes")
def two_passes() -> Exercise:
    return _pencil(
        "Two passes",
        _table("K 3 4 K", "JS KC 7S 10D KH 7H 5C 9D", in_pass=2),
        "One redeal is left. Mark the two 7s and the two kings so that every card goes up.",
        "Foundation 2 must wait for 5♣. Which 7 will be on top of the waste when that has gone up?",
        "A plan covers both passes: a card that cannot go now comes round again, with the same mark.",
    )


def _count(start: Game, step: int) -> Exercise:
    view = start.view()
    line: list[str] = []
    while alone := [move for move in (f"W{step}", f"{step}", "N", "R") if move in after(view, line).moves()]:
        line.append(alone[0])
    taken = after(view, line).foundations[step - 1][len(view.foundations[step - 1]) :]

    def explain(given: int) -> Verdict:
        text = f"Watch foundation {step} play alone, and count the cards that it takes."
        mistake = "counted too many" if given > len(taken) else "counted too few"
        return wrong(mistake, text, line, (), lambda end: end.score - view.score != given)

    return GiveNumber(
        title="Count ahead",
        task=f"One redeal is left. If only foundation {step} takes cards, how many does it get in the two passes?",
        start=start,
        answer=Row.of(view).count_ahead(step),
        explain=explain,
        watch=tuple(line),
        look=taken[:1],
        nudge="Go along the stock to each card that it needs. At the end, start again from the left, once only.",
        why=f"It takes {listed(taken)}.",
    )


@exercise("betsy-ross-expert/count-ahead")
def count_ahead() -> Exercise:
    return _count(_table("7 9 K K", "JD QS 10H KH 8C KD 9S JC", in_pass=2), 1)


@skill("Count ahead", id="betsy-ross-expert/count-ahead-drill")
def counting_ahead(generator: Generator) -> Exercise | None:
    step, other = generator.shuffled(STEPS)[:2]
    start = _ending(generator, {step: 7, other: 4}, 2)
    return _count(start, step) if 2 < Row.of(start.view()).count_ahead(step) < 7 else None


@exercise("betsy-ross-expert/last-chance")
def last_chance() -> Exercise:
    return use_idea(
        _table("9 K K 6", "KS JD KH 9C 10S", "QD AS 5C 10H", in_pass=2),
        ideas.last_chance,
        task="10♥ fits foundations 1 and 4, and one redeal is left. Make the move that can still win.",
        why="Foundation 4 is behind, but it can wait for 10♠. Foundation 1 could not: its jack comes before that.",
        goal=win(),
        fault=fault,
    )


@exercise("betsy-ross-expert/save-a-copy")
def save_a_copy() -> Exercise:
    return use_idea(
        _table("K 5 A K", "7S 4C", "10D JS KC 9D 7H KH", in_pass=2),
        ideas.save_a_copy,
        task="7♠ fits foundation 2, and one redeal is left. Make the move that can still win.",
        why="Foundation 3 takes 4♣, and then 7♠ from the top of the waste. Foundation 2 can wait for 7♥.",
        goal=win(),
        fault=fault,
    )


def _habit_drill(habit: Idea, generator: Generator) -> Exercise | None:
    """A moment in a short ending at which only the habit's move can win. The card that fits is on the waste."""
    row = Row.of(
        _ending(generator, {step: 5 + generator.below(3) for step in generator.shuffled(STEPS)[:2]}, 2).view()
    )
    line, without = natural(row, BY_HABIT), habit_of(tuple(each for each in HABITS if each is not habit))
    for here, step in () if line.left else line.choices:
        if (other := without(here)) != step and natural(here.after(other), BY_HABIT).left:
            tops = _ranks(order[-1 - len(ranks)] for order, ranks in zip(ORDERS, here.needs, strict=True))
            waste, stock = " ".join(here.cards[: here.at + 1]), " ".join(here.cards[here.at + 1 :])
            start = _table(tops, stock, waste, in_pass=2 if here.redeals else 3)
            left = "One redeal is left" if here.redeals else "This is the last pass"
            task = f"{left}, and {here.card.label} fits. Make the move that can still win."
            moves = start.legal_moves()
            if (
                len(moves) > 1
                and not shown(start.view())[1]
                and sum(reachable(start.position.after(move), win()) for move in moves) == 1
            ):
                return use_idea(start, habit, task=task, known=HABITS, goal=win(), fault=fault)
    return None


@skill(ideas.last_chance.name, id="betsy-ross-expert/last-chance-drill")
def last_chances(generator: Generator) -> Exercise | None:
    return _habit_drill(ideas.last_chance, generator)


@skill(ideas.save_a_copy.name, id="betsy-ross-expert/save-a-copy-drill")
def saving_copies(generator: Generator) -> Exercise | None:
    return _habit_drill(ideas.save_a_copy, generator)


_FROM_THE_LEFT = (
    "Go along from the left. At each card that fits, count ahead for the foundations that need its rank."
)


@exercise("betsy-ross-expert/natural-plan")
def natural_plan() -> Exercise:
    return _pencil(
        "The natural plan",
        _table("7 K K 6", "KS 9C AS 5D JS KH 9H 10H QC 10D 8S", in_pass=2),
        "One redeal is left. Pencil in a plan that wins.",
        _FROM_THE_LEFT,
        "Nothing sticks. You knew that you would win before you had moved a card.",
    )


@skill("Plan in pencil", id="betsy-ross-expert/natural-plan-drill")
def planning(generator: Generator) -> Exercise | None:
    start = _ending(generator, {step: 5 + generator.below(2) for step in generator.shuffled(STEPS)[:2]}, 2)
    if natural(Row.of(start.view()), BY_HABIT).left or wins_itself(start):
        return None
    task = "One redeal is left. Pencil in a plan that wins."
    return _pencil("Plan in pencil", start, task, _FROM_THE_LEFT, "Nothing sticks, so the plan wins.")


def _mend(title: str, start: Game, why: str = "Nothing sticks now, and every card goes up.") -> Exercise | None:
    view = start.view()
    given = natural(Row.of(view), BY_HABIT).marks(BY_HABIT)
    if not (mended := _swaps(view, given)) or not (stuck := follow_plan(view, given)[1]):
        return None
    return PencilPlan(
        title=title,
        task="One redeal is left, and these marks stick. Press Pencil and check them, then make them win.",
        start=start,
        plan=mended[0],
        given=given,
        look=stuck.cards,
        nudge=f"It sticks at {listed(stuck.cards)}. Which of those has another copy? Swap their marks.",
        why=why,
    )


@exercise("betsy-ross-expert/mend-the-plan")
def mend_the_plan() -> Exercise:
    why = "Foundation 2 now takes K♠ as it goes by, so it never lands on the 10. K♥ waits for foundation 3."
    made = _mend("Mend the plan", _table("K 9 J K", "10S KH JD 4C KS AD 7H", in_pass=2), why)
    assert made
    return made


@exercise("betsy-ross-expert/mend-another")
def mend_another() -> Exercise:
    made = _mend("Mend another", _table("8 Q K K", "KD 10S 5H KH AS 3H JS 9D 9C JC 7D QD", in_pass=2))
    assert made
    return made


@skill(ideas.mend_the_plan.name, id="betsy-ross-expert/mend-the-plan-drill")
def mending(generator: Generator) -> Exercise | None:
    start = _ending(generator, {step: 5 + generator.below(3) for step in generator.shuffled(STEPS)[:2]}, 2)
    return _mend(ideas.mend_the_plan.name, start)


@exercise("betsy-ross-expert/second-pass")
def second_pass() -> Exercise:
    start = new_game("betsy-ross", deal=SECOND_PASS_DEAL, shuffle="random")
    while (view := start.view()).pass_number == 1:
        start.play(ideas.EXPERT(view, start.legal_moves()))
    return _pencil(
        "A whole second pass",
        start,
        "The first pass of a real deal has been played for you. Pencil in a plan that wins.",
        f"{_FROM_THE_LEFT} Check the plan, and mend it where it sticks.",
        "You planned two whole passes before moving a card. That is how the expert plays.",
    )


@exercise("betsy-ross-expert/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="Beat the tips",
        task="Win this deal. The tips alone lose it.",
        start=new_game("betsy-ross", deal=LAST_DEAL),
        player="expert",
        goal=win(),
        fault=fault,
        nudge="In the first pass, score what fits and keep level. After the redeal, pencil in the natural plan.",
        why="You have won a deal that the tips lose. Now you play Betsy Ross as the expert does.",
    )
