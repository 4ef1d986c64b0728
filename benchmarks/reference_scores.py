"""Every row of the reference scorers' tables. TA_DATA must hold system-outputs/, with expected/ beside it."""

import sys

import pytest
from measuring import ROOT

if __name__ == "__main__":
    sys.exit(pytest.main([str(ROOT / "tests/metrics"), "-k", "test_the_reference_scores", "--verbose"]))
