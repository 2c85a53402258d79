"""Spanish agreement: which words agree with a noun, whether they do, and making them."""

from .repair import disagreements, link_to_head, make_agree

__all__ = ["disagreements", "link_to_head", "make_agree"]
