"""Prints a statistic as a table, or as bars with their intervals."""

from ...domain.formats.grid import spelt
from ...services.analytics.findings import Figure, Finding
from . import output

_BAR = 24
_LONGEST_LABEL = 36


def show_table(finding: Finding) -> None:
    headings = [*map(str.upper, finding.labels), finding.measure.upper(), "95% INTERVAL", "N"]
    rows = [
        [*map(spelt, row.labels), _number(finding, row.value), _interval(finding, row), str(row.n)]
        for row in finding.rows
    ]
    output.columns([headings, *rows], whole=True)


def show_chart(finding: Finding) -> None:
    """Prints a bar for each row. `#` runs from zero to the value, and brackets enclose the interval."""
    ends = [0.0, *(end for row in finding.rows for end in (row.value, row.low, row.high) if end is not None)]
    least, most = min(ends), max(ends)
    # A label that all rows share is printed once, which leaves room for the others.
    shared = [place for place in range(len(finding.labels)) if len({row.labels[place] for row in finding.rows}) == 1]
    legend = [f"{finding.labels[place]} {spelt(finding.rows[0].labels[place])}" for place in shared]
    if apart := [label for place, label in enumerate(finding.labels) if place not in shared]:
        legend.append(f"by {', '.join(apart)}")
    output.say(f"{'; '.join(legend)}; from {_number(finding, least)} to {_number(finding, most)}; [95% interval]")
    output.columns(
        [
            [
                output.cut(" ".join(spelt(x) for at, x in enumerate(row.labels) if at not in shared), _LONGEST_LABEL),
                _bar(row, least, most),
                _number(finding, row.value),
                f"n={row.n}",
            ]
            for row in finding.rows
        ]
    )


def _bar(row: Figure, least: float, most: float) -> str:
    def place(number: float) -> int:
        return 1 + round((number - least) / (most - least or 1) * (_BAR - 3))

    cells = [" "] * _BAR
    if row.low is not None and row.high is not None:
        cells[place(row.low) : place(row.high) + 1] = "-" * (place(row.high) - place(row.low) + 1)
    if row.value:
        start, end = sorted((place(0), place(row.value)))
        cells[start : end + 1] = "#" * (end - start + 1)
    if row.low is not None and row.high is not None:
        cells[place(row.low) - 1], cells[place(row.high) + 1] = "[", "]"
    return "".join(cells)


def _interval(finding: Finding, row: Figure) -> str:
    return "" if row.low is None or row.high is None else f"{_number(finding, row.low)} to {_number(finding, row.high)}"


def _number(finding: Finding, number: float) -> str:
    return f"{number:.1%}" if finding.measure == "rate" else f"{number:z.2f}"
