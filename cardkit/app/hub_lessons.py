"""A Jupyter server extension, by which a student's own server shows their lessons as `cardkit serve` does."""

from pathlib import Path
from typing import Any

from jupyter_server.utils import url_path_join
from tornado.web import HTTPError, authenticated
from voila.configuration import VoilaConfiguration
from voila.paths import collect_template_paths

from cardkit.app.notebook_handler import TEMPLATES, NotebookHandler
from cardkit.errors import CardkitError

FOLDER = "cardkit-lessons"


class LessonHandler(NotebookHandler):
    @authenticated
    async def get(self, path: str) -> None:
        folder, _, name = path.partition("/")
        if (
            Path(name).name != name
            or not Path(self.settings["contents_manager"].root_dir, folder, name).is_file()
        ):
            raise HTTPError(404)
        try:
            await self.serve(path)
        except CardkitError as error:
            raise HTTPError(500, "%s", error) from error


def _load_jupyter_server_extension(server: Any) -> None:
    """Extensions load in order of their names, so this route comes before Voila's own."""
    settings = VoilaConfiguration(parent=server, allow_template_override="NO", attempt_fix_notebook=False)
    templates = [str(TEMPLATES), *collect_template_paths(["voila", "nbconvert"], settings.template)]
    options = {"config": server.config, "template_paths": templates, "voila_configuration": settings}
    route = url_path_join(server.base_url, rf"/voila/render/({FOLDER}/[0-9][^/]*\.ipynb)")
    server.web_app.add_handlers(".*$", [(route, LessonHandler, options)])
