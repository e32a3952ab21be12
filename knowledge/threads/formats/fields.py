"""What the formats share: field types, and the wording of a record that does not fit."""

import re
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from knowledge.skipped import Skipped
from knowledge.text import printable
from knowledge.threads.thread import Thread

MAX_POST_CHARS = 100_000
MAX_TITLE_CHARS = 300
MAX_URL_CHARS = 1000
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)")
_WEB_ADDRESS = re.compile(r"https?://[^\s<>\"/\[\]]+[^\s<>\"]*", re.IGNORECASE)
_LOGIN = re.compile(r"^(\w+://)[^/?#]*@")


def _parse_time(value: object) -> object:
    if not isinstance(value, str) or re.fullmatch(r"\d{9,13}", value):
        return value
    text = _YEAR_FIRST.sub(lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", value.strip().upper(), count=1)
    try:
        return datetime.fromisoformat(re.sub(r" ?(?:UTC|GMT)$", "Z", text))
    except ValueError:
        raise ValueError(f"{value[:40]!r} is not an ISO 8601 time, such as 2024-03-01T09:30:00Z") from None


def _in_utc(time: datetime) -> datetime:
    if not 1970 < time.year < 2200:
        raise ValueError(f"the year {time.year} is not a post's")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def _clean_text(value: object) -> object:
    if not isinstance(value, str):
        return value
    return printable(value[:MAX_POST_CHARS].replace("\r\n", "\n").replace("\r", "\n")).strip()


def _check_url(url: str) -> str:
    url = _LOGIN.sub(r"\1", url)  # replies show the address to everyone
    if len(url) > MAX_URL_CHARS or not _WEB_ADDRESS.fullmatch(url):
        raise ValueError(f"{url[:60]!r} is not an http:// or https:// address")
    return url


Time = Annotated[datetime, BeforeValidator(_parse_time), AfterValidator(_in_utc)]
Text = Annotated[str, BeforeValidator(_clean_text)]
Line = Annotated[Text, AfterValidator(lambda text: " ".join(text.split())[:MAX_TITLE_CHARS])]
Url = Annotated[Text, AfterValidator(_check_url)]
OptionalUrl = Annotated[Text, AfterValidator(lambda url: url and _check_url(url))]


class Fields(BaseModel):
    """A JSON object in which null counts as absent, and unknown fields are passed over."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, value: Any) -> Any:
        return {key: item for key, item in value.items() if item is not None} if isinstance(value, dict) else value


Model = TypeVar("Model", bound=Fields)


def validate(model: type[Model], value: object, where: str, noun: str) -> Model | Skipped:
    """Return the value as a `model`, or say which field of it is wrong."""
    try:
        return model.model_validate(value)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(str(part) for part in first["loc"])
        if first["type"] == "missing":
            return Skipped(where, f"{noun} with no `{field}`")
        message = "not an object" if first["type"] == "model_type" else first["msg"].removeprefix("Value error, ")
        return Skipped(where, f"{noun} with a wrong `{field}`" if field else f"{noun} that cannot be read", message)


def validate_each(
    model: type[Model], values: Iterable[object], where: str, noun: str
) -> tuple[list[Model], list[Skipped]]:
    """Return the values that are a `model`, and the others named by their index."""
    results = [validate(model, value, f"{where}, {noun} {index}", f"a {noun}") for index, value in enumerate(values, 1)]
    return (
        [result for result in results if not isinstance(result, Skipped)],
        [result for result in results if isinstance(result, Skipped)],
    )


class Format:
    """A reader of one kind of export. It lives for one run, since a thread may be spread over records and files."""

    def matches(self, record: dict[str, Any]) -> bool:
        """Whether the record is of this format."""
        raise NotImplementedError

    def read(self, record: dict[str, Any], where: str) -> Iterator[Thread | Skipped]:
        """Yield the threads that are complete with this record."""
        raise NotImplementedError

    def finish(self) -> Iterator[Thread | Skipped]:
        """Yield the threads that waited for the end of the input."""
        yield from ()
