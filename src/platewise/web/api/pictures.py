"""A recipe's picture: its photo, or else a drawing."""

import asyncio
import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from typing import Annotated, Literal

from fastapi import Query, Response, UploadFile
from fastapi.concurrency import run_in_threadpool

from platewise.app.cookbook import set_photo
from platewise.app.kitchen import Kitchen
from platewise.app.pictures import Picture, find_picture
from platewise.catalog.profile import profile_recipe
from platewise.formats.limits import MB, PICTURE_BYTES
from platewise.formats.pictures import reencode_picture
from platewise.web.plates import draw_plate
from platewise.web.recipe_links import RecipeId
from platewise.web.routing import MyKitchen, api_router, upload

router = api_router("Recipes", "/recipes/{recipe_id}")

#: A photo and the form around it.
PHOTO_FORM_BYTES = PICTURE_BYTES + MB
CARD_SIDE = 640
#: A quick site's photo is shown at once. A slow one's is there next time, and the drawing stands in.
WAIT_FOR_LINK_SECONDS = 0.7
PICTURES_IN_MEMORY = 600

_recent: OrderedDict[bytes, bytes] = OrderedDict()
_recent_lock = threading.Lock()


@router.get(
    "/picture",
    response_class=Response,
    responses={200: {"description": "The picture.", "content": {"image/jpeg": {}, "image/svg+xml": {}}}},
)
async def get_picture(
    kitchen: MyKitchen,
    recipe_id: RecipeId,
    size: Literal["card", "large"] = "card",
    v: Annotated[str, Query(description="With any value, the answer may be cached for a week.")] = "",
) -> Response:
    """The recipe's photo as JPEG, or a plate drawn from its ingredients as SVG."""
    picture = await run_in_threadpool(find_picture, kitchen, recipe_id)
    if picture.coming:
        done, _ = await asyncio.wait([asyncio.wrap_future(picture.coming)], timeout=WAIT_FOR_LINK_SECONDS)
        if done:
            picture = await run_in_threadpool(find_picture, kitchen, recipe_id)
    return Response(
        await run_in_threadpool(_content, kitchen, picture, size),
        media_type="image/jpeg" if picture.photo else "image/svg+xml",
        headers={"cache-control": "private, max-age=604800"} if v and not picture.coming else None,
    )


@router.put("/photo", status_code=204)
@upload(PHOTO_FORM_BYTES)
def put_photo(kitchen: MyKitchen, recipe_id: RecipeId, photo: UploadFile) -> None:
    """JPEG, PNG, WebP, GIF or AVIF of up to 25 MB. Only its pixels are kept, for this household alone."""
    set_photo(kitchen, recipe_id, photo.file.read())


@router.delete("/photo", status_code=204)
def delete_photo(kitchen: MyKitchen, recipe_id: RecipeId) -> None:
    """The household sees the drawn plate from now on."""
    set_photo(kitchen, recipe_id, None)


def _content(kitchen: Kitchen, picture: Picture, size: str) -> bytes:
    if photo := picture.photo:
        return photo if size == "large" else _remembered(photo, lambda: reencode_picture(photo, CARD_SIDE))
    knowledge, stored = kitchen.knowledge(), picture.stored
    return _remembered(
        f"{hash(knowledge)}{stored.document}".encode(),
        lambda: draw_plate(profile_recipe(knowledge.analyser, stored.recipe)).encode(),
    )


def _remembered(source: bytes, make: Callable[[], bytes]) -> bytes:
    """Found by what it is made from, so only a caller who has the source can get the result."""
    name = hashlib.sha256(source).digest()
    content = _recent.get(name) or make()
    with _recent_lock:
        _recent[name] = content
        _recent.move_to_end(name)
        if len(_recent) > PICTURES_IN_MEMORY:
            _recent.popitem(last=False)
    return content
