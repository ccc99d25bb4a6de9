"""Writing a `config.tsh` and its `.t` files, in the place of those that are there."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from scorekeeper import limits
from scorekeeper.errors import ScorekeeperError, in_file
from scorekeeper.formats.scorecard_export import (
    Cards,
    Tell,
    cards_of,
    tell_lost_ranking,
    tell_renamed,
    untold,
    with_fixture,
)
from scorekeeper.formats.scorecards import Fixture
from scorekeeper.formats.tsh.config import (
    LATIN_1,
    REALMS,
    UTF_8,
    Config,
    Division,
    codec_of,
    known_realm,
    load_config,
    quoted,
)
from scorekeeper.formats.tsh.settings import CAPS, SWITCHES, day_of, reservation
from scorekeeper.formats.tsh.writing import LineWriter
from scorekeeper.language import _
from scorekeeper.names import printable
from scorekeeper.tournament.ratings import rating_method
from scorekeeper.tournament.state import Event

_BY_POINTS = ("wins", "points", "spread")
# An old line for one of these goes even if none is written in its place.
_OURS = {*CAPS, *SWITCHES, "encoding", "tfile_encoding"}
_HEADING = "# tsh configuration file"


def write_folder(event: Event, path: Path, tell: Tell = untold) -> dict[Path, bytes]:
    """The config at `path` and each division's file. Nothing is written to disk.

    Of a config that is there, the file names stay, and so does whatever is not ours: prizes, pairing rules and the
    like. Raises ScorekeeperError if it cannot be read, if two files would be one, or for a table of more than two.
    """
    old = _config_at(path, event)
    with in_file(path):
        divisions = _divisions(event, old, tell)
    cards = {name: cards_of(event, name) for name in divisions}
    zero_is_half = _needs_zero_to_tie(event, cards.values())
    writer = LineWriter(event, zero_is_half=zero_is_half, byes_tie=event.settings.byes_tie)
    caps = _common_caps(event)
    if caps is None:
        writer.put_caps_in_penalties()
        tell(_("tsh has one spread cap for all divisions. What these caps took off so far is written as penalties."))
    texts = {old.file_of(division): writer.lines(cards[name]) for name, division in divisions.items()}
    writer.tell_changes(tell)
    _tell_lost_ranking(tell, event, cards.values())

    realm = _realm(event, old)
    values = _event_values(event, old, divisions)
    values |= _result_values(event, realm, caps or (), zero_is_half=zero_is_half)
    values |= _reservations(event, divisions, cards)
    if writer.with_gaps:
        values["allow_gaps"] = "1"
    encoding = _declared_encoding(event, old)
    if not _fits("".join(texts.values()), codec_of(encoding) or LATIN_1):
        encoding = "utf8"
    if encoding:
        values["tfile_encoding"] = quoted(encoding)
    codec = codec_of(encoding) or LATIN_1
    config = _encoded_config(_config_text(divisions.values(), values, old), codec)
    return {path: config} | {file: text.encode(codec) for file, text in texts.items()}


def encoded_t(text: str, event: Event, folder: Path, tell: Tell = untold) -> bytes:
    """A `.t` file by itself, as tsh will read it in this folder. Raises Unreadable if the config there is."""
    if text.isascii():
        return text.encode()
    config = _config_at(folder / "config.tsh", event)
    declared = config.value("tfile_encoding") if config.divisions else event.settings.extra.get("tfile_encoding")
    codec = codec_of(declared) or LATIN_1
    if _fits(text, codec):
        return text.encode(codec)
    tell(_("Some names need UTF-8. tsh reads them only with this line in config.tsh: config tfile_encoding = 'utf8'"))
    return text.encode()


def _config_at(path: Path, event: Event) -> Config:
    with in_file(path):
        return load_config(path, event.tournament.rules) if path.is_file() else Config(path)


def _label(division: str) -> str:
    return re.sub(r"\W", "", division) or "A"


def _divisions(event: Event, old: Config, tell: Tell) -> dict[str, Division]:
    """Return the divisions' lines by name. A new division takes no file that the old config gives to another."""
    known = {_label(division.label).upper(): division for division in old.divisions}
    taken = {division.file.lower() for division in old.divisions}
    divisions = {}
    for name in event.divisions:
        label = _label(name)
        file = f"{label.lower()}.t"
        while file in taken:
            file = f"_{file}"
        divisions[name] = known.get(label.upper(), Division(0, label, file))
    files = {str(old.file_of(division).resolve()).lower() for division in divisions.values()}
    if len(files - {str(old.path.resolve()).lower()}) < len(divisions):
        raise ScorekeeperError(_("Two divisions would get the same file name. Rename one."))
    tell_renamed(tell, ((name, each.label) for name, each in divisions.items() if each.label.upper() != name.upper()))
    if dropped := [division.label for division in old.divisions if division not in divisions.values()]:
        names = printable(", ".join(dropped))
        tell(_("These divisions are not in this tournament, and are taken out of the config: {names}", names=names))
    return divisions


def _realm(event: Event, old: Config) -> str | None:
    """Choose the realm, by which tsh picks its rating system. One that a config has named comes first."""
    if named := known_realm(event.settings.extra.get("realm", "")) or old.realm:
        return named
    if old.given("realm"):
        return None
    if rating_method(event) == "german":
        return "deu"
    return "wespa" if event.tournament.rules.name == "wespa" else None


def _needs_zero_to_tie(event: Event, divisions: Iterable[Cards]) -> bool:
    settings = event.settings

    def is_half_without_spread(bye: Fixture) -> bool:
        return bye.bye == "half" and not (settings.byes_tie and (bye.score or 0) > 0)

    return settings.zero_byes == "half" or any(with_fixture(cards, is_half_without_spread) for cards in divisions)


def _common_caps(event: Event) -> tuple[int, ...] | None:
    """Give the spread caps of all divisions, or None if they differ. tsh cannot hold caps that differ."""
    settings = event.settings
    caps = {settings.division_caps.get(name, settings.spread_caps) for name in event.divisions}
    return None if len(caps) > 1 else next(iter(caps), settings.spread_caps)


def _tell_lost_ranking(tell: Tell, event: Event, divisions: Iterable[Cards]) -> None:
    # tsh counts the spread of a bye as points.
    has_byes = any(with_fixture(cards, lambda bye: bye.score) for cards in divisions)
    points_agree = event.settings.byes_score or not has_byes
    orders = [("wins", "spread"), _BY_POINTS] if points_agree else [("wins", "spread")]
    tell_lost_ranking(tell, event, has_caps=True, orders=orders)


def _event_values(event: Event, old: Config, divisions: Mapping[str, Division]) -> dict[str, str]:
    settings = event.settings
    values = {"event_name": quoted(printable(settings.name))}
    if settings.date:
        # The director's own wording may name the last day too.
        wording = old.given("event_date")
        values["event_date"] = quoted(printable(str(wording) if day_of(wording) == settings.date else settings.date))
    values["max_rounds"] = str(event.rounds)
    for name, division in divisions.items():
        if (rounds := event.rounds_of(name)) < event.rounds:
            values[f"max_div_rounds{{{quoted(division.label.upper())}}}"] = str(rounds)
    return values


def _reservations(event: Event, divisions: Mapping[str, Division], cards: Mapping[str, Cards]) -> dict[str, str]:
    values = {}
    for name, division in divisions.items():
        for line, number in enumerate(cards[name], 1):
            if table := event.players[number].fixed_table:
                values[f"reserved{{{quoted(division.label.upper())}}}[{line}]"] = str(table)
    return values


def _result_values(event: Event, realm: str | None, caps: tuple[int, ...], *, zero_is_half: bool) -> dict[str, str]:
    """Give the settings that decide results. A default of the realm that the tournament lacks is switched off."""
    settings = event.settings
    values = {"realm": quoted(realm)} if realm else {}
    values["bye_spread"] = str(event.bye_spread)
    values |= {key: "0" for key in REALMS.get(realm or "", {}) if key in (*CAPS, *SWITCHES)}
    if any(caps):
        # To tsh a 0 is a cap of nothing.
        key = "standings_spread_cap" if settings.cap_includes_penalties else "spread_cap"
        values[key] = str([cap or limits.SCORE for cap in caps])
    switches = {
        "all_byes_tie": settings.byes_tie,
        "zero_byes_tie": zero_is_half,
        "sum_before_spread": settings.tie_breaks[:2] == _BY_POINTS[:2],
    }
    return values | {key: "1" for key, is_on in switches.items() if is_on}


def _declared_encoding(event: Event, old: Config) -> str | None:
    names = (event.settings.extra.get("tfile_encoding"), old.value("tfile_encoding"))
    return next((str(name) for name in names if codec_of(name)), None)


def _fits(text: str, codec: str) -> bool:
    try:
        text.encode(codec)
    except UnicodeEncodeError:
        return False
    return True


def _config_text(divisions: Iterable[Division], values: Mapping[str, str], old: Config) -> str:
    replaced = _OURS | {key.partition("{")[0] for key in values}
    lines = [f"division {division.label} {division.file}" for division in divisions]
    lines += [f"config {key} = {value}" for key, value in values.items()]
    # An old reservation goes by a line number, which may now be somebody else's.
    kept = [line for line in old.lines if line.key not in replaced and not reservation(line)]
    lines += [line.text for line in kept if line.text != _HEADING]
    return "\n".join(lines).rstrip("\n") + "\n"


def _encoded_config(text: str, codec_of_divisions: str) -> bytes:
    """Encode a config. tsh reads Latin-1, or UTF-8 from the second line on if there is a byte order mark."""
    if text.isascii() or (codec_of_divisions == LATIN_1 and _fits(text, LATIN_1)):
        return text.encode(LATIN_1)
    return f"\ufeff{_HEADING}\n{text}".encode(UTF_8)
