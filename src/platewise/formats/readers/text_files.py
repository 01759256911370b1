"""Text that is neither JSON, a page nor a table: tells Cooklang, Chowdown and plain recipes apart."""

import re
from collections.abc import Iterator

from platewise.formats import front_matter
from platewise.formats.readers import chowdown, cooklang, own_markdown, plain_text
from platewise.formats.sources import Source
from platewise.recipes.recipe import ImportedRecipe

_COOKLANG = re.compile(r"(?<![\w\\])@[^\s@{}][^@{}\n]{0,200}\{[^{}\n]{0,60}\}|^>> ?[\w ]{1,30}:", re.M)


def read(source: Source) -> Iterator[ImportedRecipe]:
    if source.path.suffix.lower() == ".cook":
        yield cooklang.read(source)
        return
    text = source.text()
    is_yaml = source.path.suffix.lower() in (".yaml", ".yml")
    metadata, body = front_matter.split(f"---\n{text.removeprefix('---')}\n---" if is_yaml else text, source)
    if own_markdown.is_recipe(metadata, body):
        yield own_markdown.read(metadata, body, source)
    elif chowdown.is_recipe(metadata):
        yield chowdown.read(metadata, body, source)
    elif _COOKLANG.search(body) and "`" not in body and not plain_text.has_ingredients_heading(body):
        yield cooklang.read(source)
    else:
        yield from plain_text.read(body, metadata, source)
