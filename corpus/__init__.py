"""Tokens, errors and the files that hold text."""
