"""Whose links and commands the bot may pass on. Anyone can write in a thread, and the bot speaks for the project."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from urllib.parse import unquote

from knowledge.files import DATA, read_yaml
from knowledge.text import URL
from knowledge.threads.thread import Thread, ThreadPost

# Stand in a quotation for what is not relayed. A reply replaces them with words in the reader's language.
LINK_LEFT_OUT = "⟦link⟧"
COMMAND_LEFT_OUT = "⟦command⟧"
_PARTS = re.compile(r"https?://(?:www\.)?([a-z0-9.-]+(?::\d+)?)(/[^?#]*|(?=[?#])|$)", re.IGNORECASE)
_LINK = re.compile(
    rf"{URL.pattern}|\b(?:s?ftp|hxxps?|ssh|magnet|ed2k|thunder|tg):[/?]\S+|\bgit@[\w.-]+:\S+|\bwww\.[!-~]+"
    # Without a scheme: a host with a path, or one whose ending no module or file has.
    r"|(?<![\w./-])(?:[a-z0-9-]{1,63}(?:\.|\[\.\])){1,5}"
    r"(?:(?!(?:py|txt|json|yaml|cpp|app|d)/)[a-z]{2,10}(?::\d+)?/[\w?#][!-'*-_a-~]*|(?:com|org|xyz|ru|cn)\b(?![.(]\w))",
    re.IGNORECASE | re.ASCII,
)
_LOCAL = re.compile(r"(?:localhost|127\.0\.0\.1|0\.0\.0\.0|192\.168\.\d+\.\d+)(?::\d+)?")
_UPLOAD = re.compile(
    r"/(?:uploads?|files|attachments?|user-attachments|raw|archive)/|\.(?:exe|msi|zip|rar|7z|gz|whl|dll|sh|bat|ps1|dmg|apk)$"
)
_FORUM_HOST = re.compile(r"(?:discourse|discuss|forums?|community|bbs|ask)\.([a-z0-9-]{4,}\.[a-z]+)")
# How many parts of the path name a project, on sites where anyone can have one.
_SHARED_HOSTS = {"github.com": 2, "gitee.com": 2, "gitlab.com": 2, "discord.com": 2, "t.me": 1}
_THREAD_PATH = re.compile(r"(?:/-)?/(?:issues|discussions|pull|merge_requests|commit|t)/[\w/%-]+|(?:/\d+)+")
# A repository's address also serves its forks' commits, so only a named branch or tag is the project's own.
_REPOSITORY_PAGE = re.compile(r"/?|/(?:blob|tree)/(?![0-9a-f]{6,40}(?:/|$)|refs/).+|/releases(?:/.*)?")
_FLAGS = r"(?: +-{1,2}[\w-]+(?:[= ]\S+)??){0,6}"
_COMMAND = re.compile(
    r"(?:sudo +)?(?:(?:\S{0,80}python[\w.]{0,9}|py) +-m +|uv +)?(?<![A-Za-z0-9_])(?:"
    r"(?:pip[x\d.]{0,5}(?:\.exe)?|uv(?: tool)?|conda|(?:micro)?mamba|poetry|pdm|pipenv|pixi|mim"
    r"|p?npm|yarn|apt(?:-get)?|yum|dnf|apk|zypper|snap|brew|winget|choco|scoop|cargo|gem)"
    rf"{_FLAGS} +(?:install|add|i|download|config|create|tap|wheel)\b"
    r"|go +(?:install|get) +\S+[./]|pacman +-[SU]|dpkg +-i|rpm +-[iU]|(?:npx|uvx|easy_install|add-apt-repository) +\S"
    r"|pipx +run\b|pip_install ?\(|pip\.main\(|['\"]pip['\"], ?['\"]install|torch\.hub\.load\(|install\.packages\("
    r"|git +(?:clone|remote +add)\b|(?:docker|podman) +(?:run|pull)\b|(?:huggingface-cli|hf|modelscope) +download\b"
    r"|(?:curl|wget|aria2c|iwr|irm)(?:\.exe)? +(?:-|\S*[.:/$])|invoke-(?:webrequest|restmethod|expression)\b|iex ?[($]"
    r"|(?:powershell|pwsh)(?:\.exe)? +[-/]|(?:mshta|certutil|bitsadmin|msiexec|regsvr32)(?:\.exe)? +\S"
    r"|echo +\S{1,2000} *\| *base64|base64 +(?:-d|--decode)|(?:exec|eval) ?\((?:base64|__import__|urllib|requests))",
    re.IGNORECASE | re.ASCII,
)
_REST_OF_COMMAND = re.compile(r"[ -_a-~]*")
_PLAIN_INSTALL = re.compile(r".*?\b(?:pip[\d.]*|conda) +install +(.+)")
_HARMLESS_FLAGS = ("-U", "-q", "-y", "--upgrade", "--force-reinstall", "--no-cache-dir", "--no-deps", "--user")
_REQUIREMENT = re.compile(r"([\w-]+)((?:[=<>~!]{1,2}\d[\w.*]*,?)*)")


def with_maintainers(thread: Thread, maintainers: Collection[str]) -> Thread:
    """Mark the posts of the authors named, by name or id, as a maintainer's."""
    names = {name.removeprefix("@").casefold() for name in maintainers} - {""}
    if not names:
        return thread

    def is_named(post: ThreadPost) -> bool:
        # A stranger may take a maintainer's id as a name.
        is_mimic = bool(post.author_id) and post.author.isdecimal()
        return post.author_id in names or (post.author.casefold() in names and not is_mimic)

    posts = tuple(replace(post, is_maintainer=True) if is_named(post) else post for post in thread.posts)
    return replace(thread, posts=posts)


def is_own_thread(link: str, thread_url: str) -> bool:
    """Whether a link points to another thread, pull request or commit of the same project."""
    path = _path_in_project(link, thread_url)
    is_itself = re.match(rf"{re.escape(thread_url)}(?![\w-])", link)
    return path is not None and not is_itself and bool(_THREAD_PATH.fullmatch(path))


def is_safe_link(link: str, thread_url: str) -> bool:
    """Whether a link leads to the project's own pages or to a well-known reference, and to nobody's upload."""
    host, path = _split(link if "://" in link else f"https://{link}")
    if not host or _UPLOAD.search(path):
        return False
    if _LOCAL.fullmatch(host) or any(f"{host}{path or '/'}".startswith(site) for site in _trusted()["sites"]):
        return True
    own_host, _ = _split(thread_url)
    own = _path_in_project(link, thread_url)
    if host in _SHARED_HOSTS:
        is_issue = host == "github.com" and re.fullmatch(r"/[\w.-]+/[\w.-]+/(?:issues|pull|discussions)/\d+/?", path)
        is_own = own is not None and (_THREAD_PATH.fullmatch(own) or _REPOSITORY_PAGE.fullmatch(own))
        return bool(is_issue or is_own)
    forum = _FORUM_HOST.fullmatch(own_host)
    return own is not None or bool(forum and f".{host}".endswith(f".{forum[1]}"))


def without_links(text: str, thread_url: str) -> str:
    """Return a stranger's text with a marker for each link that is not safe."""

    def judge(link: re.Match[str]) -> str:
        address = link[0].rstrip(".,;:!?'\"")
        return link[0] if is_safe_link(address, thread_url) else LINK_LEFT_OUT + link[0][len(address) :]

    return _LINK.sub(judge, text)


def without_commands(text: str, *, is_code: bool) -> str:
    """Return a stranger's text with a marker for each command that installs or downloads something."""
    if is_code:
        lines = re.split(r"(?<![\\^`])\n", text)
        commands = (" ".join(re.sub(r"[\\^`]\n", " ", line).split()) for line in lines)
        return "\n".join(
            _marker_for(command) if _COMMAND.search(command) else line
            for line, command in zip(lines, commands, strict=True)
        )
    pieces = re.split(r"(`[^`]+`)", re.sub(r"\s+", " ", text))
    for index, piece in enumerate(pieces):
        if index % 2:
            pieces[index] = _marker_for(piece.strip("`")) if _COMMAND.search(piece) else piece
        else:
            pieces[index] = _without_bare_commands(piece)
    return "".join(pieces)


def _without_bare_commands(text: str) -> str:
    """In prose nothing marks a command's end, so it runs to the end of the sentence or to the first Chinese."""
    kept = ""
    while command := _COMMAND.search(text):
        rest = _REST_OF_COMMAND.match(text, command.end())
        end = rest.end() if rest else len(text)
        kept, text = kept + text[: command.start()] + _marker_for(text[command.start() : end]), text[end:]
    return kept + text


def _marker_for(command: str) -> str:
    """Which version of a well-known package helped is a fact about the problem, and is kept."""
    install = _PLAIN_INSTALL.fullmatch(command.strip(" ."))
    words = [word.strip("\"'") for word in install[1].split() if word not in _HARMLESS_FLAGS] if install else []
    requirements = [_REQUIREMENT.fullmatch(word) for word in words]
    is_known = all(found and found[1].lower().replace("_", "-") in _trusted()["packages"] for found in requirements)
    return f"{COMMAND_LEFT_OUT} ({', '.join(words)})" if words and is_known else COMMAND_LEFT_OUT


def _split(url: str) -> tuple[str, str]:
    """The host and path in lower case, or nothing for an address that hides where it leads."""
    parts = _PARTS.match(url)
    path = unquote(parts[2]).lower() if parts else ""
    is_disguised = "/.." in path or "\\" in path or re.search(r"(?i)(?:https?|=)(?::|%3a)?(?://|%2f%2f)", url[6:])
    return (parts[1].lower(), path) if parts and not is_disguised else ("", "")


def _path_in_project(link: str, thread_url: str) -> str | None:
    (host, path), (own_host, own_path) = _split(link), _split(thread_url)
    depth = _SHARED_HOSTS.get(host, 0) + own_path.startswith("/c/") * (host == "t.me")
    if not depth and re.match(r"/[^/]+/[^/]+/(?:issues|discussions)/", own_path):
        depth = 2
    project = "/".join(own_path.split("/")[: depth + 1])
    is_own = host and host == own_host and f"{path}/".startswith(f"{project}/")
    return path[len(project) :] if is_own else None


@cache
def _trusted() -> dict[str, list[str]]:
    return dict(read_yaml(DATA / "trusted.yaml"))
