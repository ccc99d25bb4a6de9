"""Hatchling runs this whenever the package is built or installed, also for editing."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileCatalogues(BuildHookInterface):  # type: ignore[type-arg]
    """Puts the translations into the wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        """By its path, because the project is not importable while it is being built."""
        runpy.run_path(str(Path(self.root, "tools", "compiling.py")))["compile_catalogues"]()
