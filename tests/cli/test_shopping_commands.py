def test_an_unsaved_plan_ends_with_its_list(cli):
    shown = cli("plan").out

    assert shown.index("Pyramid balance") < shown.index("Shopping for") < shown.index("Check you have")
    assert cli("shopping").status == 1
    assert "plan --save" in cli("shopping", "--json").err


def test_the_saved_plans_list_is_ticked_added_to_and_exported(cli, tmp_path):
    cli("plan", "--save")
    rows = cli("shopping", "--json").rows
    assert all({"food", "aisle", "grams", "display"} <= row.keys() and row["grams"] > 0 for row in rows)
    assert len({row["food"] for row in rows}) == len(rows) > 20

    cli("shopping", "add", "bin bags", "light bulbs")
    cli("shopping", "tick", rows[0]["food"], "Bin bag")
    cli("shopping", "clear")
    after = cli("shopping", "--json").rows
    assert [row["food"] for row in after if row["ticked"] or row["own"]] == [rows[0]["food"], "light bulbs"]
    assert cli("shopping", "remove", "light bulbs").status == 0
    assert cli("shopping", "tick", "zorble").status == 1

    file = tmp_path / "list.md"
    assert [cli("shopping", "export", file).status for _ in range(2)] == [0, 1]
    assert file.read_text().count("- [") == len(rows)
    assert cli("calendar").out.count("BEGIN:VEVENT") == 7


def test_the_pantry_prices_and_currency_are_kept(cli):
    cli("pantry", "set", "1 kg quinoa", "tahini")
    cli("shopping", "settings", "--currency", "GBP", "--per-euro", "0.85")
    cli("prices", "set", "6 eggs", "1.5")

    assert [(row["food"], row["grams"]) for row in cli("pantry", "--json").rows] == [
        ("quinoa", 1000),
        ("tahini", None),
    ]
    assert cli("prices", "--own", "--json").rows == [
        {"food": "egg", "per_kg": 5, "currency": "GBP", "estimate": False}
    ]
    assert "estimate" in cli("prices", "--food", "quinoa").out
    assert cli("prices", "set", "eggs", "nan").status == 1


def test_a_pantry_command_with_one_bad_food_changes_nothing(cli):
    cli("pantry", "set", "tahini")

    assert cli("pantry", "set", "1 kg quinoa", "3 zorbles").status == 1
    assert cli("pantry", "remove", "tahini", "rice").status == 1
    assert [row["food"] for row in cli("pantry", "--json").rows] == ["tahini"]
