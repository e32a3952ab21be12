"""The geometry of a bar chart by day. The template draws it as SVG."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import date

WIDTH, HEIGHT = 440, 170
LEFT, RIGHT, TOP, BOTTOM = 38, 422, 10, 144


@dataclass(frozen=True)
class Bar:
    day: date
    value: float
    x: float
    y: float
    width: float
    height: float
    series: str = ""


@dataclass(frozen=True)
class Chart:
    bars: list[Bar]
    levels: list[tuple[float, int]]
    """Each grid line's y and value."""
    dates: list[tuple[float, date]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = RIGHT


def _step(highest: float) -> int:
    """The smallest round whole number of which four reach the highest value."""
    least = max(highest / 4, 1)
    power = int(10 ** math.floor(math.log10(least)))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)


def by_day(values: Mapping[date, float | None]) -> Chart:
    # One wrong answer should not fill the chart.
    highest = max([4, *filter(None, values.values())])
    step = _step(highest)
    ceiling = math.ceil(highest / step) * step
    slot, scale = (RIGHT - LEFT) / len(values), (BOTTOM - TOP) / ceiling
    bars = []
    for at, (day, value) in enumerate(values.items()):
        if value:
            height = round(max(value * scale, 1), 1)
            bars.append(
                Bar(day, value, round(LEFT + (at + 0.12) * slot, 1), BOTTOM - height, round(slot * 0.76, 1), height)
            )
    # Counted back from today, which always has a label.
    labelled = list(enumerate(values))[:: -math.ceil(len(values) / 5)]
    return Chart(
        bars,
        [(round(BOTTOM - level * scale, 1), level) for level in range(0, ceiling + 1, step)],
        [(round(LEFT + (at + 0.5) * slot, 1), day) for at, day in labelled],
    )


def stacked(values: Mapping[date, Mapping[str, int]]) -> Chart:
    """Each day's bar is divided among its series, with the first at the bottom."""
    chart, bars = by_day({day: sum(counts.values()) for day, counts in values.items()}), []
    for whole in chart.bars:
        top = float(BOTTOM)
        for series, value in values[whole.day].items():
            if value:
                height = round(whole.height * value / whole.value, 1)
                top = round(top - height, 1)
                bars.append(replace(whole, value=value, y=top, height=height, series=series))
    return replace(chart, bars=bars)
