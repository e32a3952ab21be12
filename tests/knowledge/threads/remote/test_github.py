import time

import pytest

from knowledge.threads.remote import client
from knowledge.threads.remote.client import RemoteError
from knowledge.threads.remote.github import read_github, repository_name
from knowledge.threads.remote.paging import Cursor
from tests.knowledge.threads.remote.sites import TOKEN, GitHub
from tests.knowledge.threads.samples import at, github_comment, github_issue


@pytest.fixture
def github():
    with GitHub(github_issue(number) for number in range(1, 6)) as site:
        site.waits = []
        yield site


def pages(site, cursor=None, token=TOKEN, repository="acme/loom"):
    return read_github(repository, cursor or Cursor(), site.url, token, lambda seconds, why: site.waits.append(seconds))


def numbers(read):
    return [int(thread.url.rpartition("/")[2]) for page in read for thread in page.items]


def test_every_page_of_threads_comments_and_replies_is_read(github):
    github.lists["issues"][0]["comments"] = [github_comment(number) for number in range(1, 6)]
    comments = [github_comment(number, replies=[]) for number in (11, 12, 13)]
    comments[2]["replies"] = [github_comment(number) for number in (21, 22, 23)]
    github.lists["discussions"] = [github_issue(9, comments, kind="discussions")]
    threads = [thread for page in pages(github) for thread in page.items]
    assert [len(thread.replies) for thread in threads] == [0, 0, 0, 0, 5, 6]


def test_a_run_resumes_and_a_refresh_reads_only_what_changed(github):
    cursor = Cursor()
    assert numbers([next(pages(github, cursor))]) == [5, 4]
    cursor = Cursor.model_validate_json(cursor.model_dump_json())
    assert numbers(pages(github, cursor)) == [3, 2, 1]
    github.lists["issues"][1]["updatedAt"] = at(100)
    # The newest thread of the last pass comes again, in case another changed in the same second.
    assert numbers(pages(github, cursor)) == [2, 5]
    assert numbers(pages(github, cursor)) == [2]


@pytest.mark.parametrize(
    ("fault", "seconds"),
    [
        ((403, {"Retry-After": "7"}, {"message": "You have exceeded a secondary rate limit."}), 7),
        ((403, {}, {"message": "You have exceeded a secondary rate limit."}), 60),
        ((200, {"X-RateLimit-Remaining": "0"}, {"errors": [{"type": "RATE_LIMITED", "message": "Exceeded"}]}), 901),
        ((502, {}, b"Bad gateway"), 1),
    ],
)
def test_limits_and_outages_are_waited_out(github, fault, seconds):
    fault[1]["X-RateLimit-Reset"] = str(int(time.time()) + 900)
    github.faults[2] = fault
    assert numbers(pages(github)) == [5, 4, 3, 2, 1]
    assert github.waits == [pytest.approx(seconds, rel=0.1)]


def test_pages_shrink_when_github_times_out(github):
    github.faults = dict.fromkeys((1, 2), (504, {}, {}))
    assert numbers(pages(github)) == [5, 4, 3, 2, 1]
    assert [request[2]["variables"]["size"] for request in github.requests[:3]] == [50, 50, 12]


@pytest.mark.parametrize(
    ("fault", "message"),
    [((503, {}, {}), "did not answer: HTTP 503"), ((429, {}, {}), "rate limit"), ((200, {}, b"<p>"), "no GraphQL")],
)
def test_it_gives_up_in_the_end(github, fault, message):
    github.faults = dict.fromkeys(range(100), fault)
    with pytest.raises(RemoteError, match=message):
        list(pages(github))


@pytest.mark.parametrize(
    ("options", "message"),
    [({"token": ""}, "needs a token"), ({"token": "old"}, "refused the token"), ({"repository": "a/b"}, "not resolve")],
)
def test_what_the_operator_must_mend_is_named(github, options, message):
    with pytest.raises(RemoteError, match=message):
        list(pages(github, **options))


def test_issues_are_kept_when_the_token_may_not_read_discussions(github):
    github.faults[4] = (200, {}, {"errors": [{"type": "FORBIDDEN", "message": "Resource not accessible"}]})
    *issues, last = pages(github)
    assert len(numbers(issues)) == 5 and "may not read" in last.items[0].reason


def test_the_token_follows_a_redirect_only_on_its_own_site(github):
    github.faults[1] = (307, {"Location": "/moved"}, {})
    assert len(numbers(pages(github))) == 5
    with GitHub() as elsewhere:
        github.faults[len(github.requests) + 1] = (307, {"Location": elsewhere.url}, {})
        with pytest.raises(RemoteError, match="redirects to"):
            list(pages(github))
        assert not elsewhere.requests


def test_a_huge_response_is_refused(github, monkeypatch):
    monkeypatch.setattr(client, "MAX_RESPONSE_BYTES", 100)
    with pytest.raises(RemoteError, match="response of over"):
        list(pages(github))


def test_a_repository_may_be_named_by_its_address():
    names = ["Acme/Loom", "https://github.com/acme/loom.git", "github.com/acme/loom/issues", "loom", "a/b/c"]
    assert list(map(repository_name, names)) == ["acme/loom"] * 3 + ["", ""]
