"""Who may reach the server: loopback names only, or anyone who has the token."""

import ipaddress
import secrets
from pathlib import Path

from tornado.routing import AnyMatches, HostMatches, Rule, RuleRouter
from tornado.web import Application, RequestHandler

from cardkit.errors import CardkitError
from cardkit.whole_file import write_whole

LOOPBACK_NAMES = r"(localhost|127(\.\d{1,3}){3}|\[::1\])$"


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


class _WrongHost(RequestHandler):
    def prepare(self) -> None:
        self.set_status(403)
        self.finish("This cardkit answers only to localhost. To let other machines in, start it with --host.")


def loopback_only(application: Application) -> RuleRouter:
    """Refuse other Host names, so that a web page cannot reach the server by pointing its own name at it."""
    return RuleRouter(
        [Rule(HostMatches(LOOPBACK_NAMES), application), Rule(AnyMatches(), Application([(".*", _WrongHost)]))]
    )


def access_token(folder: Path) -> str:
    """The token for this data folder, made on first use. Deleting the file makes a new one."""
    path = folder / "access-token"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(path, secrets.token_hex(16).encode(), replace=False, mode=0o600)
        token = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise CardkitError(f"The access token cannot be kept in {folder}: {error.strerror}.") from error
    if len(token) < 16 or not (token.isascii() and token.isalnum()):
        raise CardkitError(f"{path} must hold 16 or more letters and digits. Delete it to get a new token.")
    return token
