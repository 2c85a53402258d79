"""Web pages and fragments: each run of text with its inline elements is a segment."""

import re
from functools import partial
from html import escape, unescape
from itertools import groupby

import webencodings

from ..errors import InputError
from ..files import StrPath
from .document import Document
from .html_tree import Node, is_inline, parse
from .segments import STAND_IN, Origin, Segment, is_english, wrong_language

_VERBATIM = set("code kbd math pre samp script style svg textarea tt var xmp".split())
_CONTROLS = set("audio button img input meter progress select svg textarea".split())
_ATTRIBUTES = ("alt", "title", "placeholder", "aria-label", "aria-description", "label", "summary")
_BUTTONS = ("button", "reset", "submit")
_DESCRIPTIONS = re.compile(r"(?:og:|twitter:)?(?:description|title)|keywords", re.IGNORECASE)
_ATTRIBUTE = re.compile(r"""([^\s/=>]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""")
_CHARSET = re.compile(
    rb"""<(?:meta|\?xml)\b[^<>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I
)
_ENTITY = re.compile(r"&#?\w+;")
_SPACES = re.compile(r"[ \t\r\n\f]+")
_PARTS = re.compile(f"({STAND_IN.pattern})")
_CHARSET_BYTES = 4096


def read(content: bytes, name: StrPath, locale: str) -> Document:
    declared = _CHARSET.search(content, 0, _CHARSET_BYTES)
    charset = declared[1].decode() if declared else "utf-8"
    try:
        text, encoding = webencodings.decode(content, charset, "strict")
    except (UnicodeError, LookupError) as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        message = f"this is not {charset} text. Save it as UTF-8, and say so in <meta charset>."
        raise InputError(message, name, line) from None
    return Page(text, name, locale, content, encoding.codec_info.name)


class Page(Document):
    """`Page(text)` takes HTML that is already text, and `str(page)` gives it back."""

    bilingual = False

    def __init__(
        self,
        text: str,
        name: StrPath = "HTML",
        locale: str = "es",
        content: bytes | None = None,
        encoding: str = "utf-8",
    ) -> None:
        super().__init__(text.encode(errors="replace") if content is None else content, name)
        self._locale, self._encoding = locale, encoding
        self._root = parse(text, name)
        self._english: list[Node] = []
        self._runs: list[_Run] = []
        self._is_block: dict[Node, bool] = {}
        self._survey(self._root, True)
        self._divide(self._root, True)
        self.segments.sort(key=lambda segment: segment.line)

    def __str__(self) -> str:
        for run in reversed(self._runs):  # A run may hold later ones, as the options of a list.
            run.settle()
        return str(self._root)

    def _serialize(self) -> bytes:
        return self._byte_order_mark()[0] + str(self).encode(self._encoding, "xmlcharrefreplace")

    def _survey(self, node: Node, wanted: bool) -> bool:
        """Adds the attributes to translate. True if the node is a block or holds one."""
        language = node.attributes.get("lang") or node.attributes.get("xml:lang", "")
        if node.name == "html" and language and not is_english(language):
            raise wrong_language("source", language, self.name, node.line)
        if (wanted := _is_wanted(node, wanted)) and (node.name == "html" or language):
            self._english.append(node)
        for name in _attributes_to_translate(node) if wanted else ():
            store = partial(self._store_attribute, node, name)
            source = _collapsed(node.attributes[name])
            self.segments.append(
                Segment(f"{node.name} {name}", node.line, source, "", "empty", store)
            )
        blocks = False
        for inner in () if node.name in _VERBATIM else node.children:
            blocks |= self._survey(inner, wanted)
        self._is_block[node] = not is_inline(node.name) or (blocks and node.name != "select")
        return self._is_block[node]

    def _divide(self, parent: Node, wanted: bool) -> None:
        """Finds the runs among the children of `parent`, and within its blocks."""
        if parent.name in _VERBATIM:
            return
        if wanted and not _is_wanted(parent, wanted):
            self.locked += 1
        wanted = _is_wanted(parent, wanted)
        children: list[Node] = []
        for is_block, group in groupby(parent.children, self._is_block.__getitem__):
            nodes = list(group)
            # Links side by side, as in a menu, are no sentence.
            if wanted and not is_block and any(n.name == "#text" and _has_words(n) for n in nodes):
                before, run, after = _trimmed(nodes)
                children += [*before, self._add_run(parent.name, run), *after]
                nodes = [*before, *self._runs[-1].whole, *after]
            else:
                children += nodes
            for node in nodes:
                self._divide(node, wanted)
        parent.children = children

    def _add_run(self, unit: str, nodes: list[Node]) -> Node:
        run = _Run(nodes)
        self._runs.append(run)
        store = partial(self._store_run, run)
        unit = unit.replace("#root", "text")
        self.segments.append(Segment(unit, run.node.line, run.source, "", "empty", store))
        return run.node

    def _store_run(self, run: "_Run", text: str, _: Origin) -> None:
        self._declare_spanish()
        run.translation = text

    def _store_attribute(self, node: Node, name: str, text: str, _: Origin) -> None:
        self._declare_spanish()
        _set_attribute(node, name, text)

    def _declare_spanish(self) -> None:
        self._changed = True
        while self._english:
            node = self._english.pop()
            for name in [n for n in ("lang", "xml:lang") if n in node.attributes] or ["lang"]:
                _set_attribute(node, name, self._locale)
            if node.name == "html":
                _set_attribute(node, "data-translation", "needs-review")


class _Run:
    """Text and inline elements that read as one. `whole` are those not read as part of it."""

    def __init__(self, nodes: list[Node]) -> None:
        self.whole: list[Node] = []
        self.translation: str | None = None
        self._codes: dict[str, tuple[Node, str]] = {}
        self._entities = {ord("&"): "&amp;", ord("<"): "&lt;"}
        self.source = _collapsed(self._read(nodes))
        first, last = nodes[0].start, nodes[-1].start if nodes[-1].name == "#text" else ""
        before = first[: len(first) - len(first.lstrip(" \t\r\n"))]
        self._margins = before, last[len(last.rstrip(" \t\r\n")) :]
        self.node = Node("#run", nodes[0].line + before.count("\n"), children=nodes)

    def settle(self) -> None:
        """Puts the translation in the tree. Tags are read only now, as their attributes change."""
        if self.translation is not None:
            written = "".join(map(self._written, _PARTS.split(self.translation)))
            self.node.start, self.node.children = written.join(self._margins), []

    def _written(self, part: str) -> str:
        if part not in self._codes:
            return part.translate(self._entities)
        node, side = self._codes[part]
        return getattr(node, side) if side else str(node)

    def _read(self, nodes: list[Node]) -> str:
        parts = []
        for node in nodes:
            if node.name == "#text":
                parts.append(self._text(node))
            elif _is_wanted(node, True) and _has_words(node) and node.name != "select":
                number = len(self._codes) + 1
                self._codes |= {f"<g{number}>": (node, "start"), f"</g{number}>": (node, "end")}
                parts += [f"<g{number}>", self._read(node.children), f"</g{number}>"]
            else:
                self.whole.append(node)
                parts.append(self._lone(node))
        return "".join(parts)

    def _text(self, node: Node) -> str:
        """A character that the source writes as an entity is written so again."""
        for entity in _ENTITY.findall(node.start):
            if len(character := unescape(entity)) == 1 and not character.isalpha():
                self._entities[ord(character)] = entity
        text = unescape(node.start)
        return STAND_IN.sub(lambda m: self._lone(Node("#text", node.line, escape(m[0]))), text)

    def _lone(self, node: Node) -> str:
        stand_in = f"<{'br' if node.name == 'br' else 'x'}{len(self._codes) + 1}/>"
        self._codes[stand_in] = node, ""
        return stand_in


def _is_wanted(node: Node, inherited: bool) -> bool:
    """Whether a node is for translating, given whether its parent is."""
    attributes = node.attributes
    if "notranslate" in attributes.get("class", "").split():
        return False
    if not is_english(attributes.get("lang") or attributes.get("xml:lang") or "en"):
        return False
    return {"no": False, "yes": True, "": True}.get(
        attributes.get("translate", "-").lower(), inherited
    )


def _has_words(node: Node) -> bool:
    if node.name == "#text":
        return any(map(str.isalpha, unescape(node.start)))
    return node.name not in _VERBATIM and any(map(_has_words, node.children))


def _trimmed(nodes: list[Node]) -> tuple[list[Node], list[Node], list[Node]]:
    """Parts a run from the icons, fields and comments at its ends, which are no part of it."""
    inner = [place for place, node in enumerate(nodes) if not _is_aside(node)]
    return nodes[: inner[0]], nodes[inner[0] : inner[-1] + 1], nodes[inner[-1] + 1 :]


def _is_aside(node: Node) -> bool:
    if node.name == "#text":
        return not node.start.strip()
    return node.name in _CONTROLS or not node.children


def _attributes_to_translate(node: Node) -> list[str]:
    attributes, names = node.attributes, list(_ATTRIBUTES)
    if node.name == "input" and attributes.get("type", "").lower() in _BUTTONS:
        names.append("value")
    subject = attributes.get("name") or attributes.get("property", "")
    if node.name == "meta" and _DESCRIPTIONS.fullmatch(subject):
        names.append("content")
    return [name for name in names if any(map(str.isalpha, attributes.get(name, "")))]


def _set_attribute(node: Node, name: str, value: str) -> None:
    written = '="' + escape(value, quote=False).replace('"', "&quot;") + '"'
    tag, after_name = node.start, len(node.name) + 1
    for old in _ATTRIBUTE.finditer(tag, after_name):
        if old[1].lower() == name:
            node.start = tag[: old.end(1)] + written + tag[old.end() :]
            return
    node.start = f"{tag[:after_name]} {name}{written}{tag[after_name:]}"


def _collapsed(text: str) -> str:
    return _SPACES.sub(" ", text).strip(" ")
