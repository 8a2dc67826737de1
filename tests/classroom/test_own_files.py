"""A command never writes over the file that it reads."""

import pytest

from cardkit import classroom
from cardkit.cli import main
from tests.classroom.doing import number
from tests.classroom.lists import CANVAS


@pytest.mark.parametrize(
    "words",
    [["class", "7B", "mine.csv", "--slips"], ["marks", "7B", "Sums", "--gradebook", "mine.csv", "--out"]],
)
def test_a_teachers_file_is_not_written_over(store, group, tmp_path, monkeypatch, capsys, words):
    monkeypatch.chdir(tmp_path)
    classroom.set_work(group, "Sums", number(1))
    (mine := tmp_path / "mine.csv").write_bytes(CANVAS)
    assert main([*words, str(mine), "--data", str(store.path.parent)]) == 1
    assert "is the file being read" in capsys.readouterr().err
    assert mine.read_bytes() == CANVAS
