"""The configuration, and the stage graph with its cache."""
