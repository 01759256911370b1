"""What the cookbook's pages share."""

from typing import Annotated, Any

from fastapi import Depends, Request, Response
from pydantic import BaseModel, ValidationError, model_validator
from starlette.datastructures import FormData

from platewise.app.kitchen import Kitchen
from platewise.app.planning import upcoming_warnings
from platewise.catalog import label
from platewise.errors import PlatewiseError
from platewise.web.rendering import flash, render

#: A redirect carries only a few messages.
WARNINGS_SHOWN = 2


class FromForm(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, fields: Any) -> Any:
        """A form sends its empty fields too. They mean that nothing was chosen."""
        return {name: value for name, value in fields.items() if value not in ("", [""])}


async def _posted(request: Request) -> FormData:
    return await request.form()


#: The form as it was typed, so that a page can give it back.
Posted = Annotated[FormData, Depends(_posted)]


def cookbook_page(request: Request, template: str, status: int = 200, /, **context: Any) -> Response:
    return render(request, f"cookbook/{template}.html", status=status, label=label, **context)


def fault_in(error: PlatewiseError | ValidationError) -> str:
    if isinstance(error, PlatewiseError):
        return str(error)
    first = error.errors()[0]
    if first["type"] == "string_pattern_mismatch":
        return "A web address starts with https:// or http:// and has no spaces."
    return f"{str(first['loc'][0]).replace('_', ' ').capitalize()}: {first['msg']}."


def saved_meal_warnings(kitchen: Kitchen) -> list[str]:
    return [
        f"Check the {warning.meal} planned for {warning.date:%A} {warning.date.day} {warning.date:%B}. "
        f"{warning.message}."
        for warning in upcoming_warnings(kitchen)
    ]


def report_change(request: Request, kitchen: Kitchen, message: str) -> None:
    """Say that it worked, and which saved meals it has made unfit."""
    flash(request, message)
    warnings = saved_meal_warnings(kitchen)
    for warning in warnings[:WARNINGS_SHOWN]:
        flash(request, warning, "warning")
    if more := len(warnings[WARNINGS_SHOWN:]):
        flash(request, f"Your saved weeks show {more} more warning{'s' * (more > 1)}.", "warning")
