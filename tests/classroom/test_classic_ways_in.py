"""Each way in to the house game leads to the classic one too."""

import re
from base64 import b64encode
from html import unescape

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.setups import in_words
from cardkit.boards.links import SITE_VARIABLE
from cardkit.cli import main
from cardkit.coach.decisions import Decision
from cardkit.coach.players import play_out
from cardkit.games.classic_pinochle import ClassicPinochle
from cardkit.lessons.labs import compare, watch
from cardkit.lessons.labs.forms import odds_form
from cardkit.lessons.own_exercises import dump_exercise, load_exercise
from cardkit.store.match import Match
from cardkit.store.stored_record import StoredRecord, setup_of
from tests.classroom.doing import task

USUAL = {"hands": None, "target": 1000, "double_pinochle": 300, "counting": "full"}
AGREED = {"double_pinochle": "80", "counting": "simple"}


def record_at(page):
    return page.board.screen.current.record


def form_of(page, action):
    """Each list's choices, as what is shown and what is sent."""
    form = re.search(f'<form data-action="{action}.*?</form>', page.scene["html"], re.S)[0]
    return {
        name: {text: unescape(value) for value, text in re.findall(r'value="(.*?)".*?>(.*?)<', choices)}
        for name, choices in re.findall(r'<select name="(.*?)">(.*?)</select>', form, re.S)
    }


def play_to_the_end(*pages):
    """On copies, since a page's own match is followed by its thread."""
    matches = [Match.find(each.store, each.player, each.id) for each in map(record_at, pages)]
    while matches[0].game.status == "playing":
        for match in matches:
            match.catch_up()
            if moves := match.game.view(match.seat).moves():
                match.play(moves[0])
    for page in pages:
        page.do("redraw")


def test_the_lobby_tells_the_two_games_apart_and_offers_the_match_first(browse):
    page = browse("ann")
    assert re.search("two Pinochle games.*ten-card.*twelve-card", page.scene["html"].partition("ck-tiles")[0])
    for action in "go game=classic-pinochle", "open_table classic-pinochle":
        form = form_of(page, action)
        assert list(form["match-length"])[:3] == ["Match to 1,000", "Match to 500", "Match to 1,500"]
        assert list(form["double_pinochle"]) == ["300 points", "80 points"] and "target" not in form
    assert form_of(page, "open_table pinochle") == {
        "match-length": {"10 hands": "hands=10", "3 hands": "hands=3", "1 hand": "hands=1"}
    }


def test_a_static_site_says_what_a_friends_table_needs(browse, monkeypatch):
    monkeypatch.setenv(SITE_VARIABLE, "1")
    html = browse("ann").scene["html"]
    assert (
        "open_table" not in html and "Play a friend" not in html and "computer that is running cardkit" in html
    )


@pytest.mark.parametrize(
    ("length", "options", "words"),
    [
        ("Match to 1,000", {}, "To 1,000 points"),
        ("Match to 500", {"target": 500}, "To 500 points"),
        ("1 hand", {"hands": 1}, "1 hand"),
    ],
)
def test_a_game_from_the_lobby_survives_a_reload_and_is_in_the_history(browse, length, options, words):
    page = browse("ann")
    fields = AGREED | {"match-length": form_of(page, "go game=classic-pinochle")["match-length"][length]}
    game = record_at(page.do("go game=classic-pinochle&new=1", opponent="greedy", **fields)).game
    assert game.options == USUAL | options | {"double_pinochle": 80, "counting": "simple"}
    address = page.do(f"play {game.legal_moves()[0]}").scene["address"]
    assert address.startswith("game=pinochle&rules=classic&")
    assert record_at(browse("ann", address)).game.position == game.position
    assert f"<li>{words}</li>" in page.do("help").scene["dialog"]["html"]
    assert record_at(page.do("close", "new")).game.options == game.options
    assert record_at(page.do("go game=pinochle")).game.options == {"hands": 10}
    history = page.do("go page=history").scene["html"]
    assert f"{words} · Double pinochle 80 · Simple counting · Easy opponent" in history
    assert (
        record_at(page.do(unescape(re.search('data-action="(go game=.*?)"', history)[1]))).game.moves
        == game.moves
    )


def test_a_link_with_a_classic_option_says_which_rules_it_needs(browse):
    assert "classic rules only" in browse("ann", "game=pinochle&target=500").said


def test_the_stored_keys_stay_as_they_are():
    assert setup_of(cardkit.new_game("pinochle")) == "hands 10"
    key = "hands unlimited, target 1000, double_pinochle 300, counting full"
    assert setup_of(cardkit.new_game("pinochle", rules="classic")) == key
    assert in_words("classic-pinochle", key) == "To 1,000 points · Double pinochle 300 · Full counting"
    assert in_words("classic-pinochle", "hands 2, counting fives") == "2 hands · Counting fives"


def test_a_save_is_uploaded_and_downloaded(browse):
    game = play_out(cardkit.new_game("pinochle", rules="classic", deal=3, target=200, **AGREED), "random")
    page = browse("ann", "page=history").do("upload", save=b64encode(game.dumps().encode()).decode())
    assert record_at(page).game.position == game.position and "rules=classic" in page.scene["address"]
    assert b64encode(game.dumps().encode()).decode() in page.do("download").board.scene


def test_friends_play_a_match_to_a_target_and_a_rematch_on_the_same_terms(browse):
    length = {"match-length": "hands=None&target=300"}
    ann = browse("ann").do("open_table classic-pinochle", name="Ann", **length, **AGREED)
    bo = browse("bo", ann.scene["address"])
    assert "A match: to 300 points, double pinochle 80, simple counting." in bo.scene["html"]
    play_to_the_end(bo.do("sit", name="Bo"), ann)
    first = record_at(ann).game
    assert max(first.view().earlier_points) < 300 <= max(first.score)
    figures = bo.do("go page=statistics").scene["html"]
    assert "<h2>Classic Pinochle</h2>" in figures and f"{int(first.score[1] > first.score[0])} of 1" in figures
    assert "To 300 points · Double pinochle 80 · Simple counting · Against a friend" in figures
    again = record_at(ann.do("ready", "rematch")).game
    assert (again.rules, again.options, again.moves) == (ClassicPinochle, first.options, [])


@pytest.mark.parametrize(
    ("terms", "options"),
    [
        ({}, {"hands": 10}),
        ({"rules": "classic"}, USUAL),
        ({"game": "Classic Pinochle", "target": 500}, USUAL | {"target": 500}),
        ({"rules": "classic", "hands": 2, "counting": "simple"}, USUAL | {"hands": 2, "counting": "simple"}),
    ],
)
def test_a_notebook_opens_a_table(browse, terms, options):
    assert browse("ann", board=cardkit.open_table("Ann", **terms)).board.game.options == options


@pytest.mark.parametrize("make", [lambda **terms: cardkit.open_table("Ann", **terms), classroom.table])
def test_an_unknown_rule_set_is_refused(make):
    with pytest.raises(cardkit.BadOption, match="It has: house, classic"):
        make(rules="family")


def test_a_notebooks_board_plays_against_the_computer(browse):
    game = cardkit.new_game("pinochle", rules="classic", deal=1)
    page = browse("ann", board=cardkit.board(game, opponent="greedy"))
    assert page.do(f"play {game.legal_moves()[0]}").auto().scene["data"]["game"] == "pinochle"
    assert len(game.view().tricks) == 1


def test_a_teacher_sets_a_hand_and_the_class_is_paired_off_and_marked(group, teacher, pupil):
    teacher.do(f"go page=set&class={group.id}")
    chosen = form_of(teacher, "set")["table-game"]["Classic Pinochle"]
    teacher.do("set", title="Pairs", table="on", **{"table-game": chosen})
    (work,) = classroom.assignments(group)
    assert work.tasks[0].title == "Play a hand of Classic Pinochle with a classmate"
    pages = [task(pupil(at), work, 1) for at in range(2)]
    assert record_at(pages[0]).game.options == USUAL | {"hands": 1}
    play_to_the_end(*pages)
    assert [each.mark for each in classroom.mark(group, work).progress] == [100, 100, None]
    query = f"class={group.id}&work={work.id}&student={group.students()[0].player}"
    assert "Move 0 of" in teacher.do(f"go page=replay&{query}&try=now0").scene["prompt"]


@pytest.mark.parametrize(
    ("flags", "source"),
    [
        ("--table", ""),
        ("--table --rules classic", "classic-pinochle"),
        ("--table --rules classic --deal calculation --same", ""),
        ("--table-rules classic", "classic-pinochle"),
    ],
)
def test_the_command_sets_a_hand(group, flags, source):
    assert main(["set", "7B", "Pairs", *flags.split()]) == 0
    assert classroom.assignments(group)[0].tasks[-1].source == source


def test_a_teacher_writes_an_exercise():
    position = {"hand": "AH 10H KH QH JH", "turned": "9H", "tricks": 5, "declaring": 1, "melded": "MH"}
    written = cardkit.new_exercise(
        "The run",
        "pinochle",
        "What would it pay?",
        position=position,
        rules="classic",
        kind="number",
        answer=150,
    )
    assert "MR" in load_exercise(dump_exercise(written)).replay().legal_moves()
    ending = {"hand": "AH 9S", "other": "TH AS", "trump": "H", "tricks": 22}
    goal = cardkit.new_game("pinochle", rules="classic", position=ending).score[0] + 31
    exercise = cardkit.new_exercise(
        "Trump", "pinochle", "Take the ten.", position=ending, rules="classic", goal=goal
    )
    assert exercise.judge(*exercise.solution()).right and not exercise.judge(*exercise.blunder()).right


def test_a_tournament_is_run_on_the_starter_file(tmp_path, capsys):
    command = ["tournament", str(tmp_path), "--game", "pinochle", "--rules", "classic"]
    assert main([*command, "--starter"]) == 0
    text = (tmp_path / "starter.py").read_text(encoding="utf-8")
    assert 'GAME = "classic-pinochle"' in text and "spreads" in text and "filled_in" not in text
    checked = "return moves[0] if view.terms.counting == 'simple' and view.terms.hands == 1 else 'wrong'"
    (tmp_path / "starter.py").write_text(text.replace("return moves[0]", checked), encoding="utf-8")
    assert main([*command, "--deals", "1", "--option", "counting=simple"]) == 0
    assert re.search(r"^starter .* \d+$", capsys.readouterr().out, re.M)


def test_the_odds_of_a_hand_and_of_a_match():
    terms = {"rules": "classic", "opponent": "random", "progress": False}
    both = compare("pinochle", "greedy", "random", 2, hands=1, **terms)
    assert re.match("Classic Pinochle: .* of 4 games.* points a hand", repr(both.first))
    odds = cardkit.simulate("pinochle", "random", 1, target=300, **terms)
    assert max(odds.scores) >= 300 and "points a match" in repr(odds)


def test_the_labs_watch_it_and_their_form_chooses_it(browse, monkeypatch):
    board = browse("ann", board=watch("pinochle", "random", rules="classic", hands=1)).board
    assert board.game.rules is ClassicPinochle and "N" in board.game.undone
    monkeypatch.setattr("cardkit.lessons.labs.forms.DEALS", ("2",))
    page = browse("ann", board=odds_form()).do("run", game="Pinochle", rules="classic", player="random")
    assert "Classic Pinochle: random won" in page.until(lambda scene: scene["data"]["results"]).scene["html"]


def test_a_missed_meld_comes_back_as_a_puzzle_in_practice(browse, monkeypatch):
    missed = Decision(0, "N", "MR", ("MR",), True, 150, None, "Meld the run.", 150, 0)
    monkeypatch.setattr("cardkit.practising.mistakes.decisions", lambda game: [missed])  # a quick coach
    last_chance = {"hand": "AH TH KH QH JH", "turned": "9H", "tricks": 12, "declaring": 1}
    page = browse("ann")
    visitor = page.board.screen.visitor
    record = StoredRecord.create(
        visitor.store, visitor.player, cardkit.new_game("pinochle", rules="classic", position=last_chance)
    )
    while moves := record.game.legal_moves():
        record.play(moves[-1])
    page.do("go page=practice").until(lambda scene: "Classic Pinochle, move 1" in scene["html"])
    assert page.do("go page=practice&task=next", "play MR").scene["data"]["verdict"] == "right"


def test_it_has_ideas_of_its_own():
    classic = cardkit.ideas("pinochle", rules="classic")
    assert classic and classic == cardkit.ideas("classic-pinochle") != cardkit.ideas("pinochle")
