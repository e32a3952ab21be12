"""`init` and `doctor`."""

import base64
import re
import tomllib
from pathlib import Path

from adapters.cli.init import settings_file
from adapters.telegram.client import WRONG_TOKEN
from adapters.telegram.setup import PRIVACY_MODE_ON
from bot.settings import Settings, load_settings
from tests.adapters.telegram.bot_api import TOKEN

DOCS = Path(__file__).parents[3] / "docs"


def test_every_line_of_the_settings_file_can_be_switched_on(tmp_path):
    assert tomllib.loads(settings_file()) == {}
    (file := tmp_path / "all.toml").write_text(re.sub(r"(?m)^# (?=\w+ = )", "", settings_file()), encoding="utf-8")
    assert tomllib.loads(file.read_text(encoding="utf-8")).keys() == Settings.model_fields.keys()
    changed = {name for name, value in load_settings(file) if value != getattr(Settings(), name)}
    assert changed == {name for name, field in Settings.model_fields.items() if field.examples}


def test_the_docs_list_every_setting_with_its_default():
    rows = dict(re.findall(r"(?m)^\| `(\w+)` \|([^|]*)\|", (DOCS / "settings.md").read_text(encoding="utf-8")))
    assert rows.keys() == Settings.model_fields.keys()
    for name, field in Settings.model_fields.items():
        if isinstance(field.default, str | int):
            assert rows[name].strip().lower() == f"`{field.default}`".lower(), name


async def test_init_writes_a_private_file_once_and_prints_the_invite_link(bot, tmp_path):
    file = tmp_path / "etc" / "bot.toml"
    assert (await bot().run("--config", file, "init"))[0] == 0
    assert not file.stat().st_mode & 0o077
    own = f'discord_token = "{base64.b64encode(b"123456789012345678").decode()}.second.third"\n'
    file.write_text(own)
    status, printed = await bot().run("--config", file, "init")
    assert (status, file.read_text()) == (0, own)
    assert "client_id=123456789012345678" in printed


async def test_doctor_passes_a_working_setup(bot, api):
    api.privacy_mode = True
    status, printed = await bot().run("doctor")
    assert (status, "FAIL" in printed) == (0, False)
    assert all(words in printed for words in ("can be read and written", "writeups", "@medic_bot", PRIVACY_MODE_ON))
    assert re.search(r"release histories of \d\d libraries were read on 20\d\d-\d\d-\d\d", printed)


async def test_doctor_names_every_failure(bot, tmp_path):
    wrong = TOKEN[:-1] + "x"
    (file := tmp_path / "open.toml").write_text(f'telegram_token = "{wrong}"')
    file.chmod(0o644)
    doctor = bot(telegram_token=wrong, discord_token="令牌", cache_dir=file / "cache")
    doctor.data_dir.mkdir()
    (doctor.data_dir / "tracemedic.db").write_text("not a database" * 100)
    status, printed = await doctor.run("--config", file, "doctor")
    failures = [line for line in printed.splitlines() if line.startswith("FAIL")]
    expected = ("chmod", "not a database", "Cannot write to", "Discord rejected the token", WRONG_TOKEN)
    assert status == 1
    assert all(words in line for words, line in zip(expected, failures, strict=True))
