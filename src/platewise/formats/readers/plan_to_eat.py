"""Plan to Eat's CSV export."""

from typing import Any

from platewise.formats import values as v

MARKS = ({"publicurl", "directions"}, {"mainingredient", "urlhost"})
COLUMNS = ("public url", "main ingredient")
NOT_KEPT = ("the source's nutrition figures", "cost")


def adjust(found: dict[str, Any]) -> None:
    # A heading is written as a line with a note and no food, so it starts with a comma.
    lines = v.lines_of(found["ingredients"])
    found["ingredients"] = [
        v.ingredient_heading(line[1:]) if line[0] == "," else line for line in lines if line != ","
    ]
    found["tags"] = list(v.names_of(found.get("tags"), found.get("main ingredient")))
    found["id"] = found.get("public url", "").rstrip("/").rpartition("/")[2]
    found["id_source"] = "plantoeat.com"
