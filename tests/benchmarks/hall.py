"""A full hall on loopback, and the exported page of a large event."""

import asyncio
import json
import re
import statistics
import time
from contextlib import closing
from pathlib import Path
from random import Random
from urllib.parse import urlsplit

from msgspec.structs import replace

from scorekeeper import Club, ExportOptions
from scorekeeper.game.decisions import Seating
from scorekeeper.rules.loading import preset
from scorekeeper.store import games, tournaments
from scorekeeper.store.database import Database
from scorekeeper.tournament.entries import Pair
from scorekeeper.web.pages import SECONDS_BETWEEN_POLLS
from tests.benchmarks.events import played
from tests.benchmarks.measuring import once, scorekeeper, timed
from tests.dealer import deal
from tests.playing import typed
from tests.web.serving import Served, named

TABLES, PAGES, TURNS, SECONDS_A_TURN = 100, 300, 12, 5


class Visitor:
    """The server closes the connection after each of these requests."""

    def __init__(self, port, language):
        self.port, self.language = port, language

    async def ask(self, path, fields=None):
        body = b"" if fields is None else json.dumps(fields).encode()
        head = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", f"Host: 127.0.0.1:{self.port}"]
        head += [f"Accept-Language: {self.language}", "Content-Type: application/json", f"Content-Length: {len(body)}"]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write("\r\n".join([*head, "", ""]).encode() + body)
        answer = await reader.read()
        writer.close()
        status, chunks = answer.split(maxsplit=2)[1], answer.partition(b"\r\n\r\n")[2].split(b"\r\n")
        if status == b"202":
            await asyncio.sleep(0.25)
            return await self.ask(path, fields)
        assert status in (b"200", b"204"), (path, answer)
        return json.loads(chunks[1]) if status == b"200" else None


async def follow(visitor, path, delay, changes):
    """As live.js does. It notes when each name that a command gave first reached it."""
    await asyncio.sleep(delay)
    page = path.split("/")[1] or "hall"
    version, names = "", set()
    while True:
        if live := await visitor.ask(f"{path}?version={version}"):
            version = live["version"]
            for name in set(re.findall(r"Renamed\d+", live["parts"].get("panes", ""))) - names:
                names.add(name)
                changes.append((name, time.perf_counter()))
        await asyncio.sleep(SECONDS_BETWEEN_POLLS[f"{page}.html"])


async def record(visitor, path, game, lines, delay, times):
    """Each play is tried first. Every tenth entry is sent twice, as if its answer had been lost."""
    await asyncio.sleep(delay)
    for seen, line in enumerate(lines):
        due = time.perf_counter() + SECONDS_A_TURN
        await visitor.ask(f"{path}/try", {"line": line})
        entry, start = named(game=game, seen=seen, line=line), time.perf_counter()
        await visitor.ask(f"{path}/enter", entry)
        times.append(time.perf_counter() - start)
        if (game + seen) % 10 == 0:
            await visitor.ask(f"{path}/enter", entry)
        await asyncio.sleep(due - time.perf_counter())


async def direct(db, renamed, times):
    """A command every five seconds, each of which changes the screen."""
    for number in range(TURNS - 1):
        await asyncio.sleep(SECONDS_A_TURN - (times[-1] if times else 0))
        start, name = time.perf_counter(), f"Renamed{number}"
        command = scorekeeper(db, "players", "rename", f"P{number}", name)
        process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.DEVNULL)
        assert await process.wait() == 0
        renamed[name] = time.perf_counter()
        times.append(renamed[name] - start)


async def full_hall(server, db, dealt):
    chance, entries, commands, renamed, changes = Random(0), [], [], {}, []

    def visitor():
        return Visitor(server.port, chance.choice(["en", "de", "ru"]))

    tables = [urlsplit(link).path for link in server.links["tables"].values()]
    pages = [urlsplit(server.links["director"]).path, *(f"/player/{number}" for number in range(PAGES // 2))]
    pages += ["/"] * (PAGES - len(pages))
    following = [asyncio.create_task(follow(visitor(), path, 3 * chance.random(), changes)) for path in pages + tables]
    await asyncio.sleep(5)
    await asyncio.gather(
        direct(db, renamed, commands),
        *(
            record(visitor(), path, number, game.lines[:TURNS], SECONDS_A_TURN * chance.random(), entries)
            for number, (path, game) in enumerate(zip(tables, dealt, strict=True), 1)
        ),
    )
    assert not [task.exception() for task in following if task.done()]
    return entries, commands, [moment - renamed[name] for name, moment in changes]


def hall(folder):
    """Round 11 of an event of 200. The tables' own pages follow too, beside the 300 others."""
    path, dealt = folder / "hall.db", [deal(preset("naspa"), seed) for seed in range(TABLES)]
    with closing(Database(path)) as db:
        tournaments.make_current(db, tournaments.add_tournament(db, played(2 * TABLES, 10)))
    once(scorekeeper(path, "tournament", "set", "--rounds", 20))
    with Club(path) as club:
        for table in club.rounds.pair("swiss").pairing.tables:
            club.games.record_table(table.table)
    with Served(scorekeeper(path)) as server:
        entries, commands, delays = asyncio.run(full_hall(server, path, dealt))
        status = Path(f"/proc/{server.process.pid}/status").read_text(encoding="utf-8")
    with Club(path) as club:
        stored = [[turn.computed for turn in club.games.audit(number).state.turns] for number in range(1, TABLES + 1)]
    assert stored == [game.scores[:TURNS] for game in dealt]
    median, most = statistics.median(entries), statistics.quantiles(entries, n=20)[-1]
    megabytes = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
    print(f"{len(entries)} entries, none lost or doubled: median {median * 1000:.0f} ms, 95% in {most * 1000:.0f} ms")
    print(f"slowest {max(entries) * 1000:.0f} ms; {megabytes:.0f} MB; a command: {statistics.median(commands):.1f} s")
    print(f"a change reaches the screens in {statistics.median(delays):.1f} s, the last in {max(delays):.1f} s")


def watch(folder):
    """An event with 2,500 recorded games."""
    path, page, tournament = folder / "watch.db", folder / "event.html", replace(played(200, 25), id="watched")
    made = [typed(tournament.rules, *deal(tournament.rules, seed).lines) for seed in range(100)]
    with closing(Database(path)) as db, db.writing():
        tournaments.make_current(db, tournaments.add_tournament(db, tournament))
        for number, table in enumerate(entry for entry in tournament.log if isinstance(entry, Pair)):
            games.add_game(db, replace(made[number % 100], seating=Seating("watched", table.round, table.players)))
    seconds, megabytes = once(scorekeeper(path, "export", page))
    with Club(path) as club:
        watching, rewrites = club.files.watch(page, ExportOptions(reloads=True)), []
        watching.refresh()
        for spread in range(1, 6):
            once(scorekeeper(path, "penalty", "P0", spread))
            rewrites.append(timed(watching.refresh))
    size, rewrite = page.stat().st_size / 2**20, statistics.median(rewrites)
    print(
        f"event.html: {seconds:.1f} s, {megabytes:.0f} MB of memory, {size:.1f} MB on disk; a rewrite: {rewrite:.2f} s"
    )
