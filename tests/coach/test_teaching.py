"""Ideas, hints that compare, the verdict on any move, and the tutor, in every game."""

import pickle
import re

import cloudpickle
import pytest

import cardkit
from cardkit.coach.coach import coach_of
from cardkit.coach.comparing import point_between
from cardkit.coach.expert import Case, Expert, against, idea, in_favour
from cardkit.coach.explain import EQUALLY_LIKELY
from cardkit.coach.hints import costly, explain_for, findings, hint_for, idea_named
from cardkit.coach.players import play_out
from cardkit.coach.strategy import Hint, Objection, Solution
from cardkit.lessons.catalogue import exercise_ids
from cardkit.notebook_files import notebooks_folder
from cardkit.registry import BUILT_IN, find_rules
from cardkit.rules.position import Patience

QUICK = ["betsy-ross", "corner-card", "pyramid", "sir-tommy", "pinochle", "classic-pinochle"]


def choices(name, deal, player="tips", most=None):
    """The positions of one game at which there was a choice."""
    game = play_out(cardkit.new_game(name, deal=deal, **find_rules(name).lasting(1)), player)
    found = [position for position in game.positions if len(position.moves()) > 1]
    return found[:: -(-len(found) // most)] if most else found


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_game_has_at_most_seven_ideas_each_one_sentence_with_a_lesson(name):
    ideas = cardkit.ideas(name)
    assert 0 < len({each.id for each in ideas}) == len(ideas) <= 7
    for each in ideas:
        assert each.name and each.mark and each.ask
        assert each.text.endswith(".") and ". " not in each.text
        assert each.step in exercise_ids() and list(notebooks_folder().glob(f"*-{each.lesson}.ipynb"))


@pytest.mark.parametrize("name", QUICK)
def test_four_hints_in_five_name_an_idea_that_separates_the_moves(name):
    expert, real, named = coach_of(name).expert, 0, 0
    for position in (each for deal in (1, 2, 3) for each in choices(name, deal, "expert", 20)):
        view = position.view(position.turn)
        hint = hint_for(name, view)
        assert EQUALLY_LIKELY not in hint.reason and (hint.nudge or not hint.move)
        if hint.move and not hint.rival:
            assert "either is fine" in hint.reason
        elif hint.move:
            real, named = real + 1, named + bool(hint.idea)
            if used := idea_named(name, hint.idea):
                cases = expert.cases(view, view.moves())
                assert cases[hint.move].worth([used]) > cases[hint.rival].worth([used])
                assert used.name in hint.reason
            else:
                assert "search sees the difference" in hint.reason
    assert named >= 0.8 * real > 0


@pytest.mark.parametrize("name", BUILT_IN)
def test_every_legal_move_is_explained_with_a_line_that_turns_no_unseen_card(name):
    for position in choices(name, 4, most=6 if name in QUICK else 1):
        view = position.view(position.turn)
        best = hint_for(name, view).move
        for move in position.moves()[:3]:
            why, reached = explain_for(name, view, move), position
            assert why.text and why.line[0] == move and why.better in (None, *position.moves())
            assert why.better != move and (move != best or why.better is None)
            for step in why.line:
                assert step in reached.moves()
                assert not isinstance(view, Patience) or reached.view().gaps == view.gaps
                reached = reached.after(step)


def test_explain_takes_a_move_as_typed_refuses_an_illegal_one_and_counts_as_help():
    game = cardkit.new_game("sir-tommy", deal=1)
    with pytest.raises(cardkit.IllegalMove, match="Lay all"):
        cardkit.explain(game, "N")
    with pytest.raises(cardkit.BadOption, match="explain needs a game"):
        cardkit.explain("sir-tommy", "1")
    assert not game.assisted
    assert cardkit.explain(game, 3).move == "3" and game.assisted and not game.moves


def test_the_experts_move_is_given_where_it_keeps_a_sure_win():
    sure = 0
    for position in choices("pyramid", 2, "expert"):
        hint, view = hint_for("pyramid", position.view()), position.view()
        usual = coach_of("pyramid").expert(view, view.moves())
        if hint.exact and hint.values.get(usual) == 1 and position.after(usual).score > position.score:
            assert hint.move == usual
            sure += 1
    assert sure


@pytest.mark.parametrize("name", BUILT_IN)
def test_an_ideas_mark_is_drawn_on_the_cards(name):
    marks = {each.mark for each in cardkit.ideas(name)}
    views = (position.view(position.turn) for position in choices(name, 1, "greedy"))
    assert any(found.tip in marks and found.cards for view in views for found in findings(name, view)[:1])


@idea("Be first")
def comes_first(view, move):
    """Like a."""
    return in_favour(1, "") if "a" in move else None


@idea("Avoid b", weight=3)
def avoids_b(view, move):
    """Avoid b."""
    return against(move.count("b"), "")


@idea("Like c", weight=2)
def likes_c(view, move):
    """Like c."""
    return in_favour(move.count("c"), "")


@pytest.mark.parametrize(
    ("moves", "best", "reason"),
    [(["cc", "abb"], "abb", comes_first), (["x", "bcc"], "bcc", likes_c), (["bc", "x"], "x", avoids_b)],
)
def test_priorities_come_first_and_weights_add_up(moves, best, reason):
    expert = Expert((comes_first, avoids_b, likes_c))
    cases = expert.cases(None, moves)
    assert expert.pick(None, moves, None) == best and expert.best(cases) == [best]
    assert expert.favouring(*cases.values()) is reason
    assert expert.without(reason).pick(None, moves, None) != best


@pytest.mark.parametrize("name", BUILT_IN)
def test_the_expert_can_be_sent_to_a_worker(name):
    view = choices(name, 1)[0].view(0)
    player = coach_of(name).by_ideas
    assert pickle.loads(cloudpickle.dumps(player))(view, view.moves()) == player(view, view.moves())


def test_the_tutor_judges_by_the_share_of_the_chance_and_by_score():
    slim = Hint("1", "", values={"1": 0.04, "2": 0.01, "3": 0.03}, noise=0.005)
    assert "from 4% to 1%" in costly(slim, "2") and costly(slim, "3") is None
    scores = {"1": 20, "2": 15, "3": 18.5, "4": 18.5, "N": 16}
    objections = {"4": Objection("id", "Mind the ace.", ())}
    hopeless = Hint(
        "1", "", values=dict.fromkeys(scores, 0), scores=scores, objections=objections, by_the_ideas=("N",)
    )
    assert "5 cards fewer" in costly(hopeless, "2") and costly(hopeless, "4").startswith("Mind the ace.")
    assert costly(hopeless, "3") is None and costly(hopeless, "N") is None


def stops(name, player, deals):
    stopped = []
    for deal in deals:
        game = play_out(cardkit.new_game(name, deal=deal), player)
        played = [
            (each, move) for each, move in zip(game.positions, game.moves, strict=False) if each.moves()[1:]
        ]
        stopped.append([bool(costly(hint_for(name, each.view()), move)) for each, move in played])
    return stopped


@pytest.mark.parametrize(("name", "passing"), [("sir-tommy", "N"), ("corner-card", "DT")])
def test_the_tutor_stops_a_player_who_never_scores_and_seldom_the_expert(name, passing):
    def hoarder(view, moves):
        return passing if passing in moves else moves[0] if len(moves[0]) == 1 else None

    assert all(map(any, stops(name, hoarder, (1, 2))))
    expert = [each for game in stops(name, "expert", (1, 2)) for each in game]
    assert sum(expert) <= 0.03 * len(expert)


@pytest.fixture
def quick_hindsight(monkeypatch):
    monkeypatch.setattr("cardkit.coach.hindsight.LONG_LOOKS", (0.02,))
    monkeypatch.setattr("cardkit.coach.hindsight.GLANCE", 0.02)


@pytest.mark.parametrize("name", QUICK)
def test_a_review_gives_a_graph_the_costliest_choices_and_an_idea(name, quick_hindsight):
    options = find_rules(name).lasting(1) or {"rules": "classic", "shuffle": "random"}
    game = play_out(cardkit.new_game(name, deal=6, **options), "random" if name == "pyramid" else "greedy")
    found = cardkit.review(game)
    assert found.graph.startswith("<svg") and found.graph in found._repr_html_() and found.story
    assert all(each.after <= each.before for each in found.chances)
    assert 0 < len(found.costliest) <= 3 and idea_named(name, found.idea).text in found.advice
    for point in found.costliest:
        assert point.played == game.moves[point.index] != point.better
        assert point.better in game.positions[point.index].moves()
        assert not re.search(r"Your \w+ \(", point.text)


def test_a_reviews_chances_do_not_depend_on_cards_that_were_never_seen(quick_hindsight):
    deck = list(cardkit.new_game("sir-tommy", deal=3).position.stock)
    reviews = []
    for order in deck, deck[:20] + deck[:19:-1]:
        game = cardkit.new_game("sir-tommy", rules="classic", deck=order)
        for move in "111122223333":
            game.play(move)
        reviews.append(cardkit.review(game))
    assert reviews[0].chances == reviews[1].chances != [] and reviews[0].costliest == reviews[1].costliest


@pytest.mark.parametrize(
    "name", ["corner-card", "betsy-ross"]
)  # one is told by the score, and one by the chance
def test_giving_up_is_put_down_neither_to_luck_nor_to_the_moves(name, quick_hindsight):
    game = cardkit.new_game(name, deal=12)
    while len(game.legal_moves()) == 1:
        game.play(game.legal_moves()[0])
    game.play(hint_for(name, game.view()).move)
    game.resign()
    story = cardkit.review(game).story
    assert "Then you gave up" in story and not re.search(r"(cost|took|took off) [1-9]", story)


def test_a_review_says_why_a_deal_was_dead():
    found = cardkit.review(play_out(cardkit.new_game("pyramid", deal=4), "tips"))
    assert found.winnable is False and "2♦ can never go" in found.summary


def test_a_tips_proof_of_a_dead_deal_needs_no_solver(monkeypatch):
    monkeypatch.setattr("cardkit.coach.hindsight.solve_position", lambda *_: Solution(None))
    found = cardkit.review(cardkit.new_game("betsy-ross", deal=21, redeals=0))
    assert found.winnable is False and "5♠ is under K♣" in found.summary


def test_what_two_lines_share_is_not_given_as_the_reason():
    shared, small, large = against(8, "Both bury."), against(1, "One more."), against(3, "Three more.")
    ours, theirs = (Case(("1", "2"), ((avoids_b, shared), (avoids_b, own))) for own in (small, large))
    assert (ours.telling(avoids_b, theirs), theirs.telling(avoids_b, ours)) == (small, large)


def test_a_reason_never_sets_two_steps_side_by_side_that_point_the_other_way():
    ours = Case(("1", "2"), ((avoids_b, against(8, "Eight.")),), 1)
    theirs = Case(("2", "1"), ((avoids_b, against(7, "Seven.")), (avoids_b, against(5, "Five."))), 1)
    text = point_between(Expert((avoids_b,)), ours, theirs, None).text
    assert "Eight" not in text and "With the moves that follow" in text
