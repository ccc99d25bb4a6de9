"""A real server process on loopback, and plain requests to it."""

import json
import secrets
import subprocess
from http.client import HTTPConnection
from urllib.parse import urlsplit


class Served:
    def __init__(self, command, port=0):
        self.command = command
        self.start(port)

    def start(self, port):
        arguments = [*self.command, "serve", "--json", "--port", str(port)]
        self.process = subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.links = json.loads(self.process.stdout.readline())
        self.port = urlsplit(self.links["public"]).port

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def start_again(self):
        self.start(self.port)

    def __enter__(self):
        return self

    def __exit__(self, *_failure):
        self.kill()

    def ask(self, address, fields=None):
        """The status and the body. With fields it is a post."""
        parts = urlsplit(address)
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        try:
            path = f"{parts.path}?{parts.query}"
            if fields is None:
                connection.request("GET", path)
            else:
                connection.request("POST", path, json.dumps(fields), {"Content-Type": "application/json"})
            answer = connection.getresponse()
            return answer.status, answer.read()
        finally:
            connection.close()


def named(**fields):
    """A request with a name of its own, as a page makes it."""
    return {"request": secrets.token_hex(16), **fields}
