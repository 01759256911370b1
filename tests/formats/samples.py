"""Making small files in memory, and reading them."""

import io
import zipfile

import openpyxl
import orjson
from PIL import Image

from platewise.errors import InputError
from platewise.formats.reading import read_bytes


def as_bytes(content):
    if isinstance(content, str):
        return content.encode()
    return content if isinstance(content, bytes) else orjson.dumps(content)


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def picture(colour="red"):
    data = io.BytesIO()
    Image.new("RGB", (8, 8), colour).save(data, "JPEG")
    return data.getvalue()


def dish(name="Pea soup", **more):
    return {"@type": "Recipe", "name": name, "recipeIngredient": ["300 g peas"]} | more


def read(content, name="upload", url=None):
    """The recipes, and the messages of what was skipped."""
    records = list(read_bytes(as_bytes(content), name, url))
    errors = [str(record) for record in records if isinstance(record, InputError)]
    return [record for record in records if not isinstance(record, InputError)], errors


def only(content, name="upload", url=None):
    (imported,), errors = read(content, name, url)
    assert errors == []
    return imported
