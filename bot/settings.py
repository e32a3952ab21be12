"""Settings, from `TRACEMEDIC_*` variables and a TOML file. Variables win."""

import difflib
import os
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from bot.errors import UserError
from knowledge.files import read_text

DEFAULT_FILE = Path("tracemedic.toml")
_PATH_SETTINGS = ("data_dir", "cache_dir", "writeup_dirs", "framework_dirs", "telegram_files_dir")
DATABASE_FILE = "tracemedic.db"


def _split_commas(value: object) -> object:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _blank_is_unset(value: object) -> object:
    return value.strip() or None if isinstance(value, str) else value


Listed = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]
Folders = Annotated[list[Path], NoDecode, BeforeValidator(_split_commas)]
Secret = Annotated[SecretStr | None, BeforeValidator(_blank_is_unset)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TRACEMEDIC_", extra="forbid", env_ignore_empty=True)

    discord_token: Secret = Field(None, description="The bot token from Discord's developer portal.")
    discord_message_content: bool = Field(
        True, description="With false, the bot needs no privileged intent, and reads only what is addressed to it."
    )
    discord_shards: int | None = Field(
        None, ge=1, examples=[2], description="Shards across all replicas. Default: Discord's advice."
    )
    discord_shard_ids: Annotated[list[int], NoDecode, BeforeValidator(_split_commas)] = Field(
        [], description="The shards that this replica runs, counted from 0. Default: all."
    )
    telegram_token: Secret = Field(None, description="The bot token from Telegram's BotFather.")
    telegram_api_url: str = Field(
        "https://api.telegram.org", pattern=r"^https?://\S+$", description="Change it for a Bot API server of your own."
    )
    telegram_files_dir: Path | None = Field(
        None, examples=["/var/lib/telegram-bot-api"], description="That server's --dir, from which files are read."
    )
    telegram_webhook_url: str | None = Field(
        None,
        pattern=r"^https?://\S+$",
        examples=["https://bot.example.org/telegram/webhook"],
        description="The public address of /telegram/webhook. Unset, the bot polls.",
    )
    data_dir: Path = Field(
        default_factory=lambda: platformdirs.user_data_path("tracemedic"), description="Holds all that the bot stores."
    )
    cache_dir: Path | None = Field(
        None,
        examples=["cache"],
        description="Holds the exported model and the vectors, which can be rebuilt. Default: data_dir/cache.",
    )
    model: str = Field(
        "ibm-granite/granite-embedding-107m-multilingual", description="A sentence-transformers name or folder."
    )
    onnx: bool = Field(True, description="Run the model as int8 ONNX. With false, sentence-transformers runs it.")
    writeup_dirs: Folders = Field([], description="Folders with writeups of your own.")
    framework_dirs: Folders = Field([], description="Folders with framework files that add to or replace ours.")
    github_token: Secret = Field(None, description="The token with which `learn github` reads issues and discussions.")
    github_api_url: str = Field(
        "https://api.github.com/graphql",
        pattern=r"^https?://\S+$",
        description="The only address that github_token is sent to. Change it for GitHub Enterprise.",
    )
    refresh_hours: float = Field(
        6,
        ge=0,
        le=8760,
        description="Hours between readings of GitHub and Discourse under `serve`. 0 is never.",
    )
    database_url: Secret = Field(
        None, description="Such as postgresql://user:password@host/name. Default: an SQLite file in data_dir."
    )
    host: str = Field("127.0.0.1", min_length=1, description="The address to listen on. 0.0.0.0 is every IPv4 one.")
    port: int = Field(8080, ge=0, le=65535, description="The web server's port.")
    public_url: str | None = Field(
        None,
        pattern=r"^https?://\S+$",
        examples=["https://bot.example.org"],
        description="Where people reach the web pages. Sign-in links start with it.",
    )
    default_mode: Literal["help", "watch", "draft", "off"] = Field(
        "watch", description="The mode of a channel until a moderator sets one with /channel."
    )
    retention_days: int = Field(30, ge=1, description="Days after a case's last activity until its text is deleted.")
    chat_learning_days: int = Field(365, ge=1, description="Days for which a thread learned from chat is kept.")
    paste_hosts: Listed = Field(
        ["pastebin.com", "gist.github.com", "gist.githubusercontent.com", "dpaste.com", "paste.rs"],
        description="The only hosts whose links are fetched, over HTTPS. For another scheme or port, give the origin.",
    )
    user_rate: int = Field(30, ge=1, description="Messages and commands that one person may send in a minute.")
    chat_rate: int = Field(300, ge=1, description="Messages that are read in one chat in a minute.")
    queue_depth: int = Field(5000, ge=1, description="Messages that may wait to be read before more are refused.")
    http_rate: int = Field(12_000, ge=1, description="Diagnoses and searches that one web client may ask for a minute.")
    http_queue_depth: int = Field(256, ge=1, description="HTTP diagnoses that may be in hand before more get a 503.")
    behind_proxy: bool = Field(
        False, description="Tell web clients apart by X-Forwarded-For. Only for a port that just your proxy can reach."
    )
    metrics_token: Secret = Field(
        None, description="The bearer token for /metrics. Unset, only a server that is not public shows them."
    )
    log_format: Literal["text", "json"] = Field("text", description="With json, each record is one line of JSON.")
    log_level: Literal["info", "warning", "error"] = Field("info", description="The least that is logged.")

    @property
    def database_file(self) -> Path:
        """The SQLite file that is used unless `database_url` is set."""
        return self.data_dir / DATABASE_FILE

    @property
    def cache(self) -> Path:
        return self.cache_dir or self.data_dir / "cache"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings


def named_file(file: Path | None) -> Path | None:
    named = file or os.environ.get("TRACEMEDIC_CONFIG")
    return Path(named) if named else None


def load_settings(file: Path | None = None) -> Settings:
    """Reads `file`, else the file that TRACEMEDIC_CONFIG names, else tracemedic.toml if there is one."""
    named = named_file(file)
    path = named or DEFAULT_FILE
    # Path.exists would raise in a working directory that cannot be read.
    values = _read_file(path) if named or os.path.exists(path) else {}  # noqa: PTH110
    try:
        return Settings(**values)
    except ValidationError as error:
        # The values stay out of the message, since one may be a token.
        mistakes = [f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()]
        raise UserError(f"A setting is wrong. {'; '.join(mistakes)}.") from None


def _read_file(path: Path) -> dict[str, Any]:
    try:
        values = tomllib.loads(read_text(path))
    except OSError as error:
        raise UserError(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except (tomllib.TOMLDecodeError, UnicodeError) as error:
        raise UserError(f"The settings file {path} is not valid TOML: {error}.") from None
    for name in values.keys() - Settings.model_fields.keys():
        near = difflib.get_close_matches(name.lower(), Settings.model_fields, 1)
        raise UserError(f"{path} has an unknown setting, {name!r}." + (f" Did you mean {near[0]!r}?" if near else ""))
    for name in values.keys() & _PATH_SETTINGS:
        values[name] = _beside(path.parent, values[name])
    return values


def _beside(folder: Path, value: object) -> object:
    """Paths in the file are relative to the file, so that a service finds them from any working directory."""
    if isinstance(value, list):
        return [_beside(folder, one) for one in value]
    return str(folder.absolute() / Path(value).expanduser()) if isinstance(value, str) else value
