import pickle

import pytest

from concuerda import InputError, Termbase

VARIANTS = """source\ttarget\tstatus\tdomain\tlocale
cell\tcélula\t\tbiology; medicine\t
cell\tcelda\t\tsoftware\t
cell\tcompartimento\t\t\t
cell\tcelda\trejected\t\t
computer\tordenador\t\t\tes-ES
computer\tcomputadora\t\t\tes-419
computer\tcomputador\t\t\tes_co
computer\tequipo\t\t\t
macro\tmacroinstrucción\t\tsoftware\t
"""


@pytest.fixture
def variants(tmp_path):
    path = tmp_path / "variants.tsv"
    path.write_text(VARIANTS, encoding="utf-8")
    return path


def targets(termbase, text):
    readings = [reading.entry for match in termbase.match(text) for reading in match.readings]
    return [("-" if entry.status == "rejected" else "") + entry.target for entry in readings]


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"domain": "Medicine"}, "cell macro", ["célula", "-celda"]),
        ({"domain": "software"}, "cell macro", ["celda", "macroinstrucción"]),
        ({"locale": "es-ES"}, "computer", ["ordenador"]),
        ({"locale": "es-MX"}, "computer", ["computadora"]),
        ({"locale": "es-co"}, "computer", ["computador"]),
        ({"locale": "es-GQ"}, "computer", ["equipo"]),
        ({}, "computer", ["ordenador", "computadora", "computador", "equipo"]),
    ],
)
def test_domain_and_locale_choose_among_variants(variants, options, text, expected):
    assert targets(Termbase.load(variants, **options), text) == expected


def test_a_mistyped_domain_or_locale_is_refused(variants):
    with pytest.raises(InputError, match="Use one of: biology, medicine, software"):
        Termbase.load(variants, domain="sofware")
    with pytest.raises(InputError, match="no locale of Spanish"):
        Termbase.load(variants, locale="fr-FR")


def test_the_later_termbase_wins_and_leaves_bans_and_verbs_alone():
    base = Termbase.from_rows(
        [
            {"source": "file", "target": "archivo"},
            {"source": "file", "target": "archivar"},
            {"source": "file", "target": "expediente", "status": "rejected"},
            {"source": "file", "target": "fichero", "status": "rejected"},
            {"source": "tab", "target": "pestaña"},
        ]
    )
    stacked = Termbase.from_pairs({"Files": "Ficheros"}).over(base)
    assert targets(stacked, "file tab") == ["fichero", "archivar", "-expediente", "pestaña"]
    assert [entry.target for entry in stacked] == ["fichero", "archivar", "expediente", "pestaña"]
    assert len(base) == 5


def test_files_stack_in_the_order_given(tmp_path):
    paths = [tmp_path / "first.csv", tmp_path / "second.tbx"]
    for path, target in zip(paths, ["archivo", "fichero"], strict=True):
        Termbase.from_pairs({"file": target}).save(path)
    assert targets(Termbase.load(*paths), "file") == ["fichero"]


def test_an_empty_termbase_matches_nothing():
    for empty in (Termbase(), Termbase.load(), Termbase.from_pairs({}).over(Termbase())):
        assert not empty and list(empty) == [] and empty.match("a file") == []


def test_a_termbase_can_be_sent_to_a_worker():
    termbase = Termbase.from_pairs({"tab": "pestaña"})
    assert pickle.loads(pickle.dumps(termbase)).match("tabs") == termbase.match("tabs") != []
