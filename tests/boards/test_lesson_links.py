import json

import pytest

from cardkit.boards.links import lesson_link

STEP = "golf/first-hole"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "my course"
    folder.mkdir()
    cells = [
        {"cell_type": "markdown", "id": "words", "source": "Play a hole."},
        {"cell_type": "code", "id": "table", "source": [f'exercise("{STEP}")']},
    ]
    (folder / "12-golf.ipynb").write_text(json.dumps({"cells": cells}))
    (folder / "13-damaged.ipynb").write_text("{")
    monkeypatch.chdir(folder)
    for name in ("SERVER_SOFTWARE", "CARDKIT_LESSONS", "JPY_PARENT_PID"):
        monkeypatch.delenv(name, raising=False)
    return folder


def test_a_served_page_links_to_the_step(monkeypatch, folder):
    monkeypatch.setenv("SERVER_SOFTWARE", "voila")
    assert lesson_link("golf", STEP) == f"12-golf.ipynb?step={STEP}"  # as under JupyterHub
    monkeypatch.setenv("CARDKIT_LESSONS", str(folder))
    assert lesson_link("golf", STEP) == f"/voila/render/12-golf.ipynb?step={STEP}"
    assert lesson_link("golf", "golf/first") == lesson_link("golf") == "/voila/render/12-golf.ipynb"
    assert lesson_link("olf", STEP) == lesson_link("damaged", STEP) == ""


def test_jupyterlab_links_to_the_cell_if_it_can_reach_it(monkeypatch, tmp_path):
    assert lesson_link("golf", STEP) == ""
    monkeypatch.setenv("JPY_PARENT_PID", "7")
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path))
    described = tmp_path / "jpserver-7.json"
    described.write_text(json.dumps({"root_dir": str(tmp_path), "base_url": "/user/ann/"}))
    assert lesson_link("golf", STEP) == "/user/ann/lab/tree/my%20course/12-golf.ipynb#cell-id=words"
    described.write_text(json.dumps({"root_dir": str(tmp_path / "elsewhere"), "base_url": "/"}))
    assert lesson_link("golf", STEP) == ""
