"""A dish drawn as SVG from its ingredients, for a recipe that has no photo."""

import hashlib
from functools import cache
from pathlib import Path

from platewise.catalog.profile import Profile


def draw_plate(profile: Profile) -> str:
    hue = hashlib.sha256(profile.recipe.title.encode()).digest()[0]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><path d="M0 0h400v300H0z" '
        f'fill="hsl({hue} 30% 75%)"/><circle cx="200" cy="150" r="130" fill="#fff"/></svg>'
    )


@cache
def drawing_version() -> str:
    """Changes with the way that plates are drawn, so that browsers drop the ones they kept."""
    sources = sorted(path for path in Path(__file__).parent.iterdir() if path.is_file())
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:4]
