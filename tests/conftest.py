import os
from pathlib import Path

import pytest
from hypothesis import settings

pytest.register_assert_rewrite("helpers")

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=100)
settings.load_profile("seeded")

# Some tests run the command in another folder.
if os.environ.get("TA_DATA"):
    os.environ["TA_DATA"] = str(Path(os.environ["TA_DATA"]).resolve())


@pytest.fixture(scope="session")
def simplifier():
    from textaccess import Simplifier

    return Simplifier(threads=1)


@pytest.fixture(scope="session")
def disentangler():
    from textaccess import Disentangler

    return Disentangler(threads=1)
