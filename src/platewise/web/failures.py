"""Errors as responses: JSON under /api, and a page elsewhere."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from urllib.parse import quote, urlsplit

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from sqlalchemy.exc import DataError
from starlette.exceptions import HTTPException

from platewise.errors import (
    ConflictError,
    ForbiddenError,
    NotFoundError,
    PlatewiseError,
    StorageError,
    TooOftenError,
)
from platewise.web.rendering import flash, json_response, local_path, redirect, render
from platewise.web.routing import find_caller, is_api

STATUSES = {
    ForbiddenError: 403,
    NotFoundError: 404,
    ConflictError: 409,
    TooOftenError: 429,
    StorageError: 503,
}
HEADINGS = {
    403: "That is not allowed",
    404: "Nothing on this plate",
    409: "Somebody got there first",
    429: "Too many tries",
    500: "Something went wrong",
    503: "Not just now",
}
OUT_OF_RANGE = "A number or date in the request is out of range."
FAULT = "This is a fault in platewise. The server's log has the details."


def status_of(error: PlatewiseError) -> int:
    return next((status for kind, status in STATUSES.items() if isinstance(error, kind)), 400)


@contextmanager
def reporting(request: Request, success: str) -> Iterator[None]:
    """Around a form's work: the next page says how it went."""
    try:
        yield
    except (NotFoundError, StorageError):
        raise
    except PlatewiseError as error:
        flash(request, str(error), "error")
    else:
        flash(request, success)


def failure(
    request: Request, status: int, message: str, headers: Mapping[str, str] | None = None
) -> Response:
    if is_api(request) or request.headers.get("accept", "").startswith("application/json"):
        response = json_response({"detail": message}, status)
    elif status == 401:
        if request.method not in ("GET", "HEAD"):
            flash(request, "You were logged out, so nothing was changed. Log in and try again.", "warning")
            return redirect(request, "/login?next=" + quote(_previous_page(request)))
        return redirect(request, "/login?next=" + quote(_path_and_query(str(request.url))))
    else:
        if status < 500 and not hasattr(request.state, "caller"):
            request.state.caller = find_caller(request)
        heading = HEADINGS.get(status, "That did not work")
        back = _previous_page(request)
        response = render(request, "error.html", status=status, heading=heading, message=message, back=back)
    response.headers.update(headers or {})
    return response


def handle_failures(app: FastAPI) -> None:
    @app.exception_handler(PlatewiseError)
    def refused(request: Request, error: PlatewiseError) -> Response:
        # PostgreSQL's way of saying that a number does not fit its column.
        if isinstance(error.__cause__, DataError):
            return failure(request, 400, OUT_OF_RANGE)
        return failure(request, status_of(error), str(error))

    @app.exception_handler(OverflowError)
    def out_of_range(request: Request, _error: OverflowError) -> Response:
        return failure(request, 400, OUT_OF_RANGE)

    @app.exception_handler(HTTPException)
    def http_error(request: Request, error: HTTPException) -> Response:
        message = "There is nothing at this address." if error.detail == "Not Found" else error.detail
        return failure(request, error.status_code, message, error.headers)

    @app.exception_handler(RequestValidationError)
    def invalid(request: Request, error: RequestValidationError) -> Response:
        # The values are left out, since one of them may be a password.
        faults = [
            f"{'.'.join(map(str, fault['loc'][1:])) or fault['loc'][0]}: {fault['msg']}."
            for fault in error.errors()[:5]
        ]
        return failure(request, 422, " ".join(faults))

    @app.exception_handler(Exception)
    def fault(request: Request, _error: Exception) -> Response:
        return failure(request, 500, FAULT)


def _previous_page(request: Request) -> str:
    return _path_and_query(request.headers.get("referer", ""))


def _path_and_query(address: str) -> str:
    try:
        parts = urlsplit(address)
    except ValueError:
        return "/"
    return local_path(f"{parts.path}?{parts.query}".removesuffix("?"))
