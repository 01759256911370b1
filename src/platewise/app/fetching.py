"""The installation's way out to the network."""

from platewise.app.installation import Installation
from platewise.fetch.fetcher import Fetcher

#: The setting that lists the local hosts which the owner allows, as "nas.local" or "nas.local:9000".
ALLOWED_HOSTS = "allowed_hosts"


def fetcher_for(installation: Installation) -> Fetcher:
    # The fetcher knows an IPv6 address without its brackets.
    hosts = installation.setting(ALLOWED_HOSTS, ())
    return Fetcher(tuple(host.replace("[", "").replace("]", "") for host in hosts))
