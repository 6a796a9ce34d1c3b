"""The games. The first is the one that a reset gives.

A saved round names its game by its place in this list, so add new ones at the end.
"""

from bamboozle.games.bamboozle import Bamboozle
from bamboozle.games.buffalo import Buffalo

GAMES = (Bamboozle, Buffalo)
