"""The credentials here are made up, and assembled so that secret scanners pass over this file."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.reading.redaction import redact
from tools.made_up_secrets import samples
from tools.masking import changed_lines, library_code, real_reports

RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
PEM = "-----{} RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("template", "secret", "kind"),
    [
        ("login('{}')", "hf_" + RANDOM, "Hugging Face token"),
        ("logging in\\n{}\\n", "hf_" + RANDOM, "Hugging Face token"),
        ("GET /next?to=%2Fmodel%3Fauth%3D{}", "hf_" + RANDOM, "Hugging Face token"),
        ("\x1b[32m{}\x1b[0m", "hf_" + RANDOM, "Hugging Face token"),
        ("我的token是{}为什么不行", "hf_" + RANDOM, "Hugging Face token"),
        ("git clone https://{}@github.com/a/b", "ghp_" + RANDOM, "GitHub token"),
        ("OPENAI_API_KEY={}", "sk-proj-" + RANDOM, "API key"),
        ("id {}", "AKIA" + "ABCDEFGH12345678", "AWS key"),
        ("https://api.telegram.org/bot{}/getMe", "123456789:A" + RANDOM[:34], "Telegram token"),
        ("run({})", "MTIz" + RANDOM[:22] + ".GaBcDe." + RANDOM, "Discord token"),
        ("Authorization: Bearer {}", RANDOM, "token"),
        ("postgresql://admin:{}@db.example.com/app", "p@ss:w0rd", "password"),
        ("export DB_PASSWORD={}", "hunter2", "password"),
        ('{{"password": "{}"}}', "open sesame", "password"),
        ("mysql --password {} -h db", "hunter2", "password"),
        ("服务器密码：{}，帮我看看", "Abc123!", "password"),
        ("os.environ['WANDB_API_KEY'] = '{}'", "0123456789abcdef" * 2, "API key"),
        ("aws_secret_access_key = {}", RANDOM + "/+" + RANDOM * 2, "API key"),
        ("http://localhost:8888/?token={}&x=1", RANDOM, "token"),
        (
            "key:\n{}\nthen it fails",
            f"{PEM.format('BEGIN')}\n{RANDOM}\n{RANDOM}\nabc=\n{PEM.format('END')}",
            "private key",
        ),
    ],
)
def test_masks_a_credential_and_nothing_else(template, secret, kind):
    redacted = redact(template.format(secret))
    assert (redacted.text, redacted.secrets) == (template.format("[redacted]"), (kind,))
    assert redact(redacted.text).secrets == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("write to jo.li+x@mail.example.edu.cn.", "write to [email]."),
        ("邮箱12345@qq.com谢谢", "邮箱[email]谢谢"),
        ('File "/home/alice/a.py"', 'File "/home/user/a.py"'),
        ("/Users/a.smith/x and /data/home/bob", "/Users/user/x and /data/home/user"),
        (r"C:\Users\Jo Li\a.py", r"C:\Users\user name\a.py"),
        (r"c:\users\张三\a.py", r"c:\users\用户名\a.py"),
        (r"'C:\\Users\\José\\a.py'", r"'C:\\Users\\用户名\\a.py'"),
        (r"PS C:\Users\bob> python a\b.py", r"PS C:\Users\user> python a\b.py"),
        ("放在/home/bob下面就报错", "放在/home/user下面就报错"),
        ("(base) alice@lab-3:~/work$ ls", "(base) user@lab-3:~/work$ ls"),
    ],
)
def test_masks_personal_details_without_calling_them_secrets(text, expected):
    redacted = redact(text)
    assert (redacted.text, redacted.secrets) == (expected, ())


@pytest.mark.parametrize(
    "text",
    [
        "cuDNN 8.9.2.26, driver 535.104.05, opencv 4.9.0.80",
        "KeyError: 'model.layers.0.self_attn.q_proj.weight'",
        'Missing key(s) in state_dict: "module.conv1.weight"',
        "pad_token='<|endoftext|>', eos_token_id=50256, max_new_tokens=512",
        "PAD_TOKEN=0 EOS_TOKEN='</s>' token=True use_auth_token=hf_token",
        "SyntaxError: Unexpected token: identifier",
        "Key: InceptionV3/Conv2d_1a_3x3/BatchNorm/beta not found in checkpoint",
        "password=os.environ['P'], password=None, password=args.password, PWD=/srv/app",
        "connect(user=user, password=password)",
        "y = x@self.weight + q@k.transpose(1, 2) + a@b.T + x@w.to(device)",
        "git@github.com:pytorch/pytorch.git and pip install git+https://github.com/a/b@v1.0.dev",
        "http://localhost:8080/a@b and /home/aistudio/work",
        "hf_hub_download, task-specific-fine-tuning-2024, sk-learn",
        "libtorch_cuda.so.2.1.0.abcdef.0123456789012345678901234567890",
    ],
)
def test_leaves_errors_code_and_versions_alone(text):
    assert redact(text).text == text


PIECES = [
    *["/home/", "C:\\Users\\", "bob", "张", "a@b.com", "password", "token", "=", ":", "://", "hf_", "İ"],
    RANDOM,
    *" \n\"'/\\@.",
]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_masking_twice_changes_nothing(text):
    once = redact(text).text
    assert redact(once).text == once


HEX, AWS = "0123456789abcdef" * 2, "wJqlrXUtnFEMI/KpMDENG/bPxRfiCYzHAMqLEkQY"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("Namespace(lr=0.1, wandb_key='{}', seed=1)", HEX),
        ("api_key      : {}\nbatch_size   : 8", RANDOM),
        ("  wandb_key ................ {}", HEX),
        ("password={}", "$unny2024!"),
        ("\x1b[1mapi_key\x1b[0m: \x1b[32m{}\x1b[0m", RANDOM),
        ("\x1b[Ktoken=\x1b[K{}", RANDOM),
        ("AWS Secret Access Key [None]: {}", AWS),
        ("AWS Secret Access Key [****************abcd]: {}", AWS),
        ('{{"username":"user","key":"{}"}}', HEX),
        ("machine api.wandb.ai\n  login user\n  password {}", HEX),
        ("machine example.org login ann password {}", "hunter2"),
        ("API_KEY_PROD={}", RANDOM),
        ("ENV DB_PASSWORD {}", "hunter2"),
        ("python train.py --wandb-key {} --epochs 3", HEX),
        ("curl -H 'Authorization: token {}' example.org", HEX),
        ("export http_proxy=ann:{}@proxy.lan:3128", "hunter2"),
        ("curl -s -u ann:{} example.org", "hunter2"),
        ("sshpass -p {} ssh lab", "hunter2"),
        ("Server=db;Password={};Port=1", "p#ss(w0rd"),
        *(("I set {} and it fails", prefix + RANDOM) for prefix in ("gsk_", "nvapi-", "r8_", "xai-")),
        ("login with {} fails", "hf_QwErTyUiOpAsDf GhJkLzXcVbNm QwErTyUi"),
        ("login with {} fails", "hf QwErTyUiOpAsDfGhJkLzXcVbNmQwErTyUi"),
        ("=" * 60 + " api_key={}", f"{RANDOM[:11]}\n{RANDOM[11:]}"),
    ],
)
def test_masks_secrets_as_scripts_and_tools_print_them(template, secret):
    redacted = redact(template.format(secret))
    assert redacted.text == template.format("[redacted]")
    assert redacted.secrets


@pytest.mark.parametrize(
    "text",
    [
        "scores = q@k.mT",
        "EOS_TOKEN=endoftext IMAGE_TOKEN=image_placeholder1",
        "export HF_TOKEN=$HF_TOKEN DB_PASSWORD=${DB_PASSWORD} API_KEY=<your key> OPENAI_API_KEY=sk-xxxxxxxx",
        "api_key=os.getenv('OPENAI_API_KEY'), secret_key=args.s3_key, hub_token=<HUB_TOKEN>",
        f"cache_key={HEX} and the public_key: {RANDOM}",
        "the first pass: forward2, bypass=True",
        "hf models are downloaded before training starts, so it is slow",
        "curl -u $USER:$PASSWORD example.org; ssh_key=~/.ssh/id_ed25519",
    ],
)
def test_leaves_tokenizers_references_and_placeholders_alone(text):
    assert redact(text).text == text


def test_a_moderators_own_text_keeps_addresses_and_paths():
    text = "Write to help@example.org, and copy /home/shared-gpu/weights with token="
    assert redact(text + RANDOM, keeps_personal=True).text == text + "[redacted]"


def test_nearly_all_made_up_secrets_are_masked():
    missed = [sample.text for sample in samples(2000, seed=7) if not sample.is_masked_in(redact(sample.text).text)]
    assert len(missed) <= 20, missed[:5]


def test_hardly_any_real_line_is_changed():
    changed, total = changed_lines([*library_code(8, seed=7), *real_reports()])
    assert total > 10_000
    assert len(changed) <= total / 1000, changed[:5]
