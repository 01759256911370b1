"""Running the web app, and getting back into it."""

from typing import Annotated

import typer

from platewise.cli.options import Json
from platewise.cli.output import console, print_json, say, table

commands = typer.Typer()


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices in.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="The number of processes.")] = 1,
    trusted_proxies: Annotated[
        str, typer.Option(envvar="PLATEWISE_TRUSTED_PROXIES", help="Believe X-Forwarded-* from these.")
    ] = "127.0.0.1,::1",
) -> None:
    """Start the web app and the REST API."""
    import socket

    import uvicorn

    from platewise.app.accounts import new_setup_secret
    from platewise.app.installation import Installation
    from platewise.app.web_config import WebConfig
    from platewise.errors import PlatewiseError

    # A worker that met a wrong setting would die with a traceback, and be started again.
    config = WebConfig.from_environment()
    # A second start must fail before it replaces the first one's setup link.
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        raise PlatewiseError(
            f"Cannot listen on {host}:{port}: {error.strerror}. Try another --port."
        ) from None
    name = "localhost" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    url = config.url or f"http://{name}:{port}"
    secret = new_setup_secret(Installation())
    link = f"\nTo become its owner, open this link. It works once:\n  {url}/signup?invitation={secret}"
    print(f"platewise is at {url}{link if secret else ''}", flush=True)
    uvicorn.run(
        "platewise.web.serving:served_app",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        forwarded_allow_ips=trusted_proxies,
        access_log=False,
        server_header=False,
        log_level="warning",
        timeout_graceful_shutdown=10,
    )


@commands.command()
def accounts(json: Json = False) -> None:
    """List the web app's accounts."""
    from platewise.app.accounts import list_accounts
    from platewise.app.installation import Installation

    found = list_accounts(Installation())
    if json:
        return print_json(found)
    rows = [(each.email, each.name, each.household_id, "owner" if each.owner else "") for each in found]
    return console().print(table(["Email", "Name", "Household", "Role"], rows))


@commands.command()
def reset_password(email: str) -> None:
    """Print a link with which to choose a new password."""
    from platewise.app.accounts import account_by_email, new_reset_secret
    from platewise.app.installation import Installation
    from platewise.app.web_config import WebConfig

    url, installation = WebConfig.from_environment().url, Installation()
    secret = new_reset_secret(installation, account_by_email(installation, email).id)
    say(f"This link works once, for a day:\n  {url or 'http://127.0.0.1:8000'}/reset?secret={secret}")
    if not url:
        say("If platewise is at another address or port, put that before /reset.")
