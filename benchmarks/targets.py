"""The speed targets, and the table that sets the figures against them."""

from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    label: str
    unit: str
    figure: str
    #: The figure that it is divided by, if the target is a ratio.
    against: str = ""
    most: float | None = None
    least: float | None = None


def rows(few: int, many: int) -> list[Row]:
    pieces = f"Processor time for a command, {many} pieces against {few}"
    cost = "Processor time for a command"
    return [
        Row("A move to all 8 seats, median", "ms", "median", "peer median", 1.5),
        Row("A move to all 8 seats, 99th percentile", "ms", "99th", "peer 99th", 1.5),
        Row("Any command to all 8 seats, median", "ms", "any median", "peer median", 1.5),
        Row("A line of chat to all 8 seats, median", "ms", "chat", "peer median"),
        Row("A move under standing orders, median", "ms", "by orders", "peer median"),
        Row("Commands a second, 20 games", "", "rate", "peer rate", least=1),
        Row("Bytes to a seat for a command", "", "size", "peer size", 0.05),
        Row("Memory, 20 games", "MB", "memory", "peer memory", 1.5),
        Row(f"{cost}, 20 games", "ms", "cost", "peer cost"),
        Row("The client's share of a core, 20 games", "%", "client", "peer client"),
        Row(f"{cost}, 100 games against 10", "ms", "many games", "few games", 1.5),
        Row(pieces, "ms", "many pieces", "few pieces", 10),
        Row(f"{cost}, ten times the history", "ms", "long history", "short history", 1.2),
        Row("Opening a game of 5,000 events from cold", "ms", "cold", most=500),
        Row("First load of the table, compressed", "kB", "load", most=300),
        Row("Company: any command to both seats, median", "ms", "company", most=10),
        Row("Company: the server's memory", "MB", "company memory", most=150),
        Row(
            "Battalion's median to 8 seats against the company's", "ms", "any median", "company", 2
        ),
    ]


def number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.1f}" if value >= 1 else f"{value:.2g}"


def spread(values: list[float], unit: str) -> str:
    extent = f" ({number(min(values))} to {number(max(values))})" if len(values) > 1 else ""
    return f"{number(median(values))} {unit}".strip() + extent


def cells(row: Row, found: dict[str, list[float]]) -> list[str]:
    value, against, ratio, unit = median(found[row.figure]), "", "", f" {row.unit}"
    if row.against:
        value /= median(found[row.against])
        against = "peer: " * row.against.startswith("peer") + spread(found[row.against], row.unit)
        ratio, unit = f"{value:.2f}", " times"
    target = verdict = ""
    if row.most:
        target, verdict = f"at most {row.most:g}{unit}", "met" if value <= row.most else "missed"
    elif row.least:
        target, verdict = f"at least {row.least:g}{unit}", "met" if value >= row.least else "missed"
    return [row.label, spread(found[row.figure], row.unit), against, ratio, target, verdict]


def table(wanted: list[Row], found: dict[str, list[float]], against: str = "Against") -> str:
    lines = [["", "Ghost Umpire", against, "Ratio", "Target", ""], ["---"] * 6]
    measured = {*found, ""}
    lines += [cells(row, found) for row in wanted if {row.figure, row.against} <= measured]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
