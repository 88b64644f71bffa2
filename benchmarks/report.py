"""Print results as the rows of a Markdown table."""

from pathlib import Path


def megabytes(field: str) -> float:
    """Of this process's memory, on Linux: "VmRSS" is now, and "VmHWM" the peak."""
    status = Path("/proc/self/status").read_text(encoding="ascii")
    return int(status.split(f"{field}:")[1].split()[0]) / 1024


def header(*names: str) -> None:
    print("\n| " + " | ".join(names) + " |\n|" + "---|" * len(names))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def race(name: str, ours: float, peer: float, unit: str = "s") -> None:
    decimals = 2 if unit == "s" else 0
    row(name, f"{ours:,.{decimals}f} {unit}", f"{peer:,.{decimals}f} {unit}", f"{peer / ours:.1f}×")
