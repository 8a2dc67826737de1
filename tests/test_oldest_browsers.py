"""The JS and CSS use nothing that the oldest browsers named in the manual lack, by MDN's data.

Features are found by name, so a new method that shares its name with an old one is missed.
"""

import json
import os
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

from cardkit.boards.scene import Scene
from tests.support import ROOT, absent

STATED = re.search(
    r"Chrome or Edge (\S+), Firefox (\S+), or Safari (\S+) ", (ROOT / "docs" / "playing.md").read_text("utf-8")
)
OLDEST = {
    "chrome": STATED[1],
    "edge": STATED[1],
    "firefox": STATED[2],
    "safari": STATED[3],
    "safari_ios": STATED[3],
}
SYNTAX = "--ecma2022"
"""The newest edition of JavaScript that all of those browsers can parse."""
OF_WEBASSEMBLY = {"grow"}
"""Old there, and new only on other objects."""
HARMLESS = {
    *("pointer", "default"),  # a phone has no cursor
    *("scrollbar-color", "dotted"),  # decoration
    *("user-select", "print-color-adjust", "exact"),  # given with their prefix too
    *("page", "avoid", "font-variant-emoji", "text"),  # on a worksheet: its footer, and finer page breaks
}
UNITS = {
    "viewport_percentage_units_dynamic": "dvh dvw",
    "viewport_percentage_units_small": "svh svw",
    "container_query_length_units": "cqw cqh cqi cqb",
}


def sources(pattern):
    return "\n".join(path.read_text("utf-8") for path in sorted((ROOT / "cardkit").rglob(pattern)))


@pytest.fixture(scope="module")
def mdn():
    path = Path(os.environ.get("NODE_PATH", ""), "@mdn", "browser-compat-data", "data.json")
    if not path.exists():
        absent("MDN's browser-compat-data, in NODE_PATH,")
    return json.loads(path.read_text("utf-8"))


def old_enough(feature):
    def number(version):
        return [int(part) for part in re.findall(r"\d+", str(version))] or [float("inf")]

    def works(support, oldest):
        plain = not support.keys() & {"prefix", "flags", "alternative_name"}
        return plain and number(support["version_added"]) <= number(oldest) < number(
            support.get("version_removed")
        )

    support = feature["__compat"]["support"]
    listed = {name: each if isinstance(each, list) else [each] for name, each in support.items()}
    return all(any(works(each, oldest) for each in listed[name]) for name, oldest in OLDEST.items())


def features(parent):
    return {name: each for name, each in parent.items() if name != "__compat" and "__compat" in each}


def too_new_js(mdn, code):
    code = re.sub(r"/\*.*?\*/|(?<!:)//[^\n]*|\"[^\"\n]*\"", "", code, flags=re.S)
    old = defaultdict(bool)
    for name, owner in (features(mdn["api"]) | features(mdn["javascript"]["builtins"])).items():
        old[name] |= old_enough(owner)
        if old_enough(owner):
            for member, feature in features(owner).items():
                old[member.removesuffix("_static")] |= old_enough(feature)
    used = re.findall(r"(?<=\.)\w+|\b\w+(?=\()|\b[A-Z]\w+", code)
    ours = re.findall(r"(?:class|function|const) (\w+)|this\.(\w+) =|^  (\w+)\(.*\) \{$", code, re.M)
    return {name for name in used if not old.get(name, True)} - {name for each in ours for name in each}


def too_new_css(mdn, code):
    code, css = re.sub(r"/\*.*?\*/|\"[^\"\n]*\"", "", code, flags=re.S), mdn["css"]
    types = css["types"]
    functions = types | types["color"] | types["gradient"] | types["image"]
    units = {unit: each for name, each in types["length"].items() for unit in UNITS.get(name, name).split()}
    selectors = " ".join(re.findall(r"[^{};]*\{", code))
    used = [(name, css["selectors"]) for name in re.findall(r":([\w-]+)", selectors)]
    used += [(name, css["at-rules"]) for name in re.findall(r"@([\w-]+)", selectors)]
    used += [("nesting", css["selectors"])] * ("&" in selectors)
    for name, value in re.findall(r"([\w-]+):([^{};]*)[;}]", code):
        used += [(name, css["properties"])]
        used += [(word, css["properties"].get(name, {})) for word in value.split()]
        used += [(call, functions) for call in re.findall(r"([\w-]+)\(", value)]
        used += [(unit, units) for unit in re.findall(r"\b\d+([a-z]+)", value)]
    return {name for name, known in used if "__compat" in known.get(name, {}) and not old_enough(known[name])}


def test_the_scripts_call_nothing_too_new(mdn):
    inline = re.findall(r"<script>(.*?)</script>", sources("*.html*"), re.S)
    code = re.sub(r"\w+\?\.\(", "(", "\n".join([sources("*.js"), *inline]))  # called only where they exist
    assert too_new_js(mdn, code) - vars(Scene()).keys() - OF_WEBASSEMBLY == set()
    newer = "node.checkVisibility(); Object.groupBy(cards, suit); new CloseWatcher(); cards.findLast(red)"
    assert too_new_js(mdn, newer) == {"checkVisibility", "groupBy", "CloseWatcher"}


def test_the_styles_use_nothing_too_new(mdn):
    assert too_new_css(mdn, sources("*.css")) - HARMLESS == set()
    newer = "@scope (a) { a:popover-open { field-sizing: content; color: light-dark(red, tan); top: 1rcap } }"
    assert too_new_css(mdn, newer) == {"scope", "popover-open", "field-sizing", "content", "light-dark", "rcap"}


def test_the_scripts_syntax_is_old_enough():
    acorn = shutil.which("acorn") or absent("acorn")

    def errors(code):
        command = [acorn, SYNTAX, "--module", "--silent"]
        return subprocess.run(command, input=code, capture_output=True, encoding="utf-8").stderr

    scripts = (ROOT / "cardkit").rglob("*.js")
    assert {path.name: found for path in scripts if (found := errors(path.read_text("utf-8")))} == {}
    assert errors("/[a--b]/v")
