# Model-written after the thresholds were set. `same` asks for the how-to, and `other` is a different question near it.
- examples:
    - How do I log metrics to TensorBoard?
    - How can I plot the training curves?
  same:
    - is there a way to see my loss curves in tensorboard?
    - how to send the metrics to tensorboard while training
    - 怎么用 TensorBoard 记录指标？
  other:
    - How do I add a new metric?
    - How do I log in to the hub?
    - How do I plot a confusion matrix?
- examples:
    - How do I make a run reproducible?
    - How do I set the random seed?
  same:
    - how can I get the same results on every run?
    - where do I fix the seed for the random numbers?
    - 怎么固定随机种子？
  other:
    - How do I set the batch size?
    - How do I make a run faster?
    - How do I add random cropping?
- examples:
    - How do I install it without internet access?
  same:
    - my server is offline, how can I install the package there?
    - is an offline installation possible?
    - 没有网络怎么安装？
  other:
    - How do I install it on Windows?
    - How do I uninstall it?
    - How do I get access to the repository?
- examples:
    - Where can I download the pretrained weights?
  same:
    - where do I find the pre-trained checkpoints to download?
    - is there a download link for the pretrained model?
    - 预训练权重在哪里下载？
  other:
    - Where can I download the dataset?
    - How do I initialise the weights?
    - Where can I report a bug?
- examples:
    - 怎么修改输入图片的分辨率？
    - 如何调整输入尺寸
  same:
    - 输入图像的大小在哪里改？
    - 想把图片分辨率调高，要怎么设置？
    - how do I change the input image size?
  other:
    - 怎么修改学习率？
    - 如何保存输出图片？
    - 支持哪些图片格式？
- examples:
    - How do I run inference on a video?
    - Can it process video files?
  same:
    - how can I feed an mp4 video to the model for prediction?
    - does inference work with videos, and how?
    - 怎么对视频做推理？
  other:
    - How do I run inference on the CPU?
    - Is there a video tutorial?
    - Can it process PDF files?
- examples:
    - How do I add a custom loss function?
  same:
    - how can I plug in my own loss?
    - what's the way to define a custom loss for training?
    - 怎么添加自定义损失函数？
  other:
    - How do I add a custom dataset?
    - Which loss function is the default?
    - How do I add an activation function?
- examples:
    - 如何把模型量化成 int8？
  same:
    - 模型怎么做 int8 量化？
    - 想量化一下模型，应该怎么操作？
    - how do I quantize the model to int8?
  other:
    - 如何把模型转成 ONNX？
    - 如何给模型剪枝？
    - 模型有多少参数？
- examples:
    - How do I evaluate on the test set?
    - How can I compute the accuracy of a trained model?
  same:
    - how do I measure my trained model's accuracy?
    - what command runs the evaluation on test data?
    - 怎么在测试集上评估？
  other:
    - How do I split off a test set?
    - How do I run the unit tests?
    - How can I share a trained model?
- examples:
    - How do I run it in Docker?
  same:
    - is there a docker image I can run?
    - how can I start it inside a docker container?
    - 怎么用 Docker 运行？
  other:
    - How do I run it in Colab?
    - How do I run it in the background?
    - How do I build the docs?
