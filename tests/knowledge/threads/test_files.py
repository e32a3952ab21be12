import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knowledge.skipped import Skipped
from knowledge.threads import records
from knowledge.threads.files import read_threads
from knowledge.threads.thread import Thread
from tests.knowledge.threads.samples import START, discourse_topic, github_comment, github_issue, plain_record, read

LINES = [json.dumps(plain_record(number), ensure_ascii=False) for number in (1, 2, 3)]


def read_bytes(tmp_path, data):
    (path := tmp_path / "threads.jsonl").write_bytes(data)
    return list(read_threads(path))


def test_the_plain_format(tmp_path):
    first, *_ = read_bytes(tmp_path, "\n".join(LINES).encode())
    assert (first.url, first.title) == ("https://forum.example.org/t/1", "最后一个 batch 形状不对 1")
    assert (first.question.author, first.question.at, first.question.links) == ("ann", START, ())
    assert first.replies[0].links == ("https://forum.example.org/t/7",)


def test_a_login_in_a_threads_address_is_dropped(tmp_path):
    record = plain_record(1) | {"url": "https://ann:p@ss@forum.example.org/t/1?by=@ann"}
    assert read_bytes(tmp_path, json.dumps(record).encode())[0].url == "https://forum.example.org/t/1?by=@ann"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("separator", ["\r\n", "\n\n", "\r", ",\n"])
def test_however_the_file_was_saved(tmp_path, encoding, separator):
    clean = read_bytes(tmp_path, "\n".join(LINES).encode())
    assert read_bytes(tmp_path, separator.join(LINES).encode(encoding)) == clean


@pytest.mark.parametrize("indent", [None, 0, 2])
def test_a_list_or_objects_in_a_row_read_like_lines(tmp_path, indent):
    values = [json.loads(line) for line in LINES]
    clean = read_bytes(tmp_path, "\n".join(LINES).encode())
    assert read_bytes(tmp_path, json.dumps(values, indent=indent).encode()) == clean
    assert read_bytes(tmp_path, "".join(json.dumps(value, indent=indent) for value in values).encode()) == clean


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (LINES[1][:40].encode(), "not valid JSON"),
        (b"Exported threads", "not valid JSON"),
        (b'{"a":' * 5000, "nested too deeply"),
        (LINES[1].encode("gb18030"), "not UTF-8"),
        (b"42", "neither a thread"),
        (LINES[1].replace('"url"', '"address"').encode(), "no `url`"),
        (LINES[1].replace("https://forum", "javascript://forum", 1).encode(), "wrong `url`"),
        (LINES[1].replace("2024-03-01T09:30:00Z", "01/03/2024").encode(), "wrong `at`"),
        (b'{"url": "https://a.example/1", "posts": []}', "wrong `posts`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
@pytest.mark.parametrize("row", [0, 1])
def test_a_bad_line_is_named_and_the_rest_is_kept(tmp_path, bad, reason, row):
    lines = [LINES[0].encode(), LINES[2].encode()]
    lines.insert(row, bad)
    items = read_bytes(tmp_path, b"\n".join(lines))
    skipped = items.pop(row)
    assert skipped.where.endswith(f"threads.jsonl:{row + 1}") and reason in skipped.reason
    assert [item.url[-1] for item in items] == ["1", "3"]


def test_a_bad_reply_costs_only_itself(tmp_path):
    record = plain_record(1)
    record["posts"].insert(1, {"author": "eve", "text": "No date."})
    (thread,), (skipped,) = read(tmp_path, record)
    assert len(thread.posts) == 2 and skipped.where.endswith("post 2") and "`at`" in skipped.reason


def test_a_broken_or_cut_list_keeps_its_other_records(tmp_path):
    text = json.dumps([plain_record(number) for number in (1, 2, 3, 4)], indent=2)
    text = text.replace('/t/2",', '/t/2" oops')[:-30]
    threads, skipped = read(tmp_path, text)
    assert [thread.url[-1] for thread in threads] == ["1", "3"]
    line = text[: text.index("oops")].count("\n") + 1
    assert len(skipped) == 2 and skipped[0].where.endswith(f":{line}")


@pytest.mark.parametrize(
    "written", ["2024-03-01T17:30:00+08:00", "2024-03-01 09:30", "2024/3/1 09:30:00 UTC", 1709285400, "1709285400000"]
)
def test_times_that_can_mean_only_one_thing(tmp_path, written):
    record = plain_record(1)
    record["posts"][0]["at"] = written
    assert read(tmp_path, record)[0][0].question.at == START


def test_text_that_no_database_would_take_is_cleaned(tmp_path):
    (thread,), _ = read(tmp_path, json.dumps(plain_record(1, "a\x00b \ud83d\x1b[31mc\r\nd")))
    assert thread.replies[0].text == "ab c\nd"


def test_a_title_is_one_short_line(tmp_path):
    (thread,), _ = read(tmp_path, {**plain_record(1), "title": "a\n\tb " + "c" * 999})
    assert thread.title == "a b " + "c" * 296


def test_limits_of_size(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MAX_LINE_CHARS", 1000)
    monkeypatch.setattr(records, "MAX_DOCUMENT_BYTES", 1000)
    long = json.dumps(plain_record(2, "x" * 5000))
    first, skipped, last = read_bytes(tmp_path, "\n".join([LINES[0], long, LINES[2]]).encode())
    assert (first.url[-1], skipped.where[-2:], last.url[-1]) == ("1", ":2", "3")
    (refused,) = read_bytes(tmp_path, f"[{long}]".encode())
    assert "one JSON document of over" in refused.reason


def test_a_folder_may_mix_formats_and_no_link_leads_out_of_it(tmp_path):
    (folder := tmp_path / "exports").mkdir()
    (tmp_path / "secret.json").write_text(LINES[2], encoding="utf-8")
    (folder / "link.json").symlink_to(tmp_path / "secret.json")
    threads, (skipped,) = read(
        folder, plain_record(1), [github_issue(2)], discourse_topic(3), site_url="https://f.example"
    )
    assert [thread.url[-3:] for thread in threads] == ["t/1", "s/2", "t/3"]
    assert "leads out" in skipped.reason


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["nodes", "id", "list"]), inner),
    max_leaves=4,
)
MESSAGE = {"id": 1, "type": "Default", "timestamp": "2024-03-01", "content": "Why?", "author": {"roles": []}}
RECORDS = [
    plain_record(1),
    {"data": {"repository": {"issues": {"nodes": [github_issue(1, [github_comment(1)], labels=[{"name": "a"}])]}}}},
    {"title": "t", "html_url": "https://a.example/1", "created_at": "2024-03-01", "comments": 0, "user": {}},
    discourse_topic(1, tags=["a"]),
    {"guild": {"id": "1"}, "channel": {"id": "2", "type": "GuildPublicThread"}, "messages": [MESSAGE]},
    {"chats": {"list": [{"id": 1, "type": "public_supergroup", "messages": [{"id": 1, "date": 1e9, "text": [{}]}]}]}},
]


def damaged(value, draw):
    if not (isinstance(value, dict | list) and value) or draw(st.integers(0, 7)) == 7:
        return draw(JUNK)
    copy = value.copy()
    key = draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = damaged(value[key], draw)
    return copy


@settings(max_examples=400, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(RECORDS), st.data())
def test_no_damaged_record_stops_a_run(tmp_path, record, data):
    (path := tmp_path / "export.json").write_text(json.dumps(damaged(record, data.draw)))
    for item in read_threads(path, "https://f.example"):
        assert isinstance(item, Skipped) or (isinstance(item, Thread) and item.question.at.tzinfo)
