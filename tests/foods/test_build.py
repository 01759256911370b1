import orjson
import pytest

from platewise.foods.table import DATA
from scripts.build_food_table import sources_digest
from scripts.food_table.curated import read_curated
from scripts.food_table.sr28 import read_sr28

# Invented rows in the layout of SR28. The second pear lacks its sugars.
FOODS = {"90001": ("Pears, red", 10), "90002": ("Pears, gold", ""), "90003": ("Limes", 0)}
NUMBERS = ("208", "203", "204", "606", "205", "269", "291", "307")
AMOUNTS = {
    "90001": (60, 1, 0, 0, 15, 9, 3, 2),
    "90002": (80, 1, 0, 0, 20, None, 3, 2),
    "90003": (80, 1, 0, 0, 20, 1, 3, 2),
}


@pytest.fixture
def sr28(tmp_path):
    files = {
        "FOOD_DES": [f"~{n}~^~0900~^~{name}~^^^^^^{refuse}" for n, (name, refuse) in FOODS.items()],
        "NUT_DATA": [
            f"~{food}~^~{number}~^{amount}"
            for food, amounts in AMOUNTS.items()
            for number, amount in zip(NUMBERS, amounts, strict=True)
            if amount is not None
        ],
        "WEIGHT": ["~90001~^1^.5^~cup, diced~^71", "~90001~^2^1^~medium~^180"],
    }
    for name, rows in files.items():
        (tmp_path / f"{name}.txt").write_text("\n".join(rows))
    return read_sr28(tmp_path)


@pytest.fixture
def read(tmp_path, sr28):
    def read(*rows):
        path = tmp_path / "foods.txt"
        path.write_text("\n".join(["[group=fruit aisle=fruit price=3]", *rows]))
        return read_curated([path], sr28)

    return read


def test_the_shipped_table_was_built_from_the_curated_files_as_they_are():
    assert orjson.loads((DATA / "foods.json").read_bytes())["sources"] == sources_digest()


def test_a_gap_takes_the_like_foods_share(sr28):
    assert sr28["90002"].nutrients["sugars_g"] == 12
    assert sr28["90002"].filled == {"sugars_g": "90001"}


def test_a_row_takes_its_weights_from_sr28(read):
    [pear] = read("pear; {red/blush} pear | 90001 | pack=piece")

    assert pear["synonyms"] == ["red pear", "blush pear"]
    assert (pear["density"], pear["portions"]["piece"], pear["pack"]) == (0.6, 180, ["piece", 200])


def test_a_variant_inherits_flags_and_changes_only_its_own(read):
    tart, plain = read("tart | 50%90001 50%90003 | +milk +gluten", "plain tart | @tart | -milk")

    assert (tart["allergens"], tart["breaks_diets"], tart["basis"]) == (
        ["gluten", "milk"],
        ["vegan"],
        "blend",
    )
    assert (plain["allergens"], plain["nutrients"][0]) == (["gluten"], 70)
    assert "breaks_diets" not in plain


@pytest.mark.parametrize(
    "row",
    ["pear | 90001 | +mlik", "pear | 99999", "pear | 90001 | -milk", "pear | label 1 2", "pear | @quince"],
)
def test_a_slip_in_a_row_stops_the_build_and_names_the_line(read, row):
    with pytest.raises(SystemExit, match=r"foods\.txt:2"):
        read(row)
