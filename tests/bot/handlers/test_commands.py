import re
from dataclasses import replace
from string import Formatter

import pytest

from bot.conversation.case import BotReply, Case, LastDiagnosis
from bot.conversation.channel import Channel
from bot.conversation.commands import catalogue, may_open_form
from bot.conversation.events import Command, Person
from bot.dialogue import presentation, wording
from bot.dialogue.context import DialogueContext
from bot.handlers import table
from bot.locales import catalogue as phrases
from tests.bot.community import ANN, BOB, GROUP, HELP, KNOWN, MOD, check_limits, labels, unknown_error, words

OUTPUT = "torch 2.1.0 python 3.11.7 Linux-6.1.0-x86_64-with-glibc2.36 cuda 11.8 cudnn 8700 gpu NVIDIA GeForce RTX 3060"
COMMANDS = {spec.name: spec for spec in catalogue({"paddle": "PaddlePaddle"})}


def test_the_catalogue_fits_both_platforms_and_has_its_handlers():
    assert COMMANDS.keys() == table.COMMANDS.keys()
    for spec in COMMANDS.values():
        assert re.fullmatch(r"[a-z0-9_]{1,32}", spec.name)
        for item in (spec, *spec.options):
            assert all(re.fullmatch(r"[-\w]{1,32}", name) for name in item.names.values())
            assert all(len(text) <= 100 for text in item.description.values())


@pytest.mark.parametrize("area", ["commands", "conversation", "triage"])
def test_both_languages_take_the_same_values(area):
    for key, texts in phrases(area).items():
        english, chinese = ({name for _, name, _, _ in Formatter().parse(texts[one]) if name} for one in ("en", "zh"))
        assert (texts.keys(), english) == ({"en", "zh"}, chinese), key


def test_arguments_from_a_line_of_text():
    assert COMMANDS["channel"].parse("中文 Help paddle") == {"language": "zh", "mode": "help", "framework": "paddle"}
    assert COMMANDS["diagnose"].parse("a\n  b") == {"text": "a\n  b"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_writeup_fits_a_reply(diagnoser, language):
    context = DialogueContext(
        0,
        Channel("help"),
        diagnoser.frameworks,
        public_url="https://bot.example",
        public_writeups=diagnoser.writeups.keys(),
    )
    for writeup in diagnoser.writeups.values():
        diagnosis, reply = LastDiagnosis(offered=(writeup.id,)), BotReply(wording.chosen(writeup, language))
        check_limits(presentation.reply_for(Case(10**8, 1, HELP, ANN, 0, 0, diagnosis=diagnosis, reply=reply), context))


@pytest.mark.parametrize("language", ["en", "zh"])
async def test_every_command_answers_with_no_arguments(community, language):
    for name in COMMANDS:
        response = await community.command(replace(MOD, language=language), name)
        assert response.reply or response.notice or response.form
        assert bool(response.form) == may_open_form(Command(HELP, MOD, "", name))


async def test_diagnose_by_form_works_where_the_bot_is_off(community):
    await community.command(MOD, "channel", mode="off")
    form = (await community.command(ANN, "diagnose")).form
    await community.submit(ANN, form, {form.fields[0].label: KNOWN})
    assert "torch._six" in words(community.last())
    assert community.posts()[0].reply_to is None


async def test_without_forms_the_next_message_is_the_form(community):
    await community.command(MOD, "channel", GROUP, mode="off")
    assert (await community.command(ANN, "diagnose", GROUP)).reply.wants_text
    await community.restart()
    message = await community.say(ANN, KNOWN, GROUP)
    assert [post.reply_to for post in community.posts(GROUP)] == [message.id]


async def test_diagnosing_someones_message_makes_it_their_case_once(community):
    target = community.message(ANN, KNOWN)
    await community.command(BOB, "diagnose", target=target)
    await community.command(BOB, "diagnose", target=target)
    assert len(community.posts()) == 1
    assert (await community.case()).author == ANN


async def test_where_the_bot_may_not_post_it_answers_privately(community):
    response = await community.command(ANN, "diagnose", text=KNOWN, can_post=False)
    solved = await community.press(ANN, response.reply, "Solved")
    assert solved.replaces
    assert "Marked as solved" in words(solved.reply)
    assert not community.posts()


async def test_a_saved_environment_is_reused_shown_and_corrected(community):
    asked = await community.command(ANN, "env", framework="pytorch")
    assert "import torch" in words(asked.reply)
    assert "pip show torch" in words(asked.reply)
    await community.say(ANN, OUTPUT)
    await community.command(ANN, "env", output="python 3.9")
    await community.say(ANN, unknown_error())
    assert re.search(r"saved environment.*`3\.9`.*3060", words(community.last()))
    assert (await community.case()).questions.asked == ()


async def test_a_failed_import_is_not_saved_as_an_environment(community):
    response = await community.command(ANN, "env", output="ModuleNotFoundError: No module named 'torch'")
    assert "nothing was saved" in words(response.reply)
    assert "pip show torch" in words(response.reply)


async def test_a_request_for_someones_environment(community):
    report = await community.say(ANN, unknown_error())
    await community.command(MOD, "env", target=report)
    request = community.last()
    assert request.mention == ANN
    assert "import torch" in words(request)
    assert "someone else's" in (await community.press(BOB, request, "Paste the output…")).notice
    assert "few minutes ago" in (await community.command(BOB, "env", member=ANN)).notice

    await community.say(ANN, OUTPUT)
    assert "3060" in words(community.last())
    assert (await community.case()).diagnosis.environment["framework_version"] == "2.1.0"


async def test_a_saved_environment_is_shared_only_by_its_owner(community):
    await community.command(ANN, "env", output=OUTPUT)
    await community.command(BOB, "env", member=ANN)
    assert "3060" not in words(community.last())
    await community.press(BOB, community.last(), "Share my saved one")
    assert "3060" not in words(community.last())
    await community.press(ANN, community.last(), "Share my saved one")
    assert "3060" in words(community.last())


async def test_search_and_its_suggestions(community):
    found = await community.command(ANN, "search", query="No module named torch._six")
    assert "torch._six" in words((await community.press(ANN, found.reply, "1")).reply)
    first, *_ = await community.service.suggest(HELP, Person("x", language="zh"), "torch._six")
    card = await community.command(ANN, "search", query=first.id)
    assert first.id == "pytorch-six-removed"
    assert not labels(card.reply)
