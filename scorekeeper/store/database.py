"""A club's database: an SQLite file that is upgraded to the current format when it is opened."""

from typing import TYPE_CHECKING

from scorekeeper.store.sqlite_file import SqliteFile

if TYPE_CHECKING:
    import sqlite_utils


class Database(SqliteFile):
    """The one file with all games, tournaments and word lists."""

    def _upgrade_tables(self, writer: "sqlite_utils.Database") -> None:
        # Imported here, because most commands find the file up to date and must start quickly.
        from scorekeeper.store import summaries, verify
        from scorekeeper.store.migrations import migrations

        migrations.apply(writer)
        verify.rebuild_cache(self, summaries.uncached_games(self))


class NoDatabase(Database):
    """An always empty database, for work that stores nothing and must not depend on anybody's file."""

    def __init__(self) -> None:
        super().__init__("")

    def _link(self, *, create: bool) -> None:
        return None
