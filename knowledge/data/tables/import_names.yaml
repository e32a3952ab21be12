# Import name: the package that provides it. An empty value means that the note says how to get it.
ml:
  accelerate: accelerate
  albucore: albucore
  albumentations: albumentations
  ale_py: ale-py
  allennlp: allennlp
  anomalib: anomalib
  apex:
  audiocraft: audiocraft
  auto_gptq: auto-gptq
  autogluon: autogluon
  awq: autoawq
  basicsr: basicsr
  bert_score: bert-score
  bertopic: bertopic
  bitsandbytes: bitsandbytes
  blobfile: blobfile
  botorch: botorch
  brax: brax
  captum: captum
  catboost: catboost
  causal_conv1d: causal-conv1d
  chex: chex
  cleanfid: clean-fid
  clearml: clearml
  clip:
  cnocr: cnocr
  comet_ml: comet-ml
  compel: compel
  compressed_tensors: compressed-tensors
  controlnet_aux: controlnet-aux
  coremltools: coremltools
  cornac: cornac
  ctranslate2: ctranslate2
  cv2: opencv-python
  d2l: d2l
  datasets: datasets
  decord: decord
  deepface: deepface
  deepspeed: deepspeed
  deepxde: deepxde
  detectron2:
  dgl: dgl
  diffrax: diffrax
  diffusers: diffusers
  distrax: distrax
  dlib: dlib
  dm_control: dm-control
  dm_env: dm-env
  e3nn: e3nn
  easyocr: easyocr
  editdistance: editdistance
  efficientnet_pytorch: efficientnet-pytorch
  einops: einops
  einx: einx
  ema_pytorch: ema-pytorch
  encodec: encodec
  equinox: equinox
  espnet: espnet
  evaluate: evaluate
  face_alignment: face-alignment
  face_recognition: face-recognition
  facexlib: facexlib
  fairscale: fairscale
  fairseq: fairseq
  faiss: faiss-cpu
  fastai: fastai
  faster_whisper: faster-whisper
  fasttext: fasttext
  filterpy: filterpy
  FlagEmbedding: FlagEmbedding
  flair: flair
  flash_attn: flash-attn
  flax: flax
  funasr: funasr
  fvcore: fvcore
  gensim: gensim
  gfpgan: gfpgan
  gguf: gguf
  gin: gin-config
  gluoncv: gluoncv
  gpytorch: gpytorch
  gsplat: gsplat
  gym: gym
  gymnasium: gymnasium
  haiku: dm-haiku
  hdbscan: hdbscan
  hf_transfer: hf-transfer
  hf_xet: hf-xet
  huggingface_hub: huggingface-hub
  hyperopt: hyperopt
  hyperpyyaml: hyperpyyaml
  ignite: pytorch-ignite
  imblearn: imbalanced-learn
  imgaug: imgaug
  insightface: insightface
  iopath: iopath
  jax: jax
  jaxlib: jaxlib
  jaxopt: jaxopt
  jaxtyping: jaxtyping
  jittor: jittor
  jiwer: jiwer
  k_diffusion: k-diffusion
  keras: keras
  keras_applications: keras-applications
  keras_cv: keras-cv
  keras_hub: keras-hub
  keras_nlp: keras-nlp
  keras_preprocessing: keras-preprocessing
  keras_tuner: keras-tuner
  keybert: keybert
  kornia: kornia
  langchain: langchain
  langchain_community: langchain-community
  langchain_core: langchain-core
  langchain_huggingface: langchain-huggingface
  langchain_openai: langchain-openai
  langgraph: langgraph
  lap: lap
  librosa: librosa
  liger_kernel: liger-kernel
  lightgbm: lightgbm
  lightning: lightning
  lightning_fabric: lightning-fabric
  lightning_utilities: lightning-utilities
  lime: lime
  litellm: litellm
  llama_cpp: llama-cpp-python
  llama_index: llama-index
  lm_eval: lm-eval
  lmdeploy: lmdeploy
  loralib: loralib
  lpips: lpips
  ltp: ltp
  mamba_ssm: mamba-ssm
  mediapipe: mediapipe
  medpy: medpy
  megengine: megengine
  mindnlp: mindnlp
  mindspore: mindspore
  ml_collections: ml-collections
  ml_dtypes: ml-dtypes
  mlflow: mlflow
  mlx: mlx
  mlx_lm: mlx-lm
  mmaction: mmaction2
  mmcls: mmcls
  mmcv:
  mmdet: mmdet
  mmdet3d: mmdet3d
  mmengine: mmengine
  mmocr: mmocr
  mmpose: mmpose
  mmpretrain: mmpretrain
  mmrotate: mmrotate
  mmseg: mmsegmentation
  modelscope: modelscope
  monai: monai
  motmetrics: motmetrics
  mteb: mteb
  mujoco: mujoco
  mxnet: mxnet
  nerfacc: nerfacc
  nltk: nltk
  numpyro: numpyro
  nuscenes: nuscenes-devkit
  object_detection:
  ogb: ogb
  ollama: ollama
  onnx: onnx
  onnx_graphsurgeon: onnx-graphsurgeon
  onnxruntime: onnxruntime
  onnxscript: onnxscript
  onnxsim: onnxsim
  onnxslim: onnxslim
  open_clip: open-clip-torch
  openai: openai
  openvino: openvino
  opt_einsum: opt-einsum
  optax: optax
  optimum: optimum
  optuna: optuna
  orbax: orbax-checkpoint
  outlines: outlines
  paddle: paddlepaddle
  paddle2onnx: paddle2onnx
  paddleclas: paddleclas
  paddlehub: paddlehub
  paddlelite: paddlelite
  paddlenlp: paddlenlp
  paddleocr: paddleocr
  paddleseg: paddleseg
  paddleslim: paddleslim
  paddlespeech: paddlespeech
  paddlex: paddlex
  peft: peft
  pesq: pesq
  pettingzoo: pettingzoo
  piq: piq
  ppdet: paddledet
  pretrainedmodels: pretrainedmodels
  ptflops: ptflops
  pyannote: pyannote.audio
  pybullet: pybullet
  pycocoevalcap: pycocoevalcap
  pycocotools: pycocotools
  pycuda: pycuda
  pyiqa: pyiqa
  pymc: pymc
  pynvml: nvidia-ml-py
  pyro: pyro-ppl
  pystoi: pystoi
  pytorch: torch
  pytorch3d:
  pytorch_fid: pytorch-fid
  pytorch_grad_cam: grad-cam
  pytorch_lightning: pytorch-lightning
  pytorch_metric_learning: pytorch-metric-learning
  pytorch_msssim: pytorch-msssim
  pytorch_pretrained_bert: pytorch-pretrained-bert
  pytorch_transformers: pytorch-transformers
  pytorchvideo: pytorchvideo
  pyworld: pyworld
  qwen_vl_utils: qwen-vl-utils
  ray: ray
  realesrgan: realesrgan
  recbole: recbole
  rembg: rembg
  resampy: resampy
  rotary_embedding_torch: rotary-embedding-torch
  rouge_score: rouge-score
  sacrebleu: sacrebleu
  sacremoses: sacremoses
  safetensors: safetensors
  sb3_contrib: sb3-contrib
  scikeras: scikeras
  segmentation_models_pytorch: segmentation-models-pytorch
  sentence_transformers: sentence-transformers
  sentencepiece: sentencepiece
  seqeval: seqeval
  sglang: sglang
  shap: shap
  shimmy: shimmy
  skimage: scikit-image
  skl2onnx: skl2onnx
  sklearn: scikit-learn
  skorch: skorch
  smplx: smplx
  sonnet: dm-sonnet
  spacy: spacy
  speechbrain: speechbrain
  stable_baselines3: stable-baselines3
  stanza: stanza
  supervision: supervision
  swanlab: swanlab
  taming: taming-transformers
  tensorboard: tensorboard
  tensorboardX: tensorboardX
  tensorflow: tensorflow
  tensorflow_addons: tensorflow-addons
  tensorflow_datasets: tensorflow-datasets
  tensorflow_estimator: tensorflow-estimator
  tensorflow_federated: tensorflow-federated
  tensorflow_hub: tensorflow-hub
  tensorflow_io: tensorflow-io
  tensorflow_model_optimization: tensorflow-model-optimization
  tensorflow_probability: tensorflow-probability
  tensorflow_recommenders: tensorflow-recommenders
  tensorflow_text: tensorflow-text
  tensorpack: tensorpack
  tensorrt: tensorrt
  tf2onnx: tf2onnx
  tf_agents: tf-agents
  tf_keras: tf-keras
  tf_slim: tf-slim
  tflearn: tflearn
  tflite_runtime: tflite-runtime
  thop: thop
  tianshou: tianshou
  tiktoken: tiktoken
  timm: timm
  tokenizers: tokenizers
  torch: torch
  torch_fidelity: torch-fidelity
  torch_geometric: torch-geometric
  torch_optimizer: torch-optimizer
  torch_scatter:
  torch_sparse:
  torchao: torchao
  torchattacks: torchattacks
  torchaudio: torchaudio
  torchcodec: torchcodec
  torchcrepe: torchcrepe
  torchdata: torchdata
  torchdiffeq: torchdiffeq
  torchinfo: torchinfo
  torchio: torchio
  torchlibrosa: torchlibrosa
  torchmetrics: torchmetrics
  torchrl: torchrl
  torchsde: torchsde
  torchsummary: torchsummary
  torchtext: torchtext
  torchtune: torchtune
  torchvision: torchvision
  torchviz: torchviz
  transformers: transformers
  transformers_stream_generator: transformers-stream-generator
  triton: triton
  trl: trl
  tvm:
  tvm_ffi: apache-tvm-ffi
  ultralytics: ultralytics
  umap: umap-learn
  unsloth: unsloth
  unsloth_zoo: unsloth-zoo
  vector_quantize_pytorch: vector-quantize-pytorch
  visdom: visdom
  visualdl: visualdl
  vit_pytorch: vit-pytorch
  vllm: vllm
  vocos: vocos
  wandb: wandb
  webdataset: webdataset
  whisper: openai-whisper
  whisperx: whisperx
  x2paddle: x2paddle
  x_transformers: x-transformers
  xformers: xformers
  xgboost: xgboost
  xtuner: xtuner
# Used by all kinds of software, so they do not make a report one about deep learning.
general:
  absl: absl-py
  addict: addict
  aiofiles: aiofiles
  aiohttp: aiohttp
  altair: altair
  annotated_types: annotated-types
  annoy: annoy
  antlr4: antlr4-python3-runtime
  anyio: anyio
  appdirs: appdirs
  astor: astor
  astunparse: astunparse
  attr: attrs
  attrdict: attrdict
  audioread: audioread
  av: av
  beartype: beartype
  boto3: boto3
  botocore: botocore
  box: python-box
  bs4: beautifulsoup4
  cachetools: cachetools
  certifi: certifi
  cffi: cffi
  chardet: chardet
  charset_normalizer: charset-normalizer
  chromadb: chromadb
  click: click
  cloudpickle: cloudpickle
  cn2an: cn2an
  colorama: colorama
  coloredlogs: coloredlogs
  colorlog: colorlog
  configargparse: configargparse
  contourpy: contourpy
  cpuinfo: py-cpuinfo
  Crypto: pycryptodome
  cycler: cycler
  Cython: Cython
  cytoolz: cytoolz
  dacite: dacite
  dask: dask
  dataclasses_json: dataclasses-json
  dateutil: python-dateutil
  decorator: decorator
  defusedxml: defusedxml
  deprecated: Deprecated
  dill: dill
  diskcache: diskcache
  distro: distro
  docx: python-docx
  dotenv: python-dotenv
  easydict: easydict
  emoji: emoji
  fastapi: fastapi
  fastparquet: fastparquet
  filelock: filelock
  filetype: filetype
  fire: fire
  fitz: pymupdf
  flatbuffers: flatbuffers
  flatten_dict: flatten-dict
  fontTools: fonttools
  fsspec: fsspec
  ftfy: ftfy
  future: future
  g2p_en: g2p-en
  gast: gast
  gdown: gdown
  git: GitPython
  google: protobuf
  google.protobuf: protobuf
  GPUtil: GPUtil
  gradio: gradio
  gradio_client: gradio-client
  graphviz: graphviz
  grpc: grpcio
  h5py: h5py
  httpcore: httpcore
  httpx: httpx
  humanfriendly: humanfriendly
  humanize: humanize
  hydra: hydra-core
  idna: idna
  imageio: imageio
  imageio_ffmpeg: imageio-ffmpeg
  imagesize: imagesize
  importlib_metadata: importlib-metadata
  importlib_resources: importlib-resources
  imutils: imutils
  inflect: inflect
  ipdb: ipdb
  ipykernel: ipykernel
  IPython: ipython
  ipywidgets: ipywidgets
  jieba: jieba
  jinja2: Jinja2
  joblib: joblib
  json5: json5
  jsonargparse: jsonargparse
  jsonlines: jsonlines
  jsonschema: jsonschema
  jwt: PyJWT
  kaggle: kaggle
  kiwisolver: kiwisolver
  langdetect: langdetect
  lazy_loader: lazy-loader
  Levenshtein: Levenshtein
  llvmlite: llvmlite
  lmdb: lmdb
  loguru: loguru
  markdown: Markdown
  markupsafe: MarkupSafe
  matplotlib: matplotlib
  mdtex2html: mdtex2html
  more_itertools: more-itertools
  moviepy: moviepy
  mpi4py: mpi4py
  mpmath: mpmath
  msgpack: msgpack
  multipart: python-multipart
  multiprocess: multiprocess
  munch: munch
  natsort: natsort
  nbformat: nbformat
  nest_asyncio: nest-asyncio
  netCDF4: netCDF4
  networkx: networkx
  nibabel: nibabel
  ninja: ninja
  numba: numba
  numexpr: numexpr
  numpy: numpy
  omegaconf: omegaconf
  open3d: open3d
  opencc: OpenCC
  OpenGL: PyOpenGL
  openpyxl: openpyxl
  orjson: orjson
  packaging: packaging
  pandas: pandas
  pathspec: pathspec
  patsy: patsy
  pdf2image: pdf2image
  pdfplumber: pdfplumber
  pexpect: pexpect
  PIL: pillow
  pkg_resources:
  platformdirs: platformdirs
  plotly: plotly
  plyfile: plyfile
  polars: polars
  pooch: pooch
  portalocker: portalocker
  pptx: python-pptx
  prettytable: prettytable
  progressbar: progressbar2
  psutil: psutil
  py7zr: py7zr
  pyarrow: pyarrow
  pyaudio: PyAudio
  pybind11: pybind11
  pyclipper: pyclipper
  pycparser: pycparser
  pydantic: pydantic
  pydantic_core: pydantic-core
  pydantic_settings: pydantic-settings
  pydicom: pydicom
  pydot: pydot
  pydub: pydub
  pyglet: pyglet
  pygments: Pygments
  pymeshlab: pymeshlab
  pyparsing: pyparsing
  pypdf: pypdf
  PyPDF2: PyPDF2
  pypinyin: pypinyin
  pyquaternion: pyquaternion
  pyrender: pyrender
  pytesseract: pytesseract
  pytest: pytest
  pytz: pytz
  pyvista: pyvista
  pywt: PyWavelets
  rapidfuzz: rapidfuzz
  rdkit: rdkit
  regex: regex
  requests: requests
  rich: rich
  rtree: Rtree
  ruamel: ruamel.yaml
  s3fs: s3fs
  scipy: scipy
  seaborn: seaborn
  serial: pyserial
  setproctitle: setproctitle
  setuptools: setuptools
  shapely: shapely
  shortuuid: shortuuid
  SimpleITK: SimpleITK
  simplejson: simplejson
  six: six
  sniffio: sniffio
  sortedcontainers: sortedcontainers
  sounddevice: sounddevice
  soundfile: soundfile
  soxr: soxr
  sse_starlette: sse-starlette
  starlette: starlette
  statsmodels: statsmodels
  streamlit: streamlit
  sympy: sympy
  tables: tables
  tabulate: tabulate
  tenacity: tenacity
  tensorstore: tensorstore
  termcolor: termcolor
  terminaltables: terminaltables
  texttable: texttable
  threadpoolctl: threadpoolctl
  tifffile: tifffile
  toml: toml
  tomli: tomli
  tomlkit: tomlkit
  toolz: toolz
  tornado: tornado
  tqdm: tqdm
  transforms3d: transforms3d
  tree: dm-tree
  trimesh: trimesh
  typeguard: typeguard
  typer: typer
  typing_extensions: typing-extensions
  typing_inspect: typing-inspect
  tyro: tyro
  tzdata: tzdata
  ujson: ujson
  unidecode: Unidecode
  urllib3: urllib3
  uvicorn: uvicorn
  uvloop: uvloop
  watchdog: watchdog
  webrtcvad: webrtcvad
  websocket: websocket-client
  websockets: websockets
  werkzeug: Werkzeug
  wget: wget
  wheel: wheel
  win32api: pywin32
  wordcloud: wordcloud
  wrapt: wrapt
  xarray: xarray
  xlrd: xlrd
  xlsxwriter: XlsxWriter
  xmltodict: xmltodict
  xxhash: xxhash
  yacs: yacs
  yaml: PyYAML
  yapf: yapf
  zarr: zarr
  zipp: zipp
  zmq: pyzmq
  zstandard: zstandard
# Projects often have a folder or file of their own with one of these names.
also_local: [box, datasets, evaluate, google, lap, ray, tables, tree]
notes:
  apex:
    en: NVIDIA's Apex is built from its source at https://github.com/NVIDIA/apex. The package that `pip install apex` fetches is unrelated.
    zh: NVIDIA 的 Apex 需要从源码 https://github.com/NVIDIA/apex 编译安装。`pip install apex` 装到的是一个无关的包。
  clip:
    en: OpenAI's CLIP is installed from https://github.com/openai/CLIP. The package that `pip install clip` fetches is unrelated.
    zh: OpenAI 的 CLIP 需要从 https://github.com/openai/CLIP 安装。`pip install clip` 装到的是一个无关的包。
  cv2:
    en: On a server with no display, install `opencv-python-headless` instead. Keep only one OpenCV package.
    zh: 在没有图形界面的服务器上，请改装 `opencv-python-headless`。OpenCV 的包只保留一个。
  detectron2:
    en: Detectron2 is built from its source at https://github.com/facebookresearch/detectron2, after PyTorch is installed.
    zh: Detectron2 需要在装好 PyTorch 之后，从源码 https://github.com/facebookresearch/detectron2 编译安装。
  flash_attn:
    en: It needs PyTorch and the CUDA toolkit first, and the option `--no-build-isolation`.
    zh: 需要先装好 PyTorch 和 CUDA 工具包，并加上 `--no-build-isolation` 选项。
  mmcv:
    en: Run `python -m pip install openmim`, then `mim install mmcv`, which picks the build for your PyTorch and CUDA. Projects made for MMCV 1.x need `mim install mmcv-full`.
    zh: 先运行 `python -m pip install openmim`，再运行 `mim install mmcv`，它会按你的 PyTorch 和 CUDA 选择构建。基于 MMCV 1.x 的项目需要 `mim install mmcv-full`。
  object_detection:
    en: It is TensorFlow's Object Detection API, installed from the `research` folder of https://github.com/tensorflow/models.
    zh: 它是 TensorFlow 的 Object Detection API，需要从 https://github.com/tensorflow/models 的 `research` 目录安装。
  onnxruntime:
    en: For an NVIDIA GPU, install `onnxruntime-gpu` instead.
    zh: 使用 NVIDIA GPU 时，请改装 `onnxruntime-gpu`。
  paddle:
    en: For an NVIDIA GPU, take the `paddlepaddle-gpu` command from https://www.paddlepaddle.org.cn/install/quick. The package named `paddle` is unrelated.
    zh: 使用 NVIDIA GPU 时，请按 https://www.paddlepaddle.org.cn/install/quick 给出的命令安装 `paddlepaddle-gpu`。名为 `paddle` 的包与飞桨无关。
  pkg_resources:
    en: It comes with setuptools before 82, so run `python -m pip install "setuptools<82"`.
    zh: 它随 82 之前的 setuptools 提供，请运行 `python -m pip install "setuptools<82"`。
  pytorch:
    en: PyTorch is imported as `torch`, so write `import torch`.
    zh: PyTorch 的导入名是 `torch`，请写 `import torch`。
  pytorch3d:
    en: PyTorch3D has to be built for your PyTorch. Follow INSTALL.md at https://github.com/facebookresearch/pytorch3d.
    zh: PyTorch3D 必须针对你的 PyTorch 构建，请按 https://github.com/facebookresearch/pytorch3d 的 INSTALL.md 安装。
  torch:
    en: For a particular CUDA version, take the command from https://pytorch.org/get-started/locally/.
    zh: 需要特定 CUDA 版本时，请使用 https://pytorch.org/get-started/locally/ 给出的命令。
  torch_scatter:
    en: Install the `torch-scatter` wheel for your PyTorch and CUDA, as https://github.com/rusty1s/pytorch_scatter describes.
    zh: 请按 https://github.com/rusty1s/pytorch_scatter 的说明，安装与你的 PyTorch 和 CUDA 对应的 `torch-scatter`。
  torch_sparse:
    en: Install the `torch-sparse` wheel for your PyTorch and CUDA, as https://github.com/rusty1s/pytorch_sparse describes.
    zh: 请按 https://github.com/rusty1s/pytorch_sparse 的说明，安装与你的 PyTorch 和 CUDA 对应的 `torch-sparse`。
  torchaudio:
    en: Take the release made for your `torch`, from the same index.
    zh: 请从同一个源安装与你的 `torch` 配套的版本。
  torchvision:
    en: Take the release made for your `torch`, from the same index, or pip may replace `torch`.
    zh: 请从同一个源安装与你的 `torch` 配套的版本，否则 pip 可能会换掉 `torch`。
  triton:
    en: That package is for Linux only. On Windows there is the separate `triton-windows`.
    zh: 这个包只支持 Linux。Windows 上有单独的 `triton-windows`。
  tvm:
    en: If you built TVM from source, add its `python` folder to `PYTHONPATH`. Otherwise run `python -m pip install apache-tvm`, whose current releases have no Relay.
    zh: 如果 TVM 是从源码编译的，请把它的 `python` 目录加入 `PYTHONPATH`。否则请运行 `python -m pip install apache-tvm`（当前版本不含 Relay）。
