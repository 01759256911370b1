"""How the benchmarks take a time and a peak of memory."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s {self.megabytes:7.0f} MB"


def run_command(home: Path, *arguments: object) -> Cost:
    """Run platewise from cold. Memory is the peak of the resident sizes of it and its workers together."""
    command = [sys.executable, "-m", "platewise", *map(str, arguments)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=os.environ | {"PLATEWISE_HOME": str(home)}, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children(recursive=True)]))
        time.sleep(min(0.2, 0.01 + (time.perf_counter() - start) / 100))
    if process.returncode:
        sys.exit(f"platewise {arguments[0]} failed")
    return Cost(time.perf_counter() - start, peak / 2**20)


def median_ms(call: Callable[[int], object], repeats: int = 20) -> float:
    """The call gets a different number each time, so that it need not repeat its input. One run warms up."""
    times = []
    for number in range(repeats + 1):
        start = time.perf_counter()
        call(number)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[1:])
