"""MicroPython for each emulated controller. Without it a chip test fails: it never skips."""

import os
from pathlib import Path

import pytest

import real_images

BUILD = Path(__file__).parents[2] / "build"


@pytest.fixture(scope="session")
def micropython():
    """For the Pico."""
    path = Path(os.environ.get("MICROPYTHON_UF2") or BUILD / "micropython-pico.uf2")
    if not path.is_file():
        pytest.fail(f"{path} is missing: run `make micropython`, or set MICROPYTHON_UF2")
    return path


@pytest.fixture(scope="session")
def micropython_w():
    return real_images.path("pico-w")


@pytest.fixture(scope="session")
def micropython_2():
    path = BUILD / "micropython-pico2.uf2"
    if not path.is_file():
        pytest.fail(f"{path} is missing: run `make micropython-pico2`")
    return path
