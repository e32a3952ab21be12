"""What the form holds when it opens, and what its preview says."""

import pytest

from bot.conversation.events import Person
from bot.conversation.problems import Rejected
from bot.learning.documents import thread_key
from bot.lint import lint
from bot.triage import lesson_form, lesson_text, solving_message, teaching
from knowledge.parser import parse_writeup
from tests.bot.community import ANN, BOB, CAI, DEE, KNOWN, MOD, post_in, words
from tests.bot.learning.forum import SHARD_ERROR, THREADS, thread
from tests.bot.triage.lessons import CAUSE, FIX, Teacher, fits, keys, report


@pytest.fixture
def teacher(community):
    return Teacher(community)


async def reported(community, *texts):
    for number, text in enumerate(texts, 1):
        await community.say(Person(f"member{number}"), text, post_in(number))


@pytest.mark.parametrize(
    ("message", "cause", "fix"),
    [
        (f"{CAUSE} {FIX}", CAUSE, FIX),
        (f"Hi! {CAUSE} {FIX}", CAUSE, FIX),
        (FIX, "", FIX),
        (f"{FIX} This happens because the index is stale.", "This happens because the index is stale.", FIX),
        ("The index is stale. Try this:\n```\na. B\n```", "The index is stale.", "Try this:\n```\na. B\n```"),
        ("这是因为索引过期了，请运行 `zorblax reindex`。", "这是因为索引过期了。", "请运行 `zorblax reindex`。"),
        (
            "The fix is to run `zorblax reindex`. Then restart.",
            "",
            "The fix is to run `zorblax reindex`. Then restart.",
        ),
        ("See [the docs](https://a.example/x).", "", "See the docs (<https://a.example/x>)."),
    ],
)
def test_a_message_is_divided_into_cause_and_fix(message, cause, fix):
    assert solving_message.cause_and_fix(message) == (cause, fix)


async def test_the_draft_takes_the_marked_solution_and_not_the_last_message(community, teacher):
    await community.say(ANN, report("2.1"), post_in(1))
    await community.say(CAI, "Have you tried another GPU?", post_in(1))
    solving = await community.say(BOB, f"{CAUSE} {FIX}", post_in(1))
    await community.say(MOD, "Glad that is sorted.", post_in(1))
    await community.command(ANN, "solution", post_in(1), target=solving)
    form = lesson_form.read((await teacher.draft()).text)
    assert (form.cause, form.fix, form.framework) == (CAUSE, FIX, "pytorch")


async def test_the_signature_is_generalised_over_the_group_whose_answer_it_takes(community, teacher):
    await reported(community, report(name="train"), report(name="val_a"), report(name="holdout"))
    await community.say(MOD, FIX, post_in(3))
    lesson = await teacher.draft()
    assert (
        lesson_form.read(lesson.text).signature == "RuntimeError: zorblax ledger has no shard named '...' in its index"
    )
    assert fits(await teacher.replay(lesson)) == {1: "match", 2: "match", 3: "match"}


async def test_a_name_that_decides_the_cause_is_kept(community, teacher):
    missing = "Traceback (most recent call last):\nModuleNotFoundError: No module named '{}'".format
    await reported(community, missing("zorblax"), missing("quuxlib"), missing("frobnic"))
    lesson = await teacher.draft(fix=FIX)
    assert fits(await teacher.replay(lesson)) == {1: "match", 2: "miss", 3: "miss"}


async def test_picking_another_line_makes_a_signature_of_it(community, teacher):
    line = "[ledger] index of {} was written by an older zorblax".format
    await reported(community, f"{line('run_7')}\n{report()}", f"{line('run_b')}\n{report()}", report())
    lesson = await teacher.draft(line=line("run_7"), fix=FIX)
    assert "index of ... was written" in lesson_form.read(lesson.text).signature
    await teacher.publish(lesson)
    assert [FIX in words(community.last(post_in(number))) for number in (1, 2, 3)] == [True, True, False]


async def test_a_short_signature_of_one_error_is_accepted(community, teacher):
    await reported(community, "Traceback (most recent call last):\nRuntimeError: torch job aborted with ZX-417")
    await teacher.publish(await teacher.draft(signature="ZX-417", fix=FIX))
    assert FIX in words(community.last(post_in(1)))


@pytest.mark.parametrize(
    ("error", "signature", "shown"),
    [
        ("NameError: name 'zorblax' is not defined", "is not defined", "name 'np' is not defined"),
        ("PermissionError: [Errno 13] Permission denied: '/srv/zorblax/lock'", "Permission denied", "/some/path"),
    ],
)
async def test_a_signature_of_many_errors_is_refused_and_they_are_shown(community, teacher, error, signature, shown):
    await reported(community, f"zorblax serve fails with torch\nTraceback (most recent call last):\n{error}")
    lesson = await teacher.draft(signature=signature, fix=FIX)
    result = await teacher.replay(lesson)
    assert any(shown in overlap.line for overlap in result.breadth.overlaps)
    with pytest.raises(Rejected, match="Too broad"):
        await teacher.publish(lesson)
    assert (await teacher.publish(await teacher.edit(lesson, also="zorblax serve"))).stage == "live"


async def test_learned_threads_count_towards_breadth(community, teacher):
    details = ("lost its signing certificate overnight", "cannot reach the coordinator node", "ran past its deadline")
    community.learn(
        [
            thread(index, "A crash", f"It stops:\nRuntimeError: zorblax ledger {one}")
            for index, one in enumerate(details)
        ]
    )
    await reported(community, report())
    result = await teacher.replay(await teacher.draft(signature="zorblax ledger", fix=FIX))
    assert keys(result.problems) == ["broad_many"]


async def test_the_preview_and_the_live_lesson_honour_versions_and_systems(community, teacher):
    reports = [report("2.1.2"), report("2.3.1"), report("2.4.0"), report("2.0.1"), report("2.2", system="Windows 11")]
    await reported(community, *reports, report())
    community.learn([thread(1, "Ledger on 2.2", report("2.2.0")), thread(2, "Ledger on 2.5", report("2.5.1"))])
    lesson = await teacher.draft(first="2.1", last="2.3", os="linux", fix=FIX)
    result = await teacher.replay(lesson)
    assert fits(result) == {1: "match", 2: "match", 3: "miss", 4: "miss", 5: "miss", 6: "match"}
    notes = {case.id: trial.note.text("en") for case, trial in result.cases}
    assert (notes[3], notes[5], notes[6]) == ("has PyTorch 2.4.0", "has Windows", "gives no PyTorch version")
    assert {one.title: trial.fit for one, trial in result.threads} == {
        "Ledger on 2.2": "match",
        "Ledger on 2.5": "miss",
    }
    await teacher.publish(lesson)
    assert [number for number in range(1, 7) if FIX in words(community.last(post_in(number)))] == [1, 2, 6]
    assert "PyTorch 2.1 to 2.3 · Linux" in words(community.last(post_in(6)))


async def test_a_how_to_is_taught_by_questions_and_found_in_other_words(community, teacher):
    await reported(community, "How do I get access to the shared GPU cluster?")
    await community.say(MOD, "Fill in the form pinned in the lobby.", post_in(1))
    lesson = await teacher.draft()
    form = lesson_form.read(lesson.text)
    assert (form.kind, form.signature, form.questions) == (
        "how-to",
        "",
        "How do I get access to the shared GPU cluster?",
    )
    await teacher.publish(await teacher.edit(lesson, questions=f"{form.questions}\nWho can give me a cluster account?"))
    await community.say(CAI, "where can I request access to the GPU cluster?", post_in(2))
    await community.say(DEE, "How do I free GPU memory after training?", post_in(3))
    heard = [any("pinned in the lobby" in words(post.reply) for post in community.posts(post_in(n))) for n in (2, 3)]
    assert heard == [True, False]


async def test_a_learned_thread_becomes_a_lesson_with_its_source(community, teacher):
    community.learn(THREADS)
    await reported(community, f"Loading stops:\n{SHARD_ERROR.replace('412', '977')}")
    (entry_id,) = (await community.case()).diagnosis.quoted
    lesson = await teacher.do(teaching.draft_from_thread, entry_id)
    form = lesson_form.read(lesson.text)
    assert (form.cause, "tunekit pack --resume" in form.fix) == ("The packing job was interrupted.", True)
    assert lesson_text.front_matter(lesson.text)["sources"] == [THREADS[0].url]
    assert fits(await teacher.replay(lesson)) == {1: "match"}
    await teacher.publish(lesson)
    assert words(community.last(post_in(1))).count("tunekit pack --resume") == 1


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
async def test_another_communitys_thread_at_the_same_address_is_never_read(community, teacher, order):
    await reported(community, KNOWN)
    threads = {1: THREADS[0], 2: thread(1, "Private", "It stops:\nRuntimeError: zorblax vault is sealed", FIX)}
    for owner in order:
        community.learn([threads[owner]], owner)
    lesson = await teacher.do(teaching.draft_from_thread, thread_key(THREADS[0].url))
    assert "ShardError" in lesson.text and "zorblax" not in lesson.text


async def test_a_lesson_is_given_in_place_of_the_shipped_answer_to_its_error(community, teacher):
    await reported(community, KNOWN)
    lesson = await teacher.draft(signature="named 'torch._six'", framework="any", fix=FIX)
    assert keys((await teacher.replay(lesson)).warnings) == ["overlaps"]
    await teacher.publish(lesson)
    await community.say(BOB, KNOWN)
    assert FIX in words(community.last())


@pytest.mark.parametrize(
    ("text", "field", "expected"),
    [
        (
            "My torch export stops:\nStarting the export\nThis ledger is not supported here",
            "line",
            "This ledger",
        ),
        ("Hi all. My ledger slows down after every epoch. No errors. Any ideas?", "questions", "My ledger slows down"),
        ("账本每个 epoch 之后都会变慢。没有任何报错，该从哪里查？", "questions", "账本每个"),
        ("My node died last night. How do I resume training?", "questions", "How do I resume training?"),
        (
            "torch\nFileNotFoundError: [Errno 2] No such file or directory: '/a/b/ledger.toml'",
            "signature",
            "ledger.toml",
        ),
    ],
)
async def test_the_draft_starts_from_what_tells_the_report_apart(community, teacher, text, field, expected):
    await community.say(ANN, text, is_addressed=True)
    lesson = await teacher.draft(fix=FIX)
    result = await teacher.replay(lesson)
    assert expected in getattr(lesson_form.read(lesson.text), field)
    assert not result.problems and fits(result)[1] != "miss"


async def test_a_line_that_only_says_that_something_failed_gets_a_warning(community, teacher):
    await reported(community, "torch stops with\nRuntimeError: Caught RuntimeError in replica 0 on device 0.")
    assert "only_a_wrapper" in keys((await teacher.replay(await teacher.draft(fix=FIX))).warnings)


@pytest.mark.parametrize(
    "typed",
    [
        {"first": "2.1", "os": "linux"},
        {"also": "tunekit pack"},
        {"kind": "how-to", "questions": "How do I fix a ledger?"},
    ],
)
async def test_what_the_form_writes_passes_lint_and_reads_back(community, teacher, diagnoser, typed):
    await reported(community, report())
    lesson = await teacher.draft(fix=FIX, **typed)
    writeup = parse_writeup(lesson.text, f"{lesson.writeup_id}.md")
    assert lint(writeup, diagnoser.with_writeups([writeup])) == []
    form = lesson_form.read(lesson.text)
    assert form.with_typed(typed) == form and "\n" not in form.line


async def test_a_second_lesson_with_the_same_id_does_not_replace_the_first(community, teacher):
    await reported(community, report())
    first = await teacher.publish(await teacher.draft(fix=FIX))
    second = await teacher.publish(await teacher.do(teaching.save, None, first.text.replace("no shard", "no slot")))
    assert second.writeup_id != first.writeup_id
    assert [lesson.stage for lesson in await teacher.see(teaching.lessons)] == ["live", "live"]


async def test_a_long_fix_a_wrong_framework_and_a_masked_link_are_named_first(community, teacher):
    await reported(community, report())
    lesson = await teacher.draft(fix="Rebuild the index. " * 120)
    assert keys((await teacher.replay(lesson)).problems) == ["too_long_to_send"]
    with pytest.raises(Rejected, match="no framework “pytorh”"):
        await teacher.edit(lesson, framework="pytorh")
    lesson = await teacher.edit(lesson, fix="Get it from [pytorch.org](https://elsewhere.example/torch).")
    (warning,) = (await teacher.replay(lesson)).warnings
    assert "leads to https://elsewhere.example/torch" in warning.text("en")
    in_the_file = await teacher.do(teaching.save, lesson.id, lesson.text.replace("- pytorch", "- pytorh"))
    with pytest.raises(Rejected, match="pytorh"):
        await teacher.publish(in_the_file)
