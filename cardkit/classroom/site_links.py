"""Giving work out for a teacher's static site: a link, or a small file."""

from urllib.parse import quote, urlsplit, urlunsplit

from cardkit.classroom.groups import Data, store_of
from cardkit.classroom.packing import HOMEWORK, pack, refuse_tables
from cardkit.classroom.work import Assignment, checked_work
from cardkit.errors import BadOption, quoted
from cardkit.lessons.catalogue import origin_of
from cardkit.registry import find_rules, is_built_in
from cardkit.store.database import Store
from cardkit.typed import one_line

LONGEST_ADDRESS, SAFE_LINK, LONGEST_LINK = 300, 2_000, 8_000
SUFFIX = ".homework.json"


class LongLink(BadOption):
    """The work must go as a file."""


def site_address(store: Store) -> str:
    return next((row["address"] for row in store.query("SELECT address FROM site")), "")


def keep_site_address(store: Store, typed: object) -> None:
    address = _front_page(one_line(typed, "site's address", LONGEST_ADDRESS))
    with store.transaction():
        store.query("DELETE FROM site")
        store.query("INSERT INTO site VALUES (?)", address)


def _front_page(typed: str) -> str:
    """The address of any page of the site will do."""
    refusal = BadOption(f"A site's address is like https://example.org/cards/, not {quoted(typed)}.")
    try:
        parts = urlsplit(typed if "://" in typed else f"https://{typed}")
        host, _ = parts.hostname or "", parts.port
    except ValueError:
        raise refusal from None
    named = "://" in typed or "." in host
    if parts.scheme not in ("http", "https") or not (host and named) or set(parts.netloc) & set(' @"<>\\'):
        raise refusal
    folder, _, last = parts.path.rpartition("/")
    if last == "index.html":  # some hosts serve nothing at a folder's own address
        path = parts.path
    else:
        path = f"{folder}/" if last.endswith(".html") or not last else f"{parts.path}/"
    return urlunsplit((parts.scheme, parts.netloc, quote(path, safe="/%~+@:,="), "", ""))


def homework_link(assignment: Assignment, site: str | None = None, data: Data = None) -> str:
    """One link for the whole class. The site's address is remembered, so it need be given only once."""
    refuse_tables(checked_work(assignment), "a link")
    store = store_of(data)
    if site is not None:
        keep_site_address(store, site)
    if not (address := site_address(store)):
        raise BadOption("Give your site's address, with --site or site=. It is remembered.")
    link = f"{address}?page=homework#{pack(assignment)}"  # a browser sends no host what follows the #
    if len(link) > LONGEST_LINK:
        raise LongLink(f"This work is too long for a link, at {len(link):,} characters. Give out its file.")
    return link


def homework_file(assignment: Assignment) -> bytes:
    """What the link holds, for a student to open on the site's Homework page."""
    refuse_tables(checked_work(assignment), "a file")
    return HOMEWORK.dumps({"work": pack(assignment)}).encode()


def cautions(work: Assignment, link: str = "") -> list[str]:
    """What a teacher should know before giving this work out."""
    own = {
        f"game {quoted(game)}"
        for task in work.tasks
        for game in ([task.game] if task.lacking else task.needs.games)
        if task.lacking or not is_built_in(find_rules(game).name)
    }
    own |= {quoted(name) for task in work.tasks for name in task.needs.ids if not origin_of(name).shipped}
    lines = [f"This work uses your {each}, so the site must be built with it." for each in sorted(own)]
    if len(link) > SAFE_LINK:
        lines.append(
            f"This link has {len(link):,} characters, which some programs cut short. The file is safer."
        )
    return lines
