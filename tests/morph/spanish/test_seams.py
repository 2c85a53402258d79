import pytest

from concuerda.morph.spanish.seams import mend


@pytest.mark.parametrize(
    ("marked", "mended"),
    [
        ("Salga de el [menú].", "Salga del menú."),
        ("Vaya a [el panel].", "Vaya al panel."),
        ("Beba la [agua fría].", "Beba el agua fría."),
        ("Una [área] nueva", "Un área nueva"),
        ("Beba las [aguas].", "Beba las aguas."),
        ("Mida la [alta tensión].", "Mida la alta tensión."),
        ("Use la [arena].", "Use la arena."),
        ("tablas y [índices]", "tablas e índices"),
        ("cobre e [hierro]", "cobre y hierro"),
        ("filas o [objetos]", "filas u objetos"),
        ("el eje y [inferior]", "el eje y inferior"),
        ("el [primero] paso", "el primer paso"),
        ("un [grande] cambio", "un gran cambio"),
        ("la [primera] fila", "la primera fila"),
        ("Viene de El [Salvador].", "Viene de El Salvador."),
        ("Vaya a el sitio y abra la [ficha].", "Vaya a el sitio y abra la ficha."),
    ],
)
def test_mends_only_at_the_edges_of_a_term(marked, mended):
    span = (marked.index("["), marked.index("]") - 1)
    assert mend(marked.replace("[", "").replace("]", ""), [span]) == mended
