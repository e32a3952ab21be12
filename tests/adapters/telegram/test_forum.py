from tests.adapters.conversations import ASKER, MODERATOR, STRANGER
from tests.bot.community import KNOWN, unknown_error


async def test_a_helper_named_by_a_reply_marks_a_solution_by_a_reply(chat):
    hello = await chat.say(STRANGER, "good morning, everyone")
    await chat.say(MODERATOR, "/helpers", reply=hello)
    report = await chat.say(ASKER, unknown_error())
    answer = await chat.say(STRANGER, "Delete the ledger cache and run it again.", reply=report)
    await chat.say(STRANGER, "/solution", reply=answer)
    marked, reply = chat.last(), chat.sent()[1]
    assert "marked this message as the solution" in marked["text"]
    assert marked["reply_to_message"]["message_id"] == answer["message_id"]
    assert f"https://t.me/c/1234567890/{answer['message_id']}" in [entity.get("url") for entity in reply["entities"]]


async def test_chosen_members_are_mentioned_when_a_person_is_needed(chat):
    await chat.say(STRANGER, "good morning, everyone")
    await chat.say(MODERATOR, f"/ping pytorch @{STRANGER}")
    await chat.say(MODERATOR, "/forum 4h keep")
    assert "after 4 h" in chat.last()["text"]
    await chat.say(ASKER, KNOWN)
    await chat.tap(ASKER, chat.last(), "Ask a human")
    await chat.wait(1)
    assert chat.replies()[-1].pinged == (chat.id_of(STRANGER),)
