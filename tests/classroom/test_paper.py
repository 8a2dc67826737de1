"""Worksheets: what they show and hide, their key, and the three ways to them."""

import re
import shlex
from base64 import b64decode
from fractions import Fraction
from html import unescape
from pathlib import Path

import pytest

import cardkit
from cardkit import classroom
from cardkit.cards import face_up, read_cards
from cardkit.classroom import worksheet
from cardkit.classroom.kept import keep
from cardkit.cli import main
from cardkit.errors import BadOption
from cardkit.lessons.catalogue import find_exercise
from cardkit.shuffle import secret_seed, secrets_from
from tests.classroom.doing import DRILL, LAST_FOUR
from tests.classroom.paper import words
from tests.support import blocks


def sheets(page):
    return page.decode().split("<article")[1:]


def pages_of(name):
    return (words(worksheet(1, classroom.exercise(name), key)) for key in (False, True))


def test_each_student_has_their_own_version_and_name_but_no_code(group):
    work = classroom.set_work(
        group, "Week 1", classroom.drill(DRILL, 3), classroom.exercise("start-here/ranks")
    )
    page, key = worksheet(group, "Week 1"), worksheet(group, work, key=True)
    students = group.students()
    for student, sheet in zip(students, sheets(page), strict=True):
        label = re.search(r"Version \d+-\w+", sheet)[0]
        entry = next(each for each in key.decode().split("<h2>") if each.startswith(label))
        assert student.name in words(sheet) and student.name in words(entry)
        for place, task in enumerate(work.tasks[:3], 1):
            exercise = task.exercise(work.variant(student.player))
            assert f"{exercise.task} Score {exercise.start.score} of" in words(sheet)
            assert f"{place}. Count in steps {exercise.answer} {exercise.why}" in words(entry)
        assert not re.search(f"{student.code}|{student.player}|{work.tasks[0].seeds[0]}", (page + key).decode())
    assert words(key).count("4. Ranks 12") == 1 and "A jack is 11" not in words(page)
    assert not re.search(rb"<script|https?:|src=", page + key)
    assert not re.search(r"<svg((?!</svg>).)*<span", page.decode())  # which would end the picture


def test_a_reason_that_every_version_shares_is_given_once():
    key = words(worksheet(3, classroom.drill("pyramid/freeing", 2), key=True))
    assert key.count("The more cards are free") == 1 and "Why, for 1, 2 The more" in key
    assert key.count("Free the most Pair") == 6


def test_a_teachers_own_game_prints(golf_file):
    cardkit.load_games(golf_file)
    asked = cardkit.new_exercise("Five", "golf", "Score five.", deal=1, goal=5)
    page, key = (worksheet(1, classroom.own(asked), key) for key in (False, True))
    assert b'class="table"' in page and re.search(r"Move \S+ to the ", words(key))


def test_students_with_one_version_share_an_entry(group):
    work = classroom.set_work(group, "Week 1", classroom.drill(DRILL, 2), same=True)
    key = words(worksheet(group, work, key=True))
    assert key.count("Count in steps") == 2 and all(each.name in key for each in group.students())
    assert len(sheets(worksheet(group, work))) == len(group.students())
    assert len(sheets(worksheet(3, work))) == 1


def sums(generator):
    number = generator.randint(1, 3)
    return cardkit.new_exercise("Sum", None, f"What is {number} + 100?", kind="number", answer=number + 100)


def test_tasks_that_are_not_set_give_one_sheet_and_key_until_the_batch_changes():
    def make(**options):
        tasks = [
            classroom.drill(DRILL, 2),
            classroom.deal("betsy-ross"),
            classroom.drill(cardkit.new_drill("Sums", sums), 3),
        ]
        return worksheet(2, tasks, **options)

    page, key = make(), make(key=True)
    assert page == make() != make(batch=2)
    labels = re.findall(r"Version \d-\w+", words(page))
    assert labels == re.findall(r"Version \d-\w+", words(key)) and len(set(labels)) == 2
    for sheet, entry in zip(sheets(page), key.decode().split("<h2>Version")[1:], strict=True):
        asked = re.findall(r"What is (\d) \+", sheet)
        assert sorted(asked) == ["1", "2", "3"]
        for place, number in enumerate(asked, 4):
            assert f"{place}. Sum 10{number}" in words(key.decode().split("<h2>Version")[0] + entry)


def test_secrets_are_repeatable_only_while_that_is_asked_for():
    drawn = []
    for _ in range(2):
        with secrets_from("one"):
            drawn.append((secret_seed(), secret_seed()))
        drawn.append(secret_seed())
    assert drawn[0] == drawn[2] and len({*drawn[0], drawn[1], drawn[3]}) == 4


def test_the_stock_is_shown_only_where_it_is_played_through():
    sheet, key = pages_of("betsy-ross/use-the-waste")
    assert re.search(r"Stock, top card first: 6♦ 5♠ K♥ \S+ and \d+ more", sheet)
    assert "Put 6♦ on the waste. Play 5♠, then 6♦ to foundation 1." in key
    for name in "sir-tommy/leave-room", "pyramid/count-partners", "corner-card/make-spaces":
        assert "top card first" not in next(pages_of(name))
    sheet, key = pages_of("betsy-ross/whole-deal")
    assert " ".join(card.label for card in find_exercise("betsy-ross/whole-deal").start.position.stock) in sheet


def test_what_a_dealer_needs_is_only_in_the_key():
    start = find_exercise("klondike/whole-deal").start.position
    sheet, key = pages_of("klondike/whole-deal")
    column = " ".join(card.label for card in face_up(start.columns[6][:6]))
    assert f"Column 7, face down, bottom card first: {column}" in key and "teacher has the hidden" in sheet
    start = find_exercise("classic-pinochle/whole-hand").start.position
    sheet, key = pages_of("classic-pinochle/whole-hand")
    assert " ".join(card.label for card in start.draw_pile) in key and "classmate" in sheet


def test_hidden_labels_are_not_in_the_source():
    shown, hidden = (
        worksheet(1, classroom.exercise(f"betsy-ross/{name}")) for name in ("first-card", "count-on")
    )
    assert b"needs 6" in shown and not re.search(rb"needs [AJQK\d]|then \d|Redeals left", hidden)


@pytest.mark.parametrize(
    ("name", "asked", "answer"),
    [
        ("betsy-ross/count-on", "“card → F1”", "Play Q♦ to foundation 3 or Play Q♦ to foundation 4"),
        ("betsy-ross/out-of-order", "“card → waste”", "It may also begin: put 9♥ on the waste."),
        ("pyramid/save-a-partner", "“card + card”, “card → waste” or “redeal”.", "Any other way to win"),
        (
            "klondike/stock",
            "“card → column 1”, “turn the stock” or “redeal”.",
            "Redeal. Turn the stock. Move 7♠",
        ),
        ("pinochle-tricks/cheapest-winner", "expect its best", "Play K♠. Lead A♠. (Computer: play 10♠.)"),
        ("betsy-ross-expert/six-cards", "J♥ Q♠ 9♦ K♣ J♠ K♦", "for foundation 2 or "),
        ("classic-pinochle/one-new-card", "Tick one. Yes No", "One new card No"),
    ],
)
def test_each_kind_has_its_own_room_and_an_answer_in_words(name, asked, answer):
    sheet, key = pages_of(name)
    assert asked in sheet and answer in key


def test_the_key_accepts_what_the_screen_does():
    chance = cardkit.new_exercise(
        "Aces", None, "Is it $\\frac{1}{n}$?", kind="number", answer=Fraction(1, 13), tolerance=0.001
    )
    assert b"<mfrac>" in worksheet(1, classroom.own(chance))
    key = words(worksheet(1, classroom.own(chance), key=True))
    assert "1/13, or about 0.077 Accept 0.076 to 0.0779, or 7.6% to 7.79%." in key
    verdicts = [chance.judge((), text).right for text in ("0.0759", "0.076", "0.0779", "0.078")]
    assert verdicts == [False, True, True, False]


def test_a_simulation_is_printed_after_its_task():
    work = classroom.drill("odds-lab/my-estimate", 1)
    sheet, key = (words(worksheet(1, work, key)) for key in (False, True))
    won = re.search(r"Your deals have been played for you. It won (\d+)", sheet)[1]
    assert f"It won {won} of" in key


def test_tasks_with_no_exercise_say_what_to_do():
    tasks = classroom.table() + classroom.lesson("write-a-player")[-1:]
    sheet, key = (words(worksheet(None, tasks, key, rules=True)) for key in (False, True))
    assert "Play one hand with real cards" in sheet and "This needs a computer" in sheet
    assert "marked by running the file" in key


def test_what_people_typed_stays_text(store):
    odd = '</style><i>"\\ Watch out, then press Check.'
    group = classroom.make_class(odd, [classroom.Person("1", odd), classroom.Person("2", odd)], store)
    choice = cardkit.new_exercise("Odd", None, odd, kind="choice", choices=[odd, "No"], answer=odd, why=odd)
    for key in False, True:
        page = worksheet(group, classroom.own(choice), key, title=odd)
        assert page.count(b"</style>") == 1 and b'<i>"' not in page
        assert f"{odd} (2)" in words(page) and words(page).count(odd) >= 6


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ((0, classroom.drill(DRILL)), "number of versions"),
        ((2, "Week 1"), "give its class"),
        ((2, []), "from 1 to 200"),
        ((2, [read_cards("AS")]), "made from set work"),
        ((200, classroom.drill(DRILL, 20) * 3), "limit of 10,000"),
    ],
)
def test_a_slip_is_named(given, said):
    with pytest.raises(BadOption, match=said):
        worksheet(*given)


def test_the_manuals_examples_run(store, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    classroom.set_work(
        classroom.make_class("Period 2", ["Ada King"], store), "Week 1", classroom.drill(DRILL, 1)
    )
    exec(blocks("docs/worksheets.md", "python")[0], {})
    for line in blocks("docs/worksheets.md", "sh")[0].splitlines():
        assert not main(shlex.split(line)[1:])
    assert Path("week1-key.html").read_bytes() == worksheet("Period 2", "Week 1", key=True)
    assert words(Path("Worksheet.html").read_bytes()).count("How to play Pyramid") == 4
    assert len(sheets(Path("cards.html").read_bytes())) == 4
    for slip, said in (["Period 2"], "title of its work"), (["Period 2", "Week 1", "--out", "a.pdf"], ".html"):
        assert main(["worksheet", *slip]) and said in capsys.readouterr().err


def made(page, **fields):
    page.do("make", **fields)
    while page.scene["auto"]:
        page.auto()
    return page.scene


def test_the_page_prints_and_downloads_and_minds_hide_names(group, teacher):
    work = classroom.set_work(group, "Week 1", classroom.drill(DRILL, 1))
    assert "Week 1" in teacher.do("go page=paper").scene["html"]
    assert "Kim" not in teacher.do(f"go page=paper&class={group.id}&work={work.id}").board.scene
    name, content = made(teacher, make="download key")["download"]
    assert (name, b64decode(content)) == ("7B-Week-1-key.html", worksheet(group, work, key=True))
    frame = re.search('srcdoc="([^"]*)"', made(teacher, make="print sheets")["html"])
    assert unescape(frame[1]).encode() == worksheet(group, work)
    teacher.do("make", make="print sheets").do("hide")  # while the pages are being made
    while teacher.scene["auto"]:
        teacher.auto()
    assert (
        teacher.scene["html"].count("&lt;article") == len(group.students()) and "Kim" not in teacher.board.scene
    )
    assert "<iframe" not in teacher.do("unhide").scene["html"]


def test_the_page_prints_what_is_ticked(store, teacher):
    mine = cardkit.new_exercise("Last four", "betsy-ross", "Win.", position=LAST_FOUR)
    keep(store, "abc", mine)
    assert "Tick something" in teacher.do("go page=paper").do("make", make="print sheets").said
    fields = {f"drill {DRILL}": "on", "kept abc": "on", "count": "2", "versions": "3", "batch": "7"}
    content = b64decode(made(teacher, make="download sheets", **fields)["download"][1])
    assert content == worksheet(3, classroom.drill(DRILL, 2) + classroom.own(mine), batch=7)
