"""The import and export pages."""

from typing import Annotated

from fastapi import Form, Query, Request, Response

from platewise.app.cookbook import find_recipes, own_keys
from platewise.app.import_jobs import MOST_WAITING, is_unfinished, recent_imports
from platewise.errors import ForbiddenError, PlatewiseError, StorageError
from platewise.web.api.transfers import UPLOAD_BYTES, Export, Sources
from platewise.web.pages.cookbook_parts import cookbook_page, saved_meal_warnings
from platewise.web.rendering import flash, redirect
from platewise.web.routing import MyAccount, MyKitchen, page_router, upload

router = page_router("/cookbook")


@router.get("/import")
def import_page(request: Request, kitchen: MyKitchen) -> Response:
    jobs = recent_imports(kitchen)
    busy = any(map(is_unfinished, jobs))
    stored = [job for job in jobs if job.state == "done" and not job.arguments["options"]["dry_run"]]
    added = jobs[0].result["added"] if stored and not busy and jobs[0] is stored[0] else 0
    return cookbook_page(
        request,
        "import",
        jobs=jobs,
        busy=busy,
        newest=find_recipes(kitchen, order="newest", limit=min(added, 4)).recipes if added else [],
        warnings=saved_meal_warnings(kitchen) if stored and not busy else [],
        most_bytes=UPLOAD_BYTES,
        most_files=MOST_WAITING,
    )


@router.post("/import")
@upload(UPLOAD_BYTES)
def start_import(
    request: Request, kitchen: MyKitchen, account: MyAccount, sources: Annotated[Sources, Form()]
) -> Response:
    try:
        sources.queue(kitchen, account)
    except (ForbiddenError, StorageError):
        raise
    except PlatewiseError as error:
        flash(request, str(error), "error")
    return redirect(request, "/cookbook/import#imports")


@router.get("/export")
def export_page(request: Request, kitchen: MyKitchen) -> Response:
    catalog = kitchen.catalog()
    return cookbook_page(request, "export", own=len(own_keys(kitchen, catalog)), total=len(catalog))


@router.get("/export/file")
def export_file(kitchen: MyKitchen, export: Annotated[Export, Query()]) -> Response:
    return export.download(kitchen)
