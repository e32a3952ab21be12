# Where anyone's link may point. Each is a host, with a path if only part of the site is its owner's own work.
sites:
  - arxiv.org/abs/
  - developer.nvidia.com/
  - discuss.huggingface.co/t/
  - discuss.pytorch.org/t/
  - docs.conda.io/
  - docs.docker.com/
  - docs.nvidia.com/
  - docs.python.org/
  - docs.pytorch.org/
  - docs.vllm.ai/
  - deepspeed.ai/
  - en.wikipedia.org/wiki/
  - huggingface.co/docs/
  - keras.io/
  - numpy.org/doc/
  - paddlepaddle.org.cn/documentation/
  - paddlepaddle.org.cn/install/
  - pip.pypa.io/
  - pytorch.org/
  - stackoverflow.com/a/
  - stackoverflow.com/questions/
  - tensorflow.org/
  - tvm.apache.org/
  - zh.wikipedia.org/wiki/

# When a stranger's command installs only these from the default index, the quotation still says which versions.
packages:
  [
    accelerate, bitsandbytes, cmake, cython, datasets, deepspeed, diffusers, einops, fastapi, flash-attn, fsspec, gradio,
    gradio-client, h5py, httpx, huggingface-hub, jax, jaxlib, keras, lightning, matplotlib, megengine, mmcv, mmengine,
    modelscope, ninja, numba, numpy, onnx, onnxruntime, onnxruntime-gpu, opencv-python, opencv-python-headless,
    packaging, paddleocr, paddlepaddle, paddlepaddle-gpu, pandas, peft, pillow, pip, protobuf, pyarrow, pydantic,
    python, pytorch, pytorch-lightning, requests, safetensors, scikit-learn, scipy, sentencepiece, setuptools,
    tensorboard, tensorflow, tiktoken, timm, tokenizers, torch, torchaudio, torchvision, transformers, triton, trl,
    unsloth, urllib3, vllm, wheel, xformers,
  ]
