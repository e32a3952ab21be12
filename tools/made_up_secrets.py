"""Made-up secrets, as programs print them and people paste them."""

import random
import re
import string
import uuid
from collections.abc import Callable, Iterator
from dataclasses import dataclass

BASE62 = string.ascii_letters + string.digits
Make = Callable[[random.Random], str]


def _of(alphabet: str, length: int, prefix: str = "") -> Make:
    return lambda chance: prefix + "".join(chance.choices(alphabet, k=length))


def _chosen_password(chance: random.Random) -> str:
    word = chance.choice(["sunny", "Dragon", "tiger", "Qwerty", "lab", "Zhang", "gpuBox", "winter"])
    return (
        chance.choice(["", "", "$", "!", "#", "@", "%", "*"])
        + word
        + str(chance.randrange(10, 99999))
        + chance.choice(["", "!", "@x"])
    )


PREFIXED: list[Make] = [
    _of(string.ascii_letters, 34, "hf_"),
    *(_of(BASE62, length, prefix) for prefix, length in (("ghp_", 36), ("sk-", 48), ("gsk_", 52), ("r8_", 37))),
    _of(BASE62 + "_-", 64, "nvapi-"),
    _of(BASE62 + "_-", 80, "sk-proj-"),
]
KEYS: list[Make] = [
    *(_of("0123456789abcdef", length) for length in (32, 40, 64)),
    *(_of(BASE62, length) for length in (20, 25, 32, 48)),
    _of(BASE62 + "+/", 40),
    _of(string.ascii_lowercase + string.digits, 32),
    lambda chance: str(uuid.UUID(int=chance.getrandbits(128))),
    *PREFIXED,
]
PASSWORDS: list[Make] = [_chosen_password, _of(BASE62, 12), _of(BASE62 + "!@#$%^*-_+", 14)]
KEY_NAMES = re.findall(
    r"\S+",
    "api_key wandb_key hf_token hub_token access_token auth_token client_secret aws_secret_access_key app_key "
    "secret_key openai_api_key dashscope_api_key bot_token license_key neptune_api_token roboflow_key token secret",
)
PASSWORD_NAMES = ["password", "passwd", "db_password", "proxy_password", "ssh_passphrase", "db_pass", "mysql_pwd"]
SPELLINGS: list[Callable[[str], str]] = [
    str.lower,
    str.lower,
    str.upper,
    lambda name: name.replace("_", "-"),
    lambda name: re.sub(r"_(\w)", lambda found: found[1].upper(), name) if name != "db_pass" else name,
]
LAYOUTS = [
    *("{name}={value}", "{name} = {q}{value}{q}", "{name}: {value}", "{name}      : {value}", "{name}：{value}"),
    *(
        "Namespace(lr=0.001, {name}='{value}', seed=1)",
        '{{"{name}": "{value}", "n": 1}}',
        "export {name}={q}{value}{q}",
    ),
    *(
        '{{\\"{name}\\": \\"{value}\\"}}',
        "os.environ[{q}{name}{q}] = '{value}'",
        "ENV {name} {value}",
        "{name} => '{value}'",
    ),
    *("python train.py --{name} {value} --epochs 3", "['train.py', '--{name}', '{value}']", '{name}: str = "{value}"'),
    *(
        "  {name} ..................... {value}",
        "https://example.org/v1?{name}={value}&page=2",
        "- {name}: {q}{value}{q}",
    ),
    *("{name} [None]: {value}", "{name}\t=\t{value}", "**{name}**: `{value}`", "“{name}”: “{value}”"),
]
COLOURS = [("\x1b[32m", "\x1b[0m"), ("\x1b[K\x1b[1;34m", "\x1b[m\x1b[K"), ("[33m", "[0m"), ("\\x1b[36m", "\\x1b[0m")]


@dataclass(frozen=True)
class Sample:
    text: str
    secret: str

    def is_masked_in(self, masked: str) -> bool:
        """Whether no eight characters of the secret, or half of a shorter one, are left in a row."""
        size, joined = min(8, len(self.secret) // 2 + 1), masked.replace("\n", "")
        return not any(self.secret[at : at + size] in joined for at in range(len(self.secret) - size + 1))


def samples(count: int, seed: int) -> Iterator[Sample]:
    """Yield secrets under every mix of name, spelling, separator, quoting, colour codes and wrapping."""
    chance = random.Random(seed)
    for _ in range(count):
        names, values = (PASSWORD_NAMES, PASSWORDS) if chance.random() < 0.3 else (KEY_NAMES, KEYS)
        name, secret = chance.choice(SPELLINGS)(chance.choice(names)), chance.choice(values)(chance)
        layout, damage, value = chance.choice(LAYOUTS), chance.random(), secret
        if chance.random() < 0.1:
            layout, secret = "my settings are {value} and it fails", chance.choice(PREFIXED)(chance)
            value = secret
        if damage < 0.25:
            start, end = chance.choice(COLOURS)
            name, value = f"{start}{name}{end}", f"{start}{value}{end}"
        line = layout.format(name=name, value=value, q=chance.choice(["", "'", '"']))
        if damage > 0.75:
            width = chance.choice([80, 100, 120])
            line = f"{'=' * chance.randrange(width - 50, width)} {line}"
            line = "\n".join(line[at : at + width] for at in range(0, len(line), width))
        yield Sample(f"Loading the configuration\n{line}\nRuntimeError: it failed", secret)
