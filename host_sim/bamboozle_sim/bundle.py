"""The files that make up the firmware for one board. The simulator and every tool use these."""

from bamboozle_sim import files, pinout
from bamboozle_sim.boards import Board
from bamboozle_sim.chips import CHIPS


def sources(board: Board) -> dict[str, str]:
    """Source text by path on the board, without other boards' ports and drivers."""
    unused = {*pinout.PORTS, *CHIPS} - {board.port, board.display}
    found = {
        path.relative_to(files.FIRMWARE).as_posix(): path.read_text(encoding="utf-8")
        for path in files.FIRMWARE.rglob("*.py")
        if not (path.parent.name == "hal" and path.stem in unused)
    }
    found["bamboozle/board.py"] = board.module_source()
    return dict(sorted(found.items()))
