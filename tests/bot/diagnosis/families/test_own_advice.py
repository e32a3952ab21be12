import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.import_names import provider_named
from tests.bot.diagnosis.families.support import card, findings, traceback, verdict

CHAINED = "\n\nDuring handling of the above exception, another exception occurred:\n\n".join(
    [
        traceback("a.py", "import tensorboardX", "ModuleNotFoundError: No module named 'tensorboardX'"),
        traceback("b.py", "run()", 'ImportError: Run `pip install "ray[tune]"` to use the tuner.'),
    ]
)


def commands(text):
    blocks = (found.advice.cards["en"].fixes[0].text.split("```")[1::2] for found in findings(text))
    return [block.removeprefix("sh").strip() for group in blocks for block in group]


@pytest.mark.parametrize(
    ("text", "arguments"),
    [
        ("ImportError: Not found in your environment: einops, timm. Run `pip install einops timm`", "einops timm"),
        ("ImportError: To decode audio files, please install 'soundfile'.", "soundfile"),
        ("ImportError: The exporter requires `onnx>=1.14`. Try pip install -U onnx", '"onnx>=1.14"'),
        ("RuntimeError: This metric needs more. Use pip install sklearn to get it.", "scikit-learn"),
        ("ValueError: The jieba package is required for Chinese text", "jieba"),
        ("ImportError: run pip install einops --index-url https://example.org/simple; rm -rf x", "einops"),
        (CHAINED, '"ray[tune]"'),
    ],
)
def test_the_package_that_a_message_asks_for_is_installed_by_our_own_command(text, arguments):
    assert verdict(text) == ("message-names-package", "known")
    assert commands(text)[0] == f"python -m pip install {arguments}"


def test_an_unknown_package_gets_no_command():
    text = "ImportError: Speed-ups are missing. Run `pip install torch-turbo-kernelz`"
    assert verdict(text) == ("message-names-package", "guide")
    assert "`torch-turbo-kernelz`" in card(text)
    assert not commands(text)


@pytest.mark.parametrize(
    ("message", "setting"),
    [
        ("The output folder is not empty. Use --overwrite_output_dir to overcome.", "--overwrite_output_dir"),
        ("Rows differ in length; please pass `padding=True`.", "padding=True"),
        ("Targets are multiclass. You must set average='macro' here", "average='macro'"),
    ],
)
def test_the_setting_that_a_message_asks_for_is_the_next_step(message, setting):
    assert verdict(f"ValueError: {message}") == ("message-names-option", "guide")
    assert f"Use `{setting}`" in card(f"ValueError: {message}")
    assert "safety check" not in card(f"ValueError: {message}")


def test_a_setting_that_turns_off_a_safety_check_comes_with_a_warning():
    assert "trust the source" in card("ValueError: The index holds objects. Set allow_pickle=True to load it.")


@pytest.mark.parametrize(
    "text",
    [
        "OSError: Unable to load weights. If you have a TF checkpoint, please set from_tf=True.",
        "TypeError: bad shapes. JAX has removed its internal frames. Set JAX_TRACEBACK_FILTERING=off to include these.",
        "RuntimeError: launch failed. For debugging consider passing CUDA_LAUNCH_BLOCKING=1.",
        "ValueError: You cannot use packing=True with this collator",
        "ValueError: Expected 3 channels with groups=1",
        "RuntimeError: the step failed. I ran pip install einops and it stayed",
        "ImportError: run pip install git+https://example.org/a.git",
        "OSError: Cloning failed, please install git",
        "RuntimeError: Unable to install timm.",
        "RuntimeError: the step failed. Fresh pip install of timm here",
        "TypeError: this layer requires torch tensors",
        "UserWarning: please install xformers for more speed",
    ],
)
def test_conditional_advice_and_the_users_own_words_are_not_followed(text):
    assert not [found for found in findings(text) if found.id.startswith("message-names")]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*" ;|&$`'\"()[]<>=.-", "einops", "timm", "evil", "-U", "1.0", " "]), max_size=12))
def test_a_command_installs_only_known_packages(pieces):
    for command in commands(f"ImportError: run pip install {''.join(pieces)}"):
        assert not set(command) & set(";|&$`()'")
        for argument in command.split()[4:]:
            name = argument.strip('"').translate(str.maketrans("[<>=", "    ")).split()[0]
            assert provider_named(name)


def test_a_commonly_installed_package_is_known_with_no_other_sign():
    assert commands("ModuleNotFoundError: No module named 'platformdirs'") == ["python -m pip install platformdirs"]


def test_an_earlier_install_command_does_not_make_a_failed_build():
    text = "I ran pip install -e . first\n" + traceback("demo.py", "import timm", "ImportError: No module named 'timm'")
    assert verdict(text) == ("module-not-installed", "known")


def test_a_setting_that_clashes_is_turned_off():
    assert "`use_cache=False`" in card("ValueError: Checkpointing is not compatible with use_cache=True.")


def test_a_requirement_that_pkg_resources_finds_unmet_is_installed():
    text = "pkg_resources.DistributionNotFound: The 'einops>=0.6' distribution was not found and is required by app"
    assert commands(text)[0] == 'python -m pip install "einops>=0.6"'
