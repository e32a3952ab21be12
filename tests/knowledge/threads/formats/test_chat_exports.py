from tests.knowledge.threads.samples import START, at, read


def message(number, name, content, reply_to=None, **fields):
    roles = [{"id": "3", "name": "Moderator" if name == "mod" else "Developer"}]
    return {
        "id": str(number),
        "type": "Reply" if reply_to else "Default",
        "timestamp": at(number),
        "content": content,
        "author": {"id": name[::-1], "name": name, "nickname": "Admin", "isBot": False, "roles": roles},
        **({"reference": {"messageId": str(reply_to), "channelId": "50"}} if reply_to else {}),
        **fields,
    }


def channel(number, kind, *messages):
    return {
        "guild": {"id": "1"},
        "channel": {"id": str(number), "type": kind, "name": "NaN loss"},
        "messages": messages,
    }


def test_a_discord_forum_post_in_two_parts(tmp_path):
    liked = [{"emoji": {"name": "👍"}, "count": 2}]
    first = channel(
        10, "GuildPublicThread", message(10, "ann", "Loss is NaN."), message(11, "ann", "", type="ChannelNameChange")
    )
    second = channel(10, "GuildPublicThread", message(12, "mod", "Use bf16.", reactions=liked))
    (thread,), _ = read(tmp_path, second, first)
    assert (thread.url, thread.title) == ("https://discord.com/channels/1/10", "NaN loss")
    assert [(post.author, post.is_maintainer, post.likes) for post in thread.posts] == [
        ("ann", False, 0),
        ("mod", True, 2),
    ]
    assert thread.replies[0].url == "https://discord.com/channels/1/10/12"


def test_a_discord_channel_by_replies_and_the_thread_that_grew_from_it(tmp_path):
    text = channel(
        50,
        "GuildTextChat",
        message(10, "ann", "Why is my loss NaN?"),
        message(20, "eve", "How do I export to ONNX?"),
        message(30, "bob", "Use bf16.", reply_to=10),
    )
    grown = channel(20, "GuildPublicThread", message(21, "eve", "", type="21"), message(40, "bob", "Call export()."))
    threads, _ = read(tmp_path, text, grown)
    assert [[post.text for post in thread.posts] for thread in threads] == [
        ["Why is my loss NaN?", "Use bf16."],
        ["How do I export to ONNX?", "Call export()."],
    ]


def test_private_discord_conversations_stay_out(tmp_path):
    talk = (message(10, "ann", "Why is my loss NaN?"), message(30, "bob", "Use bf16.", reply_to=10))
    threads, skipped = read(tmp_path, channel(1, "DirectTextChat", *talk), channel(2, "GuildPrivateThread", *talk))
    assert not threads and [item.reason for item in skipped] == ["a private conversation"] * 2


def telegram(number, sender, text, reply_to=None):
    seconds = int(START.timestamp()) + 600 * number
    fields = {"id": number, "type": "message", "date": "2024-03-01T17:30:00", "date_unixtime": str(seconds)}
    return {
        **fields,
        "from": "Li",
        "from_id": sender,
        "text": text,
        **({"reply_to_message_id": reply_to} if reply_to else {}),
    }


def chat(kind, number=77):
    topic = {"id": 1, "type": "service", "date_unixtime": "1700000000", "action": "topic_created", "title": "Help"}
    entities = [
        "改成 ",
        {"type": "code", "text": "bf16"},
        {"type": "text_link", "text": "文档", "href": "https://a.example/b"},
    ]
    messages = [
        topic,
        telegram(2, "user5", "loss 变成 NaN 怎么办", 1),
        telegram(3, "user6", "怎么导出 ONNX？", 1),
        {"id": 4, "type": "unsupported"},
        telegram(5, f"channel{number}", [*entities, {"type": "pre", "text": "a = 1", "language": ""}], 2),
        {**telegram(6, "user7", "别的群的消息", 3), "reply_to_peer_id": "channel9"},
    ]
    return {"name": "Loom", "type": kind, "id": number, "messages": messages}


def test_a_telegram_forum(tmp_path):
    (thread,), skipped = read(tmp_path, chat("private_supergroup"))
    (answer,) = thread.replies
    assert (thread.url, thread.title, skipped) == ("https://t.me/c/77/2", "loss 变成 NaN 怎么办", [])
    assert (thread.question.author_id, thread.question.at.hour, answer.is_maintainer) == ("5", 9, True)
    assert answer.text == "改成 `bf16`[文档](https://a.example/b)\n```\na = 1\n```"
    assert read(tmp_path, chat("public_supergroup"), site_url="https://t.me/loom")[0][0].url == "https://t.me/loom/2"


def test_only_the_public_groups_of_a_whole_telegram_account(tmp_path):
    kinds = ["personal_chat", "saved_messages", "private_group", "private_supergroup", "public_supergroup"]
    (thread,), skipped = read(tmp_path, {"about": "", "chats": {"list": [chat(kind, len(kind)) for kind in kinds]}})
    assert thread.url == "https://t.me/c/17/2" and len(skipped) == 4
