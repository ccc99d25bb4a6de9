"""What the papers say about finals, teams and figures."""

from pathlib import Path

import pytest


def paper(club, kind, *options):
    club("export", "paper.html", f"--{kind}", *options)
    return Path("paper.html").read_text(encoding="utf-8")


@pytest.fixture
def played(club):
    club.open_event("Ann", "Bob", "Cy", "Di", rounds=1)
    club("pair", "--table", "Ann,Bob", "--table", "Cy,Di")
    club("result", "Ann", 400, "Bob", 300)
    club("result", "Cy", 400, "Di", 350)
    return club


def test_a_final_is_called_one_and_prizes_wait_for_it(played):
    played("pair", "--final", 2)
    assert "is not over" in played("prizes").err and "It decided" not in paper(played, "protocol")
    played("result", "Ann", 300, "Cy", 400)
    assert played("prizes").err == ""
    chart, protocol = paper(played, "wall-chart"), paper(played, "protocol")
    assert "<th>Round 1</th><th>The final</th>" in chart
    assert "Standings after the final" in protocol and "It decided places 1–2." in protocol
    assert "It decided" not in paper(played, "protocol", "--round", 1)


def test_a_teams_diploma_names_those_who_did_not_count(played):
    played("tournament", "set", "--team-best", 1)
    for name in ("Ann", "Di"):
        played("players", "set", name, "--team", "Owls")
    assert "Ann; Di" in paper(played, "diplomas")


def test_figures_say_what_they_are(played):
    played("players", "set", "Ann", "--rating", 1400)
    played("players", "set", "Bob", "--rating", 1550)
    played("result", "Cy", 350, "Di", 350, "--round", 1)
    assert "Rating gap: 150 (opponent: Bob)" in paper(played, "diplomas")
    assert "0.5–0.5 ±0" in paper(played, "wall-chart")


def test_a_slip_with_a_score_too_many_names_the_table(played):
    assert "At table 1: Ann; Bob." in played("result", 1, 400, 300, 200, "--round", 1, code=2).err
