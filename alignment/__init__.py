"""Word alignment, as functions over arrays."""
