# Model-written reports. Each has its recorded diagnosis in reports/<name>.txt.
# A value is the text, or a mapping of `text` and the fields of bot.context.Context.

known-out-of-memory: |
  Traceback (most recent call last):
    File "/home/ana/seg/fit.py", line 71, in <module>
      masks = net(tiles)
  torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.12 GiB. GPU 0 has a total capacity of 7.78 GiB of which 310.00 MiB is free.
known-two-devices: &two_devices |
  My scoring script dies at the first batch, torch 2.3.1
  RuntimeError: Expected all tensors to be on the same device, but found at least two devices, cuda:0 and cpu!
known-six-removed: &six "ModuleNotFoundError: No module named 'torch._six'"
known-six-removed-zh: |
  克隆了一个老项目，一运行就报错，求助
  ModuleNotFoundError: No module named 'torch._six'
known-numpy-alias: |
  Traceback (most recent call last):
    File "anchors.py", line 14, in <module>
      grid = np.zeros(9, dtype=np.float)
  AttributeError: module 'numpy' has no attribute 'float'.
known-tensorflow-session: "AttributeError: module 'tensorflow' has no attribute 'Session'"
known-paddle-fluid-zh: |
  paddlepaddle 3.0.0，跑教程的时候出错
  ModuleNotFoundError: No module named 'paddle.fluid'
known-weights-only: |
  _pickle.UnpicklingError: Weights only load failed. This file can still be loaded, to do so you have two options
  torch 2.6.0, python 3.11
known-root-above-launcher: |
  [rank0]: Traceback (most recent call last):
  [rank0]:   File "/srv/job/main.py", line 40, in <module>
  [rank0]:     total.backward()
  [rank0]: RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn
  Traceback (most recent call last):
    File "/opt/env/lib/python3.10/site-packages/torch/distributed/launcher/api.py", line 264, in launch_agent
      raise ChildFailedError(
  torch.distributed.elastic.multiprocessing.errors.ChildFailedError:
known-harmless-warning: |
  Should I worry about this?
  I tensorflow/core/platform/cpu_feature_guard.cc:182] This TensorFlow binary is optimized to use available CPU instructions in performance-critical operations.
known-with-secret: |
  export HF_TOKEN=hf_aaaaBBBBccccDDDDeeeeFFFFgggg123456
  AssertionError: Torch not compiled with CUDA enabled
warning-above-another-error: |
  I tensorflow/core/platform/cpu_feature_guard.cc:182] This TensorFlow binary is optimized to use available CPU instructions in performance-critical operations.
  Traceback (most recent call last):
    File "prepare.py", line 9, in <module>
      rows = table["species"]
  KeyError: 'species'
kernel-image-no-gpu-named: &kernel |
  torch 2.1.0+cu121
  RuntimeError: CUDA error: no kernel image is available for execution on the device
kernel-image-new-gpu: |
  torch 2.1.0+cu121 on an RTX 5080
  RuntimeError: CUDA error: no kernel image is available for execution on the device
dll-load-failed-zh: |
  import tensorflow 的时候报错
  ImportError: DLL load failed while importing _pywrap_tensorflow_internal: 找不到指定的模块。
guide-matrix-shapes: |
  Traceback (most recent call last):
    File "heads.py", line 33, in forward
      return self.out(pooled)
  RuntimeError: mat1 and mat2 shapes cannot be multiplied (12x640 and 320x7)
guide-tensor-sizes-zh: |
  算损失的时候报这个错，怎么改？
  RuntimeError: The size of tensor a (17) must match the size of tensor b (19) at non-singleton dimension 2
guide-device-assert: "RuntimeError: CUDA error: device-side assert triggered"
unknown-error: |
  pytorch 2.2.0, ubuntu 22.04
  RuntimeError: the lattice walker reached an unmarked cell
unknown-error-zh: |
  用飞桨训练到一半就停了，麻烦看一下
  RuntimeError: the lattice walker reached an unmarked cell
unknown-no-log: my pytorch script crashes every time I start it, can somebody help me please?

table-name-removed: |
  transformers 4.51.0
  Traceback (most recent call last):
    File "tune.py", line 2, in <module>
      from transformers import top_k_top_p_filtering
  ImportError: cannot import name 'top_k_top_p_filtering' from 'transformers'
table-name-added: &added |
  torch 1.13.1
  AttributeError: module 'torch.nn' has no attribute 'RMSNorm'
table-name-added-zh: |
  我的 torch 1.13.1 报错了
  AttributeError: module 'torch.nn' has no attribute 'CircularPad2d'
table-name-without-version: "AttributeError: module 'torch.nn' has no attribute 'RMSNorm'"
table-name-misspelt: "AttributeError: module 'torch.nn' has no attribute 'Conv2D'"
table-name-present: |
  torch 2.3.0
  AttributeError: module 'torch' has no attribute 'zeros'
table-keyword: |
  transformers 4.20.0
  TypeError: TrainingArguments.__init__() got an unexpected keyword argument 'neftune_noise_alpha'
table-member: |
  torch 1.10.0
  AttributeError: 'TransformerEncoderLayer' object has no attribute 'compile'
table-module-not-installed: "ModuleNotFoundError: No module named 'einops'"
table-module-unknown: |
  running a pytorch repo
  ModuleNotFoundError: No module named 'lakeutils'
table-module-not-compiled: |
  building a pytorch detector
  ModuleNotFoundError: No module named 'boxpool_cuda'
table-module-shadowed: "ImportError: cannot import name 'nn' from 'torch' (/home/ana/play/torch.py)"
table-package-pair: |
  torch 2.4.0, torchaudio 2.1.0
  Traceback (most recent call last):
    File "/opt/env/lib/python3.10/site-packages/torchaudio/__init__.py", line 1, in <module>
      from . import _extension
  OSError: /opt/env/lib/python3.10/site-packages/torchaudio/lib/libtorchaudio.so: undefined symbol: _ZN2at4_ops5zeros4callEv
table-shared-library: |
  in my pytorch container
  ImportError: libXrender.so.1: cannot open shared object file: No such file or directory
table-nvidia-library: "OSError: libcusparse.so.11: cannot open shared object file: No such file or directory"
table-gpu-error-code: "RuntimeError: CUDA error: misaligned address"
table-cublas-status: "RuntimeError: CUDA error: CUBLAS_STATUS_MAPPING_ERROR when calling cublasSgemm"
table-gpu-error-code-alone: "RuntimeError: CUDA error: peer access is not supported between these two devices"
table-package-pair-import: |
  torch 2.4.0, torchvision 0.15.2
  Traceback (most recent call last):
    File "/opt/env/lib/python3.10/site-packages/torchvision/ops/boxes.py", line 6, in <module>
      register_all()
  RuntimeError: the schema was registered twice
table-exit-signal: |
  my pytorch training stops with no traceback, why?
  Process finished with exit code 136
table-exit-windows-zh: |
  paddle 训练时程序直接退出了，怎么回事
  进程已结束，退出代码为 -1073741676 (0xC0000094)

conflict-python: &python Can I install tensorflow 2.9 on python 3.12?
conflict-python-zh: python 3.12 能装 tensorflow 2.9 吗？
conflict-gpu: Will torch 1.12.1+cu113 work with an RTX 5070?
conflict-driver: Is torch 2.4.0+cu124 fine with driver 460.91 and an RTX 2070?
conflict-toolkit: Does tensorflow 2.8 work with CUDA 12.2 on Ubuntu?
conflict-beside-a-symptom: tensorflow 2.8, CUDA 12.2, Ubuntu 22.04. My training is very slow and I don't know why, please help
conflict-python-stated: Does paddlepaddle 2.4.2 work with python 3.12?
conflict-gpu-stated: Does torch 1.12.1+cu113 work on an RTX 5070?
conflict-toolkit-stated: Does paddlepaddle-gpu 2.4.2.post112 work with CUDA 12.2?
conflict-none: Does torch 2.4.0 work with python 3.11?

words-cuda-unavailable: torch.cuda.is_available() gives False although I have an RTX 3070, what is wrong?
words-nan-loss: After a few hundred steps my loss turns into nan in pytorch. What can I do?
words-nan-loss-zh: pytorch 训练几个 epoch 之后 loss 变成 nan 了，怎么办
words-memory-zh: 训练的时候显存一直涨，最后爆显存，用的 pytorch，怎么解决？
words-hang: My DDP training hangs forever at the end of the first epoch with no error, any ideas?
words-how-to: How do I list the inputs of a dumped MegEngine model with load_and_run?
words-how-to-unknown: How do I plot a confusion matrix?

other-software-node: |
  npm ERR! code ERESOLVE
  npm ERR! ERESOLVE unable to resolve dependency tree
  how do I fix this?
other-software-django: |
  Traceback (most recent call last):
    File "/srv/shop/env/lib/python3.11/site-packages/django/db/utils.py", line 91, in __exit__
      raise dj_exc_value
  ModuleNotFoundError: No module named 'psycopg2'
chat-greeting: &greeting morning all, who is going to the meetup?
chat-greeting-zh: 大家早上好，周末有人去爬山吗
chat-advice: If you get `CUDA out of memory`, just lower the batch size and try again.
chat-advice-zh: 遇到 CUDA out of memory 的话把 batch size 调小就行
chat-thanks: The `No module named 'torch._six'` thing is gone now, thanks a lot!
chat-news: PyTorch 2.5 is out, and the release notes mention faster compile times
chat-reply: |
  > RuntimeError: CUDA error: device-side assert triggered

  You should check that your labels start at zero.
chat-healthy-log: |
  Epoch 3/20 loss: 0.412 accuracy: 0.87
  Epoch 4/20 loss: 0.377 accuracy: 0.89
chat-code: |
  try:
      step()
  except RuntimeError as error:
      if "CUDA out of memory" in str(error):
          shrink()

context-addressed-chat: {text: *greeting, addressed: true}
context-addressed-report: {text: *six, addressed: true}
context-addressed-question: {text: *python, addressed: true}
context-answered-old-gpu: {text: *kernel, answered: {gpu: Tesla K80}}
context-saved-new-gpu: {text: *kernel, saved: {gpu: RTX 5090}}
context-saved-python: {text: "pip will not install tensorflow 2.9 for me, what is wrong?", saved: {python: "3.12"}}
context-saved-and-chat: {text: *greeting, saved: {framework: tensorflow, framework_version: "2.9", python: "3.12"}}
context-rejected-writeup: {text: *six, rejected: [pytorch-six-removed]}
context-rejected-table: {text: *added, rejected: [api-added]}
context-confirmed: {text: *kernel, confirmed: [pytorch-gpu-too-old]}
context-channel-framework: {text: *two_devices, framework: paddle}
context-channel-language: {text: *six, language: zh}
