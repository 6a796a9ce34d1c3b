"""Each .uf2 file in the folder MICROPYTHON_IMAGES plays the share that every MicroPython plays."""

import os
from pathlib import Path

import pytest

from bamboozle_tools import emulator, image
from emulated import SHARE, cases
from tabletop import assert_plays, case_id

if FOLDER := os.environ.get("MICROPYTHON_IMAGES"):
    FILES = sorted(Path(FOLDER).expanduser().glob("*.[uU][fF]2"))

    def test_the_folder_holds_an_image():
        assert FILES, f"MICROPYTHON_IMAGES: there is no .uf2 file in {FOLDER}"

    @pytest.mark.parametrize(("board", "path"), list(cases(SHARE)), ids=case_id)
    @pytest.mark.parametrize("file", FILES, ids=case_id)
    def test_scenario(file, board, path):
        board, micropython = image.read_for(board, file)
        assert not micropython.holds_files, f"{file} is not plain MicroPython"
        assert_plays(emulator.build(board, file), path)
