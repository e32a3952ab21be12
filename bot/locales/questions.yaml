run: {en: " Run {command}", zh: "可以运行 {command}"}
framework: {en: "Which framework are you using, and which version?", zh: "你用的是哪个框架、什么版本？"}
framework_version: {en: "Which version of {name} do you have?", zh: "你的 {name} 是什么版本？"}
package: {en: "Which version of {name} do you have?", zh: "你的 {name} 是什么版本？"}
python: {en: "Which version of Python?", zh: "Python 是什么版本？"}
os: {en: "Are you on Windows, Linux or macOS?", zh: "你的系统是 Windows、Linux 还是 macOS？"}
gpu: {en: "Which GPU do you have, if any?", zh: "你的显卡是什么型号（没有也请说一声）？"}
cuda: {en: "Which CUDA version does it run with?", zh: "用的 CUDA 是什么版本？"}
cudnn: {en: "Which cuDNN version does it run with?", zh: "用的 cuDNN 是什么版本？"}
driver: {en: "Which NVIDIA driver version?", zh: "NVIDIA 驱动是什么版本？"}
arch: {en: "Is your Python 64-bit x86, 32-bit or ARM?", zh: "你的 Python 是 64 位 x86、32 位还是 ARM 的？"}
cpu: {en: "Which CPU do you have?", zh: "CPU 是什么型号？"}
log:
  en: "Can you paste the whole output, from the command to the last line? Text, a file or a screenshot all work."
  zh: "能把完整输出贴一下吗（从运行的命令到最后一行）？文字、文件或截图都可以。"
frames:
  en: "This often comes from a library in another version than the code expects. Can you paste the whole traceback, which shows which library it is?"
  zh: "这类报错常常是某个库的版本与代码不配套。能把完整的 traceback 贴一下吗？从中可以看出是哪个库。"
expected:
  en: "What did you expect, and what came instead? A small example of each, with the code that gives it, is best."
  zh: "你期望的结果是什么，实际得到的又是什么？最好各给一个小例子，并附上对应的代码。"
steps: {en: "What did you run, and what changed since it last worked?", zh: "你运行了什么？上次正常之后改动过什么？"}
code: {en: "Can you paste the few lines of code that fail?", zh: "能贴一下出错的那几行代码吗？"}
title: {en: "What goes wrong, in one sentence?", zh: "请用一句话说明遇到的问题。"}
other: {en: "Can you tell me more about your setup?", zh: "能再说说你的环境吗？"}
