"""LaTeX as MathML, which a browser draws by itself, and as a line of plain text.

latex2mathml passes on a writer's tags, links and styles, so its tree is written out here, from short lists.
"""

import re
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

MOST_LETTERS, MOST_DEPTH = 1000, 40
# With these, a few letters can grow without limit.
_GROWING = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator|sideset)")
# What Python makes of "\frac" and "\times" in a string that is not raw.
_SWALLOWED = re.compile(r"[\a\b\f\v]|\t(?=imes|ext|heta|frac|binom|o\b)|\r(?=ight|ho\b)|\n(?=eq\b)")
_LETTERS = dict(zip("\a\b\f\v\t\r\n", "abfvtrn", strict=True))

_PARTS = dict.fromkeys(["mfrac", "mroot", "msub", "msup", "mover", "munder"], 2) | {
    "msubsup": 3,
    "munderover": 3,
}
_TAGS = {*_PARTS, "mi", "mn", "mo", "mtext", "mspace", "msqrt", "mstyle", "mphantom", "mtable", "mtr", "mtd"}
_LENGTH = r"0|[0-4](\.\d+)?em"
_ATTRIBUTES = dict.fromkeys(["accent", "displaystyle", "largeop", "movablelimits", "stretchy"], "true|false")
_ATTRIBUTES |= dict.fromkeys(["linethickness", "lspace", "rspace", "minsize", "maxsize", "width"], _LENGTH)
_ATTRIBUTES |= {"form": "prefix|infix|postfix", "mathvariant": "[a-z-]+", "scriptlevel": "[012]"}
# Only a font made for mathematics can stretch a root sign, and a browser may not find one by itself.
_FONTS = "Cambria Math,STIX Two Math,Latin Modern Math,Noto Sans Math,DejaVu Math TeX Gyre,math"
# Chromium draws only the core of MathML, which lacks these.
_STYLES = {
    ("columnalign", "left"): "text-align:left;text-align:-webkit-left",
    ("columnalign", "right"): "text-align:right;text-align:-webkit-right",
    ("mathvariant", "bold"): "font-weight:bold",
    ("mathvariant", "italic"): "font-style:italic",
    ("notation", "box"): "border:1px solid;padding:.2em",
    (
        "notation",
        "updiagonalstrike",
    ): "background:linear-gradient(to top left,#0000 46%,currentColor 0 54%,#0000 0)",
    ("linebreak", "newline"): "width:1em",
}


def typeset(latex: str, block: bool) -> tuple[Markup, str] | None:
    """The MathML and the plain text, or None if it cannot be read."""
    if len(latex) > MOST_LETTERS or _GROWING.search(latex):
        return None
    latex = _SWALLOWED.sub(lambda found: "\\" + _LETTERS[found[0]], latex)
    latex = re.sub(r"(?<!\\)%", r"\\%", latex).replace("{aligned}", "{align*}")  # 5% starts no comment
    display = "block" if block else "inline"
    try:
        [row] = convert_to_element(latex, display=display)
        math = Markup('<math display="{}" style="font-family:{}">{}</math>')
        return math.format(display, _FONTS, _written(row, 0)), _plain(row)
    except Exception:  # its errors share no class, and bad input raises many of Python's own
        return None


def _text(node: Element) -> str:
    text = re.sub(r"&#x\w+;", lambda found: unescape(found[0]), node.text or "")
    return re.sub(r"\\([%$#&_])", r"\1", text) if node.tag == "mtext" else text


def _written(node: Element, depth: int) -> Markup:
    unknown = node.tag == "mi" and re.match(r"\\.", node.text or "")
    if unknown or depth > MOST_DEPTH or len(node) != _PARTS.get(node.tag, len(node)):
        raise ValueError(node.tag)
    tag = node.tag if node.tag in _TAGS else "mrow"
    kept = {name: value for name, value in node.items() if re.fullmatch(_ATTRIBUTES.get(name, "(?!)"), value)}
    if styles := [_STYLES[each] for each in node.items() if each in _STYLES]:
        kept["style"] = ";".join(styles)
    attributes = Markup().join(Markup(' {}="{}"').format(*each) for each in kept.items())
    inner = escape(_text(node)) + Markup().join(_written(each, depth + 1) for each in node)
    return Markup("<{0}{1}>{2}</{0}>").format(tag, attributes, inner)


def _plain(node: Element) -> str:
    parts, text = [_plain(each) for each in node], _text(node)
    terms = [part if re.fullmatch(r"[\w.!\u2032]*|\w*\([^()]*\)", part) else f"({part})" for part in parts]
    match node.tag:
        case "mfrac" if node.get("linethickness") == "0":
            return " choose ".join(terms)
        case "mfrac":
            return "/".join(terms)
        case "msqrt":
            return f"√({''.join(parts)})"
        case "mroot":
            return f"{terms[0]}^(1/{terms[1]})"
        case "msup" | "mover" if len(parts[1]) == 1 and not parts[1].isalnum():  # a prime, a bar or a hat
            return terms[0] + parts[1]
        case "msup" | "mover":
            return "^".join(terms)
        case "msub" | "munder":
            return f"{parts[0]}_{terms[1]}"
        case "msubsup" | "munderover":
            return f"{parts[0]}_{terms[1]}^{terms[2]} "
        case "mtable":
            return "; ".join(parts)
        case "mtr" | "mspace":
            return " ".join(parts) or " "
        case "mphantom":
            return ""
        case "mo" if text and text in "=≈≠<>≤≥×+\u2223":
            return f" {text} "
    # A fraction beside a number or a letter needs brackets: 1 (1/2) is not 11/2.
    for at, each in enumerate(node):
        if each.tag == "mfrac" and any(
            near.tag not in ("mo", "mspace") for near in node[max(0, at - 1) : at + 2] if near is not each
        ):
            parts[at] = f"({parts[at]})"
    return text + "".join(parts)
