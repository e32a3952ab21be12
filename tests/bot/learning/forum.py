"""A small model-written forum and manual about a made-up fine-tuning tool."""

from datetime import UTC, datetime, timedelta

from knowledge.docs.section import DocSection
from knowledge.threads.thread import Thread, ThreadPost

SITE = "https://forum.example.org/t/"
MANUAL = "https://docs.example.org/"
START = datetime(2024, 3, 1, tzinfo=UTC)


def thread(number, title, question, answer=None, *, links=(), day=0, **fields):
    at = START + timedelta(days=day)
    posts = [ThreadPost(f"asker{number}", at, question)]
    if answer:
        posts.append(ThreadPost("mia", at + timedelta(hours=1), answer, links=tuple(links), is_accepted=True))
    return Thread(f"{SITE}{number}", title, tuple(posts), **fields)


SHARD_ERROR = "ShardError: manifest of /data/run7/shard-0003 lists 412 records but the footer counts 398"
THREADS = [
    thread(
        1,
        "Loading a packed dataset fails",
        f"Since yesterday loading stops with this:\n```\n{SHARD_ERROR}\n```\ntunekit version: 1.4.2",
        "The packing job was interrupted. Delete the last shard and run `tunekit pack --resume`.",
    ),
    thread(
        2,
        "How do I merge a LoRA adapter into the base model?",
        "I trained an adapter and want one set of weights for serving. How can I merge it into the base model?",
        "Run `tunekit export --merge` with the adapter's folder. It writes full weights that need no adapter.",
    ),
    thread(
        3,
        "如何从检查点恢复训练？",
        "训练到一半服务器重启了，请问怎么从最近保存的检查点继续训练，而不是从头开始？",
        "在配置里设置 `resume_from: latest`，优化器状态和学习率会一起恢复。",
    ),
    thread(
        4,
        "Dashboard stays blank behind a reverse proxy",
        "When I open the dashboard through nginx the page stays blank, but it works on localhost.",
    ),
    thread(
        5,
        "Evaluate every 500 steps instead of every epoch",
        "My epochs take a day. Is there a way to run the validation set every 500 steps?",
        "Set `eval_interval: 500` and `eval_unit: steps` in the run's configuration.",
    ),
    thread(
        6,
        "Chat template drops the system prompt",
        "The system prompt is missing from the tokenized conversations. What am I doing wrong?",
        "The plain template has no system role. Choose `template: chatml`, which keeps it.",
    ),
]
SECTIONS = [
    DocSection(
        f"{MANUAL}logging#wandb",
        "Logging",
        ("Send metrics to Weights & Biases",),
        "To send the loss and other metrics to Weights & Biases, set `report_to: wandb` and log in once.",
    ),
    DocSection(
        f"{MANUAL}data#mixing",
        "Datasets",
        ("Mixing several datasets",),
        "List the datasets under `mix` and give each a weight. Batches are sampled in proportion to the weights.",
    ),
    DocSection(f"{MANUAL}install", "Installation", (), "tunekit needs Python 3.10 or later, and runs on Linux."),
]
MERGE_QUESTION = "How can I merge my LoRA adapter with the base model, to get a single set of weights?"


def shown(diagnosis):
    """The last part of each quoted address."""
    return [related.quotation.url.rpartition("/")[2] for related in diagnosis.quoted]
