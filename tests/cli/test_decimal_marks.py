"""Fractions are shown with the language's decimal mark, and stored with a point."""

from pathlib import Path

import pytest


@pytest.mark.parametrize(("language", "half"), [("en", "0.5"), ("ru", "0,5"), ("de", "0,5")])
def test_a_tie_is_half_a_win_in_the_terminal_and_on_the_page(club, language, half):
    club.open_event("Anna", "Ben")
    club("pair")
    club("result", 1, 400, 400)
    assert half in club("--lang", language, "standings").out
    club("--lang", language, "export", "page.html")
    assert f">{half}<" in Path("page.html").read_text(encoding="utf-8")
    assert '"wins": 0.5' in club("--lang", language, "standings", "--json").out
