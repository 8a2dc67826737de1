"""The labs' mathematics, checks and boards, and what their prose says about the results."""

import json
import subprocess
import sys
from collections import Counter
from itertools import permutations, product
from xml.etree import ElementTree

import pytest

from cardkit import BadOption, simulate
from cardkit.boards.screen import Action
from cardkit.cards import DECK
from cardkit.lessons import labs
from cardkit.lessons.labs import forms, shuffling, steps
from cardkit.lessons.labs.measurements import longest_losing_streak, win_rate
from cardkit.lessons.labs.single_tips import KEEP_MELDS, PATIENCE_TIPS
from cardkit.notebook_files import notebooks_folder


@pytest.fixture(scope="module")
def players():
    """The functions that Write a player defines."""
    cells = json.loads((notebooks_folder() / "10-write-a-player.ipynb").read_bytes())["cells"]
    defined = {}
    for cell in cells:
        if cell["cell_type"] == "code" and cell["source"][0].startswith("def "):
            exec("".join(cell["source"]), defined)
    return defined


def test_the_distance_matches_bayer_and_diaconis():
    distances = [round(shuffling.distance_from_random(riffles), 3) for riffles in range(4, 11)]
    assert distances == [1, 0.924, 0.614, 0.334, 0.167, 0.085, 0.043]


def test_the_distance_matches_every_riffle_of_four_cards():
    def riffle(cards, coins):
        packets = iter(cards[: coins.count(0)]), iter(cards[coins.count(0) :])
        return tuple(next(packets[coin]) for coin in coins)

    tosses = list(product((0, 1), repeat=4))
    orders = Counter(riffle(riffle((0, 1, 2, 3), first), second) for first in tosses for second in tosses)
    expected = sum(abs(orders[order] / 256 - 1 / 24) for order in permutations(range(4))) / 2
    assert shuffling.distance_from_random(2, cards=4) == pytest.approx(expected)


def test_rising_sequences_double():
    assert [len(labs.rising_sequences(labs.riffled(riffles))) for riffles in range(4)] == [1, 2, 4, 8]
    assert len(labs.rising_sequences(DECK[::-1])) == 52


def test_three_riffles_help_corner_card_and_the_help_fades():
    wins = [shuffling.wins_after(riffles, "corner-card", 60) for riffles in (1, 3, 7)]
    assert wins[0] > 2 * wins[1] > 8 * wins[2]


def test_the_sayings_miss_in_both_directions():
    betsy_ross, *harsher = labs.LORE
    assert betsy_ross.measured("tips", 100).low > betsy_ross.chance
    assert harsher[-1].measured("tips", 50).high < harsher[-1].chance
    assert harsher[0].measured("tips", 200).high < harsher[0].chance


def test_no_pyramid_is_perfect_and_the_bar_stops_short_of_the_saying():
    measured = labs.LORE[2].measured("tips", 200)
    assert measured.value == 0 and 0.9 < measured.high / labs.LORE[2].chance < 1


def test_the_first_hundred_deals_are_unlucky_for_greedy():
    assert simulate("betsy-ross", "greedy", 100).wins == 3


def test_blocking_no_run_costs_points_and_most_tips_add_them():
    gains = [
        labs.compare(tip.game, tip, "greedy", 25, rules=tip.rules).score_gain.value for tip in PATIENCE_TIPS
    ]
    assert gains[0] < 0 and sum(gain > 0 for gain in gains) > len(gains) / 2


def test_keeping_melds_changes_how_greedy_plays():
    assert labs.compare("pinochle", KEEP_MELDS, "greedy", 15, hands=1, opponent="greedy").score_gain.value > 0


def test_streaks_are_counted():
    assert longest_losing_streak([False, True, False, False, True, True, True]) == 2
    assert longest_losing_streak([True]) == 0


def test_a_chart_is_well_formed_and_says_its_numbers():
    figure = labs.try_claims(labs.CERTAINTY, deals=5)
    words = [node.text for node in ElementTree.fromstring(figure.svg).iter() if node.text]
    assert "Games won, with 95% intervals" in words
    estimate = win_rate(simulate("corner-card", "tips", 5, redeals=2)).text(".1%")
    assert estimate in figure._repr_html_().partition('alt="')[2].partition('"')[0]


@pytest.mark.parametrize(("name", "passed"), [("lazy", 1), ("eager", 2), ("tidy", 3)])
def test_each_player_passes_its_own_step_and_fails_the_next(players, monkeypatch, name, passed):
    monkeypatch.setattr(steps, "MATCH_DEALS", 50)
    assert labs.check(passed, players[name])
    assert not labs.check(passed + 1, players[name])


def test_level_beats_greedy_and_looking_ahead_beats_tips(players, monkeypatch):
    level = players["level"]

    def final_score(view):
        while view.moves():
            view = view.after(level(view, view.moves()))
        return view.score

    def looking_ahead(view, moves):
        if view.pass_number == 1 or len(moves) == 1:
            return level(view, moves)
        return max(moves, key=lambda move: final_score(view.after(move)))

    monkeypatch.setattr(steps, "MATCH_DEALS", 60)
    assert labs.check(4, level) and not labs.check(5, players["mine"])
    monkeypatch.setattr(steps, "MATCH_DEALS", 200)
    assert labs.check(5, looking_ahead)


@pytest.mark.parametrize(
    ("player", "reason"),
    [
        (lambda view, moves: None, "return"),
        (lambda view, moves: "W9", "illegal"),
        (lambda view: 1, "TypeError"),
    ],
)
def test_a_broken_player_is_told_why(player, reason):
    verdict = labs.check(1, player)
    assert not verdict and reason in verdict.text


def test_check_refuses_bad_arguments():
    for arguments in (0, print), (1, "greedy"):
        with pytest.raises(BadOption):
            labs.check(*arguments)


def test_watching_stops_where_a_player_goes_wrong():
    table = labs.watch("betsy-ross", lambda view, moves: "N", deal=3).screen
    assert table.game.moves == [] and table.scene().auto is None
    table.handle(Action("run"))
    table.handle(Action(table.scene().auto[0], revision=table.revision))
    assert table.game.moves == ["N"]
    table.handle(Action("seek", "999"))
    assert table.game.moves == ["N"] * 44 and "illegal" in table.scene().messages[-1].text


def run(form, **fields):
    form.handle(Action("run", fields=form.chosen | fields))
    if form.thread:
        form.thread.join()
    return " ".join(message.text for message in form.scene().messages)


def test_the_form_runs_what_was_chosen():
    form = labs.odds_form().screen
    assert run(form, game="Pyramid", player="greedy", rules="classic", shuffle="random") == ""
    sample = range(form.first_deal, form.first_deal + 100)
    assert repr(simulate("pyramid", "greedy", sample, rules="classic", shuffle="random")) in form.scene().html


def test_each_visit_has_its_own_deals_and_keeps_them_until_fresh_ones_are_chosen(monkeypatch):
    starts = iter([101, 5001, 9001])
    monkeypatch.setattr(forms, "any_deal", lambda: next(starts))
    form = labs.odds_form().screen
    for sample in ("the same deals", "the same deals", forms.FRESH):
        run(form, player="greedy", sample=sample)
    assert [figure.caption.rpartition("deals ")[2] for figure in form.results] == [
        "5001 to 5100.",
        *["101 to 200."] * 2,
    ]
    assert labs.tip_form().screen.first_deal == 9001


def test_the_form_refuses_too_much_work_and_can_be_stopped():
    form = labs.odds_form().screen
    assert "from the list" in run(form, deals="1000000")
    assert "100 deals" in run(form, player="coach", deals="400")
    form.refresh = lambda: form.do_stop(Action("stop"))
    assert run(form, player="tips") == "Stopped."
    assert not form.results and not form.progress


def test_the_labs_load_nothing_heavy():
    code = (
        "import sys; from cardkit.lessons import labs; labs.try_tips(2); labs.why_seven(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"numpy", "numba", "matplotlib"} & set(loaded.split())
