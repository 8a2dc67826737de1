"""Every right answer is accepted, every wrong one refused, and every sentence of feedback is true.

Set CARDKIT_DRILL_NUMBERS to try more of each drill.
"""

import os

import pytest

from cardkit import exercise as open_exercise
from cardkit.games.pyramid.tips import never_goes, only_partner
from cardkit.lessons.catalogue import exercise_ids, find_exercise, skills
from cardkit.lessons.exercise_table import ExerciseTable
from cardkit.lessons.questions import GiveNumber
from cardkit.lessons.rows import rows
from tests.boards.driver import Driver
from tests.lessons.independent import (  # noqa: F401 - adds its checks
    betsy_ross_expert,
    chance,
    classic_pinochle,
    corner_card_expert,
    four_piles,
    pinochle_expert,
    pyramid_and_klondike,
    rules,
)
from tests.lessons.independent.tasks import CHECKS

NUMBERS = int(os.environ.get("CARDKIT_DRILL_NUMBERS", 0))
SLOW = {"betsy-ross/choosing": 3, "betsy-ross/planning": 3, "corner-card/endings": 1, "pyramid/endings": 3}
SLOW |= {name: 3 for name in skills() if name.startswith(("betsy-ross-expert/", "corner-card-expert/"))}
SLOW |= {name: 3 for name in skills() if name.startswith(("sir-tommy-expert/", "calculation/"))}
SLOW |= {name: 3 for name in skills() if name.startswith(("pyramid-expert/", "klondike/", "pinochle-expert/"))}
SLOW |= {name: 3 for name in skills() if name.startswith("odds-lab/my-")}


def test_every_exercise_and_drill_has_an_independent_check():
    assert sorted(CHECKS) == sorted([*exercise_ids(), *skills()])


@pytest.mark.parametrize("name", exercise_ids())
def test_an_exercise(name):
    CHECKS[name](find_exercise(name))


@pytest.mark.parametrize("name", skills())
def test_a_drill(name):
    for number in range(1, 1 + (NUMBERS or SLOW.get(name, 12))):
        print("number", number)
        CHECKS[name](find_exercise(name, number))


def test_a_card_under_a_dead_one_is_dead_too():
    verdict = find_exercise("pyramid/dead-deal").judge((), "JC")
    assert verdict.right and verdict.text == "J♣ can never go: 9♥ must go first, and never can."


def test_what_to_keep_says_which_cards_cannot_come():
    exercise = find_exercise("pinochle-melds/keeping", 238)
    assert "No Q♣ is left to draw." in exercise.task
    CHECKS[exercise.id](exercise)


def test_pyramids_tips_are_true_of_dead_deals():
    for number in range(1, 1 + (NUMBERS or 12)):
        view = find_exercise("pyramid/dead-deals", number).start.view()
        trapped = set()
        for finding in never_goes(view):
            under = {card for card in rules.standing(view) if finding.cards[0] in rules.covering(view, card)}
            assert {finding.cards[0], *under} <= rules.never_discarded(view)
            assert bool(under) == ("The cards that it covers" in finding.text)
            trapped |= under
        assert not trapped & set(rules.flat(finding.cards for finding in only_partner(view)))


@pytest.mark.parametrize(
    ("typed", "box", "sign"), [("7", "on", -1), ("-7", "on", -1), ("−7", "", -1), ("7", "", 1)]
)
def test_a_number_below_zero_needs_no_minus_key(typed, box, sign):
    exercise = GiveNumber(title="Bonus", task="How much?", start=rows({}), nudge="", answer=7 * sign)
    table = ExerciseTable(exercise)
    assert table.scene().html == ExerciseTable(find_exercise("start-here/ranks")).scene().html
    assert Driver(open_exercise(exercise)).do("number", number=typed, negative=box).scene["data"]["solved"]
