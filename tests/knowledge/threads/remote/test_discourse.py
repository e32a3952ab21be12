import pytest

from knowledge.threads.remote.client import RemoteError
from knowledge.threads.remote.discourse import read_discourse
from knowledge.threads.remote.paging import Cursor
from tests.knowledge.threads.remote.sites import Discourse
from tests.knowledge.threads.samples import at, discourse_post, discourse_topic

WEEK = 7 * 24 * 60


@pytest.fixture
def forum():
    replies = [discourse_post(number) for number in range(2, 30)]
    topics = [
        discourse_topic(number, replies, bumped_at=at(number * WEEK), pinned=number == 1) for number in range(1, 6)
    ]
    with Discourse(topics) as site:
        yield site


def pages(url, cursor=None):
    return read_discourse(url, cursor or Cursor(), lambda seconds, why: None)


def numbers(read):
    return [int(thread.url.rpartition("/")[2]) for page in read for thread in page.items]


def test_a_run_reads_whole_topics_resumes_and_then_reads_only_recent_ones(forum):
    cursor = Cursor()
    first = next(pages(forum.url, cursor))
    assert numbers([first]) == [1, 5] and len(first.items[0].posts) == 29
    assert numbers(pages(forum.url, cursor)) == [4, 3, 2]
    forum.topics[1]["bumped_at"] = at(9 * WEEK)
    assert numbers(pages(forum.url, cursor)) == [2, 5]


def test_a_topic_that_is_no_longer_public_is_gone_but_a_firewall_is_an_error(forum):
    forum.hidden = {5}
    assert next(pages(forum.url)).gone == [f"{forum.url}/t/5"]
    forum.faults[len(forum.requests) + 2] = (403, {}, b"<html>Blocked</html>")
    with pytest.raises(RemoteError, match="HTTP 403"):
        next(pages(forum.url))


def test_a_site_that_is_no_public_forum_is_named(forum):
    with pytest.raises(RemoteError, match="forum's root"):
        next(pages(f"{forum.url}/blog"))
    forum.faults[2] = (403, {}, {"errors": ["You need to be logged in."]})
    with pytest.raises(RemoteError, match="not signed in"):
        next(pages(forum.url))
