from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda import InputError, Termbase

SUFFIXES = ["tsv", "csv", "xlsx", "tbx", "tsv.gz"]
ODD = st.text("abñéZ =+'\",;/<&(s)\t-.", min_size=1, max_size=8).filter(str.strip)
SOURCES = ["tab", "Active cases", "glasses", "WHO", "Windows", "to close", "the end", "=A1"]
TARGETS = ["pestaña", "Casos activos", "gafas", "OMS", "Windows", "cerrar", "el fin", "ácida"]
ROWS = st.fixed_dictionaries(
    {"source": st.sampled_from(SOURCES) | ODD, "target": st.sampled_from(TARGETS) | ODD},
    optional={
        "pos": st.sampled_from(["noun", "verb", "adjective", "adverb", "proper noun", "other"]),
        "gender": st.sampled_from("mf"),
        "status": st.sampled_from(["preferred", "admitted", "rejected", "do-not-translate"]),
        "source_status": st.sampled_from(["preferred", "admitted", "rejected"]),
        "locale": st.sampled_from(["es-ES", "es-419"]),
        "concept": st.sampled_from(["1", "2"]),
        **dict.fromkeys(["domain", "frequency", "example", "note", "My column"], ODD),
    },
)


def state(termbase):
    return Counter((entry, frozenset(entry.extra.items())) for entry in termbase)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(rows=st.lists(ROWS, min_size=1, max_size=6))
def test_nothing_is_lost(tmp_path_factory, suffix, rows):
    path = tmp_path_factory.getbasetemp() / f"round-trip.{suffix}"
    termbase = Termbase.from_rows(rows)
    termbase.save(path)
    assert state(Termbase.load(path)) == state(termbase)


def test_an_unknown_suffix_writes_nothing(tmp_path):
    with pytest.raises(InputError, match=r"\.tbx"):
        Termbase.from_pairs({"tab": "pestaña"}).save(tmp_path / "terms.docx")
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("name", "count", "rejected", "entry"),
    [
        (
            "iate-sample.v2.tbx",
            1,
            0,
            "competence of the Member States|competencias de los Estados miembros",
        ),
        ("ltac-astronomy.v3-basic-dca.tbx", 92, 12, "white dwarf|enana blanca"),
        ("ltac-astronomy.v3-min.tbx", 92, 12, "black hole|agujero negro"),
        ("multiterm-converted.v2.tbx", 74, 0, "bulldog|perro"),
        ("multiterm-export.xml", 74, 2, "bulldog|perro"),
        ("openstax-glossaries.en-es.tsv", 2300, 0, "derived unit|unidad derivada"),
        ("tico19-google.en-es.csv", 315, 0, "active case|caso activo"),
        ("hpo.en-es.babelon.tsv.gz", 19_900, 0, "neurogenic bladder|vejiga neurogénica"),
    ],
)
def test_public_termbases(data, tmp_path, monkeypatch, name, count, rejected, entry):
    """Rows that are the same once they are lemmas count once, so large counts are lower bounds."""
    monkeypatch.setenv("CONCUERDA_CACHE", str(tmp_path))
    termbase = Termbase.load(data / "termbases" / name)
    assert count <= len(termbase) <= count * (1.04 if count > 100 else 1)
    assert sum(each.status == "rejected" for each in termbase) == rejected
    assert entry in {f"{each.source}|{each.target}" for each in termbase}
    for suffix in ("tsv", "tbx") if count < 10_000 else ():
        termbase.save(tmp_path / f"copy.{suffix}")
        assert state(Termbase.load(tmp_path / f"copy.{suffix}")) == state(termbase)
