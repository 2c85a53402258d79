"""Dougal's second method: translate plainly, and replace what attention shows to be the term.

The thesis puts in a fixed form; here the term is inflected and its neighbours made to agree.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..injection.injector import Injector
from ..injection.locators import AttentionLocator
from ..method import Draft, Method
from ..sentences import Sentence

if TYPE_CHECKING:
    from ..decoder import Decoder


class Attention(Method):
    name = "attention"

    def translate(self, decoder: "Decoder", sentences: Sequence[Sentence]) -> list[Draft]:
        injector = Injector(locator=AttentionLocator(decoder.engine))
        return decoder.inject(sentences, decoder.plain(sentences), injector)


METHOD = Attention()
