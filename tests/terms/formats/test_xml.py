import zipfile

import pytest

from concuerda import InputError, Termbase

NTIG = """<martif><text><body><termEntry id="w">
<descripGrp><descrip type="subjectField">logistics</descrip></descripGrp>
<langSet xml:lang="de"><tig><term>Lager</term></tig></langSet>
<langSet xml:lang="en-US"><ntig><termGrp><term>ware<hi>house</hi></term></termGrp></ntig></langSet>
<langSet xml:lang="es-419">
 <ntig><termGrp><term>depósito</term><termNoteGrp>
  <termNote type="normativeAuthorization">deprecatedTerm</termNote></termNoteGrp></termGrp></ntig>
 <ntig><termGrp><term>almacén</term></termGrp></ntig>
 <ntig><termGrp><term>bodega</term></termGrp></ntig>
</langSet></termEntry></body></text></martif>"""

DCT = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="http://www.tbxinfo.net/ns/min">
<text><body><conceptEntry id="w"><min:subjectField>logistics</min:subjectField>
<langSec xml:lang="EN"><termSec><term>warehouse</term></termSec></langSec>
<langSec xml:lang="es-419">
 <termSec><term>depósito</term>
  <min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec>
 <termSec><term>almacén</term><min:partOfSpeech>noun</min:partOfSpeech></termSec>
 <termSec><term>bodega</term></termSec>
</langSec></conceptEntry></body></text></tbx>"""

MULTITERM = """<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>w</concept>
<descripGrp><descrip type="Subject">logistics</descrip></descripGrp>
<languageGrp><language type="English"/><termGrp><term>warehouse</term></termGrp></languageGrp>
<languageGrp><language lang="ES-419"/>
 <termGrp><term>depósito</term><descripGrp><descrip type="Status">Forbidden</descrip></descripGrp>
 </termGrp><termGrp><term>almacén</term></termGrp><termGrp><term>bodega</term></termGrp>
</languageGrp></conceptGrp></mtf>"""


def load(folder, content):
    (folder / "terms.xml").write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(Termbase.load(folder / "terms.xml"))


@pytest.mark.parametrize("content", [NTIG, DCT, MULTITERM.encode("utf-16")], ids=range(3))
def test_one_concept_in_each_dialect(tmp_path, content):
    entries = load(tmp_path, content)
    assert [(entry.target, entry.status) for entry in entries] == [
        ("depósito", "rejected"),
        ("almacén", "preferred"),
        ("bodega", "admitted"),
    ]
    shared = {(entry.source, entry.domain, entry.locale, entry.concept) for entry in entries}
    assert shared == {("warehouse", "logistics", "es-419", "w")}


def test_tmx(tmp_path):
    unit = '<tuv xml:lang="en-GB"><seg>Tabs</seg></tuv><tuv xml:lang="es"><seg>Pestañas</seg></tuv>'
    (entry,) = load(tmp_path, f"<tmx><body><tu>{unit}</tu></body></tmx>")
    assert (entry.source, entry.target) == ("tab", "pestaña")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (NTIG.replace("es-419", "fr"), "Languages found: de, en-US, fr"),
        (NTIG[:-30], "cannot read this XML"),
        ("<html/>", "root element is <html>"),
    ],
    ids=range(3),
)
def test_refusals(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, content)


def test_an_entity_cannot_read_a_file(tmp_path):
    (tmp_path / "private.txt").write_text("privado")
    doctype = f'<!DOCTYPE martif [<!ENTITY e SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="cannot read this XML"):
        load(tmp_path, doctype + NTIG.replace("bodega", "&e;"))


def test_entities_cannot_fill_the_memory(tmp_path):
    nested = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(7))
    with pytest.raises(InputError, match="cannot read this XML"):
        load(
            tmp_path,
            f'<!DOCTYPE martif [<!ENTITY e0 "ja">{nested}]>' + NTIG.replace("bodega", "&e7;"),
        )


def test_a_workbook_cannot_declare_entities(tmp_path):
    with zipfile.ZipFile(tmp_path / "terms.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", '<!DOCTYPE a [<!ENTITY e "ja">]><a>&e;</a>')
    with pytest.raises(InputError, match="declares a DTD"):
        Termbase.load(tmp_path / "terms.xlsx")


def test_languages_may_have_three_letter_codes(tmp_path):
    terms = {"eng": "tab", "spa-MX": "pestaña"}
    sections = "".join(
        f'<langSet xml:lang="{code}"><tig><term>{term}</term></tig></langSet>'
        for code, term in terms.items()
    )
    text = f"<martif><text><body><termEntry>{sections}</termEntry></body></text></martif>"
    (tmp_path / "a.tbx").write_text(text, encoding="utf-8")
    (entry,) = Termbase.load(tmp_path / "a.tbx")
    assert (entry.source, entry.target, entry.locale) == ("tab", "pestaña", "es-MX")


def test_a_field_of_any_name_may_forbid(tmp_path):
    (tmp_path / "a.tbx").write_text(
        '<martif><termEntry><langSet xml:lang="en"><tig><term>tab</term></tig></langSet>'
        '<langSet xml:lang="es"><tig><term>solapa</term><descrip type="Usage">Forbidden</descrip>'
        "</tig><tig><term>ficha</term></tig></langSet></termEntry></martif>",
        encoding="utf-8",
    )
    assert [e.status for e in Termbase.load(tmp_path / "a.tbx")] == ["rejected", "preferred"]
