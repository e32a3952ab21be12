# Words that users choose between. A rule names a group as "@name".
fails: [fail..., error..., crash..., break..., broke..., die, dies, died, dying, abort..., exception..., throw..., raise...,
  complain..., refuse..., reject..., cannot, can not, can't, couldn't, could not, won't, unable, doesn't work, does not work, not working,
  no longer, goes wrong, blows up, falls over, 报错, 出错, 错误, 失败, 崩, 闪退, 挂了, 挂掉, 异常, 不行, 不了, 不上, 无法, 不能, 不起来, 不通, 不成功, 有问题, 出问题]
missing: [missing, not found, cannot find, can't find, can not find, couldn't find, could not find, cannot be found, can't be found,
  no module, no attribute, no such, there is no, there's no, gone, removed, disappeared, vanished, doesn't exist, does not exist, no longer,
  cannot import, can't import, not available, unavailable, lacks, doesn't have, does not have, not there,
  找不到, 没找到, 未找到, 没有, 没了, 不存在, 缺少, 缺失, 缺了, 少了, 不见了, 删了, 删除, 移除, 导入不了, 无法导入]
hangs: [hang, hangs, hanging, hung, stuck, freezes, freezing, froze, (is|gets|just|completely) frozen, stall..., forever, never (finishes|returns|ends|starts), no response,
  deadlock..., sits there, very long, 卡住, 卡死, 卡在, 一直卡, 不动, 没反应, 没有反应, 无响应, 假死, 死锁, 很久, 半天]
exits: [exit..., quit..., terminat..., crash..., die, dies, died, just stops, closes, no traceback, without (any|an|a) (error|traceback|message),
  退出, 闪退, 崩, 挂掉, 挂了, 中断, 终止, 直接结束, 就结束, 没有(任何|)报错, 不报错, 只输出]
slow: [slow..., takes (ages|forever|minutes), 慢, 耗时]
importing: [import..., 导入, 引入, 导包]
installing: [install..., pip, pip3, conda, wheel..., whl, 安装, 装不, 装了, 装完]
building: [build..., built, compil..., cmake, make, ninja, bazel, from source, 编译, 构建, 源码]
loading: [load..., open..., read..., restor..., resum..., 加载, 载入, 读取, 导入]
gpu: [gpu..., cuda, graphics card, video card, 显卡]
gpu-unseen: [(not|n't|never) (see|seeing|seen|detect|detected|detecting|find|finding|found|use|using|used|recognize|recognized|recognise|recognised|list|listed|pick up|visible),
  (doesn't|can't|cannot|isn't|won't|don't) (see|detect|find|use|using|recognize|recognise|detected|list|pick up),
  no gpu..., (returns|is|gives|prints|says|shows) (false|an empty list), empty list, only (the|) cpu, (falls|falling|fell) back to (the|) cpu,
  检测不到, 识别不到, 识别不了, 无法识别, 无法使用, 用不了, 用不上, 调用不了, 无法调用, 找不到, 看不到, 不可用, 只能用cpu, 只有cpu, (返回|是|为|显示|输出)(false|空)]
gpu-memory: [vram, (gpu|cuda|video|graphics|card's) (memory|ram|mem), cuda oom, gpu oom, 显存, gpu内存]
exhausted: [out of (gpu|cuda|video|) memory, (run|runs|ran|running) out, oom, not enough, insufficient, exhaust..., (doesn't|does not|won't) fit,
  (fills|filled|filling) up, is full, overflow..., 不足, 不够, 溢出, 爆, 耗尽, 占满, 撑满, 用完, 炸]
upgraded: [upgrad..., updat..., newer, latest, new version, moved to, switched to, migrat..., 升级, 更新, 新版, 最新, 换成, 换了]
how: [how (do|can|to|would|should), is there (a|any) (way|option|flag|tool|command), (which|what) (option|flag|command|tool|argument), want to, need to, can i,
  怎么, 如何, 怎样, 咋, 有没有, 有什么, 有办法, 能不能, 能否, 想看, 想知道, 想要, 哪个]
# What Python prints when a caller and its library disagree, and when code meets data that it did not expect.
interface-error: [got an unexpected keyword argument, got multiple values for (keyword|) argument, required positional (argument|arguments),
  required keyword-only (argument|arguments), positional (argument|arguments) but, object has no attribute, AttributeError ... has no attribute,
  cannot import name, can't set attribute, object has no setter, too many values to unpack, not enough values to unpack, cannot unpack non-iterable,
  object is not (callable|subscriptable|iterable), TypeError argument of type ... is not iterable, Can't instantiate abstract class,
  incompatible function arguments, unsupported operand type, not supported between instances of, TypeError isinstance() arg 2 must be]
data-error: [KeyError, IndexError, AssertionError, UnboundLocalError, NameError name]
unsupported-error: [(ValueError|RuntimeError|Exception) ... (not supported|only supports|unsupported|unrecognized|does not support|was not found|must have the same dtype),
  NotImplementedError]
deep-learning: [pytorch..., torch..., tensorflow..., keras, paddle..., megengine, tvm, cuda..., onnx..., transformers, huggingface, dataloader, epoch, epochs,
  train, weights, ckpt, tensor, embeddings, diffusion, llm, nerf, gan, segmentation, object detection, in forward, load_model, gnn, segment anything, grounded sam, grounding dino, 权重, 复现,
  checkpoint, pretrained, train.py, training, inference, finetun..., neural, yolo..., bert, lora, resnet..., 训练, 推理, 微调, 数据集, 模型, 深度学习]
# How people describe a run that ends without an error and gives the wrong thing.
results: [result..., output..., predict..., accuracy, score..., detection..., 结果, 输出, 预测, 精度, 准确率, 效果]
differs: [differ..., inconsistent, mismatch..., (not|don't|doesn't) match, not the same, 不一致, 不一样, 不同, 差异, 差别, 差距, 对不上]
gibberish: [garbage, gibberish, garbled, nonsense, meaningless, exclamation marks, 乱码, 感叹号, 胡言乱语]
grows: [(keeps|kept|keep) (on|) (growing|rising|increasing|climbing|going up), (grows|rises|increases|climbs|goes up|growing|increasing) (with|on|at|after|every|each|over|until|steadily|gradually|continuously),
  leak..., never (freed|released), (一直|不断|持续|不停|逐渐|越来越)(在|地|往上|)(涨|增|上涨|上升|变大|大|高|多), 只增不减, 泄漏, 泄露, 不释放]
language-model: [llm, llama..., qwen..., chatglm..., glm..., baichuan..., mistral, gemma..., internlm..., deepseek..., vicuna, gpt2, vllm, chatbot, sft, language model, tokens, 大模型, 对话, 回答, 回复]
