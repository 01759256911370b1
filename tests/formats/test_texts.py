"""Cooklang, Chowdown, pasted text and web pages."""

import orjson
import pytest

from platewise.errors import InputError
from tests.formats.samples import dish, only, picture, read, zipped


@pytest.mark.parametrize(
    ("step", "ingredients", "text"),
    [
        ("Add @salt, then @black pepper{}.", ("salt", "black pepper"), "Add salt, then black pepper."),
        ("Add @rice{1 1/2%cups}(rinsed).", ("1 1/2 cups rice, rinsed",), "Add rice."),
        (
            "Add @salt to the #big pan{} for ~{5%minutes}.",
            ("salt",),
            "Add salt to the big pan for 5 minutes.",
        ),
        ("Add @egg{1} -- or @milk{}\nand [- @sugar -]stir.", ("1 egg",), "Add egg and stir."),
        ("Add @?dill{=1%tsp} and @&egg{2}.", ("1 tsp dill, optional", "2 egg"), "Add dill and egg."),
        ("Pour @./sauces/Gravy{100%ml} @ once.", ("100 ml Gravy",), "Pour Gravy @ once."),
    ],
)
def test_cooklang_marks_become_ingredient_lines_and_plain_steps(step, ingredients, text):
    recipe = only(step, "Supper.cook").recipe

    assert (recipe.title, recipe.ingredients, recipe.steps) == ("Supper", ingredients, (text,))


@pytest.mark.parametrize(
    "top",
    [
        "---\nTitle: Flatbread\nServes: 4\ntime:\n  prep: 1:30\n---",
        ">> title: Flatbread\n>> servings: 4\n>> prep time: 90m",
    ],
)
def test_cooklang_is_known_without_its_file_name_and_keeps_sections_and_notes(top):
    recipe = only(f"{top}\n== Dough ==\nMix @flour{{200%g}} in a #bowl.\n\n> Best warm.\n").recipe

    assert (recipe.title, recipe.servings, recipe.prep_minutes) == ("Flatbread", 4, 90)
    assert (recipe.ingredients, recipe.steps) == (
        ("Dough:", "200 g flour"),
        ("# Dough", "Mix flour in a bowl."),
    )
    assert (recipe.notes, recipe.equipment) == ("Best warm.", ("bowl",))


def test_a_chowdown_site_gives_its_recipes_with_their_components_and_photos():
    files = {
        "site/_recipes/tart.md": (
            "---\n\ntitle: Tart\nimage: t.jpg\ncomponents:\n"
            "- Nut Crust\ndirections:\n- Tip: chill\n---\nNice."
        ),
        "site/_components/nut-crust.md": (
            "---\ntitle: Nut Crust\ningredients:\n- 100 g pecans\ndirections:\n- Press\n---"
        ),
        "site/images/t.jpg": picture(),
        "site/README.md": "# A recipe site",
    }

    tart = only(zipped(files))

    assert tart.recipe.ingredients == ("Nut Crust:", "100 g pecans")
    assert tart.recipe.steps == ("# Nut Crust", "Press", "# To finish", "Tip: chill")
    assert (tart.recipe.description, tart.photo) == ("Nice.", picture())


def test_broken_front_matter_is_reported_with_its_line():
    with pytest.raises(InputError, match=r"a\.md:3: the front matter"):
        read("---\ntitle: Tart\nnote: a: b\n---\n", "a.md")


PASTES = [
    (
        "Egg rice\nServes 2\n\nIngredients\n150 g rice\n2 eggs\n"
        "soy sauce\n\nMethod\n1. Boil the rice.\n2. Fry it all."
    ),
    (
        "# Egg rice\n**Servings:** 2\n## Ingredients\n- 150 g rice\n"
        "- 2 eggs\n- soy sauce\n## Steps\n1) Boil the rice.\n2) Fry it all."
    ),
    (
        "Title: Egg rice\r\nINGREDIENTS (for 2):\r\n▢ 150 g rice\r\n▢ 2 eggs\r\n"
        "▢ soy sauce\r\nDIRECTIONS:\r\nStep 1\r\nBoil the rice.\r\nStep 2\r\nFry it all."
    ),
    "Egg rice\nServes 2 | Prep time: 5 min\n\n150 g rice\n2 eggs\nsoy sauce\n\nBoil the rice.\nFry it all.",
    "Egg rice\nServes: 2\nIngredients: 150 g rice, 2 eggs, soy sauce\nMethod: Boil the rice.\nFry it all.",
]


@pytest.mark.parametrize("text", PASTES)
def test_pasted_text_gives_one_recipe_however_it_is_laid_out(text):
    recipe = only(text).recipe

    assert (recipe.title, recipe.servings) == ("Egg rice", 2)
    assert recipe.ingredients == ("150 g rice", "2 eggs", "soy sauce")
    assert recipe.steps == ("Boil the rice.", "Fry it all.")


@pytest.mark.parametrize("between", ["\n\n", "\n----------\n"])
def test_one_text_may_hold_several_recipes(between):
    recipes, _ = read(PASTES[0] + between + PASTES[0].replace("Egg rice", "Rice again"))

    assert [(r.recipe.title, len(r.recipe.steps)) for r in recipes] == [("Egg rice", 2), ("Rice again", 2)]


def page(*nodes, head="", body=""):
    scripts = "".join(
        f'<script type="application/ld+json">{orjson.dumps(node).decode()}</script>' for node in nodes
    )
    return f"<!doctype html><html><head>{head}{scripts}</head><body>{body}</body></html>"


def test_a_page_gives_its_recipe_with_absolute_addresses():
    html = page({"@type": "WebSite"}, dish(image="/soup.jpg"), head='<link rel="canonical" href="/soup">')

    recipe = only(html, url="https://example.com/soup?from=mail").recipe

    assert (recipe.url, recipe.image_url) == ("https://example.com/soup", "https://example.com/soup.jpg")


def test_a_fetched_page_cannot_pose_as_another_sites():
    html = page(
        dish(url="https://example.org/soup"), head='<link rel="canonical" href="https://example.org/soup">'
    )

    assert only(html, url="https://example.com/a").recipe.source == "example.com"


def test_microdata_is_read():
    body = """<div itemscope itemtype="http://schema.org/Recipe"><h1 itemprop="name">Crème</h1>
    <meta itemprop="totalTime" content="PT9M"><li itemprop="recipeIngredient">2 eggs</li></div>"""

    recipe = only(page(body=body).encode("cp1252")).recipe

    assert (recipe.title, recipe.ingredients, recipe.minutes) == ("Crème", ("2 eggs",), 9)


def test_a_page_with_no_recipe_says_so_and_offers_pasting():
    with pytest.raises(InputError, match=r"no recipe was found.*paste"):
        read(page({"@type": "NewsArticle"}, body="<p>1 cup of news</p>"))


@pytest.mark.parametrize(
    "text",
    [
        "Pie\nPrint Recipe\nTotal Time\n1 hr\nServings:\n4\nIngredients\n1x 2x 3x\n"
        "US Customary - Metric\n▢\n2 cups rice\n"
        "▢\n4 cloves\nsalt\nCook Mode Prevent your screen from going dark\nInstructions\nStep 1\nBoil.",
        "Pie\nTime\n1 hour\nServings\n4\nIngredients\n2\ncups\nrice\n4\ncloves\nsalt\nMethod\nBoil.",
        "Pie\nServes 4\nTotal 60 min\nYou'll need:\n🍚 2 cups rice\n✨ 4 cloves\nsalt\nHow to:\n1️⃣ Boil.",
    ],
    ids=["card", "columns", "post"],
)
def test_text_copied_from_a_card_or_a_post_loses_its_buttons_and_breaks(text):
    recipe = only(text).recipe

    assert (recipe.title, recipe.servings, recipe.minutes, recipe.description) == ("Pie", 4, 60, "")
    assert (recipe.ingredients, recipe.steps) == (("2 cups rice", "4 cloves", "salt"), ("Boil.",))
