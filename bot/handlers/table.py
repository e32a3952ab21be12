"""Every command, button and form, with its handler and the community in which rights are checked."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from bot.handlers import (
    case_buttons,
    configuration,
    environments,
    forum,
    learning,
    lessons,
    member_commands,
    queue,
    scopes,
    solutions,
    triage,
)
from bot.handlers.request import Outcome, Request, Write
from bot.handlers.scopes import Scope, here, named_case, named_community, named_lesson, unless_author


@dataclass(frozen=True)
class Handler:
    run: Callable[[Request], Outcome]
    """Runs in a read-only transaction, so it may diagnose."""
    scope: Scope = scopes.anyone
    arguments: tuple[int, ...] = (0,)
    """How many it may be given. Telegram lets a client send any data, whatever the buttons hold."""


def _writing(write: Write) -> Callable[[Request], Outcome]:
    """For a handler with nothing slow to do, which runs wholly in the write transaction."""
    return lambda _: write


_own_case = unless_author(Request.case)

COMMANDS: Mapping[str, Handler] = {
    "diagnose": Handler(member_commands.diagnose, unless_author(member_commands.silenced_target)),
    "solved": Handler(_writing(member_commands.solved), unless_author(member_commands.case_to_solve)),
    "solution": Handler(_writing(solutions.mark), unless_author(solutions.case_to_mark)),
    "propose": Handler(solutions.propose, here),
    "template": Handler(member_commands.template),
    "search": Handler(member_commands.search),
    "help": Handler(member_commands.show_help),
    "privacy": Handler(member_commands.privacy),
    "forget": Handler(member_commands.confirm_forget),
    "env": Handler(environments.env),
    "triage": Handler(queue.start, here),
    "teach": Handler(lessons.teach_here, here),
    "lessons": Handler(lessons.show_list, here),
    "channel": Handler(_writing(configuration.set_channel), here),
    "learn": Handler(_writing(learning.learn), here),
    "forum": Handler(_writing(forum.configure), here),
    "helpers": Handler(_writing(forum.toggle_helper), here),
    "ping": Handler(_writing(forum.toggle_ping), here),
    "alerts": Handler(_writing(configuration.toggle_alerts), here),
    "mute": Handler(_writing(configuration.toggle_mute), here),
    "settemplate": Handler(configuration.show_template, here),
    "stats": Handler(configuration.show_stats, here),
    "console": Handler(_writing(configuration.console_link), here),
}

BUTTONS: Mapping[str, Handler] = {
    "solved": Handler(_writing(case_buttons.solved), _own_case, (1,)),
    "reopen": Handler(case_buttons.reopen, _own_case, (1,)),
    "nohelp": Handler(case_buttons.did_not_help, _own_case, (2,)),
    "human": Handler(case_buttons.call_human, _own_case, (1,)),
    "pick": Handler(case_buttons.pick, arguments=(3,)),
    "skip": Handler(case_buttons.skip, arguments=(2,)),
    "template": Handler(member_commands.template, arguments=(1,)),
    "card": Handler(member_commands.show_card, arguments=(1,)),
    "quote": Handler(member_commands.show_quotation, arguments=(1,)),
    "opt": Handler(_writing(learning.choose), arguments=(1,)),
    "forget": Handler(_writing(member_commands.forget), arguments=(1,)),
    "env": Handler(environments.env, arguments=(1,)),
    "share": Handler(environments.share, arguments=(1,)),
    "queue": Handler(queue.turn_queue, named_community, (3,)),
    "group": Handler(queue.show_group, named_community, (2, 3, 4)),
    "gaps": Handler(queue.show_gaps, named_community, (1,)),
    "surge": Handler(queue.show_group_from_alert, named_community, (2,)),
    "case": Handler(triage.show_case, named_case, (1,)),
    "open": Handler(triage.show_case_from_alert, named_case, (1,)),
    "claim": Handler(_writing(triage.claim), named_case, (1, 2)),
    "askenv": Handler(_writing(triage.request_environment), named_case, (1, 2)),
    "retract": Handler(_writing(triage.retract), named_case, (2,)),
    "unclose": Handler(_writing(triage.reopen), named_case, (1, 2)),
    "release": Handler(_writing(triage.release), named_case, (1,)),
    "retry": Handler(_writing(triage.retry), named_case, (1,)),
    "giveup": Handler(_writing(triage.give_up), named_case, (1,)),
    "mute": Handler(_writing(triage.mute), named_case, (1,)),
    "unmute": Handler(_writing(triage.unmute), named_case, (1,)),
    "approve": Handler(_writing(triage.approve), named_case, (2,)),
    "discard": Handler(_writing(triage.discard), named_case, (2,)),
    "close": Handler(_writing(triage.close), named_case, (2, 3)),
    "near": Handler(triage.show_nearest, named_case, (1, 2)),
    "read": Handler(triage.preview_writeup, named_case, (2, 3)),
    "send": Handler(_writing(triage.send_writeup), named_case, (2, 3)),
    "escalate": Handler(triage.escalate, named_case, (1,)),
    "teach": Handler(lessons.teach_case, named_case, (1,)),
    "lesson": Handler(lessons.show, named_lesson, (1,)),
    "proposal": Handler(lessons.show_from_alert, named_lesson, (1,)),
    "lessons": Handler(lessons.show_list, named_community, (2,)),
    "publish": Handler(lessons.publish, named_lesson, (2, 3)),
    "rollback": Handler(lessons.roll_back, named_lesson, (1, 2)),
    "lessonline": Handler(lessons.pick_line, named_lesson, (1, 2)),
    "lessonkind": Handler(lessons.switch_kind, named_lesson, (2,)),
    "undraft": Handler(_writing(lessons.delete_draft), named_lesson, (2,)),
    "undo": Handler(_writing(lessons.drop_correction), named_community, (2,)),
    "untemplate": Handler(_writing(configuration.save_template), named_community, (2,)),
}

FORM_BUTTONS: Mapping[str, Handler] = {
    "answer": Handler(case_buttons.show_form, arguments=(1,)),
    "env": Handler(environments.show_form, arguments=(0, 1)),
    "reply": Handler(triage.show_reply_form, named_case, (1, 2)),
    "duplicate": Handler(triage.show_duplicate_form, named_case, (1, 2)),
    "lesson": Handler(lessons.show_form, named_lesson, (2,)),
    "template": Handler(configuration.show_template_form, named_community, (2,)),
}

FORMS: Mapping[str, Handler] = {
    "diagnose": Handler(member_commands.diagnose_text),
    "answer": Handler(case_buttons.take_form, arguments=(1,)),
    "env": Handler(environments.take_form, arguments=(0, 1)),
    "reply": Handler(_writing(triage.take_reply), named_case, (1, 2)),
    "duplicate": Handler(_writing(triage.take_duplicate), named_case, (1, 2)),
    "lesson": Handler(lessons.take_form, named_lesson, (2, 3)),
    "template": Handler(_writing(configuration.save_template), named_community, (2,)),
}
