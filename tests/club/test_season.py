"""The season's table in each of its orders, its champion, and the ratings of a club that has none."""

from pathlib import Path
from random import Random

import pytest

import scorekeeper
from tests.conftest import Club
from tests.store.test_merging import send


def evening(club, name, day, finish, rules="german-8", scores=(500, 400, 350, 300), close=True):
    """Play one round, in which the four players finish in the order given."""
    first, second, third, last = finish.split()
    club("tournament", "new", name, "--rules", rules, "--rounds", 1, "--date", day)
    club("players", "add", *sorted(finish.split()))
    club("pair", "--table", f"{first},{last}", "--table", f"{second},{third}")
    club("result", first, scores[0], last, scores[3])
    if close:
        club("result", second, scores[1], third, scores[2])
        club("tournament", "close")


def table(club, key, *options):
    return [(row["rank"], row["name"], row[key]) for row in club.json("standings", "--ladder", *options)]


@pytest.fixture
def season(club):
    evening(club, "One", "2026-01-10", "Ann Bob Cy Di")
    evening(club, "Two", "2026-02-10", "Bob Ann Di Cy", scores=(510, 410, 360, 310))
    evening(club, "Three", "2026-03-10", "Ed Ann Cy Bob", "slovodel", scores=(320, 240, 230, 200))
    return club


def test_by_share_with_a_least_number_of_games(season):
    assert table(season, "win_share", "--by", "share")[:3] == [(1, "Ann", 1), (1, "Ed", 1), (3, "Bob", 0.6667)]
    ranks = [row[:2] for row in table(season, "games", "--by", "share", "--least-games", 2)]
    assert ranks == [(1, "Ann"), (2, "Bob"), (3, "Di"), (3, "Cy"), (None, "Ed")]


def test_by_average_under_one_rule_set(season):
    rows = table(season, "average", "--by", "average", "--rules", "german-8")
    assert sorted(rows) == [(1, "Ann", 455), (1, "Bob", 455), (3, "Cy", 330), (3, "Di", 330)]
    assert len(table(season, "games", "--rules", "all")) == 5
    season("standings", "--rules", "chess", code=2)
    season("standings", "--by", "share", "--best", 2, code=2)


def test_the_best_events_count(season):
    # The four places of an evening are worth 100, 66.67, 33.33 and 0.
    rows = table(season, "season_points", "--by", "events", "--best", 2)
    assert rows == [(1, "Ann", 166.67), (1, "Bob", 166.67), (3, "Ed", 100), (4, "Cy", 66.67), (5, "Di", 33.33)]
    assert table(season, "season_points", "--by", "events")[0] == (1, "Ann", 233.33)
    assert table(season, "season_points", "--from", "2026-03-01")[0] == (1, "Ed", 100)


def test_equal_ranks_share_their_points_and_an_open_event_gives_none(club):
    evening(club, "One", "2026-01-10", "Ann Bob Cy Di", scores=(400, 410, 310, 300))
    evening(club, "Two", "2026-02-10", "Ed Ann Bob Cy", close=False)
    assert "neither over nor closed: Two" in club("standings", "--by", "events").err
    points = {name: figure for _rank, name, figure in table(club, "season_points")}
    assert points == {"Ann": 83.33, "Bob": 83.33, "Cy": 16.67, "Di": 16.67, "Ed": None}


@pytest.mark.parametrize("by", ["wins", "share", "average", "rating", "events"])
def test_an_evening_that_was_typed_twice_counts_once(club, by):
    evening(club, "One", "2026-01-10", "Ann Bob Cy Di")
    once = club.json("standings", "--by", by)
    evening(other := Club("other.db"), "First evening", "2026-01-10", "Ann Bob Cy Di")
    send(other, club)
    assert club.json("standings", "--by", by) == club.json("standings", "--rules", "german-8") == once


def test_ratings_begin_on_the_first_evening_and_stay_out_of_a_federations_file(club):
    evening(club, "One", "2026-01-10", "Ann Bob Cy Di")
    # A win between equals gains 30 × 0.5 = 15, and the 10 above 5 again. The loser gets 10 / 20 back.
    rows = table(club, "rating", "--by", "rating")
    assert rows == [(1, "Ann", 1525), (1, "Bob", 1525), (3, "Cy", 1486), (3, "Di", 1486)]
    club("tournament", "new", "Two", "--like", "One", "--with-players")
    assert [player["rating"] for player in club.json("players", "list")] == [1525, 1525, 1486, 1486]
    club("pair")
    club("export", "a.t")
    assert "1525" not in Path("a.t").read_text(encoding="utf-8")


def test_the_choice_is_remembered_merged_and_shown_everywhere(season):
    assert "From now on" in season("standings", "--by", "events", "--least-games", 2).err
    season("standings", "--least-games", 3)
    send(season, other := Club("other.db"))
    assert "by season points · games needed: 2" in other("standings").out
    places = [(prize["place"], prize["name"]) for prize in other.json("prizes", "--ladder") if prize["place"]]
    assert places == [(1, "Ann"), (2, "Bob"), (3, "Cy")]
    for name, *options in (["hall.html"], ["table.csv"], ["diplomas.html", "--diplomas", "--ladder"]):
        other("export", name, *options)
        text = Path(name).read_text(encoding="utf-8")
        assert "Season points" in text and "233.3" in text and "None" not in text
    assert "Champion" in text
    other("export", "season.xlsx")
    other("export", "a.json", "--by", "share", code=2)
    other("standings", "--by", "wins")
    send(other, season)
    assert season("standings").out.startswith("Club ladder\n")


def test_the_high_game_is_that_of_the_games_that_count(season):
    def high_games(*options):
        prizes = season.json("prizes", "--ladder", *options)
        return [(each["name"], each["figure"], each["detail"]) for each in prizes if each["prize"] == "high-game"]

    assert high_games() == [("Bob", 510, "Cy")] and high_games("--to", "2026-01-31") == [("Ann", 500, "Di")]
    season("result", "--casual", "--rules", "slovodel", "Di", 330, "Cy", 200)
    assert high_games("--rules", "slovodel") == [("Di", 330, "Cy")]


def test_looking_creates_no_file(club):
    club("standings", "--by", "share")
    assert not club.path.exists()


def test_results_without_rules_count_only_where_no_other_rules_are_played(club):
    club("result", "--casual", "Ann", 300, "Bob", 250)
    club("result", "--casual", "--rules", "slovodel", "Cy", 310, "Di", 260)
    assert "count here although" in club("standings", "--rules", "slovodel").err
    assert len(table(club, "games", "--rules", "slovodel")) == 4
    club("result", "--casual", "--rules", "german-8", "Ed", 400, "Flo", 350)
    assert "left out because they were entered without their rules: 1" in club("standings", "--rules", "slovodel").err
    assert table(club, "games", "--rules", "slovodel") == [(1, "Cy", 1), (2, "Di", 1)]


@pytest.mark.parametrize("seed", range(4))
def test_every_event_gives_fifty_points_a_player_on_average(seed):
    chance, entries = Random(seed), 0
    with scorekeeper.Club("unused.db").rehearsal() as club:
        for month in range(1, 4):
            names = chance.sample(["Ann", "Bob", "Cy", "Di", "Ed", "Flo", "Gus"], chance.randint(3, 7))
            club.tournaments.new(f"Evening {month}", "slovodel", 2, date=f"2026-0{month}-01")
            club.roster.add(*names)
            played = set()
            for _round in range(2):
                for seats in club.rounds.pair("random").pairing.tables:
                    club.results.enter({name: chance.choice([300, 350]) for name in seats.players})
                    played.update(seats.players)
            entries += len(played)
        assert sum(row.season_points for row in club.standings(by="events")) == pytest.approx(50 * entries, abs=0.1)
