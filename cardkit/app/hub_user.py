"""What JupyterHub starts for a student: their own copy of the course, then their Jupyter server."""

import runpy
import sys
from pathlib import Path

from cardkit.app import hub_lessons
from cardkit.lessons.course import copy_lessons
from cardkit.notebook_files import DASHBOARD, notebooks_folder
from cardkit.whole_file import write_whole

if __name__ == "__main__":
    folder = Path(hub_lessons.FOLDER)
    copy_lessons(folder)
    write_whole(folder / DASHBOARD, (notebooks_folder() / DASHBOARD).read_bytes(), replace=False)
    sys.argv.append(f"--ServerApp.jpserver_extensions={hub_lessons.__name__}=True")
    runpy.run_module("jupyterhub.singleuser", run_name="__main__")
