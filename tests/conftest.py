import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def data():
    """The folder of public corpora and gold sets, which are not part of the repository."""
    folder = Path(os.environ.get("CONCUERDA_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data sets are absent; name their folder in CONCUERDA_DATA")
    return folder


@pytest.fixture(scope="session")
def command():
    """Runs `concuerda` as a user does and returns the finished process."""

    def run(*arguments, stdin="", **options):
        line = [sys.executable, "-P", "-m", "concuerda", *map(str, arguments)]
        return subprocess.run(line, input=stdin, capture_output=True, encoding="utf-8", **options)

    return run
