from dataclasses import replace
from functools import partial

import pytest

from bot.context import Context
from bot.diagnosis.result import Verdict
from bot.learning.documents import key_of
from bot.replies.compose import compose
from bot.replies.contract import as_json
from bot.replies.explanation import explain
from bot.storage import votes
from tests.bot.learning.forum import MERGE_QUESTION, SECTIONS, SITE, THREADS, shown, thread

OTHER_SHARD = "ShardError: manifest of /mnt/exp/shard-0120 lists 77 records but the footer counts 12"
OUT_OF_MEMORY = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB"


@pytest.fixture
def forum(bot, learn):
    learn(THREADS)
    learn(SECTIONS, "manual")
    return bot


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        (f"It broke again:\n{OTHER_SHARD}", "1"),
        (MERGE_QUESTION, "2"),
        ("怎么把训练好的 LoRA 适配器合并到基础模型里？", "2"),
        ("The server restarted during training. How do I resume from the last checkpoint?", "3"),
        ("How do I send the loss to Weights & Biases?", "logging#wandb"),
    ],
)
def test_a_question_gets_what_was_said_before(forum, question, answer):
    assert shown(forum.diagnose(question)) == [answer]


@pytest.mark.parametrize(
    "text",
    [
        "Good morning! How was everyone's weekend?",
        "I merged my LoRA adapter into the base model yesterday and it works great, thanks all",
        'Exception in thread "main" java.lang.NullPointerException: name is null',
        "How do I quantize the model to four bits?",
        "今天天气不错，大家吃饭了吗？",
    ],
)
def test_talk_and_unrelated_questions_get_nothing(forum, text):
    related = as_json(forum.diagnose(text))["related"]
    assert [item["kind"] for item in related].count("thread") == 3
    assert [item["kind"] for item in related].count("docs") == 3
    assert not any(item["shown"] for item in related)


def test_docs_alone_are_enough(bot, learn):
    learn(SECTIONS)
    assert shown(bot.diagnose("How can I mix several datasets with different weights?")) == ["data#mixing"]


def test_the_reply_names_author_date_link_and_other_version(forum):
    diagnosis = forum.diagnose(f"{OTHER_SHARD}\ntunekit version: 2.0.1")
    reply = compose(diagnosis).markdown()
    assert "> “The packing job was interrupted." in reply
    assert f"Accepted answer by mia · 2024-03-01 · About tunekit 1.4.2; you have 2.0.1 · <{SITE}1>" in reply
    assert diagnosis.questions == ()
    assert "same error" in explain(diagnosis)
    assert "About" not in compose(forum.diagnose(f"{OTHER_SHARD}\ntunekit version: 1.4.0")).markdown()


def test_an_unanswered_thread_is_no_fix(forum):
    diagnosis = forum.diagnose("The dashboard stays blank when I open it behind an nginx reverse proxy. Any ideas?")
    answer = compose(diagnosis)
    assert shown(diagnosis) == ["4"]
    assert answer.title == "I don't know this one yet"
    assert answer.sections[-1].heading == "Also reported, still open"


def test_a_known_cause_leads(bot, learn):
    learn([thread(9, "Out of memory", OUT_OF_MEMORY, "Set `micro_batch: 1` in the configuration.")])
    diagnosis = bot.diagnose(OUT_OF_MEMORY)
    answer = compose(diagnosis)
    assert diagnosis.verdict is Verdict.KNOWN
    assert answer.title == diagnosis.offered[0].advice.card("en").title
    assert answer.sections[-1].heading == "From an earlier thread"


def test_a_duplicate_leads_to_its_original(bot, learn):
    repeat = thread(8, "Packed data", OTHER_SHARD.replace("manifest", "catalogue"), duplicate_of=f"{SITE}slug/5/2")
    learn([*THREADS[1:], repeat])
    assert shown(bot.diagnose(repeat.question.text)) == ["5"]


def test_the_thread_that_helpers_link_to_wins(bot, learn):
    twins = [replace(THREADS[1], url=f"{SITE}{number}") for number in (20, 21, 22)]
    referrers = [
        thread(30 + n, "Serving adapters", "Can I serve it?", "See this.", links=[f"{SITE}21"]) for n in (0, 1)
    ]
    learn([*twins, *referrers])
    assert shown(bot.diagnose(MERGE_QUESTION)) == ["21"]


def test_a_thin_reply_that_nobody_confirmed_gives_way(bot, learn):
    def replied(number, text):
        question, answer = THREADS[1].posts
        return replace(
            THREADS[1], url=f"{SITE}{number}", posts=(question, replace(answer, text=text, is_accepted=False))
        )

    learn([replied(20, "You can merge the LoRA adapter into the base model."), replied(21, THREADS[1].posts[1].text)])
    assert shown(bot.diagnose(MERGE_QUESTION))[0] == "21"


def test_an_answer_comes_before_a_closer_thread_that_has_none(bot, learn):
    learn([THREADS[0], thread(8, "ShardError", OTHER_SHARD)])
    assert shown(bot.diagnose(OTHER_SHARD)) == ["1"]


def test_a_long_section_is_quoted_where_it_speaks_of_the_question(bot, learn):
    filler = [f"The option `level_{number}` sets how much stage {number} writes to its log." for number in range(7)]
    wanted = "To keep only the newest checkpoints and delete the older ones, set `keep_last` to their number."
    more = "Older checkpoints are deleted after each save, so that the disk does not fill up. " * 6
    learn([replace(SECTIONS[2], page_title="Options", text="\n\n".join([*filler[:7], wanted, more]))])
    (related,) = bot.diagnose("How do I keep only the newest checkpoints and delete older ones?").related
    assert wanted in related.quotation.quote


def test_a_rejected_entry_is_not_offered_again(forum):
    diagnosis = forum.diagnose(MERGE_QUESTION, Context(rejected=frozenset({key_of(THREADS[1])})))
    assert key_of(THREADS[1]) not in [related.quotation.id for related in diagnosis.related]
    assert len(diagnosis.related) == 6


def test_votes_count_once_a_person_in_their_community_and_within_bounds(bot, learn, database):
    twins = [replace(THREADS[1], url=f"{SITE}{number}") for number in (20, 21)]
    learn([*twins, THREADS[4]])

    def ranked(community):
        return [related.quotation.id for related in bot.diagnose(MERGE_QUESTION, Context(community=community)).related]

    first, second, unrelated = ranked(1)
    for helped in (True, True, False):
        database.run(partial(votes.vote, community=1, key=first, person="ann", helped=helped))
    for person in range(50):
        database.run(partial(votes.vote, community=1, key=unrelated, person=str(person), helped=True))
    assert ranked(1) == [second, first, unrelated]
    assert ranked(2) == [first, second, unrelated]


def test_a_hidden_entry_stays_hidden_when_it_is_learned_again(forum, learn, database):
    database.run(partial(votes.hide, community=1, key=key_of(THREADS[1])))
    learn([replace(THREADS[1], title="Merge a LoRA adapter into the base model")])
    assert shown(forum.diagnose(MERGE_QUESTION, Context(community=1))) == []
    assert shown(forum.diagnose(MERGE_QUESTION, Context(community=2))) == ["2"]
    database.run(partial(votes.unhide, community=1, key=key_of(THREADS[1])))
    assert shown(forum.diagnose(MERGE_QUESTION, Context(community=1))) == ["2"]


def test_search_and_get(forum, learned):
    found = learned.search("chat template", limit=2)
    assert [quotation.title for quotation in found] == ["Chat template drops the system prompt"]
    assert learned.get(found[0].id) == found[0]
    assert learned.get("thread_0000000000000000") is None
    assert learned.search(" ") == []
