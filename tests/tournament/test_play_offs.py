"""Play-offs and cups, from the seeds to the places."""

import json
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random

import openpyxl
import pytest

import scorekeeper
from scorekeeper.tournament.bracket import seed_order
from scorekeeper.tournament.standings import standings
from tests.conftest import Club
from tests.store.test_merging import send
from tests.store.test_three_laptops import merge
from tests.tournament.events import event_of, play_round

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"]


@pytest.fixture
def six(club):
    """After one round, the order is that of NAMES."""
    club.open_event(*NAMES, rules="naspa", rounds=1)
    club("pair", "--system", "manual", "--table", "Ann,Flo", "--table", "Bob,Ed", "--table", "Cy,Di")
    enter(club, "Ann 500 Flo 300", "Bob 450 Ed 300", "Cy 400 Di 300")
    return club


def enter(club, *slips):
    return "".join(club("result", *slip.split()).err for slip in slips)


def tables(club, *command):
    return ["-".join(table["players"]) for table in club.json(*command or ["pair"])["tables"]]


def places(club):
    return [prize["name"] for prize in club.json("prizes") if prize["prize"] == "place"]


def cup(club, *options):
    club("tournament", "new", "Cup", "--rules", "naspa", "--system", "knock-out", *options)
    Path("roster.csv").write_text(
        "Name,Rating\n" + "".join(f"{name},{1900 - 100 * n}\n" for n, name in enumerate(NAMES)), encoding="utf-8"
    )
    club("players", "import", "roster.csv")


def test_the_first_seed_meets_the_last():
    assert [seed + 1 for seed in seed_order(8)] == [1, 8, 4, 5, 2, 7, 3, 6]


def test_a_place_is_awarded_once_its_matches_are_decided(six):
    assert tables(six, "pair", "--play-off", 4, "--third-place") == ["Ann-Di", "Bob-Cy"]
    enter(six, "Ann 380 Di 400", "Bob 420 Cy 400")
    assert [(each["players"], each["match"]) for each in six.json("pair")["tables"]] == [
        (["Bob", "Di"], "The final"),
        (["Ann", "Cy"], "For third place"),
    ]
    assert places(six) == []
    enter(six, "Bob 350 Di 360")
    assert places(six) == ["Di", "Bob"]
    enter(six, "Ann 300 Cy 301")
    assert list(six.records()) == ["Di", "Bob", "Cy", "Ann", "Ed", "Flo"] and six.records()["Ed"] == (0, -150)
    assert "is decided" in six("pair", code=2).err
    assert [row["name"] for row in six.json("standings", "--after-round", 1)] == NAMES


@pytest.mark.parametrize(
    ("slips", "champion"),
    [
        (["Ann 400 Bob 390", "Ann 300 Bob 311"], "Bob"),
        (["Ann 390 Bob 400", "Ann 310 Bob 300"], "Ann"),
        (["Ann 400 Bob 400", "Ann 300 Bob 301"], "Bob"),
    ],
)
def test_a_level_match_goes_to_its_spread_and_then_to_the_higher_seed(six, slips, champion):
    assert tables(six, "pair", "--play-off", 2, "--best-of", 2) == ["Ann-Bob"]
    enter(six, slips[0])
    assert tables(six) == ["Bob-Ann"]
    enter(six, slips[1])
    assert six.json("bracket")[0]["champion"] == champion == places(six)[0]


def test_a_match_ends_when_it_is_decided_and_the_stage_waits_for_the_others(six):
    six("pair", "--play-off", 4, "--best-of", 3)
    enter(six, "Ann 400 Di 300", "Bob 400 Cy 300")
    assert "Semifinal, game 2" in six("pair").out
    enter(six, "Ann 400 Di 300", "Bob 300 Cy 400")
    assert tables(six) == ["Bob-Cy"]
    assert "tables out" in six("pair", code=2).err


def test_who_withdraws_loses_the_match_and_may_be_replaced(six):
    six("pair", "--play-off", 4, "--best-of", 3)
    six("players", "withdraw", "Di")
    assert [match["winner"] for match in six.json("bracket")[0]["matches"]] == ["Ann", None, None]
    six("seat", "Ann", "Ed")
    assert tables(six, "pairings") == ["Ann-Ed", "Bob-Cy"]
    assert "seeds have changed" not in six("standings").err
    six("tournament", "undo")
    assert tables(six, "pairings") == ["Bob-Cy"]


def test_a_beaten_semifinalist_replaces_a_finalist_who_has_left(six):
    six("pair", "--play-off", 4)
    enter(six, "Ann 400 Di 300", "Bob 400 Cy 300")
    six("players", "withdraw", "Bob")
    assert six.json("bracket")[0]["champion"] == "Ann"
    six("seat", "Ann", "Cy")
    assert tables(six) == ["Ann-Cy"]
    enter(six, "Ann 300 Cy 400")
    assert list(six.records())[:4] == ["Cy", "Ann", "Bob", "Di"]


def test_money_waits_for_the_match_that_decides_it(six):
    Path("prizes.csv").write_text("Place,Amount\n1,100\n2,60\n3,30\n", encoding="utf-8")
    six("import", "prizes.csv")
    six("pair", "--play-off", 2)
    with scorekeeper.Club(six.path) as library:
        assert (library.prizes.payout().cents_paid, library.prizes.payout().cents_unawarded) == (3000, 16000)
    enter(six, "Ann 300 Bob 400")
    assert [(each["name"], each["amount"]) for each in six.json("prizes")[:3]] == [
        ("Bob", 100),
        ("Ann", 60),
        ("Cy", 30),
    ]


def test_seeds_change_places(six):
    six("pair", "--play-off", 4)
    six("seat", "Ann", "Cy")
    assert tables(six, "pairings") == ["Ann-Cy", "Bob-Di"]
    enter(six, "Bob 400 Di 300")
    assert "has begun" in six("seat", "Ann", "Di", code=2).err


def test_a_correction_of_the_seeds_says_how_to_pair_again(six):
    six("pair", "--play-off", 2, "--best-of", 3)
    said = enter(six, "Cy 460 Di 300 --round 1")
    assert "Cy in place of Bob" in said and "pair --play-off 2 --best-of 3" in said
    six("unpair")
    assert "no play-off" in six("bracket", code=2).err and six.json("tournament", "list")[0]["rounds"] == 1
    assert tables(six, "pair", "--play-off", 2) == ["Ann-Cy"]


def test_a_correction_of_a_winner_is_said_and_the_final_may_stand(six):
    six("pair", "--play-off", 4)
    enter(six, "Ann 400 Di 300", "Bob 400 Cy 300")
    six("pair")
    enter(six, "Ann 300 Bob 400")
    assert "do not belong in the bracket: Ann – Bob" in enter(six, "Bob 300 Cy 400 --round 2")
    assert "no longer fits" in six("pair", code=2).err and six.json("bracket")[0]["champion"] is None
    six("seat", "Ann", "Bob")
    assert places(six) == ["Bob", "Ann", "Cy"] and not six("standings").err


def test_a_forfeit_outlasts_unpairing_and_nobody_gets_a_bye(six):
    six("pair", "--play-off", 2, "--best-of", 3)
    enter(six, "Ann 400 Bob 300")
    six("pair")
    six("forfeit", "Bob")
    six("unpair")
    six("pair")
    assert six.json("bracket")[0]["champion"] == "Ann"
    assert "no byes" in six("bye", "Ed", code=2).err


@pytest.mark.parametrize(
    "options",
    ["--play-off 7", "--play-off 3 --third-place", "--best-of 3", "--play-off 4 --final 2", "--play-off 4 --bye Ed"],
)
def test_what_cannot_be_a_play_off_changes_nothing(six, options):
    six("pair", *options.split(), code=2)
    assert six.json("pairings")["round"] == 1


def test_the_same_play_off_on_two_laptops_is_one(six):
    send(six, laptop := Club("laptop.db"))
    for each in (six, laptop):
        each("pair", "--play-off", 4)
    for each in (six, laptop):
        each("seat", "Ann", "Cy")
    enter(laptop, "Ann 300 Cy 400")
    assert "CONFLICT" not in send(laptop, six)
    assert [match["winner"] for match in six.json("bracket")[0]["matches"]] == ["Cy", None, None]


@pytest.mark.parametrize("language", ["en", "ru", "de"])
def test_the_results_worksheet_restores_a_play_off(six, language):
    six("pair", "--play-off", 4, "--best-of", 2, "--third-place")
    six("seat", "Ann", "Ed")
    for _game in range(4):
        for table in tables(six, "pairings"):
            one, other = sorted(table.split("-"))
            enter(six, f"{one} 300 {other} 400")
        six("pair", code=None)
    six("--lang", language, "export", "event.xlsx")
    other = Club("other.db")
    other("tournament", "new", "Open", "--rules", "naspa", "--rounds", 1)
    other("import", "event.xlsx")
    assert other.json("bracket") == six.json("bracket") and list(other.records()) == [
        "Ed",
        "Cy",
        "Bob",
        "Ann",
        "Di",
        "Flo",
    ]
    steps = six.json("tournament", "history")
    six("import", "event.xlsx")
    assert six.json("tournament", "history") == steps


def test_a_corrected_import_keeps_the_play_off(six):
    six("export", "event.tou")
    other = Club("other.db")
    other("import", "event.tou", "--rules", "naspa")
    other("pair", "--play-off", 4)
    other("seat", "Ann", "Ed")
    enter(other, "Ann 300 Ed 400")
    before = other.json("bracket")
    Path("event.tou").write_text(
        Path("event.tou").read_text(encoding="utf-8").replace("2500", "2510"), encoding="utf-8"
    )
    other("import", "event.tou", "--rules", "naspa", "--replace")
    assert other.json("bracket") == before and other.records()["Flo"] == (0, -210)


def test_a_cup_reaches_every_file_and_gives_nobody_a_forfeit(club):
    cup(club)
    rounds = []
    for _round in range(3):
        rounds.append(tables(club))
        enter(club, *(table.replace("-", " 400 ") + " 300" for table in rounds[-1]))
    assert rounds == [["Di-Ed", "Cy-Flo"], ["Ann-Di", "Bob-Cy"], ["Ann-Bob"]]
    assert list(club.records()) == NAMES and club.records()["Ann"] == (2, 200)
    for arguments in ("cup.tou", "cup.xlsx", "hall.html", "paper.html --bracket", "cup.t --naspa", "p.html --protocol"):
        club("export", *arguments.split())
    files = [
        Path(name).read_text(encoding="utf-8").splitlines()[3:-1]
        for name in ("cup.tou", "cup-final.tou", "cup-final-2.tou")
    ]
    assert [[len(line.split()) for line in lines] for lines in files] == [[3] * 4, [3] * 4, [3] * 2]
    assert list(openpyxl.load_workbook("cup.xlsx")["Bracket"].values)[-1][-2:] == ("400–300", "Ann")
    assert all("Champion: Ann" in Path(name).read_text(encoding="utf-8") for name in ("hall.html", "paper.html"))


def test_a_large_bracket_fits_the_terminal(club):
    club("tournament", "new", "Cup", "--rules", "naspa", "--system", "knock-out", "--third-place")
    names = [f"Константин Константинопольский {number}" for number in range(37)]
    Path("roster.csv").write_text("\n".join(["Name", *names]), encoding="utf-8")
    club("players", "import", "roster.csv", "--force")
    club("pair")
    assert max(map(len, club("--lang", "de", "bracket").out.splitlines())) < 80


def test_the_odds_follow_the_bracket(six):
    six("pair", "--play-off", 2, "--best-of", 3)
    enter(six, "Ann 400 Bob 300")
    ann, bob, cy, *_others = json.loads(six("odds", "--json").out)
    # Bob has to win two even games.
    assert bob["places"][0] == pytest.approx(0.25, abs=0.01) and ann["places"][2] == 0 and cy["places"] == [0, 0, 1]


def test_the_odds_of_a_cup_are_known_before_it_is_paired(club):
    club("tournament", "new", "Cup", "--rules", "naspa", "--system", "knock-out")
    club("players", "add", "Ann", "Bob", "Cy")
    assert sorted(row["places"][0] for row in club.json("odds")) == pytest.approx([0.25, 0.25, 0.5], abs=0.01)


@pytest.mark.parametrize("seed", range(30))
def test_every_player_ends_within_the_places_that_were_open_to_them(seed):
    chance = Random(seed)
    players, best_of = chance.randint(2, 20), chance.randint(1, 4)
    ratings = chance.sample(range(1000, 2000), players)
    event = event_of(ratings, 1, system="knock-out", best_of=best_of, third_place=seed % 2 == 1)
    promised = []
    while event.under_way:
        event = play_round(event, None, chance)
        rows, open_places = standings(event), event.bracket("A").open_places
        promised += [(row.player, *open_places.get(row.player, (row.rank, row.rank))) for row in rows]
    ranks = {row.player: row.rank for row in standings(event)}
    assert all(best <= ranks[player] <= worst for player, best, worst in promised)
    assert sorted(ranks.values()) == list(range(1, players + 1))
    assert all(outcome.kind == "game" for row in standings(event) for outcome in row.outcomes)
    played = [match for match in event.bracket("A").matches if not (match.is_skipped or match.for_third_place)]
    assert len(played) == players - 1 and all(ranks[match.winner] < ranks[match.loser] for match in played)


def enter_any(club, chance, tables):
    for table in tables:
        scores = {name: chance.randint(300, 500) for name in club.tournaments.event().names(table.players)}
        club.results.enter(scores, round_=table.round)


def mishap(club, chance, names):
    event = club.tournaments.event()
    actions = [
        *[lambda: enter_any(club, chance, [table for table in event.tables if table.is_out])] * 4,
        *[club.rounds.pair] * 4,
        lambda: enter_any(club, chance, chance.sample(event.tables, min(1, len(event.tables)))),
        lambda: chance.choice([club.roster.withdraw, club.roster.rejoin, club.results.forfeit])(chance.choice(names)),
        lambda: club.rounds.seat(*chance.sample(names, 2)),
        lambda: chance.choice([club.rounds.unpair, club.tournaments.undo])() if event.tables else None,
    ]
    with suppress(scorekeeper.ScorekeeperError):
        chance.choice(actions)()


@pytest.mark.parametrize("seed", range(10))
def test_a_cup_with_mishaps_on_two_laptops_can_always_be_finished(seed):
    chance = Random(seed)
    names = [f"P{letter}" for letter in "abcdefghijk"[: chance.randint(6, 11)]]
    with ExitStack() as open_clubs:
        club, laptop = (open_clubs.enter_context(scorekeeper.Club("unused.db").rehearsal()) for _each in range(2))
        club.tournaments.new("Cup", "naspa", system="knock-out", best_of=seed % 3 + 1, third_place=seed % 2 == 0)
        club.roster.add(*names)
        club.rounds.pair()
        merge(club, laptop)
        for _step in range(40):
            if chance.random() < 0.2:
                merge(*chance.sample([club, laptop], 2))
            else:
                mishap(chance.choice([club, laptop]), chance, names)
        merge(laptop, club)
        merge(club, laptop)
        assert club.standings() == laptop.standings()
        for _round in range(40):
            event = club.tournaments.event()
            if (bracket := event.bracket("A")) and bracket.stray_games:
                for table in event.in_round(event.last_paired):
                    if table.slip or table.forfeited:
                        club.results.clear(table.number, round_=table.round)
                club.rounds.unpair()
            elif out := [table for table in event.tables if table.is_out]:
                enter_any(club, chance, out)
            elif event.under_way:
                club.rounds.pair()
        [view] = club.rounds.brackets()
        assert view.champion == club.standings()[0].name
        assert [player.places[0] for player in club.odds()[0].players][:2] == [1, 0]


def test_no_prize_passes_down_while_a_match_decides_who_takes_the_class_prize(six):
    for name, rating in zip(NAMES, (1800, 1700, 1600, 1400, 1300, 1200)):
        six("players", "set", name, "--rating", rating)
    Path("prizes.csv").write_text("Place,Class,Amount\n1,,100\n2,,60\n3,,50\n4,,10\n1,U1500,30\n", encoding="utf-8")
    six("import", "prizes.csv")
    six("pair", "--play-off", 4, "--third-place")
    enter(six, "Ann 400 Di 300", "Bob 400 Cy 300")
    six("pair")
    enter(six, "Ann 400 Bob 300")

    def paid():
        return {each["name"]: each["amount"] for each in six.json("prizes") if each.get("amount")}

    assert paid() == {"Ann": 100, "Bob": 60}
    enter(six, "Di 400 Cy 300")
    assert paid() == {"Ann": 100, "Bob": 60, "Di": 50, "Cy": 10, "Ed": 30}


@pytest.mark.parametrize(("language", "title"), [("de", "3. Platz"), ("ru", "III место")])
def test_a_diploma_names_the_third_place_and_not_the_match_for_it(six, language, title):
    six("--lang", language, "export", "diplomas.html", "--diplomas")
    assert title in Path("diplomas.html").read_text(encoding="utf-8")


def test_the_right_players_take_the_wrong_tables_while_the_others_keep_their_results(club):
    cup(club, "--third-place")
    assert tables(club) == ["Di-Ed", "Cy-Flo"]
    enter(club, "Di 400 Ed 300", "Cy 300 Flo 400")
    assert tables(club) == ["Ann-Di", "Bob-Flo"]
    enter(club, "Ann 400 Di 300")
    assert "scorekeeper seat Bob Cy" in enter(club, "Cy 420 Flo 350 --round 1")
    for paper in ("--protocol", "--prizes"):
        assert "do not belong in the bracket: Bob – Flo" in club("export", "paper.html", paper).out
    club("seat", "Bob", "Cy")
    assert tables(club, "pairings") == ["Ann-Di", "Bob-Cy"] and not club.json("pairings")["byes"]
    enter(club, "Bob 380 Cy 400")
    assert tables(club) == ["Ann-Cy", "Bob-Di"]


def test_a_bracket_says_who_gave_up_a_match(six):
    six("pair", "--play-off", 2, "--best-of", 3)
    enter(six, "Ann 400 Bob 300")
    assert "Gave up" not in six("bracket").out
    six("players", "withdraw", "Ann")
    assert "Champion: Bob · Gave up a match: Ann" in six("bracket").out


def test_a_misspelt_first_name_is_nearest_to_its_owner(club):
    club.open_event("Jan Kern", "Björn Weiß", rules="naspa", rounds=1)
    assert "Nearest: Björn Weiß; Jan Kern" in club("players", "check-in", "Bjoern", code=2).err
