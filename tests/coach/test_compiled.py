from collections import Counter

import numpy as np

from cardkit.coach.compiled import (
    FULL,
    MOST_BYTES,
    NEW,
    SEEN,
    add,
    add_wide,
    below,
    count,
    highest,
    holds,
    lowest,
    new_rng,
    new_set,
    shuffle,
)


def test_a_seed_gives_the_same_even_spread_every_time():
    first, second = new_rng(7), new_rng(7)
    rolls = [below(first, 6) for _ in range(6000)]
    assert rolls == [below(second, 6) for _ in range(6000)]
    assert sorted(Counter(rolls)) == list(range(6))
    assert min(Counter(rolls).values()) > 900


def test_shuffle_reaches_every_order_and_keeps_to_its_slice():
    rng, orders = new_rng(1), set()
    for _ in range(100):
        items = np.arange(5)
        shuffle(rng, items, 1, 4)
        orders.add(tuple(items))
    assert len(orders) == 6
    assert {(order[0], order[-1]) for order in orders} == {(0, 4)}


def test_a_set_holds_what_it_has_room_for_and_never_mistakes_a_key():
    table, keys = new_set(100), [0, 2**63 - 1, *range(1, 99)]
    assert {add(table, key) for key in keys} == {NEW}
    assert {add(table, key) for key in range(1000, 2000)} == {NEW, FULL}
    assert {add(table, key) for key in keys} == {SEEN}


def test_wide_keys_differ_in_any_word():
    table = new_set(100, words=2)
    keys = [np.array([high, low]) for high in range(10) for low in range(-5, 5)]
    assert {add_wide(table, key) for key in keys} == {NEW}
    assert {add_wide(table, key + 100) for key in keys} == {NEW, FULL}
    assert {add_wide(table, key) for key in keys} == {SEEN}


def test_a_set_is_bounded():
    assert new_set(10**12, words=3).nbytes <= MOST_BYTES + 8


def test_holds_adds_nothing():
    table = new_set(10)
    add(table, 5)
    assert [key for key in [*range(50), 6] if holds(table, key)] == [5]


def test_bits():
    assert (lowest(0b10110 << 40), highest(0b10110 << 40), count(0b10110 << 40), count(0)) == (41, 44, 3, 0)
