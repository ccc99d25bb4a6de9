"""A table that does not wait: missed words, a late start, a player who leaves, and named entries."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from scorekeeper import ScorekeeperError, new_game
from scorekeeper.audit.findings import audited, examine
from scorekeeper.formats.archive import belongs_to
from scorekeeper.formats.typed.naming import OutOfTurn
from scorekeeper.game.endings import LeftoversNeeded
from scorekeeper.game.entries import Entry, Note
from scorekeeper.game.history import corrections
from scorekeeper.game.record import Game
from scorekeeper.game.replay import replay
from scorekeeper.game.versions import still_to_add
from scorekeeper.game.wording import outcome
from scorekeeper.reports.json_views import game_view
from scorekeeper.rules.loading import read_rules
from tests.playing import played, random_line, refusal, scores, small_box, typed

# CAT is (3+1+1)×2. BAD has no premium. DOGS is 2+1×2+2+1, and makes TO for 1+1×2.
CAT, BAD, DOGS = "8G CAT 10", "H7 BAD 6", "9H DOGS 10"


def marked(state):
    return [turn.number for turn in state.turns if turn.as_written]


def miscounts(state):
    return [(finding.turn, finding.computed) for finding in examine(state) if finding.kind == "score"]


def test_a_play_through_a_missing_word_counts_as_written_until_it_is_filled_in():
    lines = [CAT, "6", "9H DOGS 11"]
    state = played("english", *lines)
    assert (state.totals, marked(state), miscounts(state)) == ([21, 6], [2, 3], [])
    state = played("english", *lines, "fix 2 H7 BAD")
    assert (state.totals, marked(state), miscounts(state)) == ([20, 6], [], [(3, 10)])
    assert (state.turns[1].announced, state.bag) == (6, 100 - 14 - 3 - 2 - 3)
    assert played("english", *lines, "fix 2 H7 BAD", "undo").totals == [21, 6]


def test_the_first_word_can_be_missed():
    assert scores("english", "10", BAD, "fix 1 8G CAT") == [10, 6]


def test_a_play_that_is_not_joined_needs_its_score():
    assert "with its score" in refusal("english", CAT, "6", "1A DOG")
    assert "with its score" in refusal("english", CAT, "6", "QUIZZING")
    assert "one unbroken line" in refusal("english", CAT, "6", "1A DOG, 3A DOG 9")


def test_a_word_that_contradicts_a_later_play_is_refused():
    assert "turn 3 illegal" in refusal("english", CAT, "6", DOGS, "fix 2 H7 BAT")


@pytest.mark.parametrize("line", ["DOGS 10", "9H .OGS 10"])
def test_a_play_without_a_place_is_placed_by_the_fix_and_undone_with_it(line):
    game = new_game("english", "Anna", "Ben")
    for each in (CAT, "6", line):
        game.enter(each)
    assert marked(game.state) == [2, 3]
    assert [turn.number for turn in game.enter("fix 2 H7 BAD").now_checked] == [2, 3]
    assert game.state.turns[2].laid == {909: "O", 910: "G", 911: "S"}
    game.enter("undo")
    assert marked(game.state) == [2, 3]


def test_a_play_that_still_has_no_place_stays_marked():
    state = played("english", CAT, "6", "QUIZZING 99", "fix 2 H7 BAD")
    assert (marked(state), state.totals) == ([3], [109, 6])


def test_placed_plays_merge_into_a_record_with_other_remarks():
    lines = [CAT, "6", "9H .OGS 10"]
    ours = typed("english", "note x", *lines)
    merged = ours.plus(*still_to_add(ours, typed("english", *lines, "fix 2 H7 BAD")))
    assert marked(replay(merged)) == [] and isinstance(merged.log[0], Note)


def test_a_missed_word_is_no_scoreless_turn():
    assert played("english", "pass", "pass", "pass", "10", "pass").stopped is None


def test_an_ending_with_unknown_tiles_asks_for_every_rack():
    box = small_box("english", "CATBDOGSEEEEEEE")
    with pytest.raises(LeftoversNeeded):
        typed(box, CAT, "20", "left P1 EE", "end")
    state = played(box, CAT, "20", "left P1 EE", "left P2 -", "end")
    assert (state.totals, state.ended) == ([8, 22], "went-out")
    assert "at least 76" in refusal("english", CAT, "20", "end")


def test_only_the_announced_score_is_fixed():
    state = played("english", "8G CAT 1", "9", "fix 1 10", "fix 2 6")
    assert [(turn.announced, turn.computed) for turn in state.turns] == [(10, 10), (6, 6)]
    assert scores("english", CAT, "pass", "fix 2 6") == [10, 6]


LATE = ["total P2 30", "setup H7 BAD", "total P1 10", "setup 8G CAT"]


def test_a_position_scores_nothing_and_the_named_player_starts():
    state = played("english", *LATE, f"P2: {DOGS}")
    assert (state.totals, state.to_move, state.bag) == ([10, 40], 0, 100 - 14 - 5 - 3)
    assert played("english", *LATE, "8G CATS").totals == [16, 30]


@pytest.mark.parametrize(
    ("correction", "totals"),
    [("fix 3 8G CATS", [10, 36]), ("insert 3 pass", [20, 30]), ("delete 3", [10, 30]), ("fix 1 35", [10, 45])],
)
def test_corrections_keep_the_starter(correction, totals):
    state = played("english", *LATE, f"P2: {DOGS}", "pass", correction)
    assert (state.totals, state.turns[2].player) == (totals, 1)


def test_a_late_start_is_checked():
    assert "before the first turn" in refusal("english", CAT, "setup H7 BAD")
    assert "before the first turn" in refusal("english", CAT, "total P1 5")
    assert "holds A, not E" in refusal("english", "setup 8G CAT, H7 BED")
    assert "Too many of Z" in refusal("english", "setup 8G ZZ")
    assert "not joined" in refusal("english", "setup 8G CAT 1A DOG", "pass")
    assert played("english", CAT, "insert 1 total P2 5").totals == [10, 5]


def test_a_player_who_leaves_is_passed_over_and_cannot_win():
    state = played("english", CAT, "leave P1", "pass", "pass", "pass", players=3)
    assert [turn.player for turn in state.turns[2:]] == [1, 2, 1]
    assert state.bag == 100 - 14 - 3
    state = played("english", CAT, "P1: leave", "end")
    assert (state.totals, outcome(state)) == ([10, 0], "P2 wins (everybody else left).")
    assert "has left" in refusal("english", "leave P1", "P1: pass", players=3)


def test_a_short_rack_is_refilled_from_the_tiles_of_a_player_who_left():
    box = small_box("english", "CATBD" + "E" * 16)
    state = played(box, CAT, "leave P3", "pass", "H7 BAD", players=3)
    assert (state.rack_sizes, state.bag) == ([7, 7, 0], 2)


def test_whoever_left_has_no_leftovers():
    lines = [CAT, "leave P3", *["pass"] * 4, "left P1 AAAAAAA", "left P2 EEEEEEE", "end"]
    assert played("english", *lines, players=3).totals == [3, -7, 0]


def test_a_turn_out_of_order_offers_the_passes_between():
    game = new_game("english", "Anna Lee", "Rest", "Note")
    with pytest.raises(OutOfTurn) as asked:
        game.enter(f"Note: {CAT}")
    assert asked.value.lines == ["Anna Lee: pass", "Rest: pass", f"Note: {CAT}"] and not game.game.log
    for line in [*asked.value.lines, "note: Anna: late", "lee: 6", "rest: pass", "adjust Anna +1 why: so"]:
        game.enter(line)
    assert (game.totals, game.state.turns[2].notes) == ([7, 0, 10], ("Anna: late",))
    assert "Turn 1 is that of P1" in refusal("english", CAT, "fix 1 P2: pass")


def test_an_earlier_play_is_challenged_off_unless_it_was_built_on():
    lines = ["8G CATS", "G7 ACE", "J8 SO", "challenge ACE invalid"]
    state = played("english", *lines)
    assert (state.totals, len(state.board), state.bag, state.to_move) == ([14, 0], 5, 100 - 14 - 5, 1)
    assert played("english", *lines, "delete 3").totals == [12, 0]
    assert "turn 2 uses its tiles" in refusal("english", *lines[:3], "challenge CATS invalid")
    assert "did not make" in refusal("naspa", *lines)
    assert "upheld" in refusal("english", *lines[:3], "challenge ACE valid", "challenge ACE valid")


@pytest.mark.parametrize("line", ["6З ДОКТОР", "exchange 7"])
def test_the_count_of_the_bag_never_refuses_a_turn_in_slovodel(line):
    rules = read_rules('extends = "slovodel"\ntotal_tiles = 14', "short")
    for opening in ("З6 ДОМОВОД", "З6 ДОМО"):
        state = played(rules, opening, "pass", line)
        assert [(finding.turn, finding.kind) for finding in state.findings] == [(3, "rack")]
    assert "lays 8 tiles" in refusal(rules, "З6 ДОМОВОДЫ")


def test_lookup_is_for_home_rules():
    assert new_game("english", "Anna", "Ben").lookup("cat, zzq") == {"CAT": True, "ZZQ": False}
    with pytest.raises(ScorekeeperError, match="tournament"):
        new_game("naspa", "Anna", "Ben", lexicon="en").enter("lookup CAT")


PLAYS = [CAT, BAD, DOGS, "K9 SUN", "11K NET", "M11 TO"]


@pytest.mark.parametrize("seed", range(20))
def test_words_filled_in_in_any_order_give_the_game_as_it_was_played(seed):
    chance, whole = Random(seed), played("english", *PLAYS)
    missed = chance.sample(range(len(PLAYS)), chance.randint(1, 4))
    said = [" ".join(play.split()[:2]) for play in PLAYS]
    lines = [f"{'' if n in missed else said[n]} {turn.computed}" for n, turn in enumerate(whole.turns)]
    waiting = played("english", *lines)
    assert (waiting.totals, miscounts(waiting)) == (whole.totals, []) and waiting.bag >= whole.bag
    state = played("english", *lines, *(f"fix {n + 1} {said[n]}" for n in missed))
    assert (state.totals, state.board, state.bag, examine(state)) == (whole.totals, whole.board, whole.bag, [])


@pytest.mark.parametrize("seed", range(30))
def test_any_entries_replay_store_and_undo(seed):
    chance = Random(seed)
    game = new_game(chance.choice(["english", "naspa"]), "P1", "P2", "P3")
    for _step in range(40):
        name, turn = chance.choice(game.game.players), chance.randint(1, len(game.state.turns) + 1)
        play = chance.choice(PLAYS)
        word = play.split()[1]
        lines = ["12", f"{word} 7", f"fix {turn} {play}", f"fix {turn} 9", f"{name}: {play}", f"leave {name}"]
        lines += [f"total {name} 50", "setup 8G CAT", f"challenge {word} invalid", f"insert {turn} 5"]
        before = game.state
        with suppress(ScorekeeperError):
            answer = game.enter(chance.choice([chance.choice(lines), random_line(chance, before, PLAYS)]))
            assert belongs_to(game.game, answer.entry) and game.state == replay(game.game)
        assert game.state.to_move not in game.state.departed
    log = msgspec.json.decode(msgspec.json.encode(game.game.log), type=tuple[Entry, ...])
    stored = Game(game.game.rules, game.game.players, log)
    assert [player.computed for player in game_view(audited(stored)).players] == game.totals
    assert all(text for _time, text in corrections(stored))
    with suppress(ScorekeeperError):
        while True:
            game.enter("undo")
    assert (game.state.turns, game.board, game.state.bag) == ([], {}, 100 - 21)
