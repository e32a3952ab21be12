import json

from knowledge.threads.thread import ThreadState
from tests.knowledge.threads.samples import REPO, at, github_comment, github_issue, read


def test_gh_issue_list(tmp_path):
    liked = [{"content": "THUMBS_UP", "users": {"totalCount": 4}}, {"content": "CONFUSED", "users": {"totalCount": 9}}]
    comments = [
        github_comment(1, body="<!-- hint -->Same as #7 and other/lib#8.\n```\n#9\n```", reactionGroups=liked),
        github_comment(2, authorAssociation="MEMBER", author=None),
        github_comment(3, body="spam", isMinimized=True),
    ]
    pulls = [{"number": 5, "url": f"{REPO}/pull/5"}]
    issue = github_issue(1, comments, state="CLOSED", labels=[{"name": "bug"}], closedByPullRequestsReferences=pulls)
    (thread,), skipped = read(tmp_path, [issue])
    assert (thread.state, thread.labels, thread.closed_by, skipped) == ("closed", ("bug",), f"{REPO}/pull/5", [])
    first, second = thread.replies
    assert first.links == (f"{REPO}/issues/7", "https://github.com/other/lib/issues/8")
    assert (first.likes, first.is_maintainer, first.text[:4]) == (4, False, "Same")
    assert (second.author, second.is_maintainer, second.url) == ("", True, f"{REPO}/issues/1#issuecomment-2")


def test_the_export_that_kb_import_asks_for_has_no_date_of_its_own(tmp_path):
    answered, bare = github_issue(1, [github_comment(1)]), github_issue(2)
    del answered["createdAt"], bare["createdAt"]
    (thread,), (skipped,) = read(tmp_path, [answered, bare])
    assert thread.question.at == thread.replies[0].at and "createdAt" in skipped.reason


def test_discussions_in_pages_of_graphql(tmp_path):
    comment = github_comment(1, upvoteCount=3, replies={"nodes": [github_comment(2, "ann", "Thanks!")]})
    discussion = github_issue(1, kind="discussions", closed=False, answer={"id": "C1"})
    discussion["comments"] = {"edges": [{"node": comment}]}
    pages = [{"data": {"repository": {"discussions": {"nodes": [discussion, None]}}}}] * 2
    (thread, _), skipped = read(tmp_path, "".join(map(json.dumps, pages)))
    answer, thanks = thread.replies
    assert (answer.is_accepted, answer.likes, thanks.reply_to, thread.state, skipped) == (True, 2, "C1", "open", [])


def test_only_the_last_closing_and_marking_count(tmp_path):
    by_pull = {"__typename": "ClosedEvent", "closer": {"url": f"{REPO}/pull/5", "merged": True}}
    by_hand = {"__typename": "ClosedEvent", "closer": None}
    marked = {"__typename": "MarkedAsDuplicateEvent", "canonical": {"url": f"{REPO}/issues/9"}}
    histories = [[by_pull], [by_pull, by_hand], [marked], [marked, {"__typename": "UnmarkedAsDuplicateEvent"}]]
    issues = [github_issue(1, state="CLOSED", timelineItems={"nodes": events}) for events in histories]
    threads, _ = read(tmp_path, [*issues, github_issue(1, state="OPEN", timelineItems={"nodes": [by_pull]})])
    pointers = [(thread.closed_by + thread.duplicate_of).removeprefix(REPO) for thread in threads]
    assert pointers == ["/pull/5", "", "/issues/9", "", ""]


def test_rest_lists_are_joined_across_files(tmp_path):
    def issue(number, comments, **fields):
        urls = {"url": f"https://api.github.com/repos/acme/loom/issues/{number}", "html_url": f"{REPO}/issues/{number}"}
        return {**urls, "title": "Shape", "body": None, "created_at": at(0), "comments": comments, **fields}

    def comment(number):
        user = {"login": "triage[bot]", "type": "Bot"}
        return {
            "issue_url": issue(number, 0)["url"],
            "id": 8,
            "user": user,
            "created_at": at(1),
            "reactions": {"+1": 2},
        }

    issues = [
        issue(1, 1, state="closed", state_reason="not_planned"),
        issue(2, 1, pull_request={"url": ""}),
        issue(3, 4),
    ]
    (thread,), skipped = read(tmp_path, [comment(1), comment(2)], json.dumps(issues[:2]) + json.dumps(issues[2:]))
    assert (thread.url, thread.state) == (f"{REPO}/issues/1", ThreadState.NOT_PLANNED)
    assert [(post.is_bot, post.likes) for post in thread.replies] == [(True, 2)]
    assert [(item.reason[:24], item.is_error) for item in skipped] == [
        ("a pull request", False),
        ("an issue whose comments ", True),
    ]
