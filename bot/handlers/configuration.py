"""Moderators' commands that are not about one case: /channel, /alerts, /settemplate, /mute, /stats and /console."""

from dataclasses import replace

from bot.casework import loading
from bot.conversation import templates
from bot.conversation.commands import MODES
from bot.conversation.problems import Rejected
from bot.conversation.replies import FORM_PREFIX, Field, Form, Reply, Response
from bot.dialogue import wording
from bot.dialogue.presentation import button
from bot.handlers.member_commands import framework_for
from bot.handlers.request import Request
from bot.handlers.screens import screen
from bot.markup import code, fence, shorten
from bot.replies.answer import Answer, Section
from bot.storage.tables import ChannelRow, CommunityRow
from bot.triage import actions, sessions, stats
from bot.triage.access import Moderation
from knowledge.frameworks import Framework
from knowledge.writeup import LANGUAGES

STATS_DAYS = 30


def set_channel(request: Request) -> Response:
    """/channel: changes and shows the channel's settings."""
    moderation, session, place = request.moderation, request.session, replace(request.place, thread="")
    frameworks = request.diagnoser.frameworks
    allowed = {"mode": MODES, "framework": (*frameworks, "none"), "language": (*LANGUAGES, "auto")}
    for name, values in allowed.items():
        if not (value := request.value(name)):
            continue
        if value not in values:
            raise Rejected("conversation.stray_words", words=shorten(value, 40), command="channel")
        row = session.get(ChannelRow, place) or ChannelRow(place=place)
        setattr(row, name, None if value in ("none", "auto") else value)
        session.add(row)
        session.flush()
        moderation.log("channel", detail=f"{place.key} {name}={value}")
    channel = request.runtime.channel(session, place)
    framework = frameworks.get(channel.framework or "")
    answer = wording.plain(
        "triage.channel_settings",
        request.language,
        mode=request.say(f"commands.choice_{channel.mode}"),
        meaning=request.say(f"triage.mode_{channel.mode}"),
        framework=framework.name if framework else request.say("commands.choice_none"),
        language=request.say(f"commands.choice_{channel.language or 'auto'}"),
        choices=" · ".join(f"`{' | '.join(values)}`" for values in allowed.values()),
    )
    return Response(Reply(answer))


def toggle_alerts(request: Request) -> Response:
    """/alerts: sends the moderators' notices here, or stops them."""
    moderation = request.moderation
    row = request.session.get_one(CommunityRow, moderation.community, with_for_update=True)
    row.alerts, row.alerts_language = None if row.alerts == request.place else request.place, request.language
    moderation.log("alerts", detail=request.place.key if row.alerts else "off")
    return request.notice("triage.alerts_on" if row.alerts else "triage.alerts_off")


def toggle_mute(request: Request) -> Response:
    """/mute, on a writeup, a thread or a case."""
    moderation = request.moderation
    if name := request.value("writeup"):
        is_muted = name not in moderation.diagnoser.muted
        actions.mute_writeup(moderation, name, is_muted)
        return request.notice("triage.writeup_muted" if is_muted else "triage.writeup_unmuted")
    if request.place.thread:
        is_muted = not request.channel.is_muted
        actions.mute_thread(moderation, request.place, is_muted)
    elif case := request.case_here():
        is_muted = not actions.is_muted(moderation, case)
        actions.mute_case(moderation, case.id, is_muted)
    else:
        raise Rejected("triage.mute_what")
    return request.notice("triage.thread_muted" if is_muted else "triage.thread_unmuted")


def _framework(request: Request, name: str) -> Framework:
    framework = framework_for(request, name or "?", request.person.id)
    assert framework is not None
    return framework


def _template_screen(request: Request, moderation: Moderation, framework: Framework) -> Response:
    text = templates.write(
        loading.report_templates(request.runtime, request.session, moderation.community)[framework.id], request.language
    )
    body = f"{fence(text, 2500)}\n{request.say('triage.template_format', keys=', '.join(templates.KEYS))}"
    edit = button("triage.button_edit", request.language, FORM_PREFIX + "template", moderation.community, framework.id)
    reset = button("triage.button_reset", request.language, "untemplate", moderation.community, framework.id)
    title = request.say("conversation.template_title", framework=framework.name)
    return screen(request, Answer(title, (Section("", body),)), [edit, reset])


def show_template(request: Request) -> Response:
    """/settemplate."""
    return _template_screen(request, request.moderation, _framework(request, request.value("framework")))


def show_template_form(request: Request) -> Response:
    """Opens the form that edits a template."""
    community, name = request.arguments
    moderation, framework = request.moderation, _framework(request, name)
    text = templates.write(
        loading.report_templates(request.runtime, request.session, moderation.community)[framework.id], request.language
    )
    field = Field("text", request.say("triage.form_template"), text, is_long=True, is_required=True)
    return Response(form=Form(f"template:{community}:{name}", framework.name[:45], (field,)))


def save_template(request: Request) -> Response:
    """Stores the form's template. The Reset button has no text, and so restores the shipped one."""
    moderation, framework, text = request.moderation, _framework(request, request.argument(1)), request.value("text")
    row = request.session.get_one(CommunityRow, moderation.community, with_for_update=True)
    others = {key: value for key, value in row.templates.items() if key != framework.id}
    row.templates = others | {framework.id: text} if templates.read(text) else others
    moderation.log("template", detail=framework.id)
    return _template_screen(request, moderation, framework)


def show_stats(request: Request) -> Response:
    """/stats."""
    summary = stats.summary(request.moderation, STATS_DAYS)
    total = summary.total
    figures = request.say(
        "triage.stats",
        reports=total.reports,
        answered=total.answered,
        confirmed=total.confirmed,
        unconfirmed=total.unconfirmed,
        rejected=total.rejected,
        queued=summary.queued,
        waited=wording.duration(total.time_to_human, request.language),
    )
    sections = [Section("", figures)]
    if unknowns := "\n".join(f"- {one.reports} × {code(one.headline, 120)}" for one in summary.top_unknowns):
        sections.append(Section(request.say("triage.top_unknowns"), unknowns))
    return screen(request, Answer(request.say("triage.stats_title", days=STATS_DAYS), tuple(sections)))


def console_link(request: Request) -> Response:
    """/console: a sign-in link."""
    moderation, address = request.moderation, request.runtime.address
    if address is None:
        raise Rejected("triage.no_console")
    token = sessions.new_link(request.session, moderation.moderator, request.transaction.now)
    moderation.log("sign_in_link")
    # In the text and not on a button: Telegram refuses buttons that lead to a private address.
    url = f"{address.rstrip('/')}{sessions.SIGN_IN_PATH}?token={token}"
    return screen(
        request, wording.plain("triage.console_link", request.language, url=url, minutes=sessions.LINK_SECONDS // 60)
    )
