"""A search for a win with no redeal. After each card is turned, it keeps only the most promising positions.

Hard deals are won by holding cards back for others to rest on, so a card that might be of such use is scored only
to make way for the talon's top card. The search leaves moves out, and so it never proves a loss.

A position is a row: the set of cards in each pile, in the talon and in the corners, and the number of its record.
A record holds the one before it, and the acts between them as base-16 digits.
"""

import numpy as np

from cardkit.coach.accelerator import note
from cardkit.coach.compiled import NEW, Ints, add, count, kernel, lowest, mix, new_set
from cardkit.games.corner_card.deadlines import (
    ANY,
    LEFT,
    LENGTH,
    PACK,
    appraise,
    can_wait,
    in_reach,
    matching,
    order_of,
    piles_needed,
)
from cardkit.games.corner_card.kernels import CORNER, STOCK, TALON
from cardkit.games.corner_card.playouts import step
from cardkit.games.corner_card.room import EVERY_SUIT, bits
from cardkit.games.corner_card.rules import CornerCard

SCORED, RECORD, ROW = 6, 7, 8
SCORE, TIDY, LIFT, TURN, SETTLE = 1, 7, 8, 13, 14
"""The acts. SCORE is followed by one for each pile and the talon, and LIFT by one for each pile."""
WIDTHS = 64, 512, 4_096, 32_768
WAYS, DEARER, LOG = 40, 4_096, 4_000
"""How many ways to make room are tried, a cost that no position reaches, and room for a game's steps."""


def find_win(position: CornerCard, budget: int) -> list[int] | None:
    """The steps of a win, from ever wider searches that look at no more than so many positions in all."""
    piles = (*position.cross, position.waste, sum(position.foundations, ()))
    start = np.array([*(bits(position, pile) for pile in piles), 0], np.int64)
    order, turned, log = order_of(position), len(position.waste), np.zeros(LOG, np.int64)
    for width in WIDTHS:
        rows = 16 * width + 2_000
        records = np.empty((min(budget, 52 * rows) + rows, 2), np.int64)
        last, budget, narrow = sweep(start, order, turned, width, budget, new_set(rows), records)
        if last:
            acts = ""
            while last:
                last, acts = records[last, 0], f"{records[last, 1]:x}{acts}"
            for each in (int(digit, 16) for digit in acts):
                turned += each == TURN
                act(start, order, turned, each, log)
            return list(log[1 : log[0] + 1].tolist())
        if budget <= 0 or not narrow:
            break
    return None


@kernel
def fits(card: int, pile: int, any_suit: bool) -> bool:
    return (pile & -pile) >> (card & ~3) + 4 & matching(card, any_suit) != 0


@kernel
def needed(scored: int, card: int) -> bool:
    return (scored << 4 | EVERY_SUIT) >> card & 1 != 0


@kernel
def top(row: Ints, order: Ints, turned: int, pile: int) -> int:
    """Of a pile, or the talon, that is not empty."""
    if pile != TALON:
        return lowest(row[pile])
    while not row[TALON] >> order[turned - 1] & 1:
        turned -= 1
    return int(order[turned - 1])


@kernel
def spaces(row: Ints) -> int:
    return int((row[0] == 0) + (row[1] == 0) + (row[2] == 0) + (row[3] == 0) + (row[4] == 0))


@kernel
def tidy(row: Ints, any_suit: bool, log: Ints) -> bool:
    """As in the trial games: move a run, if that makes a space or uncovers a card that can score."""
    longest = 1 << spaces(row)
    for pile in range(TALON):
        rest, length = row[pile], 1
        while rest and length <= longest:
            card, rest = lowest(rest), rest & rest - 1
            if not rest or needed(row[SCORED], lowest(rest)):
                target = -1
                for other in range(TALON):
                    parks = row[other] == 0 and target < 0 and rest != 0 and 2 * length <= longest
                    if parks or (other != pile and fits(card, row[other], any_suit)):
                        target = other
                if target >= 0:
                    row[target] |= row[pile] ^ rest
                    row[pile] = rest
                    note(log, step(length, pile, target))
                    return True
            length += 1
    return False


@kernel
def carry(row: Ints, card: int, source: int, target: int, log: Ints) -> None:
    row[source] ^= 1 << card
    row[SCORED if target == CORNER else target] |= 1 << card
    if card >= 4:  # a base card moves by itself
        note(log, step(1, source, target))


@kernel
def act(row: Ints, order: Ints, turned: int, what: int, log: Ints) -> bool:
    """Do it, unless it is a TIDY with nothing to do. After a LIFT, TURN or SETTLE, score what will not be missed."""
    any_suit = order[ANY] != 0
    if what == TIDY:
        return tidy(row, any_suit, log)
    if what < TIDY:
        carry(row, top(row, order, turned, what - SCORE), what - SCORE, CORNER, log)
        return True
    if what < TURN:
        carry(row, top(row, order, turned, TALON), TALON, what - LIFT, log)
    elif what == TURN:
        row[TALON] |= 1 << order[turned - 1]
        if order[turned - 1] >= 4:
            note(log, step(1, STOCK, TALON))
    before = -1
    while before != row[SCORED]:
        before = row[SCORED]
        for pile in range(TALON + 1):
            if row[pile]:
                card = top(row, order, turned, pile)
                lower, takes = (row[SCORED] << 8 | 255) >> (card & ~3), matching(card, any_suit)
                safe = lower >> 4 & takes == takes or lower & EVERY_SUIT == EVERY_SUIT
                if safe and needed(row[SCORED], card):
                    carry(row, card, pile, CORNER, log)
    return True


@kernel
def cost(row: Ints, order: Ints, turned: int) -> int:
    """How unpromising a position is: by its talon, and by the room taken by cards that cannot score yet."""
    free, cross, total = in_reach(row[TALON] | order[LEFT + turned]), 0, 52
    for pile in range(TALON):
        cross |= row[pile]
        total += 5 * (row[pile] & ~free != 0)
    total += 10 * piles_needed(cross & ~free, cross & free, order[ANY] != 0) - count(cross & free)
    return min(total + (appraise(order, row[TALON]) >> 6), DEARER - 1)


@kernel
def copy(source: Ints, target: Ints) -> None:
    for at in range(ROW):
        target[at] = source[at]


@kernel
def key(row: Ints) -> int:
    """Positions that differ only in how the cross is arranged count as one, unless it changes the spaces."""
    return mix(mix(row[TALON]) ^ row[SCORED] ^ spaces(row) << 52)


@kernel
def lifts(start: Ints, order: Ints, turned: int, ways: Ints, found: Ints, log: Ints) -> tuple[int, int]:
    """Fill `found` with the results of moving the talon's top card, each with its acts in place of a record.

    Returns how many there are, and how many positions were looked at.
    """
    card, any_suit = top(start, order, turned, TALON), order[ANY] != 0
    copy(start, ways[0])
    ways[0, RECORD], size, at, results, holders, scored = 0, 1, 0, 0, 0, False
    while at < size:
        way, had_space = ways[at], False
        at += 1
        for pile in range(TALON + 1):
            if pile == TALON:
                go = not scored and needed(way[SCORED], card)
                scored |= go
            elif way[pile]:
                go = fits(card, way[pile], any_suit) and not holders & way[pile] & -way[pile]
                holders |= (way[pile] & -way[pile]) * go
            else:
                go, had_space = not had_space, True
            if go:
                row, log[0] = found[results], 0
                copy(way, row)
                if pile == TALON:
                    act(row, order, turned, SCORE + TALON, log)
                    row[RECORD] = 16 * row[RECORD] + SCORE + TALON
                what = SETTLE if pile == TALON else LIFT + pile
                act(row, order, turned, what, log)
                row[RECORD] = 16 * row[RECORD] + what
                results += 1
        for pile in range(TALON + 1):
            if size == WAYS or way[RECORD] >> 48:
                break
            if pile == TALON or (way[pile] and needed(way[SCORED], lowest(way[pile]))):
                row, log[0], what = ways[size], 0, TIDY if pile == TALON else SCORE + pile
                copy(way, row)
                fresh = act(row, order, turned, what, log)
                for other in range(size if what != TIDY else 0):
                    fresh = fresh and (ways[other, SCORED] != row[SCORED] or spaces(ways[other]) != spaces(row))
                row[RECORD] = 16 * row[RECORD] + what
                size += fresh
    return results, size


@kernel
def keep_best(rows: Ints, size: int, order: Ints, turned: int, kept: Ints) -> int:
    """Copy the cheapest of the rows that still have hope."""
    costs, tally = np.empty(size, np.int64), np.zeros(DEARER + 1, np.int64)
    for at in range(size):
        costs[at] = cost(rows[at], order, turned) if can_wait(order, rows[at, TALON], turned) else DEARER
        tally[costs[at]] += 1
    limit, ties, size = 0, len(kept), 0
    while limit < DEARER - 1 and tally[limit] < ties:
        limit, ties = limit + 1, ties - tally[limit]
    for at in range(len(costs)):
        ties -= costs[at] == limit
        if costs[at] < limit or (costs[at] == limit and ties >= 0):
            copy(rows[at], kept[size])
            size += 1
    return size


@kernel
def sweep(
    start: Ints, order: Ints, first: int, width: int, budget: int, seen: Ints, records: Ints
) -> tuple[int, int, bool]:
    """The record of a win, or 0. Also the budget that is left, and whether a wider search would differ."""
    kept, rows = np.empty((width, ROW), np.int64), np.empty((16 * width + 2_000, ROW), np.int64)
    ways, found = np.empty((WAYS, ROW), np.int64), np.empty((max(width, 6 * WAYS), ROW), np.int64)
    log, held, recorded, narrow = np.zeros(LOG, np.int64), 1, 1, False
    copy(start, kept[0])
    for turned in range(first, order[LENGTH] + 1):
        seen[:], size, at, parent = 0, 0, 0, -1
        what, results = SETTLE if turned == first else TURN, held
        for each in range(held):
            copy(kept[each], found[each])
            found[each, RECORD], log[0] = what, 0
            act(found[each], order, turned, what, log)
        while True:
            for each in range(results):
                if size < len(rows) and add(seen, key(found[each])) == NEW:
                    copy(found[each], rows[size])
                    records[recorded, 0] = kept[each, RECORD] if parent < 0 else parent
                    records[recorded, 1], rows[size, RECORD] = found[each, RECORD], recorded
                    if rows[size, SCORED] == PACK:
                        return recorded, budget, narrow
                    size, recorded, budget = size + 1, recorded + 1, budget - 1
            if budget <= 0:
                return 0, 0, narrow
            if at == size:
                break
            results, parent = 0, rows[at, RECORD]
            if rows[at, TALON]:
                results, work = lifts(rows[at], order, turned, ways, found, log)
                budget -= work
            at += 1
        held = keep_best(rows, size, order, turned, kept)
        narrow |= held == width or size == len(rows)
    return 0, budget, narrow
