"""A teacher's own games: loading them, and what was stored when they are not loaded."""

import os
import runpy
import subprocess
import sys
from html import unescape

import pytest

import cardkit
from cardkit import classroom
from cardkit.classroom.hand_ins import HandIn, Try
from cardkit.classroom.tournament.referee import starter
from cardkit.cli import main
from cardkit.coach.players import play_out
from cardkit.registry import GAMES, find_rules
from cardkit.rules.options import Switch
from tests.classroom.doing import give, number, play, task

NOT_LOADED = "needs the game 'golf', which is not loaded. Start cardkit with --games"


def append(path, text):
    path.write_text(path.read_text(encoding="utf-8") + text, encoding="utf-8")


def shown(page):
    return unescape(page.scene["html"]) + page.said


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (None, ": It cannot be read: No such file or directory."),
        ("x = 1\ndef (", ", line 2: SyntaxError: invalid syntax"),
        ("def f():\n    raise ValueError('a\\nb')\nf()", ", line 2: ValueError: a b"),
        ("raise SystemExit(0)", ", line 1: SystemExit: 0"),
        ("import cardkit\ncardkit.register(1, 2)", ", line 2: register needs a game's rules"),
        ("x = 1", ": It registers no game."),
    ],
)
def test_a_bad_file_stops_the_server_with_one_line(tmp_path, unload, capsys, text, fault):
    path = tmp_path / "mine.py"
    if text:
        path.write_text(text)
    assert main(["--games", str(path), "--no-browser"]) == 1
    said = capsys.readouterr().err
    assert said.startswith(f"cardkit: {path}{fault}") and said.count("\n") == 1


def test_a_game_that_cannot_be_laid_out_is_refused_and_forgotten(golf_file):
    append(golf_file, "cardkit.register(Golf, lambda view, seating: view.nothing)")
    line = golf_file.read_text(encoding="utf-8").count("\n") + 1
    with pytest.raises(cardkit.CardkitError, match=f"line {line}: AttributeError"):
        cardkit.load_games(golf_file)
    assert "golf" not in GAMES and not os.environ["CARDKIT_GAMES"]


def test_a_child_process_has_the_games_that_still_load(golf_file, tmp_path):
    append(
        golf_file,
        "print('loading')\ncardkit.simulate('golf', lambda view, moves: moves[0], 2, progress=False)\n",
    )
    other = tmp_path / "copy.py"
    other.write_text(golf_file.read_text(encoding="utf-8").replace("golf", "links"), encoding="utf-8")
    cardkit.load_games(other)
    cardkit.load_games(golf_file)
    other.unlink()
    script = "import cardkit; print(cardkit.new_game('golf', deal=1).name)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "golf\n" and "copy.py: It cannot be read" in ran.stderr


@pytest.mark.parametrize(
    ("changes", "parts", "fault"),
    [
        ({"name": None}, (print,), "must define name"),
        ({"options": {"fast": True}}, (print,), "must be a Switch, a Number or a Choice"),
        ({}, ("layout",), "A layout is a function"),
        ({}, (print, print), "A strategy is a list"),
        ({}, (print, ["play low"]), "A strategy is a list"),
    ],
)
def test_register_refuses_bad_parts(unload, changes, parts, fault):
    with pytest.raises(cardkit.BadOption, match=fault):
        cardkit.register(type("Mine", (find_rules("pyramid"),), {"name": "mine"} | changes), *parts)
    assert "mine" not in GAMES


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "warning"),
    [("pyramid", "replaces the built-in Pyramid"), ("four-seasons", "built-in Corner Card")],
)
def test_taking_a_built_in_name_works_and_warns_once(golf_file, name, warning):
    golf, _ = (runpy.run_path(str(golf_file)) for _ in range(2))
    mine = type("Mine", (golf["Golf"],), {"name": name})
    with pytest.warns(UserWarning, match=warning):
        cardkit.register(mine, golf["layout"])
    cardkit.register(mine, golf["layout"])
    assert cardkit.new_game(name).rules is mine


def test_a_game_that_fails_in_play_leaves_the_lobby_standing(golf_file, browse):
    append(golf_file, "cardkit.register(type('Rough', (Golf,), {'name': 'rough', 'after': None}), layout)")
    cardkit.load_games(golf_file)
    assert "game=rough" in shown(browse("ann"))


def test_a_stored_game_waits_for_its_file(golf_file, unload, browse):
    cardkit.load_games(golf_file)
    page = browse("ann", "game=golf&deal=7").do("play N", "resign", "resign")
    address, saved = page.scene["address"], page.board.screen.current.game.dumps()
    unload()
    for query in "page=history", "page=statistics":
        page = browse("ann", query)
        assert NOT_LOADED in shown(page) and not page.said
    assert "'golf'" in (said := browse("ann", address).said) and "--games" in said
    with pytest.raises(cardkit.BadSave, match=f"^This {NOT_LOADED}"):
        cardkit.loads(saved)
    cardkit.load_games(golf_file)
    assert browse("ann", address).board.screen.current.game.dumps() == saved


def test_set_work_is_not_marked_without_its_file(golf_file, unload, group, teacher, pupil, tmp_path, capsys):
    assert not main(["set", "7B", "Holes", "--deal", "golf", "--same", "--games", str(golf_file)])
    written = cardkit.new_exercise("Cards", "golf", "How many?", deal=1, kind="number", answer=35)
    work = classroom.set_work(
        group, "Mixed", classroom.deal("golf"), classroom.own(written), number(4), same=True
    )
    page = pupil(0)
    play(task(page, work, 1), play_out(work.tasks[0].exercise(0).replay(), "tips").moves)
    give(task(page, work, 2), written.solution())
    with pytest.raises(cardkit.BadOption, match="your Golf, so this work cannot be a notebook"):
        classroom.notebook(work)
    (tmp_path / "in").mkdir()
    hand_in = HandIn(work.id, group.students()[0].name, [Try(1, "", "35", 0, False, 1)])
    (tmp_path / "in" / "a.handin.json").write_text(hand_in.dumps())

    unload()
    page = pupil(0)
    assert NOT_LOADED in task(page, work, 1).said and NOT_LOADED in task(page, work, 2).said
    task(page, work, 3).do("number", number="4").do("go page=work")
    assert shown(page).count(NOT_LOADED) == 3 and "1 of 3 done" in shown(page) and "so far" not in shown(page)
    where = f"class={group.id}&work={work.id}"
    assert NOT_LOADED in shown(teacher.do(f"go page=watch&{where}")) and not teacher.said
    assert NOT_LOADED in teacher.do("csv").said
    assert (
        shown(teacher.do(f"go page=tries&{where}&student={group.students()[0].player}")).count(NOT_LOADED) == 2
    )
    for command in ["marks", "7B", "Mixed"], ["grade", str(tmp_path / "in")]:
        assert main(command) == 1 and NOT_LOADED in capsys.readouterr().err

    assert not main(["grade", str(tmp_path / "in"), "--games", str(golf_file)])
    assert " 33.3 " in capsys.readouterr().out
    assert classroom.mark(group, work).progress[0].mark == 100


def test_only_a_player_that_uses_the_coach_is_flagged(golf_file, tmp_path):
    append(golf_file, "import cardkit.games.pyramid.tips\ncardkit.hint(cardkit.new_game('golf', deal=1))\n")
    cardkit.load_games(golf_file)
    (tmp_path / "honest.py").write_bytes(starter("golf"))
    (tmp_path / "helped.py").write_text(
        "from cardkit.coach.players import player_named\nplayer = player_named('golf', 'tips')"
    )
    board = classroom.run_tournament(tmp_path, "golf", 2)
    assert {each.name: each.remarks for each in board.standings} == {"honest": "", "helped": "CALLS THE COACH"}
    assert "load_games('golf.py')" in starter("golf").decode() and b"Betsy" not in starter("golf")


def test_a_tournament_refuses_a_game_that_its_players_cannot_load(golf_file):
    runpy.run_path(str(golf_file), run_name="__main__")
    with pytest.raises(cardkit.BadOption, match="--games FILE"):
        classroom.run_tournament(golf_file, "golf", 2)


def test_an_option_named_like_part_of_a_link_gets_a_warning(unload):
    rules = type(
        "Graded",
        (GAMES["pyramid"].rules,),
        {"name": "graded", "title": "Graded", "options": {"grade": Switch("Grade")}},
    )
    with pytest.warns(UserWarning, match="Rename the option grade"):
        cardkit.register(rules, None)
    assert GAMES["graded"].rules is rules
