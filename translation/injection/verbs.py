"""Putting in a verb: its tense and person, its pronouns and its preposition."""

from dataclasses import replace

from ...morph import inflect
from ...morph.spanish.agreement.classes import CLASSES
from ...morph.spanish.agreement.edits import Edit
from ...morph.spanish.agreement.government import Verb, link_before
from ...morph.spanish.agreement.words import ADJECTIVAL, NOMINAL, OBJECT_PRONOUNS, Kind, Word
from ...terms.entry import Entry
from .old_verb import OldVerb, read_verb
from .refusal import Refusal
from .site import Site

_STRESSED = dict(zip(OBJECT_PRONOUNS, ("él", "ella", "ellos", "ellas"), strict=True))
_ENGLISH_PREPOSITIONS = ("to", "with", "from", "into")
_COPULAS = CLASSES["copula"] | CLASSES["pronominal-copula"] | CLASSES["object-copula"]
_OBJECT_STARTS = (*NOMINAL, Kind.DETERMINER, Kind.NUMBER, Kind.PRENOMINAL)


def edits(site: Site, entry: Entry) -> list[Edit]:
    old, new = read_verb(site), Verb.of(entry.target)
    if obstacle := _other_meaning(old, new) or _other_syntax(old, new):
        raise Refusal(f"{new.plain!r} {obstacle}, unlike {old.site.written!r}")
    if new.is_in("causative") and _has_no_object(old):
        new = replace(new, pronominal=True)
    pronouns, changes = _pronouns(old, new)
    link, last = _link(old, new)
    if link and (objects := [each for each in pronouns if each in OBJECT_PRONOUNS]):
        pronouns.remove(objects[0])
        link += f" {_STRESSED[objects[0]]}"  # ábralo, acceda a él
    form = inflect(new.plain, "VERB", old.analysis.features, pronouns=pronouns)
    site = replace(old.site, last=last)
    if site.after.start == site.words[last].end and site.after.text == "el":  # al, del
        site, link = replace(site, last=last + 1), f"{link} el".lstrip()
    return [site.put(f"{form} {link}".rstrip()), *changes]


def _following(site: Site) -> Word:
    return site.words.at(site.words.skip(site.last + 1, Kind.ADVERB))


def _has_no_object(old: OldVerb) -> bool:
    site, features = old.site, old.analysis.features
    if site.head.kind in ADJECTIVAL or old.clitics or old.analysis.pronouns:
        return False
    if old.verb.is_in("intransitive"):
        return site.after.text != link_before(old.verb, "noun")  # acceda al menú has one.
    # Only a stated subject tells los precios suben from a command with its object left out.
    has_subject = site.before.kind in (*NOMINAL, Kind.ADJECTIVE) and "Person=3" in features
    ends = _following(site).kind in (Kind.STOP, Kind.COMMA) or site.after.text in ("en", "con")
    return old.verb.is_in("ambitransitive") and has_subject and ends


def _other_meaning(old: OldVerb, new: Verb) -> str:
    """Why the new verb would say something else there, if it would."""
    site, lemma = old.site, old.verb.lemma
    if site.leans_on_no:
        return "needs no 'no'"
    has_infinitive = site.after.text == "a" and site.words.at(site.last + 2).kind is Kind.NONFINITE
    if lemma == "volver" and has_infinitive:
        return "does not say 'again'"
    if lemma == "haber" or (lemma == "ser" and _following(site).lexeme.participle):
        return "is no auxiliary"
    if lemma == "parecer" and site.after.text == "que" and new.lemma not in _COPULAS:
        return "needs a subject"
    if old.verb.is_in("inverted") != new.is_in("inverted"):
        return "takes its subject and object the other way round"
    return ""


def _other_syntax(old: OldVerb, new: Verb) -> str:
    """Why the words around would not fit the new verb, if they would not."""
    site, following = old.site, _following(old.site)
    has_gerund = following.kind is Kind.NONFINITE and following.text.endswith("ndo")
    if has_gerund and old.verb.is_in("gerund") and not new.is_in("gerund"):
        return "takes no gerund"
    has_predicate = following.kind is Kind.ADJECTIVE and "Part" not in old.analysis.features
    if has_predicate and old.verb.lemma in _COPULAS and new.lemma not in _COPULAS:
        return "takes no adjective"
    is_passive = "Part" in old.analysis.features and site.head.kind is not Kind.NONFINITE
    has_object = any(site.words[index].text in OBJECT_PRONOUNS for index in old.clitics)
    governs = link_before(new, "noun")
    if (is_passive or has_object) and (new.is_in("intransitive") or (new.rest and governs)):
        return "takes no object"
    is_pronominal = new.pronominal or new.may_be_pronominal or old.verb.may_be_pronominal
    if old.has_reflexive and old.reflexive == "se" and governs and not is_pronominal:
        # se abre el menú can become se accede al menú, but el menú se abre cannot.
        opener = site.words.at(old.clitics.start - 1)
        has_subject = opener.kind in NOMINAL or opener.text == "que"
        if has_subject or "Plur" in old.analysis.features or following.kind is not Kind.DETERMINER:
            return "has no passive"
    return ""


def _pronouns(old: OldVerb, new: Verb) -> tuple[list[str], list[Edit]]:
    """The pronouns to write with the new verb, and the edits to those before its auxiliary."""
    site, pronouns = old.site, list(old.analysis.pronouns)
    if new.pronominal and not old.has_reflexive:
        return _with_reflexive(old)
    # Without its preposition, the se of a pronominal verb is passive: se dirige un equipo.
    is_passive = link_before(old.verb, "noun") and site.after.kind in _OBJECT_STARTS
    is_own = old.verb.is_in("pronominal") and not is_passive
    is_unfit = new.is_in("intransitive") and (old.reflexive != "se" or not link_before(new, "noun"))
    if new.pronominal or new.may_be_pronominal or not (old.has_reflexive and (is_own or is_unfit)):
        return pronouns, []
    if old.clitics and (first := site.words[old.clitics.start]).text == old.reflexive:
        return pronouns, [Edit(first.start, site.words[old.clitics.start + 1].start, "")]
    return [each for each in pronouns if each != old.reflexive], []


def _with_reflexive(old: OldVerb) -> tuple[list[str], list[Edit]]:
    site, pronouns = old.site, list(old.analysis.pronouns)
    has_own_clitics = bool(old.clitics) and old.clitics.stop == site.first
    if "Part" not in old.analysis.features and not has_own_clitics:
        return [old.reflexive, *pronouns], []
    if site.head.kind in ADJECTIVAL:
        return pronouns, []
    start = replace(site, first=old.clitics.start, last=old.clitics.start)
    if start.head.kind is Kind.NONFINITE:  # haberse quedado
        return pronouns, [start.put(start.head.text + old.reflexive)]
    return pronouns, [start.put(f"{old.reflexive} {start.head.text}")]


def _link(old: OldVerb, new: Verb) -> tuple[str, int]:
    """The word that joins the new verb to its complement, and the last word that it replaces."""
    site = old.site
    new = replace(new, pronominal=new.pronominal or (old.has_reflexive and new.may_be_pronominal))
    is_linked = site.after.kind is Kind.PREPOSITION or site.after.text == "que"
    written = site.after.text if is_linked else ""
    complement = site.words.at(site.words.skip(site.last + 1 + is_linked, Kind.OPENING))
    if complement.kind is not Kind.NONFINITE or complement.text.endswith("ndo"):
        return _link_to_noun(old, new, written)
    was, wanted = link_before(old.verb, "infinitive"), link_before(new, "infinitive")
    if written != (was or ""):  # The link is not the verb's own: lo usa para leer.
        return ("" if is_linked else new.preposition), site.last
    if wanted is None and was is not None:
        raise Refusal(f"{new.plain!r} takes no infinitive, unlike {site.written!r}")
    return wanted or "", site.last + is_linked


def _link_to_noun(old: OldVerb, new: Verb, written: str) -> tuple[str, int]:
    site, words = old.site, old.site.words
    was, wanted = link_before(old.verb, "noun"), link_before(new, "noun") or ""
    # ingrese a su cuenta is ingrese en; contacte a su médico has only the `a` of a person.
    is_personal = was is None and site.english.next_word not in (*_ENGLISH_PREPOSITIONS, "at", "on")
    if written == "a" and wanted and (was == "en" or is_personal):
        was = written
    if written and written in (was, wanted):
        # A preposition that the source has too is more than the old verb's habit: attach to.
        is_meant = site.english.next_word in _ENGLISH_PREPOSITIONS and not new.is_in("transitive")
        keeps = written == wanted or (not wanted and (is_meant or new.is_in("intransitive")))
        return ("", site.last) if keeps else (wanted, site.last + 1)
    start = site.last + 1 + (site.after.text in ("más", "menos"))
    first = words.at(words.skip(start, Kind.OPENING))
    has_object = first.kind in _OBJECT_STARTS or first.text in ("que", "esto", "eso", "lo")
    has_pronoun = any(each in OBJECT_PRONOUNS for each in old.analysis.pronouns)
    is_transitive = was is None and not old.verb.is_in("intransitive")
    return (wanted if has_pronoun or (has_object and is_transitive) else ""), site.last
