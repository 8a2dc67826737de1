"""The notebooks behind the served pages, and opening a learner's own copy in JupyterLab."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.contents.largefilemanager import LargeFileManager

from cardkit.errors import CardkitError
from cardkit.lessons.course import copy_lessons, lessons_in
from cardkit.notebook_files import DASHBOARD, notebooks_folder


def served_folder(lessons: Path | None) -> Path:
    if lessons is None:
        return notebooks_folder()
    if not lessons_in(lessons):
        raise CardkitError(
            f"There are no lessons in {lessons}. A lesson is a notebook whose name starts with a digit. "
            "Make a copy of the course with: cardkit learn DIR"
        )
    return lessons.resolve()


class ServedNotebooks(LargeFileManager):
    """The dashboard is always the package's own, and each lesson is told its neighbours."""

    def get(self, path: str, *arguments: Any, **options: Any) -> Any:
        if path == DASHBOARD:
            packaged: Any = LargeFileManager(root_dir=str(notebooks_folder()))
            return packaged.get(path, *arguments, **options)
        model = super().get(path, *arguments, **options)  # type: ignore[no-untyped-call]
        lessons = [lesson for lesson in lessons_in(Path(self.root_dir)) if lesson.readable]
        for index, lesson in enumerate(lessons):
            if lesson.file == path and model["content"]:
                near = {"previous": lessons[max(0, index - 1) : index], "next": lessons[index + 1 : index + 2]}
                links = {name: [[each.file, each.title] for each in found] for name, found in near.items()}
                model["content"].metadata.update(title=lesson.title, course=links)
        return model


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
