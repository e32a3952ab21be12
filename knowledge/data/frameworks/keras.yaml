name: Keras
aliases: [keras]
distributions: [keras, keras-nightly]
imports: [keras]
companions: [keras-hub]
marks: [keras 3, keras3, keras v3, keras.ops, keras_hub]
backends: [tensorflow, jax, pytorch]
separate_since: "3"
env_command: >-
  python -c "import keras as k,platform as p;b=k.backend.backend();print('keras',k.__version__,'backend',b,__import__(b).__version__,'python',p.python_version(),p.platform())"
env_fallback:
  - python -m pip show keras tensorflow jax torch
  - python -V
  - nvidia-smi
version_command: python -c "import keras; print(keras.__version__)"
template:
  - {key: framework_version, en: Keras version, zh: Keras 版本, required: true}
  - {key: python, en: Python version, zh: Python 版本, required: true}
  - {key: os, en: Operating system, zh: 系统环境, required: true}
  - {key: gpu, en: GPU model, zh: GPU 型号}
  - {key: steps, en: "Backend, and steps to reproduce", zh: 后端及复现步骤}
  - {key: log, en: Full log, zh: 日志信息, required: true}
  - {key: code, en: Key code, zh: 代码关键片段}
