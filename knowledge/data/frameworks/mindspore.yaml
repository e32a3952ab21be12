name: MindSpore
aliases: [mindspore, 昇思, 升思, mind spore]
distributions: [mindspore, mindspore-gpu, mindspore-ascend]
imports: [mindspore]
companions: [mindnlp, mindformers, mindcv, mindocr, mindyolo, mindone, mindspore-lite]
marks: ["(For framework developers)", mindspore/ccsrc, "mindspore::", libmindspore, Traceback of Net Construct Code,
  mindnlp, mindformers, .mindir, PYNATIVE_MODE]
shares: [transformers, diffusers, peft, torch_dtype]
env_command: >-
  python -c "import mindspore as m,platform as p;print('mindspore',m.__version__,'python',p.python_version(),p.platform(),'device',m.get_context('device_target'))"
env_fallback:
  - python -m pip show mindspore
  - python -V
version_command: python -c "import mindspore; print(mindspore.__version__)"
template:
  - {key: gpu, en: "Hardware (Ascend, GPU or CPU)", zh: 硬件环境（Ascend、GPU 或 CPU）}
  - {key: framework_version, en: MindSpore version, zh: MindSpore 版本, required: true}
  - {key: python, en: Python version, zh: Python 版本, required: true}
  - {key: os, en: Operating system, zh: 系统环境, required: true}
  - {key: steps, en: Steps to reproduce, zh: 复现步骤}
  - {key: log, en: Full log, zh: 日志信息, required: true}
