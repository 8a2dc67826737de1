"""Small class lists, in the layouts that gradebooks export."""

import csv
import io

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (12),Current Score\r\n"
    ",,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,(read only)\r\n"
    '"Brontë, Renée",71,0042,rb@school.example,7B,7.50,75.00\r\n'
    '"Lee, Kim",72,0043,kl1@school.example,7B,,\r\n'
    '"Lee, Kim",73,,kl2@school.example,7B,-1.5,\r\n'
    '"Student, Test",99,,9f2c41,7B,,\r\n'
).encode()
MOODLE = (
    "First name,Surname,ID number,Email address,Quiz (Real),Last downloaded from this course\n"
    "Renée,Brontë,0042,rb@school.example,-,1790000000\n"
    "Kim,Lee,0043,kl1@school.example,-,1790000000\n"
).encode()
BLACKBOARD = (
    "Last Name\tFirst Name\tUsername\tStudent ID\tAvailability\r\n"
    "Brontë\tRenée\trb\t0042\tYes\r\nLee\tKim\tkl1\t0043\tYes\r\n"
).encode("utf-16")
GOOGLE = (
    "Last Name,First Name,Email Address,Quiz\nDate,,,14-Sep-26\nPoints,,,10\n"
    "Brontë,Renée,rb@school.example,\nLee,Kim,kl1@school.example,\n"
).encode()


def workbook(*tabs):
    from openpyxl import Workbook

    book = Workbook()
    for at, rows in enumerate(tabs):
        tab = book.create_sheet() if at else book.active
        for row in rows:
            tab.append(row)
    return book


def saved(book):
    book.save(content := io.BytesIO())
    return content.getvalue()


def rows_of(content, encoding="utf-8-sig", delimiter=","):
    return list(csv.reader(io.StringIO(content.decode(encoding), newline=""), delimiter=delimiter))
