"""A small model-written test set, with a baseline's output and systems that obey terms or not."""

import pytest

from concuerda import Termbase
from concuerda.evaluation.compare import compare
from concuerda.evaluation.testset import TestSet

ROWS = [
    ("tab", "pestaña", "NOUN", "preferred"),
    ("tab", "solapa", "NOUN", "admitted"),
    ("tab", "tabulador", "NOUN", "rejected"),
    ("file", "archivo", "NOUN", "preferred"),
    ("template", "plantilla", "NOUN", "preferred"),
    ("check", "comprobación", "NOUN", "preferred"),
    ("check", "comprobar", "VERB", "preferred"),
    ("energy", "energía", "NOUN", "preferred"),
    ("kinetic energy", "energía cinética", "NOUN", "preferred"),
]

# Source, reference, baseline.
SENTENCES = [
    ("Close the tabs of this file.", "Cierre las pestañas de este archivo.",
     "Cierre las fichas de este archivo."),
    ("The template is new.", "La plantilla es nueva.", "El patrón es nuevo."),
    ("Open the file now.", "Abra el documento ahora.", "Abra el fichero ahora."),
    ("It rains a lot here.", "Aquí llueve mucho.", "Llueve mucho aquí."),
    ("The tab is red.", "La solapa es roja.", "El tabulador es rojo."),
]  # fmt: skip


@pytest.fixture(scope="session")
def termbase():
    columns = ("source", "target", "pos", "status")
    return Termbase.from_rows(dict(zip(columns, row, strict=True)) for row in ROWS)


@pytest.fixture(scope="session")
def plain():
    return [baseline for _, _, baseline in SENTENCES]


@pytest.fixture(scope="session")
def sentences(termbase):
    sources, references, _ = zip(*SENTENCES, strict=True)
    return TestSet("menus", sources, references, termbase, group="software")


@pytest.fixture(scope="session")
def systems(sentences, plain):
    """`tok` ignores terms. `swap` puts the lemma in place of the baseline's word, and no more."""
    baseline = dict(zip(sentences.sources, plain, strict=True))
    own_words = {"tab": ["fichas", "tabulador"], "file": ["fichero"], "template": ["patrón"]}

    def swap(source, termbase):
        text = baseline[source]
        for match in termbase.match(source) if termbase else []:
            entry = match.readings[0].entry
            for word in own_words[entry.source]:
                text = text.replace(word, entry.target)
        return text

    return {
        "tok": lambda sources, termbases: [baseline[source] for source in sources],
        "swap": lambda sources, termbases: list(map(swap, sources, termbases)),
    }


@pytest.fixture(scope="session")
def results(sentences, systems):
    return compare(sentences, systems)
