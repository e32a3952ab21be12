import pytest

LONG_LIST = "".join(f"other{number}    1.0\n" for number in range(10))


@pytest.mark.parametrize(
    ("text", "framework", "version"),
    [
        ("jax:    0.4.30\njaxlib: 0.4.30\nnumpy:  1.26.4", "jax", "0.4.30"),
        ("transformers gives NaN with torch_dtype=auto, torch_dtype=None too, under jax", "jax", None),
        ("from flax import nnx\nfrom transformers import AutoConfig\nTypeError: bad torch_dtype", "jax", None),
        ("jaxlib.xla_extension.XlaRuntimeError: RESOURCE_EXHAUSTED", "jax", None),
        ('File "/x/site-packages/mindnlp/transformers/a.py"\nTypeError: unexpected torch_dtype', "mindspore", None),
        ("昇思2.3.1 加载 transformers 模型报错", "mindspore", "2.3.1"),
        ("- **MindSpore version (source or binary)**: 2.2.14", "mindspore", "2.2.14"),
        ("from_pretrained(torch_dtype='auto') fails in transformers", "pytorch", None),
        ("jax 0.4.26 requires numpy>=1.22, but you have numpy 1.19.5\ntransformers fails", "pytorch", None),
        (f"transformers fails\nPackage  Version\n{LONG_LIST}jax  0.4.26\njaxlib  0.4.26", "pytorch", None),
        ("Keras 3 gives other results after loading", "keras", None),
        ("keras 3.4.1 cannot save my model", "keras", "3.4.1"),
        ("my keras model is slow with the jax backend, jax 0.4.30", "keras", None),
        ('os.environ["KERAS_BACKEND"] = "torch"\nimport keras\ntorch 2.4.0, keras 3.5.0', "keras", "3.5.0"),
        ("keras 后端用 jax，tensorflow/core/platform/cpu_feature_guard.cc:210] hi", "keras", None),
        ("keras 3.4.1 on tensorflow 2.17.0", "tensorflow", "2.17.0"),
        ("tf.keras.models.load_model says that Keras 3 cannot read it", "tensorflow", None),
        ("keras 2.3.1 cannot save my model", "tensorflow", None),
        ('File "/x/site-packages/keras/engine/training.py"', "tensorflow", None),
        ("porting a keras model to pytorch, torch.backends.cudnn is on", "pytorch", None),
    ],
)
def test_the_framework_and_its_own_version(reader, text, framework, version):
    environment = reader.read(text)
    assert (environment.get("framework"), environment.get("framework_version")) == (framework, version)


def test_keras_keeps_the_writeups_of_tensorflow_and_gains_its_backends(reader):
    assert reader.read("keras, backend: torch").frameworks == {"keras", "tensorflow", "pytorch"}


def test_answering_keras_keeps_the_writeups_of_tensorflow(reader):
    assert reader.read("it broke", answered={"framework": "keras"}).frameworks == {"keras", "tensorflow"}


def test_a_mark_that_two_frameworks_print_counts_for_the_one_that_is_named(reader):
    assert reader.read("W bfc_allocator.cc:497] ran out of memory, with jax").frameworks == {"jax"}


def test_keras_stands_for_itself_in_its_own_channel(reader):
    assert reader.read("my keras model does not load", default_framework="keras").get("framework") == "keras"
