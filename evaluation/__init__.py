"""Scores text against references. It loads no model."""
