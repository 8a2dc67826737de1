"""Links to a lesson's step, and a game's start as the query of a link and back again."""

import json
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode

from cardkit.game import Game, new_game
from cardkit.notebook_files import LESSONS_VARIABLE
from cardkit.registry import find_rules, variants_of
from cardkit.rules.options import Value
from cardkit.rules.position import Position
from cardkit.typed import read_number

ORIGIN_VARIABLE, TOKEN_VARIABLE = "CARDKIT_ORIGIN", "CARDKIT_TOKEN"
"""Set by `cardkit serve --host`: the address that other machines use, and the access token that they need."""
SITE_VARIABLE = "CARDKIT_SITE"
LENGTH_FIELD = "match-length"


def link_to(query: Mapping[str, object]) -> dict[str, str]:
    """What the browser needs to write a link that works for someone else."""
    token = {"token": os.environ[TOKEN_VARIABLE]} if os.environ.get(TOKEN_VARIABLE) else {}
    return {"query": urlencode({**query, **token}), "origin": os.environ.get(ORIGIN_VARIABLE, "")}


def on_site() -> bool:
    """Whether this is a page of a static site, with Python in the visitor's browser and no server."""
    return SITE_VARIABLE in os.environ


def served() -> bool:
    """Whether the boards are on a page of their own, under Voila or on a site, and not in a notebook."""
    return on_site() or os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


def site_page(file: str) -> str:
    """The name of a lesson's page on a static site."""
    return file.removesuffix(".ipynb") + ".html"


def lesson_href(file: str) -> str:
    """The way from a served page to a lesson's."""
    if on_site():
        return quote(site_page(file))
    # `cardkit serve` puts the dashboard at the root. Anywhere else, the lessons lie beside it.
    return "/voila/render/" * (LESSONS_VARIABLE in os.environ) + quote(file)


def lesson_link(lesson: str, step: str = "") -> str:
    """The `href` of a lesson, for the browser that shows this kernel's boards, or "" if it could not open one.

    `lesson` is a notebook's name less its number, and `step` is the id of an exercise or drill in it.
    The link holds no token, since that browser has signed in already.
    """
    folder = Path(os.environ.get(LESSONS_VARIABLE, ""))  # or else beside the notebook that is running
    named = (path for path in folder.glob("[0-9]*.ipynb") if re.sub(r"^\d+[-_ ]*", "", path.stem) == lesson)
    with suppress(OSError, ValueError, KeyError, TypeError):  # a damaged notebook, or no server
        if path := min(named, default=None):
            cell = _cell_with(step, path, path.stat().st_mtime_ns)
            if not served():
                return _in_jupyterlab(path) + (f"#cell-id={quote(cell)}" if cell else "")
            return lesson_href(path.name) + f"?step={quote(step)}" * (cell is not None)
    return ""


@lru_cache(maxsize=256)
def _cell_with(step: str, path: Path, changed: int) -> str | None:
    """The id of the cell that introduces a step, or None if this copy of the lesson lacks the step."""
    cells = json.loads(path.read_bytes())["cells"]
    for before, cell in zip([*cells[:1], *cells], cells, strict=False):
        if (
            cell["cell_type"] == "code"
            and step
            and re.search(f"[\"']{re.escape(step)}[\"']", "".join(cell["source"]))
        ):
            return str((before if before["cell_type"] == "markdown" else cell).get("id", ""))
    return None


def _in_jupyterlab(path: Path) -> str:
    """Each Jupyter server describes itself in a file that is named after its process."""
    from jupyter_core.paths import jupyter_runtime_dir

    described = Path(jupyter_runtime_dir()) / f"jpserver-{os.environ['JPY_PARENT_PID']}.json"
    server = json.loads(described.read_bytes())
    within = path.parent.resolve().relative_to(Path(server["root_dir"]).resolve()) / path.name
    return f"{server['base_url']}lab/tree/{quote(within.as_posix())}"


def setup_arguments(game: Game) -> dict[str, Any]:
    """The arguments of `new_game` for another deal under the same rules."""
    return {"rules": next(iter(game.rules.rule_sets)), "shuffle": game.shuffle, **game.options}


def query_of(game: Game, with_deal: bool = True) -> dict[str, object]:
    rule_sets = game.rules.rule_sets
    rules = game.rule_set if game.rule_set in rule_sets else next(iter(rule_sets))
    query: dict[str, object] = {"game": game.name, "deal": game.deal if with_deal else None}
    query |= {"rules": rules if len(rule_sets) > 1 or game.rules.variant_of else None}
    query |= {"shuffle": game.shuffle if len(game.rules.shuffles) > 1 else None}
    query |= {
        name: str(value).lower()
        for name, value in game.options.items()
        if (name, value) not in rule_sets[rules].items()
    }
    return {name: value for name, value in query.items() if value is not None}


def options_from(rules: type[Position], query: Mapping[str, str]) -> dict[str, Value]:
    """The options in a link or form. A form's choice of length is a query itself, since it may set several."""
    given = {**dict(parse_qsl(query.get(LENGTH_FIELD, ""))), **query}
    # A variant's option is read too, so that the player is told which rules it needs.
    known = {name: option for each in (*variants_of(rules), rules) for name, option in each.options.items()}
    return {
        name: option.read(name, text) for name, option in known.items() if (text := given.get(name, "").strip())
    }


def game_from(query: Mapping[str, str]) -> Game:
    """Start the game that a link or form describes. Blank values, and names that mean nothing here, are ignored."""
    given = {name: value.strip() for name, value in query.items() if value.strip()}
    rules = find_rules(given.get("game"), given.get("rules"))
    arguments: dict[str, Any] = {name: given[name] for name in ("rules", "shuffle") if name in given}
    arguments |= options_from(rules, given)
    if "deal" in given:
        arguments["deal"] = read_number("deal", given["deal"])
    return new_game(rules.name, **arguments)
