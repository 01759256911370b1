import json
import random
import subprocess
import sys

import pytest

FOODS = [
    "rice",
    "red lentils",
    "carrots",
    "salmon",
    "chicken breast",
    "potatoes",
    "broccoli",
    "tofu",
    "pasta",
]


@pytest.fixture
def run_apart():
    """Runs the command line in another process, after some lines of Python that set a fault up."""

    def run(*arguments, before=""):
        program = f"{before}\nfrom platewise.cli import main\nmain()"
        command = [sys.executable, "-c", program, *map(str, arguments)]
        return subprocess.run(command, capture_output=True, text=True, timeout=300)

    return run


@pytest.fixture
def dinners_file(tmp_path):
    rng = random.Random(0)
    recipes = (
        {
            "@type": "Recipe",
            "identifier": f"d{number}",
            "name": f"Dinner {number}",
            "recipeCategory": "main",
            "recipeYield": 2,
            "totalTime": "PT30M",
            "recipeIngredient": [f"{rng.randint(120, 220)} g {food}" for food in rng.sample(FOODS, 4)],
            "recipeInstructions": ["Simmer everything until it is cooked through."],
        }
        for number in range(300)
    )
    path = tmp_path / "dinners.jsonl"
    path.write_text("".join(json.dumps(recipe) + "\n" for recipe in recipes))
    return path


@pytest.fixture
def ratings_file(tmp_path):
    rng = random.Random(0)
    rows = (
        f"{user},d{dish},{rng.randint(1, 5)}\n" for user in range(60) for dish in rng.sample(range(300), 12)
    )
    path = tmp_path / "ratings.csv"
    path.write_text("user_id,recipe_id,rating\n" + "".join(rows))
    return path
