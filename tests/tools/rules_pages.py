"""Writes the rules pages in docs/ from the reference in data/.

Run `python -m tests.tools.rules_pages`.
"""

import re
import textwrap
from pathlib import Path

from game.catalog.books import BOOKS, book_info
from game.catalog.reference_topics import own_topics, source_of

DOCS = Path(__file__).parents[2] / "docs"
MARKS = (
    "A passage marked **Source** is a rule of the published game, in Voidhelm's words. One marked "
    "**Ruling** is Voidhelm's own, made where the source leaves a matter to the referee."
)


def anchor(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def _wrapped(text):
    """Never breaks a line before something that Markdown would take for a list."""
    glued = re.sub(r" (?=(\d+\.|[-+*]) )", "\0", text)
    return textwrap.fill(glued, 100, break_on_hyphens=False).replace("\0", " ")


def _table(header, *rows):
    lines = [f"| {' | '.join(row)} |" for row in (header, *rows)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def _page(title, rulebook, *opening):
    written_from = f"data/{rulebook}/reference.toml" if rulebook else "data/reference.toml"
    topics = own_topics(rulebook)
    blocks = [
        f"<!-- Written from {written_from} by `python -m tests.tools.rules_pages`. -->",
        f"# {title}",
        *opening,
        "\n".join(f"- [{topic.title}](#{anchor(topic.title)})" for topic in topics),
    ]
    for topic in topics:
        blocks.append(f"## {topic.title}")
        for passage in topic.passages:
            blocks.append(_wrapped(f"**{passage.origin.capitalize()}.** {passage.text}"))
            if passage.rows:
                blocks.append(_table(*passage.rows))
    return "\n\n".join(blocks) + "\n"


def pages():
    books = [
        (
            f"[{book_info(rulebook).title}](rules/{rulebook}.md)",
            book_info(rulebook).flavour,
            source_of(rulebook),
        )
        for rulebook in BOOKS
    ]
    written = {
        DOCS / "rules.md": _page(
            "Rules",
            None,
            "Each battle is played by one rulebook. The game's reference has the same text.",
            _table(("Rulebook", "In short", "Source"), *books),
            _wrapped(f"{MARKS} The figures come from [data/](../data)."),
            "The rest of this page holds in every battle.",
        )
    }
    for rulebook in BOOKS:
        credit = f"The source is {source_of(rulebook)}."
        common = "The [rules of every battle](../rules.md) also hold."
        written[DOCS / "rules" / f"{rulebook}.md"] = _page(
            f"{book_info(rulebook).title} rules", rulebook, f"{credit}\n{common}", _wrapped(MARKS)
        )
    return written


if __name__ == "__main__":
    for path, text in pages().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, "utf-8", newline="\n")
