# Releases that a plain `pip install` does not find. `title` is what prose calls the package.
paddlepaddle:
  title: Paddle
  versions: ">=1.8,<2.6.2"
  found_at: https://www.paddlepaddle.org.cn/whl/linux/mkl/avx/stable.html
  sources:
    - https://github.com/PaddlePaddle/Paddle/issues/50750
    - https://github.com/PaddlePaddle/Paddle/issues/71938
    - https://github.com/PaddlePaddle/Paddle/issues/76507
paddlepaddle-gpu:
  versions: ">=3"
  found_at: https://www.paddlepaddle.org.cn/packages/stable/cu118/
  sources:
    - https://github.com/PaddlePaddle/docs/blob/develop/docs/install/pip/linux-pip.md
