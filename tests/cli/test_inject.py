import json

import pytest


@pytest.fixture
def files(tmp_path):
    texts = {
        "source": "Go to the folder.\n\nRestart the router now.\n",
        "target": "Vaya al directorio.\n\nReinicie ahora.\n",
        "termbase": "source\ttarget\nfolder\tcarpeta\nrouter\tenrutador\n",
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.tsv").write_text(text, encoding="utf-8")
    return [part for name in texts for part in (f"--{name}", tmp_path / f"{name}.tsv")]


def test_writes_a_line_for_each_line_and_reports_what_it_left(command, files):
    done = command("inject", *files)
    assert (done.returncode, done.stdout) == (0, "Vaya a la carpeta.\n\nReinicie ahora.\n")
    assert "line 3: absent: 'router'" in done.stderr
    assert "3 (1 changed)" in done.stderr


def test_shows_a_diff_and_fails_when_strict(command, files):
    done = command("inject", *files, "--diff", "--strict")
    assert done.returncode == 1
    assert done.stdout == "1: Vaya [-al directorio-]{+a la carpeta+}.\n"


def test_can_write_over_its_input(command, files):
    assert command("inject", *files, "--out", files[3]).returncode == 0
    assert files[3].read_text(encoding="utf-8").startswith("Vaya a la carpeta.\n")


@pytest.mark.parametrize(("place", "options"), [(1, []), (3, ["--diff"]), (3, ["--jsonl"])])
def test_nothing_but_translations_replaces_its_input(command, files, place, options):
    before = files[place].read_bytes()
    done = command("inject", *files, *options, "--out", files[place])
    assert (done.returncode, files[place].read_bytes()) == (2, before)
    assert "would replace a file in use" in done.stderr


def test_records_keep_their_other_keys(command):
    record = {"id": 7, "source": "Open the file.", "translation": "Abra el archivo."}
    done = command("inject", "--jsonl", stdin=json.dumps({**record, "terms": {"file": "ficha"}}))
    result = json.loads(done.stdout)
    assert (result["id"], result["translation"]) == (7, "Abra la ficha.")
    assert [match["status"] for match in result["matches"]] == ["ok"]


def test_needs_a_termbase(command, files):
    done = command("inject", *files[:4])
    assert done.returncode == 2
    assert "--termbase" in done.stderr
