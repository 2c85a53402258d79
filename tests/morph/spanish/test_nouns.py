import pytest

from concuerda.morph import gender, inflect, lemmatize


@pytest.mark.parametrize(
    ("singular", "plural"),
    [
        ("comité", "comités"),
        ("compás", "compases"),
        ("proveedor", "proveedores"),
        ("token", "tokens"),
        ("plug-in", "plug-ins"),
        ("pull request", "pull requests"),
        ("decreto-ley", "decretos-ley"),
        ("real decreto", "reales decretos"),
        ("recurso contencioso-administrativo", "recursos contencioso-administrativos"),
        ("parte demandante", "partes demandantes"),
        ("persona física o jurídica", "personas físicas o jurídicas"),
        ("célula madre", "células madre"),
        ("sistema antibloqueo", "sistemas antibloqueo"),
        ("fijación excéntrica", "fijaciones excéntricas"),
        ("copia de seguridad incremental", "copias de seguridad incrementales"),
        ("unidad de disco duro", "unidades de disco duro"),
        ("constante de Planck reducida", "constantes de Planck reducidas"),
        ("tarjeta SIM", "tarjetas SIM"),
    ],
)
def test_plurals_in_both_directions(singular, plural):
    assert inflect(singular, "NOUN", "Number=Plur") == plural
    assert lemmatize(plural, "NOUN")[0] == singular


@pytest.mark.parametrize("term", ["comités", "pies", "menús", "datos personales", "gafas de sol"])
def test_a_plural_is_not_pluralised_again(term):
    assert inflect(term, "NOUN", "Number=Plur") == term


MASCULINE = """fotograma, alfa, corazón, monopolio, craneofaringioma, exoplaneta, antifaz, análisis,
cortafuegos, orden de magnitud, capital social, PDF"""
FEMININE = """vacaciones, rama, paloma, sintaxis, cúspide, queratitis, subred, orden de compra,
coma flotante, cometa roja, API"""


@pytest.mark.parametrize(("terms", "expected"), [(MASCULINE, "Masc"), (FEMININE, "Fem")])
def test_gender(terms, expected):
    assert [term for term in terms.split(",") if gender(term.strip()) != expected] == []
