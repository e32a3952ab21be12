"""The libraries whose history is shipped."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Library:
    name: str
    """As pip knows it."""
    roots: tuple[str, ...]
    """As it is imported."""
    oldest: str
    repository: str = ""
    """Its tags are read, and wheels only for later releases. Empty where the build writes part of the API."""
    is_pure: bool = False
    """One wheel serves every platform."""
    patches_from: str | None = "0"
    """Before this, only the last patch of each minor version is read. None: throughout, and nothing is dated."""
    undated: str = "(?!)"
    """A pattern for the files that tracebacks seldom show. They keep their names and lose their line hashes."""


_GITHUB = "https://github.com/"
_COMMON_MODELS = "auto|bert|clip|gpt2|llama|mistral|qwen2|qwen2_vl|qwen2_5_vl|qwen3|t5|whisper"
_COMMON_IN_TORCH = (
    r"amp|autograd|backends|cuda|distributions|jit|multiprocessing|nn|optim|utils"
    r"|distributed(?!/(?!elastic|launcher|fsdp)\w+/)|(_dynamo|_inductor|fx|onnx)(?!/\w+/)"
)
_COMMON_IN_TENSORFLOW = "autograph|client|data|eager|framework|keras|ops|platform|saved_model|training|util"

LIBRARIES = (
    Library("torch", ("torch",), "1.0", undated=rf"torch/(?!({_COMMON_IN_TORCH})/)\w+/"),
    Library("torchvision", ("torchvision",), "0.3"),
    Library(
        "transformers",
        ("transformers",),
        "2.5",
        is_pure=True,
        patches_from="4.0",
        undated=rf"transformers/(models/(?!({_COMMON_MODELS})/)|utils/dummy_)|.*/(convert|modeling_(tf|flax))_",
    ),
    Library("keras", ("keras",), "2.0", is_pure=True, undated=r"keras/(api|_tf_keras)/"),
    Library(
        "tensorflow",
        ("tensorflow", "tensorflow_core"),
        "1.4",
        patches_from="2.8",
        undated=rf"(?!tensorflow(_core)?/(python/({_COMMON_IN_TENSORFLOW})/|(lite/)?python/\w+\.py|__init__))"
        r"|.*(_pb2\.py|/api/|/gen_(?!(array|io|math|nn)_ops)|/ops/\w+/)",
    ),
    Library("paddlepaddle", ("paddle",), "1.8"),
    Library("apache-tvm", ("tvm",), "0.6", _GITHUB + "apache/tvm"),
    Library("megengine", ("megengine",), "1.0", _GITHUB + "MegEngine/MegEngine"),
    Library("peft", ("peft",), "0.1", _GITHUB + "huggingface/peft", is_pure=True),
    Library("accelerate", ("accelerate",), "0.1", _GITHUB + "huggingface/accelerate", is_pure=True),
    Library("datasets", ("datasets",), "1.0", _GITHUB + "huggingface/datasets", is_pure=True),
    Library("huggingface-hub", ("huggingface_hub",), "0.1", _GITHUB + "huggingface/huggingface_hub", is_pure=True),
    Library("trl", ("trl",), "0.2", _GITHUB + "huggingface/trl", is_pure=True),
    Library(
        "diffusers",
        ("diffusers",),
        "0.2",
        _GITHUB + "huggingface/diffusers",
        is_pure=True,
        undated=r"diffusers/(pipelines/(?!(stable_diffusion(_xl|_3)?|flux|controlnet)/)\w+/|utils/dummy_)",
    ),
    Library("numpy", ("numpy",), "1.16", undated=r"numpy/(distutils|f2py|testing|typing)/"),
    Library("pytorch-lightning", ("pytorch_lightning",), "0.7", is_pure=True),
    Library("lightning", ("lightning",), "2.0", _GITHUB + "Lightning-AI/pytorch-lightning", undated="lightning/app/"),
    Library("timm", ("timm",), "0.4", _GITHUB + "huggingface/pytorch-image-models", is_pure=True),
    Library("deepspeed", ("deepspeed",), "0.5", _GITHUB + "deepspeedai/DeepSpeed", is_pure=True),
    Library(
        "jax",
        ("jax",),
        "0.3",
        _GITHUB + "jax-ml/jax",
        is_pure=True,
        undated=r"jax/(experimental/\w+|_src/(pallas|internal_test_util))/",
    ),
    Library("torchaudio", ("torchaudio",), "0.4"),
    Library("paddleocr", ("paddleocr",), "2.0", is_pure=True),
    Library("torchtext", ("torchtext",), "0.4", patches_from=None),
    Library("scipy", ("scipy",), "1.0", patches_from=None),
    Library("scikit-learn", ("sklearn",), "0.19", patches_from=None),
    Library("pillow", ("PIL",), "6.0", patches_from=None),
    Library("protobuf", ("google.protobuf",), "3.6", patches_from=None),
    Library("setuptools", ("setuptools", "pkg_resources"), "44", is_pure=True, patches_from=None),
)
