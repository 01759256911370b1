"""The meals as iCalendar, and the secret links from which calendar programs fetch them."""

from fastapi import Request, Response
from pydantic import BaseModel, Field

from platewise.app import accounts_tokens as tokens
from platewise.app.calendar import calendar_file
from platewise.web.api.accounts import ListedToken
from platewise.web.api.week_inputs import Date, Id
from platewise.web.cookies import site_url
from platewise.web.routing import MyAccount, MyKitchen, TheInstallation, api_router

router = api_router("Meals", "/calendar")


class LinkInput(BaseModel, extra="forbid"):
    name: str = Field("", max_length=tokens.LONGEST_NAME)


class NewCalendarLink(BaseModel):
    id: int
    url: str = Field(description="Shown only now. Whoever has it can read the meals.")


@router.get("", response_class=Response, responses={200: {"content": {"text/calendar": {}}}})
def export_calendar(kitchen: MyKitchen, first: Date | None = None, last: Date | None = None) -> Response:
    """An all-day event for each saved meal, by default from four weeks ago onwards."""
    headers = {"content-disposition": 'attachment; filename="meals.ics"'}
    return Response(calendar_file(kitchen, first, last), headers=headers, media_type="text/calendar")


@router.get("/links")
def list_calendar_links(installation: TheInstallation, account: MyAccount) -> list[ListedToken]:
    """This account's links, without their secrets."""
    found = tokens.list_tokens(installation, account, ["calendar"])
    return [ListedToken.of(token) for token in found]


@router.post("/links", status_code=201)
def create_calendar_link(
    request: Request, installation: TheInstallation, account: MyAccount, asked: LinkInput
) -> NewCalendarLink:
    """Make an address that a calendar program can subscribe to with no login."""
    token = tokens.create_token(installation, account, "calendar", asked.name)
    return NewCalendarLink(id=token.id, url=f"{site_url(request)}/calendar/{token.secret}.ics")


@router.delete("/links/{link_id}", status_code=204)
def revoke_calendar_link(installation: TheInstallation, account: MyAccount, link_id: Id) -> None:
    """The address stops working at once."""
    tokens.revoke_token(installation, account, ["calendar"], link_id)
