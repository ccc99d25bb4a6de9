"""A bracket drawn with characters, for a terminal of 80 columns."""

from rich.cells import cell_len, set_cell_size

from scorekeeper.names import printable
from scorekeeper.reports.brackets import Drawing, Line, Tree

_WIDTH = 79
_JOINT = 3
"""The width of the lines that lead from one stage to the next."""
_ROWS_OF_A_MATCH = 2


def bracket_lines(drawing: Drawing) -> list[str]:
    """The lines of all trees. Trees of the same stages share one heading."""
    lines: list[str] = []
    titles = None
    for tree in drawing.trees:
        alike = [other for other in drawing.trees if other.titles == tree.titles]
        if tree.titles != titles:
            titles, width = tree.titles, _column_width(alike)
            lines += ["", "".join(_fitted(title, width + _JOINT) for title in titles).rstrip()]
        else:
            lines.append("")
        lines += _tree_lines(tree, width)
    return lines


def _column_width(trees: list[Tree]) -> int:
    sides = [side for tree in trees for column in tree.columns for match in column for side in match]
    needed = max(cell_len(_start(side)) + len("* 000") + 1 for side in sides)
    return min(max(needed, *map(cell_len, trees[0].titles)), _WIDTH // len(trees[0].columns) - _JOINT)


def _tree_lines(tree: Tree, width: int) -> list[str]:
    """Draw one tree. The two sides of a match are joined, and lead to the winner's row in the next stage."""
    height = 2 * _ROWS_OF_A_MATCH * len(tree.columns[0]) - 1
    rows = [""] * height
    for stage, column in enumerate(tree.columns):
        cells, reach = [" " * (width + _JOINT)] * height, 2**stage
        for index, sides in enumerate(column):
            if not sides:
                continue
            middle = (4 * index + 2) * reach - 1
            for row in range(middle - reach, middle + reach):
                cells[row] = " " * width + (" ├─" if row == middle and stage + 1 < len(tree.columns) else " │ ")
            cells[middle - reach] = _side(sides[0], width) + " ┐ "
            cells[middle + reach] = _side(sides[1], width) + " ┘ "
        rows = [row + cell for row, cell in zip(rows, cells)]
    return "\n".join(row.rstrip() for row in rows).strip("\n").split("\n")


def _start(side: Line) -> str:
    return f"{side.seed:>2} {printable(side.name)}"


def _side(side: Line, width: int) -> str:
    if not side.name:
        return " " + "." * (width - 1)
    end = f" {side.figure}{'*' if side.has_won else ' '}"
    return _fitted(_start(side), width - len(end)) + end


def _fitted(text: str, width: int) -> str:
    return set_cell_size(text, width) if cell_len(text) <= width else set_cell_size(text, width - 1) + "…"
