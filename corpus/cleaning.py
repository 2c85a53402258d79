"""Which sentence pairs are fit to train on."""

from dataclasses import dataclass, replace

from .errors import InputError
from .files import StrPath
from .sources import resolve


@dataclass(frozen=True)
class PrepareSettings:
    """How corpora are filtered and split. Words are counted between white space."""

    max_words: int = 100
    max_characters: int = 1000
    max_ratio: float = 2.5
    """How many times longer than the other a side may be, in characters."""
    drop_copies: bool = True
    """Drops a pair whose target is its source, untranslated."""
    valid: int = 500
    """Validation sentences of each corpus; a small corpus gives fewer."""
    test: int = 2000
    """Test sentences of each corpus; a small corpus gives fewer."""
    held_out: tuple[str, ...] = ()
    """Test sets from elsewhere, whose English sentences are kept out of training."""
    shard_size: int = 10_000
    seed: int = 0

    def __post_init__(self) -> None:
        for key in ("max_words", "max_characters", "max_ratio", "shard_size"):
            self._require(key, 1)
        for key in ("valid", "test", "seed"):
            self._require(key, 0)

    def paths(self) -> list[str]:
        """The files that these settings name."""
        return list(self.held_out)

    def resolved(self, folder: StrPath) -> "PrepareSettings":
        """The same settings, with relative paths taken from `folder`."""
        return replace(self, held_out=tuple(resolve(path, folder) for path in self.held_out))

    def _require(self, key: str, least: int) -> None:
        if not (value := getattr(self, key)) >= least:
            raise InputError(f"`{key}` is {value}. Make it {least} or more.")
