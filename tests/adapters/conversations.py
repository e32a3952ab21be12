"""The conversations that must go the same way on every chat platform.

An adapter's tests subclass `Conversations` as `TestConversations`, and provide a `chat` fixture that is a `Chat`.
"""

import io
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.conversation.case import Status
from bot.conversation.events import Person
from bot.locales import say
from bot.service import Service
from bot.triage.access import Moderator

ASKER, STRANGER, MODERATOR = "asker", "stranger", "moderator"

VAGUE = "MegEngine 一创建卷积层就报错，跑不起来，请问怎么办？"
MEGENGINE_LOG = """\
RuntimeError: cuda error invalid device function(98) occurred; expr: cudaOccupancyMaxPotentialBlockSizeVariableSMem(&g)

The above exception was the direct cause of the following exception:

Traceback (most recent call last):
  File "D:\\demo\\net.py", line 9, in __init__
    self.stem = M.Conv2d(3, 16, 3)
megengine.core._imperative_rt.core2.AsyncError: An async error is reported. See above for the actual cause."""
MEGENGINE_CAUSE = "megengine-gpu-arch-not-built"
SILENT_EXIT = "用飞桨在 GPU 上做卷积，屏幕上只输出了 CUDA 和 cuDNN 的版本信息，后面的 print 都没有执行，这是怎么回事？"
SILENT_EXIT_DETAILS = "Windows 11，cuDNN 8.4。最后一行是 Process finished with exit code -1073740791 (0xC0000409)"
SILENT_EXIT_CAUSE = "paddle-gpu-conv-silent-exit"
ALLOCATOR = "tensorflow.python.framework.errors_impl.InternalError: No allocator statistics"
ALLOCATOR_CAUSE = "tensorflow-no-allocator-statistics"
ENVIRONMENT = "Python 3.10.12\ntensorflow 2.5.0\nUbuntu 22.04\nNVIDIA GeForce RTX 3060"
OUT_OF_MEMORY = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.50 GiB."
# Each message, with words of the bot's answer to it. The service restarts before the fourth.
LONG_TALKS = {
    "en": [
        (f"My training stops with torch 1.13\n{OUT_OF_MEMORY}", "The GPU ran out of memory"),
        ("oops, I actually have torch 2.1", "Did the fix solve your problem?"),
        ("how do I use mixed precision?", "What the writeup says on that"),
        (f"that worked, thanks! but now I get this:\n{ALLOCATOR}", "No allocator statistics"),
        ("did all that, and it still fails", "Sorry"),
        ("never mind, it works now", "Marked as solved"),
    ],
    "zh": [
        (f"用 torch 1.13 训练到一半就停了\n{OUT_OF_MEMORY}", "显存不足"),
        ("说错了，我装的其实是 torch 2.1", "上面的方法解决你的问题了吗"),
        ("混合精度怎么开？", "条目中的相关说明"),
        (f"好了，谢谢！不过现在又报这个：\n{ALLOCATOR}", "No allocator statistics"),
        ("都照做了，还是不行", "抱歉"),
        ("重启之后可以了", "已标记为解决"),
    ],
}


def long_log():
    """9 kB, with the deciding line in the second of the three messages that Telegram makes of it."""
    loaded = "2021-06-01 10:00:{:02}.5: I tensorflow/core/util/loader.cc:53] Reading shard {} of the training set"
    lines = [loaded.format(number % 60, number) for number in range(90)]
    frames = ["Traceback (most recent call last):", '  File "/srv/app/pkg/__init__.py", line 4, in <module>', ALLOCATOR]
    return "\n".join(["TensorFlow fails as soon as it touches my GPU:", *lines[:45], *frames, *lines[45:]])


def screenshot():
    lines = ["Traceback (most recent call last):", '  File "train.py", line 4, in <module>', ALLOCATOR]
    image, data = Image.new("RGB", (900, 130), "#1e1e1e"), io.BytesIO()
    for number, line in enumerate(lines):
        ImageDraw.Draw(image).text((10, 10 + 38 * number), line, "#e0e0e0", ImageFont.load_default(22))
    image.save(data, "PNG")
    return data.getvalue()


@dataclass(frozen=True)
class Seen:
    """One of the bot's public messages, as it now stands."""

    id: str
    text: str
    """All its words. Markup may stay in, but HTML entities must be undone."""
    buttons: tuple[str, ...] = ()
    """The labels."""
    pinged: tuple[str, ...] = ()
    """The ids of the people that it notifies by mention."""


class Chat(Protocol):
    """One channel or group in help mode, with ASKER, STRANGER and MODERATOR in it, whose apps are in English.

    Each action returns once the bot has done all that follows from it, held posts included.
    """

    platform: str
    service: Service

    def id_of(self, who: str) -> str: ...

    def replies(self) -> list[Seen]:
        """Oldest first."""

    async def say(self, who: str, text: str) -> None:
        """A text too long for one message arrives as the platform's app would send it."""

    async def say_twice(self, who: str, text: str) -> None:
        """One message, whose event the platform delivers twice."""

    async def send_picture(self, who: str, png: bytes) -> None: ...

    async def press(self, who: str, message: Seen, label: str) -> str:
        """Returns what only that person was told, or an empty string."""

    async def ask_for_environment(self, who: str, member: str) -> None:
        """/env aimed at the member, or at their last message."""

    async def restart(self) -> None:
        """A new client and a new service on the same database."""

    async def forbid_posting(self) -> None: ...


def title(chat, writeup, language):
    return chat.service.diagnoser.writeups[writeup].card(language).title


def is_diagnosed(chat, answer):
    """Whether it answers MEGENGINE_LOG. The title alone could be that of a candidate for VAGUE."""
    return title(chat, MEGENGINE_CAUSE, "zh") in answer.text and "invalid device function(98)" in answer.text


def label(name, language="en"):
    return say(f"conversation.button_{name}", language)


async def stored_case(chat, number=1):
    (community,) = await chat.service.sessions.communities()
    moderator = Moderator(chat.platform, Person(chat.id_of(MODERATOR)), community.id)
    return await chat.service.review(moderator, lambda moderation: moderation.case(number))


def only(replies: Sequence[Seen]) -> Seen:
    assert len(replies) == 1, replies
    return replies[0]


class Conversations:
    @pytest.mark.parametrize("language", LONG_TALKS)
    async def test_a_member_who_only_writes_gets_two_problems_solved_across_a_restart(self, chat, language):
        for turn, (text, answer) in enumerate(LONG_TALKS[language]):
            if turn == 3:
                await chat.restart()
            await chat.say(ASKER, text)
            assert len(chat.replies()) == turn + 1
            assert answer in chat.replies()[-1].text
        first, second = await stored_case(chat, 1), await stored_case(chat, 2)
        assert (first.status, first.diagnosis.environment["framework_version"]) == (Status.SOLVED, "2.1")
        assert (second.status, ALLOCATOR_CAUSE in second.feedback.rejected) == (Status.SOLVED, True)

    async def test_a_vague_chinese_report_is_asked_about_diagnosed_and_solved(self, chat):
        await chat.say(ASKER, VAGUE)
        assert label("unknown", "zh") in only(chat.replies()).buttons
        assert (await stored_case(chat)).status is Status.WAITING

        await chat.say(ASKER, MEGENGINE_LOG)
        answer = chat.replies()[-1]
        assert is_diagnosed(chat, answer)

        await chat.press(ASKER, answer, label("solved", "zh"))
        assert chat.replies()[-1].buttons == (label("reopen", "zh"),)
        assert (await stored_case(chat)).status is Status.SOLVED

    async def test_a_silent_exit_is_led_to_its_cause(self, chat):
        await chat.say(ASKER, SILENT_EXIT)
        assert title(chat, SILENT_EXIT_CAUSE, "zh") in only(chat.replies()).text
        case = await stored_case(chat)
        assert (case.diagnosis.verdict, bool(case.questions.asked)) == ("possible", True)

        await chat.say(ASKER, SILENT_EXIT_DETAILS)
        assert "where zlibwapi.dll" in chat.replies()[-1].text
        case = await stored_case(chat)
        assert (case.diagnosis.verdict, case.diagnosis.offered[0]) == ("known", SILENT_EXIT_CAUSE)

    async def test_a_moderator_asks_for_the_environment_and_gets_it(self, chat):
        await chat.say(ASKER, ALLOCATOR)
        await chat.ask_for_environment(MODERATOR, ASKER)
        request = only([one for one in chat.replies() if one.pinged])
        assert request.pinged == (chat.id_of(ASKER),)
        assert "python -c" in request.text

        await chat.say(ASKER, ENVIRONMENT)
        shared = only([one for one in chat.replies() if "The environment of" in one.text])
        assert all(fact in shared.text for fact in ("3.10.12", "2.5.0", "RTX 3060"))

    async def test_a_screenshot_alone_is_read(self, chat):
        await chat.send_picture(ASKER, screenshot())
        text = only(chat.replies()).text
        assert title(chat, ALLOCATOR_CAUSE, "en") in text
        assert say("conversation.from_screenshot", "en") in text
        assert "No allocator statistics" in text

    async def test_a_log_too_long_for_one_message_gets_one_answer(self, chat):
        log = long_log()
        assert 4096 < log.index(ALLOCATOR) < 8192 < len(log)
        await chat.say(ASKER, log)
        assert title(chat, ALLOCATOR_CAUSE, "en") in only(chat.replies()).text

    async def test_a_restart_between_question_and_answer_loses_nothing(self, chat):
        await chat.say(ASKER, VAGUE)
        await chat.restart()
        only(chat.replies())
        await chat.say(ASKER, MEGENGINE_LOG)
        answer = chat.replies()[-1]
        assert is_diagnosed(chat, answer)

        await chat.restart()
        await chat.press(ASKER, answer, label("solved", "zh"))
        assert (await stored_case(chat)).status is Status.SOLVED

    async def test_an_event_delivered_twice_is_answered_once(self, chat):
        await chat.say_twice(ASKER, ALLOCATOR)
        assert title(chat, ALLOCATOR_CAUSE, "en") in only(chat.replies()).text
        assert len((await stored_case(chat)).parts) == 1

    async def test_a_stranger_cannot_press_someone_elses_button(self, chat):
        await chat.say(ASKER, ALLOCATOR)
        answer = only(chat.replies())
        assert await chat.press(STRANGER, answer, label("solved")) == say("conversation.not_yours", "en")
        assert chat.replies() == [answer]
        assert not (await stored_case(chat)).closed

    async def test_without_permission_to_post_the_case_goes_to_the_moderators(self, chat):
        await chat.forbid_posting()
        await chat.say(ASKER, ALLOCATOR)
        assert chat.replies() == []
        case = await stored_case(chat)
        assert case.reply.undelivered
        assert case.status is Status.UNANSWERED
