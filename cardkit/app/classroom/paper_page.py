"""Worksheets to print."""

from cardkit.app.classroom.teacher_pages import TeacherPage


class Paper(TeacherPage):
    title, template = "Worksheets", "classroom/paper.html"
