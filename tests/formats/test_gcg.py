import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scorekeeper.audit.findings import audited
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.game.replay import replay
from scorekeeper.rules.loading import preset
from tests.dealer import deal
from tests.playing import small_box, typed

HEAD = "#player1 ann Ann Lee\n#player2 bo Bo\n"
STRICT = re.compile(r"#[a-z0-9-]+ .*|>\S+: (\S+ (\d+[A-U]|[A-U]\d+) \S+|\S* (-\S*|\(\S+\))) [+-]\d+ -?\d+")


def audit(lines, rules="english", head=HEAD):
    return audited(read_gcg(head + "\n".join(lines), preset(rules)))


def found(game):
    return [(finding.kind, finding.line) for finding in game.findings]


@pytest.mark.parametrize(
    "line",
    [
        ">bo: SEEDLMN 8G ...S +6 6",
        ">bo: S 8G CATS +6 6",
        ">bo: 8G catS +6 6",
        ">bo: UNKNOWN 8g (CAT)S +6 6",
        ">bo:   S   8G  ...S   6   6  ",
        ">bo: S 8G ...S +6",
        ">bo: S 8G ...S +6 6 AS, IS",
        ">bo: S 8G ...S +6 6#note late",
        ">BO: S 8G ...S +6 6\r",
        ">bo: S\t8G\t...S\t+6\t6",
    ],
)
def test_dialects_of_a_play(line):
    game = audit([">ann: ACT 8G CAT +10 10", line])
    assert (game.state.totals, game.findings) == ([10, 6], [])


def test_every_kind_of_event_is_scored_by_the_lines_it_has():
    game = audit(
        [
            ">bo: ACT 8G CAT +10 10",
            ">bo: (challenge) +5 15",
            ">ann: X 8G ...X +13 13",
            ">ann: X -- -13 0",
            ">bo: QV -QV",
            ">ann: ABC -2 +0 0",
            ">bo: A -A 15",
            ">bo: A - +0 15",
            ">ann: A (time) -10 -10",
            ">bo: (QI) +22 37",
        ]
    )
    assert (game.state.totals, game.findings, game.state.finished) == ([-10, 37], [], True)
    assert game.game.players == ("Ann Lee", "Bo")


def test_going_out_counts_once_if_the_log_also_deducts():
    game = audit([">ann: ACT 8G CAT +10 10", ">ann: (QI) +11 21", ">bo: QI (QI) +-11 -11"])
    assert (game.state.totals, game.findings) == ([21, -11], [])


def test_one_miscount_gives_one_finding_and_the_logs_totals_stay_official():
    game = audit([">ann: 8G CAT +12 12", ">bo: 8G ...S +6 7", ">ann: 8F S.... +7 19", ">bo: 9H TO +8 15"])
    assert found(game) == [("score", 3), ("addition", 4)]
    assert (list(game.state.official), game.state.totals) == ([19, 15], [17, 14])


def test_taking_back_a_misscored_play_is_no_second_miscount():
    assert found(audit([">ann: 8G CTA +12 12", ">ann: -- -12 0"])) == [("score", 3)]


def test_rack_faults_are_findings():
    assert found(audit([">ann: DEFGHIJ 8G CAT +10 10", ">bo: ABCDEFGS 8G ...S +6 6"])) == [("rack", 3), ("rack", 4)]


def test_notes_run_on_and_unknown_pragmas_are_kept():
    game = audit(["#note before", "#hall Kiel", ">ann: 8G CAT +10 10", "#note one", "goes on", "> quoted", "#note two"])
    assert (game.state.notes, game.state.turns[0].notes) == (("before",), ("one\ngoes on\n> quoted", "two"))
    assert "#hall Kiel" in write_gcg(game.game, game.state)


def test_lettered_rows_swap_the_directions():
    assert list(audit(["#orientation lettered-rows", ">ann: H8 AT +4 4"]).state.board) == [808, 809]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (">ann: ÖL 8H ÖL +20 20", "no tile Ö"),
        (">ann: 8H .T +4 4", "H8 is empty"),
        (">ann: what", "cannot be read"),
        (">cy: 8H AT +4 4", "not named"),
        ("ann: AT 8H AT +4 4", "start with >"),
        (">ann: -- -4 0", "last turn"),
    ],
)
def test_an_unreadable_line_is_named(line, said):
    with pytest.raises(ScorekeeperError, match=f"line 3: .*{said}"):
        audit([line])


@given(
    st.sampled_from(["english", "naspa", "german-8", "spanish", "russian", "catalan", "english-super"]),
    st.integers(0, 10**6),
)
def test_a_game_survives_export_and_import(name, seed):
    dealt = deal(preset(name), seed)
    game = typed(name, "note первая, schön", *dealt.lines)
    text = write_gcg(game, replay(game))
    assert [line for line in text.splitlines() if not STRICT.fullmatch(line)] == []
    back = audited(read_gcg(text, declared_rules(text)))
    assert (back.state.totals, back.findings, back.state.board) == (dealt.totals, [], replay(game).board)
    assert back.state.notes == ("первая, schön",) and back.state.finished


@pytest.mark.parametrize("rules", ["naspa", "wespa", "german-tournament"])
def test_rulings_survive_export(rules):
    lines = [
        "H8 AT 5",
        "challenge valid",
        "exchange 2",
        "H8 ATZ",
        "challenge invalid",
        "overtime P1 0:10",
        "adjust P2 +3 why",
    ]
    state = replay(game := typed(rules, *lines))
    text = write_gcg(game, state)
    assert all(map(STRICT.fullmatch, text.splitlines())) and "Announced as 5" in text
    assert replay(read_gcg(text, preset(rules))).totals == state.totals


def test_several_words_in_a_turn_are_refused_with_a_pointer_to_json():
    game = typed("slovodel", "З6 ДОМ", "6З ДАР, К6 РОК")
    with pytest.raises(ScorekeeperError, match="JSON"):
        write_gcg(game, replay(game))


def test_the_tiles_t_i_m_e_are_not_overtime():
    assert audit([">ann: 8G CAT +10 10", ">ann: (TIME) +12 22"]).state.totals == [22, 0]
    assert [turn.kind for turn in audit([">bo: EIMT (TIME) -6", ">ann: ABC (TIME) -10"]).state.turns] == [
        "leftovers",
        "overtime",
    ]


@pytest.mark.parametrize("ending", [(), ("end",)])
def test_a_game_without_leftovers_comes_back_finished_or_open_as_it_was(ending):
    state = replay(game := typed("slovodel", "З8 ДОМ", *ending))
    back = replay(read_gcg(write_gcg(game, state), preset("slovodel")))
    assert (back.finished, back.turns[0].notes) == (bool(ending), ())


@pytest.mark.parametrize(
    ("lexicon", "rules"),
    [
        ("DSW25", "dutch"),
        ("FILE2017", "spanish"),
        ("FISE2", "spanish"),
        ("D25WL04", "german"),
        ("RD29", "german"),
        ("Deutsch", "german"),
        ("ods5", "french"),
        ("FRA24", "french"),
        ("NSF23", "norwegian"),
        ("OSPS49", "polish"),
        ("DISC2", "catalan"),
        ("NSWL20", "english"),
        ("Frank", "english"),
    ],
)
def test_the_word_list_names_the_tiles(lexicon, rules):
    assert declared_rules(f"{HEAD}#lexicon {lexicon}\n").name == rules


def test_a_dutch_log_is_scored_with_dutch_tiles():
    text = HEAD + "#lexicon\tDSW25\n>ann: KO 8G KO +8 8\n"
    assert replay(read_gcg(text, declared_rules(text))).totals == [(3 + 1) * 2, 0]


@pytest.mark.parametrize("pragmas", ["#lexicon SLV26", "#lexicon DISC2\n#board-layout SuperCrosswordGame"])
def test_tiles_that_have_no_preset_are_not_taken_for_others(pragmas):
    with pytest.raises(ScorekeeperError, match="is for the tiles"):
        declared_rules(HEAD + pragmas)


@pytest.mark.parametrize(
    ("pragma", "square", "premium"), [("", "8D", "D8"), ("#orientation lettered-rows", "H4", "H4")]
)
def test_a_log_keeps_its_names_for_the_squares_also_when_stored(club, tmp_path, pragma, square, premium):
    # M on a double letter: (3x2 + 1 + 1 + 1 + 1) x 2.
    log = tmp_path / "a.gcg"
    log.write_text(f"{HEAD}#lexicon RD29\n{pragma}\n>ann: {square} MASSE +14 14\n", encoding="utf-8")
    club("import", log)
    for game in (club.json("audit", log, code=1)[0], club.json("show", 1)):
        message = game["findings"][0]["message"]
        assert f"MASSE at {square}, which scores 20. The premium on {premium} was" in message
        assert game["turns"][0]["square"] == square


def test_the_replays_own_findings_name_squares_as_the_log_does():
    game = audit([">ann: 8G AN +4 4", ">bo: 2A AS +2 2"], rules="german")
    assert any("A on A2 is not joined" in finding.message for finding in game.findings)


def test_unknown_leftovers_are_not_read_as_letters():
    assert audit([">ann: 8G CAT +10 10", ">ann: (UNKNOWN) +8 18"]).findings == []
    game = audited(read_gcg(HEAD + ">ann: 8E RETAINS +64 64\n>ann: (UNKNOWN) +2 66", small_box("wespa", "RETAINS" * 2)))
    assert game.state.totals == [64 + 2 * 7, 0]
