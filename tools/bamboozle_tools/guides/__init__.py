"""The parts of each build guide that follow from the board's definition."""
