"""Every parser, fed its own samples with random damage. It may refuse them, but only in plain words.

For a long run: pytest tests/formats/test_fuzzing.py --hypothesis-profile thorough
"""

import io
from contextlib import suppress
from datetime import date
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.audit.findings import audited
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import OpenArchive, write_archive
from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.formats.reports.moves import game_findings, moves_report
from scorekeeper.formats.typed.entries import Position, Request, read_line
from scorekeeper.formats.views import game_view
from scorekeeper.game.history import corrections
from scorekeeper.game.replay import replay
from scorekeeper.rules.loading import preset, read_rules
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.history import in_words
from scorekeeper.tournament.pairing.rounds import Wishes, pair_round
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.standings import standings
from scorekeeper.words.graphs import read_dawg, read_kwg
from tests.conftest import Club
from tests.formats.test_other_programs import DIVISION, RESULTS
from tests.playing import played, small_box, typed
from tests.words.graphs import dawg, kwg

SCRAPS = [
    *"0129-+?*.,;:#>()[]{}=\"' \n\t\0ßЁİ²٣aAQ",
    "",
    "00",
    "99999",
    "9" * 5000,
    "--",
    "(time)",
    "true",
    "null",
    "\ud7ff",
]
LINES = [
    *(
        "8G CAT 10",
        "8G CATS",
        "9H TO",
        "H7 B.D",
        "8G cAT?",
        "CATS 6",
        "8H AAAAAAA",
        "play END 3",
        "З6 ДОМ*",
        "6З ДАР, К6 РОК",
    ),
    *(
        "pass",
        "exchange 2",
        "exchange AA",
        "challenge valid",
        "challenge invalid",
        "challenge CAT valid by P3",
        "rack AB?",
    ),
    *(
        "left P2 -",
        "left P1 AAAAAAA",
        "overtime P1 10:01",
        "adjust P2 -3 x",
        "value A 2",
        "swap З8",
        "allow AA",
        "note x",
    ),
    *(
        "undo",
        "fix 1 8G FAT",
        "fix 2 pass",
        "insert 1 pass",
        "insert 2 challenge valid",
        "delete 1",
        "delete 2",
        "end",
        "end anyway x",
    ),
]
LOG = """#player1 a Ann
#player2 b Bo
#lexicon X
>a: ACT 8G CAT +10 10
#note x
>b: S? 8G (CAT)s +5 5
>b: S? -- -5 0
>a: QV -QV +0 10
>b: A - +0 0
>a: A (challenge) +5 15
>b: A (time) -10 -10
>a: (QI) +11 26
>b: QI (QI) -11 -21
"""
RULES = """extends = "english"
rack = 7
spellings = { "É" = "E" }
[tiles]
Q = { count = 1, value = 10 }
[squares]
B2 = "T"
[board]
rows = ["d.T", ".D.", "q.t"]
letters = "ABC"
colours = { d = "#112233" }
"""


@st.composite
def damaged(draw, sample, most=4):
    text = draw(sample) if isinstance(sample, st.SearchStrategy) else sample
    for _change in range(draw(st.integers(0, most))):
        start = draw(st.integers(0, len(text)))
        scrap = draw(
            st.binary(max_size=4) if isinstance(text, bytes) else st.sampled_from(SCRAPS) | st.text(max_size=3)
        )
        text = text[:start] + scrap + text[start + draw(st.sampled_from([0, 1, 1, 2, 9])) :]
    return text


def use_game(game):
    checked = audited(game)
    assert len(game_view(checked).turns) == len(list(moves_report([checked]).rows))
    list(game_findings(checked)), list(corrections(game))
    with suppress(ScorekeeperError):
        text = write_gcg(game, checked.state)
        assert text.startswith("#character-encoding")


def use_tournament(tournament):
    event = play_through(tournament)
    assert len(standings(event)) == len(event.players)
    new_ratings(event), list(in_words(tournament))
    for use in (
        lambda: tsh.write_naspa(event),
        lambda: tou.write_tou(event, date.min),
        lambda: pair_round(event, Wishes()),
    ):
        with suppress(ScorekeeperError):
            use()


@given(
    st.sampled_from([preset("naspa"), preset("erudit"), preset("spanish"), small_box("wespa", "A" * 21)]),
    st.integers(2, 3),
    st.lists(st.sampled_from(LINES) | damaged(st.sampled_from(LINES), 2), min_size=5, max_size=25),
)
def test_typed_entries(rules, players, lines):
    game = typed(rules, players=players)
    for line in lines:
        with suppress(ScorekeeperError):
            entry = read_line(line, Position(game, replay(game)))
            if entry and not isinstance(entry, Request):
                replay(game.plus(entry))
                game = game.plus(entry)
    state = replay(game)
    assert (
        state.bag + sum(state.rack_sizes) + len(state.board)
        == rules.bag_size
        == sum(state.off_board.values()) + len(state.board)
    )
    assert state.totals == [
        sum(turn.computed for turn in state.turns if turn.player == seat) for seat in range(players)
    ]
    use_game(game)


@given(damaged(LOG))
def test_gcg(text):
    with suppress(ScorekeeperError):
        use_game(read_gcg(text, declared_rules(text)))


@given(damaged(DIVISION))
def test_tsh_divisions(text):
    with suppress(ScorekeeperError):
        use_tournament(tsh.read_t(text, "a", preset("naspa")))


@given(damaged("division a a.t\nconfig event_name = 'x'\nconfig max_rounds = 3\nconfig spread_cap{'A'} = [100, 200]\n"))
def test_tsh_config(text):
    Path("a.t").write_text(DIVISION, encoding="utf-8")
    Path("config.tsh").write_text(text, encoding="utf-8")
    with suppress(ScorekeeperError):
        use_tournament(tsh.read_config(Path("config.tsh"), preset("naspa")))


@given(damaged(RESULTS))
def test_tou(text):
    with suppress(ScorekeeperError):
        use_tournament(tou.read_tou(text, "a", preset("wespa")))


@given(damaged(kwg(["AB", "ABC", "CAB"], "ABC")), damaged(dawg(["AB", "ABC", "CAB"], "ABC")))
def test_word_graphs(one, other):
    for read in (lambda: read_kwg(one, "ABC"), lambda: read_dawg(other)):
        with suppress(ScorekeeperError):
            assert len(list(graph := read())) == graph.count


@given(damaged(RULES))
def test_rule_files(text):
    with suppress(ScorekeeperError):
        assert played(read_rules(text, "club"), "2B AB").board


def archive():
    game = typed("naspa", "8G CAT", "challenge valid", "exchange QV", "fix 1 8G CAT 9", "overtime P1 1:00", "left P1 Q")
    event = tsh.read_t(DIVISION, "a", preset("naspa"))
    write_archive(out := io.BytesIO(), [replace(game, id="g")], [replace(event, id="t")])
    return out.getvalue().decode()


@given(st.data())
def test_json(data):
    # The damage goes into the logs, since the rule sets would take most of it.
    parts = archive().split('"log":')
    index = data.draw(st.integers(1, 2))
    parts[index] = data.draw(damaged(parts[index][:900], 2)) + parts[index][900:]
    with suppress(ScorekeeperError):
        read = OpenArchive('"log":'.join(parts).encode())
        use_game(next(read.games())), use_tournament(read.tournaments[0])


@given(
    damaged(
        st.sampled_from(
            [
                "Player,Word,Score,Square\nA,CAT,10,8G\nB,CATS,6\n",
                "Ann;Score;Bo;Score\nCAT;10;-;0\n",
                "Round,Player 1,Score 1,Player 2,Score 2\n1,A,4,B,3\n",
            ]
        )
    )
)
def test_tables(text):
    Path("table.csv").write_text(text, encoding="utf-8")
    assert Club("club.db")("import", "table.csv", "--dry-run", code=None).code in (0, 2)
