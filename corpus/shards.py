"""The unit of work that passes between the data jobs."""

from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Shard:
    """Some prepared pairs of one corpus. Paths are local or any that Beam's file systems take.

    `pairs` holds `source<TAB>target` lines, with all other white space made single spaces.
    `links` holds a line of Pharaoh links for each pair, over `tokens.words`; it is empty until
    the shard is aligned.
    """

    corpus: str
    pairs: str
    links: str = ""
