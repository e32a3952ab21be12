import pytest

from knowledge.lints.pins import unavailable_pins
from knowledge.writeup import Card, Fix

ARCHIVE = "https://www.paddlepaddle.org.cn/whl/linux/mkl/avx/stable.html"


def faults(fix):
    return list(unavailable_pins(Card("Title", "Cause.", (Fix(fix),))))


@pytest.mark.parametrize(
    "fix",
    [
        "```sh\npip install numpy==1.23.5 paddlepaddle==2.4.2\n```",
        "`pip install PaddlePaddle_GPU==3.2.0`",
        "`pip install torch==1.12.1+cu113`",
        "Downgrade Paddle to one of its time, such as 2.3.2.",
        "把Paddle降级到2.4.2。",
    ],
)
def test_a_release_that_pip_cannot_find(fix):
    assert len(faults(fix)) == 1


@pytest.mark.parametrize(
    "fix",
    [
        "`pip install paddlepaddle==2.6.2 paddlenlp==2.5.2`",
        f"```sh\npip install paddlepaddle==2.4.2 \\\n  -f {ARCHIVE}\n```",
        f"Downgrade Paddle to 2.4.2, from {ARCHIVE}.",
        "Upgrade Paddle to 2.1.2 or later.",
        "Keep Paddle, and downgrade PaddleNLP to 2.5.2.",
    ],
)
def test_a_release_that_pip_can_find(fix):
    assert faults(fix) == []
