"""The shuffling lab: what riffles leave in order, and what that does to a game."""

from collections.abc import Sequence

from cardkit.cards import DECK, labels
from cardkit.coach import workers
from cardkit.coach.odds import DEAL_COUNT
from cardkit.coach.players import play_out
from cardkit.drawing import art
from cardkit.drawing.picture import uses
from cardkit.game import new_game
from cardkit.lessons.labs import charts
from cardkit.lessons.labs.charts import BLUE, ORANGE, Estimate, Figure, Row, box, text
from cardkit.lessons.labs.measurements import chance, measure, usual_range, win_rate
from cardkit.lessons.riffles import distance_from_random, riffled, rising_sequences
from cardkit.registry import find_rules
from cardkit.shuffle import Generator

COLOURS = (BLUE, "#e69f00", "#009e73", "#cc79a7", "#222222", "#56b4e9", "#d55e00", "#999999")


def one_riffle(number: int = 1) -> Figure:
    """Eight cards before and after a riffle, with each packet underlined in its colour."""
    before = DECK[:8]
    after = riffled(1, number, before)
    packets = rising_sequences(after)
    shapes = art.definitions(before)
    for top, title, cards in (22, "Before: cut into two packets", before), (142, "After one riffle", after):
        placed = [(card, 108.0 * place, 0.0) for place, card in enumerate(cards)]
        shapes += text(14, top, title, "start")
        shapes += f'<g transform="translate(14 {top + 10}) scale(.48)">{uses(placed)}</g>'
        for place, card in enumerate(cards):
            second = card not in packets[0]
            shapes += box(14 + 51.84 * place, top + 82 + 6 * second, 48, 6, COLOURS[second])
    split = " and ".join(map(labels, packets))
    return Figure(shapes, 248, f"Eight cards are cut into {split}, and riffled into {labels(after)}.")


def show_riffles(*riffles: int, number: int = 1) -> Figure:
    """A row of bars for each number of riffles. A bar is a card, as tall as its place in a new deck."""
    shapes, said = "", []
    for row, count in enumerate(riffles):
        deck, bottom = riffled(count, number), 118 + 122 * row
        sequences = rising_sequences(deck)
        said.append(f"{_counted(count, 'riffle')}: {_counted(len(sequences), 'rising sequence')}")
        shapes += text(34, bottom - 96, said[-1], "start")
        for index, sequence in enumerate(sequences):
            for card in sequence:
                height = 4 + 1.6 * DECK.index(card)
                x = 34 + 7.6 * deck.index(card)
                shapes += box(x, bottom - height, 6.2, height, COLOURS[index % len(COLOURS)])
    bottom = 122 * len(riffles)
    shapes += text(232, bottom + 18, "Place now, from top card (left) to bottom")
    shapes += charts.upright(20, bottom / 2 + 12, "Place when new")
    return Figure(shapes, bottom + 30, f"The deck drawn as 52 bars. {'; '.join(said)}.")


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def count_sequences(decks: int = 60) -> Figure:
    DEAL_COUNT.check("decks", decks)
    points = {
        riffles: usual_range([len(rising_sequences(riffled(riffles, number))) for number in range(decks)])
        for riffles in range(11)
    }
    caption = f"Each dot is the average of {decks:,} decks. Its bar covers 95% of them."
    fair = "Average for a fair shuffle", (len(DECK) + 1) / 2
    return charts.trend(points, "Riffles", "Rising sequences", ".1f", fair, caption)


def why_seven() -> Figure:
    distances = {riffles: distance_from_random(riffles) for riffles in range(11)}
    enough = next(riffles for riffles, distance in distances.items() if distance < 0.5)
    caption = (
        f"These values are calculated exactly, so they have no bars. The distance first drops below a half at "
        f"{enough} riffles, where it is {distances[enough]:.3f}."
    )
    points = {riffles: Estimate(distance, distance, distance) for riffles, distance in distances.items()}
    return charts.trend(points, "Riffles", "Distance from fair", ".3f", caption=caption)


def riffle_or_random(games: Sequence[str] = ("betsy-ross", "corner-card"), deals: int = 400) -> Figure:
    rows = [
        Row(
            f"{find_rules(game).title}, {label}",
            win_rate(measure(game, "greedy", deals, rules="classic", shuffle=shuffle)),
            colour,
        )
        for game in games
        for shuffle, label, colour in (("riffle", "three riffles", ORANGE), ("random", "fair shuffle", BLUE))
    ]
    caption = f"The greedy player, classic rules, {deals:,} deals for each row."
    return charts.intervals(rows, "Games won, with 95% intervals", caption=caption)


def wins_after(riffles: int, game: str, deals: int) -> int:
    """Greedy's wins under classic rules, when the deck is riffled so many times and then cut."""
    decks = (Generator(f"cut {number}").cut(riffled(riffles, number)) for number in range(deals))
    return sum(play_out(new_game(game, deck=deck, rules="classic"), "greedy").status == "won" for deck in decks)


def odds_by_riffles(game: str = "corner-card", deals: int = 60) -> Figure:
    DEAL_COUNT.check("deals", deals)
    points = {
        riffles: chance(workers.submit(wins_after, riffles, game, deals, remember=True).result(), deals)
        for riffles in (1, 2, 3, 4, 5, 7, 10)
    }
    caption = f"{find_rules(game).title}, classic rules: greedy plays {deals:,} deals for each dot. Bars are 95% intervals."
    return charts.trend(points, "Riffles", "Games won", caption=caption)
