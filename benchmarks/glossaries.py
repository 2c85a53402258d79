"""What a real glossary does for a translation: terms used, BLEU and chrF, beside two baselines.

Neither this project nor the references' translators chose the glossaries. A set is the sentences
of its text that have a term, from the half that development does not read. The tables are
written on the results page.
`--blind DIR` saves changed sentences for a reader, whose labels `inject.py --labels DIR` counts.
"""

import argparse
import random
from dataclasses import dataclass
from functools import cache
from itertools import islice

import injection_sets as sets
from common import DATA
from constrained import ConstrainedTranslator
from inject import add_blind_options, write_blind
from page import add_page_option, publish, table
from sacrebleu import sentence_chrf

from concuerda import Injector, Termbase, Translator
from concuerda.engines.native.folder import ModelFolder
from concuerda.evaluation.scorer import Scorer
from concuerda.morph.case import capitalize
from concuerda.terms.checker import FAILURES, applicable
from concuerda.text.segment import Segment

TICO = ("tico19-google.en-es.csv", None)
HPO = ("hpo.en-es.babelon.tsv.gz", None)
BOOKS = ("physics", "chemistry", "statistics", "calculus")
# Each text's folder and name, and its glossary's file and domain.
TEXTS = {
    "testsets/tico19": TICO,
    "corpora/medical": HPO,
    **{f"corpora/{book}": ("openstax-glossaries.en-es.tsv", book) for book in BOOKS},
}
# Only this text comes with other engines' translations. It is news, with few medical terms.
NEWS = "testsets/ntrex128"
LONGEST = 400  # Characters.
SIZE = 300  # The most sentences of a set.
HEADINGS = ("Text", "System", "Terms used", "Terms right", "BLEU", "chrF", "Further off")


@dataclass
class Sample:
    sources: list[str]
    references: list[str]
    termbase: Termbase

    @classmethod
    def draw(cls, text, termbase, size):
        whole = sets.corpus(text)
        pairs = [(en, es) for en, es in dict(whole[len(whole) // 2 :]).items() if en != es]
        random.Random(text).shuffle(pairs)
        with_terms = (pair for pair in pairs if len(pair[0]) < LONGEST and terms(pair[0], termbase))
        return cls(*map(list, zip(*islice(with_terms, size), strict=True)), termbase)

    def segments(self, translations):
        return map(Segment.of, self.sources, translations)


@cache
def glossary(name, domain):
    return Termbase.load(DATA / "termbases" / name, domain=domain)


def terms(source, termbase):
    """Each term's first translation as the glossary has it, with a capital to open a sentence."""
    targets = [
        (match.start == 0 and source[0].isupper(), readings[0].entry.target)
        for match in termbase.match(source)
        if (readings := applicable(source, match))
    ]
    return [capitalize(target) if opens else target for opens, target in targets]


def texts(results):
    return [result.text for result in results]


def rows_of(label, sample, systems):
    """A row for each system's translations. The first system has had no glossary."""
    plain = next(iter(systems.values()))
    scores = Scorer(sample.references, ["BLEU", "chrF"], seed=1).score(plain, {"": systems})[""]
    for name, translations in {**systems, "The reference": sample.references}.items():
        checked = Injector().check_segments(sample.segments(translations), sample.termbase)
        found = [term for each in checked for term in each.matches if term.status != "skipped"]
        used = sum(term.status not in ("absent", "rejected") for term in found)
        right = sum(term.status not in FAILURES for term in found)
        cells = [f"{count / len(found):.1%}" for count in (used, right)]
        for score in scores.get(name, {}).values():
            star = "\\*" if translations is not plain and score.gain.significant else ""
            cells.append(f"{score.value:.1f}{star}")
        if name in systems and translations is not plain:
            cells.append(f"{further_off(sample.references, plain, translations):.0%}")
        heading = f"{label}: {len(checked):,} sentences, {len(found):,} terms"
        cells = [heading if translations is plain else "", name, *cells]
        yield cells + [""] * (len(HEADINGS) - len(cells))


def further_off(references, plain, translations):
    """The share of sentences whose chrF falls by more than a point."""
    falls = (
        sentence_chrf(new, [reference]).score < sentence_chrf(old, [reference]).score - 1
        for reference, old, new in zip(references, plain, translations, strict=True)
    )
    return sum(falls) / len(references)


def changes(sample, plain, results):
    rows = map(sets.Row, sample.sources, sample.references, plain)
    return [
        (row, new) for row, new in zip(rows, results, strict=True) if row.translation != new.text
    ]


def measure(page, model=None, size=SIZE):
    """Writes the tables on the page. Returns the sentences that `translate` changed, by text."""
    translator, replacer, injector = Translator(model), Translator(model, "term"), Injector(model)
    constrained = ConstrainedTranslator(ModelFolder.open(model))
    rows, changed = [], {}
    for text, file in TEXTS.items():
        sample = Sample.draw(text, glossary(*file), size)
        sources, termbase = sample.sources, sample.termbase
        plain, ours = texts(translator.translate(sources)), translator.translate(sources, termbase)
        systems = {
            "No glossary": plain,
            "Replacement": texts(replacer.translate(sources, termbase)),
            "Constrained": constrained.translate_all(
                sources, [terms(s, termbase) for s in sources]
            ),
            "`inject`": texts(injector.inject(sources, plain, termbase)),
            "`translate`": texts(ours),
        }
        rows += rows_of(f"`{text.split('/')[1]}`", sample, systems)
        changed[text] = changes(sample, plain, ours)
    publish("glossaries", [table(HEADINGS, rows)], page)
    sample, rows = Sample.draw(NEWS, glossary(*TICO).over(glossary(*HPO)), size), []
    for engine, name in zip(sets.ENGINES, ("DeepL", "Google", "OPUS-MT", "NLLB"), strict=True):
        plain = list(map(dict(sets.corpus(f"{NEWS}.{engine}")).get, sample.sources))
        ours = texts(injector.inject(sample.sources, plain, sample.termbase))
        *own, reference = rows_of(name, sample, {"No glossary": plain, "`inject`": ours})
        rows += own
    publish("engines", [table(("Engine", *HEADINGS[1:]), [*rows, reference])], page)
    return changed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--sentences", type=int, default=SIZE, help="the most in a set")
    add_page_option(parser)
    add_blind_options(parser, 300)
    options = parser.parse_args()
    changed = measure(options.page, options.model, options.sentences)
    if options.blind:
        write_blind(changed, options)


if __name__ == "__main__":
    main()
