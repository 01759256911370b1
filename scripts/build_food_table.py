"""Builds the shipped food table from the curated files and USDA SR28.

python -m scripts.build_food_table FOLDER_OF_SR28 [--review]
"""

import argparse
import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

import orjson

from platewise.foods.table import DATA
from platewise.foods.vocabulary import GROUPS
from scripts.food_table.curated import read_curated
from scripts.food_table.fallback import fallback_rows
from scripts.food_table.sr28 import Entry, read_sr28


def curated_files() -> list[Path]:
    return sorted(DATA.glob("*.txt"))


def digest(parts: Iterable[bytes]) -> str:
    return hashlib.sha256(b"".join(parts)).hexdigest()[:16]


def sources_digest() -> str:
    """Recorded in the built table, so that a test can tell when it is older than the curated files."""
    return digest(path.read_text(encoding="utf-8").encode() for path in curated_files())


def one_a_line(rows: Iterable[object]) -> bytes:
    return b"[\n" + b",\n".join(map(orjson.dumps, rows)) + b"\n]"


def build(sr28: Mapping[str, Entry], review: bool) -> None:
    foods = read_curated(curated_files(), sr28)
    names = Counter(name for food in foods for name in (food["name"], *food.get("synonyms", ())))
    if repeated := [name for name, count in names.items() if count > 1]:
        raise SystemExit(f"A name belongs to one food only: {'; '.join(repeated)}")
    fallback = fallback_rows(sr28.values(), names)
    food_rows, sr28_rows = one_a_line(foods), one_a_line(fallback)
    table = {
        "version": digest([food_rows, sr28_rows]),
        "sources": sources_digest(),
        "foods": orjson.Fragment(food_rows),
        "fallback_groups": [GROUPS.index(str(row[4])) for row in fallback],
    }
    (DATA / "sr28.json").write_bytes(sr28_rows + b"\n")
    (DATA / "foods.json").write_bytes(orjson.dumps(table) + b"\n")
    if review:
        for food in foods:
            if "sr28" in food:
                print(food["name"], food["basis"], sr28[food["sr28"]].description, sep="\t")
    print(f"{len(foods)} curated foods with {len(names)} names, and {len(fallback)} from SR28")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sr28", type=Path, help="the folder that holds FOOD_DES.txt")
    parser.add_argument("--review", action="store_true", help="print each food beside its SR28 description")
    arguments = parser.parse_args()
    build(read_sr28(arguments.sr28), arguments.review)
