from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cardkit
from cardkit.cards import DECK, UNSEEN
from cardkit.rules.hiding import cards_in
from cardkit.shuffle import Shuffled
from tests.support import SETUPS, wander

every_setup = pytest.mark.parametrize(("name", "options"), SETUPS, ids=str)
wandering = given(deal=st.integers(0, 10**6), length=st.integers(0, 160))
SYMBOLS = "12345DTFWNRX"
CANDIDATES = [*SYMBOLS, *map("".join, product(SYMBOLS, repeat=2)), *DECK]
PAIRS = [f"{one}+{other}" for one, other in combinations(DECK, 2)]


def played(name, options, deal, length):
    return wander(cardkit.new_game(name, deal=deal, **options), length, deal)


def state(game):
    return game.position, game.legal_moves(), game.score, game.status, game.steps, game.undone


@every_setup
@wandering
def test_no_card_is_lost_or_doubled(name, options, deal, length):
    for position in played(name, options, deal, length).positions:
        if name == "pinochle":
            places = position.held, position.draw_pile, position.turned, position.led, position.tricks
        else:
            places = tuple(vars(position).values())
        assert Counter(cards_in(places)) == Counter(position.pack)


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
    for move in CANDIDATES + PAIRS * (name == "pyramid"):
        try:
            game.play(move)
        except cardkit.IllegalMove as error:
            assert str(error).endswith(".")
            assert game.position is position
        else:
            accepted.add(game.moves[-1])
            game.undo()
    assert sorted(accepted) == sorted(legal)


def reshuffled(position, seat, random):
    """The same position, with the cards that a seat has not seen dealt again."""
    if position.seats == 1:
        seen, hidden = position.stock[: position.stock_seen], list(position.stock[position.stock_seen :])
        random.shuffle(hidden)
        return position.changed(stock=(*seen, *hidden))
    other = 1 - seat
    secret = list((Counter(position.held[other]) - Counter(position.shown[other])).elements())
    hidden = [*secret, *position.draw_pile]
    random.shuffle(hidden)
    hands = {seat: position.held[seat], other: (*hidden[: len(secret)], *position.shown[other])}
    return position.changed(
        held=(hands[0], hands[1]), draw_pile=tuple(hidden[len(secret) :]), dealer=Shuffled("other", "random")
    )


@every_setup
@wandering
def test_a_view_never_depends_on_an_unseen_card(name, options, deal, length):
    for position in played(name, options, deal, length).positions[::7]:
        for seat in range(position.seats):
            assert reshuffled(position, seat, Random(deal)).view(seat) == position.view(seat)


@every_setup
@wandering
def test_a_view_holds_only_cards_that_have_been_face_up(name, options, deal, length):
    game = played(name, options, deal, length)
    if name == "pinochle":
        view = game.view(0)
        told = {card for melded in view.melds for card in (*melded.meld.cards, melded.took)}
        assert set(view.other_known) <= told | {position.turned for position in game.positions}
        assert not Counter(view.other_known) - Counter(game.position.held[1])
    else:
        showing = 4 if game.options.get("one_per_pile") else 1
        faced = {card for position in game.positions for card in position.stock[:showing]}
        assert set(game.view().stock) <= faced | {UNSEEN}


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
