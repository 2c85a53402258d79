"""What a run refuses before it does any work."""

import pytest

from concuerda import InputError
from concuerda.pipelines.termbases import load_termbase
from concuerda.workflow.config import load
from concuerda.workflow.run import run


@pytest.fixture
def start(tmp_path):
    def until_prepared(out="run", settings=""):
        (tmp_path / "a.tsv").write_text("The house.\tLa casa.\n")
        (tmp_path / "run.yaml").write_text("corpora: [{name: a, file: a.tsv}]\n" + settings)
        run(load(tmp_path / "run.yaml"), tmp_path / out, "prepare", ["--direct_num_workers=1"])

    return until_prepared


@pytest.mark.parametrize("out", ["run[1]", "run?", "r*"])
def test_a_path_that_is_a_pattern_clears_no_other_folder(start, tmp_path, out):
    other = tmp_path / "run1/prepare"
    other.mkdir(parents=True)
    with pytest.raises(InputError, match="cannot hold"):
        start(out)
    assert other.exists()


def test_a_file_is_no_run_folder(start):
    with pytest.raises(InputError, match="this is a file"):
        start("a.tsv")


@pytest.mark.parametrize("record", ["", "[]", '{"steps": 3}'])
def test_another_programs_record_is_left_alone(start, tmp_path, record):
    (tmp_path / "run.json").write_text(record)
    with pytest.raises(InputError, match="no record of a run"):
        start(".")
    assert (tmp_path / "run.json").read_text() == record


def test_an_unequal_test_set_is_found_before_training(start, tmp_path):
    (tmp_path / "t.en").write_text("One.\nTwo.\n")
    (tmp_path / "t.es").write_text("Uno.\n")
    with pytest.raises(InputError, match=r"t\.en has 2 lines and .*t\.es has 1"):
        start(settings="evaluate: {test_sets: [{name: t, source: t.en, target: t.es}]}")


def test_a_bad_edit_is_located_in_the_edited_termbase(tmp_path):
    path = tmp_path / "law.tsv"
    path.write_text("source\ttarget\tgender\n")
    assert not load_termbase(str(path))
    path.write_text("source\ttarget\tgender\ndose\tdosis\tzz\n")
    with pytest.raises(InputError, match=r"law\.tsv:2"):
        load_termbase(str(path))
