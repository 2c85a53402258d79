import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from concuerda import InputError, Termbase
from concuerda.terms.checker import FAILURES, applicable, check, find_target

CASES = Path(__file__).with_name("checking.jsonl").read_text(encoding="utf-8").splitlines()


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
        ("database", "base de datos", "Elija la(s) base(s) de datos", ["base(s) de datos"]),
        ("unavailable", "no disponible", "Ya no están disponibles", ["no están disponibles"]),
        ("unavailable", "no disponible", "No, solo lo disponible", []),
        (
            "click",
            "hacer clic en",
            "Haga clic aquí o haga clic en él",
            ["Haga clic", "haga clic en"],
        ),
        ("rename", "cambiar el nombre", "Cambiar nombre", ["Cambiar nombre"]),
        ("open", "abrir", "Ábralo", ["Ábralo"]),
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
    findings = check("A tab, a tab and tabs", "Una pestaña, una solapa y unas pestañas", termbase)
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
        ("Open File A now.", "NOUN"),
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
        ("Read the last log in my folder.", "log|registrar", "skipped"),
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
    assert statuses(source, "No lo hace.", row) == [expected]


def test_a_segment_that_would_take_minutes_is_refused():
    with pytest.raises(InputError, match="a sentence a line"):
        statuses("tab, " * 1001, "pestaña, " * 1001, "tab|pestaña")


def test_a_no_break_space_may_be_an_entity():
    assert found("control panel", "panel de control", "El&nbsp;panel&nbsp;de control") == [
        "panel&nbsp;de control"
    ]


@pytest.mark.parametrize("case", list(map(json.loads, CASES)), ids=lambda case: case["kind"])
def test_cases(case):
    findings = check(case["source"], case["translation"], Termbase.from_pairs(case["terms"]))
    assert findings
    assert any(finding.status in FAILURES for finding in findings) == case["fails"]


JUDGED = """
# Number
misinflected|page=página|Delete the page.|Elimine las páginas.
misinflected|page=página|Delete page|Eliminar páginas
misinflected|page=página|Select a page.|Seleccione las páginas.
misinflected|database=base de datos|3 databases were lost.|Se perdió la base de datos.
misinflected|page=página|The page loads slowly.|Las páginas cargan despacio.
misinflected|user=usuario|The list of users|La lista del usuario
misinflected|order=pedido|Cancel the order and leave.|Cancele los pedidos y salga.
ok|page=página|One of the pages failed|Una página falló
ok|date=fecha|These moves all have dates.|Todos estos movimientos tienen fecha.
ok|page=página|More than one page|Varias páginas
ok|margin=margen|the left and right margins|el margen izquierdo y el derecho
ok|file=archivo|Open the file list.|Abra la lista de archivos.
ok|file=archivo|These types of files|Estos tipos de archivo
ok|file=archivo|No files were found.|No se encontró ningún archivo.
ok|file=archivo|Check all the files.|Compruebe cada archivo.
ok|user=usuario|A user can sign in.|Los usuarios pueden entrar.
ok|hand=mano|They raised their hands.|Levantaron la mano.
ok|setting=configuración|Save the settings.|Guarde la configuración.
ok|virus=virus|Two viruses|Dos virus
ok|folder=carpeta|Select the folder(s).|Seleccione las carpetas.
ok ok|file=archivo|the name of the file of these files|de estos archivos, el nombre del archivo
# Agreement
disagrees|user=usuario|The users|Las usuarios
ok|user=usuario|The users|Las usuarias
disagrees|empty=vacío|an empty folder|una carpeta vacío
# Sentences
absent|bill=cuenta|Pay the bill. It is locked.|Pague la factura. La cuenta está bloqueada.
ok|bill=cuenta|It is late. Pay the bill.|Es tarde, así que pague la cuenta.
ok|bill=cuenta|It is late, so pay the bill.|Es tarde. Pague la cuenta.
# Word families
ok|to close=cerrar|Closing the year|Cierre del ejercicio
ok|to log in=iniciar sesión|After logging in|Tras el inicio de sesión
ok|installation=instalación|before installation|antes de instalar
ok|automatic=automático|Saving is automatic.|Se guarda automáticamente.
ok|lung=pulmón|lung cancer|cáncer pulmonar
absent|to add=agregar|Adding a printer|Adición de una impresora
absent|to publish=publicar|Publish the post.|Emita la publicación.
absent|file=archivo|Archive the file.|Archive el fichero.
# Second mentions
ok ok|tab=pestaña|Drag a tab onto another tab.|Arrastre una pestaña sobre otra.
ok ok|file=archivo|Open the file. Then save the file.|Abra el archivo. Luego guárdelo.
ok absent|tab=pestaña|Drag a tab onto another tab.|Arrastre una pestaña sobre otra solapa.
ok absent|file=archivo|Open the file. Save the file.|Abra el archivo. Guarde el fichero.
# Coordination
ok ok|purchase order=pedido de compra;sales order=pedido de venta|purchase and sales orders|\
pedidos de compra y de venta
ok absent|purchase order=pedido de compra;sales order=pedido de venta|purchase and sales orders|\
pedidos de compra y órdenes de venta
ok|flu case=caso de gripe|flu cases and symptoms|casos y síntomas de gripe
# Names, values and other parts of speech
skipped|window=ventana|Install Windows 10 now.|Instale Windows 10 ahora.
skipped|password=contraseña|Never use “password”.|Nunca use «password».
absent|supplier=proveedor|The Supplier shall pay.|El Supplier pagará.
absent|to add=agregar|Click Add.|Haga clic en Add.
skipped|to start=iniciar|Start date|Fecha de comienzo
absent|to start=iniciar|Start service|Arrancar servicio
absent|to add=añadir|Use the Add to Cart list.|Use la lista Agregar al carrito.
skipped|to start=arrancar|Open the Start menu.|Abra el menú Inicio.
skipped|backup=respaldo|You should backup your files.|Debería copiar sus archivos.
skipped|setting=ajuste|Start by setting limits.|Empiece por fijar límites.
ok|group=grupo|Digits to group codes by|Dígitos por los que agrupar los códigos
ok|certificate=certificado|certificate authorities|autoridades de certificación
absent|to manage=administrar|Managing users and groups|Gestión de usuarios y grupos
absent|to upload=subir|Uploading files|Carga de archivos
absent|to remove=quitar|Tap the Remove button.|Toque el botón Eliminar.
absent|to save=guardar|In the Save As dialog|En el cuadro Grabar como
skipped|tab=pestaña|Press Tab to go on.|Pulse Tabulador para seguir.
absent|tab=tabulador|Press Tab to go on.|Pulse pestaña para seguir.
absent|training=entrenamiento|Training data is missing.|Faltan los datos de formación.
skipped|list=lista|List users|Mostrar usuarios
skipped|window=ventana|Windows computers are slow.|Los equipos Windows son lentos.
absent|window=ventana|Windows open slowly.|Los cuadros se abren despacio.
skipped|update=actualización|Windows Update is off.|Windows Update está desactivado.
misinflected|supplier=proveedor|Send it to the supplier today.|Envíelo hoy a los proveedores.
ok ok|gross pay=salario bruto;net pay=salario neto|The gross and net pay|Los salarios bruto y neto
ok absent|gross pay=salario bruto;net pay=salario neto|Gross and net pay|Los salarios bruto y real
skipped|user=usuario|The user parameter is required.|El parámetro user es obligatorio.
absent|user=usuario|The user is offline.|El user está sin conexión.
skipped|link=enlace|Link accounts|Vincula cuentas
absent|link=enlace|Link check failed|Falló la prueba del vínculo
skipped|to share=compartir|Create a network share.|Cree un recurso de red.
absent|to share=compartir|Let a user share.|Deje que un usuario publique.
skipped|to load=cargar|It is under heavy load.|Está muy ocupado.
skipped|to run=ejecutar|Last run|Última vez
# An adjective with another stem
ok|kidney=riñón|Kidney failure is rare.|La insuficiencia renal es rara.
ok|tax=impuesto|Enter the tax code.|Escriba el código fiscal.
absent|tax=impuesto|Pay the tax.|Pague la carga fiscal.
# Another sense, which both sentences must show
skipped|key=clave|Press any key.|Pulse cualquier tecla.
absent|key=clave|Enter the key.|Introduzca la tecla.
absent|key=clave|Press any key.|Pulse cualquier botón.
absent|key=clave|Press the private key.|Pulse la tecla privada.
absent|key=botón|Press any key.|Pulse cualquier tecla.
skipped|to stop=detener|Ana has stopped typing.|Ana ha dejado de escribir.
absent|to stop=detener|Stop the server.|Pare el servidor.
skipped|to enable=habilitar|It enables buyers to pay.|Permite a los clientes pagar.
absent|to enable=habilitar|Enable it to pay.|Actívelo para pagar.
absent|to start=empezar|Start typing.|Comience a escribir.
skipped|key=clave|Press the **Windows** key.|Pulse la tecla **Windows**.
skipped|to turn on=activar|Turn on the printer.|Encienda la impresora.
absent|to turn on=activar|Turn on the option.|Encienda la opción.
skipped|to save=guardar|It saves you time.|Le ahorra tiempo.
absent|to save=guardar|Save the file.|Ahorre el archivo.
skipped|key=clave|Type the password and press a key.|Escriba la contraseña y pulse una tecla.
absent|key=tecla|Type the password and press a key.|Escriba la contraseña y pulse una clave.
skipped|key=tecla|If you lack the key, see the label of the wireless router.|Si no tiene la clave…
absent|to turn on=activar|Turn on Bluetooth on the device.|Encienda Bluetooth en el dispositivo.
absent|to save=guardar|Save the file this time.|Ahorre el archivo esta vez.
skipped|tab=pestaña|Press tab, then Enter.|Pulse Tabulador y luego Intro.
# English that is kept on purpose, and English that is left by mistake
skipped|to install=instalar|Type npm install vue.|Escriba npm install vue.
skipped|account=cuenta|Create a Zorbix account.|Cree una Zorbix account.
skipped|system=sistema|It runs on the core operating system.|Se ejecuta en Core Operating System.
skipped|file=archivo|You get a "Too many open files" error.|Verá el error «Too many open files».
skipped|password=contraseña|Type PASSWORD here.|Escriba PASSWORD aquí.
skipped|action=acción|Give <var>action</var> a value.|Dé un valor a <var>action</var>.
skipped|amount=importe|It takes: - amount: the total|Acepta: - amount: el total
skipped|window=ventana|Windows and Linux use Ctrl.|En Windows y Linux se usa Ctrl.
skipped|size=tamaño|Use "-size" here.|Use «-size» aquí.
skipped|title=título|Image Title Attribute|Atributo "title" de la imagen
skipped|table=tabla|**table** - Select one.|**table** - Seleccione una.
skipped|server=servidor|See $cfg['Servers'] too.|Vea también $cfg['Servers'].
skipped|server=servidor|It needs Zorbix for Business Server too.|Necesita Zorbix Empresarial Server.
skipped|window=ventana|Under Windows|En Windows
absent|file=archivo|Open the log file.|Abra el log file.
absent|file=archivo|Open the PDF file.|Abra el PDF file.
absent|link=enlace|Send a link.|Acceda a link.
absent|email=correo|Send an <b>email</b>.|Envíe un <b>email</b>.
# More words of the family, and abbreviations
ok|valid=válido|It is valid for a year.|Tiene una validez de un año.
absent|valid=válido|It is valid for a year.|Tiene un valor de un año.
ok|download=descarga|Open the download file.|Abra el archivo descargado.
ok|to log in=iniciar sesión|You stay logged in.|Seguirá con la sesión iniciada.
absent|to log in=iniciar sesión|You stay logged in.|Seguirá con la descarga iniciada.
ok|attachment=adjunto|You cannot put attachments here.|No puede adjuntar archivos aquí.
ok|request=solicitud|At your request, it is off.|Como solicitaste, está apagado.
absent|file=archivo|Keep the file.|Archive el documento.
ok|account=cuenta|Open the chart of accounts.|Abra el plan contable.
skipped|active=activo|Not active|Inactivo
absent|active=activo|It is active.|Está inactivo.
skipped|user=usuario|Ask the super user.|Pregunte al superusuario.
ok|link=vínculo|Link or unlink an ID|Vinculación o desvinculación de un ID
ok|attachment=adjunto|Attachment template|Plantilla de imagen adjunta
absent|port=puerto|Port number|Número de puerta
ok|to configure=configurar|Configuring this is optional.|Esta configuración es opcional.
ok|code=código|Bin Code|Cód. ubicación
absent|command=comando|Go to com. Use a command.|Vaya a com. Use una orden.
ok ok|user=usuario|Add users. Each user has a space.|Añada usuarios. Cada uno tiene un espacio.
# More verbs that look like nouns, and the reverse
skipped|setting=ajuste|Consider setting a limit.|Se recomienda establecer un límite.
absent|setting=ajuste|Change the mode and setting.|Cambie el modo y la opción.
skipped|setting=ajuste|Setting output type|Estableciendo el tipo de salida
skipped|setting=ajuste|An example setting the default|Un ejemplo que establece el valor inicial
skipped|email=correo|They scan it and email you a copy.|Lo escanean y le envían una copia.
ok|backup=respaldo|Know what to backup.|Sepa qué respaldar.
skipped|list=lista|Lists all the rights.|Enumera todos los permisos.
skipped|list=lista|Only list pages here.|Mostrar solo las páginas de aquí.
skipped|to upload=subir|Import pages from a file upload.|Importe páginas desde un archivo.
skipped|to scan=escanear|They are faster than table scans.|Son más rápidos que recorrer tablas.
absent|to scan=escanear|The tool scans the disk.|La herramienta recorre el disco.
skipped|list=lista|The table lists some of them.|La tabla enumera algunos.
skipped|result=resultado|A low value results in noise.|Un valor bajo produce ruido.
absent|feature=función|This module adds new features.|Este módulo añade características nuevas.
skipped|request=solicitud|Request that they leave.|Pida que se vayan.
skipped|to edit=editar|Any edits will be lost.|Se perderá cualquier modificación.
# The number of a label, of a kind and of a noun that describes another
misinflected|invoice=factura|Create Subscription Invoice|Crear facturas de suscripción
misinflected|task=tarea|Completed task|Tareas completadas
misinflected|file=archivo|Delete old files from the folder.|Borre el archivo antiguo de la carpeta.
ok|user=usuario|You should tell users to wait.|Debe decir al usuario que espere.
ok|response=respuesta|This is the format for responses.|Este es el formato de la respuesta.
ok|color=color|Color values must be codes.|Los colores deben ser códigos.
ok|file=archivo|Move at least one file.|Mueva uno o más archivos.
ok|list=lista|Lists registered maps|Lista los mapas registrados
ok|connection=conexión|Always use a secure connection.|Use siempre conexiones seguras.
ok|option=opción|When this options is on|Cuando esta opción está activada
ok|theme=tema|Themes can be enabled.|Los temas puede activarlos el administrador.
ok|command=comando|The New Guide command adds one.|El comando Guía nueva añade una.
ok|name=nombre|Column names|Nombre de las columnas
ok|value=valor|Higher values blur it.|Un valor más alto lo difumina.
misinflected|value=valor|Delete values|Borrar un valor
misinflected|button=botón|It has five buttons.|Tiene cinco botón.
disagrees|player=reproductor|Open the player.|Abra la reproductor.
disagrees|row=fila|%d rows affected|%d filas afectados
ok|value=valor|It needs the values of some fields.|Necesita el valor de algunos campos.
ok|customer=cliente|Meet your customer's needs.|Cubra las necesidades de sus clientes.
ok|service=servicio|It suits any software or services.|Sirve para cualquier software o servicio.
# Which of two mentions has the one Spanish word
ok ok|account=cuenta|See the accounts and pick the account.|Vea las cuentas y elíjala.
absent|WHO=OMS|Ask the WHO for advice.|Pida consejo a la WHO.
absent|HBV=VHB|Patients with HBV were left out.|Se excluyó a los pacientes con HBV.
absent|New York=Nueva York|She lives in New York now.|Ahora vive en New York.
skipped|New York=Nueva York|She reads the New York Times.|Lee el New York Times.
skipped|WHO=OMS|Join the WHO Academy today.|Únase hoy a la WHO Academy.
absent|form=formulario|Attach your Form W-2 here.|Adjunte aquí su Form W-2.
absent|box=casilla|Box 4 - Tax withheld|Box 4 - Impuesto retenido
skipped|office=oficina|Install Office 365 now.|Instale Office 365 ahora.
absent|to calculate=calcular|It falls. (b) Calculate its speed.|Cae. (b) Calculate su velocidad.
absent|figure=figura|See Figure 3 for the result.|Vea la Figure 3 para el resultado.
skipped|book=libro|The Surface Book 3 is new.|El Surface Book 3 es nuevo.
skipped|page=página|Pages 13 can open it.|Pages 13 puede abrirlo.
absent|form=formulario|See Form 1095-A, Part II.|Vea el Form 1095-A, parte II.
absent|form=formulario|It is on Forms W-2 and 1099.|Está en los Forms W-2 y 1099.
absent|part=parte|See Part II for more.|Vea la Part II para saber más.
absent|column=columna|Add up Column A.|Sume la Column A.
skipped|channel=canal|She works for Channel 4 News.|Trabaja para Channel 4 News.
skipped|gate=puerta|They play Baldur's Gate 3.|Juegan a Baldur's Gate 3.
skipped|US=EE. UU.|It costs US$50.|Cuesta US$50.
skipped|VAT=IVA|Set the VAT parameter.|Defina el parámetro VAT.
skipped|VAT=IVA|Enter "VAT" here.|Escriba "VAT" aquí.
skipped|WHO=OMS|Ask the agency (WHO).|Pregunte al organismo (WHO, por sus siglas en inglés).
skipped ok|name=nombre|Use "name" for the name.|Use «name» para el nombre.
"""


@pytest.mark.parametrize("row", [row for row in JUDGED.splitlines() if "|" in row])
def test_what_a_translator_may_and_may_not_do(row):
    expected, terms, source, translation = row.split("|")
    rows = (pair.replace("=", "|") for pair in terms.split(";"))
    assert statuses(source, translation, *rows) == expected.split()


def test_a_wrong_form_has_its_place_and_a_reason():
    termbase = Termbase.from_pairs({"page": "página"})
    (finding,) = check("Delete the pages", "Eliminar la página", termbase)
    assert finding.span == (12, 18)
    assert finding.reason == "'página' should be plural, as the source is"


def test_offsets_count_the_accelerators():
    (finding,) = check("Open fi&le", "Abrir ar&chivo", Termbase.from_pairs({"file": "archivo"}))
    assert (finding.status, finding.text, finding.found) == ("ok", "fi&le", "ar&chivo")


ENGLISH = ["the ", "Tab", "tabs", " ", " and ", "turn ", " off", ". ", "&", "/", "“", "%s", "’s"]
SPANISH = ["la ", "Pestaña", "pestañas", " ", " y ", "no ", "apagado", ". ", "&", "(s)", "<b>"]


@given(*(st.lists(st.sampled_from(p), max_size=12).map("".join) for p in (ENGLISH, SPANISH)))
def test_findings_point_at_their_words(source, translation):
    termbase = Termbase.from_pairs({"tab": "pestaña", "turn off": "apagar"})
    for finding in check(source, translation, termbase):
        assert source[finding.start : finding.end] == finding.text
        assert finding.found == (translation[slice(*finding.span)] if finding.span else "")
        assert finding.reason or finding.status not in FAILURES


def test_an_adjective_that_parts_a_term_counts_for_its_own():
    termbase = Termbase.from_pairs({"energy level": "nivel de energía", "adjacent": "adyacente"})
    findings = check("adjacent energy levels", "niveles adyacentes de energía", termbase)
    assert [finding.status for finding in findings] == ["ok", "ok"]


def test_the_preposition_para_is_no_form_of_parar():
    termbase = Termbase.from_pairs({"to stop": "parar"})
    texts = "Para terminar el dictado, pulse aquí.", "Para parar el dictado, pulse aquí."
    found = [check("To stop the dictation, press here.", text, termbase)[0] for text in texts]
    assert [(each.status, each.found) for each in found] == [("absent", ""), ("ok", "parar")]


def test_an_acronym_in_a_longer_entry_is_no_ordinary_word():
    termbase = Termbase.from_pairs({"covid-19 WHO": "COVID-19 OMS"})
    assert not termbase.match("Patients with COVID-19 who require care")
    assert termbase.match("The COVID-19 WHO page")


@pytest.mark.parametrize(
    ("row", "source", "translation", "reason"),
    [
        ("image|imagen", "An image", "Una imágen", "'imágen' differs from 'imagen' in its"),
        ("online|en línea", "Go online", "Siga en linea", "'en linea' differs from 'en línea' in"),
        ("image|imagen", "An image", "Una foto", "no form of 'imagen'"),
    ],
)
def test_a_wrong_accent_is_named(row, source, translation, reason):
    (finding,) = check(source, translation, Termbase.from_pairs(dict([row.split("|")])))
    assert finding.status == "absent"
    assert finding.reason.startswith(reason)
