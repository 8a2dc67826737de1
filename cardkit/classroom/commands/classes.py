"""`cardkit key` and `cardkit class`."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from cardkit import classroom
from cardkit.classroom.commands.common import add_command, allow_yes, confirm, write
from cardkit.errors import BadOption, quoted


def add_commands(commands: Any) -> None:
    add_command(commands, "key", _key, "make the teacher's key. It replaces any earlier one.")

    parser = add_command(commands, "class", _class, "list the classes, or make, update or change one")
    parser.add_argument("name", nargs="?")
    parser.add_argument("list", nargs="?", type=Path, help="a class list to import")
    parser.add_argument("--encoding", help="the list's encoding, if it is unclear")
    parser.add_argument(
        "--columns", help="what the list's columns hold, if that is unclear: last,first,-,id,email"
    )
    parser.add_argument("--header", type=int, metavar="ROW", help="the list's row of headings, or 0 for none")
    parser.add_argument(
        "--preview", action="store_true", help="show what the list would change, and save nothing"
    )
    text = "say that the list's Nth student is this one, or with N=new that they are new"
    parser.add_argument("--same", action="append", default=[], metavar="N=STUDENT", help=text)
    parser.add_argument("--slips", type=Path, metavar="FILE", help="write the students' codes to this CSV file")
    parser.add_argument("--new-code", metavar="STUDENT", help="replace a lost code, and print the new one")
    parser.add_argument("--end", action="store_true", help="sign everyone out")
    parser.add_argument("--delete-student", metavar="STUDENT", help="for good, with all their work")
    parser.add_argument("--delete", action="store_true", help="delete the class for good")
    allow_yes(parser)


def _key(chosen: Namespace) -> None:
    print(f"The teacher's key is {classroom.new_key(chosen.data)}")
    print("Keep it from students. It is not shown again, and any earlier key has stopped working.")


def _import(chosen: Namespace) -> None:
    from cardkit.classroom.decoding import WESTERN
    from cardkit.classroom.groups import named_class, store_of
    from cardkit.classroom.roster import listing_of, read_list

    sheet = read_list(chosen.list, chosen.encoding, chosen.header)
    listing, store = listing_of(sheet, chosen.columns), store_of(chosen.data)
    people, same = list(listing.people.values()), _same(chosen.same, len(listing.people))
    if sheet.encoding == WESTERN and not chosen.encoding:
        print("This was read as Western European text. If an accent is wrong, give --encoding.")
    if listing.left_out:
        print(f"Left out: {', '.join(listing.left_out)}.")
    group = named_class(chosen.name, store)
    changes = group.changes(people, same) if group else None
    asking = changes and changes.doubts and sys.stdin.isatty() and not chosen.yes
    if chosen.preview or asking:
        for at, person in enumerate(people):
            print(f"{at + 1:4}  {person.label}{'' if changes and at in changes.known else ': new'}")
        print("\n".join([*(changes.warnings if changes else []), "Nothing is saved yet."]))
    if not chosen.preview:
        if asking and changes:
            confirm(chosen, "To correct a match, use --same. Save the list as it is?")
            same = changes.settled
        classroom.make_class(chosen.name, people, store, same)


def _same(pairs: list[str], length: int) -> dict[int, str | None]:
    same = {}
    for pair in pairs:
        number, _, who = pair.partition("=")
        if not (number.isdecimal() and len(number) < 9 and 0 < int(number) <= length and who):
            raise BadOption(f"--same takes N=STUDENT or N=new, with N from 1 to {length}, not {quoted(pair)}.")
        same[int(number) - 1] = None if who == "new" else who
    return same


def _class(chosen: Namespace) -> None:
    from cardkit.classroom.gradebook import write_csv

    if chosen.name is None:
        lines = [f"{each.name}: {len(each.students())} students" for each in classroom.classes(chosen.data)]
        print("\n".join(lines) or "No classes.")
        return
    if chosen.list:
        _import(chosen)
    if chosen.preview:
        if not chosen.list:
            raise BadOption("--preview needs a class list.")
        return
    group = classroom.find_class(chosen.name, chosen.data)
    if chosen.delete:
        confirm(chosen, f"Delete {group.name} and all its work for good?")
        group.delete()
        return
    if chosen.delete_student:
        confirm(chosen, f"Delete {group.student(chosen.delete_student).label} and all their work for good?")
        group.delete_student(chosen.delete_student)
    if chosen.end:
        group.end()
    if chosen.new_code:
        print(f"The new code is {group.replace_code(chosen.new_code)}")
    else:
        print("\n  ".join([f"{group.name}:", *(each.label for each in group.students())]))
    if chosen.slips:
        rows = [(each.id, each.name, each.code) for each in group.students()]
        write(chosen.slips, write_csv([("ID", "Name", "Code"), *rows]))
