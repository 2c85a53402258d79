import pytest

FILES = ["--source", "en", "--target", "es", "--out", "links"]


@pytest.fixture
def folder(tmp_path):
    colours = {"red": "rojo", "green": "verde", "blue": "azul"}
    nouns = {"car": "coche", "book": "libro", "hat": "sombrero"}
    pairs = [(f"{a} {n}.", f"{nouns[n]} {colours[a]}.") for a in colours for n in nouns]
    pairs = [*pairs, *colours.items(), *nouns.items()] * 4
    for name, lines in zip(("en", "es"), zip(*pairs, strict=True), strict=True):
        (tmp_path / name).write_text("\r\n".join(lines), encoding="utf-8-sig")
    return tmp_path


def test_trains_saves_and_reuses_an_aligner(command, folder):
    run = command("align", *FILES, "--save-model", "saved", "--direct_num_workers=1", cwd=folder)
    assert (run.returncode, run.stdout, run.stderr) == (0, "", "")
    assert (folder / "links").read_text() == ("0-1 1-0 2-2\n" * 9 + "0-0\n" * 6) * 4

    (folder / "en").write_text("e-mail red car\n")
    (folder / "es").write_text("e-mail coche rojo\n")
    run = command("align", *FILES, "--load-model", "saved", "--tokenized", cwd=folder)
    assert run.returncode == 0
    assert (folder / "links").read_text() == "0-0 1-2 2-1\n"


def test_unequal_files_are_refused_with_both_counts(command, folder):
    (folder / "es").write_text("uno\ndos\n")
    run = command("align", *FILES, cwd=folder)
    assert run.returncode == 2
    assert "en has 60 lines but es has 2." in run.stderr
    assert not (folder / "links").exists()
