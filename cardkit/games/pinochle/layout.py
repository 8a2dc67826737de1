"""Pinochle's table: the other hand at the top, the trick in the middle, and your own hand at the bottom."""

from typing import Protocol

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, UNSEEN, Card, Cards, labels
from cardkit.drawing.layout import Layout, Point, Seating, Spot
from cardkit.games.pinochle.view import TRICKS, Melded, PinochleView

DRAW_PILE = (25, 250)
OTHER_Y, OWN_Y = 20, 490
HAND_STEP = 73


class Taken(Protocol):
    """A finished trick, under either rules."""

    @property
    def leader(self) -> int: ...
    @property
    def winner(self) -> int: ...
    @property
    def led(self) -> Card: ...
    @property
    def reply(self) -> Card: ...
    @property
    def points(self) -> int: ...


def layout(view: PinochleView, seating: Seating) -> Layout:
    names = seating.names if view.seat == 0 else seating.names[::-1]
    hand = view.hand if seating.order is None else seating.order
    own = _own_hand(hand)
    laid = Layout(
        800,
        650,
        [*_other_hand(view, seating), *_draw_pile(view), *_tricks(view, seating, names), *own],
        figures={
            "Hand": f"{view.hand_number} of {view.hands}",
            "Trick": f"{min(len(view.tricks) + 1, TRICKS)} of {TRICKS}",
            "Trump": f"{SUIT_SYMBOLS[view.trump]} {SUIT_NAMES[view.trump]}",
        },
        keys={"ArrowLeft": "cursor -1", "ArrowRight": "cursor 1", "Enter": "choose now", "N": "play N"},
        key_help="← and → move the highlight, and Enter plays that card. M picks it up: ← → and Enter put it "
        "elsewhere in your hand, and Delete cancels. S sorts your hand. N or Enter deals the next hand. "
        "Home redraws the table.",
        cursor=[spot.id for spot in own],
        arrangeable=UNSEEN not in hand,
        prompt=_prompt(view, names),
        news=_news(view, names),
        scores=[["", "Grand total", "Melds", "Tricks"]],
        log=[announce(melded, names) for melded in reversed(view.melds)],
        log_title="Melds this hand",
        sheet=[["", "Melds", "Tricks", "This hand"]],
    )
    for seat in (1 - view.seat, view.seat):
        figures = view.grand_totals[seat], view.meld_points[seat], view.trick_points[seat]
        laid.scores.append([names[seat], *map(str, figures)])
        laid.sheet.append([names[seat], *map(str, (*figures[1:], view.hand_points[seat]))])
    theirs = next(spot for spot in laid.spots if spot.id == "theirs")
    if theirs.cards and seating.played_from is not None:
        whence = f"was {ordinal(seating.played_from + 1)} from the left"
        theirs.name += f", {whence}"
        laid.captions.append((whence, theirs.x - 62, theirs.y - 10))
    if view.hand_over and view.hand_number < view.hands:
        laid.keys["Enter"] = "play N"
        laid.buttons = {"Next hand": "N"}
    elif view.hand_over:
        best, worst = max(view.grand_totals), min(view.grand_totals)
        result = (
            "The match is drawn" if best == worst else f"{names[view.grand_totals.index(best)]} won the match"
        )
        laid.outcome = f"{result}, {best} to {worst}."
    return laid


def ordinal(place: int) -> str:
    return {1: "1st", 2: "2nd", 3: "3rd"}.get(place, f"{place}th")


def _hand_x(place: int, count: int) -> float:
    return 350 + HAND_STEP * (place - (count - 1) / 2)


def _own_hand(hand: Cards) -> list[Spot]:
    spots = []
    for place, card in enumerate(hand):
        spot = Spot(
            f"hand-{place}", f"Card {place + 1}", _hand_x(place, len(hand)), OWN_Y, (card,), origin=DRAW_PILE
        )
        if card is not UNSEEN:
            spot.moves = {"mine": card, "theirs": card, spot.id: card}
        spots.append(spot)
    return spots


def _other_hand(view: PinochleView, seating: Seating) -> list[Spot]:
    hand = seating.other_hand or (UNSEEN,) * view.other_count
    return [
        Spot(
            f"other-{place}",
            f"{seating.names[1]}, card {place + 1}",
            _hand_x(place, len(hand)),
            OTHER_Y,
            (card,),
            note="new" * (place == seating.drawn_to),
            origin=DRAW_PILE,
            refusal="That is the other player's hand.",
        )
        for place, card in enumerate(hand)
    ]


def _draw_pile(view: PinochleView) -> list[Spot]:
    automatic = "Cards are drawn for you after each trick. The turned-up card sets trump, and is drawn last."
    return [
        Spot(
            "draw",
            "Draw pile",
            *DRAW_PILE,
            (UNSEEN,) * view.draw_count,
            label=f"Draw {view.draw_count}",
            refusal=automatic,
        ),
        Spot(
            "turned",
            "Turned-up card",
            137,
            250,
            (view.turned,) if view.turned else (),
            label="Trump",
            empty=SUIT_SYMBOLS[view.trump],
            refusal=automatic,
        ),
    ]


def _tricks(view: PinochleView, seating: Seating, names: tuple[str, str]) -> list[Spot]:
    """The trick on the table, which stays until the next lead, and the one before it."""
    finished = list(view.tricks)
    played: dict[int, Cards] = {0: (), 1: ()}
    winner = None
    if view.led:
        played[1 - view.turn] = (view.led,)
    elif finished:
        trick = finished.pop()
        played, winner = {trick.leader: (trick.led,), 1 - trick.leader: (trick.reply,)}, trick.winner

    def place(name: str, seat: int, at: Point, origin: Point) -> Spot:
        label = f"wins {view.tricks[-1].points}" if seat == winner else ""
        return Spot(name, f"Trick, {names[seat]}", *at, played[seat], label=label, origin=origin)

    came_from = 350 if seating.played_from is None else _hand_x(seating.played_from, view.other_count + 1)
    spots = [
        place("theirs", 1 - view.seat, (325, 225), (came_from, OTHER_Y)),
        place("mine", view.seat, (440, 275), (350, OWN_Y)),
    ]
    if finished:
        last = finished[-1]
        spots.insert(
            0, Spot("last", "Last trick", 640, 250, (last.led, last.reply), across=32, label="Last trick")
        )
    return spots


def _prompt(view: PinochleView, names: tuple[str, str]) -> str:
    if view.hand_over:
        points = view.hand_points
        return f"Hand {view.hand_number} is over. {names[0]}: {points[0]}. {names[1]}: {points[1]}."
    if view.turn != view.seat or UNSEEN in view.hand:
        return f"{names[view.turn]} to play."
    if not view.led:
        return "Your lead: play any card."
    suit = SUIT_NAMES[view.led.suit]
    if any(card.suit == view.led.suit for card in view.hand):
        return f"Your turn: follow suit with one of your {suit}."
    return f"Your turn: you have no {suit}, so play any card."


def _news(view: PinochleView, names: tuple[str, str]) -> list[str]:
    """Melds stay up until the next trick is over, however quickly its lead comes."""
    melds = [announce(melded, names) for melded in view.melds if melded.trick == len(view.tricks)]
    if view.led:
        return [*melds, f"{names[1 - view.turn]} led {view.led.label}."]
    return [taken(view.tricks[-1], view.trump, names), *melds] if view.tricks else melds


def taken(trick: Taken, trump: str, names: tuple[str, str]) -> str:
    winning, losing = (trick.led, trick.reply) if trick.winner == trick.leader else (trick.reply, trick.led)
    if winning == losing:
        why = f"of two {winning.label}, the first wins"
    elif winning.suit == losing.suit:
        why = f"{winning.label} beats {losing.label}"
    else:
        why = f"{winning.label} is trump" if winning.suit == trump else f"{losing.label} did not follow suit"
    return f"{names[trick.winner]} took the trick for {trick.points} points: {why}."


def announce(melded: Melded, names: tuple[str, str]) -> str:
    meld = melded.meld
    swap = f", and swapped it for {melded.took.label}" if melded.took else ""
    return f"{names[melded.seat]} scored {meld.points} for {meld.name} ({labels(meld.cards)}){swap}."
