"""What each process of `platewise serve` runs."""

import gc
import logging
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from fastapi import FastAPI

from platewise.app.installation import Installation
from platewise.app.jobs import background_worker
from platewise.app.kitchen import Kitchen
from platewise.app.planning import make_plan
from platewise.errors import PlatewiseError
from platewise.recipes.recipe import Recipe
from platewise.web.application import create_app
from platewise.web.rendering import templates

#: A page gives up the interpreter at each of its queries. By default it then waits 5 ms behind a busy thread.
SWITCH_SECONDS = 0.0005


def served_app() -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("platewise").setLevel(logging.INFO)
    sys.setswitchinterval(SWITCH_SECONDS)
    installation = Installation()
    app = create_app(installation)
    features_lifespan = app.router.lifespan_context
    # Modules and routes last for good, and walking them in each full collection would stall every request.
    gc.freeze()

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        with background_worker(installation):
            threading.Thread(target=_warm_up, args=(installation,), daemon=True).start()
            async with features_lifespan(app):
                yield

    app.router.lifespan_context = lifespan
    return app


def _warm_up(installation: Installation) -> None:
    """Do now what the first visitors would otherwise wait for."""
    kitchen = Kitchen.default(installation)
    with suppress(PlatewiseError):
        make_plan(kitchen)
    for name in templates.list_templates(["html"]):
        templates.get_template(name)
    # Only a line that matches no food builds the index of near matches.
    kitchen.knowledge().analyser.analyse(Recipe("Warming up", ("1 unheard-of thingamajig",)))
