"""The pages' styles and scripts. Each has its content's hash in its address, so a phone loads it just once."""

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
def address_of(name: str) -> str:
    """For a page to link."""
    return f"/static/{name}?{sha256(_contents()[name]).hexdigest()[:8]}"


@routes.get("/static/<name>")
def asset(name: str) -> Response:
    """A style, a script or the icon."""
    if name not in _contents():
        abort(404)
    kind = _TYPES[name.rpartition(".")[2]]
    return Response(_contents()[name], mimetype=kind, headers={"Cache-Control": "max-age=31536000, immutable"})
