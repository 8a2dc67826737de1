"""Classic Pinochle's table: each player's melds lie between their hand and the trick."""

from collections import Counter
from functools import partial

from cardkit.cards import SUIT_NAMES, SUIT_SYMBOLS, UNSEEN, Card, Cards
from cardkit.drawing.art import WIDTH
from cardkit.drawing.layout import Gathering, Layout, Point, Seating, Spot
from cardkit.games.classic_pinochle import table_talk
from cardkit.games.classic_pinochle.melds import NINE, Laid, concealed
from cardkit.games.classic_pinochle.picking import move_for
from cardkit.games.classic_pinochle.table_talk import Names
from cardkit.games.classic_pinochle.tricks import LAST_DRAW
from cardkit.games.classic_pinochle.view import ClassicView
from cardkit.games.pinochle.layout import announce, ordinal
from cardkit.games.pinochle.melds import dix
from cardkit.games.pinochle.view import TRICKS

TABLE_WIDTH, TABLE_HEIGHT, EDGE = 800, 704, 8
OTHER_Y, OTHER_MELDS_Y, TRICK_Y, MELDS_Y, OWN_Y = 10, 36, 214, 406, 556
DRAW_PILE = (25, TRICK_Y)
OWN_STEP, OTHER_STEP = 73, 52
MELDS_X, MELDS_GAP = 137, 40
KEY_HELP = (
    "← and → move the highlight through your hand and your melds, and Enter plays that card. When you have won "
    "a trick, Enter picks the card instead, and D declares the picked cards; or 1 to 8 takes a meld from the "
    "list, and 9 shows the nine of trump. N draws, or deals the next hand. M picks a card up: ← → and Enter put "
    "it elsewhere in your hand, and Delete cancels. S sorts your hand. Home redraws the table."
)


def layout(view: ClassicView, seating: Seating) -> Layout:
    names = seating.names if view.seat == 0 else seating.names[::-1]
    hand, melds = _own_hand(view, seating), _own_melds(view, names)
    other_hand, other_melds = _other_cards(view, seating)
    middle = [*_draw_pile(view, names), *_tricks(view, seating, names)]
    laid = Layout(
        TABLE_WIDTH,
        TABLE_HEIGHT,
        [*other_hand, *other_melds, *middle, *melds, *hand],
        figures={
            "Hand": f"{view.hand_number} of {view.terms.hands}" if view.terms.hands else f"{view.hand_number}",
            "Trick": f"{min(len(view.tricks) + (not view.declaring), TRICKS)} of {TRICKS}",
            "Trump": f"{SUIT_SYMBOLS[view.trump]} {SUIT_NAMES[view.trump]}",
        },
        keys={"ArrowLeft": "cursor -1", "ArrowRight": "cursor 1", "Enter": "choose now", "N": "play N"},
        key_help=KEY_HELP,
        cursor=[spot.id for spot in (*hand, *melds)],
        arrangeable=UNSEEN not in view.hand,
        prompt=table_talk.prompt(view, names),
        news=table_talk.news(view, names),
        outcome=table_talk.outcome(view, names),
        log=[announce(melded, names) for melded in reversed(view.melds)],
        log_title="Melds this hand",
    )
    _caption(laid, view, seating, other_melds)
    _keep_score(laid, view, names)
    if view.hand_over and not view.match_over:
        laid.keys["Enter"], laid.buttons = "play N", {"Next hand": "N"}
    elif view.turned and laid.arrangeable:
        _offer_melds(laid, view, view.turned)
    return laid


def _row(count: int, widest: float, left: float = EDGE) -> list[float]:
    """Where each card of a row lies, closed up to fit the table."""
    step = min(widest, (TABLE_WIDTH - EDGE - left - WIDTH) // max(1, count - 1))
    return [left + step * place for place in range(count)]


def _centred(row: list[float]) -> list[float]:
    return [x + (TABLE_WIDTH - WIDTH - row[0] - row[-1]) // 2 for x in row]


def _playable(spot: Spot) -> Spot:
    if (card := spot.cards[0]) is not UNSEEN:
        spot.moves, spot.obvious = {"mine": card, "theirs": card, spot.id: card}, [card]
    return spot


def _own_hand(view: ClassicView, seating: Seating) -> list[Spot]:
    hand = _in_order(view.concealed, seating.order or ())
    spots = [
        _playable(Spot(f"hand-{place}", "In hand", x, OWN_Y, (card,), origin=DRAW_PILE))
        for place, (card, x) in enumerate(zip(hand, _centred(_row(len(hand), OWN_STEP)), strict=True))
    ]
    nine = dix(view.trump).cards
    for spot in spots:
        if spot.cards == nine and view.turned and view.turned not in nine:
            spot.moves["turned"] = NINE
    return spots


def _in_order(cards: Cards, order: Cards) -> Cards:
    """As they were arranged, and any others last."""
    left, kept = Counter(cards), []
    for card in (*order, *cards):
        if left[card]:
            left[card] -= 1
            kept.append(card)
    return tuple(kept)


def _meld_name(laid: Laid, owner: str) -> str:
    return f"Melded by {'you' if owner == 'You' else owner} ({', '.join(meld.name for meld in laid.served)})"


def _own_melds(view: ClassicView, names: Names) -> list[Spot]:
    row = _row(len(view.spread), OWN_STEP, MELDS_X)
    return [
        _playable(Spot(f"meld-{place}", _meld_name(laid, names[view.seat]), x, MELDS_Y, (laid.card,)))
        for place, (laid, x) in enumerate(zip(view.spread, row, strict=True))
    ]


def _other_row(held: int, melded: int) -> list[float]:
    """The other player's hand, then a gap, then their melds."""
    gap = (WIDTH - OTHER_STEP + MELDS_GAP) * bool(held and melded)
    return _centred([OTHER_STEP * place + gap * (place >= held) for place in range(held + melded)])


def _other_cards(view: ClassicView, seating: Seating) -> tuple[list[Spot], list[Spot]]:
    spread, owner = view.spreads[1 - view.seat], seating.names[1]
    hand = (UNSEEN,) * (view.other_count - len(spread))
    if seating.other_hand:
        hand = concealed(seating.other_hand, spread)
    row = _other_row(len(hand), len(spread))
    held = [
        Spot(
            f"other-{place}",
            f"{owner}, card {place + 1}",
            row[place],
            OTHER_Y,
            (card,),
            note="new" * (place == seating.drawn_to),
            origin=DRAW_PILE,
            refusal="That is the other player's hand.",
        )
        for place, card in enumerate(hand)
    ]
    melded = [
        Spot(
            f"shown-{place}",
            _meld_name(laid, owner),
            row[len(hand) + place],
            OTHER_MELDS_Y,
            (laid.card,),
            origin=(row[0], OTHER_Y),
            refusal="The other player has melded that card, and can still play it.",
        )
        for place, laid in enumerate(spread)
    ]
    return held, melded


def _showing_draws(view: ClassicView) -> bool:
    return bool(view.last_draws) and len(view.tricks) == LAST_DRAW


def _draw_pile(view: ClassicView, names: Names) -> list[Spot]:
    """The last two cards drawn stay in its place for one trick."""
    if _showing_draws(view):
        winner = view.tricks[-1].winner
        return [
            Spot(
                f"drew-{seat}",
                f"Last draw, {names[seat]}",
                x,
                TRICK_Y,
                (card,),
                label=names[seat] if len(names[seat]) < 9 else f"{names[seat][:6]}…",
                refusal="This only shows what was drawn. The card itself is in its owner's hand.",
            )
            for seat, card, x in zip(
                (winner, 1 - winner), view.last_draws, (DRAW_PILE[0], MELDS_X), strict=True
            )
        ]
    pile = Spot("draw", "Draw pile", *DRAW_PILE, (UNSEEN,) * view.draw_count, label=f"Draw {view.draw_count}")
    pile.refusal = "The winner of each of the first twelve tricks may meld, and then both players draw."
    turned = Spot(
        "turned",
        "Turned-up card",
        MELDS_X,
        TRICK_Y,
        (view.turned,) if view.turned else (),
        label="Trump",
        empty=SUIT_SYMBOLS[view.trump],
        refusal="The turned-up card sets trump, and is drawn last. Win a trick to swap the nine of trump for it.",
    )
    return [pile, turned]


def _tricks(view: ClassicView, seating: Seating, names: Names) -> list[Spot]:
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

    melded = len(view.spreads[1 - view.seat])
    row = _other_row(view.other_count - melded + 1, melded)
    came_from = 350 if seating.played_from is None else row[min(seating.played_from, len(row) - 1)]
    spots = [
        place("theirs", 1 - view.seat, (325, TRICK_Y), (came_from, OTHER_Y)),
        place("mine", view.seat, (440, TRICK_Y + 12), (350, OWN_Y)),
    ]
    if finished:
        cards = finished[-1].led, finished[-1].reply
        spots.insert(0, Spot("last", "Last trick", 640, TRICK_Y, cards, across=32, label="Last trick"))
    return spots


def _caption(laid: Layout, view: ClassicView, seating: Seating, other_melds: list[Spot]) -> None:
    if view.spread:
        laid.captions.append(("Melds", 50, MELDS_Y + 78))
    if other_melds:
        laid.captions.append(("Melds", other_melds[0].x + 4, OTHER_MELDS_Y - 10))
    if _showing_draws(view):
        laid.captions.append(("Last draws", 70, TRICK_Y - 10))
    if view.strict and not view.hand_over:
        laid.captions.append(("No more draws: follow suit, or else trump.", 175, MELDS_Y + 62))
        laid.captions.append(("Beat a led trump if you can.", 252, MELDS_Y + 94))
    theirs = next(spot for spot in laid.spots if spot.id == "theirs")
    if theirs.cards and (whence := _whence(view, seating)):
        theirs.name += f", {whence}"
        laid.captions.append((whence, theirs.x - 62, theirs.y - 10))


def _whence(view: ClassicView, seating: Seating) -> str:
    """Where the other player's card in the trick came from."""
    from_table = view.led_from_table
    if not view.led:
        trick = view.tricks[-1]
        from_table = trick.reply_from_table if trick.leader == view.seat else trick.led_from_table
    if from_table:
        return "was among the melds"
    return "" if seating.played_from is None else f"was {ordinal(seating.played_from + 1)} from the left"


def _keep_score(laid: Layout, view: ClassicView, names: Names) -> None:
    laid.scores, laid.sheet = [["", "Total", "Melds", "Tricks"]], [["", "Melds", "Tricks", "This hand"]]
    seats = 1 - view.seat, view.seat
    for seat in seats:
        figures = view.totals[seat], view.meld_points[seat], view.trick_points[seat]
        laid.scores.append([names[seat], *map(str, figures)])
        laid.sheet.append([names[seat], *map(str, (*figures[1:], view.hand_points[seat]))])
    if target := view.target:
        to_go = f"To {target}", *(str(max(0, target - view.totals[seat])) for seat in seats)
        for row, cell in zip(laid.scores, to_go, strict=True):
            row.append(cell)
        laid.race = [min(1, view.totals[seat] / target) for seat in seats]


def _offer_melds(laid: Layout, view: ClassicView, turned: Card) -> None:
    """Two buttons stay for as long as there is a draw pile, so that the others keep still."""
    moves = view.moves() if view.declaring else []
    laid.gathering = Gathering("Meld picked", "D", partial(move_for, view) if moves else None)
    laid.buttons = {"Draw": "N"}
    melds = {move: made.meld for move, made in view.declarations.items() if move in moves}
    for number, move in enumerate(sorted(melds, key=lambda move: -melds[move].points), 1):
        laid.buttons[table_talk.offer(melds[move])] = move
        if number < 9:
            laid.keys[str(number)] = f"play {move}"
    laid.keys["9"] = f"play {NINE}"
    if NINE in moves:
        laid.buttons[table_talk.offer_nine(view.trump, turned)] = NINE
