"""After a game: how the chances went, which choices cost most, and what to work on."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from cardkit.coach.coach import coach_of
from cardkit.coach.decisions import Decision, choices_of, settled, weighed, worth_weighing
from cardkit.coach.explain import percent
from cardkit.coach.hindsight import with_hindsight
from cardkit.coach.hints import idea_named
from cardkit.coach.notices import Progress, progress_bar
from cardkit.coach.strategy import Review, TurningPoint
from cardkit.drawing.chances import Chance
from cardkit.errors import BadOption, quoted
from cardkit.game import Game
from cardkit.rules.options import Number
from cardkit.rules.position import lead_of

MOST_SHOWN, MOST_IN_A_MATCH, PARTS = 3, 5, 6
SLIM, UNLIKELY = 0.01, 0.1
"""A change in the chance too small to mention, and a chance so small that the score says more."""


def review(game: Game, seat: int = 0) -> Review:
    """What a game has to teach. It uses the hidden cards, so an unfinished patience counts as assisted."""
    if not isinstance(game, Game):
        raise BadOption(f"review needs a game from new_game, not {quoted(game)}.")
    Number("Seat", 0, game.rules.seats - 1).check("seat", seat)
    game.assisted |= game.status == "playing" and game.rules.seats == 1
    found: list[Decision] = []
    progress: Progress
    with progress_bar(PARTS + 1, "parts") as progress:
        for done, part in enumerate(parts_of(game, seat), 1):
            found += weighed(game, seat, part)
            progress(done, PARTS + 1)
        return reviewed(game, seat, found)


def parts_of(game: Game, seat: int) -> list[list[int]]:
    """The choices to weigh, in parts, so that progress can be shown."""
    indexes = [] if coach_of(game.rules.name).strategy.review else worth_weighing(game, seat)
    cuts = [len(indexes) * part // PARTS for part in range(PARTS + 1)]
    return [indexes[start:stop] for start, stop in pairwise(cuts)]


def reviewed(game: Game, seat: int, found: list[Decision]) -> Review:
    if own := coach_of(game.rules.name).strategy.review:
        return own(game, seat)
    found, match = settled(found), game.rules.seats > 1
    lapses = sorted((each for each in found if each.cost > 0), key=lambda each: -each.cost)
    points = [_point(game, seat, each) for each in lapses]
    facts = _match(found, points) if match else with_hindsight(game, found)
    idea, all_weighed = _to_work_on(lapses), len(found) >= len(choices_of(game, seat))
    chances, unit = _chances(game, seat, found), "points" if match else "%"
    if not match and all(each.before < UNLIKELY for each in chances) and any(each.scores for each in found):
        chances, unit = _scores(game, found), "cards"
    return replace(
        facts,
        costliest=points[:MOST_SHOWN],
        chances=chances,
        unit=unit,
        story=_story(chances, unit, all_weighed, game.resigned) if len(chances) > 1 else "",
        idea=idea,
        advice=_advice(game, idea, lapses) if found else "",
    )


def _point(game: Game, seat: int, lapse: Decision) -> TurningPoint:
    moment = getattr(game.positions[lapse.index].view(seat), "moment", "")
    text = f"This was {moment}. {lapse.text}" if moment else lapse.text
    verdict = "bad play" if lapse.costly else "hard to see" if lapse.idea is None else "a slip"
    return TurningPoint(lapse.index, lapse.played, lapse.better, verdict, text, lapse.idea)


def _match(found: list[Decision], points: list[TurningPoint]) -> Review:
    if not found:
        return Review("You have had no choice to make yet, so there is nothing to review.", None)
    if not (costs := [each.cost for each in found if each.costly]):
        return Review(
            "Judged by what you could know, none of your plays was clearly worse than the coach's.", None
        )
    summary = (
        f"Judged by what you could know, {len(costs)} of the {len(found)} choices that I weighed clearly cost "
        f"points: about {sum(costs):.0f} in all."
    )
    return Review(summary, None, [each for each in points if each.verdict == "bad play"][:MOST_IN_A_MATCH])


def _chances(game: Game, seat: int, found: list[Decision]) -> list[Chance]:
    chances = [
        Chance(
            each.index,
            each.before,
            min(each.before, each.before - each.cost if each.after is None else each.after),
        )
        for each in found
        if each.before is not None
    ]
    if game.status != "playing" or game.stuck:
        result = lead_of(game.position, seat) if game.rules.seats > 1 else float(game.status == "won")
        last = chances[-1].after if chances and game.resigned else result  # giving up is a choice
        chances.append(Chance(len(game.moves), last, result))
    return chances


def _scores(game: Game, found: list[Decision]) -> list[Chance]:
    score = lead_of(game.position, 0)
    chances = [Chance(each.index, *each.scores) for each in found if each.scores]
    last = max(score, chances[-1].after) if game.resigned else score
    return [*chances, Chance(len(game.moves), last, score)]


def _story(chances: list[Chance], unit: str, all_weighed: bool, gave_up: bool) -> str:
    """Giving up is told apart from the choices of move, and is never put down to luck."""
    story, (_, left, end) = _luck_and_choices(chances, unit, all_weighed), chances[-1]
    if not gave_up or abs(left - end) < (SLIM if unit == "%" else 1):
        return story
    estimate = {"%": percent(left), "cards": f"a score of {left:.0f}", "points": f"a lead of {left:+.0f}"}[unit]
    return f"{story} Then you gave up, when my last estimate was {estimate}."


def _luck_and_choices(chances: list[Chance], unit: str, all_weighed: bool) -> str:
    start, end = chances[0].before, chances[-1].after
    thrown = sum(each.before - each.after for each in chances[:-1])
    luck = chances[-1].before - start + thrown
    choices = "your choices" if all_weighed else "the choices that I had time to weigh"
    rest = "" if all_weighed else ", with your other choices,"
    if unit == "cards":
        lost = "less than 1" if 0 < thrown < 1 else f"{thrown:.0f}"
        return (
            f"From the cards that you could see, a win was never likely, so this goes by the score. You could expect "
            f"{start:.0f} at first, and made {end:.0f}. In all, {choices} cost {lost}, and the luck of the "
            f"cards{rest} {'added' if luck >= 0 else 'took off'} {abs(luck):.0f}."
        )
    if unit == "points":
        return (
            f"At your first choice you could expect a lead of {start:+.0f}, and it came to {end:+.0f}. Counting "
            f"every small slip, {choices} cost {thrown:.0f} points. Luck and the other player{rest} "
            f"{'gave' if luck >= 0 else 'took'} {abs(luck):.0f}."
        )
    peak = max(chances[:-1], key=lambda each: each.before)
    if peak.before < SLIM and not end:
        return "From the cards that you could see, a win was never likely."
    if all(each.before == each.after == 1 for each in chances):
        return "The win was there from your first choice, and you never let it go."
    best = f", and was best at move {peak.played + 1}: {percent(peak.before)}" * (
        peak.before > start and end < 1
    )
    cost = f"took {thrown * 100:.0f} percentage points off it" if thrown >= SLIM else "hardly changed it"
    cards = (
        f"{'added' if luck > 0 else 'took off'} {abs(luck) * 100:.0f}"
        if abs(luck) >= SLIM
        else "changed little"
    )
    return (
        f"As far as you could know, your chance of a win began at {percent(start)}{best}. Added up over the game, "
        f"{choices} {cost}, and the luck of the cards{rest} {cards}."
    )


def _to_work_on(lapses: list[Decision]) -> str | None:
    costs: Counter[str] = Counter()
    for each in lapses:
        if each.idea:
            costs[each.idea] += round(1000 * each.cost) + 1
    return next((idea for idea, _ in costs.most_common(1)), None)


def _advice(game: Game, key: str | None, lapses: list[Decision]) -> str:
    if idea := idea_named(game.rules.name, key):
        times = sum(each.idea == key for each in lapses)
        return f"Work on “{idea.name}”, which would have helped {_times(times)}. {idea.text}"
    played = "the moves that you made before giving up" if game.resigned else "you did"
    return f"None of the ideas would have done better than {played}." + " Only search sees more." * bool(lapses)


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
