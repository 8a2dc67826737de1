"""What JupyterHub starts for a student: their own copy of the course, then their Jupyter server."""

import runpy
from pathlib import Path

from cardkit.lessons.course import copy_lessons
from cardkit.notebook_files import DASHBOARD, notebooks_folder
from cardkit.whole_file import write_whole

if __name__ == "__main__":
    folder = Path("cardkit-lessons")
    copy_lessons(folder)
    write_whole(folder / DASHBOARD, (notebooks_folder() / DASHBOARD).read_bytes(), replace=False)
    runpy.run_module("jupyterhub.singleuser", run_name="__main__")
