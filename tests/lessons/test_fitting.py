"""A table is cut to its exercise, loses nothing by it, and holds still."""

from itertools import combinations

import pytest

from cardkit.drawing.art import HEIGHT, WIDTH
from cardkit.lessons.catalogue import exercise_ids, find_exercise
from cardkit.lessons.exercise_layout import frame_for, layout_for, opening_layout
from cardkit.lessons.fitting import boxes


def overlapping(layout):
    """The pairs of spots whose cards touch. A fan's own rows are meant to."""
    places = [(spot.id, x, y) for spot in layout.spots for _, x, y in spot.placed()[-1:] + spot.placed()[:1]]
    return {
        (one, other)
        for (one, x, y), (other, x2, y2) in combinations(places, 2)
        if one.split("-")[:2] != other.split("-")[:2] and abs(x - x2) < WIDTH and abs(y - y2) < HEIGHT
    }


def readable(layout):
    return sorted(card for spot in layout.spots for card in spot.cards[len(spot.cards) - spot.spread :])


def along(exercise, moves):
    frame = frame_for(exercise)
    positions = exercise.replay(moves).positions[len(exercise.start.moves) :]
    return [(position, frame.fit(layout_for(position, fanned=False))) for position in positions]


@pytest.mark.parametrize("name", exercise_ids())
def test_every_card_stays_on_the_table_readable_and_clear_of_the_others(name):
    exercise = find_exercise(name)
    for position, fitted in along(exercise, exercise.solution().moves)[::5]:
        plain = layout_for(position)
        assert readable(fitted) == readable(plain) and overlapping(fitted) <= overlapping(plain)
        for box in boxes(fitted):
            assert 0 <= box.left < box.right <= fitted.width and 0 <= box.top < box.bottom <= fitted.height


@pytest.mark.parametrize("name", ["betsy-ross/first-win", "pyramid/ten-cards", "corner-card/dig-the-talon"])
def test_no_pile_moves_while_a_short_exercise_is_played(name):
    exercise = find_exercise(name)
    for answer in (exercise.solution(), exercise.blunder()):
        layouts = [layout for _, layout in along(exercise, answer.moves)]
        places = {(spot.id, spot.x, spot.y) for each in layouts for spot in each.spots if "fan" not in spot.id}
        assert len(places) == len({name for name, _, _ in places})
        assert len({(each.width, each.height) for each in layouts}) == 1


def test_a_whole_deal_starts_small_and_only_grows():
    exercise = find_exercise("sir-tommy/classic-deal")
    heights = [layout.height for _, layout in along(exercise, exercise.solution().moves)]
    assert heights == sorted(heights) and heights[0] < 500 < heights[-1]


@pytest.mark.parametrize("name", ["pyramid/stock-and-waste", "betsy-ross/blocked-run"])
def test_bare_rows_close_up_and_a_fan_takes_no_row_of_its_own(name):
    exercise = find_exercise(name)
    assert opening_layout(exercise).height < 0.75 * layout_for(exercise.start.position).height
