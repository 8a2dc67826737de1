import re
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from cardkit.app.site.python_files import python_files
from cardkit.lessons.prose import html_of, plain


class Tags(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.found.append((tag, dict(attributes)))


@pytest.mark.parametrize(
    "text",
    [
        "Win $5 or $6.",
        "From $5-$6, or US$5 to US$6.",
        "Either 5$/6$ or 7 $ and 8 $.",
        "2*3*4 and (1/2)*(1/3)*(1/4) and 4!*3!*2 and 2**3**2 and 2 * 3 * 4",
        "Fill in ___ and ___ in deal_a_hand.",
        "<b>bold</b> & <script>alert(1)</script> &lt; *",
        "<div>\n*</div> <!-- kept -->",
        "\ue0005\ue001 \\\ue000 *",
    ],
)
def test_ordinary_writing_reads_as_it_was_typed(text):
    assert plain(text, True) == " ".join(text.split())
    assert [tag for tag, _ in Tags(html_of(text, True)).found] == ["p"]


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("*a* **b** `$c$ 2*3`", "<p><em>a</em> <strong>b</strong> <code>$c$ 2*3</code></p>"),
        ("\n    One.\n\n    3. a\n    4. b\n    ", '<p>One.</p><ol start="3"><li>a</li><li>b</li></ol>'),
        ("# Title", "<p><strong>Title</strong></p>"),
        (r"\$x\$", "<p>$x$</p>"),
        ("```\nif a < b:\n    $x$\n```", "<pre><code>if a &lt; b:\n    $x$\n</code></pre>"),
        ("a | b\n--|--\n1 | 2", "<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>"),
        ("[a](javascript:alert(1)) [b](/?x=1) ![c](data:image/png;base64,AA)", "<p>a b c</p>"),
    ],
)
def test_markdown_is_drawn(text, html):
    assert html_of(text, True) == html


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (r"Win $5 with chance $\frac{1}{n+1}$.", "Win $5 with chance 1/(n + 1)."),
        ("$\frac{4}{52} \times \binom{5}{2} \approx 7.7%$", "4/52 × (5 choose 2) ≈ 7.7%"),
        (r"$1\frac12$, the $n$th, $ x_1^2 $", "1(1/2), the nth, x_1^2"),
        (r"$\sqrt{p(1-p)/n}$", "√(p(1−p)/n)"),
        (r"$P(\text{ace & 5\%})$", "P(ace & 5%)"),
        ("$$\na\n- b\n$$", "a−b"),
        ("| p |\n|--|\n| $P(A|B)$ |", "p P(A|B)"),
        (r"$$\begin{aligned} a &= 1 \\ b &= 2 \end{aligned}$$", "a = 1; b = 2"),
    ],
)
def test_mathematics_is_drawn_and_has_a_plain_form(text, words):
    assert "<math" in html_of(text, True) and "<code" not in html_of(text, True)
    assert plain(text, True) == words


@pytest.mark.parametrize(
    "latex",
    [
        r"\frac{1}",
        r"\nosuch",
        r"\left(",
        "x^",
        "{" * 400 + "x" + "}" * 400,
        r"\def\a{\a\a}\a",
        r"\sideset{^a}{^b}{" * 40 + "x" + "}" * 40,
        "x+" * 600,
    ],
    ids=lambda latex: latex[:12],
)
def test_mathematics_that_cannot_be_drawn_is_shown_as_typed(latex):
    assert html_of(f"${latex}$", True) == f"<p><code>${latex}$</code></p>"


@pytest.mark.parametrize(
    "text",
    [
        r"$\text{<img src=x onerror=alert(1)>}$ $\text{&#x3c;b&#x3e;}$ $\unicode{x3c}b>$",
        r"$\href{javascript:alert(1)}{x}$ $\style{position:fixed}{x}$ $\class{ck-veil}{x}$",
        r'$\color{" onclick="x}y$ $\hspace{9999em}$ $\rule{999em}{999em}$ $\raise{99em}x$',
        '![a](https://example.org/a.png "b") [c](https://example.org/"onclick="x) <javascript:alert(1)>',
        "[a](https://example.org/\ud800)",
        "> " * 4000,
        "- " * 4000 + "a",
        "[" * 4000 + "](",
        "*a **b " * 1400,
        "$a" * 4000,
        "*a* " * 30_000,
    ],
    ids=lambda text: text[:12],
)
def test_no_text_can_put_its_own_markup_on_the_page(text):
    for tag, attributes in Tags(html_of(text, True)).found:
        assert re.fullmatch(r"p|a|em|strong|code|ul|li|blockquote|m[a-z]+", tag)
        if tag == "math":
            assert re.fullmatch("font-family:[A-Za-z ,]+", attributes.pop("style"))
        assert set(attributes) <= ({"href", "target", "rel"} if tag == "a" else {"display", "stretchy"})
        assert attributes.get("href", "https://").startswith("https://")


@pytest.mark.parametrize("choice", ["1. e4", "- 3", "> 5", "# of aces", "---"])
def test_a_choice_is_never_a_list_or_a_heading(choice):
    assert plain(choice, True, inline=True) == choice
    assert not Tags(html_of(f"{choice} [a](https://example.org)", True, inline=True)).found


def test_plain_text_stays_plain():
    assert html_of("*a* $b$ <i>", False) == "<p>*a* $b$ &lt;i&gt;</p>" and plain("*a*", False) == "*a*"


def test_a_library_is_loaded_only_for_a_text_that_needs_it():
    program = """if True:
        import sys
        from cardkit.lessons.prose import html_of
        for text in ("Win $5 or $6: 2*3.", "$x$", "*x*"):
            html_of(text, True)
            print(sum(name in sys.modules for name in ("latex2mathml", "mistune")))
    """
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == ["0", "1", "2"]


def test_a_sites_python_has_all_that_these_libraries_need(tmp_path):
    for name, content in python_files(tmp_path).items():
        if not name.startswith("cardkit/"):
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content)
    subprocess.run(
        [sys.executable, "-S", "-c", "import latex2mathml.converter, mistune"], cwd=tmp_path, check=True
    )
