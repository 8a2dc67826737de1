"""What the Corner Card, Pyramid and Pinochle lessons say in their prose, checked against the engine."""

import pytest

from cardkit import simulate
from cardkit.cards import read_cards
from cardkit.coach.players import play_out
from cardkit.games.pinochle.tips import broken_by, near_melds
from cardkit.games.pinochle.tricks import PACK, POINTS, beats, playable
from cardkit.games.pyramid.tips import partners
from cardkit.lessons.catalogue import find_exercise
from cardkit.lessons.course import lessons_in
from cardkit.lessons.exercise import after
from cardkit.notebook_files import notebooks_folder


@pytest.mark.parametrize("prefix", ["03", "04", "06", "07"])
def test_a_lesson_uses_every_kind(prefix):
    (lesson,) = (each for each in lessons_in(notebooks_folder()) if each.file.startswith(prefix))
    assert {find_exercise(name).kind for name in lesson.exercises} == {
        "move",
        "goal",
        "pick",
        "number",
        "predict",
    }


@pytest.mark.parametrize(
    ("name", "right"),
    [
        ("corner-card/to-the-corner", "3F"),
        ("corner-card/build-down", "D4"),
        ("corner-card/king-on-ace", "D5"),
        ("corner-card/save-the-space", "DT"),
        ("pyramid/first-pair", "4S+9H"),
        ("pyramid/free-the-most", "6H+7S"),
        ("pinochle-tricks/first-trick", "TH"),
        ("pinochle-tricks/trump-it", "JD"),
        ("pinochle-tricks/lose-cheaply", "JS"),
        ("pinochle-melds/what-to-keep", "TS"),
        ("pinochle-melds/already-paid", "KS"),
    ],
)
def test_the_right_move_is_the_one_that_the_text_explains(name, right):
    assert find_exercise(name).right_moves == [right]


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("corner-card/base-rank", "In an empty corner"),
        ("corner-card/long-wait", "5"),
        ("corner-card/needed-last", "5S 6D"),
        ("pyramid/free-cards", "8D 7H JS"),
        ("pyramid/kings", "The pair and one king"),
        ("pyramid/bonus", "31"),
        ("pyramid/count-partners", "1"),
        ("pyramid/dead-deal", "9H"),
        ("pyramid/dead-deal", "4D"),
        ("pinochle-tricks/wrong-suit", "9H"),
        ("pinochle-tricks/twins", "The computer"),
        ("pinochle-tricks/whole-deck", "240"),
        ("pinochle-melds/nine-swap", "A♦ and 10 meld points"),
        ("pinochle-melds/run-and-marriage", "190"),
        ("pinochle-melds/shared-queen", "60"),
        ("pinochle-melds/double-pinochle", "400"),
        ("pinochle-melds/one-away", "AH"),
    ],
)
def test_the_answer_is_the_one_that_the_text_explains(name, answer):
    assert find_exercise(name).judge((), answer).right


@pytest.mark.parametrize(
    ("name", "first"),
    [
        ("pinochle-tricks/cheapest-winner", "KS"),
        ("pinochle-tricks/bank-the-ten", "TS"),
        ("pinochle-tricks/draw-trumps", "KD"),
    ],
)
def test_an_ending_has_one_way_in(name, first):
    ending = find_exercise(name)
    verdicts = {move: ending.judge((move,)) for move in ending.start.legal_moves()}
    assert [move for move, verdict in verdicts.items() if verdict is None or verdict.right] == [first]


@pytest.mark.parametrize(
    ("name", "cards"), [("pyramid/save-a-partner", "6S 7C"), ("pyramid/ten-cards", "4S 9H")]
)
def test_the_card_to_look_after_has_one_partner(name, cards):
    card, partner = read_cards(cards)
    assert partners(find_exercise(name).start.view(), card) == (partner,)


@pytest.mark.parametrize("name", ["pinochle-melds/what-to-keep", "pinochle-melds/already-paid"])
def test_keeping_the_card_pays_forty(name):
    keeping = find_exercise(name)
    start = keeping.start.position
    gains = {move: after(start, [move]).meld_points[0] - start.meld_points[0] for move in start.moves()}
    assert gains == {move: 40 * (move in keeping.right_moves) for move in gains}


def test_aces_and_tens_are_worth_168():
    assert sum(POINTS[card] for card in PACK if card[0] in "AT") == 168


@pytest.mark.parametrize("game", ["corner-card", "pyramid"])
def test_the_last_deal_needs_the_tips(game):
    last = find_exercise(f"{game}/whole-deal")
    assert play_out(last.replay(), "tips").status == "won" != play_out(last.replay(), "greedy").status


def as_written(keeping_melds):
    """The lessons' numbered tips and nothing else. The `tips` player weighs them more finely."""

    def player(view, moves):
        def cost(card):
            trump, led = card.suit == view.trump, view.led
            kept = sum(near.meld.points for near in broken_by(card, view, near_melds(view))) * keeping_melds
            if led is None:
                return kept, trump, card[0] != "A", POINTS[card]
            wins = beats(card, led, view.trump) and (led.suit == card.suit or POINTS[led] >= 10)
            return kept, not wins, trump, not (wins and card[0] == "T"), POINTS[card]

        return min(playable(view.hand, view.led), key=cost)

    return player


@pytest.mark.parametrize(
    ("name", "melds"), [("pinochle-tricks/whole-hand", False), ("pinochle-melds/whole-hand", True)]
)
def test_the_last_hand_is_won_by_the_tips_as_written(name, melds):
    last = find_exercise(name)
    assert last.judge(play_out(last.replay(), as_written(melds), "tips").moves).right
    assert not last.judge(play_out(last.replay(), "greedy", "tips").moves).right


@pytest.mark.parametrize(
    ("game", "player", "rules", "least", "most"),
    [
        ("corner-card", "tips", "house", 0.025, 0.055),
        ("corner-card", "tips", "classic", 0.1, 1),
        ("pyramid", "greedy", "house", 0.35, 0.45),
        ("pyramid", "tips", "house", 0.55, 0.67),
    ],
)
def test_the_win_rates(game, player, rules, least, most):
    assert (
        least
        < simulate(game, player, 40 if rules == "classic" else 150, rules=rules, progress=False).rate
        < most
    )
