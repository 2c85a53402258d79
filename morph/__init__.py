"""Inflection, gender, agreement, case and tagging."""
