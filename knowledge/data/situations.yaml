# What a report shows about its own circumstances. Writeups test these names with {situation: name}.
# A situation holds when one of its entries does, and an entry when all of its expressions are found, ignoring case:
#   error   the root error's message       source  the line that was running
#   frames  the innermost frames, as "path in function", one a line       words  the user's own words
#   text    the start and end of the whole report       situation  the names of those above that hold
#   not_<part>  must not be found in that part
# A named group becomes a placeholder for cards. Situations that need arithmetic are in bot/reading/situation.py.

# What the user is doing.
training:
  - words: (?<!pre)(?<!pre-)train(?!ed)|fine.?tun(?!ed)|\bsft\b|(?<!预)训练(?![好完出])|微调(?![好完后])
  - text: \b(train|finetun)\w*\.py|\bin (backward|train\w*|fit)\b|\.backward\(|\bepoch\b
serving:
  - words: \bserv(e|es|ed|ing)\b|\bdeploy|\b(vllm|sglang|lmdeploy|tgi|xinference)\b|api.server|部署|[起启]动?.{0,8}服务
    not_situation: training
  - text: vllm serve|vllm[./]entrypoints|sglang\.launch_server|lmdeploy serve|packages/(vllm|sglang|lmdeploy)/
    not_situation: training
inference:
  - words: \binfer|\bpredict|\bgenerat(e|es|ing|ion)\b|\bchat(ting)?\b|\bdemo\b|\bload(ing)? (\S+ ){0,3}model|\b\d+b\b|推理|预测|生成|对话|加载.{0,12}模型
    not_situation: training
  - text: \b(infer|predict|demo|generate|chat)\w*\.py|\bin (generate|from_pretrained|predict)\b
    not_situation: training
no-error:
  - words: \b(no|without( any| an)?|(not|n't) (\w+ ){1,2}(an|any)) (errors?|exceptions?|tracebacks?)\b(?! (when|on|with|in|before|until|if) (?!the (log|console|output|terminal)))|n't (crash|error|throw)|\bnothing in the (logs?|console)|[没无不未]有?(任何|看到|出现|什么)?(报(任何)?错|错误(信息|提示|日志)|异常信息)
    not_error: .

fine-tuned:
  - words: fine.?tun|\b(sft|lora|qlora)\b|微调|训练[完好]?[之以]?后
generates:
  - words: \b(llm|llama|qwen|chatglm|gpt|vllm|tts|diffusion|prompt)|大模型|回答|对话|语音合成|音色
runs-on-cpu:
  - words: \b(start|launch|run|running|use|using)(ed)? (it |the model )?(on|with) (the |a |my )?cpu\b|\bcpu (mode|inference)|(用|在|纯) ?cpu ?(上|模式|启动|运行|推理|跑|部署)
    not_words: \b(only|instead|still|falls?|but)\b.{0,30}cpu|只能|却|还是用|\b(rtx|gtx)
several-gpus:
  - words: \b(ddp|torchrun|deepspeed|multi.?gpus?|multiple gpus|([2-9]|two|four|eight) ?(x ?)?(gpus|rtx|a100|v100))|ddp_|distributeddataparallel|多卡|[双两四八2-9]张?卡
ddp-in-notebook:
  - {situation: several-gpus, words: 'jupyter|notebook|colab|kaggle'}
hangs-at-start:
  - situation: several-gpus
    words: at the (very )?(start|beginning)|first (step|iter|batch)|init_process_group|distributeddataparallel\(|before training|一开始|刚开始|初始化|启动
uses-keras:
  - text: keras|tensorflow|saved_model|\.h5\b
loads-model:
  - text: from_pretrained|checkpoint shards|\b(load|read)\w* (\S+ ){0,2}model|加载.{0,8}模型
downloaded:
  - text: download|\.cache[\\/]|pre.?trained|git.lfs|下载|预训练

# Which is the newer, the code or the library under it.
library-is-new:
  - words: \b(latest|newest|recent|newer|new) (version of |release of )?(py)?(torch|tensorflow|tf|keras|jax|numpy|transformers|diffusers|lightning|gym|paddle)|\b(after|since) (i )?up(grad|dat)|\bfresh install|\b(used to|previously) (work|run)|(升级|更新).{0,20}后|(以前|之前|原来).{0,6}(正常|可以|好好的|能跑)
    not_words: \b(still|even)\b|还是|仍然
code-is-new:
  - words: \b(official|docs?'?s?|readme'?s?) (example|demo|tutorial|script)|\b(example|demo) (script )?(from|in) the (docs|repo)|\b(main|master|develop|dev) branch|\b(latest|newest) (code|commit)|\bgit pull|官[方网]的?(示例|例子|教程|文档)|最新的?代码|刚拉
    not_situation: library-is-new
  - text: cannot import name .{1,80}(pipeline|processor|for(causallm|conditionalgeneration))\b

# A missing key, by what was looked in.
key-in-environment:
  - {error: &key '^KeyError: u?[''"]?(?P<key>[^''"\n]{1,80})', frames: 'os(\.py|>) in __getitem__$'}
  - {error: *key, source: 'environ\['}
key-in-registry:
  - {error: *key, source: '(mapping|registry|_classes|entrypoints)\w*\['}
key-in-checkpoint:
  - {error: *key, source: '(checkpoint|ckpt|state_?dict|weights|pretrained|load\(.{0,80}\))\w*\['}
  - error: '^KeyError: u?[''"](?P<key>(\w{0,20}_)?state_dict|[\w.]{1,80}\.(weight|bias|running_mean))[''"]'
key-in-config:
  - {error: *key, source: '(\b|_)(cfgs?|configs?|conf|opts?|hparams|hps|hyp|params|settings)[\[.]'}
key-in-labels:
  - {error: *key, source: '(class|label|cat|categor|tag|vocab|char|word|token|2id|to_id|to_ind)\w*\['}

# A missing file, by what it was for.
file-is-program:
  - {error: 'No such file or directory|WinError 2\]', frames: 'subprocess\.py in \w+$'}
file-in-bundle:
  - error: 'No such file or directory: b?[''"](?P<path>[^''"\n]{0,200}[\\/](_MEI|_internal[\\/])[^''"\n]{1,200})'
file-is-output:
  - error: &path 'No such file or directory: b?[''"](?P<path>[^''"\n]{1,300})'
    source: '[''"][wa][bt+]*[''"]|\b(save\w*|to_csv|mkdir)\('
file-of-model:
  - error: 'No such file or directory: b?[''"](?P<path>([^''"\n]{0,200}[\\/])?(models?|checkpoints?|pretrained\w*|weights|snapshots|hub)[\\/][^''"\n]{1,200})'
file-is-absolute:
  - error: 'No such file or directory: b?[''"](?P<path>([/~]|[a-z]:)[^''"\n]{1,300})'
file-is-relative:
  - error: *path

# None, by what should have been there.
none-for-image:
  - error: NoneType' object has no attribute '(shape|astype|ndim|transpose)'
    source: img|image|frame|\bim\d?\b|mask
  - {error: NoneType' object has no attribute 'shape', not_frames: .}
  - error: &none NoneType
    source: imread|\b(img|image|frame|im)\w*(\[|\.copy)
none-for-path:
  - error: NoneType' object has no attribute '(endswith|startswith|rstrip|lower)'
    source: path|file|dir|ckpt|checkpoint
  - error: PathLike.{0,30}not '?NoneType
none-for-tag:
  - error: NoneType' object has no attribute '(text|find|findall)'
    source: \.find\(
none-for-match:
  - error: NoneType' object has no attribute '(group|groups|groupdict|span)'
none-for-model:
  - error: NoneType' object (is not callable|has no attribute '(eval|to|cuda|half|parameters|predict|generate|load_state_dict)')
    source: model|net|embed|encoder|pipe|bert|tokenizer

# Text that could not be decoded, by its first bytes.
binary-read-as-text:
  - error: can't decode byte 0x(80|89|93) in position (0|64)\b
utf16-or-jpeg:
  - error: can't decode byte 0xff in position 0\b

# An interface that is not what the caller expects.
result-called:
  - error: "'(?P<owner>str|list|tuple|dict|int|float|bool|Tensor|numpy.ndarray|module)' object is not callable"
wrapper-missing:
  - error: object has no attribute 'module'
container-for-tensor:
  - error: "'(?P<owner>tuple|list|dict)' object has no attribute '(?P<name>to|cuda|cpu|size|shape|dim|view|float|detach|numpy|permute|log_softmax|dtype|device)'"
values-differ-in-number:
  - error: (too many|not enough) values to unpack \(expected (?P<size>\d{1,2})
line-differs-in-fields:
  - {situation: values-differ-in-number, source: 'split\('}
image-differs-in-axes:
  - {situation: values-differ-in-number, source: '\.(shape|size\(\))'}
gym-call-fails:
  - {error: '^(Type|Attribute)Error', source: '\b\w*env\.\w', not_frames: '-packages/[^\n]+$'}
atari-game:
  - text: atari|NoFrameskip|\bALE\b|\b(pong|breakout|spaceinvaders)\b
choice-unknown:
  - error: ^(Value|Runtime|Assertion|NotImplemented|Key)Error.{0,120}(not found; available|(model|task).{0,80}not in (the )?[\w ]{0,30}(list|supported|available)|(unknown|unsupported|unrecognized|invalid) (model|task|backbone|arch\w*|dataset|template)( name| type)?\b)
library-gives-up:
  - {error: 'report|issue|\bbug\b|internal|\byet\b|currently', text: '-packages[\\/]'}
variable-unassigned:
  - error: "local variable '(?P<name>\\w{1,80})' (referenced|where)"
    not_frames: -packages/[^\n]+$
extension-missing:
  - error: cannot import name '(?P<name>_C|_ext|\w{1,60}_(cuda|cpu|ext))'

# An empty collection.
nothing-found:
  - error: need at least one array|empty sequence|argument is empty|zero-size array|with size 0|n_samples=0|no objects to concatenate|non-empty TensorList|no samples|empty list|empty range
count-is-zero:
  - error: (division|modulo) by zero
line-too-short:
  - {error: list index out of range, source: 'split\(|\b(line|row|parts|fields|items|tokens)\w*\[\d'}

# An index or a shape that does not fit.
index-is-size:
  - error: index (?P<size>[1-9]\d{0,11}) is out of bounds for (dimension|axis) \d with size (?P=size)\b
axis-is-empty:
  - error: out of bounds for (dimension|axis) (\d )?with size 0\b|reshape (array of size|tensor of) 0\b
index-is-ignored-label:
  - error: index (?P<index>255|-100) is out of bounds
image-channels-differ:
  - error: broadcast.{0,40}(\((\d+,\d+)\)\D{1,16}\(\2,[34]\)|\((\d+,\d+),[134]\)\D{1,16}\(\3(,[134])?\))
reshape-of-file:
  - {error: cannot reshape array of size, text: 'fromfile|frombuffer|np\.load\(|read_array|load_\w*weights'}
reshape-to-rows:
  - error: shape '\[(-1|\d+), (?P<width>\d+)\]' is invalid for input of size
shapes-in-loading:
  - {error: 'Shapes .{1,80} are incompatible', text: 'load_weights|\.restore\(|load\w* (\S+ ){0,5}(weights|checkpoint)|加载.{0,12}(权重|模型)'}
shapes-in-loss:
  - {error: 'shapes|dimensions must be equal', text: 'crossentropy|losses\.py|mean_squared_error'}

# A checkpoint that does not fit its model.
weights-differ-in-size:
  - {error: 'size mismatch for', not_error: 'key\(s\) in state_dict'}
weights-differ-in-name:
  - error: (Missing|Unexpected) key\(s\) in state_dict

# A name that is not defined.
name-is-usual-alias:
  - {error: "name '(?P<name>np|pd|plt|nn|F|tf|os|sys|re|json|math|time|random|torch|cv2|Image)' is not defined", not_frames: '-packages/[^\n]+$'}
name-in-notebook:
  - {error: &undefined "name '(?P<name>\\w{1,80})' is not defined", frames: '(In ?\[\d+\]|<ipython-input[^\n]*|ipykernel_[^\n]*) in [^\n]*$'}
name-undefined:
  - {error: *undefined, frames: .}

# A script's options, and the files that it parses.
option-required:
  - text: 'arguments are required: (?P<name>[\w, -]{1,80})'
option-unknown:
  - text: 'unrecognized arguments: (?P<name>\S{1,80})'
option-not-defined:
  - error: "'(Namespace|EasyDict|AttrDict|HParams)' object has no attribute '(?P<name>\\w{1,80})"
json-is-not-json:
  - error: 'Expecting value: line 1 column 1'
json-is-lines:
  - error: 'Extra data: line'
field-is-not-a-number:
  - error: "(with base \\d+|convert string to float): '(?P<value>[^'\\n]{1,60})'"

# A failed installation or import, by what it names.
requirement-is-for-linux:
  - text: satisfies the requirement (?P<name>triton|nvidia-nccl-cu1\d|uvloop)\b[^\n]{0,80}from versions. none
requirement-has-other-versions:
  - text: satisfies the requirement (?P<name>[\w.-]{1,60})[=<>~][^\n]{0,120}from versions. \d
build-names-package:
  - text: (failed building wheel|could not build wheels) for (?P<name>[\w.-]{1,60})
symbol-of-framework:
  - text: '(?P<path>[\w.+-]{1,100}\.so): undefined symbol: _Z\w*(c10|2at|torch|tensorflow|paddle|absl|tsl)'
symbol-of-cuda:
  - text: 'undefined symbol: (?P<name>_*(cuda|cublas|cudnn|nccl|nvjitlink|cusparse)\w{0,60})'

# An operator that is missing, by what it lacks.
operator-not-exported:
  - text: "Exporting the operator '?(?P<name>[\\w:]{1,60})'? to ONNX opset"
kernel-lacks-half:
  - text: "not implemented for '(?P<name>BFloat16|Half|Float8\\w*)'"
kernel-lacks-integer:
  - text: "not implemented for '(?P<name>Long|Int|Byte|Bool|Char|Short)'"

# When the loss became NaN.
nan-in-half-precision:
  - words: (?s)^(?=.*nan).*(\b(fp16|float16|amp|autocast|half|mixed.precision)\b|混合精度|半精度)
nan-from-start:
  - words: (?s)^(?=.*nan).*(\b(first|every|each) (step|iter|batch|epoch)|from the (very )?(start|beginning)|immediately|right away|epoch 0|always|一开始|第一个|一直是|全是)
nan-later:
  - words: (?s)^(?=.*nan).*(after (\w+ ){1,3}(steps|iterations|batches|epochs?|while)|suddenly|[几十\d]个? ?(epoch|轮|步).{0,3}后|突然|一段时间|第[二三四五六七八九\d])

# What a failed assertion was about.
assert-on-file:
  - {error: ^AssertionError, source: 'assert .{0,60}(exists|isfile|isdir|is_file|is_dir)\('}
  - error: ^AssertionError.{0,200}(not exist|not found|should exist|not a valid directory|not a file)
assert-on-loading:
  - {error: ^AssertionError, source: 'assert .{0,60}(loaded|check_model)'}
assert-on-data:
  - {error: ^AssertionError, source: 'assert len\(.{1,60}\) ?(> ?0|!= ?0|== ?len)'}
  - error: ^AssertionError.{0,200}(no valid image|no images|is empty)

# Whose code it is, and what it was built for.
built-for-cuda:
  - text: \d\+cu\d\d
in-code-of-model:
  - text: transformers_modules[\\/]
raised-in-code-of-model:
  - frames: transformers_modules/[^\n]+$
    error: ^(Attribute|Type|Index|Value)Error|must match the (existing )?size
  - text: transformers_modules[\\/][^\n]+\n[^\n]+\n([ ^~]+\n)?(Attribute|Type|Index|Value)Error

# The error points at the user's data, files or call, so a guess at versions would mislead.
not-about-versions:
  - situation: none-for-|key-in-(environment|labels|checkpoint)|name-is-usual|name-in-notebook|result-called|wrapper-missing|extension-missing|nothing-found|assert-on-|line-differs|image-differs|variable-unassigned
    not_situation: raised-in-code-of-model
  - {error: '^(KeyError|IndexError|AssertionError)', frames: ., not_frames: '(-packages|transformers_modules|/transformers)/[^\n]+$'}
