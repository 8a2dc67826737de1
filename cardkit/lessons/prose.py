"""An exercise's words, as HTML or as plain text. Whatever a teacher wrote, no markup of theirs reaches the page.

Markdown is parsed by mistune, but written out here, so that only the tags in this file can come of it.
"""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from inspect import cleandoc
from typing import Any, NamedTuple

from markupsafe import Markup, escape

MOST_LETTERS = 10_000
"""A longer text is shown as it was typed."""

_MARKS = re.compile(r"[*_`\\|]|\]\(|\]:|<\w+[:@]|~~|\n\s*\n| {2}\n|^\s*(?:[-+#>=]|\d+[.)]\s)", re.MULTILINE)
_SET_ASIDE = re.compile(
    r"""(?P<kept>\\.|(?<!`)(?P<ticks>`+)(?!`).+?(?<!`)(?P=ticks)(?!`))
    | \$\$(?P<block>(?:[^$\\]|\\.)+)\$\$
    # As in Pandoc, so that "$5 or $6" is money. Python makes white space of the \t in "\times".
    | (?<![0-9A-Za-z$])\$(?P<inline>(?![ \n])(?:[^$\\`]|\\.)+(?<![ \n])|[ ](?=[^$]*[\\^=])[^$\n]+[ ])\$(?!\d)
      (?P<stop>[.,;:?”]*)
    | (?<=[0-9A-Za-z)!%])(?:\*(?=[0-9A-Za-z(]|[-.]\d)|\*\*(?=\d))  # as in 2*3*4
    | [\ue000\ue001]""",
    re.VERBOSE | re.DOTALL,
)
_PLACE = re.compile("\ue000(\\d+)\ue001")
_TAGS = {
    "paragraph": "p",
    "emphasis": "em",
    "strong": "strong",
    "strikethrough": "del",
    "block_quote": "blockquote",
    "list_item": "li",
    "table": "table",
    "table_head": "tr",
    "table_row": "tr",
}


class Words(NamedTuple):
    html: Markup
    plain: str


def html_of(text: str, markdown: bool, *, inline: bool = False) -> Markup:
    """With `inline`, it has no paragraphs or links, and so can stand in a label or a button."""
    if markdown and is_marked(text):
        return _read(text, inline).html
    return escape(text) if inline else Markup("<p>{}</p>").format(text)


def plain(text: str, markdown: bool, *, inline: bool = False) -> str:
    """The same words on one line, for a picture, a list or a screen reader."""
    return " ".join(_read(text, inline).plain.split()) if markdown and is_marked(text) else text


def marked_up(text: str, markdown: bool) -> tuple[str, str]:
    """For a scene: the plain words, and their HTML if it adds anything."""
    return plain(text, markdown), html_of(text, True) if markdown and is_marked(text) else ""


def is_marked(text: str) -> bool:
    """Whether Markdown could make a difference. Where it cannot, no library is loaded."""
    return len(text) <= MOST_LETTERS and (text.count("$") > 1 or bool(_MARKS.search(text)))


@lru_cache(maxsize=256)
def _read(text: str, inline: bool) -> Words:
    writer = _Writer(links=not inline)
    text = text.encode(errors="replace").decode()  # mistune cannot take half of a surrogate pair
    rest = cleandoc(_SET_ASIDE.sub(writer.set_aside, text))
    if not _MARKS.search(rest):
        return writer.text(rest) if inline else _inside("p", writer.text(rest))
    return writer.all(_parser().inline(rest, {"ref_links": {}}) if inline else _parser()(rest))


@cache
def _parser() -> Any:
    from mistune import BlockParser, InlineParser, Markdown
    from mistune.plugins.formatting import strikethrough
    from mistune.plugins.table import table

    block, inline = BlockParser(max_nested_level=6), InlineParser(max_nested_level=6)
    for rules in (block.rules, block.list_rules, block.block_quote_rules, inline.rules):
        rules[:] = [rule for rule in rules if rule not in ("raw_html", "inline_html", "indent_code")]
    return Markdown(block=block, inline=inline, plugins=[strikethrough, table])


def _joined(parts: Iterable[Words]) -> Words:
    parts = list(parts)
    return Words(Markup().join(each.html for each in parts), "".join(each.plain for each in parts))


def _inside(tag: str, words: Words, attributes: str = "") -> Words:
    apart = "" if tag in ("em", "strong", "del", "code", "a", "span") else " "
    return Words(Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, words.html), words.plain + apart)


def _literal(text: str) -> Words:
    return Words(escape(text), text)


class _Writer:
    """Mathematics is set aside first, or Markdown would find tables, lists and emphasis in it."""

    def __init__(self, links: bool) -> None:
        self.links = links
        self.aside: list[re.Match[str]] = []

    def set_aside(self, found: re.Match[str]) -> str:
        if found["kept"] and not re.search("[\ue000\ue001]", found[0]):
            return found[0]
        self.aside.append(found)
        return f"\ue000{len(self.aside) - 1}\ue001"

    def text(self, text: str) -> Words:
        parts = enumerate(_PLACE.split(text))
        return _joined(
            self._put_back(self.aside[int(part)]) if at % 2 else _literal(part) for at, part in parts
        )

    def _put_back(self, found: re.Match[str]) -> Words:
        if not (latex := found["block"] or found["inline"]):
            return _literal(found[0])
        from cardkit.lessons.mathematics import typeset

        drawn = typeset(latex, block=bool(found["block"]) and self.links)
        if not drawn:
            return _inside("code", _literal(found[0]))
        if not found["stop"]:
            return Words(*drawn)
        # Or a full stop might begin the next line.
        return _inside(
            "span", _joined([Words(*drawn), _literal(found["stop"])]), Markup(' style="white-space:nowrap"')
        )

    def _code(self, text: str) -> Words:
        return _inside("code", _literal(_PLACE.sub(lambda place: self.aside[int(place[1])][0], text)))

    def all(self, tokens: Iterable[dict[str, Any]]) -> Words:
        return _joined(map(self._one, tokens))

    def _one(self, token: dict[str, Any]) -> Words:
        raw, attributes = token.get("raw", ""), token.get("attrs", {})
        inner = self.all(token["children"]) if "children" in token else self.text(raw)
        match token["type"]:
            case kind if kind in _TAGS:
                return _inside(_TAGS[kind], inner)
            case "codespan":
                return self._code(raw)
            case "block_code":
                return _inside("pre", self._code(raw))
            case "heading":  # the exercise's title is its heading
                return _inside("p", _inside("strong", inner))
            case "list" if attributes["ordered"]:
                return _inside("ol", inner, Markup(' start="{}"').format(attributes.get("start", 1)))
            case "list":
                return _inside("ul", inner)
            case "table_cell":
                return _inside("th" if attributes["head"] else "td", inner)
            case "link" | "image" if self.links and re.match(r"(?i)https?://|mailto:", attributes["url"]):
                link = Markup(' href="{}" target="_blank" rel="noopener noreferrer"').format(attributes["url"])
                return _inside("a", inner if inner.plain else _literal(attributes["url"]), link)
            case "softbreak":
                return _literal("\n")
            case "linebreak":
                return Words(Markup("<br>"), " ")
            case "thematic_break":
                return Words(Markup("<hr>"), " ")
        return inner
