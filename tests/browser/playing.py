"""Making a move in a browser, as a person would."""

from itertools import count

import cardkit
from cardkit.coach.players import play_out

HURRY = """const wait = setTimeout;
window.setTimeout = (job, ms, ...rest) => wait(job, [450, 1500, 3000].includes(ms) ? 1 : ms, ...rest);"""
"""Cuts the computer's pauses, which only one test is about."""
KNOWN_NOTATIONS = "betsy-ross", "corner-card", "pyramid", "sir-tommy"
"""The games whose moves `spots_for` works out without asking the layout."""


def winning_deal(name, rules):
    """The first deal that the tips win, and the game as they played it."""
    games = (play_out(cardkit.new_game(name, deal=deal, rules=rules), "tips") for deal in count(1))
    return next(game for game in games if game.status == "won" and len(game.moves) < 150)


def spots_for(tab, position, move):
    """Where a patience move is made, worked out from the rules' notation."""
    if move == "R" or (move == "N" and position.name == "sir-tommy"):
        return ["stock"]
    if position.name == "klondike":
        if move == "N":
            return ["stock"]
        card = position.run(move)[0]
        return [f"{tab.spot_of(card)} {card}", f"f{card.suit.lower()}" if move[1] == "F" else f"c{move[1]}"]
    if move in ("N", "DT"):
        return ["stock", "waste"]
    if position.name == "pyramid":
        return [tab.spot_of(card) for card in move.split("+")]
    if position.name == "betsy-ross":
        return ["waste" if move[0] == "W" else "stock", f"f{move[-1]}"]
    if position.name == "corner-card":
        card = next(card for card, source in position.tops.items() if source == move[0])
        return [tab.spot_of(card), f"f{card.suit.lower()}" if move[1] == "F" else f"p{move[1]}"]
    if len(move) == 1:
        return [tab.spot_of(position.hand), f"p{move}"]
    return ["stock" if move[0] == "F" else f"p{move[0]}", f"f{move[1]}"]


def by_pointer(tab, position, move):
    spots = spots_for(tab, position, move)
    if position.name == "pyramid" and move == "N":
        tab.button("To the waste")
    elif len(spots) == 2 and len(position.stock) % 3 == 0:
        tab.drag(*spots)
    else:
        tab.click(*spots)


def cursor_to(tab, card, key):
    for _ in range(12):
        if tab.board.locator(f'.ck-cursor[data-card="{card}"]').count():
            return
        tab.page.keyboard.press(key)
    raise AssertionError(f"the cursor never reached {card}")


def by_keyboard(tab, position, move):
    if "+" in move:
        for card in move.split("+"):
            cursor_to(tab, card, "Space")
            tab.press("Enter")
    elif not getattr(position, "one_per_pile", position.name != "calculation") and move[:-1].isdigit():
        tab.press("w", *move)
    elif position.name == "klondike" and move[0] in "CDHS":
        tab.press("f", *move.lower())
    else:
        tab.press(*move.lower())


def playable_card(tab):
    """Wait for this tab's turn at Pinochle, and name a card that may be played."""
    tab.page.wait_for_function(
        "() => document.querySelector('.ck-prompt').textContent.startsWith('Your')", polling=10
    )
    return (
        tab.settle()
        .board.locator('[data-spot^="hand"][data-card]:not(.ck-barred)')
        .last.get_attribute("data-card")
    )


def card_by_pointer(tab, card):
    spot = tab.board.locator(f'[data-spot^="hand"][data-card="{card}"]').last.get_attribute("data-spot")
    [lambda: tab.double_click(spot), lambda: tab.click(spot, "mine"), lambda: tab.drag(spot, "mine")][
        int(spot[-1]) % 3
    ]()


def card_by_keyboard(tab, card):
    cursor_to(tab, card, "ArrowLeft")
    tab.press("Enter")
