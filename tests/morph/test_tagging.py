import subprocess
import sys

import pytest

from concuerda.morph import tagging


def test_each_given_word_gets_one_tag():
    english = tagging.tag([["The", "free-body", "diagrams", "help"], []], "en")
    [spanish] = tagging.tag([["Ella", "cerró", "las", "puertas"]], "es")
    assert [len(tags) for tags in english] == [4, 0]
    assert [tag.pos for tag in spanish] == ["PRON", "VERB", "DET", "NOUN"]
    assert spanish[3].features == "Gender=Fem|Number=Plur"


IN_THREADS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from concuerda.morph.tagging import tag
tags = ThreadPoolExecutor(2).map(tag, [[["A", "table"]]] * 2, ["en"] * 2)
print([sentence[1].pos for [sentence] in tags], "torch" in sys.modules)
"""


def test_tagging_neither_loads_pytorch_nor_leaves_it_barred():
    done = subprocess.run([sys.executable, "-P", "-c", IN_THREADS], capture_output=True, text=True)
    assert done.stdout == "['NOUN', 'NOUN'] False\n", done.stderr


def test_an_installed_model_comes_first(monkeypatch):
    monkeypatch.setattr(tagging, "find_spec", lambda name: True)
    assert tagging.locate("es") == "es_core_news_md"


def test_a_broken_download_names_the_remedy_and_leaves_no_model(monkeypatch, tmp_path):
    async def break_off(name, folder):
        folder.mkdir()
        raise ConnectionError("reset")

    monkeypatch.setenv("CONCUERDA_CACHE", str(tmp_path))
    monkeypatch.setattr(tagging, "find_spec", lambda name: None)
    monkeypatch.setattr(tagging, "_download", break_off)
    with pytest.raises(tagging.ModelUnavailable, match="spacy download en_core_web_sm"):
        tagging.locate("en")
    assert not [path for path in (tmp_path / "spacy").iterdir() if path.is_dir()]
