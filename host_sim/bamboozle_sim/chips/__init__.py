"""Pin-level models of the display chips, by the name that a board definition gives."""

from bamboozle_sim.chips.base import DisplayChip
from bamboozle_sim.chips.ht1621 import HT1621
from bamboozle_sim.chips.tm1637 import TM1637

CHIPS: dict[str, type[DisplayChip]] = {"tm1637": TM1637, "ht1621": HT1621}
