"""A Bot API server that the operator runs, which keeps files on its disk and serves none over HTTP."""

import pytest

from adapters.telegram.setup import check_telegram
from bot.conversation.events import RemoteFile
from bot.conversation.platform import Gone, Refused, TooLarge
from bot.errors import UserError
from tests.adapters.conversations import ALLOCATOR, ASKER
from tests.adapters.telegram.bot_api import TOKEN
from tests.adapters.telegram.test_messages import is_answered
from tests.adapters.telegram.wire import ApiError


@pytest.fixture
def folder(api, tmp_path):
    api.folder = tmp_path / "server"
    (api.folder / TOKEN / "files").mkdir(parents=True)
    return api.folder


@pytest.mark.parametrize("is_local", [True, False], ids=["with --local", "without"])
async def test_files_are_read_from_its_folder(chat, folder, is_local):
    chat.api.is_local = is_local
    await chat.restart(telegram_files_dir=folder)
    await chat.say(ASKER, document=chat.document("run.log", ALLOCATOR.encode()))
    assert is_answered(chat)


@pytest.mark.parametrize("is_local", [True, False], ids=["with --local", "without"])
async def test_without_the_setting_the_log_names_it(chat, folder, is_local, caplog):
    chat.api.is_local = is_local
    await chat.say(ASKER, document=chat.document("run.log", ALLOCATOR.encode()))
    assert not is_answered(chat)
    assert "set telegram_files_dir" in caplog.text


async def test_only_a_file_inside_the_folder_and_within_the_limit_is_read(chat, folder, tmp_path):
    await chat.restart(telegram_files_dir=folder)
    (tmp_path / "outside").write_text("private")
    (folder / "link").symlink_to(tmp_path / "outside")
    (folder / "large").write_bytes(b"x" * 101)
    for path, expected in [
        (tmp_path / "outside", Refused),
        (folder / "link", Refused),
        ("../../outside", Refused),
        (folder / "missing", Gone),
        (folder / "large", TooLarge),
    ]:
        name = chat.document("run.log", b"")["file_id"]
        chat.api.file_paths[name] = str(path)
        with pytest.raises(Refused) as raised:
            await chat.runner.platform.fetch_file(RemoteFile("run.log", name), 100)
        assert raised.type is expected


async def test_the_doctor_checks_the_folder(chat, tmp_path):
    checks = await check_telegram(chat.settings.model_copy(update={"telegram_files_dir": tmp_path / "missing"}))
    assert ["telegram_files_dir" in words for passed, words in checks if not passed] == [True]


async def test_a_bot_that_was_logged_out_is_told_what_that_means(chat):
    chat.api.faults["getMe"].append(ApiError(400, "Logged out"))
    with pytest.raises(UserError, match="telegram_api_url"):
        await chat.restart()
