"""The HTML report: one file that fetches nothing."""

from .page import write_report

__all__ = ["write_report"]
