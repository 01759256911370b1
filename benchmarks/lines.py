"""Lines a second against ingredient-parser-nlp, and the time to analyse a recipe.

    python -m benchmarks.lines RECIPES.jsonl.gz

The peer needs NLTK's `averaged_perceptron_tagger_eng`, which it downloads or finds under `NLTK_DATA`.
"""

import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from platewise.foods.table import load_food_table
from platewise.formats.reading import read_path
from platewise.ingredients.analyser import Analyser
from platewise.recipes.recipe import ImportedRecipe

OUR_LINES, PEER_LINES, RECIPES = 30_000, 2_000, 5_000


def seconds_each(work: Callable[..., object], items: Sequence[object]) -> float:
    start = time.process_time()
    for item in items:
        work(item)
    return (time.process_time() - start) / len(items)


def main(path: Path) -> None:
    from ingredient_parser import parse_ingredient

    recipes = [item.recipe for item in read_path(path) if isinstance(item, ImportedRecipe)]
    distinct = sorted({text for recipe in recipes for text in recipe.ingredients})
    random.Random(0).shuffle(distinct)
    recipes = recipes[:RECIPES]
    analyser = Analyser(load_food_table())

    def peer(text: str) -> object:
        return parse_ingredient(text, foundation_foods=True)

    # Both load their tables on first use.
    peer("1 cup rice")
    analyser.line("1 cup unheard-of food")
    ours_on_few = seconds_each(analyser.line, distinct[:PEER_LINES])
    ours = seconds_each(analyser.line, distinct[PEER_LINES:OUR_LINES] or distinct)
    theirs = seconds_each(peer, distinct[:PEER_LINES])
    first, again = (seconds_each(analyser.analyse, recipes) for _ in range(2))
    odd = seconds_each(analyser.line, [piece * 10_000 for piece in "(1½/, é"])

    print(f"{'Lines that do not repeat':44}{'a second':>10}{'ratio':>8}")
    for name, seconds in (
        ("ingredient-parser-nlp with its food match", theirs),
        (f"platewise, the same {PEER_LINES:,} lines", ours_on_few),
        ("platewise, further lines", ours),
    ):
        print(f"{name:44}{1 / seconds:10,.0f}{theirs / seconds:8.1f}")
    print(f"\nA recipe: {first * 1e6:.0f} µs, and {again * 1e6:.0f} µs once its lines are cached")
    print(f"A line of 10,000 odd characters: {odd * 1e3:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
