"""Every parser, fed its own sample: as it is, with harmless changes, and with random damage.

It may refuse a damaged sample, but only in plain words, and it must not refuse them all.
For a long run: pytest tests/formats/test_fuzzing.py --hypothesis-profile thorough
"""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from random import Random
from string import ascii_uppercase, digits
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from scorekeeper.audit.findings import audited
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats import tou, tsh
from scorekeeper.formats.archive import OpenArchive, write_archive
from scorekeeper.formats.gcg.reading import declared_rules, read_gcg
from scorekeeper.formats.gcg.writing import write_gcg
from scorekeeper.formats.spreadsheets.reading import read_spreadsheet
from scorekeeper.formats.spreadsheets.results import read_results
from scorekeeper.formats.spreadsheets.rosters import read_roster
from scorekeeper.formats.spreadsheets.score_sheets import read_score_sheet
from scorekeeper.formats.typed.entries import Position, Request, read_line
from scorekeeper.game.history import corrections
from scorekeeper.game.replay import replay
from scorekeeper.reports.json_views import game_view
from scorekeeper.reports.moves import game_findings, moves_report
from scorekeeper.rules.loading import preset, read_rules
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.history import in_words
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round
from scorekeeper.tournament.ratings import new_ratings
from scorekeeper.tournament.standings import standings
from scorekeeper.words.graphs import read_dawg, read_kwg
from scorekeeper.words.playable_words import Sieve, words_in_text
from tests.conftest import Club
from tests.formats.test_other_programs import DIVISION, RESULTS
from tests.playing import played, small_box, typed
from tests.words.graphs import dawg, kwg

SCRAPS = [*"0129-+?*.,;:#>()[]{}=\"' \n\t\0ßЁİ²٣aAQ", "", "00", "99999", "9" * 5000, "--", "(time)", "true", "null"]
SCRAPS.append("\ud7ff")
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
    *("24", "1A DOG 9", "DOG 9", "8G C.TS 6", "fix 1 12", "fix 2 H7 BAD", "insert 1 7", "challenge CAT invalid"),
    *("setup 8G CAT, H7 BAD", "total P1 40", "leave P2", "P1: leave", "P2: pass", "P1: rack AB", "lookup CAT"),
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
TYPED = "8G CAT 10\n8G CATS\nexchange QV\npass\nfix 2 8G CATs 5\n"
CONFIG = """division a a.t
config event_name = 'Cup'
config max_rounds = 3
config spread_cap{'A'} = [100, 200]
config realm = 'wespa'
config event_date = '2026-03-04'
config tfile_encoding = 'cp1250'
config zero_byes_tie = 1
"""
WORKBOOKS = Path(__file__).parent / "workbooks"
IN_THE_WORKBOOK = [(1, "2026-03-04", [400, 300]), (2, "2026-03-04", [450, 300])]
WORDS = ["AB", "ABC", "CAB"]


def damage(sample, chance, scraps=SCRAPS):
    """The sample, text or bytes, with a misprint, or with a scrap put in or over a few of its characters."""
    if sample and chance.random() < 0.5:
        return misprint(sample, chance)
    start = chance.randint(0, len(sample))
    end = start + chance.choice([0, 1, 1, 2, 9])
    scrap = chance.randbytes(chance.randint(0, 4)) if isinstance(sample, bytes) else chance.choice(scraps)
    return sample[:start] + scrap + sample[end:]


def misprint(sample, chance):
    """Another digit, another capital or one flipped bit. That keeps the syntax, and so gets deep into a parser."""
    if isinstance(sample, bytes):
        index = chance.randrange(len(sample))
        new = bytes([sample[index] ^ (1 << chance.randrange(8))])
    else:
        index = chance.choice([found.start() for found in re.finditer("[0-9A-Z]", sample)] or [0])
        new = chance.choice(digits if sample[index] in digits else ascii_uppercase)
    return sample[:index] + new + sample[index + 1 :]


@st.composite
def damaged(draw, sample, most=4):
    """Up to `most` doses of damage, which may bring in any character."""
    chance = draw(st.randoms(use_true_random=False))
    for _dose in range(draw(st.integers(1, most))):
        sample = damage(sample, chance, draw(st.just(SCRAPS) | st.tuples(st.text(max_size=3))))
    return sample


def windows_line_ends(text):
    return text.replace("\n", "\r\n")


def blank_lines(text):
    return "\n" + text.replace("\n", "\n\n")


def padding(text):
    return text.replace("\n", " \t\n")


def indentation(text):
    return "  " + text.replace("\n", "\n  ")


def in_capitals(*words):
    def capitals(text):
        for word in words:
            assert word in text
            text = text.replace(word, word.upper())
        return text

    return capitals


def padded_cells(text):
    return text.replace(",", " , ").replace(";", " ; ")


LAYOUT = (windows_line_ends, blank_lines, padding, indentation)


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
        lambda: tsh.write_folder(event, Path("config.tsh")),
        lambda: tou.write_tou(event, date.min),
        lambda: pair_round(event, PairingOptions()),
    ):
        with suppress(ScorekeeperError):
            use()


def saved(name, text):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return Path(name)


def turns_of(game):
    use_game(game)
    return [(game.players[turn.player], turn.announced, turn.computed) for turn in replay(game).turns]


def records_of(tournament):
    use_tournament(tournament)
    event = play_through(tournament)
    records = {standing.name: (standing.wins, standing.spread) for standing in standings(event)}
    return event.settings.name, event.settings.rounds, records


def from_typed(text):
    game = typed("english")
    for line in text.split("\n"):
        game = with_line(game, line)
    return turns_of(game)


def with_line(game, line):
    entry = read_line(line, Position(game, replay(game)))
    if entry is None or isinstance(entry, Request):
        return game
    longer = game.plus(entry)
    replay(longer)
    return longer


def from_gcg(text):
    turns = turns_of(read_gcg(text, declared_rules(text)))
    return [(name, announced) for name, announced, _computed in turns], [computed for *_said, computed in turns[:3]]


def from_t(text):
    return records_of(tsh.read_t(text, "a", preset("naspa")))


def from_config(text):
    saved("a.t", DIVISION)
    return records_of(tsh.read_config(saved("config.tsh", text), preset("naspa")))


def from_tou(text):
    return records_of(tou.read_tou(text, "a", preset("wespa")))


def words_of(graph):
    words = sorted(graph)
    assert len(words) == graph.count
    return words


def from_word_list(text):
    return list(Sieve(preset("english").alphabet).playable(words_in_text(text)))


def from_rule_file(text):
    rules = read_rules(text, "club")
    return rules.board.size, rules.values.get("Q"), played(rules, "2B AB").totals


def archive():
    game = typed("naspa", "8G CAT", "exchange QV", "fix 1 8G CAT 9")
    event = tsh.read_t(DIVISION, "a", preset("naspa"))
    write_archive(out := io.BytesIO(), [replace(game, id="g")], [replace(event, id="t")])
    return out.getvalue().decode()


# The damage goes into the logs, one at a time, since the rule sets would take most of it.
BEFORE_LOGS, TOURNAMENT_LOG, GAME_LOG = archive().split('"log":')
TOURNAMENT_LOG, BETWEEN_LOGS = TOURNAMENT_LOG.split('"games":')


def from_json(tournament_log=TOURNAMENT_LOG, game_log=GAME_LOG):
    read = OpenArchive(f'{BEFORE_LOGS}"log":{tournament_log}"games":{BETWEEN_LOGS}"log":{game_log}'.encode())
    return [records_of(each) for each in read.tournaments], [turns_of(game) for game in read.games()]


def line_breaks_in_json(text):
    return text.replace(',"', ',\r\n\t"')


def imported_into_a_tournament(text):
    if not Path("club.db").exists():
        Club("club.db")("tournament", "new", "T", "--rules", "english", "--rounds", 2)
    return imported(text, "results")


def imported(text, kind):
    """The spreadsheet, once the command line has tried it too."""
    path = saved("sample.csv", text)
    answer = Club("club.db")("import", path, "--rules", "english", "--dry-run", code=None)
    assert answer.code in (0, 2)
    if answer.code == 2:
        raise ScorekeeperError(answer.err)
    return read_spreadsheet(path, preset("english"), [kind]).tables


def from_score_sheet(text):
    return turns_of(read_score_sheet(imported(text, "score sheet")[0], preset("english"), None))


def from_results(text):
    return [(slip.round, slip.names, slip.scores) for slip in read_results(imported(text, "results"))]


def from_roster(text):
    players = read_roster(read_spreadsheet(saved("sample.csv", text), preset("english"), ["roster"]).tables)
    return [(player.name, player.rating) for _line, player in players]


def from_workbook(data):
    Path("sample.xls").write_bytes(data)
    slips = read_results(read_spreadsheet(Path("sample.xls"), preset("english")).tables)
    return [(slip.round, slip.date, slip.scores) for slip in slips]


def from_ods_content(text):
    """The damage goes into the XML, since a zip file's checksums would turn all of it away."""
    with ZipFile(WORKBOOKS / "event.ods") as old, ZipFile(data := io.BytesIO(), "w") as new:
        for name in old.namelist():
            new.writestr(name, text.encode() if name == "content.xml" else old.read(name))
    return from_workbook(data.getvalue())


def ods_content():
    """The sample's XML without its million empty rows, which calamine would fill in after a damaged end tag."""
    with ZipFile(WORKBOOKS / "event.ods") as workbook:
        return re.sub('repeated="[0-9]{4,}"', 'repeated="2"', workbook.read("content.xml").decode())


@dataclass
class Parser:
    """`read` parses, puts the result to use, and sums it up. Of damaged samples it must take `least_share`."""

    read: Callable
    sample: str | bytes
    expected: object
    harmless: tuple[Callable, ...]
    least_share: float = 0.2

    def accepts(self, sample):
        try:
            self.read(sample)
        except ScorekeeperError as error:
            assert str(error)
            return False
        return True


# CAT on the centre is (3+1+1)×2. An S makes it 3+1+1+1, and a blank for the S 3+1+1.
# In DIVISION, Lee beats Roy by 200, Roy has a bye of 50 and a penalty of 10, and Ito forfeits.
RECORDS = {"Lee, Ann": (1, 200), "Roy, Bo": (1, -200 + 50 - 10), "Ito, Cy": (0, -50)}
CAPPED_RECORDS = RECORDS | {"Lee, Ann": (1, 100), "Roy, Bo": (1, -100 + 50 - 10)}
IN_THE_ARCHIVE = [("a", 2, RECORDS)], [[("P1", 9, 10), ("P2", None, 0)]]
ANNOUNCED = list(zip(["Ann", "Bo", "Bo", "Ann", "Bo", "Ann", "Bo", "Ann", "Bo"], [10, 5, -5, 0, 0, 5, -10, 11, -11]))
# Where nearly every character matters, less is left to accept.
TERSE = 0.06
PARSERS = {
    "typed": Parser(
        from_typed,
        TYPED,
        [("P1", 10, 10), ("P2", 5, 5), ("P1", None, 0), ("P2", None, 0)],
        (*LAYOUT, in_capitals("exchange", "pass", "fix")),
        least_share=TERSE,
    ),
    "gcg": Parser(from_gcg, LOG, (ANNOUNCED, [10, 5, -5]), (*LAYOUT, in_capitals("#player", "#note", ">a", "(time)"))),
    "t": Parser(from_t, DIVISION, ("a", 2, RECORDS), LAYOUT),
    "config.tsh": Parser(
        from_config, CONFIG, ("Cup", 3, CAPPED_RECORDS), (*LAYOUT, in_capitals("division a", "config", "max_rounds"))
    ),
    "tou": Parser(
        from_tou,
        RESULTS,
        ("Spring", 2, {"Ann Lee": (2, 405), "Cy Ito": (1, 0), "Bo Roy": (0.5, -405)}),
        (*LAYOUT, lambda text: text.replace("*M", "*m")),
    ),
    "kwg": Parser(
        lambda data: words_of(read_kwg(data, "ABC")),
        kwg(WORDS, "ABC"),
        WORDS,
        (lambda data: data + bytes(4),),
        least_share=TERSE,
    ),
    "dawg": Parser(lambda data: words_of(read_dawg(data)), dawg(WORDS, "ABC"), WORDS, (lambda data: data + bytes(7),)),
    "word list": Parser(from_word_list, "# own\nab a muscle\nabc+\nx1\ncab\n", WORDS, (*LAYOUT, str.upper)),
    # A on the triple word at B2, and B beside it.
    "rule file": Parser(from_rule_file, RULES, (3, 10, [(1 + 3) * 3, 0]), LAYOUT),
    "tournament in json": Parser(
        lambda log: from_json(tournament_log=log), TOURNAMENT_LOG, IN_THE_ARCHIVE, (*LAYOUT, line_breaks_in_json)
    ),
    "game in json": Parser(
        lambda log: from_json(game_log=log), GAME_LOG, IN_THE_ARCHIVE, (*LAYOUT, line_breaks_in_json), least_share=TERSE
    ),
    "score sheet": Parser(
        from_score_sheet,
        "Player,Word,Score,Square\nA,CAT,10,8G\nB,CATS,6\n",
        [("A", 10, 10), ("B", 6, 6)],
        (*LAYOUT, padded_cells, str.upper),
    ),
    "score sheet side by side": Parser(
        from_score_sheet,
        "Ann;Score;Bo;Score\nCAT;10;CATS;6\n",
        [("Ann", 10, 10), ("Bo", 6, 6)],
        (*LAYOUT, padded_cells, in_capitals("Score")),
    ),
    "results": Parser(
        from_results,
        "Round,Player 1,Score 1,Player 2,Score 2\n1,A,410,B,380\n2,B,400,A,399\n",
        [(1, ["A", "B"], [410, 380]), (2, ["B", "A"], [400, 399])],
        (*LAYOUT, padded_cells, str.upper),
    ),
    "results from a form": Parser(
        from_results,
        "Submitted On,Round,Winner,Winners Score,Opponent,Opponents Score\n"
        "7/8/2022 9:35,1,Ann,410,Bo,380,First\n45234.526,Round 2,Bo,50,Bye,0\n",
        [(1, ["Ann", "Bo"], [410, 380]), (2, ["Bo"], None)],
        (*LAYOUT, padded_cells, in_capitals("Winners Score", "Bye", "Round")),
    ),
    "dated results": Parser(
        lambda text: [slip.date for slip in read_results(imported(text, "results"))],
        "Date;Player 1;Score 1;Player 2;Score 2\n15 Feb 2026;Ann;410;Bo;380\n2/22/26 8:16 PM;Bo;400;Ann;399\n",
        ["2026-02-15", "2026-02-22"],
        (*LAYOUT, padded_cells, str.upper),
    ),
    "results side by side": Parser(
        from_results,
        "Round,Player 1,Score 1,Player 2,Score 2,,Name,Score,Name,Score\n1,A,410,B,380,,C,400,D,399\n2,B,400,A,399\n",
        [(1, ["A", "B"], [410, 380]), (2, ["B", "A"], [400, 399]), (1, ["C", "D"], [400, 399])],
        (*LAYOUT, padded_cells, str.upper),
    ),
    "our own results": Parser(
        lambda text: [(slip.names, slip.spread, slip.final) for slip in read_results(imported_into_a_tournament(text))],
        "Tournament,Round,Table,Player 1,Score 1,Player 2,Score 2,Stage,Kind,Spread\n"
        "T,1,1,A,,B,,,forfeit\nT,1,,C,,,,,bye,50\nT,1,,B,,,,,penalty,-10\nT,2,1,B,410,C,380,final\n",
        [(["A", "B"], None, False), (["C"], 50, False), (["B"], -10, False), (["B", "C"], None, True)],
        (*LAYOUT, padded_cells, str.upper),
    ),
    "xls": Parser(
        from_workbook, (WORKBOOKS / "event.xls").read_bytes(), IN_THE_WORKBOOK, (lambda data: data + bytes(512),)
    ),
    "ods": Parser(from_ods_content, ods_content(), IN_THE_WORKBOOK, (windows_line_ends,)),
    "roster": Parser(
        from_roster,
        "Name;Rating\nAnn Lee;1650*\nBo Roy;\nBye;0\nTotal: 2;\n",
        [("Ann Lee", 1650), ("Bo Roy", None)],
        (*LAYOUT, padded_cells, in_capitals("Name", "Rating")),
    ),
}
each_parser = pytest.mark.parametrize("parser", PARSERS.values(), ids=PARSERS)


@each_parser
def test_the_sample_is_read_rightly(parser):
    assert parser.read(parser.sample) == parser.expected


@each_parser
def test_harmless_changes_change_nothing(parser):
    for change in parser.harmless:
        changed = change(parser.sample)
        assert changed != parser.sample
        assert parser.read(changed) == parser.expected, changed


@each_parser
def test_a_fair_share_of_damaged_samples_is_still_used(parser):
    chance = Random(0)
    samples = {damage(parser.sample, chance) for _try in range(150)} - {parser.sample}
    accepted = sum(map(parser.accepts, samples))
    assert accepted >= parser.least_share * len(samples)


@each_parser
@given(data=st.data())
def test_any_damage_is_used_or_refused_in_plain_words(parser, data):
    parser.accepts(data.draw(damaged(parser.sample)))


@given(
    st.sampled_from([preset("naspa"), preset("erudit"), preset("spanish"), small_box("wespa", "A" * 21)]),
    st.integers(2, 3),
    st.lists(
        st.sampled_from(LINES) | st.sampled_from(LINES).flatmap(lambda line: damaged(line, 2)), min_size=5, max_size=25
    ),
)
def test_typed_entries_in_any_order_keep_tiles_and_totals_whole(rules, players, lines):
    game = typed(rules, "pass", players=players)
    for line in lines:
        with suppress(ScorekeeperError):
            game = with_line(game, line)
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
