import json
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda import Termbase

LINES = Path(__file__).with_name("matching.jsonl").read_text(encoding="utf-8").splitlines()


def matched(source, terms):
    return [match.text for match in Termbase.from_pairs(terms).match(source)]


@pytest.mark.parametrize("case", list(map(json.loads, LINES)), ids=lambda case: case["kind"])
def test_cases(case):
    assert matched(case["source"], case["terms"]) == case["matched"]


@pytest.mark.parametrize(
    ("source", "terms", "expected"),
    [
        ("&File, Fi&le, _File, ~File", {"file": "archivo"}, ["File", "Fi&le", "File", "File"]),
        ("Control &Panel", {"control panel": "panel de control"}, ["Control &Panel"]),
        ("the power-supply", {"power supply": "fuente de alimentación"}, ["power-supply"]),
        ("Hand washing helps", {"hand-washing": "lavado de manos"}, ["Hand washing"]),
        ("control, panel", {"control panel": "panel de control"}, []),
        ("It won't open.", {"win": "ganar"}, []),
        ("C, C++ and C#", {"C": "C"}, ["C"]),
        ("Node.js and a node", {"Node.js": "Node.js", "node": "nodo"}, ["Node.js", "node"]),
        ("<file>a file</file> {file} $file", {"file": "archivo"}, ["file"]),
        ("İİ two cafe\u0301s", {"café": "cafetería"}, ["cafe\u0301s"]),
        ("Covid-19 cases", {"COVID-19": "COVID-19"}, ["Covid-19"]),
        ("Two NGOs", {"NGO": "ONG"}, ["NGOs"]),
        ("Newton's law", {"Newton’s law": "ley de Newton"}, ["Newton's law"]),
        ("indices or indexes", {"index": "índice"}, ["indices", "indexes"]),
        ("a custom at customs", {"customs": "aduana"}, ["customs"]),
        ("a glass, my glasses", {"glasses": "gafas"}, ["glasses"]),
        (
            "red wine glass rack",
            {"red wine": "vino tinto", "wine glass rack": "copero"},
            ["wine glass rack"],
        ),
    ],
)
def test_kinds(source, terms, expected):
    assert matched(source, terms) == expected


def test_a_match_has_a_reading_for_each_entry_with_the_preferred_first():
    termbase = Termbase.from_rows(
        [
            {"source": "file", "target": "fichero", "status": "rejected"},
            {"source": "file", "target": "archivo"},
            {"source": "file", "target": "archivar"},
        ]
    )
    (match,) = termbase.match("two files")
    assert [(reading.entry.target, reading.features) for reading in match.readings] == [
        ("archivo", ("Number=Plur",)),
        ("archivar", ("Number=Sing|Person=3|Tense=Pres",)),
        ("fichero", ("Number=Plur",)),
    ]


PIECES = ["hard", "disk", "Disks", "drive", "-", " ", " ", " ", "%s", "&", ".", "İ", "<b>", "’s"]
DISKS = dict.fromkeys(["disk", "hard disk", "disk drive", "hard disk drive", "drive"], "disco")


@given(st.lists(st.sampled_from(PIECES) | st.characters(), max_size=30).map("".join))
def test_matches_are_slices_that_never_overlap(text):
    matches = Termbase.from_pairs(DISKS).match(text)
    assert all(match.text == text[match.start : match.end] != "" for match in matches)
    assert all(left.end <= right.start for left, right in pairwise(matches))


@given(st.lists(st.sampled_from(list(DISKS)), max_size=8))
def test_every_occurrence_is_matched_once(terms):
    assert matched(" and ".join(terms), DISKS) == terms
