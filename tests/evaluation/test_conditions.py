from dataclasses import replace

from concuerda import Termbase
from concuerda.evaluation.conditions import Conditions
from concuerda.evaluation.testset import TestSet


def targets(test_set, baseline, condition, seed=1):
    """What the termbase of each sentence holds."""
    assignments = Conditions(test_set, baseline, seed).assign(condition)
    return [given.termbase and sorted(e.target for e in given.termbase) for given in assignments]


def one(termbase, source, reference, baseline, condition, seed=1):
    return targets(TestSet("one", [source], [reference], termbase), [baseline], condition, seed)[0]


def test_none_gives_nothing(sentences, plain):
    assert targets(sentences, plain, "NONE") == [None] * 5


def test_many_gives_the_references_targets_and_the_bans_but_no_synonym(sentences, plain):
    assert targets(sentences, plain, "MANY") == [
        ["archivo", "pestaña", "tabulador"],
        ["plantilla"],
        None,
        None,
        ["solapa", "tabulador"],
    ]


def test_the_baseline_divides_already_from_improve(sentences, plain):
    assert targets(sentences, plain, "ALREADY") == [["archivo"], None, None, None, None]
    assert targets(sentences, plain, "IMPROVE")[:2] == [["pestaña", "tabulador"], ["plantilla"]]


def test_whole_takes_no_look_at_the_reference(sentences, plain, termbase):
    blind = replace(sentences, references=[""] * 5)
    given = [assignment.termbase for assignment in Conditions(blind, plain).assign("WHOLE")]
    assert given == [termbase, termbase, termbase, None, termbase]


def test_the_system_must_still_settle_a_homograph(termbase):
    given = one(termbase, "Check it.", "Compruebe esto.", "Revise esto.", "IMPROVE")
    assert given == ["comprobación", "comprobar"]


def test_another_form_in_the_baseline_is_no_miss(termbase):
    sentence = termbase, "The files", "Los archivos", "El Archivo"
    assert (one(*sentence, "ALREADY"), one(*sentence, "IMPROVE")) == (["archivo"], None)


def test_a_term_that_the_baseline_has_only_sometimes_is_neither_kind(termbase):
    sentence = termbase, "A file, a file", "Un archivo, un archivo", "Un archivo, un fichero"
    assert (one(*sentence, "ALREADY"), one(*sentence, "IMPROVE")) == (None, None)


def test_already_never_adds_a_repeat_that_the_reference_lacks(termbase):
    assert (
        one(termbase, "A file, a file", "Un archivo, otro", "Un archivo, otro", "ALREADY") is None
    )


def test_already_draws_two_terms_by_the_seed(termbase):
    spanish = "archivo, plantilla, energía"
    sentence = termbase, "file, template, energy", spanish, spanish, "ALREADY"
    draws = {tuple(one(*sentence, seed)) for seed in range(20)}
    assert {len(draw) for draw in draws} == {2} and len(draws) == 3


def test_random_gives_as_many_other_words_as_there_are_terms(termbase):
    pairs = {"dog": "perro", "house": "casa", "file": "archivo", "cat": "gato"}
    source, reference = "The dog and the cat in the house ate a file", "perro minino casa archivo"
    test_set = TestSet("t", [source], [reference], termbase, vocabulary=Termbase.from_pairs(pairs))
    draws = [targets(test_set, [""], "RANDOM", seed)[0] for seed in range(20)]
    assert {tuple(draw) for draw in draws} == {("perro",), ("casa",)}
    assert draws == [targets(test_set, [""], "RANDOM", seed)[0] for seed in range(20)]
