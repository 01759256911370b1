"""Putting the web app together."""

import importlib
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.middleware.gzip import GZipMiddleware
from starlette.middleware.sessions import SessionMiddleware
from starlette.types import ASGIApp

from platewise.app.installation import Installation
from platewise.app.web_config import WebConfig
from platewise.web.failures import handle_failures
from platewise.web.features import FEATURES
from platewise.web.middleware import Gate
from platewise.web.openapi import DocumentedApp
from platewise.web.rendering import STATIC
from platewise.web.routing import GuardedRoute


class _App(DocumentedApp):
    def build_middleware_stack(self) -> ASGIApp:
        """Added middleware would not see the answer to an unforeseen error, so the gate goes outside."""
        return Gate(super().build_middleware_stack(), self.state.config)


def create_app(installation: Installation, config: WebConfig | None = None) -> FastAPI:
    app = _App(title="platewise", version=version("platewise"), docs_url=None, redoc_url=None)
    app.state.installation = installation
    app.state.config = config or WebConfig.from_environment()
    for feature in FEATURES:
        router = importlib.import_module(f"platewise.web.{feature}").router
        if router.route_class is not GuardedRoute:
            raise TypeError(f"The router of {feature} has no guard. Make it with page_router or api_router.")
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    handle_failures(app)
    if app.state.config.provider:
        # Holds an OpenID Connect login's state while the visitor is at the provider.
        app.add_middleware(
            SessionMiddleware,
            secret_key=installation.setting("secret"),
            session_cookie="platewise_provider",
            max_age=600,
            path="/login",
            https_only=app.state.config.url.startswith("https:"),
        )
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=3)
    return app
