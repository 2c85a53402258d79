"""From terms as people type them to lemmas: no remark, article or "to", and in the singular."""

import re

from ..morph import inflect, lemmatize
from .tables import synonyms, word_list

Cells = dict[str, str]

_REMARK = re.compile(r"(?<=\S) \(([^()]+)\)$|(?<=\w\w)\((e?s|a|se)\)$")
_BOTH_GENDERS = re.compile(r"^(\w+[or])(?:/-?|, -)a$")
_ENGLISH_LEAD = re.compile(r"(to|the|an?) (?=\S)", re.IGNORECASE)
_SPANISH_ARTICLE = re.compile(r"(?:(el|la|los|las)|una?|unos|unas) (?=\S)", re.IGNORECASE)
_INFINITIVE = re.compile(r"(?:no )?\w*(?:ar|er|ir|ír)(?:se)?\b", re.IGNORECASE)
_MAY_CHANGE = re.compile(r"^(?:to|the|an?|el|la|los|las|una?|unos|unas) |\)$|[/-]a$")
_MAY_BE_PLURAL = re.compile(r"s\b")


def may_change(source: str, target: str, pos: str) -> bool:
    """False if reading these terms from a file is sure to leave them as they are."""
    if any(not term.islower() or _MAY_CHANGE.search(term) for term in (source, target)):
        return True
    return pos == "NOUN" and _may_be_plural(source, target)


def drop_remarks(cells: Cells) -> None:
    """`close (verb)` gives a part of speech, `mapa (m.)` a gender, and any other a `remark`."""
    for side in ("source", "target"):
        cells[side] = _BOTH_GENDERS.sub(r"\1", cells[side])
        remark = _REMARK.search(cells[side])
        if not remark:
            continue
        cells[side] = cells[side][: remark.start()]
        if not (text := remark[1]):
            continue
        gender = synonyms("gender").get(text) if side == "target" else None
        # A lone letter is more often a symbol: acceleration (a), volt (V).
        pos = synonyms("pos").get(text) if len(text) > 1 or text in "nv" else None
        if gender and "source_remark" not in cells:
            cells.setdefault("gender", gender)
        elif pos:
            cells.setdefault("pos", pos)
        else:
            cells.setdefault(f"{side}_remark", text)


def drop_leading_words(cells: Cells) -> None:
    """Takes "to" off a verb and the article off a noun; `The Hague` and `a priori` keep theirs."""
    source, target = cells["source"], cells["target"]
    lead, article = _ENGLISH_LEAD.match(source), _SPANISH_ARTICLE.match(target)
    word = lead[1].lower() if lead else ""
    if lead and word == "to":
        if cells.get("pos") == "VERB" or _INFINITIVE.match(target):
            cells.update(source=source[lead.end() :], pos=cells.get("pos", "VERB"))
        return
    if cells.get("pos", "NOUN") != "NOUN" or source == target:
        return
    if article and target[0].isupper() and target[article.end()].isupper():
        return
    if lead and (article or word == "the"):
        cells["source"] = source[lead.end() :]
    if article and (article[1] or lead):
        cells.update(target=target[article.end() :], pos="NOUN")


def settle_number(cells: Cells) -> None:
    """Puts a noun in the singular on both sides, or else fixes the number that it has."""
    source, target = cells["source"], cells["target"]
    if "number" in cells or "source_number" in cells or not _may_be_plural(source, target):
        return
    one_source, one_target = _singular(source, "en"), _singular(target, "es")
    if _has_own_meaning(source) or target in word_list("plurals", "es"):
        if one_source != source:
            cells["source_number"] = "Plur"
        if one_source != source or one_target != target:
            cells["number"] = "Sing" if one_target == target else "Plur"
    elif one_source == source:
        if one_target != target:
            cells["number"] = "Plur"
    elif one_target != target or _is_invariable(target):
        cells.update(source=one_source, target=one_target)
    else:
        cells.update(source_number="Plur", number="Sing")


def _may_be_plural(source: str, target: str) -> bool:
    return bool(_MAY_BE_PLURAL.search(source) or _MAY_BE_PLURAL.search(target))


def _singular(term: str, language: str) -> str:
    return next(iter(lemmatize(term, "NOUN", language)), term)


def _has_own_meaning(source: str) -> bool:
    return source.partition(" of ")[0].rpartition(" ")[2] in word_list("plurals", "en")


def _is_invariable(target: str) -> bool:
    """`viruses` may well be `virus`, and `firewalls` `cortafuegos`."""
    head = target.partition(" ")[0]
    return inflect(target, "NOUN", "Number=Plur") == target and head.endswith(("s", "x"))
