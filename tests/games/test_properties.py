"""What `check_game` does not test: the `Game` round the rules, and that `stuck` misses nothing."""

from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit.cards import DECK
from tests.support import SETUPS, wander

every_setup = pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
wandering = given(deal=st.integers(0, 10**6), length=st.integers(0, 160))
SYMBOLS = "1234567CDHSTFWNRX"
CANDIDATES = [*SYMBOLS, *map("".join, product(SYMBOLS, repeat=2)), *DECK]
MELDS = [f"M{each}" for each in (*"CDHSRJQKAP9", "PP")]
PAIRS = [f"{one}+{other}" for one, other in combinations(DECK, 2)]


def played(name, options, deal, length):
    return wander(cardkit.new_game(name, deal=deal, **options), length, deal)


def state(game):
    return game.position, game.legal_moves(), game.score, game.status, game.steps, game.undone


@every_setup
@wandering
def test_undo_then_redo_changes_nothing(name, options, deal, length):
    game = played(name, options, deal, length)
    positions, moves = game.positions[:], game.moves
    for earlier in positions[-2::-1]:
        game.undo()
        assert game.position == earlier
    for _ in moves:
        game.redo()
    assert (game.positions, game.moves) == (positions, moves)


@every_setup
@wandering
def test_save_then_load_changes_nothing(name, options, deal, length):
    game = played(name, options, deal, length)
    if deal % 3 == 0 and game.status == "playing":
        game.resign()
    for _ in range(min(deal % 4, len(game.steps))):
        game.undo()
    loaded = cardkit.loads(game.dumps())
    assert (state(loaded), loaded.assisted, loaded.deal) == (state(game), game.assisted, deal)


@every_setup
@wandering
def test_play_accepts_exactly_the_legal_moves(name, options, deal, length):
    game = played(name, options, deal, length)
    legal, position, accepted = game.legal_moves(), game.position, set()
    for move in CANDIDATES + PAIRS * (name == "pyramid") + MELDS:
        try:
            game.play(move)
        except cardkit.IllegalMove as error:
            assert str(error).endswith(".")
            assert game.position is position
        else:
            accepted.add(game.moves[-1])
            game.undo()
    assert sorted(accepted) == sorted(legal)


@given(deal=st.integers(0, 10**6), length=st.integers(0, 100))
def test_only_what_was_melded_or_turned_is_known_of_the_other_hand(deal, length):
    game = played("pinochle", {"hands": 2}, deal, length)
    view = game.view(0)
    told = {card for melded in view.melds for card in (*melded.meld.cards, melded.took)}
    assert set(view.other_known) <= told | {position.turned for position in game.positions}
    assert not Counter(view.other_known) - Counter(game.position.held[1])


def can_score(position):
    """By brute force, with every card known."""
    seen, stack = {position}, [position]
    while stack:
        current = stack.pop()
        for reached in map(current.after, current.moves()):
            if reached.won or reached.score != position.score:
                return True
            reached = reached.changed(pass_number=2) if reached.redeals is None else reached
            if reached not in seen:
                seen.add(reached)
                stack.append(reached)
    return False


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pyramid", {}),
        ("pyramid", {"rules": "classic"}),
        ("corner-card", {}),
        ("corner-card", {"rules": "classic"}),
    ],
    ids=str,
)
def test_stuck_is_never_wrong(name, options):
    verdicts = Counter()
    for deal in range(25):
        for position in played(name, options | {"shuffle": "random"}, deal, 130).positions[::5]:
            if position.status != "playing":
                assert not position.stuck
            elif position.stuck or not position.unseen:
                assert position.stuck == (not can_score(position))
                verdicts[position.stuck] += 1
    assert verdicts[True] and verdicts[False]


@given(deal=st.integers(0, 10**6))
def test_a_hands_tricks_total_240(deal):
    view = played("pinochle", {"hands": 1}, deal, 48).view()
    assert (sum(view.trick_points), len(view.tricks)) == (240, 24)
