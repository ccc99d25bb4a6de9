"""Tournaments for tests, without a database."""

from msgspec.structs import replace

from scorekeeper.rules.loading import preset
from scorekeeper.tournament.entries import Configure, Join, Pair, Player, Result, Settings, Tournament
from scorekeeper.tournament.event import play_through
from scorekeeper.tournament.pairing.rounds import PairingOptions, pair_round


def event_of(players, rounds=9, rules="naspa", **settings):
    """`players` is a count, or their ratings."""
    ratings = [None] * players if isinstance(players, int) else players
    joined = [Join(number, Player(f"P{number}", rating=rating)) for number, rating in enumerate(ratings)]
    return play_through(Tournament(preset(rules), (Configure(Settings("Open", rounds, **settings)), *joined)))


def plus(event, *entries):
    """The entries are one step, as those of one command are."""
    step = f"{len(event.tournament.log):013}"
    return play_through(event.tournament.plus(*(replace(entry, step=step) for entry in entries)))


def with_round(event, *tables):
    """Each table is scores by player."""
    round_ = event.last_paired + 1
    entries = [
        (Pair(round_, n, tuple(t)), Result(round_, tuple(t), tuple(t.values()))) for n, t in enumerate(tables, 1)
    ]
    return plus(event, *(entry for pair in entries for entry in pair))


def paired(event, system, **options):
    """The tables, and the byes as tables of one."""
    entries = pair_round(event, PairingOptions(system, **options)).entries
    return [entry.players if isinstance(entry, Pair) else (entry.number,) for entry in entries]


def play_round(event, system, chance, **options):
    entries = pair_round(event, PairingOptions(system, **options)).entries
    tables = [entry for entry in entries if isinstance(entry, Pair)]
    return plus(
        event,
        *entries,
        *(Result(t.round, t.players, tuple(chance.randint(300, 500) for _ in t.players)) for t in tables),
    )
