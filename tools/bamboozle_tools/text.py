"""Markdown, and a person's own words made safe to put in that or in a picture."""

import re
from collections.abc import Iterable

# Any of these can start some markup, and so can a list's mark or a rule at the start of a line.
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=\d)[.)](?= |$)")


def plain(words: str) -> str:
    """One line, with no character that XML forbids or a terminal obeys."""
    return "".join(c if c.isprintable() else "\ufffd" for c in " ".join(words.split()))


def markdown(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", plain(words))


def numbered(steps: Iterable[str]) -> str:
    return "\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def table(heads: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> str:
    head, *body = (f"| {' | '.join(row)} |".replace("|  |", "| |") for row in (heads, *rows))
    return "\n".join((head, "|---" * len(heads) + "|", *body))
