"""English-to-Spanish machine translation that obeys a termbase and keeps the grammar right."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .corpus.errors import InputError
    from .terms.termbase import Termbase
    from .translation.injection.injector import Injector
    from .translation.translator import Translator

__version__ = "0.1.0"
__all__ = ["Injector", "InputError", "Termbase", "Translator"]

# Loaded on first use, so that importing one folder does not load the libraries of the others.
_HOMES = {
    "Injector": ".translation.injection.injector",
    "InputError": ".corpus.errors",
    "Termbase": ".terms.termbase",
    "Translator": ".translation.translator",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)
