"""The tables of each format version. A released migration is never edited: add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("scorekeeper")

_FIRST_FORMAT = (
    "CREATE TABLE rule_sets (id INTEGER PRIMARY KEY, json TEXT NOT NULL UNIQUE)",
    """CREATE TABLE games (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        rule_set INTEGER NOT NULL REFERENCES rule_sets, json TEXT NOT NULL)""",
    """CREATE TABLE game_entries (
        game INTEGER NOT NULL REFERENCES games, place INTEGER NOT NULL, json TEXT NOT NULL,
        PRIMARY KEY (game, place)) WITHOUT ROWID""",
    """CREATE TABLE tournaments (
        number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE,
        rule_set INTEGER NOT NULL REFERENCES rule_sets, version_of TEXT)""",
    """CREATE TABLE tournament_entries (
        tournament INTEGER NOT NULL REFERENCES tournaments, place INTEGER NOT NULL, json TEXT NOT NULL,
        PRIMARY KEY (tournament, place)) WITHOUT ROWID""",
    "CREATE TABLE tournament_choices (id INTEGER PRIMARY KEY, tournament INTEGER NOT NULL REFERENCES tournaments)",
    """CREATE TABLE word_lists (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, language TEXT NOT NULL, words INTEGER NOT NULL,
        hash TEXT NOT NULL, spellings TEXT NOT NULL, at TEXT NOT NULL, trie BLOB NOT NULL)""",
    """CREATE TABLE club_words (
        id INTEGER PRIMARY KEY, word_list TEXT NOT NULL, word TEXT NOT NULL, valid INTEGER NOT NULL,
        at TEXT NOT NULL)""",
    """CREATE TABLE rulings (
        id INTEGER PRIMARY KEY, at TEXT NOT NULL, word_list TEXT NOT NULL, words TEXT NOT NULL,
        valid INTEGER NOT NULL)""",
    # The rest is cached from the logs.
    """CREATE TABLE game_summaries (
        game INTEGER PRIMARY KEY REFERENCES games, rules TEXT NOT NULL, started TEXT, imported INTEGER NOT NULL,
        turns INTEGER NOT NULL, finished INTEGER NOT NULL, counts INTEGER NOT NULL, version_of TEXT,
        tournament TEXT, round INTEGER)""",
    "CREATE INDEX games_of_a_tournament ON game_summaries (tournament, round)",
    "CREATE INDEX versions_of_a_game ON game_summaries (version_of)",
    """CREATE TABLE game_scores (
        game INTEGER NOT NULL REFERENCES games, seat INTEGER NOT NULL, name TEXT NOT NULL, player INTEGER,
        computed INTEGER NOT NULL, official INTEGER NOT NULL, best_word TEXT, best_points INTEGER,
        full_racks INTEGER NOT NULL, PRIMARY KEY (game, seat)) WITHOUT ROWID""",
    """CREATE TABLE tile_values (
        game INTEGER NOT NULL REFERENCES games, letter TEXT NOT NULL, value INTEGER NOT NULL,
        rules TEXT NOT NULL, tile_set TEXT NOT NULL, at TEXT NOT NULL, PRIMARY KEY (game, letter))""",
    """CREATE TABLE tournament_summaries (
        tournament INTEGER PRIMARY KEY REFERENCES tournaments, name TEXT NOT NULL, lexicon TEXT)""",
)


@migrations()
def first_format(db: Database) -> None:
    for statement in _FIRST_FORMAT:
        db.execute(statement)
    for log in ("game_entries", "tournament_entries"):
        for change in ("UPDATE", "DELETE"):
            db.execute(
                f"CREATE TRIGGER {log}_no_{change.lower()} BEFORE {change} ON {log} "
                "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
            )
