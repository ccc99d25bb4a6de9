"""TOU, the results file that WESPA rates."""

from scorekeeper.formats.tou.finals import is_final_of
from scorekeeper.formats.tou.reading import read_tou
from scorekeeper.formats.tou.writing import write_finals, write_tou

__all__ = ["is_final_of", "read_tou", "write_finals", "write_tou"]
