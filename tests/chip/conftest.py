import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def micropython():
    """MicroPython for the Pico. Without it a chip test fails: it never skips."""
    built = Path(__file__).parents[2] / "build" / "micropython-pico.uf2"
    path = Path(os.environ.get("MICROPYTHON_UF2") or built)
    if not path.is_file():
        pytest.fail(f"{path} is missing: run `make micropython`, or set MICROPYTHON_UF2")
    return path
