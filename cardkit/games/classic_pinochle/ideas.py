"""Classic Pinochle's ideas. Each counts in points, and the expert adds them up."""

from functools import lru_cache

from cardkit.cards import SUIT_NAMES, Card, Cards, read_card
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import counted, listed
from cardkit.games.classic_pinochle.melds import NINE, can_show_nine, declarations
from cardkit.games.classic_pinochle.players import swing
from cardkit.games.classic_pinochle.tips import (
    Hope,
    higher_is_out,
    hopes,
    meld_title,
    other_hand,
    ready_melds,
    spoiled_by,
    useful_draws,
    wanted,
)
from cardkit.games.classic_pinochle.tricks import LAST_DRAW, playable
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import Meld, dix
from cardkit.games.pinochle.tricks import beats, without

LESSON = "pinochle-family-table"
TIME_FOR_BOTH, ENOUGH_DRAWS = 4, 3
NINE_WAITING, LAST_CHANCE, BIG_MELD = 5, 15, 100


def _chances(view: ClassicView) -> int:
    """The tricks not yet won after which a meld may be made."""
    return LAST_DRAW - len(view.tricks)


def _nine(view: ClassicView) -> Card:
    return dix(view.trump).cards[0]


def _nine_waits(view: ClassicView) -> bool:
    return can_show_nine(view.hand, view.spread, view.trump)


def _in_suit(cards: Cards, suit: str) -> Cards:
    return tuple(card for card in cards if card.suit == suit)


@lru_cache(maxsize=8)
def _known(view: ClassicView) -> tuple[list[Hope], Cards]:
    """The melds within two cards, and the other hand once it can be worked out."""
    return hopes(view, 2), other_hand(view) or ()


def _ask_order(view: ClassicView) -> str:
    if view.has_melded:
        return "You have made this trick's one meld. Is there anything else to score before you draw?"
    more = f"{counted(_chances(view), 'more trick')} to meld in" if _chances(view) else "no chance after this"
    return f"You may make one meld now, and have {more}. What can you score, and what would each choice leave?"


def _ask_trick(view: ClassicView) -> str:
    if view.led:
        return f"Their {view.led.label} is worth {view.terms.points[view.led]}. Who gets it, and what do you add to it?"
    return f"The other player must hold {listed(_known(view)[1])}. How would they answer each of your cards?"


def _ask_win(view: ClassicView) -> str:
    return f"This is trick {len(view.tricks) + 1}, and melding stops after trick {LAST_DRAW}. What would winning it let you do?"


def _ask_melds(view: ClassicView) -> str:
    return (
        f"There {'is' if _chances(view) == 1 else 'are'} {counted(_chances(view), 'trick')} left to meld in. "
        "Which melds do you hold, or nearly hold, and which cards do they need?"
    )


def _ask_later(view: ClassicView) -> str:
    return f"There are {2 * LAST_DRAW - len(view.tricks) - 1} tricks after this one. Which of your cards could win a rich one?"


def _plans(view: ClassicView, hand: Cards) -> dict[str, int]:
    """Each meld's points. If there is time, nine tenths of those that it leaves possible are added."""
    terms, plans = (view.trump, view.terms.double_pinochle), {}
    for move, made in ({} if view.has_melded else declarations(hand, view.spread, *terms)).items():
        later = declarations(hand, made.spread, *terms) if _chances(view) >= TIME_FOR_BOTH else {}
        plans[move] = made.meld.points + sum(each.meld.points for each in later.values()) * 9 // 10
    return plans


def _what_it_leaves(view: ClassicView, move: str, is_best: bool) -> str:
    made = view.declarations[move]
    title, points = meld_title(made.meld).capitalize(), made.meld.points
    left = declarations(view.hand, made.spread, view.trump, view.terms.double_pinochle)
    others = {each: other.meld for each, other in view.declarations.items() if each != move}
    spoiled = [meld_title(meld) for each, meld in others.items() if each not in left]
    kept = [meld_title(meld) for each, meld in others.items() if each in left]
    if not _chances(view):
        return f"{title} would be your last meld."
    if is_best and spoiled and _chances(view) < TIME_FOR_BOTH:
        return f"{title} is certain now, with only {counted(_chances(view), 'trick')} left to meld in."
    if is_best and spoiled:
        return f"{title} is worth giving up {listed(spoiled)} for."
    if spoiled:
        return f"{title} now would rule out {listed(spoiled)}."
    if is_best and kept:
        return f"{title} now still leaves {listed(kept)} for a later trick."
    if is_best:
        return f"{title} costs you nothing, as melded cards can still be played."
    if any(meld.points > points for meld in others.values()):
        return f"{title} first risks the bigger meld, as you may not win another trick."
    return f"{title} now would use up this trick's one meld."


def _threats(view: ClassicView) -> list[Meld]:
    """The big melds that the other player may hold, two or more of whose cards they have shown."""
    spread, hidden = view.spreads[1 - view.seat], view.other_known + view.unseen
    return [
        made.meld
        for made in declarations(hidden, spread, view.trump, view.terms.double_pinochle).values()
        if made.meld.points >= BIG_MELD and len(made.new) <= len(made.meld.cards) - 2
    ]


@idea(
    "Meld in the right order",
    lesson=LESSON,
    step="classic-pinochle/melds-in-order",
    weight=1,
    mark="order",
    ask=_ask_order,
)
def melds_in_order(view: ClassicView, move: str) -> Judgement | None:
    """Show the nine and make your biggest meld, unless that would spoil another and four or more tricks are left: then the marriage comes before the run."""
    if not view.declaring:
        return None
    nine, plans = _nine(view), _plans(view, view.hand)
    best = with_nine = max(plans.values(), default=0)
    if move == "N":
        passed = [meld_title(view.declarations[each].meld) for each in plans if plans[each] == best][:1]
        passed += ["the nine of trump (10 points)"] * _nine_waits(view)
        again = "until you win another trick" if _chances(view) else "for good"
        return against(1 + best, f"Drawing now passes up {listed(passed)} {again}.") if passed else None
    if _nine_waits(view) and view.turned:
        with_nine = max(_plans(view, (*without(view.hand, nine), view.turned)).values(), default=0)
    if move == NINE:
        taken = f", and brings you {view.turned.label}" if view.turned and view.turned != nine else ""
        use = ", which makes a better meld possible" * (with_nine > best)
        return in_favour(1, f"{nine.label} pays 10 and does not count as your one meld{taken}{use}.", (nine,))
    text = _what_it_leaves(view, move, plans[move] == with_nine)
    return Judgement(plans[move] - with_nine or 1, text, view.declarations[move].meld.cards)


@idea(
    "Win a trick to meld",
    lesson=LESSON,
    step="classic-pinochle/wins-to-meld",
    weight=1,
    mark="win",
    ask=_ask_win,
)
def wins_to_meld(view: ClassicView, move: str) -> Judgement | None:
    """Win a trick when a meld is waiting, all the more as the tricks run out, and win trick 12 to shut out their last meld."""
    if view.declaring or view.strict:
        return None
    card = read_card(move)
    trump, top = card.suit == view.trump, not higher_is_out(card, view)
    sure = beats(card, view.led, view.trump) if view.led else trump and top
    if sure:
        how = f"{card.label} wins the trick"
    elif view.led or not (trump or top):
        return None
    else:
        how = f"{card.label} wins the trick unless they {'spend a higher trump' if trump else 'trump it'}"
    spoiled, gains = spoiled_by(card, view), {}
    melds = [meld for meld in ready_melds(view) if meld not in spoiled][:1]
    for meld in melds:
        gains[f"you can make {meld_title(meld)}"] = meld.points // _chances(view)
    if view.concealed.count(_nine(view)) > (card == _nine(view)):
        gains[f"you can show {_nine(view).label} for 10"] = NINE_WAITING
    if sure and _chances(view) <= 2 and (threats := _threats(view)):
        gains[f"they cannot declare {meld_title(threats[-1])}, which they may hold"] = threats[-1].points // 5
    elif _chances(view) == 1:
        gains["they get no last chance to meld"] = LAST_CHANCE
    cards = (card, *(each for meld in melds for each in meld.cards))
    return in_favour(sum(gains.values()), f"{how}. Then {listed(gains)}.", cards) if gains else None


@idea(
    "Keep your meld cards",
    lesson=LESSON,
    step="classic-pinochle/keeps-meld-cards",
    weight=1,
    mark="keep",
    ask=_ask_melds,
)
def keeps_meld_cards(view: ClassicView, move: str) -> Judgement | None:
    """Keep the cards of a meld that is ready or lacks one card, and early on, those of a big meld that lacks two."""
    if view.declaring or view.strict:
        return None
    card, draws = read_card(move), useful_draws(view)
    if view.led and not draws and not beats(card, view.led, view.trump):
        return None  # with trick 12 lost, no meld can be made
    found = [
        against(
            meld.points, f"{card.label} is part of {meld_title(meld)}, which needs only a trick.", meld.cards
        )
        for meld in spoiled_by(card, view)
    ]
    if card == _nine(view) and view.hand.count(card) == view.concealed.count(card):
        swap = f", and can be swapped for {view.turned.label}" if view.turned and view.turned != card else ""
        found.append(against(20 if swap else 10, f"{card.label} pays 10 when you win a trick{swap}.", (card,)))
    for meld, needed, missing in _known(view)[0]:
        worth = meld.points * view.unseen.count(missing[0]) * draws // 50
        if missing[1:]:
            worth = meld.points // 20 * (draws >= ENOUGH_DRAWS)
        if card in needed and worth:
            text = (
                f"{card.label} is part of {meld_title(meld)}, for which you need only {wanted(missing, view)}."
            )
            found.append(against(worth, text, needed))
    if not found:
        return None
    return min(found, key=lambda each: each.amount)._replace(amount=sum(each.amount for each in found))


@idea(
    "Count the trick",
    lesson=LESSON,
    step="classic-pinochle/counts-the-trick",
    weight=1,
    mark="count",
    ask=_ask_trick,
)
def counts_the_trick(view: ClassicView, move: str) -> Judgement | None:
    """Add up the points that the trick wins or loses you, working out the reply once the draw pile is gone."""
    if view.declaring or not (view.led or view.strict):
        return None
    card = read_card(move)
    if led := view.led:
        points = swing(card, led, view)
        text = f"{card.label} takes {led.label}, for {points} points."
        if not beats(card, led, view.trump):
            text = f"{card.label} loses the trick, and gives away {-points or 'no'} points."
        return Judgement(points, text, (led, card))
    replies = playable(_known(view)[1], card, view.trump, True)
    reply = max(replies, key=lambda each: (swing(each, card, view), beats(each, card, view.trump)))
    points = -swing(reply, card, view)
    text = f"Nothing that they may play beats {card.label}, so it wins at least {points} points."
    if beats(reply, card, view.trump):
        text = f"Their {reply.label} would take {card.label}, for {-points} points."
    return Judgement(points, text, (card,), (move, reply))


@idea(
    "Save your winners",
    lesson=LESSON,
    step="classic-pinochle/saves-winners",
    weight=1,
    mark="save",
    ask=_ask_later,
)
def saves_winners(view: ClassicView, move: str) -> Judgement | None:
    """Keep trumps and aces for the last twelve tricks: a top trump is worth about 25 points to keep, a plain ace 20, a small trump 15 and a plain 10 about 5."""
    if view.declaring:
        return None
    card, when = read_card(move), "later" if view.strict else "in the last twelve tricks"
    if card.suit == view.trump:
        worth, use = (
            (25, "a top trump") if move[0] in "AT" else (15, f"a small trump that could catch a 10 {when}")
        )
    elif move[0] in "AT":
        worth, use = (20, f"which could win a richer trick {when}") if move[0] == "A" else (5, "a plain 10")
    else:
        return None
    return against(worth, f"Spending {card.label}, {use}, usually costs about {worth} points.", (card,))


@idea(
    "Lead from a long suit",
    lesson=LESSON,
    step="classic-pinochle/leads-long-suit",
    weight=2,
    mark="lead",
    ask=lambda view: (
        f"It is your lead to trick {len(view.tricks) + 1}. In which plain suit do you hold the most cards?"
    ),
)
def leads_long_suit(view: ClassicView, move: str) -> Judgement | None:
    """While you still draw, lead from your longest plain suit, but not its ace: the more of it you hold, the less they have to beat it with."""
    if view.declaring or view.led or view.strict or move[0] == "A" or move[1] == view.trump:
        return None
    card = read_card(move)
    held = _in_suit(view.hand, card.suit)
    text = (
        f"{card.label} is one of your {len(held)} {SUIT_NAMES[card.suit]}."
        if held[1:]
        else f"{card.label} is the only card that you hold in {SUIT_NAMES[card.suit]}."
    )
    return in_favour(len(held), text, held)


@idea(
    "Make them trump",
    lesson=LESSON,
    step="classic-pinochle/forces-trumps",
    weight=20,
    mark="lead",
    ask=lambda view: (
        f"The other player must hold {listed(_known(view)[1])}. Which suit will they run out of before you do?"
    ),
)
def forces_trumps(view: ClassicView, move: str) -> Judgement | None:
    """Once the draw pile is gone, lead a plain suit in which you hold more cards than they do, and best of all a cheap card that they must trump."""
    if view.led or not view.strict or move[1] == view.trump:
        return None
    card, other = read_card(move), _known(view)[1]
    ours, theirs = _in_suit(view.hand, card.suit), _in_suit(other, card.suit)
    suit, trumps = SUIT_NAMES[card.suit], _in_suit(other, view.trump)
    if len(ours) <= len(theirs):
        return None
    if theirs or not trumps:
        then = "they must spend trumps" if trumps else "yours all win"
        return in_favour(
            1, f"In {suit} you hold {len(ours)} to their {len(theirs)}, and with theirs gone {then}.", ours
        )
    cheap = move[0] not in "AT"
    text = (
        f"They have no {suit}, so they must spend a trump on {card.label}{', and get little for it' * cheap}."
    )
    return in_favour(1 + cheap, text, (card,), (move, trumps[-1]))


EXPERT = Expert(
    (
        keeps_meld_cards,
        wins_to_meld,
        melds_in_order,
        counts_the_trick,
        saves_winners,
        forces_trumps,
        leads_long_suit,
    )
)


def forgetful(view: ClassicView, moves: list[str]) -> str | None:
    """The expert's move if a trick led to no meld, where that makes a difference."""
    move = EXPERT.without(wins_to_meld)(view, moves)
    return None if move == EXPERT(view, moves) else move
