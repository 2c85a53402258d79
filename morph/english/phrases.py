"""English terms of any length, which inflect on their head: points of view, logged in."""

import re

from ..case import is_capitals, with_case_of
from ..features import PLURAL, SINGULAR, Cells
from .lexicon import WORDS, is_known
from .words import conjugate, infinitives, plurals, singulars

_WORD = re.compile(r"[^\s/,-]+")
_Word = re.Match[str]
_PARTICLES = WORDS["particles"] | {"by"}


def noun_cells(term: str) -> Cells:
    forms = [_replace(head, form) for head in _noun_heads(term) for form in _plurals(head)]
    return {SINGULAR: (term,), PLURAL: tuple(dict.fromkeys(forms)) or (term,)}


def noun_lemmas(form: str) -> list[str]:
    form = re.sub("(?<=\\w)['’]s$|(?<=s)['’]$", "", form)
    heads = _noun_heads(form)
    if not heads or re.search("s (and|or|&) \\S+$", form):  # terms and conditions
        return [form]
    head = heads[0]
    if re.fullmatch(r"\w*[A-Z\d]s", head[0]) and len(head[0]) > 2:  # PDFs
        return [_replace(head, head[0][:-1])]
    if _is_acronym(head):
        return [form]
    if head.start() and head[0].lower().removesuffix("s") in _PARTICLES:  # add-ons
        return [_replace(head, head[0].removesuffix("s"))]
    lemmas = dict.fromkeys(singulars(head[0].lower()))
    return [_replace(head, with_case_of(head[0], lemma)) for lemma in lemmas]


def verb_cells(term: str) -> Cells:
    heads = _verb_heads(term)
    if not heads:
        return dict.fromkeys(conjugate("use"), (term,))
    cells = {}
    for cell, forms in conjugate(heads[0][0].lower()).items():
        rest = term
        for head in reversed(heads[1:]):
            rest = _replace(head, with_case_of(head[0], conjugate(head[0].lower())[cell][0]), rest)
        cased = (_cased_verb(heads[0], form) for form in forms)
        cells[cell] = tuple(_replace(heads[0], form, rest) for form in cased)
    return cells


def verb_lemmas(form: str) -> list[str]:
    form = re.sub("^[Tt]o (?=.)", "", form)
    heads = _verb_heads(form)
    if not heads:
        return []
    rest = form
    for head in reversed(heads[1:]):
        rest = _replace(head, with_case_of(head[0], infinitives(head[0].lower())[0]), rest)
    verbs = infinitives(heads[0][0].lower())
    return [_replace(heads[0], with_case_of(heads[0][0], verb), rest) for verb in verbs]


def _cased_verb(word: _Word, form: str) -> str:
    """An acronym keeps its capitals to itself: OCRed, but SAVED."""
    if is_capitals(word[0]) and len(word[0]) < 5 and not is_known(word[0].lower(), "VERB"):
        return word[0] + form[len(word[0]) :] if form.startswith(word[0].lower()) else form
    return with_case_of(word[0], form)


def _replace(word: _Word, form: str, text: str | None = None) -> str:
    text = word.string if text is None else text
    return text[: word.start()] + form + text[word.end() :]


def _words(term: str) -> list[_Word]:
    """The words before any note in brackets."""
    note = term.find(" (")
    return list(_WORD.finditer(term, 0, note if note > 0 else len(term)))


def _is_acronym(word: _Word) -> bool:
    if not word[0][-1].isupper():
        return False
    shouted = is_capitals(word.string) and len(word.string) > 4
    return not (shouted and is_known(singulars(word[0].lower())[0], "NOUN"))


def _plurals(head: _Word) -> list[str]:
    word = head[0]
    if not word[-1].isalpha() or len(word) == 1:
        return [word]
    if _is_acronym(head):
        return [word + "s"]
    if word.lower() in _PARTICLES:  # add-ons, check-ins
        return [word + "s"]
    return [with_case_of(word, plural) for plural in plurals(word.lower())]


def _noun_heads(term: str) -> list[_Word]:
    """The word that takes the plural; then another that may, as in point of sale terminal."""
    words = _words(term)
    if len(words) < 2:
        return words
    lower = [word[0].lower() for word in words]
    for i in range(1, len(words) - 1):
        if lower[i] not in WORDS["prepositions"] or lower[i - 1] in WORDS["particles"]:
            continue
        if term[words[i].start() - 1] == "-" and " " in term[words[i].start() :]:
            continue  # A modifier of what follows: peer-to-peer network, built-in function.
        if lower[i] in WORDS["particles"] and lower[i - 1] in WORDS["mostly-VERB"]:
            continue  # sign in page
        return [words[i - 1], words[-1]] if i + 2 < len(words) else [words[i - 1]]
    label = len(lower[-1]) == 1 or lower[-1].isdigit()  # vitamin D, type 2
    if label and lower[-2].endswith(("'s", "’s", "'", "’")):  # Cohen's d
        return [words[-1]]
    if label or " ".join(lower[-2:]) in WORDS["head-first"]:
        return [words[-2]]
    return [words[-1]]


def _verb_heads(term: str) -> list[_Word]:
    """The words that conjugate: log in, double-click, drag and drop."""
    words = [word for word in _words(term) if word[0].isalpha()]
    lower = [word[0].lower() for word in words]
    if len(words) < 2:
        return words
    if len(words) > 2 and lower[1] in ("and", "or"):
        return [words[0], words[2]]
    if (
        lower[1] in WORDS["particles"] | WORDS["prepositions"]
        and lower[0] not in WORDS["before-verb"]
    ):
        return words[:1]
    hyphenated = term[words[0].end()] == "-"
    adverb = lower[0].endswith("ly") and not is_known(lower[0], "VERB")
    return [words[1]] if hyphenated or adverb or lower[0] in WORDS["before-verb"] else words[:1]
