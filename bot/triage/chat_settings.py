"""Moderators' commands that are not about one case: /channel, /alerts, /settemplate, /mute, /stats and /console."""

from dataclasses import replace

from bot.conversation import templates, wording
from bot.conversation.commands import MODES
from bot.conversation.member_commands import framework_for
from bot.conversation.presentation import button
from bot.conversation.problems import Rejected
from bot.conversation.replies import FORM_PREFIX, Field, Form, Reply, Response
from bot.conversation.turn import Handlers, Turn
from bot.markup import code, fence, shorten
from bot.replies.answer import Answer, Section
from bot.storage.tables import ChannelRow, CommunityRow
from bot.triage import actions, sessions, stats
from bot.triage.access import Desk, desk_for
from bot.triage.chat_cases import screen
from knowledge.frameworks import Framework
from knowledge.writeup import LANGUAGES

STATS_DAYS = 30


def _channel(turn: Turn) -> Response:
    desk, session, place = desk_for(turn), turn.work.session, replace(turn.place, thread="")
    frameworks = turn.work.shelf.shipped.frameworks
    allowed = {"mode": MODES, "framework": (*frameworks, "none"), "language": (*LANGUAGES, "auto")}
    for name, values in allowed.items():
        if not (value := turn.value(name)):
            continue
        if value not in values:
            raise Rejected("conversation.stray_words", words=shorten(value, 40), command="channel")
        row = session.get(ChannelRow, place) or ChannelRow(place=place)
        setattr(row, name, None if value in ("none", "auto") else value)
        session.add(row)
        session.flush()
        desk.log("channel", detail=f"{place.key} {name}={value}")
    channel = turn.work.channel(place)
    framework = frameworks.get(channel.framework or "")
    answer = wording.plain(
        "triage.channel_settings",
        turn.language,
        mode=turn.say(f"commands.choice_{channel.mode}"),
        meaning=turn.say(f"triage.mode_{channel.mode}"),
        framework=framework.name if framework else turn.say("commands.choice_none"),
        language=turn.say(f"commands.choice_{channel.language or 'auto'}"),
        choices=" · ".join(f"`{' | '.join(values)}`" for values in allowed.values()),
    )
    return Response(Reply(answer))


def _alerts(turn: Turn) -> Response:
    desk = desk_for(turn)
    row = turn.work.session.get_one(CommunityRow, desk.community, with_for_update=True)
    row.alerts, row.alerts_language = None if row.alerts == turn.place else turn.place, turn.language
    desk.log("alerts", detail=turn.place.key if row.alerts else "off")
    return turn.notice("triage.alerts_on" if row.alerts else "triage.alerts_off")


def _mute(turn: Turn) -> Response:
    desk = desk_for(turn)
    if name := turn.value("writeup"):
        is_muted = name not in desk.knowledge.muted
        actions.mute_writeup(desk, name, is_muted)
        return turn.notice("triage.writeup_muted" if is_muted else "triage.writeup_unmuted")
    if turn.place.thread:
        is_muted = not turn.work.channel(turn.place).is_muted
        actions.mute_thread(desk, turn.place, is_muted)
    elif case := turn.case_here():
        is_muted = not actions.is_muted(desk, case)
        actions.mute_case(desk, case.id, is_muted)
    else:
        raise Rejected("triage.mute_what")
    return turn.notice("triage.thread_muted" if is_muted else "triage.thread_unmuted")


def _framework(turn: Turn, name: str) -> Framework:
    framework = framework_for(turn, name or "?", turn.person.id)
    assert framework is not None
    return framework


def _template_screen(turn: Turn, desk: Desk, framework: Framework) -> Response:
    text = templates.write(turn.work.templates(desk.community)[framework.id], turn.language)
    body = f"{fence(text, 2500)}\n{turn.say('triage.template_format', keys=', '.join(templates.KEYS))}"
    edit = button("triage.button_edit", turn.language, FORM_PREFIX + "template", desk.community, framework.id)
    reset = button("triage.button_reset", turn.language, "untemplate", desk.community, framework.id)
    title = turn.say("conversation.template_title", framework=framework.name)
    return screen(turn, Answer(title, (Section("", body),)), [edit, reset])


def _set_template(turn: Turn) -> Response:
    return _template_screen(turn, desk_for(turn), _framework(turn, turn.value("framework")))


def _template_form(turn: Turn, community: str, name: str) -> Response:
    desk, framework = desk_for(turn, community), _framework(turn, name)
    text = templates.write(turn.work.templates(desk.community)[framework.id], turn.language)
    field = Field("text", turn.say("triage.form_template"), text, is_long=True, is_required=True)
    return Response(form=Form(f"template:{community}:{name}", framework.name[:45], (field,)))


def _take_template(turn: Turn, community: str, name: str) -> Response:
    """A button has no text, so the same handler restores the shipped template."""
    desk, framework, text = desk_for(turn, community), _framework(turn, name), turn.value("text")
    row = turn.work.session.get_one(CommunityRow, desk.community, with_for_update=True)
    others = {key: value for key, value in row.templates.items() if key != framework.id}
    row.templates = others | {framework.id: text} if templates.read(text) else others
    desk.log("template", detail=framework.id)
    return _template_screen(turn, desk, framework)


def _stats(turn: Turn) -> Response:
    summary = stats.summary(desk_for(turn), STATS_DAYS)
    total = summary.total
    figures = turn.say(
        "triage.stats",
        reports=total.reports,
        answered=total.answered,
        confirmed=total.confirmed,
        wrong=total.wrong,
        queued=summary.queued,
        waited=wording.duration(total.time_to_human, turn.language),
    )
    sections = [Section("", figures)]
    if unknowns := "\n".join(f"- {one.reports} × {code(one.headline, 120)}" for one in summary.top_unknowns):
        sections.append(Section(turn.say("triage.top_unknowns"), unknowns))
    return screen(turn, Answer(turn.say("triage.stats_title", days=STATS_DAYS), tuple(sections)))


def _console(turn: Turn) -> Response:
    desk, address = desk_for(turn), turn.work.address
    if address is None:
        raise Rejected("triage.no_console")
    token = sessions.new_link(turn.work.session, desk.moderator, turn.work.now)
    desk.log("sign_in_link")
    # In the text and not on a button: Telegram refuses buttons that lead to a private address.
    url = f"{address.rstrip('/')}{sessions.SIGN_IN_PATH}?token={token}"
    return screen(
        turn, wording.plain("triage.console_link", turn.language, url=url, minutes=sessions.LINK_SECONDS // 60)
    )


COMMANDS: Handlers = {
    "channel": _channel,
    "alerts": _alerts,
    "mute": _mute,
    "settemplate": _set_template,
    "stats": _stats,
    "console": _console,
}
BUTTONS: Handlers = {"untemplate": _take_template}
FORM_BUTTONS: Handlers = {"template": _template_form}
FORMS: Handlers = {"template": _take_template}
