"""The RP2350's emulator, with no MicroPython."""

import struct
import subprocess

import pytest

from bamboozle_sim import boards
from bamboozle_sim.emulated import rp2350
from bamboozle_tools import emulator
from made_up_images import RP2350_ARM, uf2

RAM = 0x20000000
ONE_INSTRUCTION = """
import { newChip } from "./mended.js";
const [at, first, second] = process.argv.slice(1).map(Number);
const chip = newChip(), core = chip.armCore0;
chip.writeUint16(at, first);
chip.writeUint16(at + 2, second);
core.regs.pc = at;
core.regs.r[1] = 1002;
core.executeInstruction();
console.log(core.regs.r[3]);
"""


@pytest.mark.parametrize(
    ("at", "first", "second", "r3"),
    [
        pytest.param(RAM, 0xF20F, 0x0310, RAM + 4 + 16, id="addw r3, pc, #16 on a word"),
        pytest.param(RAM + 2, 0xF20F, 0x0310, RAM + 4 + 16, id="addw r3, pc, #16"),
        pytest.param(RAM + 2, 0xF60F, 0x0310, RAM + 4 + 2064, id="addw r3, pc, #2064"),
        pytest.param(RAM + 2, 0xF2AF, 0x0310, RAM + 4 - 16, id="subw r3, pc, #16"),
        pytest.param(RAM + 2, 0xF201, 0x0310, 1002 + 16, id="addw r3, r1, #16"),
        pytest.param(RAM + 2, 0xF20F, 0x8310, 0, id="a branch with the same first half"),
    ],
)
def test_a_wide_add_or_subtract_rounds_only_the_pc_down_to_a_word(at, first, second, r3):
    command = [rp2350.node(), "--input-type=module", "-e", ONE_INSTRUCTION, at, first, second]
    assert int(subprocess.check_output(list(map(str, command)), cwd=rp2350.FOLDER)) == r3


def test_a_builders_file_for_the_w_goes_to_this_emulator(tmp_path):
    # The least in which the emulator finds where exceptions are printed: a push, then the address
    # of the heading.
    code = struct.pack("<HI", 0xB500, 0x10000106) + b"Traceback (most recent call last):\n"
    path = tmp_path / "mine.uf2"
    path.write_bytes(uf2("Raspberry Pi Pico 2 W with RP2350", RP2350_ARM, code=code))
    with emulator.build(boards.load("pico"), path) as rig:
        assert rig.board.controller.name == "pico2-w"
        assert isinstance(rig.processor, rp2350.EmulatedPico2)
