"""The README's commands, run in order in one folder. `pip` and `make` are CI's own steps."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from xml.sax.saxutils import escape

import pytest

ROOT = Path(__file__).parent.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
VARIABLES = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file original="app" datatype="plaintext" source-language="en" target-language="es"><body>
<trans-unit id="1"><source>The template is empty.</source></trans-unit>
</body></file></xliff>"""
UNIT = '<tu><tuv xml:lang="en"><seg>{}</seg></tuv><tuv xml:lang="es"><seg>{}</seg></tuv></tu>'


def blocks(language):
    return re.findall(rf"^```{language}\n(.*?)^```", README, re.MULTILINE | re.DOTALL)


def shell(line, folder):
    options = {"capture_output": True, "encoding": "utf-8"}
    return subprocess.run(line, shell=True, cwd=folder, env=VARIABLES, **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """Where the first screen has been typed, with each answer as the README shows it."""
    folder = tmp_path_factory.mktemp("readme")
    steps = re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks("console")), re.MULTILINE)
    assert len(steps) > 3
    for line, shown in steps:
        done = shell(line, folder)
        assert (done.stdout, done.returncode) == (shown, "absent:" in shown), done.stderr
    return folder


def test_python(folder):
    (code,) = blocks("python")
    done = shell(f"python -c {shlex.quote(code)}", folder)
    assert done.stdout == code.rpartition("# ")[2], done.stderr


def test_the_configuration_is_the_shipped_one():
    assert (ROOT / "configs" / "memory.yaml").read_text().endswith(*blocks("yaml"))


def test_the_server_answers(folder):
    (line,) = re.findall("^concuerda serve [^#]*", README, re.MULTILINE)
    words = [*line.split(), "--port", "0"]
    with subprocess.Popen(words, cwd=folder, env=VARIABLES, stderr=subprocess.PIPE) as server:
        try:
            addresses = (re.search(rb"http://[\w.]+:\d+", text) for text in server.stderr)
            address = next(filter(None, addresses))[0].decode()
            assert build_opener(ProxyHandler({})).open(f"{address}/health").status == 200
        finally:
            server.terminate()


def test_the_other_commands(folder):
    pytest.importorskip("torch", reason="PyTorch is not installed")
    rows = (ROOT / "sample" / "software.tsv").read_text(encoding="utf-8").splitlines()[1:120]
    units = "".join(UNIT.format(*map(escape, row.split("\t"))) for row in rows)
    memory = f'<tmx version="1.4"><header srclang="en"/><body>{units}</body></tmx>'
    (folder / "memory.tmx").write_text(memory, encoding="utf-8")
    (folder / "app.xlf").write_text(XLIFF)
    brief = blocks("yaml")[0].replace("max_updates: 150", "max_updates: 1, batch_tokens: 256")
    (folder / "memory.yaml").write_text(brief + "retrain: {bleu_margin: 100, term_margin: 100}\n")
    for line in "".join(blocks("sh")).splitlines():
        if not line.startswith(("pip ", "make ", "concuerda serve")):
            done = shell(line, folder)
            assert done.returncode == 0, f"{line}\n{done.stderr}"
    assert "La plantilla está vacía." in (folder / "app.es.xlf").read_text(encoding="utf-8")
    assert (folder / "terms.xlsx").exists()
    assert (folder / "models/memory/current").resolve().name == "0002"


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    text = re.sub("`[^`]*`", "", page.read_text(encoding="utf-8"))
    links = re.findall(r"\]\((?!https?:)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
