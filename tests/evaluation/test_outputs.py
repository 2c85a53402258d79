from pathlib import Path

import pytest

from concuerda import InputError
from concuerda.evaluation.outputs import named_files, read_together


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        (["news.deepl.es.gz", "news.google.es.gz"], ["deepl", "google"]),
        (["runs/old/out.es", "runs/new/out.es"], ["old", "new"]),
        (["out.es", "out.fixed.es"], ["out.es", "fixed"]),
        (["data/out.es"], ["out.es"]),
        (["ours=a.es", "b.es"], ["ours", "b.es"]),
    ],
)
def test_files_are_named_by_what_sets_them_apart(arguments, names):
    assert list(named_files(arguments)) == names


def test_a_path_may_hold_an_equals_sign(tmp_path):
    path = tmp_path / "beam=4.es"
    path.touch()
    assert named_files([str(path)]) == {"beam=4.es": path}
    assert named_files(["a=b=c"]) == {"a": Path("b=c")}


def test_only_blank_lines_past_every_text_are_dropped(tmp_path):
    (tmp_path / "source").write_text("one\n\nthree\n")
    (tmp_path / "output").write_text("uno\n\n\n \n\n")
    lines = read_together([tmp_path / "source", tmp_path / "output"])
    assert lines == [["one", "", "three"], ["uno", "", ""]]


def test_a_name_cannot_be_used_twice():
    with pytest.raises(InputError, match="two files are named 'a'"):
        named_files(["a=one.es", "a=two.es"])
