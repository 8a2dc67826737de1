"""Files that a teacher's page is sent."""

from cardkit.boards.screen import Action
from cardkit.errors import CardkitError

UPLOAD_LIMIT = 5_000_000


def upload(action: Action, field: str, command: str) -> bytes:
    content = action.file(field)
    if len(content) > UPLOAD_LIMIT:
        raise CardkitError(f"A page takes files of up to 5 MB. For this one, use the command {command}.")
    return content
