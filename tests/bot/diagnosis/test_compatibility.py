import pytest

from bot.diagnosis.candidate import Strength
from bot.diagnosis.compatibility import describe_gpu_fit, find_conflicts
from bot.reading.environment import EnvironmentReader
from bot.reading.report import ErrorLine, Report
from knowledge.frameworks import load_frameworks

READER = EnvironmentReader(load_frameworks())


def conflicts(text, error=None, **known):
    root = ErrorLine(error.split(":")[0], error, 0) if error else None
    return find_conflicts(Report(text, "en", READER.read(text, **known), root=root))


@pytest.mark.parametrize(
    ("text", "id_", "words"),
    [
        ("tensorflow 2.10 on python 3.12", "python", ["3.7", "python=3.10", "TensorFlow 2.16"]),
        ("torch 2.6.0, python 3.8", "python", ["3.9", "PyTorch 2.4"]),
        ("torch 2.4.0+cu121, driver 470.82", "driver", ["525", "470.82"]),
        ("Paddle: Driver API Version: 10.1, Runtime API Version: 10.2", "driver", ["440.33", "10.1"]),
        ("tensorflow 2.10, cuda 12.3, windows", "cuda-toolkit", ["11.2", "12.3"]),
        ("tensorflow 2.3, cuda 10.2", "cuda-toolkit", ["10.1"]),
        ("paddlepaddle-gpu 2.4.2.post117, cuda 12.1", "cuda-toolkit", ["11.7"]),
        ("MegEngine 1.8.2 on a 940MX", "gpu-too-old", ["940MX", "sm_50", "sm_52"]),
        ("torch 2.3.1 on an RTX 5080", "gpu-too-new", ["sm_120", "sm_90"]),
    ],
)
def test_finds_a_conflict_and_says_it_in_both_languages(text, id_, words):
    (finding,) = conflicts(text)
    assert (finding.id, finding.strength) == (f"compat-{id_}", Strength.PROVED)
    assert finding.advice.sources
    for card in finding.advice.cards.values():
        assert all(word in card.cause + card.fixes[0].text for word in words)


@pytest.mark.parametrize(
    "text",
    [
        "torch 2.1.0+cu118 with cuda 12.4 installed",
        "torch 2.1.0, cuda 12.1, driver 470.82",
        "torch 2.5.0+cu124, driver 535.104",
        "Paddle: Driver API Version: 11.2, Runtime API Version: 11.7",
        "tensorflow 2.10, cuda 11.8",
        "tensorflow 2.16.1, cuda 11.8",
        "tensorflow 2.13 on windows, cuda 12.1",
        "tensorflow 2.10, nvidia-smi shows CUDA 12.3",
        "tensorflow 2.3, cuda 10.2, out of memory",
        "tensorflow-cpu 2.10.0, cuda 12.3",
        "tensorflow 2.10 built from source, cuda 12.3",
        "tensorflow 2.99 on python 3.13",
        "torch 2.1.0 in /x/lib/python3.12/site-packages/torch",
        "torch 2.1.0+cpu, RTX 5090",
        "torch 2.8.0, RTX 5090",
        "torch 2.1.0 on a Jetson Nano",
    ],
)
def test_finds_none_where_it_can_work(text):
    assert conflicts(text) == []


def test_an_unrelated_error_is_not_blamed_on_the_gpu():
    assert conflicts("tensorflow 1.15, RTX 3090", "InternalError: Blas GEMM launch failed")
    assert not conflicts("tensorflow 1.15, RTX 3090", "TypeError: unhashable type")


def test_a_saved_fact_is_confirmed_first_and_never_speaks_alone():
    (finding,) = conflicts("tensorflow 2.10 will not install", saved={"python": "3.12"})
    assert (finding.strength, finding.missing) == (Strength.PENDING, ("python",))
    assert not conflicts("hello", saved={"framework": "tensorflow", "framework_version": "2.10", "python": "3.12"})


def test_is_unsure_where_there_is_a_way_round():
    assert [found.strength for found in conflicts("torch 2.4.0+cu121, A100, driver 470.82")] == [Strength.PENDING]
    assert [found.strength for found in conflicts("MegEngine 1.9.0, RTX 3090")] == [Strength.PENDING]


def test_describes_the_fit_only_when_the_build_is_known():
    environment = READER.read("MegEngine 1.8.2, GeForce 940MX")
    assert describe_gpu_fit(environment, "en") == "Your 940MX is sm_50, and this wheel starts at sm_52."
    assert "最低只支持 sm_52" in describe_gpu_fit(environment, "zh")
    assert describe_gpu_fit(READER.read("pytorch, RTX 5090"), "en") is None


def test_an_answered_name_stays_text():
    environment = READER.read("MegEngine 1.8.2", answered={"gpu": "**@everyone**", "compute_capability": "5.0"})
    assert "`**@\u200beveryone**`" in describe_gpu_fit(environment, "en")
