import asyncio

import pytest

from platewise.web import turns


def test_requests_run_one_at_a_time_and_a_failure_frees_the_turn(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 60)
    steps = []

    async def request(name):
        async with turns.turn():
            steps.append(name)
            await asyncio.sleep(0)
            steps.append(name)
            raise ValueError(name)

    async def serve():
        await asyncio.wait_for(asyncio.gather(*map(request, "abc"), return_exceptions=True), 30)

    asyncio.run(serve())
    assert steps == list("aabbcc")


@pytest.mark.parametrize("slow_ones", [1, 3])
def test_a_request_that_waits_holds_nobody_up_for_good(slow_ones):
    async def serve():
        answered = asyncio.Event()

        async def slow():
            async with turns.turn():
                return await answered.wait()

        async def quick():
            async with turns.turn():
                answered.set()

        return await asyncio.wait_for(asyncio.gather(*(slow() for _ in range(slow_ones)), quick()), 30)

    assert asyncio.run(serve()) == [*[True] * slow_ones, None]
