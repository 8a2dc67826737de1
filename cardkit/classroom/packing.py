"""Work as one word of text, for a link, a small file or a notebook. It names no student.

Packing keeps an answer from being read at a glance. It is no secret from anyone who sets out to unpack it.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import replace
from typing import get_args, get_type_hints
from urllib.parse import unquote

from cardkit.classroom.files import BadFile
from cardkit.classroom.tasks import Task
from cardkit.classroom.work import MOST_TASKS, Assignment, load_assignment
from cardkit.errors import BadOption
from cardkit.formats import Format
from cardkit.registry import game_for_two

VERSION = 1
MOST_PACKED, MOST_UNPACKED = 1_000_000, 5_000_000
LATEST = 3e10
"""No moment is later than this, in the year 2920, which every system's calendar can show."""
HOMEWORK = Format("cardkit-homework", 1, "homework file", BadFile, most_bytes=2 * MOST_PACKED)
ADVICE = "Copy the whole link into the box on the Homework page, or ask your teacher for the homework file."
PACKED = re.compile(r"v(\d{1,9})\.([\w-]*)", re.ASCII)
KINDS = get_args(get_type_hints(Task)["kind"])


def refuse_tables(work: Assignment, form: str) -> None:
    for task in work.tasks:
        if task.kind == "table":
            game = game_for_two(task.source or None).title
            raise BadOption(f"{game} between classmates needs the server, so this work cannot be {form}.")


def pack(work: Assignment) -> str:
    tasks = tuple(replace(task, drawn=task.drawn.shared()) if task.drawn else task for task in work.tasks)
    text = replace(work, tasks=tasks, variants={}).dumps().encode()
    packed = urlsafe_b64encode(zlib.compress(text, 9)).decode().rstrip("=")
    if len(text) > MOST_UNPACKED or len(packed) > MOST_PACKED - 100:
        raise BadOption("This work is too big to give out. Set it in smaller parts.")
    return f"v{VERSION}.{packed}.end"  # a mail program would leave a last - or _ out of the link


def unpack(text: str, what: str = "link", advice: str = ADVICE) -> Assignment:
    """Line breaks and quoting marks that mail has put in, and anything after the end, do no harm."""
    too_big = BadFile(f"This {what} holds too much to be homework, so it was not opened.")
    damaged = BadFile(f"This {what} has been changed on its way, so it cannot be read. {advice}")
    if len(text) > MOST_PACKED:
        raise too_big
    found = PACKED.match(tidy := re.sub(r"[\s>]", "", unquote(text)))
    if not found:
        raise damaged
    if int(found[1]) > VERSION:
        raise BadFile(f"This {what} was made by a newer cardkit than this one. Tell your teacher.")
    letters, opener = found[2], zlib.decompressobj()
    try:
        content = opener.decompress(
            urlsafe_b64decode(letters + "A" * (len(letters) % 4 == 1) + "=="), MOST_UNPACKED
        )
    except zlib.error:
        raise damaged from None
    if opener.unconsumed_tail:
        raise too_big
    if not opener.eof:
        raise (
            damaged
            if tidy[found.end() :].count(".end")
            else BadFile(f"This {what} has been cut short. {advice}")
        )
    work = load_assignment(content.decode(errors="replace"))
    if not _is_sound(work):
        raise damaged
    return work


def _is_sound(work: Assignment) -> bool:
    return (
        is_text(work.id, work.title)
        and all(type(each) is bool for each in (work.hints, work.same))
        and (work.due is None or (type(work.due) in (int, float) and abs(work.due) < LATEST))
        and work.variants == {}
        and 0 < len(work.tasks) <= MOST_TASKS
        and all(
            task.kind in KINDS
            and is_text(task.name, task.title, task.source, task.rules, *task.seeds)
            and (not task.drawn or is_text(*task.drawn.texts))
            and (task.seeds or task.kind not in ("drill", "deal"))
            for task in work.tasks
        )
    )


def is_text(*values: object) -> bool:
    """Half of a surrogate pair can be neither stored nor shown."""
    return all(isinstance(each, str) and not re.search("[\ud800-\udfff]", each) for each in values)
