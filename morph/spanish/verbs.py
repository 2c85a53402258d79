"""The conjugation of one lower-case infinitive."""

import re
from functools import lru_cache

from ..features import GERUND, INFINITIVE, Cells
from ..wordlists import Families, pairs, read_sections
from .accents import ACCENTED, nuclei, respell, spell, stress, unaccented
from .lexicon import WORDS

PERSONS = [f"Number={number}|Person={person}" for number in ("Sing", "Plur") for person in "123"]
PARTICIPLES = {
    f"Gender={gender}|Number={number}|Tense=Past|VerbForm=Part": vowel + mark
    for gender, vowel in (("Masc", "o"), ("Fem", "a"))
    for number, mark in (("Sing", ""), ("Plur", "s"))
}
ENDINGS = {name: pairs(items) for name, items in read_sections(__file__, "endings").items()}
IRREGULAR = {name: pairs(items) for name, items in read_sections(__file__, "irregular").items()}

# Prefixes pile up (re-des-plegar), and an r doubles after a vowel (auto-r-renovar).
PREFIXES = WORDS["prefixes"] | {
    prefix + second for prefix in WORDS["prefixes"] for second in ("re", "rre", "des", "r")
}
_IRREGULAR_FAMILIES = Families({name: [name] for name in IRREGULAR}, PREFIXES)
_STEM_CHANGES = Families(read_sections(__file__, "stems"), PREFIXES)
_TENSES = [
    "Ind.Pres",
    "Imp",
    "Sub.Pres",
    "Ind.Past",
    "Ind.Imp",
    "Ind.Fut",
    "Cnd",
    "Sub.Imp",
    "Sub.Fut",
]
_STRESSED_STEM = (0, 1, 2, 5)  # cierro, cierras, cierra, cierran, but cerramos, cerráis
_BEFORE_E = (("gu", "gü"), ("c", "qu"), ("g", "gu"), ("z", "c"))
_BEFORE_A_OR_O = (("gu", "g"), ("qu", "c"), ("c", "z"), ("g", "j"))


def cell_name(tense: str, person: str) -> str:
    """The features of a finite form, from a tense such as `Ind.Pres` and one of `PERSONS`."""
    mood, _, time = tense.partition(".")
    return f"Mood={mood}|{person}" + (f"|Tense={time}" if time else "")


_CELL_NAMES = {tense: [cell_name(tense, person) for person in PERSONS] for tense in _TENSES}


@lru_cache(8192)
def conjugate(infinitive: str) -> Cells:
    """Every simple form of a verb that ends in -ar, -er, -ir or -ír."""
    verb = _Verb(infinitive)
    tenses = verb.tenses()
    cells: Cells = {INFINITIVE: (infinitive,)}
    for tense, names in _CELL_NAMES.items():
        for name, form in zip(names, tenses[tense], strict=True):
            if form:
                cells[name] = _spellings(form)
    for name, form in zip(_CELL_NAMES["Sub.Imp"], tenses["Sub.Imp.se"], strict=True):
        cells[name] += (form,)
    cells[GERUND] = (verb.gerund(),)
    participles = verb.participles()
    for name, ending in PARTICIPLES.items():
        cells[name] = tuple(participle[:-1] + ending for participle in participles)
    return cells


def _spellings(form: str) -> tuple[str, ...]:
    """Since 2010 guie, rio and hui count as one syllable. Older texts have guié, rió and huí."""
    if len(form) > 6 or form in ("dé", "sé") or len(nuclei(form)) > 1:
        return (form,)
    return tuple(dict.fromkeys((respell(form, form), form)))


class _Verb:
    """The stems of a verb, and the spelling of their joints with the endings."""

    def __init__(self, infinitive: str) -> None:
        self.infinitive = unaccented(infinitive)
        self.stem, self.conjugation = infinitive[:-2], self.infinitive[-2:]
        self.endings = ENDINGS[self.conjugation]
        self.prefix, family = _IRREGULAR_FAMILIES.split(infinitive)
        self.irregular = IRREGULAR.get(family, {})
        self.change = _STEM_CHANGES[infinitive]
        self.stressed = _stressed_stem(self.stem, self.change)
        # Verbs in -ir also close the vowel where it is unstressed: sintió, durmamos, pidiendo.
        closes = self.conjugation == "ir" and self.change in ("ie", "ue", "i")
        self.closed = _closed_stem(self.stem) if closes else self.stem

    def tenses(self) -> dict[str, list[str]]:
        """The six persons of each tense; the imperative has no first."""
        future = self._part("future") or self.infinitive
        tenses = {
            "Ind.Pres": self._present(),
            "Sub.Pres": self._subjunctive(),
            "Ind.Past": self._preterite(),
            "Ind.Imp": [self.stem + ending for ending in self.endings["Ind.Imp"]],
            "Ind.Fut": [future + ending for ending in ENDINGS["infinitive"]["Ind.Fut"]],
            "Cnd": [future + ending for ending in ENDINGS["infinitive"]["Cnd"]],
        }
        for tense in tenses.keys() & self.irregular.keys():
            tenses[tense] = self._listed(tense)
        past = tenses["Ind.Past"][5].removesuffix("ron")
        for tense, endings in ENDINGS["preterite"].items():
            tenses[tense] = [past + ending for ending in endings]
            tenses[tense][3] = past[:-1] + ACCENTED[past[-1]] + endings[3]  # habláramos
        tenses["Imp"] = self._listed("Imp") or self._imperative(tenses)
        return tenses

    def gerund(self) -> str:
        return self._part("gerund") or self._join(self.closed, self.endings["gerund"][0])

    def participles(self) -> list[str]:
        return self._listed("participle") or [self._join(self.stem, self.endings["participle"][0])]

    def _present(self) -> list[str]:
        forms = self._alternate("Ind.Pres", self.stem)
        if stem := self._part("present"):
            forms[0] = stem + "o"
        return forms

    def _subjunctive(self) -> list[str]:
        if stem := self._part("present"):
            return [stem + ending for ending in self.endings["Sub.Pres"]]
        return self._alternate("Sub.Pres", self.closed)

    def _alternate(self, tense: str, unstressed: str) -> list[str]:
        return [
            self._join(self.stressed if person in _STRESSED_STEM else unstressed, ending)
            for person, ending in enumerate(self.endings[tense])
        ]

    def _preterite(self) -> list[str]:
        if stem := self._part("past"):
            endings = ENDINGS["strong"]["Ind.Past"]
            return [(stem + ending).replace("jieron", "jeron") for ending in endings]
        return [
            self._join(self.closed if person in (2, 5) else self.stem, ending)
            for person, ending in enumerate(self.endings["Ind.Past"])
        ]

    def _imperative(self, tenses: dict[str, list[str]]) -> list[str]:
        singular = (self._listed("command") or tenses["Ind.Pres"][2:])[0]
        plural = self._join(self.stem, self.conjugation[0] + "d")
        subjunctive = tenses["Sub.Pres"]
        return ["", singular, subjunctive[2], subjunctive[3], plural, subjunctive[5]]

    def _part(self, name: str) -> str:
        return self.prefix + self.irregular[name][0] if name in self.irregular else ""

    def _listed(self, name: str) -> list[str]:
        """Whole forms from the table. A prefix may call for an accent: ten -> detén."""
        forms = self.irregular.get(name, ())
        if not self.prefix:
            return list(forms)
        return [spell(self.prefix + form, len(self.prefix) + stress(form)) for form in forms]

    def _join(self, stem: str, ending: str) -> str:
        if self.conjugation == "ar":
            return (_keep_sound(stem, _BEFORE_E) if ending[0] in "eé" else stem) + ending
        sounded_u = stem[-1:] in ("u", "ü", "ú") and not stem.endswith(("gu", "qu"))
        if ending.startswith(("ió", "ie")):
            if stem.endswith(("ñ", "ll", "i")):  # gruñó, bulló, riendo
                return stem + ending[1:]
            if sounded_u or stem.endswith(("a", "e", "o")):  # leyó, incluyendo
                return stem.replace("ü", "u") + "y" + ending[1:]
        elif ending[0] in "ií":
            if stem.endswith(("a", "e", "o")):  # leíste, oído
                return stem + "í" + ending[1:]
        elif sounded_u or self.infinitive.endswith("oir"):  # incluyo, oyes
            return stem.replace("ü", "u") + "y" + ending
        elif ending[0] in "aáo":
            if self.change == "zc":
                return stem[:-1] + "zc" + ending
            return _keep_sound(stem, _BEFORE_A_OR_O) + ending
        return stem + ending


def _keep_sound(stem: str, spellings: tuple[tuple[str, str], ...]) -> str:
    """Respells the last consonant so that it sounds the same: busque, dirijo."""
    for old, new in spellings:
        if stem.endswith(old):
            return stem.removesuffix(old) + new
    return stem


def _stressed_stem(stem: str, change: str) -> str:
    if change in ("ie", "ie-only"):
        changed = re.sub("[ei](?=[^aeio]*$)", "ie", stem)
        return re.sub("^ie", "ye", changed)  # yerro
    if change == "ue":
        changed = re.sub("o(?=[^aeio]*$)|(?<=j)u(?=g$)", "ue", stem)
        changed = re.sub("gue(?=[^aeio]*$)", "güe", changed)  # avergüenzo
        return re.sub("^(des)?ue(?=[^l])|^ue", r"\1hue", changed)  # huelo, deshueso
    if change == "i":
        return stem[:-1] + "í" if stem.endswith("e") else _closed_stem(stem)  # río, pido
    if change == "hiatus":  # envío, actúo, prohíbo, reúno, rehúyo
        last = max(stem.rfind("i"), stem.rfind("u"))
        return stem[:last] + ACCENTED[stem[last]] + stem[last + 1 :]
    return stem


def _closed_stem(stem: str) -> str:
    return re.sub("[eo](?=[^aeio]*$)", lambda vowel: "i" if vowel[0] == "e" else "u", stem)
