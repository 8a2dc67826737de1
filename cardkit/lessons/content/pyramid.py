"""Pyramid: thirteens, free cards, kings, the bonus, counting partners, and dead deals."""

from collections.abc import Callable, Sequence

from cardkit.cards import DECK, KING, RANKS, Card, Cards, a_rank, rank_word, read_card, read_cards
from cardkit.coach.explain import listed
from cardkit.errors import BadExercise
from cardkit.game import Game, new_game
from cardkit.games.pyramid.players import cards_of
from cardkit.games.pyramid.rules import Pyramid
from cardkit.games.pyramid.tips import covering, freed_by, in_pyramid, never_goes, outside, partners
from cardkit.lessons.catalogue import exercise, skill
from cardkit.lessons.drill_tools import played_until, random_deal, wins_itself
from cardkit.lessons.exercise import Exercise, Verdict, after, wrong
from cardkit.lessons.goals import Goal, Route, search, win
from cardkit.lessons.move_exercises import MakeMove, Reach, WholeDeal
from cardkit.lessons.questions import GiveNumber, PickCards, Predict, not_one_card
from cardkit.lessons.rows import rows
from cardkit.shuffle import Generator

LAST_DEAL = 58
VALUES = "An ace is 1, a jack 11 and a queen 12."


def _ending(pyramid: Sequence[str], stock: str = "", waste: str = "", in_pass: int = 2) -> Game:
    """The top of a pyramid. Every card that is not named has been discarded."""
    position = {"pyramid": list(pyramid), "stock": stock, "waste": waste, "discarded": "...", "pass": in_pass}
    return new_game("pyramid", position=position)


def _random_ending(generator: Generator, height: int, stock: int) -> Game:
    """Few ranks are used, so that cards compete for partners."""
    size, lows = height * (height + 1) // 2, generator.shuffled(range(1, 7))[:3]
    chosen = generator.shuffled(lows * 3)[: (size + stock) // 2]
    names = generator.shuffled([RANKS[rank - 1] for low in chosen for rank in (low, 13 - low)])
    pyramid = [" ".join(names[row * (row + 1) // 2 :][: row + 1]) for row in range(height)]
    return _ending(pyramid, " ".join(names[size:]))


def _played(generator: Generator, until: Callable[[Pyramid], object]) -> Game | None:
    return played_until(random_deal("pyramid", generator), until, lambda view: view.stock)


def _standing(view: Pyramid) -> Cards:
    return tuple(filter(None, view.pyramid))


def _find_thirteen(cards: Cards) -> Exercise:
    def explain(picked: Cards) -> Verdict:
        if len(picked) != 2:
            return wrong("not two cards", "Pick exactly two cards.", (), picked, lambda end: len(picked) != 2)
        one, other = picked
        text = f"{listed(picked)} make {one.rank} + {other.rank} = {one.rank + other.rank}. {VALUES}"
        return wrong("wrong sum", text, (), picked, lambda end: one.rank + other.rank != 13)

    return PickCards(
        title="Make thirteen",
        task="Pick two cards that add up to 13, then press Check.",
        start=rows({"": cards}),
        answers=[(low, high) for low in cards for high in cards if low.rank < high.rank == 13 - low.rank],
        explain=explain,
        nudge=f"Take a card's number away from 13, and look for what is left. {VALUES}",
        why="They make 13, so they are partners.",
    )


@exercise("pyramid/thirteen")
def thirteen() -> Exercise:
    return _find_thirteen(read_cards("3H 8S JD 6C 2S QH 4D"))


@skill("Make thirteen", id="pyramid/thirteens")
def thirteens(generator: Generator) -> Exercise:
    return _find_thirteen(generator.shuffled([card for card in DECK if card.rank != KING])[:7])


@exercise("pyramid/first-pair")
def first_pair() -> Exercise:
    bottom = "9H 3C JS 6D 4S 8C QD"
    position = {"pyramid": [*(" ".join("?" * size) for size in range(1, 7)), bottom], "stock": "8H"}
    start = new_game("pyramid", position=position)

    def check(move: str) -> Verdict | None:
        text = "That only turns the stock. Two cards in the bottom row add up to 13."
        return None if "+" in move else wrong("missed a pair", text, shows=lambda end: "4S+9H" in end.moves())

    return MakeMove(
        title="Your first pair",
        task="Discard a pair from the bottom row: click one card, then its partner.",
        start=start,
        check=check,
        hide=("targets",),
        nudge="Go along the bottom row. What does the 9 need?",
        why="9 + 4 = 13. Both cards are discarded, and each scores a point.",
    )


def _find_free(start: Game) -> Exercise:
    view = start.view()

    def explain(picked: Cards) -> Verdict:
        if covered := [card for card in picked if card not in view.free]:
            text = view.why_not_free(covered[0])
            return wrong("covered card", text, (), tuple(covered[:1]), lambda end: covered[0] not in end.free)
        text = (
            "There are more. A card in a higher row is free too, once both cards that overlapped it have gone."
        )
        return wrong("missed a card", text, (), picked, lambda end: len(picked) < len(end.free))

    return PickCards(
        title="Free cards",
        task="Pick every free card in the pyramid.",
        start=start,
        answers=[view.free],
        among=_standing(view),
        explain=explain,
        nudge="A free card is one that you can see all of, right down to both bottom corners.",
        why="Nothing overlaps those. A card with even one corner covered has to wait.",
    )


@exercise("pyramid/free-cards")
def free_cards() -> Exercise:
    return _find_free(_ending(["5H", "9C 2D", "QS 7H 3C", "8D - - JS"], "4H AC 6S 10D", in_pass=1))


@skill("Find the free cards", id="pyramid/freedom")
def freedom(generator: Generator) -> Exercise | None:
    start = _played(generator, lambda view: len(_standing(view)) < 20)
    return _find_free(start) if start else None


@exercise("pyramid/kings")
def kings() -> Exercise:
    start = _ending(["4D", "KH 8S", "KC 6H 2C", "10S 3H - -"], "9S 5D 7C JH", in_pass=1)
    before = start.view().score
    return Predict(
        title="Kings",
        task="10♠ and 3♥ are about to be paired. Which cards will leave the pyramid?",
        start=start,
        watch=("3H+TS",),
        choices={
            "Just the pair": lambda end: end.score == before + 2,
            "The pair and one king": lambda end: end.score == before + 3,
            "The pair and both kings": lambda end: end.score == before + 4,
        },
        look=read_cards("KC KH 6H"),
        nudge="A king goes as soon as it is free. Check each king: will anything still overlap it?",
        why="The pair frees K♣, which goes by itself. K♥ stays, because 6♥ still overlaps it.",
    )


@exercise("pyramid/stock-and-waste")
def stock_and_waste() -> Exercise:
    return Reach(
        title="The stock and the waste",
        task="Clear the pyramid in four moves.",
        start=_ending(["5C", "JD 9S"], "8H 4D 2C"),
        goal=win(within=4),
        nudge="8♥ has no free partner yet. Put it on the waste, where it can wait for 5♣.",
        why="Two partners came from the stock, and the last was waiting on top of the waste.",
    )


@exercise("pyramid/redeal")
def redeal() -> Exercise:
    return Reach(
        title="Go round again",
        task="10♦ needs the 3♠, which is buried in the waste. Clear the pyramid in three moves.",
        start=_ending(["6H", "10D -"], "", "3S 7C 9H 4D", in_pass=1),
        goal=win(within=3),
        nudge="The stock is empty, so press Redeal. The first card that went on the waste comes back first.",
        why="A redeal brings the same cards back in the same order, so you can plan for them.",
    )


def _count_bonus(start: Game) -> Exercise:
    line = tuple(move for move in start.legal_moves() if "+" in move)[:1]
    end = after(start.position, line)
    left = len(end.stock) + len(end.waste)
    working = f"65 − 15 × {end.pass_number} − {left}"

    def explain(given: int) -> Verdict:
        text = (
            f"Watch: the game ends in pass {end.pass_number}, with {left} cards left over. Work out {working}."
        )
        mistake = {end.bonus + left: "forgot the cards left", end.bonus - 1: "counted the last partner"}
        return wrong(
            mistake.get(given, "miscounted"), text, line, (), lambda won: won.won and won.bonus != given
        )

    return GiveNumber(
        title="The bonus",
        task=f"Pairing {listed(cards_of(line[0]))} will win the game. What will the bonus be?",
        start=start,
        answer=end.bonus,
        explain=explain,
        trap=end.bonus + left,
        watch=line,
        look=cards_of(line[0]),
        nudge="Start from 65. Take off 15 for each pass, and 1 for each card still in the stock or waste afterwards.",
        why=f"{working} = {end.bonus}.",
    )


@exercise("pyramid/bonus")
def bonus() -> Exercise:
    return _count_bonus(_ending(["QH"], "AS 5D 9C", "8S 4H"))


@skill("Work out the bonus", id="pyramid/bonuses")
def bonuses(generator: Generator) -> Exercise:
    lows = generator.shuffled(range(1, 7))[: 2 + generator.below(4)]
    apex, hand, *rest = (RANKS[rank - 1] for low in lows for rank in (low, 13 - low))
    split = generator.below(len(rest))
    stock, waste = " ".join([hand, *rest[split:]]), " ".join(rest[:split])
    return _count_bonus(_ending([apex], stock, waste, in_pass=1 + generator.below(4)))


def _free_the_most(start: Game) -> Exercise:
    view = start.view()
    freed = {move: freed_by(view, move) for move in view.moves()}
    most = max(freed.values(), key=len)

    def check(move: str) -> Verdict | None:
        if len(freed[move]) == len(most):
            return None
        text = f"That frees {'only ' + listed(freed[move]) if freed[move] else 'nothing'}. Another move frees {listed(most)}."
        return wrong("freed less", text, (), most, lambda end: any(end.why_not_free(card) for card in most))

    task = "Make the pair that frees the most cards."
    if any(card.rank == KING for card in _standing(view)):
        task += " A king counts, and so does any card that is freed when it goes."
    return MakeMove(
        title="Free the most",
        task=task,
        start=start,
        check=check,
        nudge="For each pair, look at the cards just above. Is anything else still overlapping them?",
        why="The more cards are free, the more partners you can use as they come by.",
    )


@exercise("pyramid/free-the-most")
def free_the_most() -> Exercise:
    return _free_the_most(_ending(["2H", "9D QC", "4S 10H 3D", "6C - 6H -"], "7S JC AD 7D"))


@skill("Free the most cards", id="pyramid/freeing")
def freeing(generator: Generator) -> Exercise | None:
    def suits(view: Pyramid) -> bool:
        return len({len(freed_by(view, move)) for move in view.moves() if "+" in move}) > 1

    start = _played(generator, suits)
    return _free_the_most(start) if start else None


def _count_partners(start: Game, card: Card) -> Exercise:
    view, rank = start.view(), 13 - card.rank
    inside, name = in_pyramid(view, rank), f"{rank_word(rank)}s"

    def explain(given: int) -> Verdict:
        text = (
            f"The deck has four {name}. The pyramid holds {listed(inside)}, and the rest must be in the stock."
        )
        return wrong(
            "miscounted", text, (), inside, lambda end: 4 - len(inside) == len(outside(end, rank)) != given
        )

    return GiveNumber(
        title="Count the partners",
        task=f"This is a new game. How many partners for {card.label} are in the stock, counting the hand card?",
        start=start,
        answer=len(outside(view, rank)),
        explain=explain,
        trap=4,
        look=inside,
        nudge=f"{card.label} needs {a_rank(rank)}. There are four in the deck. How many are in the pyramid?",
        why=f"Four {name}, less {len(inside)} in the pyramid. You knew that without turning a card.",
    )


@exercise("pyramid/count-partners")
def count_partners() -> Exercise:
    pyramid = [
        "5D",
        "JC 8H",
        "2S QD 7C",
        "10H 8S 4D AC",
        "6S 9H KD 3C JH",
        "QS 5C 2D 10C 8D 7H",
        "4S 3H 6D AH 5S 9C JD",
    ]
    return _count_partners(new_game("pyramid", position={"pyramid": pyramid, "stock": "QH"}), read_card("5S"))


@skill("Count partners", id="pyramid/counting")
def counting(generator: Generator) -> Exercise | None:
    start = random_deal("pyramid", generator)
    card = generator.choice(start.view().free)
    return _count_partners(start, card) if in_pyramid(start.view(), 13 - card.rank) else None


def _way_out(start: Game, card: Card) -> Route:
    return search(start.position, Goal("", lambda end: card not in end.pyramid))


def _find_dead(start: Game) -> Exercise:
    view = start.view()
    plain = {finding.cards[0]: finding for finding in never_goes(view)}
    if not plain:
        raise BadExercise("No card here is plainly without a partner.")
    first = next(iter(plain.values()))
    ways = {card: _way_out(start, card) for card in _standing(view) if card not in plain}
    dead = [*plain, *(card for card, way in ways.items() if not way.reaches)]

    def why_dead(picked: Cards) -> str:
        card = picked[0]
        if card in plain:
            return plain[card].text
        for over in dead:
            if over in covering(view.pyramid)[card]:
                return f"{card.label} can never go: {over.label} must go first, and never can."
        others = listed(partners(view, card), "or")
        return f"{card.label} can never go: however you play, it is never free while {others} is in reach."

    def explain(picked: Cards) -> Verdict:
        if len(picked) != 1:
            return not_one_card(picked)
        card, line = picked[0], ways[picked[0]].moves
        text = f"{card.label} can still go. Watch: {listed(cards_of(line[-1]))} make a pair."
        return wrong("has a partner", text, line, (), lambda end: card in end.discarded)

    return PickCards(
        title="A dead deal",
        task="This game cannot be won. Pick one pyramid card that can never go, however you play.",
        start=start,
        answers=[(card,) for card in dead],
        among=_standing(view),
        explain=explain,
        look=first.cards,
        nudge="Look for a card with no partner in the stock. Do its partners all lie over it or under it?",
        why=first.text,
        why_for=why_dead,
    )


@exercise("pyramid/dead-deal")
def dead_deal() -> Exercise:
    return _find_dead(_ending(["JC", "9H 5S", "4D 7C 3H"], "8D 2S 10C 6H"))


@skill("See a dead deal", id="pyramid/dead-deals")
def dead_deals(generator: Generator) -> Exercise:
    return _find_dead(_random_ending(generator, 4, 4))


def _clear(title: str, start: Game, nudge: str, why: str) -> Exercise:
    task = "Clear the pyramid. Redeal as often as you like."
    return Reach(title=title, task=task, start=start, goal=win(), fault=never_goes, nudge=nudge, why=why)


@exercise("pyramid/save-a-partner")
def save_a_partner() -> Exercise:
    return _clear(
        "Save a partner",
        _ending(["6S", "7H 2D", "10C 3S 6D"], "7C JH"),
        "6♠ is under 7♥, so those two can never pair. Which 7 does that leave for 6♠? And which for 6♦?",
        "6♦ could use either 7, but 6♠ had only one. You saved it for the card that needed it.",
    )


@exercise("pyramid/ten-cards")
def ten_cards() -> Exercise:
    return _clear(
        "Ten to go",
        _ending(["QC", "JH 9S", "4H 4S 4D", "9H 9D QH 2H"], "AD JD 2D AC"),
        "4♠ lies under 9♦ and over 9♠. Which 9 must be kept for it?",
        "4♠ had only one possible partner, 9♥, and you kept it for that card.",
    )


@skill("Clear a small pyramid", id="pyramid/endings")
def endings(generator: Generator) -> Exercise | None:
    start = _random_ending(generator, 4, 4)
    if never_goes(start.view()) or wins_itself(start):
        return None
    nudge = "Before each pair, ask whether another card needs one of these two more."
    return _clear("Clear the pyramid", start, nudge, "Taking every pair as it came would have lost this one.")


@exercise("pyramid/whole-deal")
def whole_deal() -> Exercise:
    return WholeDeal(
        title="A whole deal",
        task="Clear the pyramid. The tips are enough.",
        start=new_game("pyramid", deal=LAST_DEAL),
        goal=win(),
        fault=never_goes,
        nudge="Leave every card a partner. Prefer two pyramid cards to one, and then free the most.",
        why="The whole pyramid is gone. Well played!",
    )
