"""The one tokenisation that links, phrase pairs and subwords all count in."""

import re

Span = tuple[int, int]
"""A start and an exclusive end."""

Link = tuple[int, int]
"""A source token's index and a target token's index, from 0."""

# A run of letters and digits with their combining accents, or any other visible character.
TOKEN = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*|\S")


def words(text: str) -> list[str]:
    """The tokens of `text`, punctuation included."""
    return TOKEN.findall(text)


def spans(text: str) -> list[Span]:
    """The character offsets of each of `words(text)`."""
    return [match.span() for match in TOKEN.finditer(text)]


def parse_links(line: str) -> list[Link]:
    """Reads Pharaoh links such as `0-0 2-1`. Raises ValueError on anything else."""
    pairs = (link.split("-") for link in line.split())
    return [(int(source), int(target)) for source, target in pairs]


def format_links(links: list[Link]) -> str:
    return " ".join(f"{source}-{target}" for source, target in links)
