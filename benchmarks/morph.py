"""Exact verb forms, plurals and genders against public gold sets. `--misses` lists the misses."""

import argparse
import csv
import gzip
import re
from collections import Counter, defaultdict
from functools import cache, partial

from common import DATA

from concuerda.morph import all_forms, gender, inflect

GOLD = DATA / "morphology"
UNIMORPH = dict(
    pair.split(":")
    for pair in """IND:Mood=Ind SBJV:Mood=Sub COND:Mood=Cnd IMP:Mood=Imp PRS:Tense=Pres
    FUT:Tense=Fut PST:Tense=Imp PFV:Tense=Past SG:Number=Sing PL:Number=Plur 1:Person=1
    2:Person=2 3:Person=3 NEG:Polarity=Neg FEM:Gender=Fem V.PTCP:VerbForm=Part
    V.CVB:VerbForm=Ger NFIN:VerbForm=Inf""".split()
)
ENGLISH = {
    "V;NFIN": "VerbForm=Inf",
    "V;3;SG;PRS": "Number=Sing|Person=3|Tense=Pres",
    "V;PST": "Tense=Past",
    "V;V.PTCP;PST": "Tense=Past|VerbForm=Part",
    "V;V.PTCP;PRS": "VerbForm=Ger",
}
JEHLE = {
    "Indicative": "IND",
    "Subjunctive": "SBJV",
    "Imperative Affirmative": "IMP",
    "Imperative Negative": "IMP;NEG",
    "Present": "PRS",
    "Future": "FUT",
    "Imperfect": "PST",
    "Preterite": "PFV",
    "Conditional": "COND",
}
TEXTBOOKS = ("physics", "chemistry", "statistics", "calculus")
PLAIN = str.maketrans("áéíóúz", "aeiouc")


def verb(lemma, tags):
    features = "|".join(UNIMORPH[tag] for tag in tags.split(";") if tag in UNIMORPH)
    return inflect(lemma, "VERB", features)


def sigmorphon(name):
    for line in (GOLD / f"sigmorphon2017.{name}.tsv").read_text(encoding="utf-8").splitlines():
        lemma, gold, tags = line.split("\t")
        if name.startswith("eng"):
            yield lemma, gold, inflect(lemma, "VERB", ENGLISH[tags], "en")
            continue
        form = verb(lemma, tags)
        if "SBJV;PST" in tags and "LGSPEC1" not in tags:  # The -se form follows the -ra form.
            forms = list(all_forms(lemma, "VERB"))
            form = forms[forms.index(form) + 1]
        yield lemma, gold, form


def jehle():
    """Simple tenses, both imperatives, gerunds and participles, of pronominal verbs too."""
    with gzip.open(GOLD / "jehle_verb_database.csv.gz", "rt", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["tense_english"] in JEHLE]
    for row in rows:
        tags = f"{JEHLE[row['mood_english']]};{JEHLE[row['tense_english']]}"
        for person in ("1s", "2s", "3s", "1p", "2p", "3p"):
            if gold := row[f"form_{person}"]:
                cell = f"{tags};{person[0]};{'SG' if person[1] == 's' else 'PL'}"
                yield row["infinitive"], gold, verb(row["infinitive"], cell)
    for lemma, row in {row["infinitive"]: row for row in rows}.items():
        yield lemma, row["gerund"], verb(lemma, "V.CVB")
        yield lemma, row["pastparticiple"], verb(lemma, "V.PTCP")


@cache
def treebanks(language):
    """The distinct (form, lemma, part of speech, features) of lower-case nouns and adjectives."""
    found = set()
    for path in GOLD.glob(f"{language}_*.conllu.gz"):
        for line in gzip.decompress(path.read_bytes()).decode().splitlines():
            row = line.split("\t")
            if len(row) > 5 and row[3] in ("NOUN", "ADJ") and row[2].isalpha() and row[1].islower():
                found.add((row[1], row[2], row[3], row[5]))
    return sorted(found)


def fits_lemma(form, lemma):
    """False where a noun's lemma is not its own singular: antenas under the lemma anteno."""
    return form.translate(PLAIN).removeprefix(lemma.translate(PLAIN)) in ("", "s", "es")


def is_sound_plural(form, lemma):
    """False of a plural with no -s, and of one that lost an accent that no plural loses: dias."""
    lost_accent = re.search("[áéíóú].*[aeiou]", lemma) and not re.search("[áéíóú]", form)
    return form.endswith("s") and not lost_accent


def plurals(language="es", *, sound=False):
    return {
        (lemma, form, inflect(lemma, pos, features, language))
        for form, lemma, pos, features in treebanks(language)
        if "Number=Plur" in features and (not sound or is_sound_plural(form, lemma))
    }


def genders(*, sound=False):
    seen = defaultdict(set)
    for form, lemma, pos, features in treebanks("es"):
        if pos == "NOUN" and "Gender=" in features and (not sound or fits_lemma(form, lemma)):
            seen[lemma].add("Fem" if "Gender=Fem" in features else "Masc")
    return [(lemma, *found, gender(lemma)) for lemma, found in seen.items() if len(found) == 1]


def textbook_genders():
    """Words that close a noun phrase twice or more, always after un or always after una.

    Those in a- and ha- are left out, since un goes with some feminine ones.
    """
    seen = defaultdict(Counter)
    for name in TEXTBOOKS:
        text = gzip.decompress((DATA / "corpora" / f"{name}.es.gz").read_bytes()).decode()
        for article, noun in re.findall(r"\b(una?) (?!h?[aá])([a-zá-ü]{3,})(?=[.,]| de )", text):
            seen[noun]["Fem" if article == "una" else "Masc"] += 1
    sure = {noun: found for noun, found in seen.items() if len(found) == 1 and found.total() > 1}
    return [(noun, *found, gender(noun)) for noun, found in sure.items()]


MEASURES = {
    "Spanish verbs, SIGMORPHON dev": partial(sigmorphon, "spa.dev"),
    "Spanish verbs, SIGMORPHON train": partial(sigmorphon, "spa.train"),
    "Spanish verbs, Jehle": jehle,
    "Spanish plurals, treebanks": plurals,
    "Spanish plurals, treebanks, sound gold": partial(plurals, sound=True),
    "Spanish genders, treebanks": genders,
    "Spanish genders, treebanks, sound gold": partial(genders, sound=True),
    "Spanish genders, textbooks": textbook_genders,
    "English verbs, SIGMORPHON dev": partial(sigmorphon, "eng.dev"),
    "English verbs, SIGMORPHON train": partial(sigmorphon, "eng.train"),
    "English plurals, treebank": partial(plurals, "en"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--misses", metavar="REGEX", nargs="?", const=".", help="of these measures")
    shown = parser.parse_args().misses
    for name, measure in MEASURES.items():
        rows = sorted(measure())
        misses = [f"{lemma}: {gold} != {ours}" for lemma, gold, ours in rows if gold != ours]
        print(f"{name}: {1 - len(misses) / len(rows):.2%} of {len(rows):,}")
        if shown and re.search(shown, name):
            print("  " + "; ".join(misses))
