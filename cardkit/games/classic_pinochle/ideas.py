"""Classic Pinochle's ideas. Each counts in points, and the expert adds them up."""

from functools import lru_cache

from cardkit.cards import SUIT_NAMES, Card, Cards, read_card
from cardkit.coach.expert import Expert, Judgement, against, idea, in_favour
from cardkit.coach.explain import counted, listed
from cardkit.games.classic_pinochle.melds import NINE, Spread, can_show_nine, declarations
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
)
from cardkit.games.classic_pinochle.tricks import LAST_DRAW, playable
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.melds import dix
from cardkit.games.pinochle.tricks import beats, without

LESSON = "pinochle-family-table"
TIME_FOR_BOTH, ENOUGH_DRAWS = 4, 3
NINE_WAITING, LAST_CHANCE = 5, 15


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


def _best_plan(view: ClassicView, hand: Cards, spread: Spread) -> dict[str, int]:
    """Each meld's points. If there is time, nine tenths of those that it leaves possible are added."""
    terms = view.trump, view.terms.double_pinochle
    return {
        move: made.meld.points
        + (_chances(view) >= TIME_FOR_BOTH)
        * sum(later.meld.points * 9 // 10 for later in declarations(hand, made.spread, *terms).values())
        for move, made in ({} if view.has_melded else declarations(hand, spread, *terms)).items()
    }


@idea(
    "Meld in the right order",
    lesson=LESSON,
    step="classic-pinochle/melds-in-order",
    weight=1,
    mark="meld",
    ask=_ask_order,
)
def melds_in_order(view: ClassicView, move: str) -> Judgement | None:
    """Show the nine and make your biggest meld, but with four or more tricks left to meld in, start with one that it would spoil, such as the marriage before the run."""
    if not view.declaring:
        return None
    nine, plans = _nine(view), _best_plan(view, view.hand, view.spread)
    if move == "N":
        passed = [
            meld_title(view.declarations[each].meld) for each in sorted(plans, key=plans.__getitem__)[-1:]
        ]
        passed += [f"the nine of trump ({dix(view.trump).points} points)"] * _nine_waits(view)
        again = "until you win another trick" if _chances(view) else "for good"
        return (
            against(1 + max(plans.values(), default=0), f"Drawing now passes up {listed(passed)} {again}.")
            if passed
            else None
        )
    best = with_nine = max(plans.values(), default=0)
    if _nine_waits(view) and view.turned:
        swapped = _best_plan(view, (*without(view.hand, nine), view.turned), view.spread)
        with_nine = max(swapped.values(), default=0)
    if move == NINE:
        taken = f", and brings you {view.turned.label}" if view.turned and view.turned != nine else ""
        use = ", which you can meld at once" if with_nine > best else ""
        return in_favour(1, f"{nine.label} pays 10 without using up your one meld{taken}{use}.", (nine,))
    made = view.declarations[move]
    left = declarations(view.hand, made.spread, view.trump, view.terms.double_pinochle)
    others = {each: other.meld for each, other in view.declarations.items() if each != move}
    spoiled = [meld_title(meld) for each, meld in others.items() if each not in left]
    kept = [meld_title(meld) for each, meld in others.items() if each in left and _chances(view)]
    text = meld_title(made.meld).capitalize()
    if spoiled and _chances(view):
        text += f" now would rule out {listed(spoiled)}."
    elif kept:
        text += (
            f" now leaves {listed(kept)} to wait for another trick, which you may not win."
            if plans[move] < best
            else f" now still leaves {listed(kept)} for a later trick."
        )
    else:
        text += " is there to be scored." if _chances(view) else " would be your last meld."
    return Judgement(plans[move] - with_nine or 1, text, made.meld.cards)


@idea(
    "Win a trick to meld",
    lesson=LESSON,
    step="classic-pinochle/wins-to-meld",
    weight=1,
    mark="win",
    ask=_ask_win,
)
def wins_to_meld(view: ClassicView, move: str) -> Judgement | None:
    """When a meld is waiting, a trick is worth its points divided by the tricks left to meld in, and trick 12 is worth 15 more because it shuts out theirs."""
    if view.declaring or view.strict:
        return None
    card = read_card(move)
    if view.led:
        wins, how = beats(card, view.led, view.trump), f"{card.label} wins the trick"
    elif not higher_is_out(card, view):
        wins, how = True, f"{card.label} should win the trick, as no higher card of its suit is out"
    else:
        wins, how = card.suit == view.trump, f"{card.label} wins the trick unless they spend a higher trump"
    if not wins:
        return None
    spoiled, last = spoiled_by(card, view), _chances(view) == 1
    melds = [meld for meld in ready_melds(view) if meld not in spoiled][:1]
    nine = view.concealed.count(_nine(view)) > (card == _nine(view))
    gains = [f"you can make {meld_title(meld)}" for meld in melds]
    gains += [f"you can show {_nine(view).label} for 10"] * nine + ["they get no last chance to meld"] * last
    worth = sum(meld.points for meld in melds) // _chances(view) + NINE_WAITING * nine + LAST_CHANCE * last
    cards = (card, *(each for meld in melds for each in meld.cards))
    return in_favour(worth, f"{how}. Then {listed(gains)}.", cards) if worth else None


@idea(
    "Keep your meld cards",
    lesson=LESSON,
    step="classic-pinochle/keeps-meld-cards",
    weight=1,
    mark="keep",
    ask=_ask_melds,
)
def keeps_meld_cards(view: ClassicView, move: str) -> Judgement | None:
    """Keep the cards of a meld that you have not made: count all its points if it is ready, up to a fifth for each copy out if it lacks one card, and a twentieth if it lacks two."""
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
        trade = f", and can be traded for {view.turned.label}" if view.turned and view.turned != card else ""
        found.append(
            against(20 if trade else 10, f"{card.label} pays 10 when you win a trick{trade}.", (card,))
        )
    for meld, needed, missing in _known(view)[0]:
        worth = meld.points * view.unseen.count(missing[0]) * draws // 50
        if missing[1:]:
            worth = meld.points // 20 * (draws >= ENOUGH_DRAWS)
        if card in needed and worth:
            wanted = f"both {missing[0].label}" if len(set(missing)) < len(missing) else listed(missing)
            text = f"{card.label} is part of {meld_title(meld)}, for which you need only {wanted}."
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
    weight=5,
    mark="save",
    ask=_ask_later,
)
def saves_winners(view: ClassicView, move: str) -> Judgement | None:
    """Keep trumps and aces for the last twelve tricks: spending one costs you about 25 points for the ace or 10 of trump, 15 for another trump, 20 for a plain ace and 5 for a plain 10."""
    if view.declaring:
        return None
    card = read_card(move)
    when = "later" if view.strict else "in the last twelve tricks"
    if card.suit == view.trump and move[0] in "AT":
        return against(5, f"{card.label} is a top trump, which could win a rich trick {when}.", (card,))
    if card.suit == view.trump:
        return against(3, f"{card.label} is a trump, which could take an ace or a 10 {when}.", (card,))
    if move[0] == "A":
        return against(
            4,
            f"{card.label} could win a richer trick {'later' if view.strict else 'once they must follow suit'}.",
            (card,),
        )
    return (
        against(1, f"{card.label} is worth 10 points, so keep it for a trick that you win.", (card,))
        if move[0] == "T"
        else None
    )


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
    ours, theirs, trumps = (
        _in_suit(view.hand, card.suit),
        _in_suit(other, card.suit),
        _in_suit(other, view.trump),
    )
    suit = SUIT_NAMES[card.suit]
    if len(ours) <= len(theirs) or not trumps:
        return None
    if theirs:
        text = f"In {suit} you hold {len(ours)} cards to their {len(theirs)}, so they will run out and have to spend trumps."
        return in_favour(1, text, ours)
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
