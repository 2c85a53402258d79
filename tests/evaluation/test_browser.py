"""The report's filters, in a real browser."""

import json
import os
import shutil
import subprocess
from dataclasses import replace

import pytest
from lxml import html

from concuerda.evaluation.report import write_report

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --dump-dom"
).split()

# Uses the controls in turn, and notes what can be seen after each.
USER = """<script>
const seen = {};
const visible = (selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.checkVisibility()).map((element) => element.textContent);
function choose(name, value) {
  const control = document.querySelector(`[name=${name}]`);
  control.value = value;
  control.dispatchEvent(new Event("input", { bubbles: true }));
  seen[value] = visible("article > div:first-child b");
}
seen.first = visible("h2");
document.querySelectorAll("nav button")[2].click();
seen.tab = [...visible("h2"), document.querySelector("[name=testSet]").value];
choose("condition", "WHOLE");
choose("kind", "rejected");
choose("system", "swap");
choose("kind", "disagreement");
seen.systems = visible("article i");
choose("query", "PESTANA");
document.title = JSON.stringify(seen);
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on the PATH")
def test_tabs_and_filters(results, tmp_path):
    path = tmp_path / "report.html"
    write_report([results, replace(results, name="dialogs")], path)
    path.write_bytes(path.read_bytes() + USER.encode())
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    line = ["chromium", *FLAGS, *as_root, f"--user-data-dir={tmp_path / 'profile'}", path.as_uri()]
    page = subprocess.run(line, capture_output=True, check=True, timeout=120).stdout
    assert json.loads(html.fromstring(page).findtext(".//title")) == {
        "first": ["software average"],
        "tab": ["dialogs", "dialogs"],
        "WHOLE": ["line 1", "line 2", "line 3", "line 5"],
        "rejected": ["line 5"],
        "swap": [],
        "disagreement": ["line 1", "line 2", "line 5"],
        "systems": ["swap"] * 3,
        "PESTANA": ["line 1", "line 5"],
    }
