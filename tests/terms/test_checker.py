import pytest

from concuerda import InputError, Termbase
from concuerda.terms.checker import applicable, check, find_target, with_warnings


def found(source, target, translation):
    (entry,) = Termbase.from_pairs({source: target})
    return [translation[start:end] for start, end in find_target(entry, translation)]


def statuses(source, translation, *rows):
    names = ("source", "target", "status")
    termbase = Termbase.from_rows(dict(zip(names, row.split("|"), strict=False)) for row in rows)
    return [finding.status for finding in check(source, translation, termbase)]


@pytest.mark.parametrize(
    ("source", "target", "translation", "expected"),
    [
        ("database", "base de datos", "Dos Bases de datos.", ["Bases de datos"]),
        ("flu case", "caso de gripe", "casos leves de gripe", ["casos leves de gripe"]),
        ("flu case", "caso de gripe", "casos y síntomas de gripe", []),
        ("file", "archivo", "&Archivo, Ar&chivo, A_rchivo", ["Archivo", "Ar&chivo", "A_rchivo"]),
        ("file", "archivo", "archivador, mi_archivo_2, http://x.es/archivo, {archivo}", []),
        ("page", "página", "PAGINA, pagina, pa\u0301ginas", ["PAGINA", "pa\u0301ginas"]),
        ("control panel", "panel de control", "<b>panel</b> de control", ["panel</b> de control"]),
        ("good", "bueno", "Un buen día, buenas noches", ["buen", "buenas"]),
        ("first", "primero", "el primer día, la primera vez", ["primer", "primera"]),
        ("second", "segundo", "la segunda ley", ["segunda"]),
        ("delete", "suprimir", "Suprímalo o suprimirlas", ["Suprímalo", "suprimirlas"]),
        ("say", "decir", "Díselo; dijeron", ["Díselo", "dijeron"]),
        ("access", "acceder a", "Acceda al menú", ["Acceda al"]),
        ("access", "acceder a", "No se puede acceder.", ["acceder"]),
        ("access", "acceder a", "el menú al que accede usted", ["accede"]),
        ("rely on", "contar con", "Cuente los días", []),
        ("about", "acerca de", "Acerca del programa", ["Acerca del"]),
        ("log in", "iniciar sesión", "Inicie la sesión", ["Inicie la sesión"]),
        ("log in", "iniciar sesión", "Inicie. Sesión", []),
        ("be infected", "estar infectado", "Están infectadas", ["Están infectadas"]),
        ("sign up", "registrarse", "Regístrese; se registró", ["Regístrese", "se registró"]),
        ("sign up", "registrarse", "Te puedes registrar", ["registrar"]),
        ("sign up", "registrarse", "Registre el dominio", []),
        ("EU", "UE", "la UE, ue", ["UE"]),
        ("Night Light", "Night Light", "night light o Night Light", ["Night Light"]),
        ("glasses", "gafas", "una gafa", []),
    ],
)
def test_find_target(source, target, translation, expected):
    assert found(source, target, translation) == expected


def test_repeats_are_counted_and_paired_in_order():
    termbase = Termbase.from_pairs({"tab": "pestaña"})
    findings = check("A tab, a tab and tabs", "Una pestaña y unas pestañas", termbase)
    assert [finding.found for finding in findings] == ["pestaña", "", "pestañas"]
    assert "fewer times" in findings[1].reason


def test_words_of_a_longer_term_do_not_count_for_a_shorter():
    rows = "disk|disco", "hard disk|disco duro"
    assert statuses("A disk, a hard disk", "Un soporte, un disco duro", *rows) == ["absent", "ok"]


def test_a_term_with_a_synonym_leaves_the_shared_word_to_one_without():
    rows = "file|archivo", "file|fichero|admitted", "archive|archivo"
    assert statuses("A file, an archive", "Un archivo, un fichero", *rows) == ["ok", "ok"]


@pytest.mark.parametrize(
    ("translation", "expected"),
    [
        ("los discos", "ok"),
        ("las unidades", "ok"),
        ("los platos", "rejected"),
        ("los discos rígidos", "rejected"),
        ("las cosas", "absent"),
    ],
)
def test_statuses(translation, expected):
    rows = "disk|disco", "disk|unidad|admitted", "disk|plato|rejected", "disk|disco rígido|rejected"
    assert statuses("the disks", translation, *rows) == [expected]


def test_a_ban_alone_asks_for_nothing():
    assert statuses("a file", "un archivo", "file|fichero|rejected") == ["ok"]
    assert statuses("a file", "un fichero", "file|fichero|rejected") == ["rejected"]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("File the report.", "VERB"),
        ("You can also file taxes.", "VERB"),
        ("Do not file late.", "VERB"),
        ("Unable to file.", "VERB"),
        ("If you file early, it helps.", "VERB"),
        ("Sign and file the form.", "VERB"),
        ("It files the form.", "VERB"),
        ("Open the <b>file</b>.", "NOUN"),
        ("A list of files.", "NOUN"),
        ("File is empty.", "NOUN"),
        ("File names are long.", "NOUN VERB"),
        ("Save to file", "NOUN VERB"),
        ("Can files be shared?", "NOUN VERB"),
        ("It gives you file access.", "NOUN VERB"),
        ("Open File A now.", "NOUN VERB"),
        ("This is not file data.", "NOUN VERB"),
    ],
)
def test_only_plain_contexts_rule_a_reading_out(source, expected):
    rows = [{"source": "file", "target": target} for target in ("archivo", "archivar")]
    (match,) = Termbase.from_rows(rows).match(source)
    assert [reading.entry.pos for reading in applicable(source, match)] == expected.split()


@pytest.mark.parametrize(
    ("source", "row", "expected"),
    [
        ("Check the amount.", "check|cheque", "skipped"),
        ("Close the door.", "close|próximo", "skipped"),
        ("Read the log in the folder.", "log in|iniciar sesión", "skipped"),
        ("Harmful use of alcohol.", "use|usar", "skipped"),
        ("A dose that results in symptoms.", "result|resultado", "skipped"),
        ("We show that results in Spain differ.", "result|resultado", "absent"),
        ("Water often flows downhill.", "flow|flujo", "skipped"),
        ("The current changes with time.", "change|variar", "absent"),
        ("It is the most exciting news.", "excite|excitar", "skipped"),
        ("Count the deleted rows.", "delete|suprimir", "absent"),
        ("Tomorrow the shop opens.", "tomorrow|mañana", "absent"),
    ],
)
def test_another_part_of_speech_is_skipped(source, row, expected):
    assert statuses(source, "Nada.", row) == [expected]


def test_a_segment_that_would_take_minutes_is_refused():
    with pytest.raises(InputError, match="a sentence a line"):
        statuses("tab, " * 1001, "pestaña, " * 1001, "tab|pestaña")


def test_a_no_break_space_may_be_an_entity():
    assert found("control panel", "panel de control", "El&nbsp;panel&nbsp;de control") == [
        "panel&nbsp;de control"
    ]


@pytest.mark.parametrize(
    ("translation", "warned"), [("Las usuarias", False), ("Las usuarios", True)]
)
def test_a_noun_for_people_agrees_as_it_is_written(translation, warned):
    findings = check("The users", translation, Termbase.from_pairs({"user": "usuario"}))
    assert [bool(each.warning) for each in with_warnings(translation, findings)] == [warned]


def test_an_adjective_that_parts_a_term_counts_for_its_own():
    termbase = Termbase.from_pairs({"energy level": "nivel de energía", "adjacent": "adyacente"})
    findings = check("adjacent energy levels", "niveles adyacentes de energía", termbase)
    assert [finding.status for finding in findings] == ["ok", "ok"]
