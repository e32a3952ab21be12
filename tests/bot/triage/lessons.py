"""A moderator who teaches through the form's own functions."""

from bot.triage import lesson_drafts, lesson_form, replay, teaching

CAUSE = "The ledger's index changed its format in torch 2.1."
FIX = "Run `zorblax reindex` once."


def report(version="", name="train", system=""):
    facts = " on ".join(filter(None, [version and f"torch {version}", system]))
    return (
        f"Training stops at once. {facts}\nTraceback (most recent call last):\n"
        '  File "/opt/env/site-packages/torch/nn/modules/module.py", line 1511, in _run_ledger\n'
        f"RuntimeError: zorblax ledger has no shard named '{name}' in its index"
    )


class Teacher:
    def __init__(self, community):
        self.community = community

    async def do(self, action, *arguments):
        result = await self.community.service.moderate(await self.community.moderator(), action, *arguments)
        await self.community.service.idle()
        return result

    async def see(self, query, *arguments):
        return await self.community.service.review(await self.community.moderator(), query, *arguments)

    async def edit(self, lesson, **typed):
        def filled_in(moderation):
            form = lesson_form.read(lesson.text).with_typed(typed)
            case_report = lesson_drafts.report_of(moderation, lesson.case_id)
            return lesson_drafts.filled_in(moderation, lesson.text, form, case_report)

        return await self.do(teaching.save, lesson.id, await self.see(filled_in), lesson.stamp)

    async def draft(self, case_id=1, **typed):
        lesson = await self.do(teaching.draft, case_id)
        return await self.edit(lesson, **typed) if typed else lesson

    async def publish(self, lesson, tell=True):
        await self.do(teaching.publish, lesson.id, tell)
        return await self.see(teaching.lesson, lesson.id)

    async def replay(self, lesson):
        return await self.see(replay.replay, lesson.text)


def fits(result):
    """By case, how the lesson fits it."""
    return {case.id: trial.fit for case, trial in result.cases}


def keys(problems):
    return [problem.key.removeprefix("teaching.") for problem in problems]
