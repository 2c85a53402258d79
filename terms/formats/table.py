"""The entries of a grid of cells, whether it came from text or from a workbook."""

import re
from collections.abc import Iterator, Sequence

from ...corpus.errors import InputError
from ..entry import DO_NOT_TRANSLATE
from ..languages import is_in, language_tag
from ..rows import Row, standard_value
from .columns import Column, Line, layout
from .source import Source

_TERM_ROLES = ("source", "target", "admitted", "rejected")
_FLAG_ROLES = ("admitted", "rejected", DO_NOT_TRANSLATE, "translatable")
_SYNONYMS = re.compile(r"\s*(?:;|\||\s/\s)\s*")
_LIST = re.compile(r"[;|/]| (?:or|and) ")


def read_table(lines: Sequence[Line], source: Source) -> Iterator[Row]:
    """A row for each English term of a line with each of its Spanish terms."""
    lines = [line for line in lines if any(cell.strip() for cell in line.cells)]
    columns, start = layout(lines, source)
    source.languages.update(column.language for column in columns)
    header = lines[start - 1].cells if start else None
    for number, cells in lines[start:]:
        if header and any(cell.strip() for cell in cells[len(columns) :]):
            message = f"{len(cells)} cells under {len(columns)} headers. Quote a cell that holds"
            raise InputError(f"{message} the delimiter, or head every column.", source.path, number)
        if cells != header:
            for row in _rows(columns, cells, source):
                yield Row(row, number)


def _rows(columns: list[Column], cells: list[str], source: Source) -> Iterator[dict[str, str]]:
    shared, terms = _sort_cells(columns, cells)
    if not _orient(shared, terms, source):
        return
    english = [text for column, text in terms if column.role == "source"] or [""]
    spanish = [(column, text) for column, text in terms if column.role != "source"]
    for term in english:
        if not spanish:
            yield {**shared, "source": term}
        locales = set()
        for column, text in spanish:
            for target in [text] if "exact" in shared else _synonyms(term, text):
                row = {**shared, "source": term, "target": target}
                if column.locale:
                    row["locale"] = column.locale
                if column.role != "target":
                    row.update(status=column.role, gender="")
                elif column.locale in locales:
                    row.update(status=shared.get("status", "admitted"), gender="")
                else:
                    locales.add(column.locale)
                yield row


def _synonyms(english: str, cell: str) -> list[str]:
    """`ordenador; computadora` lists synonyms, unless the English is such a list too.

    A slash may part only some words, as in `atrofia / pérdida de neuronas`, so it counts only
    between terms of one length.
    """
    terms = list(filter(None, _SYNONYMS.split(cell)))
    uneven = "/" in cell and len({term.count(" ") for term in terms}) > 1
    return [cell] if not terms or uneven or "&" in cell or _LIST.search(english) else terms


def _sort_cells(
    columns: list[Column], cells: list[str]
) -> tuple[dict[str, str], list[tuple[Column, str]]]:
    """The cells that describe the line, by native name, and those that hold its terms."""
    shared: dict[str, str] = {}
    flagged: dict[str, str] = {}
    terms = []
    for column, cell in zip(columns, cells, strict=False):
        text, role = cell.strip(), column.role
        if not text:
            continue
        flag = standard_value("exact", text) if role in _FLAG_ROLES else None
        if flag is not None:
            if bool(flag) != (role == "translatable"):
                flagged["status"] = DO_NOT_TRANSLATE if role == "translatable" else role
        elif role in _TERM_ROLES:
            terms.append((column, text))
        elif role in _FLAG_ROLES or (role == "number" and text.isdigit()):
            shared[f"{column.name} column" if column.name == "number" else column.name] = text
        else:
            shared[role or column.name] = text
    return shared | flagged, terms


def _orient(shared: dict[str, str], terms: list[tuple[Column, str]], source: Source) -> bool:
    """Whether a line that names its languages is ours. One from Spanish to English is turned."""
    given = shared.pop("source_language", "en"), shared.get("locale", "es")
    if given == ("en", "es"):
        return True
    first, second = (language_tag(label) or label for label in given)
    source.languages.update((first, second))
    if is_in(first, "es") and is_in(second, "en"):
        other = {"source": "target", "target": "source"}
        terms[:] = [(Column(c.name, other[c.role]), text) for c, text in terms if c.role in other]
        shared["locale"] = first
        return True
    return is_in(first, "en") and is_in(second, "es")
