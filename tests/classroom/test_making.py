"""A teacher makes an exercise on the dashboard, and keeps it."""

import json
import re
from base64 import b64decode, b64encode
from html import unescape
from threading import Event
from urllib.parse import parse_qs

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.classroom import set_work_page
from cardkit.app.classroom.making import checks
from cardkit.app.classroom.making.arranging import Arrangement
from cardkit.app.classroom.making.drafts import Draft, draft_of, open_draft
from cardkit.app.classroom.making.from_table import LABEL
from cardkit.app.classroom.making.starts import moment_of, opening, places_of, start_of, stepped
from cardkit.cards import DECK
from cardkit.classroom.kept import all_kept, keep, write_row
from cardkit.coach.players import play_out
from cardkit.errors import BadExercise
from cardkit.lessons.move_exercises import Reach, WholeDeal
from cardkit.lessons.own_exercises import dump_exercise, written_form
from cardkit.rules.places import description_of
from cardkit.store.attempts import find_attempts
from cardkit.store.match import Match
from tests.classroom.doing import task
from tests.support import SETUPS, blocks, wander, won_trace

LAST_FOUR = {"foundations": "9 K K K", "stock": "J 10 K Q", "pass": 3}


def last_four(name="Last four", **more):
    return cardkit.new_exercise(name, "betsy-ross", "Win.", position=LAST_FOUR, **more)


def id_of(page):
    return parse_qs(page.scene["address"])["exercise"][0]


def text_of(page):
    return unescape(page.scene["html"])


def finished(page):
    while page.scene["auto"] and page.scene["auto"][0] == "finish":
        page.auto()
    return page


def write(page, **fields):
    """Send the form as it is shown, with these changes."""
    return finished(page.do("write", **page.board.screen.current._shown | fields))


def offered(page):
    return LABEL in [button["label"] for button in page.scene["menu"]]


def test_a_played_position_becomes_set_work(store, group, teacher, pupil):
    teacher.do("go game=betsy-ross&deal=7", "play N", "play N", "play N", "seek 2", "make_exercise")
    exercise = id_of(teacher)
    assert open_draft(store, exercise).setup["played"] == "N N"
    write(teacher, name="Waste", task="How many are in the <b>waste</b>?", kind="number", then="try")
    assert "Type the right answer" in text_of(teacher) and "<b>waste" not in teacher.scene["html"]
    write(write(teacher, then="later"), number="3", hide="waste", then="try")
    assert len(teacher.cards("waste")) == 3 and "Waste 3" not in teacher.board.scene
    assert teacher.do("number", number="3").scene["data"]["verdict"] == "right"
    assert find_attempts(store) == [] and 'value="Waste"' in teacher.do("leave").scene["html"]
    assert "Waste is kept" in write(teacher, then="keep").said

    finished(teacher.do(f"go page=set&class={group.id}").do("set", title="W", **{f"kept {exercise}": "on"}))
    (work,) = classroom.assignments(group)
    write(teacher.do(f"go page=make&exercise={exercise}"), number="4", then="keep")
    assert classroom.kept_exercises(store)["Waste"].answer == 4
    assert len(all_kept(store)) == 1 and teacher.do(f"delete {exercise}").scene["dialog"]
    assert len(all_kept(store)) == 1 and "kept none" in teacher.do("confirmed").scene["html"]
    task(pupil(0), work, 1).do("number", number="3")
    assert classroom.mark(group, work).progress[0].mark == 100


def test_only_a_teachers_own_table_offers_it(store, teacher, pupil):
    student = pupil(0).do("go game=pyramid&deal=7")
    assert not offered(student) and "teacher's key" in student.do("make_exercise").said
    assert offered(teacher.do("go game=pinochle"))
    match = Match.arrange(store, "host")
    teacher.do(f"go table={match.id}")
    assert f"table={match.id}" in teacher.scene["address"] and not offered(teacher)
    assert (
        not store.query("SELECT 1 FROM own_exercises")
        and "exercise=" not in teacher.do("make_exercise").scene["address"]
    )


def test_a_game_whose_cards_could_be_seen_no_longer_counts(teacher):
    teacher.do("go game=klondike&deal=7")
    address = teacher.scene["address"]
    assert not teacher.board.screen.current.game.assisted
    teacher.do("make_exercise", f"go {address}")
    assert teacher.board.screen.current.game.assisted
    assert teacher.do("restart").board.screen.current.game.assisted


def test_a_position_is_arranged_by_clicking(store, teacher):
    teacher.do("go page=exercises").do("begin", game="betsy-ross house", how="arrange")
    teacher.do("select 0 0", "put AS")
    assert "foundation 1 never takes an ace" in text_of(teacher)
    for at, card in enumerate(["9S", "KS", "KH", "KD"]):
        teacher.do(f"select 0 {at}", f"put {card}")
    assert "impossible" not in text_of(teacher)
    teacher.do("select 1 0", "put TC", "put JC", "put KC", "put QC", "select 1 0", "put JC")
    assert "needed where it is" in teacher.do("select 2 0", "put KS").said
    teacher.do("option 3", option="3").do("clear 1", "undo")
    position = open_draft(store, id_of(teacher)).setup["position"]
    assert position == {"foundations": "9S KS KH KD", "stock": "JC TC KC QC", "waste": "", "pass": 3}
    teacher.do(f"go page=make&exercise={id_of(teacher)}")
    assert "cannot win in 2 moves" in text_of(write(teacher, name="Four", task="Win.", within="2", then="keep"))
    assert write(teacher, within="", then="try").do("play 1").said.startswith("Foundation 1")


def test_cards_are_picked_and_choices_have_replies(store, teacher):
    teacher.do("go page=exercises", "ask")
    exercise = id_of(teacher)
    choices = {"choice 1": "Red", "choice 2": "Black", "reply 2": "Look again."}
    write(teacher, name="Colour", task="Which?", kind="choice", then="keep", **choices)
    assert "tick those that are right" in text_of(teacher)
    write(teacher, right="choice 1", then="keep")
    made = classroom.kept_exercises(store)["Colour"]
    assert made.judge((), "Red").right and made.judge((), "Black").text == "Look again."
    teacher.do(f"duplicate {exercise}")
    write(teacher, then="arrange").do(
        "select 0 0", "put AS", "put 9H", f"go page=make&exercise={id_of(teacher)}"
    )
    write(teacher, kind="pick").do("pick AS/1", "pick 9H/1", "pick AS/1")
    assert "already have" in text_of(write(teacher, name="Colour", then="keep"))
    write(teacher, name=" Colore\u0301  2", then="keep")
    assert classroom.kept_exercises(store)["Coloré 2"].answers == [("9H",)]


@pytest.mark.parametrize(
    ("number", "tolerance", "said"),
    [
        ("33%", "", "Accept 0.3295 to 0.3305, or 32.95% to 33.05%."),
        ("25%", "1%", "Accept 0.24 to 0.26, or 24% to 26%."),
        ("12", "", "Accept only the whole number 12."),
        ("1,000", "", "mean 1000 or 1.000?"),
    ],
)
def test_the_form_says_what_will_be_marked_right(teacher, number, tolerance, said):
    assert said in text_of(write(teacher.do("go page=exercises", "ask"), number=number, tolerance=tolerance))


def test_a_tolerance_without_its_percent_sign_does_not_pass_every_answer(store, teacher):
    teacher.do("go page=exercises", "ask")
    write(teacher, name="Hearts", task="What chance?", number="25%", tolerance="1", then="keep")
    assert "its % sign too: 1%" in text_of(teacher) and not all_kept(store)


def test_a_count_has_no_nudge_about_moves():
    draft = Draft(
        opening("betsy-ross", "house"), form={"name": "N", "task": "?", "kind": "number", "number": "4"}
    )
    assert "move" not in cardkit.new_exercise(**draft.arguments()).judge((), "3").text


@pytest.mark.parametrize("page", ["set", "paper"])
def test_a_change_that_is_not_kept_is_pointed_out_before_it_is_missed(store, group, teacher, page):
    keep(store, "four", last_four())
    there, warning = f"go page={page}&class={group.id}", "Last four (without the changes"
    assert warning not in text_of(teacher.do(there))
    write(teacher.do("go page=make&exercise=four"), task="Win it.")
    assert warning in text_of(teacher.do(there))


def test_two_tabs_and_a_backup_lose_nothing(store, teacher, browse):
    teacher.do("go page=exercises", "ask")
    exercise, second = id_of(teacher), browse("teacher", teacher.scene["address"])
    write(teacher, name="Aces")
    write(second, task="How many?")
    teacher.do("go page=exercises", f"discard {exercise}", "confirmed")
    write(second, number="4")
    keep(store, "kept", last_four())
    saved = classroom.backup(store)
    store.query("DELETE FROM own_exercises")
    classroom.restore(saved, store)
    form = open_draft(store, exercise).form
    assert (form["name"], form["task"], form["number"]) == ("Aces", "How many?", "4")
    assert list(classroom.kept_exercises(store)) == ["Last four"]


def test_a_slow_check_says_so_and_the_form_goes_on(store, teacher, browse, monkeypatch):
    may_end = Event()
    monkeypatch.setattr(checks, "MOMENT_SECONDS", 0)
    monkeypatch.setattr(
        checks, "new_exercise", lambda **given: may_end.wait() and cardkit.new_exercise(**given)
    )
    keep(store, "slow", last_four("Slow"))
    reloaded = browse("teacher", "page=try&exercise=slow")
    teacher.do("go page=make&exercise=slow")
    shown = teacher.board.screen.current._shown
    assert "Checking" in teacher.do("write", **shown, then="keep").auto().said and "Checking" in reloaded.said
    may_end.set()
    assert finished(reloaded).scene["data"]["kind"] == "goal"
    teacher.do("write", **shown | {"why": "Typed meanwhile."})
    assert "was changed while" in text_of(finished(teacher)) and "Typed meanwhile." in text_of(teacher)


def test_a_file_goes_to_a_colleague(store, teacher):
    def opened(content):
        return finished(teacher.do("open", exercise=b64encode(content).decode())).said

    keep(store, "mine", last_four())
    name, content = teacher.do("go page=exercises", "download mine").scene["download"]
    assert name == "Last-four.json" and "Last four 2 is kept" in opened(
        b64decode(content).decode().encode("utf-16")
    )
    assert "not a cardkit exercise" in opened(b"hello") and "too big" in opened(b" " * 200_000)
    assert "from its lesson" in opened(
        dump_exercise(cardkit.exercise("start-here/ranks").screen.exercise).encode()
    )
    write_row(store, "new", json.dumps({"format": "cardkit-exercise", "version": 99}))
    assert "newer cardkit" in text_of(teacher.do("go page=exercises")) and len(all_kept(store)) == 3


@pytest.mark.parametrize(
    "more",
    [
        {"goal": 46, "within": 6, "hide": ["f1", "Score"]},
        {"kind": "pick", "answer": ["", "KC"], "position": {"foundations": "9 KC K K"}},
        {"kind": "predict", "watch": "N 1"},
        {"kind": "choice", "choices": {"A": "", "B": "No.", "C": ""}, "answer": ["A", "C"]},
        {"kind": "number", "answer": "1/13", "tolerance": "0.001"},
    ],
)
def test_the_form_keeps_all_of_an_exercise_from_python(more):
    written = written_form(cardkit.new_exercise("X", "betsy-ross", "Do.", **{"position": LAST_FOUR} | more))
    assert written_form(cardkit.new_exercise(**draft_of(written).arguments())) == written


@pytest.mark.parametrize(("name", "options"), SETUPS)
def test_every_game_can_be_arranged(name, options):
    assert start_of(opening(name, options.get("rules", "house"))).legal_moves()
    for moves in 0, 11, 40:
        setup, _ = moment_of(wander(cardkit.new_game(name, deal=3, **options), moves), moves)
        position = description_of(places_of(setup))
        again = start_of(setup | {"deal": None, "played": "", "position": position}).position
        assert description_of(again.described_places()) == position
        if again.seats == 1:
            played = start_of(setup).position
            assert (again.moves(), again.score, again.stock) == (played.moves(), played.score, played.stock)


def test_a_teachers_own_game_can_be_arranged(golf_file):
    cardkit.load_games(golf_file)
    assert start_of(opening("golf", "house")).legal_moves()


def test_a_column_keeps_its_top_card_face_up():
    cards = Arrangement(places_of(opening("klondike", "house")), DECK)
    one, two, _, three = cards.words[3]
    cards.turn_over((3, 1))
    assert cards.places[3].words == (one, "|", two, three)
    cards.turn_over((3, 2))
    cards.take_out((3, 3))
    assert cards.places[3].words == (one, "|", two)


def test_a_goal_late_in_a_deal_is_searched_and_an_early_one_follows_the_tips():
    won = next(
        game
        for deal in range(50)
        if (game := play_out(cardkit.new_game("betsy-ross", deal=deal), "tips")).perfect
    )
    late, early = (
        cardkit.new_exercise("X", task="Win.", **moment_of(won, at)[0]) for at in (len(won.moves) - 14, 2)
    )
    assert (type(late), type(early)) == (Reach, WholeDeal)
    assert all(
        each.judge(*each.solution()).right and not each.judge(*each.blunder()).right for each in (late, early)
    )


def test_a_game_with_no_deal_number_is_described():
    game, moves = won_trace("betsy-ross", redeals=5)
    for move in moves:
        game.play(move)
    start = start_of(moment_of(game, len(moves) - 6)[0])
    for move in moves[-6:]:
        start.play(move)
    assert start.status == "won"


@pytest.mark.parametrize("rules", ["house", "classic"])
def test_pinochle_starts_at_the_students_turn_and_ends_with_that_hand(rules):
    game = cardkit.new_game("pinochle", deal=5, rules=rules)
    while "N" not in game.moves or not game.position.next_hand:
        game.play(game.legal_moves()[0])
    setup, later = moment_of(game, len(game.moves))
    for _ in range(2):
        setup, later = stepped(setup, later, -1)
    start = start_of(setup)
    assert (start.turn, start.score) == (0, game.positions[len(start.moves)].score)
    for move in later:
        start.play(move)
    assert start.status == "over"
    theirs = next(at for at, position in enumerate(game.positions) if at and position.turn)
    with pytest.raises(BadExercise, match="computer's turn"):
        cardkit.new_exercise("X", task="Win.", **setup | {"played": " ".join(game.moves[:theirs])})


def test_a_pinochle_ending_is_played_against_the_computer():
    game = play_out(cardkit.new_game("pinochle", deal=1, hands=1), "tips", "tips")
    setup, _ = moment_of(game, len(game.moves) - 10)
    made = cardkit.new_exercise("X", task="Score.", goal=game.score[0], **setup)
    assert made.judge(*made.solution()).right and not made.judge(*made.blunder()).right


def test_the_manuals_example_sets_a_kept_exercise(store, group):
    keep(store, "mine", last_four())
    exec(*blocks("docs/making-exercises.md", "python"), {})
    assert [each.title for each in classroom.assignments(group)[0].tasks] == ["Last four"]
    with pytest.raises(KeyError, match="There are: Last four"):
        classroom.kept_exercises()["Lost four"]


def test_set_work_counts_a_labs_program_steps(group, teacher):
    labels = re.findall(
        r'name="lesson [^>]*> <span>(.*?)<', teacher.do(f"go page=set&class={group.id}").scene["html"]
    )
    assert sum("5 program steps)" in each for each in labels) == 1 and not any("(0 " in each for each in labels)


def test_set_work_offers_a_drill_that_is_in_no_lesson(group, teacher, monkeypatch):
    with_own = set_work_page.skills() | {"mine/sums": "My sums"}
    monkeypatch.setattr(set_work_page, "skills", lambda: with_own)
    html = teacher.do(f"go page=set&class={group.id}").scene["html"]
    assert re.findall('name="drill (.*?)"', html.partition("Other drills")[2]) == ["mine/sums"]
