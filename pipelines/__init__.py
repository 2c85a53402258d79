"""The Beam jobs. No other folder imports Beam."""

import logging

# Importing Beam warns of missing BigQuery libraries, which no job uses.
logging.getLogger().addFilter(lambda record: "apitools not found" not in str(record.msg))
