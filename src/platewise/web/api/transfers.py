"""Importing in the background, and exporting."""

import tempfile
from collections.abc import Iterator
from typing import IO, Annotated, Any, Literal
from urllib.parse import quote

from fastapi import Form, Path, Query, Response, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from platewise.app.cookbook import get_recipe
from platewise.app.exporting import export_recipes
from platewise.app.import_jobs import MOST_WAITING, queue_import, recent_imports
from platewise.app.jobs import job_status
from platewise.app.kitchen import Kitchen
from platewise.app.planning import upcoming_warnings
from platewise.errors import ForbiddenError, PlatewiseError
from platewise.formats.limits import MB
from platewise.formats.writing import FORMATS, file_stem
from platewise.store.accounts import Account
from platewise.store.jobs import Job
from platewise.web.api.recipe_models import Warned
from platewise.web.routing import MyAccount, MyKitchen, api_router, upload

router = api_router("Import and export")

#: An upload waits in the database and is read in memory. The command line takes larger files.
UPLOAD_BYTES = 500 * MB


class Sources(BaseModel):
    file: list[UploadFile] = Field([], max_length=MOST_WAITING)
    url: str = Field("", max_length=2000, description="A recipe's page.")
    text: str = Field("", description="A pasted recipe.")
    shared: bool = Field(False, description="Add to the library that every household sees. Owner only.")
    dry_run: bool = Field(False, description="Say what would happen, and store nothing.")

    def queue(self, kitchen: Kitchen, account: Account) -> list[int]:
        if self.shared and not account.owner:
            raise ForbiddenError("Only the owner of this installation can import to the shared library.")
        options: dict[str, Any] = {"shared": self.shared, "dry_run": self.dry_run}
        jobs = [
            queue_import(kitchen, content=file.file.read(), name=file.filename, **options)
            for file in self.file
            if file.filename
        ]
        if self.url.strip():
            jobs.append(queue_import(kitchen, url=self.url.strip(), **options))
        if self.text.strip():
            jobs.append(queue_import(kitchen, content=self.text.encode(), **options))
        if not jobs:
            raise PlatewiseError("Choose a file, give a web address or paste a recipe.")
        return jobs


class Export(BaseModel):
    format: str = Field("json", max_length=20, json_schema_extra={"enum": list(FORMATS)})
    id: list[str] = Field([], max_length=200, description="Recipes' ids, as they are. By default, all.")
    own_only: bool = Field(False, description="Only what the household added or edited.")

    def download(self, kitchen: Kitchen) -> Response:
        """The file is whole before any of it is sent, so a failure is never a short download."""
        file = tempfile.TemporaryFile(dir=kitchen.installation.home)  # noqa: SIM115
        try:
            export_recipes(kitchen, file, self.format, self.id, own_only=self.own_only)
            title = get_recipe(kitchen, self.id[0]).stored.recipe.title if len(self.id) == 1 else "recipes"
        except BaseException:
            file.close()
            raise
        kind = FORMATS[self.format]
        headers = {
            "content-disposition": f"attachment; filename*=utf-8''{quote(file_stem(title) + kind.suffix)}",
            "content-length": str(file.tell()),
        }
        return StreamingResponse(_pieces(file), media_type=kind.media_type, headers=headers)


class JobStatus(BaseModel):
    id: int
    kind: str
    state: Literal["waiting", "running", "done", "failed"]
    progress: str
    result: dict[str, Any] | None = Field(
        description="Of an import: file, added, updated, unchanged, skipped, reasons and left_behind."
    )
    error: str | None


class JobReport(JobStatus, Warned):
    pass


@router.post("/import", status_code=202)
@upload(UPLOAD_BYTES)
def start_import(
    kitchen: MyKitchen,
    account: MyAccount,
    sources: Annotated[Sources, Form(media_type="multipart/form-data")],
) -> list[JobStatus]:
    """Queue a job for each file, for the address and for the text. Up to 20 files and 500 MB."""
    return [JobStatus(**_status(job_status(kitchen, job))) for job in sources.queue(kitchen, account)]


@router.get("/import")
def list_imports(kitchen: MyKitchen) -> list[JobStatus]:
    """The household's last 20 imports, the newest first. They are kept for a week."""
    return [JobStatus(**_status(job)) for job in recent_imports(kitchen)]


@router.get("/jobs/{job_id}")
def get_job(kitchen: MyKitchen, job_id: Annotated[int, Path(ge=1, lt=2**31)]) -> JobReport:
    """How far a job has got, and then its result."""
    job = job_status(kitchen, job_id)
    return JobReport(**_status(job), warnings=upcoming_warnings(kitchen) if job.state == "done" else [])


@router.get(
    "/export",
    response_class=Response,
    responses={
        200: {"description": "The file.", "content": {kind.media_type: {} for kind in FORMATS.values()}}
    },
)
def export_cookbook(kitchen: MyKitchen, export: Annotated[Export, Query()]) -> Response:
    """Recipes with their photos, ratings and history. `cook` and `md` hold one recipe."""
    return export.download(kitchen)


def _status(job: Job) -> dict[str, Any]:
    return {
        **{name: getattr(job, name) for name in ("id", "kind", "state", "progress")},
        "result": job.result if isinstance(job.result, dict) else None,
        "error": job.result if job.state == "failed" else None,
    }


def _pieces(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(lambda: file.read(MB), b"")
