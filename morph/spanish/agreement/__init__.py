"""Spanish agreement: which words agree with a noun, whether they do, and making them."""

from .repair import disagreements, make_agree

__all__ = ["disagreements", "make_agree"]
