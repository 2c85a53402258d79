"""Reading the verb that is to be replaced: its extent, its form and its pronouns."""

from dataclasses import dataclass, replace

from ...morph import Analysis, analyze, lemmatize
from ...morph.spanish.agreement.classes import CLASSES, VERBS
from ...morph.spanish.agreement.government import Verb
from ...morph.spanish.agreement.words import ADJECTIVAL, VERBAL, Kind, Word, Words
from ...morph.spanish.lexicon import is_common
from .refusal import Refusal
from .site import Site

_REFLEXIVES = {"1Sing": "me", "2Sing": "te", "1Plur": "nos", "2Plur": "os"}
_DIRECTIONS = ("abajo", "arriba", "atrás", "adelante", "afuera", "adentro")
_LONGEST_IDIOM = 4


@dataclass(frozen=True)
class OldVerb:
    site: Site
    verb: Verb
    analysis: Analysis
    clitics: range
    """The pronouns before its group of verbs: `se lo` in `se lo ha dado`."""
    reflexive: str
    """The reflexive pronoun of its person, which it may or may not have."""
    has_reflexive: bool


def read_verb(site: Site) -> OldVerb:
    """Raises Refusal if the words are no verb."""
    site, rest = _idiom(site) or _main_verb(site)
    head, words = site.head, site.words
    lemmas = head.lexeme.verbs or lemmatize(head.text, "VERB")[:1]
    readings = [(lemma, each) for lemma in lemmas for each in analyze(head.text, lemma, "VERB")]
    if not readings or not _is_verb(site):
        raise Refusal(f"the entry is a verb, and {site.written!r} is not one here")
    lemma, analysis = min(readings, key=lambda pair: _unlikeliness(pair[0], pair[1], site))
    if site.last > site.first and not rest:  # vuelva a cargar asks for what cargar does.
        lemma = words[site.last].text
    finite = _finite_verb(words, site.first)
    clitics = range(words.skip(finite - 1, Kind.CLITIC, step=-1) + 1, finite)
    pronouns = {*analysis.pronouns, *(words[index].text for index in clitics)}
    pronouns.update(each for word in words[finite : site.first] for each in word.lexeme.pronouns)
    reflexive = _reflexive(words[finite], analysis, pronouns)
    verb = Verb(lemma, reflexive in pronouns and not site.english.is_passive, rest)
    return OldVerb(site, verb, analysis, clitics, reflexive, reflexive in pronouns)


def _texts(words: Words, first: int, last: int) -> str:
    return " ".join(word.text for word in words[first : last + 1])


def _idiom(site: Site) -> tuple[Site, str] | None:
    """The whole of an expression that the site is part of, and its words after the verb."""
    words = site.words
    for first in range(max(site.first - _LONGEST_IDIOM + 1, 0), site.last + 1):
        verbs = [verb + se for verb in words[first].lexeme.verbs for se in ("", "se")]
        for last in range(max(first + 1, site.first), min(first + _LONGEST_IDIOM, len(words))):
            rest = _texts(words, first + 1, last)
            if any(f"{verb} {rest}" in VERBS["idiom"] for verb in verbs):
                return replace(site, first=first, last=last), rest
    return None


def _main_verb(site: Site) -> tuple[Site, str]:
    """The site less its auxiliary, and with what English says in one verb: move down, reload."""
    words, first, english = site.words, site.first, site.english.text.lower()
    while first < site.last and words[first].text in CLASSES["haber"]:
        first += 1
    direction = site.last + 1 + (site.after.text == "hacia")
    if " " in english and words.at(direction).text in _DIRECTIONS:
        site = replace(site, last=direction)
    repeats = "volver" in words.at(first - 2).lexeme.verbs and words[first - 1].text == "a"
    if repeats and english.startswith("re") and not words[first].lexeme.pronouns:
        return replace(site, first=first - 2), ""
    return replace(site, first=first), _texts(words, first + 1, site.last)


def _is_verb(site: Site) -> bool:
    head, before, english = site.head, site.before, site.english
    can = head.lexeme
    if site.is_untranslated and not can.verbs:
        return False
    if before.text == "a" and head.text in ("partir", "pesar") and site.after.text == "de":
        return False
    if can.participle:
        return head.kind in (*VERBAL, *ADJECTIVAL) or before.kind in VERBAL
    if head.kind in VERBAL or before.kind in (Kind.DETERMINER, Kind.PRENOMINAL):
        return head.kind in VERBAL
    if not can.known and english.may_be_command and before.kind is Kind.STOP:  # Debuguee el…
        return head.text.endswith(("r", "a", "e")) and site.after.kind is Kind.DETERMINER
    if not can.known or can.nonfinite:
        return head.text.endswith(("r", "ndo")) and not (can.known and can.adjective)
    if before.kind in (Kind.PREPOSITION, *VERBAL):
        return False
    if english.follows_i and head.text.endswith("o"):
        return True
    # Marca, ajuste and cierre are nouns too, so the source has to leave no doubt.
    is_plain = english.may_be_command or "NOUN" not in english.parts_of_speech
    is_modified = site.after.kind is Kind.ADJECTIVE or site.after.text == "de"
    return can.finite and is_plain and not is_modified


def _unlikeliness(lemma: str, analysis: Analysis, site: Site) -> tuple[bool, ...]:
    """Ranks the readings of one form: borra (he deletes, or delete!), cree (creer, or crear)."""
    features, english, head, before = analysis.features, site.english, site.head, site.before
    is_participle = head.lexeme.participle and head.kind is not Kind.VERB
    is_command = english.may_be_command and before.kind is not Kind.CLITIC and before.text != "no"
    is_past = "Tense=Past" in english.cells and "VerbForm=Inf" not in english.cells
    opens = before.kind in (Kind.STOP, Kind.COMMA)  # Where a subjunctive can only be a command.
    return (
        bool(analysis.pronouns) != bool(head.lexeme.pronouns),
        ("Part" in features) != is_participle,
        not is_common(lemma, "VERB"),
        opens and "Mood=Sub" in features,
        ("Mood=Imp" in features) != is_command,
        ("Number=Sing|Person=1" in features) != english.follows_i,
        ("Tense=Past" in features) != is_past,
        "Mood=Sub" in features and before.text != "no",
    )


def _finite_verb(words: Words, index: int) -> int:
    """The verb that an infinitive or a participle hangs on, or the verb itself."""
    while words[index].kind is not Kind.VERB:
        before = words.skip(index - 1, Kind.ADVERB, step=-1)
        before -= words.at(before).text in ("a", "de", "que")
        if words.at(before).kind not in VERBAL:
            break
        index = before
    return index


def _reflexive(finite: Word, analysis: Analysis, pronouns: set[str]) -> str:
    features = analysis.features
    if "Person" not in features and finite.kind is Kind.VERB:
        verbs = finite.lexeme.verbs
        readings = (each for verb in verbs for each in analyze(finite.text, verb, "VERB"))
        features = next(readings, analysis).features
    if "Person" not in features:
        return next((each for each in _REFLEXIVES.values() if each in pronouns), "se")
    person = features.partition("Person=")[2][:1] + ("Plur" if "Plur" in features else "Sing")
    return _REFLEXIVES.get(person, "se")
