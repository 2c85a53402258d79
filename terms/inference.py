"""From rows to entries: whatever the user did not say is inferred."""

from collections.abc import Sequence
from functools import lru_cache

from ..morph import gender, is_known, lemmatize, parts_of_speech
from .capitals import Habits, uncapitalize
from .entry import DO_NOT_TRANSLATE, Entry
from .normalize import (
    Cells,
    drop_leading_words,
    drop_punctuation,
    drop_remarks,
    lemmatize_terms,
    may_change,
)
from .rows import COLUMNS, Row


def infer(rows: Sequence[Row]) -> list[Entry]:
    """An entry for each standardised row. The rows are one glossary, typed with the same habits."""
    habits = Habits.of([(row.cells["source"], row.cells["target"]) for row in rows])
    return [_entry(dict(row.cells), habits) for row in rows]


def likely_parts_of_speech(source: str, target: str) -> list[str]:
    """Those that both terms can be, the best first; empty if they agree on none."""
    english, spanish = parts_of_speech(source, "en"), parts_of_speech(target)
    shared = [pos for pos in spanish if pos in english]
    if english[0] == "NOUN":  # It wins a tie: power is the noun poder.
        shared.sort(key=lambda pos: pos != "NOUN")
    return sorted(shared, key=lambda pos: spanish.index(pos) + english.index(pos))


def _entry(cells: Cells, habits: Habits) -> Entry:
    verbatim = cells.get("status") == DO_NOT_TRANSLATE
    if verbatim:
        cells.update(status="preferred", pos=cells.get("pos", "PROPN"))
    elif "exact" not in cells and (
        "pos" not in cells or may_change(cells["source"], cells["target"], cells["pos"])
    ):
        verbatim = _normalize(cells, habits)
    if "pos" not in cells:
        cells["pos"] = _part_of_speech(cells["source"], cells["target"])
    if cells["pos"] != "NOUN":
        cells.pop("number", None)
        cells.pop("source_number", None)
    if "gender" not in cells and cells["pos"] in ("NOUN", "PROPN") and not verbatim:
        cells["gender"] = _gender(cells["target"], cells.get("number"))
    cells.pop("exact", None)
    native = {name: cells.pop(name) for name in COLUMNS if name in cells}
    return Entry(**native, verbatim=verbatim, extra=cells)


def _normalize(cells: Cells, habits: Habits) -> bool:
    """Makes lemmas of the terms. Returns whether they are a name that is not translated."""
    drop_punctuation(cells)
    drop_remarks(cells)
    drop_leading_words(cells)
    source, target = cells["source"], cells["target"]
    name = cells.get("pos") == "PROPN"
    if not name and not (source.islower() and target.islower()):
        source, target, name = uncapitalize(source, target, habits)
        cells.update(source=source, target=target)
    if name and source != target and target.isupper() and cells.get("pos") != "PROPN":
        cells.setdefault("pos", "NOUN")  # An acronym has a gender, and a plural in English: NGOs.
    elif name:
        cells.setdefault("pos", "PROPN")
    else:
        if "pos" not in cells:
            cells["pos"] = _part_of_speech(source, target)
        lemmatize_terms(cells)
    kept = cells["pos"] == "PROPN" and cells.get("status", "preferred") == "preferred"
    return kept and source == target


def _part_of_speech(source: str, target: str) -> str:
    first, _, rest = target.partition(" ")
    if rest and " " in source and _of_word(first) == ["NOUN"]:
        return "NOUN"  # Most terms are such phrases, and this saves parsing them.
    # English has nouns where Spanish has participles: default, predeterminado.
    participle = not rest and first.endswith(("ado", "ido")) and _of_word(first)[0] == "ADJ"
    if participle and not is_known(first, "NOUN"):
        return "ADJ"
    return (likely_parts_of_speech(source, target) or parts_of_speech(target))[0]


_of_word = lru_cache(maxsize=50_000)(parts_of_speech)


def _gender(target: str, number: str | None) -> str:
    if number == "Plur":
        target = next(iter(lemmatize(target, "NOUN")), target)
    return gender(target)
