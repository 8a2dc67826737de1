"""The teacher's static site: downloading it, and giving work out for it."""

from collections.abc import Mapping

from cardkit.app.classroom.site_download import SITE_BUILD, downloads_folder
from cardkit.app.classroom.teacher_pages import TeacherPage
from cardkit.app.classroom.watch_page import WorkPage
from cardkit.boards.screen import Action
from cardkit.classroom.files import file_name
from cardkit.classroom.hand_ins import HONESTY
from cardkit.classroom.packing import refuse_tables
from cardkit.classroom.site_links import (
    SUFFIX,
    LongLink,
    cautions,
    homework_file,
    homework_link,
    keep_site_address,
    site_address,
)
from cardkit.errors import BadOption

BUILD_POLL_MS = 1_000


class AsksAddress(TeacherPage):
    def do_address(self, action: Action) -> None:
        keep_site_address(self.visitor.store, action.fields.get("address", ""))
        self.say(f"Homework links now lead to {site_address(self.visitor.store)}", "good")


class SitePage(AsksAddress):
    title, template = "Your site", "classroom/site.html"

    def values(self) -> Mapping[str, object]:
        building = SITE_BUILD.running
        self.poll_ms = BUILD_POLL_MS if building else 0
        return {
            "site": site_address(self.visitor.store),
            "can_build": bool(downloads_folder()),
            "building": building,
            "fault": SITE_BUILD.fault,
            "ready": SITE_BUILD.ready(),
        }

    def do_build(self, action: Action) -> None:
        SITE_BUILD.start()


class GiveOut(AsksAddress, WorkPage):
    title, template = "Give it as homework", "classroom/give.html"

    def values(self) -> Mapping[str, object]:
        work, store = self.work, self.visitor.store
        site, url, refusal, too_long = site_address(store), "", "", []
        try:
            refuse_tables(work, "homework")
            url = homework_link(work, data=store) if site else ""
        except LongLink as error:
            too_long = [str(error)]
        except BadOption as error:
            refusal = str(error)
        shown = {"group": self.group, "work": work, "site": site, "url": url, "refusal": refusal}
        return shown | {"cautions": too_long + cautions(work, url), "honesty": HONESTY}

    def do_file(self, action: Action) -> None:
        self.offer(file_name(self.work.title) + SUFFIX, homework_file(self.work))
