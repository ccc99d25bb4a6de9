"""Storing a word list that a director owns."""

from collections.abc import Iterable
from pathlib import Path

from scorekeeper import limits
from scorekeeper.club.amending import current_event
from scorekeeper.club.club import Club
from scorekeeper.club.notices import Notice, Progress, counted
from scorekeeper.club.rule_files import Rules, named_rules
from scorekeeper.errors import Remedy, Unreadable, in_file
from scorekeeper.formats.files import read_bytes, read_text
from scorekeeper.language import _
from scorekeeper.names import read_name
from scorekeeper.rules.loading import preset
from scorekeeper.rules.ruleset import RuleSet
from scorekeeper.store.word_lists import add_list
from scorekeeper.words import graphs
from scorekeeper.words.lexicon import packed
from scorekeeper.words.sifting import Sieve, words_in_text


def import_word_list(club: Club, path: Path, name: str | None, rules: Rules | None, progress: Progress) -> list[Notice]:
    """See `Words.add_list`."""
    usual = current_event(club).tournament.rules if club.tournament else preset("english")
    tiles = named_rules(rules) if rules else usual
    sieve = Sieve(tiles.alphabet)
    with in_file(path):
        words, count = _words_in(path, tiles)
        playable = list(sieve.playable(counted(words, count, _("Reading"), progress)))
        _check_fit(sieve, tiles, tiles_named=rules is not None)
    trie = packed(playable)
    added = add_list(club.db, read_name(name or path.stem), tiles.words.language, trie, tiles.alphabet.spellings)
    notices = [Notice("stored", _("The list {name} is added. Words: {count}.", name=added.name, count=len(added)))]
    if sieve.skipped:
        message = _("Skipped, because the tiles cannot spell them: {count}, such as {words}.")
        notices.append(Notice("not-used", message.format(count=sieve.skipped, words=", ".join(sieve.examples))))
    return notices


def _words_in(path: Path, rules: RuleSet) -> tuple[Iterable[str], int]:
    """The words, and about how many they are."""
    if (ending := path.suffix.lower()) in (".kwg", ".dawg"):
        data = read_bytes(path, limits.WORD_LIST_BYTES)
        graph = graphs.read_dawg(data) if ending == ".dawg" else graphs.read_kwg(data, rules.alphabet.letters)
        return graph, graph.count
    text = read_text(path, rules.code_page, limits.WORD_LIST_BYTES)
    return words_in_text(text), text.count("\n") + 1


def _check_fit(sieve: Sieve, rules: RuleSet, *, tiles_named: bool) -> None:
    """Dropping every word with an umlaut would make a list that looks fine and judges wrongly."""
    if not sieve.kept and not sieve.skipped:
        raise Unreadable(_("There are no words in it."))
    strays_allowed = min(10 + sieve.kept // 50, max(1, sieve.kept // 3))
    if not sieve.kept or (sieve.foreign > strays_allowed and not tiles_named):
        message = _("Words such as {words} cannot be played in {rules}.")
        raise Unreadable(message.format(words=", ".join(sieve.examples), rules=rules.name), Remedy("name-rules"))
