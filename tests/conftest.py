import signal

import pytest

from bamboozle_boards import firmware, paths
from tabletop import BOARDS, Table

# A background job ignores Ctrl-C, and would pass that on to the commands that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def make_table():
    """Builds units. When the test ends, none may have raised or broken a rule of a display bus."""
    tables = []

    def make(board, **options):
        tables.append(Table.of(board, **options))
        return tables[-1]

    yield make
    for table in tables:
        # A test that makes the firmware raise takes what it expected out of `console.errors`.
        errors = list(table.chip.console.errors)
        misuses = [fault for fault in table.rig.faults if not fault.raised]
        table.chip.close()
        assert (errors, misuses) == ([], [])


@pytest.fixture(params=BOARDS)
def table(request, make_table):
    return make_table(request.param)


@pytest.fixture
def definition(tmp_path):
    """Writes a copy of a board's definition with some text replaced, and gives its path."""

    def write(board, *replacements):
        text = (paths.BOARDS / board / "board.toml").read_text()
        for old, new in replacements:
            assert old in text
            text = text.replace(old, new)
        path = tmp_path / "mine.toml"
        path.write_text(text)
        return path

    return write


@pytest.fixture
def sabotage(monkeypatch):
    """Replaces text in a firmware module, to show that a check can fail."""
    sound = firmware.sources

    def replace(module, old, new):
        def sources(board):
            found, path = sound(board), f"bamboozle/{module}.py"
            if path not in found:  # it is another chip's file
                return found
            assert old in found[path]
            return {**found, path: found[path].replace(old, new)}

        monkeypatch.setattr(firmware, "sources", sources)

    return replace
