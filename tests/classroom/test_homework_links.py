"""Homework on a static site, without a browser: each device is a data folder of its own."""

import json
import re
import subprocess
import sys
import time
import zlib
from base64 import b64decode, b64encode, urlsafe_b64encode
from dataclasses import replace
from html import unescape
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest

import cardkit
from cardkit import classroom
from cardkit.app.classroom.site_download import SITE_BUILD
from cardkit.app.dashboard import dashboard
from cardkit.app.site import building
from cardkit.classroom.hand_in_file import HandIn, Try, read_hand_in, variant_of
from cardkit.classroom.packing import pack, unpack
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import publish
from cardkit.cli import main
from cardkit.store.database import default_store
from tests.boards.driver import Driver
from tests.classroom.doing import DRILL, LOSE, WIN, give, last_four, number, outcomes, play, task

SITE = "https://example.org/cards/"
DAY = 24 * 3600


@pytest.fixture
def work(group):
    parts = number(14), last_four(), classroom.drill(DRILL, 2)
    return classroom.set_work(group, "Week <1>", *parts, due="2099-01-01")


@pytest.fixture
def link(work, store):
    return classroom.homework_link(work, SITE, store)


class Page(Driver):
    def __init__(self, address):
        self.board = dashboard()
        parts = urlsplit(address)
        self.post({"hello": "s" * 64, "query": parts.query, "fragment": f"#{parts.fragment}"})

    @property
    def text(self):
        return " ".join(unescape(re.sub(r"<[^>]*>", "", self.scene["html"])).split())

    @property
    def address(self):
        return f"?{self.scene['address']}"

    def task(self, number):
        return self.do(f"go {self.scene['address'].partition('&task')[0]}&task={number}")

    def saved(self):
        return b64decode(self.do(*["leave"] * bool(self.scene["felt"]), "save").scene["download"][1])

    def open(self, content):
        return self.do("open", file=b64encode(content).decode())


@pytest.fixture
def visit(monkeypatch, tmp_path):
    pages, stores = [], set()

    def open_page(address, device="laptop"):
        monkeypatch.setenv("CARDKIT_SITE", "1")
        monkeypatch.setenv("CARDKIT_DATA", str(tmp_path / device))
        stores.add(default_store())
        pages.append(Page(address))
        return pages[-1]

    yield open_page
    for each in *(page.board for page in pages), *stores:
        each.close()


def solution(work, place, typed):
    return work.tasks[place].exercise(variant_of(work, typed)).solution()


def hand_in(work, student, *tries):
    return HandIn(work.id, student, [Try(*each[:3], 0, False, each[3]) for each in tries]).dumps().encode()


def marks(report):
    return [each.mark for each in report.progress]


def test_from_a_link_to_the_gradebook(store, group, work, link, visit):
    page = visit(link)
    assert "Week <1>" in page.text and "<1>" not in page.scene["html"] and "honesty" in page.text
    assert page.address == f"?page=homework&work={work.id}"
    assert "nothing to hand in" in page.do("begin", student="42").do("save").said
    page.task(1).do("number", number="13").do("again").do("number", number="14").do("onward")
    play(page, WIN[:3])
    page = play(visit(page.address), WIN[3:])  # a reload in mid-try
    give(page.do("onward"), solution(work, 2, "42"))
    content = page.saved()
    assert "mark so far 65" in page.text and page.scene["download"][0] == "Week-1-42.handin.json"
    collected = classroom.collect(content, data=store)
    assert marks(collected) == marks(classroom.mark(group, work)) == [65, None, None]
    assert collected.progress[0].hand_in == "on time" and len(collected.missing) == 2
    assert marks(classroom.grade(content, data=store)) == [65, None, None]
    before = [tuple(row) for row in store.query("SELECT * FROM handed_tries")]
    assert "Nothing was new" in classroom.collect(content, data=store).summary
    assert [tuple(row) for row in store.query("SELECT * FROM handed_tries")] == before


def test_nothing_given_out_shows_an_answer_or_a_student(work, link, visit):
    page = visit(link).do("begin", student="42").task(1)
    for given in link, classroom.homework_file(work).decode(), classroom.notebook(work).decode():
        assert "answer" not in given and work.tasks[2].seeds[0][:20] not in given
    assert not re.search(r"answer\W+14", page.board.scene) and page.task(3).scene["data"]["number"] is None
    assert unpack(urlsplit(link).fragment) == replace(work, variants={})


def test_an_old_notebook_still_runs(store, work, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    home = classroom.Homework("42", replace(work, variants={}).dumps())
    Driver(home.task(1)).do("number", number="14")
    assert set(json.loads(home.path.read_bytes())) == {"format", "version", "assignment", "student", "tries"}
    assert marks(classroom.collect(home.path, data=store)) == [25, None, None]


def test_it_is_plain_when_the_saved_file_is_out_of_date(link, visit):
    page = visit(link).do("begin", student="42").task(1).do("number", number="14")
    assert "out of date" not in page.said and "no hand-in file saved" in visit("?page=homework").text
    page.saved()
    assert "is up to date" in visit(page.address).text
    assert "out of date" in play(page.task(2), WIN).said
    assert "out of date" in page.do("leave").text and "out of date" in visit("?page=homework").text
    page.saved()
    assert "out of date" in page.do("correct", student="0042").text


def test_a_page_that_is_returned_to_shows_what_was_done_meanwhile(link, visit):
    page = visit(link).do("begin", student="42").task(1).do("number", number="14")
    page.saved()
    play(visit(page.address).task(2), WIN)
    assert "is up to date" in page.text
    assert "out of date" in page.post({"ping": True, "redraw": True}).text and not page.scene["download"]


def test_two_students_share_a_device_and_one_removes_their_work(link, visit):
    first = visit(link).do("begin", student="0042").task(1).do("number", number="14")
    second = visit(link).do("begin", student="73")
    assert not second.task(1).scene["data"]["solved"] and "73" not in second.address.split("&as=")[0]
    back = visit(link).do("begin", student=" 42")
    assert "1 of 4 done" in back.text and "will be lost" in back.do("remove").scene["dialog"]["html"]
    assert "0042" not in back.do("confirmed").text and "Carry on as 73" in back.text
    assert "has been removed" in first.do("onward", "again").text
    assert not default_store().query("SELECT 1 FROM attempts")


def test_a_corrected_id_keeps_its_drills(store, work, link, visit):
    page = give(visit(link).do("begin", student="0043").task(3), solution(work, 2, "0043")).do("leave")
    visit(link).do("begin", student="0042")  # finds nothing, and so sees the slip
    content = page.do("correct", student="0042").saved()
    assert visit(link).text.count("Carry on as") == 1
    collected = classroom.collect(content, data=store)
    assert marks(collected) == [25, None, None] and "under the id of Kim Lee (0043)" in collected.duplicated[0]
    other = visit(link).do("begin", student="73").task(1).do("hint", "leave")
    assert "other work on this device" in other.do("correct", student="42").said
    assert "not an id" in other.do("correct", student="?!").said


def test_the_teacher_can_say_whose_a_file_is(store, group, work, teacher):
    content = hand_in(work, "0024", (2, "", solution(work, 2, "0024").text, 1))
    assert "not in the class" in classroom.collect(content, data=store).damaged[0]
    teacher.do(f"go page=tries&class={group.id}&work={work.id}&student={group.students()[0].player}")
    assert "not a cardkit hand-in" in teacher.do("hand_in", file=b64encode(b"{}").decode()).said
    assert "for 1 student" in teacher.do("hand_in", file=b64encode(content).decode()).said
    assert marks(classroom.collect(content, data=store, student="0042")) == [25, None, None]


def test_only_work_that_no_one_has_begun_leaves_the_list(work, link, visit):
    assert "no homework" in visit(link).do("go page=homework", f"forget {work.id}").text
    assert "as 42" in visit(link).do("begin", student="42").do("go page=homework", f"forget {work.id}").text


def test_a_hand_in_carries_work_to_another_device_and_back(store, work, link, visit):
    laptop = visit(link).do("begin", student="42").task(1).do("hint").do("number", number="14")
    early = play(laptop.task(2), WIN[:3]).saved()
    phone = visit("?page=homework", "phone").open(early)
    assert "1 of 4 done" in phone.text and "is up to date" in phone.text
    later = play(phone.task(2), WIN[3:]).saved()
    assert "2 of 4 done" in phone.open(early).text and "is up to date" in phone.text
    give(laptop.task(3), solution(work, 2, "42")).do("leave").open(later)
    assert "3 of 4 done" in laptop.text and "out of date" in laptop.text
    both = laptop.saved()
    assert len(read_hand_in(both).tries) == 4
    for content in later, both, early:
        assert marks(classroom.collect(content, data=store))[0] == (35 if content is later else 60)


def test_a_damaged_try_is_left_out_on_another_device_too(work, link, visit):
    page = visit(link).open(hand_in(work, "42", (0, "", "1?4", 1), (0, "", "14", 2)))
    assert "is damaged" in page.text and "mark so far 25" in page.text
    assert "link first" in visit("?page=homework", "phone").open(hand_in(work, "42")).said


def test_the_small_file_and_a_new_due_date(store, group, work, visit):
    page = visit("?page=homework").open(classroom.homework_file(work)).do("begin", student="42")
    visit(classroom.homework_link(classroom.change_due(group, work, "2001-01-01"), SITE, store))
    assert "due date has passed" in visit(page.address).text
    for content, cause in (classroom.notebook(work), "a notebook"), (b"\x89PNG", "not a cardkit homework"):
        assert cause in page.open(content).said
    with pytest.raises(cardkit.CardkitError, match="as it was given out"):
        classroom.collect(classroom.homework_file(work), data=store)


def test_a_link_survives_what_mail_does_to_it(link, visit):
    for changed in f"{link}).", link[:-4], f"{link[:90]}%0D%0A%3E%20{link[90:]}", link.replace("#", "%23"):
        assert "Week <1>" in visit(changed).text
    assert "Week <1>" in visit("?page=homework").do("paste", link=f"<{link[:70]} {link[70:]}>").text


def squeezed(content):
    return f"?page=homework#v1.{urlsafe_b64encode(zlib.compress(content)).decode()}.end"


def test_a_link_that_cannot_be_read_says_why(work, link, visit):
    def changed(**fields):
        return squeezed(json.dumps(json.loads(work.dumps()) | {"variants": {}} | fields).encode())

    bad = {link[:-cut]: "cut short" for cut in (6, 7, 8, 9, 200)}
    bad |= dict.fromkeys((link.lower(), link[:200] + link[204:], link.replace("#v1.", "#")), "been changed")
    bad |= dict.fromkeys(
        (changed(due="x"), changed(due=1e99), changed(tasks=[]), changed(id=[])), "been changed"
    )
    bad |= {link.replace("#v1", "#v2"): "newer cardkit", squeezed(bytes(20_000_000)): "holds too much"}
    bad |= {squeezed(b"[]"): "not a cardkit", "?page=homework&work=x": "not on this device"}
    for address, cause in bad.items():
        page = visit(address)
        assert cause in page.said and "no homework on this device" in page.text


def test_work_that_a_site_cannot_do_is_explained(store, group, work, visit):
    pairs = classroom.set_work(group, "Pairs", classroom.table())
    for give_out in classroom.homework_file, lambda work: classroom.homework_link(work, SITE, store):
        with pytest.raises(cardkit.CardkitError, match="needs the server"):
            give_out(pairs)
    assert "needs the server" in visit(f"?page=homework#{pack(pairs)}").said
    absent = Task("exercise", "new/one", "New"), Task("deal", "deal 2", "Golf", "golf", seeds=("1",))
    page = visit(f"?page=homework#{pack(replace(work, tasks=(*absent, work.tasks[0])))}")
    assert "the exercise 'new/one'" in page.text and "game 'golf'" in page.text
    assert "publish the site again" in page.do("begin", student="42").task(2).said
    assert read_hand_in(page.task(3).do("number", number="14").saved()).tries[0].task == 2


def test_work_done_both_ways_is_one_record(store, group, work, pupil, teacher):
    page, start = pupil(0), time.time()
    teacher.do(f"go page=watch&class={group.id}&work={work.id}")
    task(page, work, 1).do("number", number="13")
    play(task(page, work, 2), LOSE)
    give(task(page, work, 3), work.tasks[2].exercise(work.variant(group.students()[0].player)).solution())
    assert "<b>25</b>" in teacher.do("poll").scene["html"]
    now = time.time()
    tries = (1, " ".join(WIN), "", start - DAY), (0, "", "14", now), (2, "", "-1", now)
    classroom.collect(hand_in(work, "42", *tries), data=store)
    assert outcomes(group, work) == ["retry", "first try", "first try", "not begun"]
    assert "<b>65</b>" in teacher.do("poll").scene["html"] and "3 of 4 done" in page.do("leave").scene["html"]


def test_lateness_says_what_it_rests_on(store, group, work, monkeypatch):
    first, second = (0, "", "14", work.due + DAY), (1, " ".join(WIN), "", work.due + 2 * DAY)
    classroom.collect(hand_in(work, "42", first), data=store)  # in time, whatever their clock says
    assert "proves nothing" not in repr(classroom.mark(group, work))
    monkeypatch.setattr(time, "time", lambda: work.due + 3 * DAY)
    classroom.collect(hand_in(work, "42", first, second), data=store)
    report = classroom.collect(hand_in(work, "73", (0, "", "14", work.due - DAY)), data=store)
    assert marks(report) == [25, None, 25] and "proves nothing" in repr(report)
    assert [each.hand_in for each in report.progress] == [
        "1 task late, by their clock",
        "",
        "on time, by their clock",
    ]


def test_a_clock_set_back_does_not_reorder_a_files_tries(store, group, work):
    classroom.collect(hand_in(work, "42", (0, "", "13", 900), (0, "", "14", 100)), data=store)
    assert outcomes(group, work)[0] == "retry"


@pytest.mark.parametrize("order", [1, -1])
def test_the_order_of_adding_files_does_not_change_a_mark(store, group, work, order):
    tries = (0, "", "13", 900), (0, "", "14", 100)  # the clock was put right between the two
    for content in [hand_in(work, "42", tries[0]), hand_in(work, "42", *tries)][::order]:
        classroom.collect(content, data=store)
    assert outcomes(group, work)[0] == "retry"


@pytest.mark.parametrize(("days", "said"), [(-1, "on time, by their clock"), (1, "late, by their clock")])
def test_a_late_file_that_solves_nothing_is_not_proved_on_time(store, work, monkeypatch, days, said):
    monkeypatch.setattr(time, "time", lambda: work.due + 2 * DAY)
    report = classroom.collect(hand_in(work, "42", (0, "", "13", work.due + days * DAY)), data=store)
    assert report.progress[0].hand_in == said and "proves nothing" in repr(report)


def test_work_under_two_spellings_of_an_id_asks_for_both_files(store, work, link, visit):
    at_home = visit(link, "phone").do("begin", student="42").task(1).do("number", number="14").saved()
    page = play(visit(link).do("begin", student="0042").task(2), WIN).do("leave")
    assert "hand in both" not in page.text
    at_school = page.saved()
    assert "other work as 0042" in page.open(at_home).text
    assert [marks(classroom.collect(each, data=store))[0] for each in (at_home, at_school)] == [25, 50]


@pytest.mark.parametrize("damaged", [(0, "", "1#4"), (1, "N 1 W?#", ""), (1, "W4 N N", ""), (1, "", "")])
def test_a_damaged_try_is_reported_and_not_counted(store, group, work, damaged):
    content = hand_in(work, "42", (*damaged, 1), (0, "", "14", 2), (1, " ".join(WIN), "", 3))
    graded, collected = (each(content, data=store) for each in (classroom.grade, classroom.collect))
    assert marks(graded)[0] == marks(collected)[0] == 50 and "Try 1 is corrupted" in graded.damaged[0]
    report = classroom.mark(group, work)
    assert "is damaged, and was not counted" in repr(report) and b"1 damaged try" in report.csv()


@pytest.mark.parametrize("field", [{"made": float("nan")}, {"help": 2**70}, {"answer": "\ud800"}])
def test_a_try_that_cannot_be_stored_is_named(store, work, field):
    saved = json.loads(hand_in(work, "42", (0, "", "14", 1)))
    saved["tries"][0] |= field
    assert "try 1 is unreadable" in classroom.collect(json.dumps(saved).encode(), work, store).damaged[0]


def test_a_copy_of_a_file_collected_earlier_is_named(store, work):
    classroom.collect(hand_in(work, "42", (0, "", "14", 1.5)), data=store)
    assert (
        "copy of Renée" in classroom.collect(hand_in(work, "73", (0, "", "14", 1.5)), data=store).duplicated[0]
    )


def test_backups_hold_hand_ins_and_deleting_removes_them(store, group, work):
    for student in "42", "73":
        classroom.collect(hand_in(work, student, (0, "", "14", 1)), data=store)
    kept = classroom.backup(store)
    group.delete_student("0042")
    assert [row[0] for row in store.query("SELECT player FROM handed_tries")] == [group.student("73").player]
    classroom.delete_assignment(group, work)
    assert not store.query("SELECT 1 FROM handed_tries")
    classroom.restore(kept, store)
    assert marks(classroom.mark(group, work)) == [25, None, 25]


@pytest.mark.parametrize(
    ("typed", "front"),
    [
        ("example.org/cards", SITE),
        (" https://example.org/cards/?page=course#top ", SITE),
        ("https://example.org/cards/01-start-here.html", SITE),
        ("http://intranet:81/my cards/index.html", "http://intranet:81/my%20cards/index.html"),
        *((bad, None) for bad in ("cards", "javascript:alert(1)", "file:///cards", "https://a b/", "http://[")),
    ],
)
def test_a_sites_address_is_tidied_and_remembered(store, work, link, typed, front):
    if front:
        classroom.homework_link(work, typed, store)
    else:
        with pytest.raises(cardkit.CardkitError, match="address is like"):
            classroom.homework_link(work, typed, store)
    assert classroom.homework_link(work, data=store) == link.replace(SITE, front or SITE)


def long_work(group, work):
    drills = tuple(each.prepared(1, 1) for each in classroom.drill(DRILL, 20) * 10)
    return publish(group, replace(work, id="long", title="Long", tasks=drills))


def test_the_teachers_page_asks_once_and_offers_a_file_for_long_work(store, group, work, teacher):
    teacher.do(f"go page=give&class={group.id}&work={work.id}")
    assert "Copy link" not in teacher.scene["html"]
    assert pack(work) in teacher.do("address", address=SITE).scene["html"]
    long = long_work(group, work)
    html = teacher.do(f"go page=give&class={group.id}&work=long").scene["html"]
    assert "too long for a link" in html and "Copy link" not in html
    assert b64decode(teacher.do("file").scene["download"][1]) == classroom.homework_file(long)


def test_the_commands(group, work, tmp_path, capsys):
    def run(*words, status=0):
        assert main([*words]) == status
        return "".join(capsys.readouterr())

    assert "--site" in run("link", "7B", work.title, status=1)
    assert run("link", "7B", work.title, "--site", SITE) == run("link", "7B", work.title)
    long, path = long_work(group, work), tmp_path / "file.json"
    assert "--file" in run("link", "7B", "Long", status=1)
    run("link", "7B", "Long", "--file", str(path))
    assert path.read_bytes() == classroom.homework_file(long)
    path.write_bytes(hand_in(work, "42", (0, "", "14", 1)))
    assert "not kept" in run("grade", str(path)) and "[on time]" not in run("marks", "7B", work.title)
    assert "for 1 student" in run("collect", str(path)) and "[on time]" in run("marks", "7B", work.title)


def test_only_the_teacher_builds_the_site_and_a_failure_is_told(teacher, pupil, tmp_path, monkeypatch):
    def unreachable(*_, **__):
        raise cardkit.CardkitError("Pyodide could not be fetched.")

    def built():
        teacher.do("build")
        while SITE_BUILD.running:
            time.sleep(0.01)
        return teacher.do("poll").scene["html"]

    assert "cardkit site my-site" in teacher.do("go page=site").scene["html"]
    monkeypatch.setenv("CARDKIT_DOWNLOADS", str(folder := tmp_path / "downloads"))
    monkeypatch.setenv("CARDKIT_LESSONS", str(tmp_path))
    assert "cannot be done" in pupil(0).do("go page=site", "build").said and not SITE_BUILD.running
    monkeypatch.setattr(building, "site_files", unreachable)
    assert "could not be fetched" in built()
    monkeypatch.setattr(building, "site_files", lambda lessons, *_, **__: {"index.html": bytes(lessons)})
    _, html, (path,) = built(), built(), folder.iterdir()
    with ZipFile(path) as archive:
        assert f"/downloads/{path.name}" in html and archive.read("index.html") == bytes(tmp_path)


def test_a_sites_first_page_does_not_load_the_classroom(monkeypatch):
    monkeypatch.setenv("CARDKIT_SITE", "1")
    code = """import sys
from cardkit.app.dashboard import Dashboard, Visitor
page = Dashboard()
page.greet(Visitor())
assert "page=homework" in page.scene().html and "cardkit.classroom" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True)
