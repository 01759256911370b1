"""What a study found: every answer, and paired t-tests between its layouts."""

import csv
import io
import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, fields, replace
from statistics import fmean

import numpy as np

from platewise.app.kitchen import Kitchen
from platewise.app.study_design import Design, Layout, Step
from platewise.formats.tables import safe_cell
from platewise.store.recipes import RecipeRepository
from platewise.store.studies import StudyRepository

ANSWER_COLUMNS = (
    "participant",
    "persona",
    "finished",
    "step",
    "kind",
    "layout",
    "item",
    "value",
    "text",
    "seconds",
)


@dataclass(frozen=True)
class Participant:
    number: int
    persona: str
    finished: bool
    steps: list[Step]


@dataclass(frozen=True)
class PairedTest:
    """Two-tailed. `t` and the p-values are null where all the differences are the same."""

    measure: str
    first: Layout
    second: Layout
    n: int
    first_mean: float
    second_mean: float
    t: float | None
    p: float | None
    #: Holm's correction for the measure's pairs of layouts.
    p_holm: float | None = None


@dataclass(frozen=True)
class StudyResults:
    """Tests and votes count only the participants who finished."""

    participants: list[Participant]
    tests: list[PairedTest]
    votes: dict[Layout, int]


def study_results(kitchen: Kitchen, study_id: int) -> StudyResults:
    with kitchen.read() as db:
        repository = StudyRepository(db, kitchen.household_id)
        design = Design.model_validate(repository.get(study_id).design)
        participants = [
            Participant(
                row.number,
                design.personas[row.persona].name,
                row.steps[-1]["seconds"] is not None,
                [Step.model_validate(step) for step in row.steps],
            )
            for row in repository.participants(study_id)
        ]
    finished = [participant.steps for participant in participants if participant.finished]
    by_layout = {layout: [_measures(steps, layout) for steps in finished] for layout in design.layouts}
    names = ("Stars for a week", "Seconds for a week", *design.questions) if finished else ()
    tests = [
        test
        for n, name in enumerate(names)
        for test in paired_tests(
            name, {layout: [row[n] for row in rows] for layout, rows in by_layout.items()}
        )
    ]
    votes = Counter(steps[-1].layout for steps in finished)
    return StudyResults(participants, tests, {layout: votes[layout] for layout in design.layouts})


def paired_tests(measure: str, values: Mapping[Layout, Sequence[float]]) -> list[PairedTest]:
    from scipy.stats import ttest_rel

    tests = []
    for (first, these), (second, those) in itertools.combinations(values.items(), 2):
        t = p = None
        # Rounding leaves equal differences of means a hair apart, which would give an enormous t.
        if np.ptp(np.subtract(these, those)) > 1e-9:
            result = ttest_rel(these, those)
            t, p = float(result.statistic), float(result.pvalue)
        tests.append(PairedTest(measure, first, second, len(these), fmean(these), fmean(those), t, p))
    rising = sorted(test.p for test in tests if test.p is not None)
    scaled = (min(1.0, (len(tests) - rank) * p) for rank, p in enumerate(rising))
    holm: dict[float | None, float] = dict(zip(rising, itertools.accumulate(scaled, max), strict=True))
    return [replace(test, p_holm=holm.get(test.p)) for test in tests]


def tests_csv(kitchen: Kitchen, study_id: int) -> bytes:
    tests = study_results(kitchen, study_id).tests
    return _csv([field.name for field in fields(PairedTest)], map(astuple, tests))


def answers_csv(kitchen: Kitchen, study_id: int) -> bytes:
    with kitchen.read() as db:
        questions = StudyRepository(db, kitchen.household_id).get(study_id).design["questions"]
    rows = (
        (each.number, each.persona, int(each.finished), number, step.kind, step.layout, *said, step.seconds)
        for each in study_results(kitchen, study_id).participants
        for number, step in enumerate(each.steps)
        if step.seconds is not None
        for said in _said(step, questions)
    )
    return _csv(ANSWER_COLUMNS, rows)


def bundles_csv(kitchen: Kitchen, study_id: int) -> bytes:
    with kitchen.read() as db:
        study = StudyRepository(db, kitchen.household_id).get(study_id)
        dinners = (dinner for bundles in study.bundles for bundle in bundles for dinner in bundle)
        keys = {key for dinner in dinners for key in dinner[:2] if key}
        recipes = RecipeRepository(db, kitchen.household_id).by_keys(keys, deleted_too=True)
    named = {key: (stored.id, stored.recipe.title) for key, stored in recipes.items()}
    rows = (
        (persona["name"], number, day, *named[key], *named.get(side, ("", "")))
        for persona, bundles in zip(study.design["personas"], study.bundles, strict=True)
        for number, bundle in enumerate(bundles)
        for day, (key, side, _why) in enumerate(bundle, 1)
    )
    return _csv(("persona", "bundle", "day", "recipe_id", "title", "side_id", "side_title"), rows)


def _measures(steps: Sequence[Step], layout: Layout) -> list[float]:
    bundles = [step for step in steps if (step.kind, step.layout) == ("bundle", layout)]
    agreed = [
        v for step in steps if (step.kind, step.layout) == ("questionnaire", layout) for v in step.values
    ]
    return [fmean(step.values[0] for step in bundles), fmean(step.seconds or 0 for step in bundles), *agreed]


def _said(step: Step, questions: Sequence[str]) -> Iterator[tuple[object, int | None, str]]:
    if step.kind == "questionnaire":
        yield from ((question, value, "") for question, value in zip(questions, step.values, strict=True))
    else:
        yield step.bundle, next(iter(step.values), None), step.text


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(
        [safe_cell(c) if isinstance(c, str) else c for c in row] for row in (header, *rows)
    )
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return text.getvalue().encode("utf-8-sig")
