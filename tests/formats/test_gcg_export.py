"""What strict readers ask of a log. `python -m tests.benchmarks exports_in_magpie` asks one of them."""

import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.game.entries import Note, Pass
from scorekeeper.game.record import WordList
from scorekeeper.game.replay import replay
from scorekeeper.rules.loading import preset
from tests.eventful import eventful
from tests.playing import small_box, typed

HEAD = "#player1 ann Ann\n#player2 bo Bo\n"


def exported(game):
    return write_gcg(game, replay(game)).splitlines()


def events(game):
    return [" ".join(line.split()) for line in exported(game) if line.startswith(">")]


def logged(*lines, rules="english"):
    return read_gcg(HEAD + "\n".join(lines), preset(rules))


def read_back(game):
    text = "\n".join(exported(game))
    return read_gcg(text, declared_rules(text))


def notes(state):
    return [*state.notes, *(note for turn in state.turns for note in turn.notes)]


@given(st.sampled_from(["wespa", "naspa", "german-tournament", "english-super", "norwegian"]), st.integers(0, 10**6))
def test_racks_hold_no_invented_tile_and_are_whole_once_the_bag_is_empty(name, seed):
    rules = preset(name)
    lines, held = eventful(rules, seed)
    state = replay(game := typed(rules, *lines))
    back = replay(read_back(game))
    assert (back.totals, back.board, back.findings) == (state.totals, state.board, [])
    assert Counter(notes(state)) <= Counter(notes(back))
    bag = rules.bag_size - 14
    for play, true_rack in zip([turn for turn in back.turns if turn.laid and not turn.withdrawn], held, strict=True):
        assert Counter(play.rack) <= Counter(true_rack)
        assert bag > 0 or sorted(play.rack) == sorted(true_rack)
        bag -= len(play.laid)


def test_the_last_racks_follow_from_later_plays_and_the_leftovers():
    box = small_box("wespa", "CATSDOGQIXEEEE")
    game = typed(box, "8G CAT", "pass", "8G CATS", "J8 SO", "challenge valid", "K9 EEE", "end")
    assert events(game) == [
        ">P1: ACEEEST 8G CAT +10 10",
        ">P2: DEGIOQX - +0 0",
        ">P1: EEES 8G ...S +6 16",
        ">P2: DEGIOQX J8 .O +2 2",
        ">P2: DEGIQX (challenge) +5 7",
        ">P1: EEE K9 EEE +8 24",
        ">P1: (DEGIQX) +48 72",
    ]


def test_points_lost_come_last_and_points_gained_follow_a_play_that_stands():
    lines = ["8G CAT", "overtime P1 0:30", "challenge valid", "8G CATS", "adjust P1 +3 late", "adjust P1 -4 phone"]
    assert events(typed("wespa", *lines, "adjust P2 +1 too")) == [
        ">P1: ACT 8G CAT +10 10",
        ">P1: (challenge) +8 18",
        ">P2: S 8G ...S +6 6",
        ">P2: (challenge) +1 7",
        ">P1: (time) -14 4",
    ]


def test_an_unknown_rack_is_never_written_as_letters():
    game = logged(">ann: UNKNOWN 8G CAT +10 10", ">bo: UNKNOWN - +0 0", ">ann: UNKNOWN -2 +0 10", ">bo: 8G ...S +6 6")
    assert events(game)[1:3] == [">Bo: S - +0 0", ">Ann: EE -EE +0 10"]


def test_unseen_tiles_are_placeholders_that_a_note_names():
    game = typed("english", "8G CAT", "pass", "exchange 3")
    assert exported(game)[-4:] == [
        ">P2: E - +0 0",
        "#note Placeholders on the rack, for tiles that were not seen: E",
        ">P1: EEE -EEE +0 10",
        "#note The exchanged tiles were only counted. Those shown are placeholders. ¶ "
        "Placeholders on the rack, for tiles that were not seen: EEE",
    ]


def test_placeholders_do_not_come_back_as_tiles():
    game = logged(">ann: QV -3 +0 0", "#note slow", ">bo: - +0 0", ">ann: ABC -2 +0 0")
    assert events(game) == [">Ann: QVE -QVE +0 0", ">Bo: E - +0 0", ">Ann: ABC -AB +0 0"]
    back = replay(read_back(game))
    assert [(turn.rack, turn.tiles, turn.notes) for turn in back.turns] == [
        (turn.rack, turn.tiles, turn.notes) for turn in replay(game).turns
    ]
    assert [back.turns[index].entry.count for index in (0, 2)] == [3, 2] and back.findings == []


@given(st.sampled_from(["wespa", "german-tournament"]), st.integers(0, 10**6))
def test_with_exchanges_by_count_every_turn_has_a_rack_that_the_box_allows(name, seed):
    lines, _held = eventful(preset(name), seed, counted=True)
    game = typed(name, *lines)
    assert not [line for line in events(game) if re.match(r">\S+ (-|\S+ -[0-9]+ \+0)", line)]
    # Without the notes, a reader takes the placeholders for real tiles.
    text = "\n".join(line for line in exported(game) if not line.startswith("#note"))
    assert replay(read_gcg(text, preset(name))).findings == []


def test_a_recorded_rack_that_the_board_contradicts_gives_way():
    game = logged(">ann: ZOO 8G ZOO +24 24", ">bo: SZ 8G ...S +13 13", ">ann: ABCDEFGH 9G A +11 35")
    assert [line.split()[1] for line in events(game)] == ["ZOO", "S", "A"]


def test_whoever_moved_first_is_player_1():
    lines = exported(logged(">bo: ACT 8G CAT +10 10", "#rack1 XY"))
    assert lines[1:3] == ["#player1 Bo Bo", "#player2 Ann Ann"] and lines[-1] == "#rack2 XY"


@given(st.lists(st.text("ab #>:¶↵\n", min_size=1), max_size=3), st.booleans())
def test_notes_take_one_line_a_turn_and_come_back_as_they_were(texts, before_play):
    written = [Note("\n".join(f"x{line}x" for line in text.split("\n"))) for text in texts]
    game = typed("english", "8G CAT")
    game = replace(game, log=(*written, *game.log) if before_play else (*game.log, *written))
    state, back = replay(game), replay(read_back(game))
    assert (back.notes, back.turns[0].notes) == (state.notes, state.turns[0].notes)
    assert sum(line.startswith("#note") for line in exported(game)) == bool(texts and not before_play)


def test_no_pragma_or_turn_can_be_found_inside_a_note():
    note = exported(typed("english", "8G CAT", "note slip #3, #title and >P2: S 8G ...S +6 6"))[-1]
    assert "slip #3" in note and "#title" not in note and ">P2: " not in note


def test_unusual_pragmas_follow_a_note_and_come_back():
    game = logged("#hall Kiel", ">ann: ACT 8G CAT +10 10", "#rack1 AB", "#rack2 CD", "#incomplete")
    assert exported(game)[-5:] == [
        "#note The original log also says:",
        "#hall Kiel",
        "#incomplete",
        "#rack1\tAB",
        "#rack2 CD",
    ]
    assert sorted(read_back(game).pragmas) == sorted(game.pragmas) and notes(replay(read_back(game))) == []
    assert [line for line in exported(game.plus(Pass())) if line.startswith(("#rack", "#incomplete"))] == []


@pytest.mark.parametrize(
    ("rules", "word_list", "pragmas"),
    [
        ("wespa", "csw24", ["#lexicon CSW24"]),
        ("english", "en", []),
        ("english", "CSW24-club", []),
        ("english", "DSW25", []),
        ("dutch", "DSW25", ["#lexicon DSW25", "#tile-distribution dutch"]),
        ("english-super", "en", ["#tile-distribution english_super", "#board-layout SuperCrosswordGame"]),
    ],
)
def test_only_lists_and_boards_that_other_programs_know_are_named(rules, word_list, pragmas):
    assert exported(replace(typed(rules), word_list=WordList(word_list, "")))[3:] == pragmas
