from tests.knowledge.threads.samples import discourse_post, discourse_topic, read

SITE = "https://forum.example.org"
COOKED = """<aside class="quote" data-post="1"><div class="title">ann:</div><blockquote><p>Why?</p></blockquote></aside>
<p><a class="mention" href="/u/ann">@ann</a> see <a href="/t/last-batch/7/2?u=bob">this</a>:</p>
<pre><code class="lang-python">if a &lt; b:
    my_loader(drop_last=True)</code></pre>
<aside class="onebox" data-onebox-src="https://pytorch.org/docs/"><article>Their own words</article></aside>
<div class="lightbox-wrapper"><a href="/uploads/a.png"><img src="a.png"><span>image 640×480</span></a></div>"""


def test_a_topic(tmp_path):
    replies = [
        discourse_post(2, cooked=COOKED, staff=True, actions_summary=[{"id": 2, "count": 3}]),
        discourse_post(3, cooked="<p>Between us.</p>", post_type=4),
        discourse_post(4, hidden=True),
        discourse_post(5, "system", user_id=-1, reply_to_post_number=2),
    ]
    topic = discourse_topic(9, replies, accepted_answer={"post_number": 2}, tags=["data", {"name": "gpu"}])
    (thread,), skipped = read(tmp_path, topic, site_url=SITE)
    answer, notice = thread.replies
    assert (thread.url, thread.labels, skipped) == (f"{SITE}/t/9", ("data", "gpu"), [])
    assert (answer.url, answer.is_accepted, answer.is_maintainer, answer.likes) == (f"{SITE}/t/9/2", True, True, 3)
    assert answer.text.split("\n\n") == [
        "> Why?",
        f"@ann see [this]({SITE}/t/last-batch/7/2?u=bob):",
        "```\nif a < b:\n    my_loader(drop_last=True)\n```",
        "https://pytorch.org/docs/",
    ]
    assert answer.links == (f"{SITE}/t/7/2", "https://pytorch.org/docs/")
    assert (notice.is_bot, notice.reply_to) == (True, "2")


def test_the_site_must_be_named(tmp_path):
    threads, (skipped,) = read(tmp_path, discourse_topic(9))
    assert not threads and "--url" in skipped.reason


def test_private_messages_stay_out_and_missing_posts_are_told(tmp_path):
    long = discourse_topic(2)
    long["post_stream"]["stream"].append(2000)
    (thread,), skipped = read(tmp_path, discourse_topic(1, archetype="private_message"), long, site_url=SITE)
    assert thread.url.endswith("/2")
    assert "private" in skipped[0].reason and "later posts" in skipped[1].reason
