"""Putting in a verb: its tense and person, its pronouns and its preposition."""

from dataclasses import dataclass, replace

from ...morph import Analysis, analyze, inflect, lemmatize
from ...morph.spanish.agreement.classes import CLASSES, VERBS
from ...morph.spanish.agreement.edits import Edit
from ...morph.spanish.agreement.government import Verb, link_before
from ...morph.spanish.agreement.words import ADJECTIVAL, OBJECT_PRONOUNS, VERBAL, Kind, Words
from ...terms.entry import Entry
from .english import English
from .refusal import Refusal
from .site import Site

_REFLEXIVES = {"1Sing": "me", "2Sing": "te", "1Plur": "nos", "2Plur": "os"}
_STRESSED = dict(zip(OBJECT_PRONOUNS, ("él", "ella", "ellos", "ellas"), strict=True))
_OBJECT_STARTS = (Kind.DETERMINER, Kind.NOUN, Kind.NAME, Kind.CODE, Kind.NUMBER, Kind.PRENOMINAL)


@dataclass(frozen=True)
class _Old:
    """The verb that is replaced."""

    verb: Verb
    analysis: Analysis
    clitics: range
    """The pronouns before its group of verbs: `se lo` in `se lo ha dado`."""
    reflexive: str
    """The reflexive pronoun of its person, which it may or may not have."""
    has_reflexive: bool


def edits(site: Site, entry: Entry) -> list[Edit]:
    site, rest = _whole_verb(site)
    old, new = _read(site, rest), Verb.of(entry.target)
    _refuse_other_syntax(site, old, new)
    pronouns, changes = _pronouns(site, old, new)
    link, last = _link(site, old, new)
    if link and (objects := [each for each in pronouns if each in OBJECT_PRONOUNS]):
        pronouns.remove(objects[0])
        link += f" {_STRESSED[objects[0]]}"  # ábralo, acceda a él
    form = inflect(new.plain, "VERB", old.analysis.features, pronouns=pronouns)
    return [replace(site, last=last).put(f"{form} {link}".rstrip()), *changes]


def _whole_verb(site: Site) -> tuple[Site, str]:
    """The site of the main verb with the rest of its idiom, and that rest: haga doble clic."""
    words = site.words
    for first in range(max(site.first - 3, 0), site.last + 1):
        for last in range(min(first + 3, len(words) - 1), max(first, site.first - 1), -1):
            rest = " ".join(word.text for word in words[first + 1 : last + 1])
            verbs = (verb + se for verb in words[first].lexeme.verbs for se in ("", "se"))
            if any(f"{verb} {rest}" in VERBS["idiom"] for verb in verbs):
                return replace(site, first=first, last=last), rest
    first = site.first
    while first < site.last and not (words[first].kind in VERBAL and words[first].text not in CLASSES["haber"]):
        first += 1
    rest = " ".join(word.text for word in words[first + 1 : site.last + 1])
    repeats = "volver" in words.at(first - 2).lexeme.verbs and words[first - 1].text == "a"
    if repeats and site.english.text.lower().startswith("re") and not words[first].lexeme.pronouns:
        return replace(site, first=first - 2), ""  # vuelva a cargar, for reload
    return replace(site, first=first), rest


def _read(site: Site, rest: str) -> _Old:
    head, words = site.head, site.words
    is_participle = head.lexeme.participle and (head.kind in ADJECTIVAL or site.before.kind in VERBAL)
    is_verb = head.kind in VERBAL or (
        bool(head.lexeme.verbs) and site.before.kind not in (Kind.DETERMINER, Kind.PREPOSITION, Kind.PRENOMINAL)
        and (head.lexeme.finite or head.lexeme.nonfinite)
    )
    is_new_verb = not head.lexeme.known and head.text.endswith(("ar", "ando"))
    is_new_verb |= site.english.follows_i and head.text.endswith("o") and not head.lexeme.participle and site.before.kind not in (Kind.DETERMINER, Kind.PREPOSITION, *VERBAL)
    if not (is_verb or is_participle or is_new_verb) or (site.is_untranslated and not head.lexeme.verbs):
        raise Refusal(f"the entry is a verb, and {site.written!r} is not one here")
    lemmas = head.lexeme.verbs or lemmatize(head.text, "VERB")[:1]
    readings = [(lemma, each) for lemma in lemmas for each in analyze(head.text, lemma, "VERB")]
    if not readings:
        raise Refusal(f"the form of {site.written!r} is unknown")
    lemma, analysis = min(readings, key=lambda pair: _unlikeliness(pair[1], site))
    finite = _finite_verb(words, site.first)
    clitics = range(words.skip(finite - 1, Kind.CLITIC, step=-1) + 1, finite)
    reflexive = _reflexive(words, finite, analysis)
    pronouns = {*analysis.pronouns, *(words[index].text for index in clitics)}
    pronouns.update(each for word in words[finite : site.first] for each in word.lexeme.pronouns)
    if "VerbForm" in analysis.features and finite == site.first:
        reflexive = next((each for each in _REFLEXIVES.values() if each in pronouns), "se")
    has_reflexive = reflexive in pronouns
    return _Old(Verb(lemma, has_reflexive, rest), analysis, clitics, reflexive, has_reflexive)


def _unlikeliness(analysis: Analysis, site: Site) -> tuple[bool, ...]:
    """Ranks the readings of one form: borra (he deletes, or delete!), cree (creer, or crear)."""
    features, english = analysis.features, site.english
    has_clitic = site.before.kind is Kind.CLITIC
    return (
        bool(analysis.pronouns) != bool(site.head.lexeme.pronouns),
        ("Part" in features) != (site.head.kind is not Kind.VERB and site.head.lexeme.participle),
        ("Mood=Imp" in features) != (english.may_be_command and not has_clitic and site.before.text != "no"),
        "Person=1" in features and "Sing" in features and not english.follows_i,
        "Person=3" in features and english.follows_i,
        ("Tense=Past" in features) != ("Tense=Past" in english.cells and "VerbForm=Inf" not in english.cells),
        "Mood=Sub" in features and site.before.text != "no",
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


def _reflexive(words: Words, finite: int, analysis: Analysis) -> str:
    word = words[finite]
    features = analysis.features
    if "Person" not in features and word.kind is Kind.VERB:
        readings = (each for verb in word.lexeme.verbs for each in analyze(word.text, verb, "VERB"))
        features = next(readings, analysis).features
    person = features.partition("Person=")[2][:1] + ("Plur" if "Plur" in features else "Sing")
    return _REFLEXIVES.get(person, "se")


def _refuse_other_syntax(site: Site, old: _Old, new: Verb) -> None:
    reason = ""
    features, following = old.analysis.features, site.words.at(site.words.skip(site.last + 1, Kind.ADVERB))
    is_passive = "Part" in features and site.head.kind is not Kind.NONFINITE
    has_object = any(site.words[index].text in OBJECT_PRONOUNS for index in old.clitics)
    if old.verb.is_in("inverted") != new.is_in("inverted"):
        reason = "takes its subject and object the other way round"
    elif old.verb.lemma == "haber" or (old.verb.lemma == "ser" and following.lexeme.participle):
        reason = "is no auxiliary"
    elif following.kind is Kind.NONFINITE and following.text.endswith("ndo") and old.verb.is_in("gerund") and not new.is_in("gerund"):
        reason = "takes no gerund"
    elif (is_passive or has_object) and (new.is_in("intransitive") or new.rest and link_before(new, "noun")):
        reason = "takes no object"
    if reason:
        raise Refusal(f"{new.plain!r} {reason}, unlike {site.written!r}")


def _pronouns(site: Site, old: _Old, new: Verb) -> tuple[list[str], list[Edit]]:
    """The pronouns to write with the new verb, and the edits to those before its auxiliary."""
    words, pronouns = site.words, list(old.analysis.pronouns)
    if new.pronominal and not old.has_reflexive:
        if "Part" not in old.analysis.features and (not old.clitics or old.clitics.stop < site.first):
            return [old.reflexive, *pronouns], []
        if site.head.kind in ADJECTIVAL:
            return pronouns, []
        first = words[old.clitics.start]
        site = replace(site, first=old.clitics.start, last=old.clitics.start)
        if first.kind is Kind.NONFINITE:
            return pronouns, [site.put(first.text + old.reflexive)]
        return pronouns, [site.put(f"{old.reflexive} {first.text}")]
    link = link_before(old.verb, "noun")  # Without it the se is passive: se dirige un equipo.
    is_own = old.verb.is_in("pronominal") and link in (None, site.after.text)
    loses = is_own or new.is_in("intransitive")
    if old.has_reflexive and loses and not (new.pronominal or new.may_be_pronominal):
        if old.reflexive in pronouns:
            pronouns.remove(old.reflexive)
        elif old.clitics and words[old.clitics.start].text == old.reflexive:
            return pronouns, [_removal(site, old.clitics.start)]
    return pronouns, []


def _removal(site: Site, index: int) -> Edit:
    return Edit(site.words[index].start, site.words[index + 1].start, "")


def _link(site: Site, old: _Old, new: Verb) -> tuple[str, int]:
    """The word that joins the new verb to its complement, and the last word that it replaces."""
    words = site.words
    verb = replace(new, pronominal=new.pronominal or (old.has_reflexive and new.may_be_pronominal))
    start = site.last + 1
    linked = words.at(start).kind is Kind.PREPOSITION or words.at(start).text == "que"
    following = words.at(words.skip(start + linked, Kind.OPENING))
    if following.kind is Kind.NONFINITE and not following.text.endswith("ndo"):
        was, wanted = link_before(old.verb, "infinitive"), link_before(verb, "infinitive")
        written = words[start].text if linked else ""
        if written != (was or "") or (was is None and linked):
            return new.preposition * (not linked), site.last
        if wanted is None and was is not None:
            raise Refusal(f"{new.plain!r} takes no infinitive, unlike {site.written!r}")
        return wanted or "", site.last + linked
    was, wanted = link_before(old.verb, "noun"), link_before(verb, "noun") or ""
    has_pronoun = any(each in OBJECT_PRONOUNS for each in old.analysis.pronouns)
    if linked and words[start].text in (was, wanted):
        keeps = words[start].text == wanted or (not wanted and new.is_in("intransitive"))
        return ("", site.last) if keeps else (wanted, start)
    first = words.at(words.skip(start, Kind.OPENING))
    has_object = first.kind in _OBJECT_STARTS or first.text in ("que", "esto", "eso", "lo")
    is_transitive = was is None and not old.verb.is_in("intransitive")
    return (wanted if has_pronoun or (has_object and is_transitive) else ""), site.last
