"""Translating, mending and checking documents, with every tag and variable kept in place."""
