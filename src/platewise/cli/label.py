"""A recipe's nutrition label, allergens and lines, for people at a terminal."""

from collections.abc import Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from platewise.catalog import label
from platewise.catalog.label import UNKNOWN
from platewise.catalog.profile import Profile
from platewise.cli.output import printable
from platewise.foods.vocabulary import DIETS
from platewise.health.fsa import Light
from platewise.ingredients.results import Line

# Each light has a word as well as a colour, for those who do not see the colour.
_LIGHTS: dict[Light | None, tuple[str, str]] = {
    "green": (" low ", "black on green"),
    "amber": (" medium ", "black on yellow"),
    "red": (" high ", "bold white on red"),
    None: (UNKNOWN, "dim"),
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


def _nutrition_table(profile: Profile) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Nutrition")
    for heading in (
        "Per 100 g",
        f"Per serving\n({label.amount(profile.serving.grams, 'g')})",
        "Of an\nadult's day",
    ):
        table.add_column(heading, justify="right")
    table.add_column("Light")
    for row in label.nutrient_rows(profile):
        light = Text.assemble(_LIGHTS[row.light]) if row.has_light else ""
        table.add_row("  " * row.indented + row.heading, row.per_100g, row.per_serving, row.share, light)
    return table


def _facts_table(profile: Profile) -> Table:
    table = Table(box=None, show_header=False, padding=(0, 0, 0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")
    for heading, facts in (
        ("Incomplete", [label.coverage_warning(profile)]),
        ("Scores", _scores(profile)),
        ("Allergens", _allergens(profile)),
        ("Check the label", [", ".join(map(label.spoken, profile.check_the_label))]),
        ("Diets", _diets(profile)),
        ("Equipment", [", ".join(profile.traits.equipment)]),
    ):
        if shown := [_plain(fact) for fact in facts if fact]:
            table.add_row(heading, Text("\n").join(shown))
    return table


def _scores(profile: Profile) -> Iterator[str]:
    scores = profile.scores
    yield f"Nutri-Score {scores.nutri_score or UNKNOWN}"
    yield f"FSA {UNKNOWN}" if scores.fsa is None else f"FSA {scores.fsa} (4 is best, 12 worst)"
    yield f"WHO {UNKNOWN}" if scores.who is None else f"WHO {scores.who} of 7 goals met"
    if scores.pyramid_dinner is not None:
        yield f"Food pyramid {scores.pyramid_dinner:.2f} as a dinner (1 is best)"


def _allergens(profile: Profile) -> Iterator[str]:
    analysis = profile.analysis
    for allergen in profile.allergens:
        yield f"{allergen.replace('_', ' ')}: {_causes(analysis.allergens[allergen])}"
    if not analysis.exact:
        unsure = [line.text for line in label.unsure_lines(profile)]
        reason = f"not known exactly: {_causes(unsure)}" if unsure else "not every ingredient is known"
        yield f"{'others ' if analysis.allergens else ''}{UNKNOWN} ({reason})"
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
        yield f"others {UNKNOWN}" if broken else UNKNOWN


def _lines_table(lines: Sequence[Line]) -> Table:
    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("Ingredient", overflow="fold")
    table.add_column("Read as", overflow="fold")
    table.add_column("Weight", justify="right", no_wrap=True)
    for line in lines:
        if line.status == "heading":
            table.add_row(_plain(line.text, "bold"))
            continue
        foods, note, weight = label.reading_of(line)
        read_as = _plain(foods, "" if line.match == "exact" else "yellow")
        if note:
            read_as.append(_plain(f" ({note})", "dim"))
        table.add_row(_plain(line.text), read_as, weight)
    return table
