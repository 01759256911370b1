"""The addresses of a recipe and its picture. Templates get `recipe_url` and `picture_url`."""

import re
from typing import Annotated
from urllib.parse import quote

from fastapi import Depends, Path
from jinja2 import pass_context
from jinja2.runtime import Context

from platewise.app.kitchen import Kitchen
from platewise.app.pictures import picture_version
from platewise.web.plates import drawing_version
from platewise.web.rendering import templates

_ESCAPES = {"~": "~7E", "/": "~2F", ".": "~2E"}
_UNESCAPED = {escape: character for character, escape in _ESCAPES.items()}


def segment_of(recipe_id: str) -> str:
    """Proxies and browsers take a slash or a dot for part of the path even when it is percent-encoded."""
    return quote(re.sub(r"[~/]|^\.", lambda found: _ESCAPES[found[0]], recipe_id), safe="")


def recipe_url(recipe_id: str) -> str:
    return f"/recipes/{segment_of(recipe_id)}"


@pass_context
def picture_url(context: Context, recipe_id: str, large: bool = False) -> str:
    """A page pays for one look-up, however many pictures it shows."""
    request = context["request"]
    if not hasattr(request.state, "picture_version"):
        kitchen = Kitchen(request.app.state.installation, context["account"].household_id)
        request.state.picture_version = picture_version(kitchen) + drawing_version()
    size = "&size=large" if large else ""
    return f"/api{recipe_url(recipe_id)}/picture?v={request.state.picture_version}{size}"


async def _recipe_id(
    recipe_id: Annotated[
        str, Path(description="The recipe's id, with `~7E` for `~`, `~2F` for `/` and `~2E` for a first `.`")
    ],
) -> str:
    return re.sub("|".join(_UNESCAPED), lambda found: _UNESCAPED[found[0]], recipe_id)


#: For a route with `{recipe_id}` in its path.
RecipeId = Annotated[str, Depends(_recipe_id)]

templates.globals.update(recipe_url=recipe_url, picture_url=picture_url)
