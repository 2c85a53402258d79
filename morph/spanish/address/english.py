"""What an English sentence shows of its reader, as a witness for reading its translation."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ....text.protected import protected_spans
from ....text.tokens import words
from ...english.lexicon import WORDS as CLASSES
from ...english.lexicon import is_known, listed_lemmas
from ...wordlists import pairs, read_sections

_SECTIONS = read_sections(__file__, "english")
_WORDS = {name: frozenset(items) for name, items in _SECTIONS.items()}
_TRANSLATIONS = pairs(_SECTIONS["translations"])
_SENTENCE_ENDS = frozenset(".!?:;")
MARKUP = frozenset('*_"“”()[]<>#•&~`')


@dataclass
class Witness:
    words: frozenset[str]
    subjects: list[tuple[str, ...]] = field(default_factory=list)
    """For each `you` that is a subject, the usual translations of its verb, if they are known."""
    others_verbs: set[str] = field(default_factory=set)
    """The same for the modal verbs of other subjects: `it could affect what you can claim`."""
    objects: int = 0
    """How often `you` is an object."""
    possessives: int = 0
    conditions: int = 0
    """How many clauses open with `if you` or `when you`; 0 if one has another subject."""
    commands: int = 0
    opens_with_command: bool = False
    has_plain_command: bool = False
    """Whether a command cannot be read as a noun, as `Help in Teams` can."""

    @cached_property
    def verbs(self) -> frozenset[str]:
        return frozenset().union(*self.subjects) - self.others_verbs

    @property
    def addresses_reader(self) -> bool:
        return self.has_plain_command or self.says_you

    @property
    def says_you(self) -> bool:
        return bool(self.subjects or self.objects or self.possessives or "yourself" in self.words)

    @property
    def has_other_owner(self) -> bool:
        return not self.words.isdisjoint(_WORDS["third-possessives"])

    @property
    def has_other_object(self) -> bool:
        return not self.words.isdisjoint(_WORDS["third-objects"])


def masked(text: str) -> str:
    """The text with a sign for each variable, tag or piece of code. Offsets are the same."""
    parts, done = [], 0
    for start, end in protected_spans(text):
        parts += [text[done:start], ("*" if text[start] == "<" else "%").ljust(end - start)]
        done = end
    return "".join([*parts, text[done:]])


@lru_cache(256)
def witness(english: str) -> Witness:
    tokens = [token for token in words(masked(english).lower()) if token not in MARKUP]
    found = Witness(frozenset(tokens))
    padded = [".", *tokens, ".", "."]
    found.possessives = tokens.count("your") + tokens.count("yours")
    if "you" in found.words:
        _count_pronouns(padded, found)
    _count_commands(padded, found)
    return found


def _count_pronouns(tokens: list[str], found: Witness) -> None:
    for i, token in enumerate(tokens):
        if token == "you" and _is_subject(tokens[i - 1], tokens[i + 1]):
            found.subjects.append(_translations(tokens, i))
        elif token == "you":
            found.objects += 1
        elif token in _WORDS["modals"] and _has_other_subject(tokens, i):
            found.others_verbs.update(_TRANSLATIONS[token])
    following = [tokens[i + 1] for i, token in enumerate(tokens) if token in ("if", "when")]
    found.conditions = len(following) if set(following) == {"you"} else 0


def _has_other_subject(tokens: list[str], verb: int) -> bool:
    before = next(each for each in reversed(tokens[:verb]) if each not in _WORDS["adverbs"])
    return before not in ("you", "i", "we", "and", "or", "but") and tokens[verb + 1] != "you"


def _is_subject(before: str, after: str) -> bool:
    if before in _WORDS["before-object"]:
        return after in ("'", "’")
    if before in _WORDS["before-subject"] or not before.isalpha():
        return True
    listed = after in _WORDS["auxiliaries"] or after in _WORDS["adverbs"]
    return listed or is_known(after, "VERB") or bool(listed_lemmas(after, "VERB"))


def _translations(tokens: list[str], you: int) -> tuple[str, ...]:
    """The verb may come first (`can you`), or after an auxiliary (`you don't want`)."""
    if tokens[you - 1] in ("can", "could", "are", "were", "have", "should"):
        return _TRANSLATIONS[tokens[you - 1]]
    for token in tokens[you + 1 : you + 6]:
        if token in _TRANSLATIONS:
            return _TRANSLATIONS[token]
        if token not in _WORDS["auxiliaries"] and token not in _WORDS["adverbs"] | {"ll", "d"}:
            break
    return ()


def _count_commands(tokens: list[str], found: Witness) -> None:
    opener, commanded = "", False
    for i, token in enumerate(tokens[:-3]):
        opens = token in _SENTENCE_ENDS
        if opens:
            opener, commanded = tokens[i + 1], False
        after_opener = token == "," and opener in _WORDS["openers"]
        continues = commanded and token in (",", "and", "or")
        pleads = token == "," and "please" in (tokens[i + 1], opener)
        if (opens or after_opener or continues or pleads) and (verb := _command(tokens, i + 1)):
            plain = _is_plain(tokens, verb)
            if plain or not after_opener or continues:
                found.commands += 1
                found.opens_with_command |= opens
                found.has_plain_command |= plain
                commanded = True


def _command(tokens: list[str], i: int) -> int:
    """The position of the verb, if a clause that starts here may be an order; else 0."""
    while tokens[i] in _WORDS["adverbs"]:
        i += 1
    if tokens[i] in ("double", "triple", "right", "left", "re") and tokens[i + 1] == "-":
        i += 2
    verb, after = tokens[i : i + 2]
    if verb in ("do", "don"):
        is_question = "you" in tokens[i + 1 : i + 4]
        return i if not is_question and after in ("not", "'", "’", "the", "it") else 0
    if verb in _WORDS["not-commands"] or verb in _WORDS["openers"]:
        return 0
    return i if after not in _WORDS["not-after-command"] and is_known(verb, "VERB") else 0


def _is_plain(tokens: list[str], i: int) -> bool:
    verb = tokens[i]
    if tokens[i + 1] in _WORDS["determiners"] or tokens[i - 1] in _WORDS["adverbs"]:
        return True
    return (
        verb in CLASSES["mostly-VERB"] or verb in _WORDS["commands"] or not is_known(verb, "NOUN")
    )
