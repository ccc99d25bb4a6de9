"""tsh's files: a `.t` for each division and a `config.tsh`. NASPA's submission file is `.t` lines under headers."""

from scorekeeper.formats.tsh.folder import encoded_t, write_folder
from scorekeeper.formats.tsh.reading import fields_not_followed, read_config, read_t, settings_not_followed
from scorekeeper.formats.tsh.writing import write_naspa, write_t

__all__ = [
    "encoded_t",
    "fields_not_followed",
    "read_config",
    "read_t",
    "settings_not_followed",
    "write_folder",
    "write_naspa",
    "write_t",
]
