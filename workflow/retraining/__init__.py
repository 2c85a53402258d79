"""Scheduled retraining: what changed, the frozen test sets, the gate, and the record of runs."""
