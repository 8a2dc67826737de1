"""Run notebooks, and store their outputs as static pictures: python tools/run_notebooks.py [NOTEBOOK ...]"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from cardkit.notebook_files import notebooks_folder

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, kernel_name="python3", record_timing=False)
    client.execute(cwd=path.parent)
    notebook.metadata.pop("widgets", None)
    notebook.metadata["kernelspec"] = {"display_name": "Python 3", "language": "python", "name": "python3"}
    notebook.metadata["language_info"] = {"name": "python"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
                output.get("metadata", {}).pop(WIDGET_VIEW, None)
            # A progress bar that has finished leaves an empty output.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    nbformat.write(notebook, path)


if __name__ == "__main__":
    with TemporaryDirectory() as data:
        os.environ["CARDKIT_DATA"] = data
        for each in list(map(Path, sys.argv[1:])) or sorted(notebooks_folder().glob("[0-9]*.ipynb")):
            print(each)
            refresh(each)
