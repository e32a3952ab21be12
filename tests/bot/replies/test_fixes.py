"""What the shipped writeups say to a report in a particular situation."""

import pytest

from bot.diagnosis.result import Verdict
from bot.replies.card_text import PLACEHOLDER
from bot.replies.compose import compose, compose_card
from knowledge.situations import situation_names

OOM = "torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 64.00 MiB. GPU 0 has a total capacity of 8 GiB"
NO_FILE = "[Errno 2] No such file or directory:"
SIZES = "RuntimeError: The size of tensor a ({}) must match the size of tensor b ({}) at non-singleton dimension {}"


def failing(source, error, path="run.py"):
    return f'Traceback (most recent call last):\n  File "{path}", line 7, in main\n    {source}\n{error}'


def reply(diagnoser, text, language="en"):
    return compose(diagnoser.diagnose(text), language).markdown()


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (failing("rate = cfg['warmup']", "KeyError: 'warmup'"), "Your config has no `warmup`", "checkpoint has"),
        (failing("net.load(ckpt['ema'])", "KeyError: 'ema'"), "The checkpoint has no `ema`", "class list"),
        (failing("y = label_map[name]", "KeyError: 'Van'"), "`Van` occurs in your data", "config has"),
        (failing("home = os.environ['DATA']", "KeyError: 'DATA'"), "variable `DATA` is not set", "class list"),
        (failing("open(p, 'w')", f"FileNotFoundError: {NO_FILE} 'out/a.txt'"), "writing `out/a.txt`", "README"),
        (failing("open(p)", f"FileNotFoundError: {NO_FILE} 'lists/a.txt'"), "`lists/a.txt` is a relative", "PATH"),
        (failing("h = img.shape[0]", "AttributeError: 'NoneType' object has no attribute 'shape'"), "imread", "model"),
        (failing("x.cuda()", "AttributeError: 'tuple' object has no attribute 'cuda'"), "A `tuple` arrived", "1."),
        (
            "ValueError: Tokenizer class LLaMATokenizer does not exist or is not currently imported.",
            "change it",
            "Qwen2",
        ),
        (failing("e = gym.spec(a)", "TypeError: spec() takes 0 positional arguments but 1 was given"), "`gym`", "1. "),
        (failing("n = min(sizes)", "ValueError: min() arg is an empty sequence"), "found no files", "batch"),
        (
            "ValueError: Tokenizer class QWenTokenizer does not exist or is not currently imported",
            "trust",
            "pip install",
        ),
        ("IndexError: index 9 is out of bounds for dimension 1 with size 9", "index `9` is one too many", "255"),
        ("ValueError: could not broadcast input array from shape (8,8,4) into shape (8,8,3)", "alpha", "classes"),
        ("RuntimeError: shape '[-1, 320]' is invalid for input of size 500", "The `320` in that call", "x.size(0)"),
        ("fit.py: error: the following arguments are required: --data", "Pass `--data`", "spaces"),
        (failing("y = int(cell)", "ValueError: invalid literal for int() with base 10: 'id'"), "met `id`", "LFS"),
        (failing("net = Net()", "NameError: name 'Net' is not defined"), "file for `Net`", "notebook"),
        ("Loading my agent raises 'Policy' object has no attribute 'act'. Why?", "whole traceback", "requirements"),
        (SIZES.format(45, 44, 2), "`44` and `45` are nearly equal", "truncation"),
        (SIZES.format(90, 77, 1), "`77` looks like the model's maximum", "multiples of 32"),
        (SIZES.format(16, 9, 0), "`9` against `16`", "multiples of 32"),
        (f"I serve a large model on one card.\n{OOM}", "quantized", "loss.item()"),
        (f"Serving fails. I tried --max-num-seqs 4.\n{OOM}", "--max-model-len", "--max-num-seqs"),
        (f"Inference fails.\n{OOM}", "no_grad", "loss.item()"),
        (f"I fine-tune a model to serve it later.\n{OOM}", "loss.item()", "vLLM"),
        (f"Training fails, and the batch size is already 1.\n{OOM}", "2. Lower the image size", "batch size"),
        (f"Training fails with batch size 64. I tried mixed precision.\n{OOM}", "Halve the batch size", "autocast"),
        ("torch 2.4.0+cu121 here, and torch.cuda.is_available() gives False", "Your build has CUDA", "CPU-only"),
    ],
)
def test_the_fix_is_the_one_for_this_report(diagnoser, text, said, unsaid):
    assert said in reply(diagnoser, text)
    assert unsaid not in reply(diagnoser, text).split("```\n\n")[-1]


def test_what_was_tried_is_left_out_in_chinese_too(diagnoser):
    assert "batch size" not in reply(diagnoser, f"训练报错，batch size 已经改成 1 了还是不行\n{OOM}", "zh")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_list_of_cases_is_cut_to_the_one_that_the_output_shows(diagnoser, language):
    error = "RuntimeError: CUDA error: device-side assert triggered"
    shown = reply(
        diagnoser, f"Indexing.cu:922: Assertion `input_val >= zero && input_val <= one` failed.\n{error}", language
    )
    assert "BCE" in shown
    assert "srcIndex" not in shown
    assert "srcIndex" in reply(diagnoser, error, language)


def test_a_guide_with_no_step_for_the_report_keeps_quiet(diagnoser):
    assert diagnoser.diagnose(failing("x = table[k]", "KeyError: 'q'", "train.py")).verdict is Verdict.UNKNOWN


@pytest.mark.parametrize(
    "text",
    [
        "paddle.is_compiled_with_cuda() returns True but paddle doesn't see my GPU",
        "paddlepaddle-gpu 2.6.2 doesn't find my GPU. is_compiled_with_cuda: True",
        "torch.cuda.is_available() is False, although torch.version.cuda prints 12.1",
    ],
)
def test_a_cpu_build_is_not_offered_to_someone_who_shows_a_gpu_build(diagnoser, text):
    assert not [match.id for match in diagnoser.diagnose(text).offered if "-cpu-" in match.id]


def test_a_cpu_build_is_not_stated_without_a_version(diagnoser):
    diagnosis = diagnoser.diagnose("Why is torch.cuda.is_available() False for me?")
    assert diagnosis.verdict is Verdict.POSSIBLE
    assert diagnosis.questions[0].field == "framework_version"


@pytest.mark.parametrize("opening", ["", "acmeserve fails to start\n", "My torch model does not start\n"])
@pytest.mark.parametrize("kind", ["", "FileNotFoundError: "])
def test_an_error_gets_one_answer_whatever_its_opening_words_or_class(diagnoser, opening, kind):
    text = opening + failing("read(p)", f"{kind}{NO_FILE} '/srv/a.yaml'", "/e/site-packages/acmeserve/core.py")
    assert "whether `/srv/a.yaml` exists" in reply(diagnoser, text)


def test_a_library_in_a_native_frame_is_no_symptom(diagnoser):
    text = "torch crashes\nwhat():  bad state\nframe #3: <unknown function> + 0xd6df4 (0x7f10 in /lib/libstdc++.so.6)"
    assert not diagnoser.diagnose(text).offered


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("My keras model's outputs are wrong after I reload it. There is no error at all.", "expected"),
        ("pytorch 换了优化器后输出不对，也不报错，怎么办", "expected"),
        ("My keras model's outputs are wrong after I reload it.", "log"),
    ],
)
def test_someone_who_sees_no_error_is_not_asked_for_it(diagnoser, text, field):
    fields = {question.field for question in diagnoser.diagnose(text).questions}
    assert fields & {"expected", "log"} == {field}


SIX = "ModuleNotFoundError: No module named 'torch._six'"
OTHER = "ValueError: the schedule has no steps"


@pytest.mark.parametrize(
    "text", [f"{SIX}\nand in a second script\n{OTHER}", f"{failing('import a', SIX)}\n\n{failing('b()', OTHER)}"]
)
def test_the_reply_says_which_of_two_errors_it_left(diagnoser, text):
    answered, _, left = reply(diagnoser, text).partition("I have not answered")
    assert SIX in answered
    assert OTHER in left


@pytest.mark.parametrize("link", ["", "During handling of the above exception, another exception occurred:"])
def test_a_chain_or_a_repeat_is_one_error(diagnoser, link):
    text = "\n\n".join([failing("import a", SIX), link, failing("b()", OTHER if link else SIX)])
    assert "I have not answered" not in reply(diagnoser, text)


def test_a_writeup_shown_alone_has_its_general_fix(diagnoser):
    assert "vLLM" not in compose_card(diagnoser.writeups["pytorch-cuda-oom"], "en").markdown()


def test_both_languages_have_the_same_steps_and_every_situation_is_used(diagnoser):
    used = {"training", "no-error", "several-gpus"}
    for writeup in diagnoser.writeups.values():
        english, chinese = (
            [(fix.when, set(PLACEHOLDER.findall(fix.text))) for fix in card.fixes if fix.is_for_a_situation]
            for card in (writeup.card("en"), writeup.card("zh"))
        )
        assert english == chinese, writeup.id
        groups = [*(when for when, _ in english), *(rule.conditions for rule in (*writeup.excludes, *writeup.messages))]
        used |= {name for group in groups for condition in group for name in condition.allowed}
    assert set(situation_names()) <= used
