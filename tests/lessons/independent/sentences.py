"""What each sentence of feedback claims. One that is put together from the puzzle must be listed here."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import cardkit.lessons
from tests.lessons.independent import rules as r

PARTS = {
    "card": (r.CARD, lambda text: r.named(text)[0]),
    "cards": (rf"{r.CARD}(?:(?:,| and| or|) {r.CARD})*", r.named),
    "n": (r"-?\d+", int),
    "rank": ("|".join(r.RANK_WORDS), r.RANK_WORDS.get),
    "suit": ("|".join(r.SUITS), r.SUITS.get),
    "text": (".+?", str),
}


def true_sums(text):
    sums = re.findall(r"(\d[\d +−×]*) = (-?\d+)", text)
    return sums and all(value_of(left) == int(right) for left, right in sums)


def value_of(working):
    total = 0
    for term in working.replace("− ", "+ -").split(" + "):
        first, _, second = term.partition(" × ")
        total += int(first) * int(second or 1)
    return total


def counts_on(s, step, working):
    top = s.start.foundations[step - 1][-1]
    return working.startswith(f"{top.rank} + {step} = ") and true_sums(working)


def asked_step(s):
    return int(re.search(r"Foundation (\d)", s.task)[1])


def come_in_order(s, order):
    needed = sorted(s.picked, key=lambda card: r.betsy_order(s.start, asked_step(s)).index(card.rank))
    come = [("first", "middle", "last")[needed.index(card)] for card in s.start.stock if card in needed]
    return order == ", ".join(come) != "middle, last, first"


def needed_in_turn(position, step, ranks):
    return [rank for rank in r.betsy_order(position, step) if rank in ranks] == ranks


def in_queue(position, *cards):
    return [card for card in position.waste + position.stock if card in cards] == list(cards)


def tangled(position, card, rank, others):
    def apart(other):
        return other not in r.covering(position, card) and card not in r.covering(position, other)

    return (
        card.rank + rank == 13
        and r.partners_left(position, card) == set(others)
        and not any(map(apart, others))
    )


def trump(s):
    return r.SUITS[re.search(r"Trump is (\w+)", s.task)[1]]


def hand_melds(s):
    return r.melds(s.rows[0], trump(s))


def lists(text, items):
    return sorted(re.split(", | and ", text)) == sorted(items)


def title(name, points):
    more = "more " * (name in ("run", "double pinochle"))
    return f"{'' if name.endswith('s') else 'a '}{name} ({points} {more}points)"


def gain(s, card):
    return r.meld_points([*s.rows[0], card], trump(s)) - r.meld_points(s.rows[0], trump(s))


def waited_for(s, card, meld):
    view = s.start.view()
    return any(
        title(name, points) == meld
        and r.short_of(cards, view.hand) == [card]
        and len(r.short_of(cards, view.hand, s.moves[0])) == 2
        for name, cards, points in r.recipes(view.trump)
    )


def trick(s):
    """The winning card, then the losing one."""
    last = s.along[-1].tricks[-1]
    return (last.reply, last.led) if r.takes(last.reply, last.led, s.start.trump) else (last.led, last.reply)


def least(s):
    return min(r.worth(card, s.start.led) for card in r.allowed(s.start.held[0], s.start.led))


def holds(s, suit):
    return any(card.suit == suit for card in s.start.held[0])


def somewhere(claim):
    """For a claim about some position in the line that is played out."""
    return lambda s, *parts: any(claim(position, *parts) for position in s.along)


CLAIMS = {
    "Now you can no longer {text}.": lambda s, aim: s.hopeless,
    "Watch the best try from here.": lambda s: r.score(s.along[-1]) == r.score(s.end) == s.best(),
    "Watch the best try from here: it ends on a score of {n}.": lambda s, n: (
        n == r.score(s.along[-1]) == s.best()
    ),
    "Your score is {n}.": lambda s, n: n == r.score(s.end),
    "You chose “{text}”, but no.": lambda s, choice: choice == s.answer,
    # Start here
    "{card} went to a pile in the lower row.": lambda s, card: card in r.flat(s.end.piles),
    "{card} is one of the {suit}.": lambda s, card, suit: card.suit == suit,
    "Number {n} is {card}.": lambda s, n, card: card.rank == n,
    "{card} counts as {n}, and {card} as {n}.": lambda s, a, m, b, n: (a.rank, b.rank) == (m, n),
    "After an? {rank} comes an? {rank}, in any suit.": lambda s, a, b: a + 1 == b == s.picked[0].rank,
    "{card} is not on top: {card} lies over it.": lambda s, a, b: b in r.lying_on(s.start, a),
    # Betsy Ross
    "{card} did not have to wait: watch where it fits.": lambda s, card: (
        card in r.flat(s.along[-1].foundations)
    ),
    "Foundation {n} counts in {n}s: {text}.": lambda s, a, b, working: a == b and counts_on(s, a, working),
    "It would also fit {text}.": lambda s, others: lists(
        others, [f"foundation {move}" for move in s.start.moves() if move.isdigit() and move != s.moves[0]]
    ),
    "The adding is right, but no card is as high as {n}.": lambda s, n: (
        13 < n == r.named(s.task)[0].rank + asked_step(s)
    ),
    "{card} counts as {n}, and this foundation adds {n}.": lambda s, card, n, step: (
        card.rank == n and step == asked_step(s)
    ),
    "That does not give {n}.": lambda s, n: n != r.named(s.task)[0].rank + asked_step(s),
    "{text}, so it needs an? {rank}.": lambda s, working, rank: (
        counts_on(s, asked_step(s), working) and rank == int(s.answer)
    ),
    "{card} was the first card to go on the waste, so it is the first to come back.": lambda s, card: (
        card == s.start.waste[0] == s.along[-1].stock[0]
    ),
    "The foundation needs {cards}, in that order.": lambda s, cards: needed_in_turn(
        s.start, asked_step(s), [card.rank for card in cards]
    ),
    "They come {text}, and only middle, last, first is blocked.": come_in_order,
    "Choose a foundation for {card} now.": lambda s, card: card == s.start.hand,
    "Foundation {n} needs an? {rank} before an? {rank}, but {card} is under {card}, with no better copy of "
    "either and no redeal left.": somewhere(
        lambda p, step, a, b, under, over: (
            needed_in_turn(p, step, [a, b])
            and in_queue(p, under, over)
            and over in p.waste
            and p.pass_number == 3
        )
    ),
    "Foundation {n} needs {card}, then {card}, then {card}, but {card} is under {card} by the time {card} turns "
    "up: no other copy or foundation can rescue that within a pass, and this is the last one.": somewhere(
        lambda p, step, a, b, c, *come: (
            needed_in_turn(p, step, [a.rank, b.rank, c.rank])
            and come == (b, c, a)
            and in_queue(p, *come)
            and p.pass_number == 3
        )
    ),
    # Corner Card
    "After {card} come {cards}, and only then {card}.": lambda s, top, between, card: (
        r.waits_for(s.start, card) == between
    ),
    "{card} has to wait for {cards}.": lambda s, card, between: r.waits_for(s.start, card) == between,
    "That move is allowed, but it does not put {card} in the cross.": lambda s, card: (
        card not in r.flat(s.end.cross)
    ),
    "It can lie on a {text} {rank}.": lambda s, colour, rank: (
        (colour == "red") != s.start.hand.red and rank == r.round_13(s.start.hand.rank + 1)
    ),
    "{card} fits on a {text} {rank}: one step down, and the other colour.": lambda s, card, colour, rank: any(
        pile[-1] == card and (pile[-2].rank, pile[-2].red) == (rank, colour == "red") for pile in s.end.cross
    ),
    "Counting from the base, {card} is only card {n} of its corner's 13.": lambda s, card, n: (
        r.round_13(s.start.base + n - 1) == card.rank
    ),
    "A corner needs {card}, but it lies under {cards} in the talon, and you have no space.": somewhere(
        lambda p, card, over: (
            not r.waits_for(p, card) and p.waste[-len(over) - 1 :] == (card, *over) and all(p.cross)
        )
    ),
    # Pyramid
    r"{cards} make (?=\d){text}.": lambda s, cards, working: (
        working == f"{cards[0].rank} + {cards[1].rank} = {cards[0].rank + cards[1].rank}"
    ),
    "{card} is not free: it is covered by {cards}.": lambda s, card, over: (
        set(over) <= r.covering(s.start, card)
    ),
    "Watch: the game ends in pass {n}, with {n} cards left over.": lambda s, passes, left: (
        s.along[-1].won and (passes, left) == (s.along[-1].pass_number, 52 - len(s.along[-1].discarded))
    ),
    "Work out {text}.": lambda s, working: value_of(working) == s.along[-1].score - len(s.along[-1].discarded),
    "65 − {text} = {n}.": lambda s, working, n: value_of(f"65 − {working}") == n == int(s.answer),
    "That frees nothing.": lambda s: not r.freed(s.start, s.moves[0]),
    "That frees only {cards}.": lambda s, cards: set(cards) == r.freed(s.start, s.moves[0]),
    "Another move frees {cards}.": lambda s, cards: (
        set(cards) in [r.freed(s.start, move) for move in s.start.moves()]
    ),
    "The deck has four {rank}s.": lambda s, rank: rank + r.named(s.task)[0].rank == 13,
    "The pyramid holds {cards}, and the rest must be in the stock.": lambda s, cards: (
        set(cards) == r.partners_left(s.start, r.named(s.task)[0]) - set(s.start.stock)
    ),
    "Four {rank}s, less {n} in the pyramid.": lambda s, rank, n: (
        n == sum(card.rank == rank for card in r.standing(s.start)) == 4 - int(s.answer)
    ),
    "{card} can never go: it needs an? {rank}, and none is left.": somewhere(
        lambda p, card, rank: tangled(p, card, rank, [])
    ),
    r"{card} can never go: it needs an? {rank}, and (?:the only|each) one left \({cards}\) covers it or is "
    "covered by it.": somewhere(lambda p, card, *rest: card in p.pyramid and tangled(p, card, *rest)),
    "The cards that it covers can never go either.": lambda s: any(
        r.named(s.text)[0] in r.covering(p, card) for p in s.along for card in r.standing(p)
    ),
    "{card} can never go: {card} must go first, and never can.": lambda s, card, over: (
        over in r.covering(s.start, card) & r.never_discarded(s.start)
    ),
    "{card} can never go: however you play, it is never free while {cards} is in reach.": lambda s, card, cards: (
        card in r.never_discarded(s.start) and set(cards) <= r.partners_left(s.start, card)
    ),
    "{card} can still go.": lambda s, card: card in s.along[-1].discarded,
    "Watch: {cards} make a pair.": lambda s, cards: (
        s.picked[0] in cards and set(cards) <= set(s.along[-1].discarded) - set(s.along[-2].discarded)
    ),
    # Sir Tommy
    "{card} is buried under {card}.": somewhere(
        lambda p, card, over: card in r.buried(p) and over in r.lying_on(p, card) and over.rank > card.rank
    ),
    "{card} is not buried: no card on it is higher.": lambda s, card: card not in r.buried(s.start),
    "{card} is not buried: nothing lies on it.": lambda s, card: not r.lying_on(s.start, card),
    "{cards} lie under higher cards.": lambda s, cards: set(cards) == r.buried(s.start),
    "{card} is higher than {cards}, so it has buried (?:it|them).": lambda s, card, cards: (
        set(cards) == r.buried(s.end) - r.buried(s.start)
    ),
    "{card} is no higher than the card under it, so it buries nothing new.": lambda s, card: any(
        pile[-1] == card and pile[-2].rank >= card.rank for pile in s.end.piles if pile[1:]
    ),
    "No higher card lies on {card}, so the {rank}s are not all buried.": lambda s, card, rank: (
        card.rank == rank and card not in r.buried(s.start)
    ),
    "That buries {cards}.": lambda s, cards: set(cards) <= r.buried(s.end) - r.buried(s.start),
    "Now all four {rank}s are buried, so the game is lost.": lambda s, rank: rank in r.buried_ranks(s.end),
    "Watch the rest of it: no foundation ever gets an? {rank}.": lambda s, rank: (
        not s.along[-1].moves() and all(len(pile) < rank for pile in s.along[-1].foundations)
    ),
    "{cards} all lie under higher cards, which cannot move until an? {rank} has been played, so the game "
    "cannot be won.": somewhere(
        lambda p, cards, rank: rank in r.buried_ranks(p) and [card.rank for card in cards] == [rank] * 4
    ),
    # Pinochle's tricks
    "Another of these beats {card}.": lambda s, card: any(r.takes(each, card, "") for each in s.rows[0]),
    "Of two {card}, the one that was led wins.": lambda s, card: trick(s) == (card, card),
    "Both cards are {suit}, and {card} is stronger than {card}.": lambda s, suit, a, b: (
        trick(s) == (a, b) and a.suit == b.suit == suit
    ),
    "{card} is a trump, so it beats {card}.": lambda s, a, b: trick(s) == (a, b) and a.suit == s.start.trump,
    "{card} is neither the suit led nor a trump, so it cannot beat {card}.": lambda s, b, a: (
        trick(s) == (a, b) and b.suit not in (a.suit, s.start.trump)
    ),
    "{card} is not allowed.": lambda s, card: card not in r.allowed(s.start.held[0], s.start.led),
    "You hold {suit}, so you must play one(?:, whether it wins or loses)?.": lambda s, suit: (
        suit == s.start.led.suit and holds(s, suit)
    ),
    "You hold no {suit}, so you may play any card(?:, whether it wins or loses)?.": lambda s, suit: (
        suit == s.start.led.suit and not holds(s, suit)
    ),
    "{card} adds {n}, making {n}.": lambda s, card, n, total: (
        n == r.worth(card)
        and any(each == card and total == r.worth(*s.rows[0][: at + 1]) for at, each in enumerate(s.rows[0]))
    ),
    "Now add {card}, which is worth {n}.": lambda s, card, n: card == s.rows[0][-1] and n == r.worth(card),
    "Then multiply by {n}.": lambda s, n: n * len(s.rows[0]) == 48,
    r"{n} \+ {text}.": lambda s, n, rest: true_sums(f"{n} + {rest}") and rest.endswith(f" {s.answer}"),
    "That hands the computer {n} points.": lambda s, n: n == s.end.score[1] - s.start.score[1],
    "You could have given only {n}.": lambda s, n: n == least(s),
    "The computer gets only {n}, and you keep your better cards.": lambda s, n: n == least(s),
    "The deck has twelve {suit}.": lambda s, suit: suit == s.rows[0][0].suit,
    "{n} are played and you hold {n}.": lambda s, *counts: counts == tuple(map(len, s.rows)),
    "You can even name what it holds: {cards}.": lambda s, cards: (
        Counter([*cards, *r.flat(s.rows)]) == Counter(c for c in r.PINOCHLE_PACK if c.suit == cards[0].suit)
    ),
    "The computer has {n} of the 240 trick points.": lambda s, n: n == s.end.trick_points[1],
    # Pinochle's melds
    "(?:Nothing|{cards}) will not do.": lambda s, cards: (cards or []) == list(s.picked),
    "That is {text}.": lambda s, meld: any(
        title(name, points) == meld and sorted(cards) == sorted(s.picked)
        for name, cards, points in hand_melds(s)
    ),
    "{n} is too {text}.": lambda s, n, way: (n > r.meld_points(s.rows[0], trump(s))) == (way == "high"),
    "The hand holds just this: {text}.": lambda s, text: (
        sorted(
            (name, sorted(r.named(cards))) for name, cards in re.findall(r"(?:^|, | and )(.+?) \((.+?)\)", text)
        )
        == sorted((name, sorted(cards)) for name, cards, _ in hand_melds(s))
    ),
    "{text}: {n} in all.": lambda s, text, n: (
        lists(text, [f"{points} for {name}" for name, _, points in hand_melds(s)]) and n == int(s.answer)
    ),
    "{card} is in no meld in this hand.": lambda s, card: all(card not in meld[1] for meld in hand_melds(s)),
    "You found {text}.": lambda s, text: lists(
        text, [title(name, points) for name, _, points in hand_melds(s)]
    ),
    "{card} would add no meld points.": lambda s, card: gain(s, card) == 0,
    "{card} would add {n} meld points.": lambda s, card, n: gain(s, card) == n,
    "Another card adds {n}.": lambda s, n: n in [gain(s, card) for card in s.rows[1]],
    "That card would add {n} points, so the cards that go with it are worth keeping.": lambda s, n: (
        n == gain(s, s.picked[0])
    ),
    "You needed only {card} for {text}.": waited_for,
    "Without {card}, you need two.": lambda s, card: card == s.moves[0],
    "And look what you have just drawn!": lambda s: (
        s.end.held[0].count(wanted := r.named(s.text)[0])
        > s.start.held[0].count(wanted) - (wanted == s.moves[0])
    ),
}


@cache
def fixed_wording():
    """The text in the lessons' source. A sentence found there whole is the same for every puzzle."""
    files = Path(cardkit.lessons.__file__).parent.rglob("*.py")
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8"))))
    return "\n".join(node.value for node in nodes if isinstance(node, ast.Constant) and type(node.value) is str)


@cache
def claim_in(sentence):
    for template, claim in CLAIMS.items():
        kinds = re.findall(r"{(\w+)}", template)
        pattern = re.sub(r"{(\w+)}", lambda kind: f"({PARTS[kind[1]][0]})", template)
        fixed = "{text}" in template and sentence in fixed_wording()
        if not fixed and (found := re.fullmatch(pattern, sentence)):
            return claim, [
                part and PARTS[kind][1](part) for kind, part in zip(kinds, found.groups(), strict=True)
            ]
    assert sentence in fixed_wording(), f"Nothing checks the sentence “{sentence}” Add it to CLAIMS."
    return None, []


def check_sentences(exercise, verdict, moves=(), answer="", **known):
    along = [exercise.start.position]
    for move in (*moves, *verdict.line):
        assert move in along[-1].moves()
        along.append(along[-1].after(move))
    said = SimpleNamespace(start=along[0], end=along[len(moves)], along=along[len(moves) :], **known)
    said.task, said.text, said.moves, said.answer = exercise.task, verdict.text, moves, answer
    said.rows = [cards for _, cards in getattr(said.start, "rows", ())]
    for sentence in re.split(r"(?<=[.?!]) |This is where it sticks: ", verdict.text):
        claim, parts = claim_in(sentence) if sentence else (None, [])
        assert not claim or claim(said, *parts), f"“{sentence}” is false after {moves or answer}"
