"""Termbases: their files, matching, checking and extraction."""
