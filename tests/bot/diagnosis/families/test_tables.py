import re
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.locales import catalogue
from knowledge.import_names import providers
from knowledge.package_pairs import pairs
from knowledge.status_codes import statuses
from tests.bot.diagnosis.families.support import card, findings, traceback, verdict

MISSING = "ModuleNotFoundError: No module named"
UNOPENED = "cannot open shared object file: No such file or directory"
NO_NMS = "RuntimeError: operator torchvision::nms does not exist"
ANSWERS = [
    (f"{MISSING} 'skimage'", ("module-not-installed", "known"), "pip install scikit-image"),
    (f"torch: {MISSING} 'yaml'", ("module-not-installed", "known"), "pip install PyYAML"),
    (f"{MISSING} 'apex'", ("module-not-installed", "known"), "github.com/NVIDIA/apex"),
    (f"torch: {MISSING} 'utils'", ("module-not-found", "guide"), "PYTHONPATH"),
    (f"Getting requirements to build wheel\n{MISSING} 'torch'", ("module-hidden-from-build", "guide"), "isolation"),
    (f"{MISSING} 'datasets'", ("module-not-found", "guide"), "usual package is `datasets`"),
    (f"{MISSING} 'mmcv._ext'", ("module-not-compiled", "guide"), "setup.py"),
    ("ImportError: cannot import name 'nn' from 'torch' (/srv/demo/torch.py)", ("module-shadowed", "known"), "Rename"),
    (f"{MISSING} 'mmengine.layers'", ("api-out-of-step", "guide"), "downgrade `mmengine`"),
    (f"{MISSING} 'timm.layers'", ("api-added", "possible"), "timm>=0.9"),
    (f"torch fails\n{MISSING} 'datasets.coco'", ("module-not-found", "guide"), "datasets"),
    (traceback("torch/a.py", "unpickler.load()", f"{MISSING} 'models'"), ("module-in-pickle", "guide"), "state_dict"),
    (f"ImportError: libcublas.so.10: {UNOPENED}", ("library-not-found", "known"), "CUDA 10.1/10.2"),
    (f"ImportError: libcudnn.so.8: {UNOPENED}", ("library-not-found", "known"), "cuDNN 8"),
    (f"paddle\nImportError: libGL.so.1: {UNOPENED}", ("library-not-found", "known"), "install libgl1"),
    ("dlerror: cudart64_110.dll not found", ("library-not-found", "guide"), "CUDA 11.x"),
    ("RuntimeError: CUDA error: misaligned address", ("gpu-error-code", "guide"), "cudaErrorMisalignedAddress"),
    ("OSError: (External) CUDA error(719).", ("gpu-error-code", "guide"), "cudaErrorLaunchFailure"),
    ("failed call to cuInit: CUDA_ERROR_NO_DEVICE", ("gpu-error-code", "guide"), "cudaErrorNoDevice"),
    ("RuntimeError: NCCL Error 2: unhandled system error", ("gpu-error-code", "guide"), "NCCL_DEBUG=INFO"),
    ("torch: Process finished with exit code -1073741819", ("exit-code", "guide"), "0xC0000005"),
    ("torch job ends with exit code 137", ("exit-code", "guide"), "SIGKILL"),
    ("torchrun: sending signal SIGTERM\nfailed (exitcode: -11)", ("exit-code", "guide"), "SIGSEGV"),
    (f"torch==2.1.0\ntorchvision==0.15.2\n{NO_NMS}", ("packages-do-not-match", "known"), '"torchvision==0.16.*"'),
]


@pytest.mark.parametrize(("text", "expected", "said"), ANSWERS)
def test_answers(text, expected, said):
    assert verdict(text) == expected
    assert said in card(text)
    assert re.search("[\u4e00-\u9fff]", card(text, "zh"))


@pytest.mark.parametrize(
    "text",
    [
        f"My Django site says {MISSING} 'yaml'",
        f"torch: {MISSING} 'fcntl'",
        'python -c "import torch.onnx"\nImportError: No module named onnx',
        "nginx exited with code 137",
        "torch: Process finished with exit code -1",
        f"My game says libGL.so.1: {UNOPENED}",
        "tensorflow: Successfully opened dynamic library libcudart.so.11.0",
        f"torch==2.1.0\ntorchvision==0.16.0\n{NO_NMS}",
        "torch==2.1.0\ntorchvision==0.15.2\nValueError: too many values to unpack",
        "dlerror: cudart64_110.dll not found\n" + traceback("a.py", "f()", "ValueError: bad shape"),
    ],
)
def test_silence(text):
    assert findings(text) == []


def test_every_gpu_status_is_found_by_its_own_name():
    for group in ("cuda", "cudnn", "cublas", "nccl"):
        for status in statuses("gpu_errors", group):
            assert card(f"RuntimeError: {status.name}").split("\n")[0].endswith(status.name)


def test_every_provider_says_how_to_get_it_and_every_pair_has_valid_ranges():
    assert all(one.package or one.note for one in providers().values())
    assert [pair.needed_by("999.0.0") or pair.made_for("0.0.1") for pair in pairs()] == [None] * len(pairs())


def test_both_languages_use_the_same_values():
    for key, texts in catalogue("families").items():
        en, zh = ({part[1] for part in string.Formatter().parse(texts[one])} - {None} for one in ("en", "zh"))
        assert en == zh, key


WORDS = sorted({word for text, _, _ in ANSWERS for word in text.split()})
STARTS = [MISSING, "module 'torch' has no attribute", "cannot import name", "f() got an unexpected keyword argument"]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.sampled_from(STARTS), st.lists(st.sampled_from(WORDS) | st.text(max_size=8), max_size=12))
def test_any_text_gets_whole_cards_with_no_mention(start, words):
    for finding in findings(f"torch {start} {' '.join(words)} @everyone"):
        for one in finding.advice.cards.values():
            assert one.title and one.cause and one.fixes[0].text
            assert "@everyone" not in one.title + one.cause + one.fixes[0].text


@pytest.mark.parametrize(("function", "expected"), [("<module>", ("module-shadowed", "known")), ("launch", None)])
def test_a_users_file_that_a_package_imported_in_place_of_a_library(function, expected):
    text = (
        f'  File "/env/site-packages/timm/layers.py", line 1, in {function}\n    import torch\n'
        '  File "/srv/demo/torch.py", line 2, in <module>\n    run()\nValueError: too early'
    )
    assert verdict(text) == expected
