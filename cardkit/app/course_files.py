"""The notebooks behind the served pages, and opening a learner's own copy in JupyterLab."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from jupyter_client.kernelspec import KernelSpecManager

from cardkit.errors import CardkitError
from cardkit.lessons.course import copy_lessons, lessons_in
from cardkit.notebook_files import notebooks_folder


def served_folder(lessons: Path | None) -> Path:
    if lessons is None:
        return notebooks_folder()
    if not lessons_in(lessons):
        raise CardkitError(
            f"There are no lessons in {lessons}. A lesson is a notebook whose name starts with a digit. "
            "Make a copy of the course with: cardkit learn DIR"
        )
    return lessons.resolve()


class ThisPython(KernelSpecManager):
    """Offers only the Python that cardkit is installed in, whatever other kernels the user has."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


def learn(folder: Path, open_browser: bool = True) -> None:
    """Copy the lessons that `folder` lacks, and run JupyterLab there until it is stopped."""
    copied = copy_lessons(folder)
    print(f"Copied {len(copied)} new lessons to {folder.resolve()}. Nothing was overwritten.", flush=True)
    first = lessons_in(folder)[0].file
    command = [sys.executable, "-P", "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first}"]
    command += [f"--ServerApp.kernel_spec_manager_class={__name__}.ThisPython"]
    if not open_browser:
        command.append("--no-browser")
    lab = subprocess.Popen(command, cwd=folder)
    while lab.poll() is None:
        with suppress(KeyboardInterrupt):  # Lab hears it too, and asks before it stops
            lab.wait()
    if lab.returncode > 0:
        raise CardkitError("JupyterLab stopped with an error. Its reason is printed above.")
