"""Models on disk: one zip of arrays, replaced in one step and checked as it is read."""

import json
import tempfile
import zipfile
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from platewise.taste.model import Arrays

#: Raise it when a model's arrays change their meaning, and saved models are trained again.
FORMAT = 1


@dataclass(frozen=True)
class Provenance:
    """What a model was trained on."""

    model: str
    recipes: int
    ratings: int
    raters: int
    #: The store's running counts of changed ratings and of erased people when training began.
    changes: int
    erasures: int
    seed: int = 0
    format: int = FORMAT


def save(path: Path, arrays: Arrays, provenance: Provenance) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        np.savez(draft, allow_pickle=False, provenance=json.dumps(asdict(provenance)), **arrays)
        draft.replace(path)


def load(path: Path) -> tuple[Arrays, Provenance] | None:
    """Return `None` for a file that is missing, damaged or of another format: it can be trained again."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as saved:
            arrays = dict(saved)
        provenance = Provenance(**json.loads(str(arrays.pop("provenance"))))
    except (OSError, ValueError, KeyError, TypeError, EOFError, RuntimeError, zipfile.BadZipFile):
        return None
    return (arrays, provenance) if provenance.format == FORMAT else None
