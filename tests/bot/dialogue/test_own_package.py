"""The question about the framework, for a member whose project the bot does not know."""

import pytest

from tests.bot.community import ANN, post_in

IN_A_FRAME = (
    "Traceback (most recent call last):\n"
    '  File "/opt/env/site-packages/zorblax/ledger.py", line 12, in rewind\n'
    "LedgerError: the cursor is past the sealed watermark"
)
IN_THE_ERROR = "zorblax.errors.LedgerError: the cursor is past the sealed watermark"


@pytest.mark.parametrize(
    ("report", "reply", "is_answer"),
    [
        (IN_A_FRAME, "it is zorblax 2.3.1, with two workers", True),
        (IN_A_FRAME, "Zorblax", True),
        (IN_THE_ERROR, "zorblax版本是2.3", True),
        (IN_A_FRAME, "python 3.11", False),
        (IN_A_FRAME, "I reinstalled zorblax twice", False),
    ],
)
async def test_naming_the_package_that_failed_settles_it(community, report, reply, is_answer):
    await community.say(ANN, report, post_in(1))
    assert "framework" in (await community.case()).questions.asked
    await community.say(ANN, reply, post_in(1))
    assert ("framework" not in (await community.case()).questions.asked) == is_answer
