"""The public knowledge base. It never shows what a community has taught or learned for itself."""

from aiohttp import web

from adapters.web.limits import LIMITS
from adapters.web.pages import language_of, page_index, render
from adapters.web.state import SERVICE
from bot.conversation.problems import NotFound
from bot.diagnosis.quotation import Quotation
from bot.markup import shorten
from bot.replies.card_text import filled, opening
from bot.replies.compose import whole_card
from bot.replies.quotations import compose_quotation
from bot.triage.queue import Page
from knowledge.writeup import ANY_FRAMEWORK, Language, Writeup

routes = web.RouteTableDef()
PAGE_SIZE = 20
_RANKED = 200
_QUOTATIONS = 3


def _summary(writeup: Writeup, language: Language) -> str:
    return opening(filled(writeup.card(language).cause, {}).split("\n")[0], 260)


@routes.get("/kb")
async def index(request: web.Request) -> web.Response:
    diagnoser, limits, language = request.app[SERVICE].diagnoser, request.app[LIMITS], language_of(request)
    words, framework = request.query.get("q", "").strip(), request.query.get("framework", "")
    quotations: list[Quotation] = []
    if words:
        limits.requests.check(request)
        with limits.small.place():
            found = await limits.small.run(lambda: diagnoser.search(words, _RANKED))
            quotations = await limits.small.run(lambda: request.app[SERVICE].learned.search(words, limit=_QUOTATIONS))
        # What holds for any framework holds for the chosen one too.
        found = [one for one in found if not framework or {framework, ANY_FRAMEWORK} & {*one.frameworks}][:PAGE_SIZE]
    else:
        listed = (one for one in diagnoser.writeups.values() if not framework or framework in one.frameworks)
        found = sorted(listed, key=lambda one: one.id)
    number = min(page_index(request), max(len(found) - 1, 0) // PAGE_SIZE)
    shown = tuple((one, _summary(one, language)) for one in found[number * PAGE_SIZE :][:PAGE_SIZE])
    quoted = [compose_quotation(quotation, language) for quotation in quotations]
    return render(
        request,
        "kb.html",
        page=Page(shown, number, PAGE_SIZE, len(found)),
        quoted=quoted,
        words=words,
        framework=framework,
    )


@routes.get("/kb/{id}")
async def writeup(request: web.Request) -> web.Response:
    found = request.app[SERVICE].diagnoser.writeups.get(request.match_info["id"])
    if found is None:
        raise NotFound("triage.no_such_writeup", name=shorten(request.match_info["id"], 60))
    return render(request, "writeup.html", writeup=found, answer=whole_card(found, language_of(request)))
