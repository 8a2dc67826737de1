"""A redraw keeps all that the reader has done to a page."""

import pytest

from cardkit.boards.widget import STATIC

FORM = """<form data-action="send"><label>File <input type="file" name="file"></label>
<label>Text <input name="text" value="{text}"></label><label>Untouched <input name="other" value="{text}"></label>
<label>Tick <input type="checkbox" name="tick"></label>
<label>Choice <select name="choice">{options}</select></label></form>"""
WIDE = (
    '<div id="wide" tabindex="0" aria-label="Rows" style="overflow: auto"><p style="width: 300vw">{}</p></div>'
)
BEFORE = (
    "<details><summary>Shut</summary></details><details><summary>Open</summary>"
    + FORM.format(text="old", options="<option>a<option>b")
    + "</details>"
    + WIDE.format(1)
)
CHANGED = (
    "<details><summary>Open</summary>"
    + FORM.format(text="new", options="<option selected>z<option>a<option>b")
    + "</details>"
)
NEW = "<div>A warning</div><details><summary>New</summary></details>"


@pytest.mark.parametrize(
    "after",
    [
        NEW + CHANGED + WIDE.format(2),
        WIDE.format(2) + CHANGED + NEW,
        f"<div>{CHANGED}{WIDE.format(2)}</div>{NEW}",
    ],
    ids=["added to", "reordered", "wrapped"],
)
def test_a_redraw_keeps_files_typing_choices_sections_scroll_and_focus(new_tab, after):
    page = new_tab().page
    page.set_content("<main></main>")
    for script in ("dom.js", "patch.js"):
        page.add_script_tag(path=STATIC / script)
    page.evaluate("addEventListener('input', ({ target }) => (target.ckEdited = true))")

    def draw(html):
        page.evaluate("html => setHtml(document.querySelector('main'), html)", html)

    draw(BEFORE)
    page.get_by_text("Open").click()
    page.get_by_label("Tick").check()
    page.get_by_label("Choice").select_option("b")
    page.evaluate("wide.scrollLeft = 200")
    with page.expect_file_chooser() as chooser:
        page.get_by_label("File").click()
    page.get_by_label("Text").fill("tyed")
    page.keyboard.press("ArrowLeft")
    page.keyboard.press("ArrowLeft")

    draw(after)
    chooser.value.set_files({"name": "marks.csv", "mimeType": "text/csv", "buffer": b"1"})
    page.keyboard.press("p")
    sent = page.evaluate("[...new FormData(document.forms[0])].map(([name, value]) => value.name ?? value)")
    assert sent == ["marks.csv", "typed", "new", "on", "b"]
    assert page.locator("details[open] summary").all_inner_texts() == ["Open"]
    assert page.evaluate("[wide.scrollLeft, wide.textContent]") == [200, "2"]
    as_written = "html => Object.assign(document.createElement('div'), { innerHTML: html }).innerHTML"
    assert page.inner_html("main").replace(' open=""', "") == page.evaluate(as_written, after)


def test_a_screen_reader_is_left_nothing_from_the_page_before(tab):
    live = tab.go("game=betsy-ross&deal=7").press("n").page.locator(".ck-live")
    assert "Waste" in live.text_content()
    tab.go("page=history")
    assert live.text_content() == ""
