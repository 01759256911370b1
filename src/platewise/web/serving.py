"""What each process of `platewise serve` runs."""

import logging
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI

from platewise.app.installation import Installation
from platewise.app.jobs import background_worker
from platewise.app.kitchen import Kitchen
from platewise.app.people import household
from platewise.app.taste import Taste
from platewise.web.application import create_app


def served_app() -> FastAPI:
    logging.basicConfig(format="%(asctime)s %(message)s")
    logging.getLogger("platewise").setLevel(logging.INFO)
    installation = Installation()

    def warm_up() -> None:
        kitchen = Kitchen.default(installation)
        Taste(kitchen).appetite(household(kitchen))

    app = create_app(installation)
    features_lifespan = app.router.lifespan_context

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        threading.Thread(target=warm_up, daemon=True).start()
        with background_worker(installation):
            async with features_lifespan(app):
                yield

    app.router.lifespan_context = lifespan
    return app
