from itertools import permutations

import pytest

from concuerda.terms.termbase import Termbase

NOUNS = {"valve": "válvula", "turbine": "turbina", "coil": "bobina", "nozzle": "boquilla"}


def test_a_translation_memory_becomes_a_workbook(command, tmp_path):
    units = "".join(
        f'<tu><tuv xml:lang="en"><seg>The {one} is in the {other}.</seg></tuv><tuv xml:lang="es">'
        f"<seg>La {NOUNS[one]} está en la {NOUNS[other]}.</seg></tuv></tu>"
        for one, other in permutations(NOUNS, 2)
    )
    memory, out = tmp_path / "memory.tmx", tmp_path / "terms.xlsx"
    memory.write_text(f'<tmx version="1.4"><header/><body>{units}</body></tmx>', encoding="utf-8")
    done = command("extract", "--file", memory, "--out", out, "--direct_num_workers=1")
    assert done.returncode == 0, done.stderr
    assert {entry.source: entry.target for entry in Termbase.load(out)} == NOUNS


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--source", "a.en", "--out", "t.tsv"], "either --source and --target"),
        (["--file", "absent.tmx", "--out", "t.pdf"], "t.pdf: cannot write this format"),
    ],
)
def test_bad_usage_is_refused_before_any_work(command, tmp_path, arguments, message):
    done = command("extract", *arguments, cwd=tmp_path)
    assert done.returncode == 2 and message in done.stderr
