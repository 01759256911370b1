from datetime import timedelta

import pytest

from platewise.app import jobs
from platewise.errors import NotFoundError
from platewise.store import jobs as queue

SOUP = b'{"@type": "Recipe", "name": "Soup", "recipeIngredient": ["1 leek"]}'


def test_a_job_runs_once_and_only_its_household_sees_it(kitchen, neighbour):
    job = jobs.enqueue(kitchen, "import", {"name": "soup.json"}, SOUP)

    assert [jobs.run_waiting_jobs(kitchen.installation) for _ in range(2)] == [1, 0]
    assert jobs.job_status(kitchen, job).result["added"] == 1
    with pytest.raises(NotFoundError):
        jobs.job_status(neighbour, job)


def test_a_failure_is_kept_as_a_message(kitchen):
    job = jobs.enqueue(kitchen, "import", {"name": "empty.json"}, b"{}")
    jobs.run_waiting_jobs(kitchen.installation)

    status = jobs.job_status(kitchen, job)
    assert (status.state, "empty.json" in status.result) == ("failed", True)


def test_the_job_of_a_dead_process_is_taken_up_again(kitchen, monkeypatch):
    job = jobs.enqueue(kitchen, "import", {"name": "soup.json"}, SOUP)
    with kitchen.write() as db:
        queue.claim_job(db, job)
    assert jobs.run_waiting_jobs(kitchen.installation) == 0

    monkeypatch.setattr(queue, "SILENCE", timedelta(0))
    assert jobs.run_waiting_jobs(kitchen.installation) == 1
    assert jobs.job_status(kitchen, job).state == "done"
