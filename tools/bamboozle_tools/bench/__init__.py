"""Measures the shipped image on the emulated RP2040. docs/figures.md gives the method."""
