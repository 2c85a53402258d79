from itertools import permutations

from concuerda.evaluation.vocabulary import vocabulary_of

PLURALS = {"dogs": "perros", "houses": "casas", "countries": "países", "lights": "luces"}


def found(pairs):
    return {(entry.source, entry.target) for entry in vocabulary_of(*zip(*pairs, strict=True))}


def test_words_that_go_together_become_lemmas():
    pairs = [(f"{a} or {b}", f"{PLURALS[b]} o {PLURALS[a]}") for a, b in permutations(PLURALS, 2)]
    lemmas = {("dog", "perro"), ("house", "casa"), ("country", "país"), ("light", "luz")}
    assert found(pairs) == lemmas


def test_function_words_names_and_words_that_cannot_be_told_apart_are_left_out():
    pairs = [("more", "mucho"), ("London", "Londres"), ("black holes", "agujeros negros")]
    assert found(pairs * 3) == set()
