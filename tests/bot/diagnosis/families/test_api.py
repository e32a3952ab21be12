import pytest

from bot.diagnosis.candidate import Strength
from tests.bot.diagnosis.families.support import card, findings, traceback, verdict

SITE = "/env/lib/python3.10/site-packages"
NO_COMPILE = "AttributeError: module 'torch' has no attribute 'compile'"
NO_FUNCTIONAL_TENSOR = "ModuleNotFoundError: No module named 'torchvision.transforms.functional_tensor'"


@pytest.mark.parametrize(
    ("text", "expected", "said"),
    [
        (NO_COMPILE, ("api-added", "known"), '"torch>=2.0.0"'),
        (f"torch==1.12.1\n{NO_COMPILE}", ("api-added", "known"), "You have `1.12.1`"),
        (f"torch==2.4.0\n{NO_COMPILE}", ("api-broken-install", "guide"), "from 2.0 to"),
        ("module torch has no attribute rfft", ("api-removed", "known"), '"torch<1.8"'),
        ("AttributeError: module ‘tensorflow’ has no attribute ‘log’", ("api-removed", "known"), "tensorflow.math.log"),
        ("AttributeError: module 'torch' has no attribute 'Tensor'", ("api-broken-install", "guide"), "hides"),
        ("AttributeError: module 'torch.nn' has no attribute 'Conv2D'", ("api-unknown-name", "guide"), "nn.Conv2d"),
        (
            "AttributeError: module 'PIL' has no attribute 'Image'",
            ("api-submodule-not-imported", "guide"),
            "import PIL",
        ),
        ("AttributeError: module 'numpy' has no attribute 'bool'", ("api-added", "possible"), "is back in 2.0"),
        ("ModuleNotFoundError: No module named 'paddle.fluid'", ("api-removed", "possible"), "no record"),
        ("paddlepaddle==2.3.2\nmodule 'paddle' has no attribute 'ldexp'", ("api-added", "guide"), ">=2.6.2"),
        ("ModuleNotFoundError: No module named 'tvm.autotvm'", ("api-removed", "known"), "--recursive -b v0.19.0"),
        ("ImportError: No module named tensorflow.contrib.slim", ("api-removed", "known"), '"tensorflow<2.0"'),
        (
            "pytorch-lightning==1.2.10\nimport pytorch_lightning\n"
            "AttributeError: 'GradientAccumulationScheduler' object has no attribute 'get_accumulate_grad_batches'",
            ("api-added", "known"),
            '"pytorch-lightning>=1.4',
        ),
        ("AttributeError: module 'torch' has no attribute '__file__'", ("api-broken-install", "guide"), "hides"),
        ("from torch import compile\nImportError: cannot import name compile", ("api-added", "known"), "torch.compile"),
        ("AttributeError: 'FreeTypeFont' object has no attribute 'getsize'", ("api-removed", "known"), "pillow<10.0"),
        (
            "torch==1.11.0\nTypeError: Adam.__init__() got an unexpected keyword argument 'fused'",
            ("api-added", "known"),
            "torch.optim.Adam(fused=…)",
        ),
    ],
)
def test_answers(text, expected, said):
    assert verdict(text) == expected
    assert said in card(text)


def test_the_frames_say_whose_code_is_out_of_date():
    statement = "from torchvision.transforms.functional_tensor import rgb_to_grayscale"
    theirs = card(traceback(f"{SITE}/basicsr/data/degradations.py", statement, NO_FUNCTIONAL_TENSOR))
    own = card(traceback("/srv/train.py", statement, NO_FUNCTIONAL_TENSOR))
    assert "pip install -U basicsr" in theirs
    assert "`train.py:8`" in own
    assert "-U" not in own
    assert all('"torchvision<0.17"' in one for one in (theirs, own))


def test_an_unknown_package_in_between_never_reaches_a_command():
    told = card(traceback(f"{SITE}/evil_pkg/a.py", "import x", NO_FUNCTIONAL_TENSOR))
    assert "`evil_pkg`" in told
    assert not any("evil" in line for line in told.splitlines() if "pip" in line)


def test_a_library_that_misses_its_own_name_is_a_mixed_install():
    assert verdict(traceback(f"{SITE}/torch/nn/a.py", "torch.compile", NO_COMPILE)) == ("api-broken-install", "guide")


def test_a_name_that_came_and_went_needs_the_version():
    error = "ImportError: cannot import name 'HybridCache' from 'transformers'"
    assert {one.id for one in findings(error)} == {"api-added", "api-removed"}
    assert not any(one.strength is Strength.PROVED for one in findings(error))
    assert verdict(f"transformers==5.1.0\n{error}") == ("api-removed", "known")


@pytest.mark.parametrize(
    "text",
    [
        "AttributeError: partially initialized module 'torch' has no attribute 'compile'",
        "ImportError: cannot import name 'compile' from 'torch' (unknown location)",
        "AttributeError: module 'torch._C' has no attribute '_cuda_setDevice'",
        "torch==1.10.0\nAttributeError: 'Upsample' object has no attribute 'recompute_scale_factor'",
        "torch==2.1.0\nTypeError: forward() got an unexpected keyword argument 'labels'",
        "torch==2.1.0\nAttributeError: 'NoneType' object has no attribute 'shape'",
        "class FreeTypeFont: pass\nAttributeError: 'FreeTypeFont' object has no attribute 'getsize'",
        f"UserWarning: {NO_COMPILE}\n" + traceback("a.py", "f()", "ValueError: bad shape"),
    ],
)
def test_look_alikes_are_never_told_as_skew(text):
    assert not [one for one in findings(text) if one.strength is Strength.PROVED and one.kind == "cause"]
