"""What the benchmarks share."""

import os
from pathlib import Path

DATA = Path(os.environ.get("CONCUERDA_DATA", Path(__file__).parents[2] / "shared" / "data"))
