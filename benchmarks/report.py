"""Measure, and print the results as the rows of a Markdown table."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

Inputs = Callable[[], tuple[Any, ...]]


class Cost(NamedTuple):
    seconds: float  # the median of the calls
    megabytes: float  # the first call's peak, above what its input takes


def cost_in_new_process(work: Callable[..., object], inputs: Inputs, calls: int = 3) -> Cost:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(_cost, work, inputs, calls).result()


def _cost(work: Callable[..., object], inputs: Inputs, calls: int) -> Cost:
    arguments, times, peaks = inputs(), [], []
    pa.default_memory_pool().release_unused()
    Path("/proc/self/clear_refs").write_text("5", encoding="ascii")  # forgets the peak so far
    before = megabytes("VmRSS")
    for _ in range(calls):
        started = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - started)
        peaks.append(megabytes("VmHWM") - before)
    return Cost(statistics.median(times), peaks[0])


def megabytes(field: str, process: int | str = "self") -> float:
    """Of a process's memory, on Linux: "VmRSS" is now, and "VmHWM" the peak."""
    status = Path(f"/proc/{process}/status").read_text(encoding="ascii")
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def header(*names: str) -> None:
    print("\n| " + " | ".join(names) + " |\n|" + "---|" * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def race(name: str, ours: float, peer: float, unit: str = "s") -> None:
    decimals = 2 if unit == "s" else 0
    row(name, f"{ours:,.{decimals}f} {unit}", f"{peer:,.{decimals}f} {unit}", f"{peer / ours:.1f}×")
