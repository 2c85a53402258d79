"""Exact Spanish verb forms, plurals and genders against public gold sets, with the misses."""

import csv
import gzip
from collections import defaultdict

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


def verb(lemma, tags):
    features = "|".join(UNIMORPH[tag] for tag in tags.split(";") if tag in UNIMORPH)
    return inflect(lemma, "VERB", features)


def sigmorphon():
    for line in (GOLD / "sigmorphon2017.spa.dev.tsv").read_text(encoding="utf-8").splitlines():
        lemma, gold, tags = line.split("\t")
        form = verb(lemma, tags)
        if "SBJV;PST" in tags and "LGSPEC1" not in tags:  # The -se form follows the -ra form.
            forms = list(all_forms(lemma, "VERB"))
            form = forms[forms.index(form) + 1]
        yield lemma, gold, form


def jehle():
    with gzip.open(GOLD / "jehle_verb_database.csv.gz", "rt", encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["tense_english"] in JEHLE]
    for row in rows:
        tags = f"{JEHLE[row['mood_english']]};{JEHLE[row['tense_english']]}"
        for person in ("1s", "2s", "3s", "1p", "2p", "3p"):
            if gold := row[f"form_{person}"]:
                cell = f"{tags};{person[0]};{'SG' if person[1] == 's' else 'PL'}"
                yield row["infinitive"], gold, verb(row["infinitive"], cell)


def treebanks():
    for path in sorted(GOLD.glob("es_*.conllu.gz")):
        for line in gzip.decompress(path.read_bytes()).decode().splitlines():
            row = line.split("\t")
            if len(row) > 5 and row[3] in ("NOUN", "ADJ") and row[2].isalpha() and row[1].islower():
                yield row[1], row[2], row[3], row[5]


def plurals():
    for form, lemma, pos, features in sorted(set(treebanks())):
        if "Number=Plur" in features:
            yield lemma, form, inflect(lemma, pos, features)


def genders():
    seen = defaultdict(set)
    for _, lemma, pos, features in treebanks():
        if pos == "NOUN" and "Gender=" in features:
            seen[lemma].add("Fem" if "Gender=Fem" in features else "Masc")
    return [(lemma, *found, gender(lemma)) for lemma, found in seen.items() if len(found) == 1]


if __name__ == "__main__":
    for measure in (sigmorphon, jehle, plurals, genders):
        rows = list(measure()) if measure is not plurals else sorted(set(plurals()))
        misses = [f"{lemma}: {gold} != {ours}" for lemma, gold, ours in rows if gold != ours]
        print(f"{measure.__name__}: {1 - len(misses) / len(rows):.2%} of {len(rows)}")
        print("  " + "; ".join(misses))
