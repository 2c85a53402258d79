import os
import subprocess
import sys

import pytest

from concuerda import InputError
from concuerda.cli.streams import output

TRANSLATE = [sys.executable, "-P", "-m", "concuerda", "translate"]
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


def write(path, inputs=()):
    with output(path, inputs) as stream:
        stream.write("año\n")


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "real")
    write(tmp_path / "link")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text("utf-8") == "año\n"


def test_a_named_pipe_is_written_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(tmp_path / "pipe")
        assert reader.read() == "año\n".encode()


def test_another_name_for_standard_output_adds_to_it(tmp_path, monkeypatch):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a", encoding="utf-8") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        write(log)
    assert log.read_text("utf-8") == "earlier\naño\n"


@pytest.mark.parametrize("name", ["in", "link", "."])
def test_an_input_or_a_folder_is_refused(tmp_path, name):
    (tmp_path / "in").write_text("year")
    (tmp_path / "link").symlink_to(tmp_path / "in")
    with pytest.raises(InputError):
        write(tmp_path / name, [None, tmp_path / "in"])
    assert (tmp_path / "in").read_text() == "year"


def test_a_reader_that_leaves_while_the_input_is_open_ends_the_command_quietly():
    with subprocess.Popen(TRANSLATE, text=True, **PIPES) as process:
        process.stdout.close()
        print("Water", file=process.stdin, flush=True)
        assert (process.wait(), process.stderr.read()) == (3, "")
