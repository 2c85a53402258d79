"""From rows to entries: whatever the user did not say is inferred."""

from collections.abc import Sequence

from ..morph import gender, lemmatize, parts_of_speech
from .capitals import Habits, uncapitalize
from .entry import DO_NOT_TRANSLATE, Entry
from .normalize import Cells, drop_leading_words, drop_remarks, may_change, settle_number
from .rows import COLUMNS, Row


def infer(rows: Sequence[Row]) -> list[Entry]:
    """An entry for each standardised row. The rows are one glossary, typed with the same habits."""
    habits = Habits.of([(row.cells["source"], row.cells["target"]) for row in rows])
    return [_entry(dict(row.cells), habits) for row in rows]


def likely_parts_of_speech(source: str, target: str) -> list[str]:
    """Those that both terms can be, the best first; empty if they agree on none."""
    english, spanish = parts_of_speech(source, "en"), parts_of_speech(target)
    shared = [pos for pos in spanish if pos in english]
    return sorted(shared, key=lambda pos: spanish.index(pos) + english.index(pos))


def _entry(cells: Cells, habits: Habits) -> Entry:
    verbatim = cells.get("status") == DO_NOT_TRANSLATE
    if verbatim:
        cells.update(status="preferred", pos=cells.get("pos", "PROPN"))
    elif "exact" not in cells and may_change(
        cells["source"], cells["target"], cells.get("pos", "NOUN")
    ):
        verbatim = _normalize(cells, habits)
    if "pos" not in cells:
        cells["pos"] = _part_of_speech(cells["source"], cells["target"])
    if cells["pos"] != "NOUN":
        cells.pop("number", None)
        cells.pop("source_number", None)
    elif "gender" not in cells:
        cells["gender"] = _gender(cells["target"], cells.get("number"))
    cells.pop("exact", None)
    native = {name: cells.pop(name) for name in COLUMNS if name in cells}
    return Entry(**native, verbatim=verbatim, extra=cells)


def _normalize(cells: Cells, habits: Habits) -> bool:
    """Makes lemmas of the terms. Returns whether they are a name that is not translated."""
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
        if cells["pos"] == "NOUN":
            settle_number(cells)
    kept = cells["pos"] == "PROPN" and cells.get("status", "preferred") == "preferred"
    return kept and source == target


def _part_of_speech(source: str, target: str) -> str:
    likely = likely_parts_of_speech(source, target) or parts_of_speech(target)
    return likely[0] if likely else "NOUN"


def _gender(target: str, number: str | None) -> str:
    if number == "Plur":
        target = next(iter(lemmatize(target, "NOUN")), target)
    return gender(target)
