"""The styles and scripts of the pages, which a phone loads only once for each release.

All addresses contain one hash of all the files. A module imports another by a relative address, so after any change
a phone loads the whole set again, and never mixes old modules with new ones.
"""

from functools import cache
from hashlib import sha256
from importlib.resources import files

from flask import Blueprint, Response, abort

routes = Blueprint("assets", __name__)

# Windows takes these from its registry, where a script is often plain text.
_TYPES = {"css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}


@cache
def _contents() -> dict[str, bytes]:
    folders = [files(package) / "static" for package in ("scorekeeper.reports", "scorekeeper.web")]
    return {file.name: file.read_bytes() for folder in folders for file in folder.iterdir()}


@cache
def _version() -> str:
    return sha256(repr(sorted(_contents().items())).encode()).hexdigest()[:12]


def address_of(name: str) -> str:
    """Return the address by which a page links a style, a script or the icon."""
    return f"/static/{_version()}/{name}"


@routes.get("/static/<version>/<name>")
def asset(version: str, name: str) -> Response:
    """Serve a style, a script or the icon. The address of another version is not found, so it is never cached wrong."""
    if version != _version() or name not in _contents():
        abort(404)
    kind = _TYPES[name.rpartition(".")[2]]
    return Response(_contents()[name], mimetype=kind, headers={"Cache-Control": "max-age=31536000, immutable"})
