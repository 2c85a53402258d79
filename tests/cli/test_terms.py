import pytest

GLOSSARY = "Databases,Bases de datos\nclose,cerrar\nfile,archivo\nFiles,Archivos\nfile,fichero\n"


@pytest.fixture
def glossary(tmp_path):
    (tmp_path / "terms.csv").write_text(GLOSSARY + "surroundings,entorno\n", encoding="utf-8")
    return tmp_path / "terms.csv"


def test_convert_writes_what_was_inferred(command, glossary):
    out = glossary.with_suffix(".tsv")
    assert command("terms", "convert", glossary, out).returncode == 0
    header, first, *_ = out.read_text(encoding="utf-8").splitlines()
    assert header.startswith("source\ttarget\tpos\tgender\tstatus\tdomain")
    assert first.startswith("database\tbase de datos\tNOUN\tFem\tpreferred")


@pytest.mark.parametrize("term", ["Closed", "cierre"])
def test_show_finds_any_form_and_prints_them_all(command, glossary, term):
    shown = command("terms", "show", glossary, term).stdout
    assert shown.startswith("close → cerrar\n  pos: VERB")
    assert "closing" in shown and "cerraríamos" in shown


def test_show_suggests_a_near_term(command, glossary):
    done = command("terms", "show", glossary, "databse")
    assert done.returncode == 2 and "'database'" in done.stderr


def test_lint_reports_by_line_and_fails_on_a_conflict(command, glossary):
    done = command("terms", "lint", glossary.name, cwd=glossary.parent)
    *problems, summary = done.stdout.splitlines()
    assert done.returncode == 1
    assert [problem.split(": ")[:2] for problem in problems] == [
        ["terms.csv:4", "duplicate"],
        ["terms.csv:5", "conflict"],
        ["terms.csv:6", "unsure"],
    ]
    assert summary == "Conflicts: 1. Duplicates: 1. Unsure guesses: 1."


def test_lint_doubts_a_phrase_that_it_takes_for_a_name(command, tmp_path):
    (tmp_path / "a.csv").write_text("Credit Card,Tarjeta de Crédito\n", encoding="utf-8")
    assert (
        "'Credit Card' is taken for a name" in command("terms", "lint", tmp_path / "a.csv").stdout
    )
