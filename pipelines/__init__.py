"""The Beam jobs. No other folder imports Beam."""
