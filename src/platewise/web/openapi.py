"""The OpenAPI document: FastAPI's, with who may call each route and how it can fail."""

from copy import deepcopy
from typing import Any

from fastapi import FastAPI

from platewise.web import cookies

DESCRIPTION = (
    "All that the pages do, as JSON. Make a token under Settings, Sharing, and send it as "
    "`Authorization: Bearer TOKEN`. Another household's things look exactly like missing ones."
)
ERRORS = {
    "400": "The request makes no sense, or cannot be met. The message says why.",
    "401": "The token or session is missing, revoked or expired.",
    "403": "This caller may not do that, or a session's CSRF token is missing.",
    "404": "There is no such thing in this household.",
    "409": "It clashes with a change that somebody else made, or with what exists.",
    "413": "The body is over this route's limit.",
    "422": "A field is missing, unknown, or of the wrong type or size.",
    "429": "There were too many tries. Wait 15 minutes.",
    "503": "The database cannot be used just now. Nothing was changed.",
}
SCHEMES = {
    "token": {"type": "http", "scheme": "bearer", "description": "An API token, which acts as its account."},
    "service": {
        "type": "http",
        "scheme": "bearer",
        "description": "A recipe site's token, for /api/service only.",
    },
    "session": {
        "type": "apiKey",
        "in": "cookie",
        "name": cookies.SESSION,
        "description": "The pages' own login. Writes also need the page's token in X-CSRF-Token.",
    },
}
_SCHEMES_BY_ACCESS = {
    "public": (),
    "account": ("token", "session"),
    "owner": ("token", "session"),
    "service": ("service", "token", "session"),
}
_ERROR = {
    "type": "object",
    "title": "Error",
    "required": ["detail"],
    "properties": {"detail": {"type": "string", "description": "The cause and the fix, for people to read."}},
}


class DocumentedApp(FastAPI):
    _document: dict[str, Any] | None = None

    def openapi(self) -> dict[str, Any]:
        if self._document is None:
            self._document = _completed(deepcopy(super().openapi()))
        return self._document


def _completed(document: dict[str, Any]) -> dict[str, Any]:
    document["info"]["description"] = DESCRIPTION
    components = document["components"]
    for name in "HTTPValidationError", "ValidationError":
        components["schemas"].pop(name, None)
    components["schemas"]["Error"] = _ERROR
    components["securitySchemes"] = SCHEMES
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    components["responses"] = {
        status: {"description": text, "content": content} for status, text in ERRORS.items()
    }
    for operations in document["paths"].values():
        for method, operation in operations.items():
            operation["summary"] = operation["summary"].capitalize().replace(" api ", " API ")
            operation["security"] = [{name: []} for name in _SCHEMES_BY_ACCESS[operation["x-access"]]]
            never = {"409", "413", "429"} if method == "get" else set()
            if operation["x-access"] == "public":
                never.add("401")
            for status in sorted(ERRORS.keys() - never):
                operation["responses"][status] = {"$ref": f"#/components/responses/{status}"}
    return document
