"""Reading recipes from a path or a web address, whichever the person gave."""

import re
from collections.abc import Iterator
from pathlib import Path

from platewise.app.installation import Installation
from platewise.formats.reading import read_bytes, read_path
from platewise.formats.records import Record


def read_source(installation: Installation, source: str | Path) -> Iterator[Record]:
    """For the owner's own use, as it reads this machine's files. Give a visitor's address to `read_url`."""
    if (
        isinstance(source, str)
        and re.match(r"(?i)[a-z][a-z0-9+]+://|www\.", source)
        and not Path(source[:200]).exists()
    ):
        return read_url(installation, source)
    return read_path(Path(source))


def read_url(installation: Installation, url: str) -> Iterator[Record]:
    from platewise.app.fetching import fetcher_for
    from platewise.fetch.fetcher import FetchError

    try:
        page = fetcher_for(installation).get(url if "://" in url else f"https://{url.strip()}")
    except FetchError as error:
        raise FetchError(
            f"{error} You can copy the recipe in your browser and paste it in instead."
        ) from None
    yield from read_bytes(page.body, url, page.url)
