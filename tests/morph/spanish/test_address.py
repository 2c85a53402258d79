import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from concuerda.morph.spanish.address import FORMS, convert, cues, form_of, is_neutral

# English, usted, tú: each converts to the other.
BOTH_WAYS = [
    ("Open the file.", "Abra el archivo.", "Abre el archivo."),
    ("Don't close it.", "No lo cierre.", "No lo cierres."),
    ("Don't worry.", "No se preocupe.", "No te preocupes."),
    ("Put it there.", "Póngalo allí.", "Ponlo allí."),
    ("Sit down, please.", "Siéntese, por favor.", "Siéntate, por favor."),
    ("Are you sure?", "¿Está seguro?", "¿Estás seguro?"),
    ("Your order has shipped.", "Se ha enviado su pedido.", "Se ha enviado tu pedido."),
    ("You can save it.", "Puede guardarlo.", "Puedes guardarlo."),
    ("We will send you a code.", "Le enviaremos un código.", "Te enviaremos un código."),
    ("Create a group.", "Cree un grupo.", "Crea un grupo."),
    ("SAVE YOUR WORK.", "GUARDE SU TRABAJO.", "GUARDA TU TRABAJO."),
    (
        "To go on, select a row and click <b>Next</b>.",
        "Para seguir, seleccione una fila y haga clic en <b>Siguiente</b>.",
        "Para seguir, selecciona una fila y haz clic en <b>Siguiente</b>.",
    ),
    (
        "If you forget your password, contact your administrator.",
        "Si olvida su contraseña, comuníquese con su administrador.",
        "Si olvidas tu contraseña, comunícate con tu administrador.",
    ),
]


@pytest.mark.parametrize(("english", "usted", "tu"), BOTH_WAYS)
def test_each_form_is_found_and_converted(english, usted, tu):
    assert (form_of(usted, english), form_of(tu, english)) == ("usted", "tu")
    assert (convert(tu, "usted", english), convert(usted, "tu", english)) == (usted, tu)


@pytest.mark.parametrize(
    ("english", "tu", "usted"),
    [
        ("I'll go with you.", "Iré contigo.", "Iré con usted."),
        ("I can help you.", "Puedo ayudarte.", "Puedo ayudarle."),
        ("You can sit down.", "Puedes sentarte.", "Puede sentarse."),
        ("I told you.", "Te lo dije.", "Se lo dije."),
        ("You look tired.", "Te ves cansado.", "Se ve cansado."),
        ("Did you eat?", "¿Comiste?", "¿Comió?"),
    ],
)
def test_the_pronouns_and_tenses_of_tu(english, tu, usted):
    assert convert(tu, "usted", english) == usted


@pytest.mark.parametrize(
    ("english", "spanish"),
    [
        ("Save changes", "Guardar cambios"),
        ("Opens the file.", "Abre el archivo."),
        ("She closed her account.", "Cerró su cuenta."),
        ("Log out", "Cierre de sesión"),
        ("The purchases are listed.", "Se muestran las compras."),
        ("Ask the IT team", "Preguntar al equipo de TI"),
        ("Lets users open and save files.", "Permite abrir y guardar archivos."),
        ("The path is /home/tu/notas.", "La ruta es /home/tu/notas."),
        ("Noncompliant apps", "Aplicaciones no conformes"),
        ("The X-rays show a fracture.", "Las radiografías muestran una fractura."),
        ("Annular lesions were seen.", "Se vieron lesiones anulares."),
        ("He attends the clinic.", "Asiste a la consulta."),
        ("A client may redeem rewards.", "Un cliente puede canjear recompensas."),
        ("Figure 4-12.", "Figura 4-12."),
        ("Return the length.", "Devuelve la longitud."),
        ("Muscle bundles are seen.", "Se ven haces de músculo."),
        ("Anchor", "Ancla"),
        ("Help in Teams", "Ayuda en Teams"),
        ("Removes .NET SDKs.", "Quita los SDK de .NET."),
        ("Add a comment.", "Permite agregar un comentario."),
        ("In this case, call center logic runs and uses it.", "En ese caso, se ejecuta y usa eso."),
        ("", ""),
    ],
)
def test_what_addresses_no_one_has_no_form(english, spanish):
    assert form_of(spanish, english) == ""
    assert all(convert(spanish, form, english) == spanish for form in FORMS)


def test_a_mixed_sentence_names_its_words_and_is_mended():
    english, usted, tu = BOTH_WAYS[-1]
    mixed = "Si olvida su contraseña, comunícate con su administrador."
    found = [(mixed[cue.start : cue.end], cue.form) for cue in cues(mixed, english)]
    assert found == [("olvida", "usted"), ("su", "usted"), ("comunícate", "tu"), ("su", "usted")]
    assert form_of(mixed, english) == "mixed"
    assert (convert(mixed, "usted", english), convert(mixed, "tu", english)) == (usted, tu)


@pytest.mark.parametrize(
    ("english", "spanish", "form"),
    [
        ("Give your key to his friend, please.", "Dé su llave a su amigo, por favor.", "tu"),
        ("Choose the option wanted.", "Elija la opción que desee.", "tu"),
        ("If you open it and change it, save it.", "Si lo abre y lo cambia, guárdelo.", "tu"),
        ("You can connect.", "Puede conectarse.", "tu"),
        ("Are you ready?", "¿Estáis listos?", "usted"),
    ],
)
def test_what_is_in_doubt_is_not_converted(english, spanish, form):
    assert convert(spanish, form, english) is None


def test_another_subjects_modal_verb_is_not_taken_for_the_readers():
    english = "It could affect what you can claim."
    assert not cues("Podría afectar lo que se puede pedir.", english)
    english = "You can save it, but cannot print it."
    assert form_of("Puede guardarlo, pero no imprimirlo.", english) == "usted"


def test_a_description_is_not_read_by_the_command_after_it():
    english, spanish = "Lists the macros. Select one.", "Enumera las macros. Selecciona una."
    assert convert(spanish, "usted", english) == "Enumera las macros. Seleccione una."


def test_without_the_english_only_sure_words_count():
    assert [form_of(text) for text in ("Tienes razón.", "Abra la puerta.", "Abre su casa.")] == [
        "tu",
        "usted",
        "",
    ]


def test_a_you_that_was_not_found_is_not_neutral():
    assert is_neutral("Guardar cambios", "Save changes")
    assert not is_neutral("¿Cómo se llama?", "What's your name?")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(st.sampled_from(BOTH_WAYS), min_size=1, max_size=3), st.sampled_from(FORMS), st.data()
)
def test_a_conversion_has_one_form_and_is_final(rows, form, data):
    english = " ".join(row[0] for row in rows if not row[0].isupper())
    spanish = " ".join(data.draw(st.sampled_from(row[1:])) for row in rows if not row[0].isupper())
    if (converted := convert(spanish, form, english)) is not None:
        assert form_of(converted, english) in (form, "")
        assert convert(converted, form, english) == converted


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.lists(st.sampled_from("you please not do te se no su , . ¿ %s y".split()))] * 2)
def test_any_words_can_be_read(english, spanish):
    text = " ".join(spanish)
    assert all(text[cue.start : cue.end].isalpha() for cue in cues(text, " ".join(english)))
