"""Fuzz the reading of ingredient lines, titles and steps. Needs `pip install atheris`.

python scripts/fuzz_lines.py -max_total_time=120 [CORPUS_FOLDER]
"""

import math
import sys

import atheris

with atheris.instrument_imports(include=["platewise"]):
    from platewise.foods.table import load_food_table
    from platewise.ingredients.analyser import Analyser
    from platewise.ingredients.parser import parse_line
    from platewise.recipes.recipe import Recipe

ANALYSER = Analyser(load_food_table())
# Coverage cannot see inside regular expressions, so high bytes stand for the words that they look for.
PIECES = (
    "½|1/2|1 |2 x |400g| cup | tbsp | oz| lb | can |tins |(|)|, | or | and | to | of | plus | each|half|a "
    "|dozen|juice of |lemon|egg|butter|oil|water|salt|pasta|for frying|vegan |-free|cooked |inch|stick"
    "|pinch|x2|İ|ſ|marinade"
)
WORDS = PIECES.split("|")


def check(data: bytes) -> None:
    text = "".join(WORDS[byte % len(WORDS)] if byte > 127 else chr(byte) for byte in data)
    for candidate in (text, data.decode(errors="replace")):
        parsed = parse_line(candidate)
        places = [
            place for amount in parsed.amounts for place in (amount.start, amount.number_end, amount.end)
        ]
        assert places == sorted(places), candidate
        analysis = ANALYSER.analyse(Recipe(candidate, tuple(candidate.split(";")), (candidate,)))
        assert all(line.grams is None or 0 <= line.grams < math.inf for line in analysis.lines), candidate
        assert not any(amount < 0 or math.isinf(amount) for amount in analysis.per_serving), candidate


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
