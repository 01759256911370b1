"""Taking a household's recipes out, with their photos, ratings and history."""

import itertools
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from platewise.app.kitchen import Kitchen
from platewise.app.progress import Progress, no_progress
from platewise.app.ratings import Opinion, opinions
from platewise.errors import PlatewiseError
from platewise.formats.writing import FORMATS
from platewise.recipes.recipe import ImportedRecipe
from platewise.store.database import batches
from platewise.store.recipes import RecipeRepository


def export_recipes(
    kitchen: Kitchen,
    stream: IO[bytes],
    format_name: str,
    recipe_ids: Sequence[str] = (),
    *,
    own_only: bool = False,
    progress: Progress = no_progress,
) -> int:
    """Write the named recipes, or else all that the household sees, and return how many.

    `formats.writing.FORMATS` gives each format's file name ending and media type.
    """
    if format_name not in FORMATS:
        raise PlatewiseError(f"There is no format named {format_name!r}. Choose from {', '.join(FORMATS)}.")
    with kitchen.read() as db:
        repository = RecipeRepository(db, kitchen.household_id)
        named = [repository.by_id(recipe_id).key for recipe_id in dict.fromkeys(recipe_ids)]
        keys = named or repository.all_keys(own_only=own_only)
    if not keys:
        raise PlatewiseError("There are no recipes to export.")
    if FORMATS[format_name].is_single and len(keys) > 1:
        raise PlatewiseError(
            f"A {format_name} file holds one recipe. Name one, or export them as a zip file."
        )
    FORMATS[format_name].write(_recipes(kitchen, keys, progress), stream)
    return len(keys)


def export_to_path(
    kitchen: Kitchen,
    path: Path,
    format_name: str | None = None,
    recipe_ids: Sequence[str] = (),
    *,
    own_only: bool = False,
    replace: bool = False,
    progress: Progress = no_progress,
) -> int:
    """The file appears only once it is whole. Without a format, its name's ending chooses one."""
    if path.exists() and not (replace and path.is_file()):
        raise PlatewiseError(
            f"{path} exists already. Choose another name, or add --replace to replace a file."
        )
    if not path.parent.is_dir():
        raise PlatewiseError(f"There is no folder {path.parent}. Create it first.")
    format_name = _format_for(path, format_name)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".export-") as folder:
        unfinished = Path(folder, "recipes")
        with unfinished.open("wb") as stream:
            count = export_recipes(
                kitchen, stream, format_name, recipe_ids, own_only=own_only, progress=progress
            )
        unfinished.replace(path)
    return count


def _format_for(path: Path, asked: str | None) -> str:
    fitting = [name for name, known in FORMATS.items() if known.suffix == path.suffix.lower()]
    # Asking for cooklang in "soup.cook" means the plain file, not an archive with a misleading name.
    if len(fitting) == 1 and (not asked or (asked, fitting[0]) in (("cooklang", "cook"), ("markdown", "md"))):
        return fitting[0]
    if not asked:
        raise PlatewiseError(
            f"Say which format {path.name} should have: --format {'|'.join(fitting or FORMATS)}."
        )
    return asked


def _recipes(kitchen: Kitchen, keys: Sequence[int], progress: Progress) -> Iterator[ImportedRecipe]:
    said, done = opinions(kitchen), itertools.count(1)
    for batch in batches(keys):
        with kitchen.read() as db:
            repository = RecipeRepository(db, kitchen.household_id)
            stored, with_photo = (
                repository.by_keys(batch, deleted_too=True),
                repository.keys_with_photo(batch),
            )
            for key in batch:
                photo = repository.photo(key) if key in with_photo else None
                opinion = said.get(key) or Opinion()
                cooked_on = tuple(sorted(opinion.cooked_on))
                yield ImportedRecipe(stored[key].recipe, photo, opinion.stars, opinion.favourite, cooked_on)
                progress("Writing recipes", next(done), len(keys))
