"""Homework from the teacher's page, through a student's browser on the site, to the right mark."""

from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

import cardkit
from cardkit import classroom
from cardkit.classroom.hand_in_file import variant_of
from tests.browser.harness import PHONE, status_of
from tests.classroom.doing import DRILL, WIN, last_four, number
from tests.classroom.lists import CANVAS

pytestmark = pytest.mark.journey


def follow(tab, name):
    tab.page.get_by_role("link", name=name, exact=True).first.click()
    return tab.settle()


def sound(tab):
    assert tab.violations() == [] and not tab.scrolls_sideways()


def answer(tab, text):
    tab.page.locator("[name=number]").fill(text)
    return tab.press("Enter")


def download(tab, control, folder):
    with tab.page.expect_download() as started:
        control.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def save(tab, folder):
    return download(tab, tab.page.get_by_role("button", name="Save my hand-in file"), folder)


def test_homework_by_link(new_tab, own_server, site, tmp_path):
    server = own_server()
    data = server.folder / "data"
    group = classroom.make_class("7B", cardkit.read_roster(CANVAS), data)
    work = classroom.set_work(
        group, "Week 1", number(14), last_four(), classroom.drill(DRILL, 2), due="2099-01-01"
    )
    teacher = new_tab().open(f"{server.url}?page=site")
    teacher.page.get_by_label("Teacher's key").fill(classroom.new_key(data))
    sound(teacher.button("Unlock").button("Build the site"))
    for name in "Teach", "7B", "Week 1", "Give it as homework":
        follow(teacher, name)
    teacher.page.get_by_label("The address of your cardkit site").fill(site.url)
    link = teacher.button("Remember this address").page.get_by_label("Homework link").input_value()
    sound(teacher)

    student = new_tab().open(link[:-40])
    student.expect_said("cut short")
    sound(student.open(link))
    assert "#" not in student.page.url
    student.page.get_by_label("Your student id").fill("0024")
    follow(student.button("Begin"), "Begin")
    answer(answer(student, "13").press("A"), "14").button("Next task")
    student.press("N", "1").reload().press("W", "1", *"".join(WIN[3:]))
    student.expect_data("verdict", "right")
    student.page.go_back()
    expect(student.page.locator("[data-hand-in=none]")).to_contain_text("2 of 4 done")
    save(student, tmp_path)
    student.page.get_by_text("I mistyped my id").click()
    student.page.get_by_label("Your correct id").fill("0042")
    expect(student.button("Correct my id").page.locator("[data-hand-in]")).to_contain_text("out of date")
    sound(student)

    tomorrow = follow(follow(new_tab(beside=student).open(site.url), "Homework"), "Carry on as 0042")
    carried = save(tomorrow, tmp_path)
    assert all(url.startswith((site.url, "blob:", "data:")) for url in student.requests)
    student.page.context.close()

    phone = new_tab(viewport=PHONE).open(f"{site.url}?page=homework")
    phone.page.locator("[name=file]").set_input_files(carried)
    phone.button("Open the file").page.get_by_text("2 of 4 done").wait_for()
    sound(phone)
    answer(follow(phone, "Carry on"), work.tasks[2].exercise(variant_of(work, "0024")).solution().text)
    phone.expect_said("out of date")
    handed = save(phone.press("Escape"), tmp_path / "drop box")

    follow(teacher, "Week 1").page.locator("[name=files]").set_input_files(handed)
    row = teacher.button("Add the hand-ins").page.get_by_role("row", name="Renée")
    expect(row).to_contain_text("on time")
    expect(row.locator("b")).to_have_text("65")
    sound(teacher)

    button = follow(follow(teacher, "Teach"), "Your site").page.get_by_role(
        "link", name="Download the zip file"
    )
    with ZipFile(download(teacher, button, tmp_path)) as archive:
        assert archive.testzip() is None and "index.html" in archive.namelist()
    assert status_of(f"{server.url}downloads/{'0' * 32}.zip") == 404
    assert "Traceback" not in server.log() and phone.errors == student.errors == []
