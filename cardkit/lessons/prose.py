"""An exercise's words as HTML. Whatever a teacher wrote, no markup of theirs reaches the page."""

from markupsafe import Markup, escape


def html_of(text: str, markdown: bool, *, inline: bool = False) -> Markup:
    """With `inline`, it has no paragraphs, and so can stand in a label or a button."""
    return escape(text) if inline else Markup("<p>{}</p>").format(text)
