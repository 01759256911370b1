import pytest

from platewise.recipes.timers import timers_in


@pytest.mark.parametrize(
    ("step", "minutes"),
    [
        ("Fry for 5 minutes, then simmer 20 mins.", [5, 20]),
        ("Bake 25-30 minutes, or 10 to 12 min in a fan oven", [25, 10]),
        ("Roast for 1 hour and 15 minutes", [75]),
        ("Leave 1½ hours, 1 1/2 hrs or an hour and a half", [90, 90, 90]),
        ("Rest for half an hour, then Twenty-five minutes", [30, 25]),
        ("Blend 30 seconds; cook 1.5 minutes; give it a 10-minute rest", [0.5, 1.5, 10]),
        ("Cook 5 more minutes or 3min", [5, 3]),
        ("In a second pan, heat 2 tbsp oil with a mint leaf to 180 C", []),
        ("Cure for 72 hours, or 0 minutes", []),
        ("Stir for ſeven minutes", []),
    ],
)
def test_the_times_of_a_step_become_timers(step, minutes):
    assert [timer.seconds / 60 for timer in timers_in(step)] == minutes
