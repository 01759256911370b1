"""Which addresses the server may be made to connect to."""

import socket
from collections.abc import Callable, Sequence
from ipaddress import IPv4Address, ip_address, ip_network

#: Gives the addresses of a host, or raises `OSError`.
Resolver = Callable[[str], Sequence[str]]

_NAT64 = ip_network("64:ff9b::/96")
_IPV6_UNICAST = ip_network("2000::/3")
# Python counts parts of these as global, depending on its version: protocol assignments and 6to4 tunnels.
_SPECIAL = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16")]


def system_resolver(host: str) -> list[str]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


def is_public(text: str) -> bool:
    address = ip_address(text)
    if address.version == 6:
        if address.ipv4_mapped or address in _NAT64:
            address = IPv4Address(int(address) & 0xFFFFFFFF)
        elif address not in _IPV6_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in net for net in _SPECIAL)
