"""Inflection, gender, agreement, case and tagging."""

from .features import Analysis
from .inflection import all_forms, analyze, inflect, is_known, lemmatize, paradigm, parts_of_speech
from .spanish.nominals import precedes_noun
from .spanish.phrases import gender

__all__ = [
    "Analysis",
    "all_forms",
    "analyze",
    "gender",
    "inflect",
    "is_known",
    "lemmatize",
    "paradigm",
    "parts_of_speech",
    "precedes_noun",
]
