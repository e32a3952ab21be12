"""The statistics and the log of moderators' actions."""

from aiohttp import web

from adapters.web.console import charts
from adapters.web.console.visit import PREFIX, Visit, signed_in
from adapters.web.pages import as_number, page_index
from bot.clock import HOUR, MINUTE
from bot.storage.votes import VoteCount
from bot.triage import stats
from bot.triage.access import Moderation
from bot.triage.queue import Page

routes = web.RouteTableDef()
PERIODS = (7, 30, 90)
LOG_PAGE = 50


@routes.get(PREFIX + "/stats")
@signed_in
async def show_stats(visit: Visit) -> web.Response:
    asked = as_number(visit.request.query.get("days"))
    days = asked if asked in PERIODS else 30

    def read(moderation: Moderation) -> tuple[stats.Summary, list[tuple[VoteCount, str]]]:
        titles = {key: writeup.card(visit.language).title for key, writeup in moderation.diagnoser.writeups.items()}
        failing = [(count, titles.get(count.answer_id, "")) for count in stats.failing_writeups(moderation)]
        return stats.summary(moderation, days), failing

    summary, failing = await visit.read(read)
    results = {
        day: {"confirmed": tally.confirmed, "unconfirmed": tally.unconfirmed, "rejected": tally.rejected}
        for day, tally in summary.days.items()
    }
    drawn = {
        "reports": charts.by_day({day: tally.reports for day, tally in summary.days.items()}),
        "answered": charts.stacked(results),
        "wrong": charts.by_day({day: tally.wrong for day, tally in summary.days.items()}),
    }
    waits = {day: tally.time_to_human for day, tally in summary.days.items()}
    unit, size = ("hours", HOUR) if max(filter(None, waits.values()), default=0) > 3 * HOUR else ("minutes", MINUTE)
    drawn[f"human_{unit}"] = charts.by_day({day: wait and wait / size for day, wait in waits.items()})
    return visit.render("stats.html", summary=summary, failing=failing, charts=drawn, days=days, periods=PERIODS)


@routes.get(PREFIX + "/log")
@signed_in
async def show_log(visit: Visit) -> web.Response:
    number = page_index(visit.request)
    # One more than a page tells whether there is a next, without counting the whole log.
    found = await visit.read(lambda moderation: stats.action_log(moderation, LOG_PAGE + 1, skip=number * LOG_PAGE))
    return visit.render(
        "log.html", page=Page(tuple(found[:LOG_PAGE]), number, LOG_PAGE, number * LOG_PAGE + len(found))
    )
