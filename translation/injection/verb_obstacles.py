"""Why one verb cannot stand for another: it would say something else, or ask for other words."""

from ...morph import analyze
from ...morph.english.lexicon import CUES, WORDS
from ...morph.english.usage import Usage
from ...morph.english.word_classes import verb_cells
from ...morph.english.words import PARTICIPLE
from ...morph.spanish.agreement.classes import CLASSES
from ...morph.spanish.agreement.government import Verb, link_before
from ...morph.spanish.agreement.nouns import is_adverbial
from ...morph.spanish.agreement.predicates import group_start
from ...morph.spanish.agreement.words import ADJECTIVAL, NOMINAL, OBJECT_PRONOUNS, Kind, Words
from .expressions import TABLES
from .refusal import OtherWording, Refusal
from .verb_analysis import VerbAnalysis

_BE = ("be", "am", "is", "are", "was", "were", "been", "being")
_AUXILIARIES = CUES["modal"] | CUES["perfect"] | {"not", "will", "would"}
_ENGLISH_LINKS = {"a": "to", "con": "with"}
_MODALS = ("poder", "deber", "soler")
_OPENERS = ("que", "cual", "cuales", "quien", "quienes", "qué", "cuál", "cuáles", "quién")
_COPULAS = CLASSES["copula"] | CLASSES["pronominal-copula"] | CLASSES["object-copula"]


def refuse_obstacle(old: VerbAnalysis, new: Verb) -> None:
    """Raises Refusal if the new verb cannot stand for the old. Each rule words its reason to
    follow the new verb."""
    for rule in (_other_meaning, _other_syntax, _other_mood, _other_objects, _distant_object):
        if reason := rule(old, new):
            kind = OtherWording if rule in (_other_syntax, _other_mood) else Refusal
            raise kind(f"{_cited(new)!r} {reason}, unlike {old.context.written!r}")


def _cited(verb: Verb) -> str:
    return verb.with_pronoun if verb.pronominal else verb.plain


def _other_meaning(old: VerbAnalysis, new: Verb) -> str:
    """Why the new verb would say something else there, if it would."""
    context, lemma = old.context, old.verb.lemma
    has_infinitive = (
        context.after.text == "a" and context.words.at(context.last + 2).kind is Kind.NONFINITE
    )
    if lemma == "volver" and has_infinitive:
        return "does not say 'again'"
    if lemma == "haber" or (lemma == "ser" and old.following.lexeme.participle):
        return "is no auxiliary"
    if lemma == "parecer" and context.after.text == "que" and new.lemma not in CLASSES["copula"]:
        return "needs a subject"
    is_state = new.lemma in ("ser", "estar") and not (old.verb.rest or lemma in _COPULAS)
    if is_state and (old.has_reflexive or old.clitics or context.head.kind is not Kind.VERB):
        return "names a state"  # se infectó is not se estuvo infectado.
    names = lemma in TABLES["naming"] and "as" in context.english.after[:6]
    if names and new.lemma not in TABLES["naming"] and context.after.text != "como":
        return "needs 'como' before what a thing is called"
    # Los vecinos temen la crecida, but la crecida preocupa a los vecinos.
    is_turned = new.is_in("affecting") and not new.pronominal and context.after.text == "que"
    is_turned &= not (old.verb.is_in("affecting") or old.clitics)
    if is_turned or old.verb.is_in("inverted") != new.is_in("inverted"):
        return "takes its subject and object the other way round"
    # A participle says what is done to a thing: a challenging task is not una tarea retada.
    if context.head.kind in ADJECTIVAL and _is_active(context.english) and not new.pronominal:
        return "has no participle with that meaning"
    return ""


def _is_active(english: Usage) -> bool:
    """Whether the term says what its subject does or is: challenging, is angry."""
    first, *rest = english.word.split()
    is_state = bool(rest) and first in _BE and PARTICIPLE not in verb_cells(rest[0])
    return is_state or (first.endswith("ing") and not rest)


def _other_syntax(old: VerbAnalysis, new: Verb) -> str:
    """Why the words around would not fit the new verb, if they would not."""
    context, following = old.context, old.following
    if new.plain == "soler" and following.kind is not Kind.NONFINITE:
        return "needs an infinitive"
    if old.verb.plain == "hacer" and following.text == "que" and new.plain not in TABLES["causing"]:
        return "takes no clause"
    if following.kind is Kind.NONFINITE and len(old.analysis.pronouns) > 1:
        return "cannot take the pronouns of the infinitive"  # háganoslo saber
    link = link_before(new, "infinitive")
    if old.verb.plain in _MODALS and link and context.after.kind is not Kind.NONFINITE:
        return f"needs {link!r} before an infinitive that stands elsewhere"  # podrá o no venir
    has_gerund = following.kind is Kind.NONFINITE and following.text.endswith("ndo")
    if has_gerund and old.verb.is_in("gerund") and not new.is_in("gerund"):
        return "takes no gerund"
    if old.verb.rest and context.after.kind is Kind.ADJECTIVE and not new.rest:
        return "has no noun for the adjective"  # realizar una comprobación manual
    has_predicate = following.kind is Kind.ADJECTIVE and "Part" not in old.analysis.features
    has_predicate &= not (following.lexeme.noun and old.verb.lemma not in CLASSES["copula"])
    is_compound = following.kind is Kind.ADJECTIVE and context.head.kind is Kind.NONFINITE
    has_predicate |= is_compound and not following.lexeme.noun  # se ha vuelto lejana
    if has_predicate and old.verb.lemma in _COPULAS and new.lemma not in _COPULAS:
        return "takes no adjective"
    is_passive = "Part" in old.analysis.features and context.head.kind is not Kind.NONFINITE
    has_object = any(context.words[index].text in OBJECT_PRONOUNS for index in old.clitics)
    governs = link_before(new, "noun")
    if context.english.is_passive and governs and (new.rest or new.preposition):
        return ""  # The rules for seams recast the clause: se hizo una copia de seguridad de él.
    if (is_passive or has_object) and (new.is_in("intransitive") or (new.rest and governs)):
        return "takes no object"
    is_pronominal = new.pronominal or new.may_be_pronominal or old.verb.may_be_pronominal
    if old.has_reflexive and old.reflexive == "se" and governs and not is_pronominal:
        # se abre el menú can become se accede al menú, but el menú se abre cannot.
        opener = context.words.at(old.clitics.start - 1)
        has_subject = opener.kind in NOMINAL or opener.text == "que"
        if has_subject or "Plur" in old.analysis.features or following.kind is not Kind.DETERMINER:
            return "has no passive"
    return ""


def _other_mood(old: VerbAnalysis, new: Verb) -> str:
    """Why the verb of the clause that follows would be in the wrong mood, if it would."""
    context, words = old.context, old.context.words
    start = words.skip(context.last + 1, Kind.ADVERB)
    start += words.at(start).kind is Kind.PREPOSITION
    if words.at(start).text != "que":
        return ""
    edges = (Kind.VERB, Kind.SUBORDINATOR, Kind.STOP)
    verb = next((word for word in words[start + 1 :] if word.kind in edges), words[start])
    found = (each for lemma in verb.lexeme.verbs for each in analyze(verb.text, lemma, "VERB"))
    moods = {"Mood=Sub" in each.features for each in found if "Mood=Imp" not in each.features}
    if moods == {False} and new.is_in("willing") and not old.verb.is_in("willing"):
        return "takes the subjunctive"
    is_denied = any(word.text in ("no", "nunca") for word in words[: context.first][-3:])
    if (
        moods == {True}
        and new.is_in("asserting")
        and not (old.verb.is_in("asserting") or is_denied)
    ):
        return "takes the indicative"
    return ""


def _other_objects(old: VerbAnalysis, new: Verb) -> str:
    """Why the old verb's objects, or its lack of one, would not suit the new verb."""
    context, governs = old.context, link_before(new, "noun")
    gains_se = new.pronominal and not old.has_reflexive
    if gains_se and any(context.words[index].text in ("le", "les") for index in old.clitics):
        return "has another subject"  # no le importa is not no se le preocupa.
    is_reflexive = gains_se and new.with_pronoun not in TABLES["reflexive-with-object"]
    takes_none = new.is_in("intransitive") or (gains_se and _is_passive(context.english))
    has_object = old.has_noun_object or (is_reflexive and _has_english_object(context.english))
    if (takes_none or is_reflexive) and has_object and not (governs or new.rest):
        return "takes no object"  # abandona la empresa is not marcha la empresa.
    lacks_object = new.is_in("intransitive") and not governs
    if lacks_object and old.verb.is_in("needs-object") and not old.has_reflexive:
        return "takes no object"  # conseguirá, con el tiempo, un empleo
    if takes_none and not governs and _has_relative_object(old):
        return "takes no object"  # los datos que perdió are not los datos que faltó.
    is_joined = context.after.kind is Kind.COORDINATOR and context.last > context.first
    if new.rest and is_joined and context.words.at(context.last + 2).kind is Kind.NOUN:
        return "takes no second object"  # malgastar tiempo y energía
    if old.verb.is_in("intransitive") and new.is_in("needs-object") and not old.has_complement:
        return "needs an object"
    is_object = context.english.after[0] in ("us", "me", "you") and old.reflexive != "se"
    if governs and old.has_reflexive and is_object:
        return "takes no pronoun"  # gracias por elegirnos
    if old.has_noun_object and f"{_cited(new)} {new.preposition}" in TABLES["before-infinitive"]:
        return "takes only an infinitive"
    has_second = old.has_noun_object and context.words.at(old.after_object).text == governs
    if has_second and not new.rest and _ENGLISH_LINKS.get(governs or "") in context.english.after:
        return "takes no second object"  # unir el equipo a la red
    if new.rest and governs == "a" and _has_two_objects(old):
        return "takes no second object"  # achacó a la lluvia el retraso
    return ""


def _distant_object(old: VerbAnalysis, new: Verb) -> str:
    """Why an object that does not follow the verb would have the wrong preposition."""
    was, wanted = link_before(old.verb, "noun"), link_before(new, "noun")
    context, words = old.context, old.context.words
    has_object = old.has_noun_object or context.after.text == was or old.has_object_pronoun
    if was == wanted or has_object or context.head.kind in ADJECTIVAL:
        return ""
    opener = _clause_opener(words, group_start(words, context.first))
    link = words.at(words.skip(opener - 1, Kind.DETERMINER, step=-1))
    if was and opener >= 0 and link.text == was:  # la red a la que accede
        return f"does not take the {was!r} before it"
    if was or old.verb.is_in("intransitive"):
        return ""
    # The rules for seams mend `que` only where it cannot be the subject: los archivos que abre.
    is_relative = _has_relative_object(old) and not words[opener - 1].text.endswith("s")
    is_asked = words.at(opener).text == "qué" and link.kind is not Kind.PREPOSITION
    second = words.at(context.last + 2)
    is_shared = context.after.kind is Kind.COORDINATOR and second.lexeme.verbs  # abra y edite el…
    if (
        is_relative
        or is_asked
        or (is_shared and words.at(context.last + 3).kind is Kind.DETERMINER)
    ):
        return f"needs {wanted!r} before an object that stands elsewhere"
    return ""


def _has_english_object(english: Usage) -> bool:
    return english.after[0] in WORDS["determiners"] - {"this", "every", "each"}


def _has_relative_object(old: VerbAnalysis) -> bool:
    """Whether the verb's object is the noun before its `que`, as in "the files you may open"."""
    words, english = old.context.words, old.context.english
    opener = _clause_opener(words, group_start(words, old.context.first))
    follows_noun = words.at(opener).text == "que" and words.at(opener - 1).kind is Kind.NOUN
    subject = next(word for word in english.before if word not in _AUXILIARIES)
    is_transitive = not (old.verb.is_in("intransitive") or old.has_reflexive or old.has_noun_object)
    return follows_noun and is_transitive and subject in ("i", "you", "we", "they", "he", "she")


def _clause_opener(words: Words, start: int) -> int:
    """The relative or interrogative word of the clause whose verbs start here, or else -1."""
    index = words.skip(start - 1, *NOMINAL, *ADJECTIVAL, Kind.ADVERB, step=-1)
    if words.at(index).text not in _OPENERS:  # a la que el usuario accede
        index -= words.at(index).kind in (Kind.DETERMINER, Kind.PRONOUN)
    return index if words.at(index).text in _OPENERS else -1


def _is_passive(english: Usage) -> bool:
    """Also where the entry takes in the auxiliary: to be used, usarse."""
    return english.is_passive or english.word.partition(" ")[0] in _BE


def _has_two_objects(old: VerbAnalysis) -> bool:
    context, words = old.context, old.context.words
    noun = words.skip(context.last + 2, Kind.DETERMINER, Kind.PRENOMINAL, Kind.NUMBER)
    end = words.skip(noun, *NOMINAL, Kind.ADJECTIVE)
    is_object = words.at(end).kind is Kind.DETERMINER and not is_adverbial(words, end)
    return context.after.text == "a" and is_object
