"""Enforcing a termbase on a finished translation: locate, inflect, repair."""
