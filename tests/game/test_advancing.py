"""A game that is advanced entry by entry is the game that is replayed whole."""

from random import Random

import pytest
from msgspec.structs import replace

from scorekeeper.audit.findings import audited, examine, findings_on
from scorekeeper.errors import ScorekeeperError
from scorekeeper.formats.gcg.reading import read_gcg
from scorekeeper.formats.typed.entries import Position, read_line
from scorekeeper.game import entries
from scorekeeper.game.record import Game
from scorekeeper.game.replay import advance, replay
from scorekeeper.reports.json_views import game_view
from scorekeeper.rules.loading import preset
from tests.dealer import deal
from tests.playing import NAMES, played, random_line, typed

RULES = ("english", "naspa", "wespa", "german-8", "slovodel", "erudit")


def outcome(work, *arguments):
    try:
        return work(*arguments)
    except ScorekeeperError as error:
        return type(error), str(error)


def steps(name, seed):
    """A game of dealt plays among random entries. Gives each state with the game one entry on, legal or not."""
    chance, rules = Random(seed), preset(name)
    players = chance.choice([2, 2, 3, 4])
    plays = deal(rules, seed, players).lines
    game = Game(rules, NAMES[:players])
    state = replay(game)
    for number in range(1, 100):
        try:
            entry = read_line(random_line(chance, state, plays), Position(game, state))
        except ScorekeeperError:
            continue
        if isinstance(entry, entries.OnSheet):
            entry = replace(entry, line=number)
        yield state, game.plus(entry)
        after = outcome(advance, state, game.plus(entry))
        if not isinstance(after, tuple):
            game, state = game.plus(entry), after


@pytest.mark.parametrize("name", RULES)
def test_advancing_gives_what_a_replay_gives_and_changes_no_earlier_state(name):
    kinds, refused = set(), 0
    for seed in range(4):
        earlier = []
        for before, game in steps(name, seed):
            earlier.append((before, repr(before)))
            after = outcome(advance, before, game)
            assert after == outcome(replay, game)
            refused += isinstance(after, tuple)
            kinds.add(type(game.log[-1]))
        assert all(repr(state) == as_it_was for state, as_it_was in earlier)
    assert refused > 10 and len(kinds) > 12


@pytest.mark.parametrize("name", RULES)
def test_the_findings_on_some_turns_are_those_of_the_whole_game(name):
    found = 0
    for seed in range(2):
        chance = Random(seed)
        for state, _game in steps(name, seed):
            every = examine(state)
            for turns in (state.turns[-1:], state.turns[-3:], chance.sample(state.turns, len(state.turns) // 2)):
                numbers = {turn.number for turn in turns}
                expected = [finding for finding in every if finding.turn in numbers]
                assert findings_on(state, turns) == expected
                found += len(expected)
    assert found > 100


def test_a_logs_wrong_total_is_among_the_findings_on_its_turn():
    log = "#player1 a\n#player2 b\n>a: 8G CAT +10 10\n>b: - +0 0\n>a: 8G ...S +6 17"
    state = replay(read_gcg(log, preset("english")))
    assert [(f.kind, f.announced, f.computed) for f in findings_on(state, state.turns[2:])] == [("addition", 17, 16)]
    assert findings_on(state, state.turns[:2]) == []


def test_an_ordinary_entry_replays_no_earlier_turn():
    game = typed("english", "8G CAT", "pass")
    before = replay(game)
    assert advance(before, game.plus(entries.Pass())).turns[0] is before.turns[0]


def test_an_undo_cannot_take_back_an_entry_that_comes_after_it():
    game = typed("english", "8G CAT").plus(entries.Undo(2))
    longer = game.plus(entries.Pass())
    assert advance(replay(game), longer) == replay(longer)
    assert [turn.kind for turn in replay(longer).turns] == ["play", "pass"]


def test_a_note_on_a_play_survives_its_being_challenged_off():
    play = played("wespa", "8G CTA", "note hasty", "challenge invalid").turns[0]
    assert (play.notes, play.withdrawn) == (("hasty",), True)


def test_a_lost_turn_has_none_of_the_tiles_of_the_play_before_it():
    game = typed("naspa", "8G CAT", "challenge valid by P3", "8G CATS", players=3)
    lost = game_view(audited(game)).turns[-1]
    assert (lost.player, lost.kind, list(lost.tiles)) == ("P3", "lost-turn", [])
