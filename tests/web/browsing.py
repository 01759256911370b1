"""A server on a real port and a page in Chromium, set up so that a slow machine gives the same results."""

import socket
import threading
import time
from contextlib import contextmanager
from functools import wraps

import uvicorn

WIDTHS = {"phone": {"width": 390, "height": 844}, "desktop": {"width": 1280, "height": 860}}
PATIENCE_MS = 30_000


class Server:
    """It can stop and start again. Meanwhile a socket that never listens keeps its port from others."""

    def __init__(self, app):
        self.app, self.reserved = app, socket.socket()
        self.reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.reserved.bind(("127.0.0.1", 0))
        self.port = self.reserved.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        self.reserved.close()

    def start(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        self.server = uvicorn.Server(uvicorn.Config(self.app, log_config=None, timeout_graceful_shutdown=2))
        self.thread = threading.Thread(target=self.server.run, args=([listener],), daemon=True)
        self.thread.start()
        while self.thread.is_alive() and not self.server.started:
            time.sleep(0.01)

    def stop(self):
        self.server.should_exit = True
        self.thread.join()


@contextmanager
def new_page(browser, url, width):
    """`page.problems` gathers the scripts' errors, and must be empty at the end."""
    # With motion, axe can catch a colour halfway between the two themes.
    with browser.new_context(base_url=url, viewport=WIDTHS[width], reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.width, page.problems = width, []
        page.on("pageerror", lambda error: page.problems.append(str(error)))
        yield page
    assert page.problems == []


def then_loaded(action):
    """Playwright's actions return at a new page's first byte, before its styles and scripts are there."""

    @wraps(action)
    def act(locator, *arguments, **options):
        action(locator, *arguments, **options)
        locator.page.wait_for_load_state()

    return act
