def test_the_demo_serves_a_diner_and_an_owner(cli):
    assert "made up" in cli("dining", "demo").out

    (found,) = cli("dining", "search", "pork", "ramne", "--near", "Exampleton", "--json").rows
    guests, *dishes = cli("dining", "demand", 1, "--json").rows

    assert (found["place"]["name"], found["demo"]) == ("Imaginary Noodle Bar", True)
    assert "estimate" in cli("dining", "show", found["id"]).out
    assert (guests["name"], len(guests["days"]), len(dishes)) == ("Guests", 7, 7)
    assert "80% interval" in cli("dining", "demand", 1, "--intervals").out
    assert "ramen up" in cli("dining", "insights", 1).out
    cli("dining", "demo", "--remove")
    assert cli("dining", "search", "--json").rows == []


def test_an_owner_sets_up_a_restaurant_from_nothing(cli, tmp_path):
    (sales := tmp_path / "sales.csv").write_text(
        "Dag,Soup\n" + "".join(f"2024-03-{d:02},20\n" for d in range(1, 29))
    )
    (recipe := tmp_path / "soup.txt").write_text("200 g red lentils\n2 carrots\n1 litre water\n")
    cli("dining", "add", "Corner", "--at", "-33.87,151.21")
    assert "Claim it first" in cli("dining", "upload", 1, sales).err

    for command in (
        ("claim", 1),
        ("edit", 1, "--hours", "Mon-Fri 9am-5pm", "--cuisine", "Cafe"),
        ("dish", 1, "Soup", "--allergen", "celery", "--ingredients", recipe, "--portions", 4),
        ("upload", 1, sales, "--column", "date=Dag"),
    ):
        assert cli("dining", *command).status == 0

    (view,) = cli("dining", "show", 1, "--json").rows
    assert (view["place"]["timezone"], view["place"]["cuisines"]) == ("Australia/Sydney", ["cafe"])
    assert (view["menu"][0]["facts"]["estimated"], view["menu"][0]["facts"]["allergens"]) == (
        False,
        ["celery"],
    )
    stored = cli("dining", "demand", 1, "--json").rows[0]
    assert (
        stored["days"][3]["value"]
        == cli("dining", "prep", sales, "--column", "date=Dag", "--json").rows[0]["days"][3]["value"]
    )
    assert cli("dining", "claims", "--refuse", 1, 1, "--json").rows == []


def test_an_import_names_the_rows_that_it_skips(cli, tmp_path):
    (places := tmp_path / "places.csv").write_text("name,lat,lon\nGood,1,2\nBad,95,2\n")

    ran = cli("dining", "import", "restaurants", places)

    assert (ran.status, ran.out) == (0, "Restaurants: 1 added, 1 skipped.\n")
    assert "places.csv:3: the position" in ran.err


def test_privacy_choices_are_kept(cli):
    cli("dining", "privacy", "--age", "25 to 34")

    assert cli("dining", "privacy", "--no-count", "--json").rows == [
        {"counted": False, "age": "25 to 34", "party": None}
    ]
    assert cli("dining", "privacy", "--age", "31").status == 1
