"""Where the pages can be reached. The laptop's addresses come from its interfaces, and nothing is connected to."""

import re
from ipaddress import ip_address

import ifaddr

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

_THIS_COMPUTER = ("localhost", LOOPBACK, "::1")
_VIRTUAL = re.compile(
    r"docker|veth|virbr|^br-|^u?tun|^tap|^wg|vbox|virtualbox|vmware|vmnet|hyper-v|vpn|tailscale", re.I
)


def own_addresses() -> list[str]:
    """Return this computer's IPv4 addresses on its networks, the likeliest to be the hall's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        for own in adapter.ips:
            if isinstance(own.ip, str) and not ip_address(own.ip).is_loopback:
                address = ip_address(own.ip)
                is_virtual = bool(_VIRTUAL.search(adapter.nice_name))
                is_a_router_s = own.ip.startswith("192.168.")
                found.append((address.is_link_local, is_virtual, not address.is_private, not is_a_router_s, own.ip))
    return [ranked[-1] for ranked in sorted(found)]


class Addresses:
    """The addresses of a server that listens on this `host` and `port`."""

    def __init__(self, host: str, port: int) -> None:
        self.host, self.port = host.lower(), port
        self._known_names = {*_THIS_COMPUTER, self.host}

    @property
    def listens_everywhere(self) -> bool:
        """Whether the server listens on every interface."""
        return self.host in (EVERYWHERE, "::")

    @property
    def reaches_phones(self) -> bool:
        """Whether anybody but this computer can open the pages."""
        return not (self.host in _THIS_COMPUTER or self.host.startswith("127."))

    @property
    def for_the_hall(self) -> list[str]:
        """The addresses that a phone may need, the likeliest first. They change when the laptop changes networks."""
        hosts = (own_addresses() or [LOOPBACK]) if self.listens_everywhere else [self.host]
        return list(map(self._at, hosts))

    @property
    def for_this_computer(self) -> str:
        """An address that stays off the network where it can, so that the director's key is not sent over it."""
        return self._at({EVERYWHERE: LOOPBACK, "::": "::1"}.get(self.host, self.host))

    def _at(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def is_own(self, host_header: str) -> bool:
        """Return whether a request names this server, and not a site whose name was made to point here."""
        name = re.sub(r":[0-9]+$", "", host_header.lower()).strip("[]")
        if name in self._known_names:
            return True
        if self.listens_everywhere:
            # The laptop may have joined the hall's network since the last look.
            self._known_names.update(own_addresses())
        return name in self._known_names
