"""A recipe's nutrition label, allergens and lines, for people at a terminal."""

from collections.abc import Iterator, Sequence
from math import isfinite

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from platewise.catalog.profile import Profile
from platewise.cli.output import printable
from platewise.foods.vocabulary import DIETS
from platewise.health.fsa import Light
from platewise.health.intake import intake_shares
from platewise.ingredients.results import Line

_UNKNOWN = "unknown"

#: A row's heading, its field of `Amounts`, its unit and its decimal places.
_NUTRIENT_ROWS = (
    ("Energy", "kcal", "kcal", 0),
    ("Fat", "fat_g", "g", 1),
    ("  saturates", "saturates_g", "g", 1),
    ("Carbohydrate", "carbohydrate_g", "g", 1),
    ("  sugars", "sugars_g", "g", 1),
    ("  fibre", "fibre_g", "g", 1),
    ("Protein", "protein_g", "g", 1),
    ("Salt", "salt_g", "g", 2),
)
# Each light has a word as well as a colour, for those who do not see the colour.
_LIGHTS: dict[Light | None, tuple[str, str]] = {
    "green": (" low ", "black on green"),
    "amber": (" medium ", "black on yellow"),
    "red": (" high ", "bold white on red"),
    None: (_UNKNOWN, "dim"),
}
_CAUSES_SHOWN = 3


def _plain(text: str, style: str = "") -> Text:
    """Wrap somebody's text so that it is shown as written, never as markup or terminal escapes."""
    return Text(printable(text), style=style)


def show_profile(console: Console, profile: Profile) -> None:
    console.print(_plain(profile.recipe.title, "bold"))
    console.print(_plain(" · ".join(_summary(profile))))
    console.print(_nutrition_table(profile))
    console.print(_facts_table(profile))
    if profile.analysis.lines:
        console.print(_lines_table(profile.analysis.lines))


def _summary(profile: Profile) -> Iterator[str]:
    analysis, traits = profile.analysis, profile.traits
    if traits.course != "other":
        yield traits.course.capitalize()
    if traits.cuisine != "unknown":
        yield traits.cuisine.title()
    yield f"Serves {analysis.servings:g}{' (estimated)' if analysis.servings_estimated else ''}"
    if traits.minutes is not None:
        yield _duration(traits.minutes) + (" (estimated)" if traits.minutes_estimated else "")


def _duration(minutes: int) -> str:
    hours, rest = divmod(minutes, 60)
    return " ".join(f"{count} {unit}" for count, unit in ((hours, "h"), (rest, "min")) if count)


def _amount(value: float | None, unit: str, places: int = 0) -> str:
    return f"{value:,.{places}f} {unit}" if value is not None and isfinite(value) else _UNKNOWN


def _nutrition_table(profile: Profile) -> Table:
    serving = profile.serving
    per_100g, shares = serving.per_100g(), intake_shares(serving)
    lights = {f"{name}_g": light for name, light in profile.scores.lights._asdict().items()}
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Nutrition")
    for heading in ("Per 100 g", f"Per serving\n({_amount(serving.grams, 'g')})", "Of an\nadult's day"):
        table.add_column(heading, justify="right")
    table.add_column("Light")
    for heading, field, unit, places in _NUTRIENT_ROWS:
        share = shares.get(field)
        table.add_row(
            heading,
            _amount(getattr(per_100g, field), unit, places),
            _amount(getattr(serving, field), unit, places),
            "" if share is None else f"{share:.0%}",
            Text.assemble(_LIGHTS[lights[field]]) if field in lights else "",
        )
    return table


def _facts_table(profile: Profile) -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, facts in (
        ("Incomplete", _gaps(profile)),
        ("Scores", _scores(profile)),
        ("Allergens", _allergens(profile)),
        ("Check the label", [", ".join(map(_spoken, profile.check_the_label))]),
        ("Diets", _diets(profile)),
        ("Equipment", [", ".join(profile.traits.equipment)]),
    ):
        if shown := [_plain(fact) for fact in facts if fact]:
            table.add_row(heading, Text("\n").join(shown))
    return table


def _spoken(food: str) -> str:
    """Turn "tomato, canned" into "tomato (canned)", so that it can stand in a list."""
    name, _, state = food.partition(", ")
    return f"{name} ({state})" if state else name


def _gaps(profile: Profile) -> Iterator[str]:
    if profile.analysis.coverage < 1:
        yield f"The figures count only the {profile.analysis.coverage:.0%} of lines with a food and a weight."


def _scores(profile: Profile) -> Iterator[str]:
    scores = profile.scores
    yield f"Nutri-Score {scores.nutri_score or _UNKNOWN}"
    yield f"FSA {_UNKNOWN}" if scores.fsa is None else f"FSA {scores.fsa} (4 is best, 12 worst)"
    yield f"WHO {_UNKNOWN}" if scores.who is None else f"WHO {scores.who} of 7 goals met"
    if scores.pyramid_dinner is not None:
        yield f"Food pyramid {scores.pyramid_dinner:.2f} as a dinner (1 is best)"


def _allergens(profile: Profile) -> Iterator[str]:
    analysis = profile.analysis
    for allergen in profile.allergens:
        yield f"{allergen.replace('_', ' ')}: {_causes(analysis.allergens[allergen])}"
    if not analysis.exact:
        unsure = [line.text for line in analysis.lines if line.status != "heading" and line.match != "exact"]
        reason = f"not known exactly: {_causes(unsure)}" if unsure else "not every ingredient is known"
        yield f"{'others ' if analysis.allergens else ''}{_UNKNOWN} ({reason})"
    elif not analysis.allergens:
        yield "none of the 14 found in these ingredients"


def _causes(texts: Sequence[str]) -> str:
    more = len(texts) - _CAUSES_SHOWN
    return "; ".join(texts[:_CAUSES_SHOWN]) + (f"; and {more} more" if more > 0 else "")


def _diets(profile: Profile) -> Iterator[str]:
    broken = [diet for diet in DIETS if diet in profile.analysis.breaks_diets]
    if profile.diets:
        yield "fits " + ", ".join(profile.diets)
    if broken:
        yield "does not fit " + ", ".join(broken)
    if profile.diets is None and len(broken) < len(DIETS):
        yield f"others {_UNKNOWN}" if broken else _UNKNOWN


def _lines_table(lines: Sequence[Line]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Ingredient", overflow="fold")
    table.add_column("Read as", overflow="fold")
    table.add_column("Weight", justify="right", no_wrap=True)
    for line in lines:
        if line.status == "heading":
            table.add_row(_plain(line.text, "bold"))
            continue
        foods = " + ".join(part.food.name for part in line.parts)
        read_as = _plain(foods or _UNKNOWN, "" if line.match == "exact" else "yellow")
        if note := line.doubt or ("a near match" if line.match == "near" else None):
            read_as.append(_plain(f" ({note})", "dim"))
        grams = line.grams
        weight = _amount(grams, "g", 1 if grams is not None and grams < 10 else 0)
        guessed = line.status == "estimated" and grams is not None
        table.add_row(_plain(line.text), read_as, f"about {weight}" if guessed else weight)
    return table
