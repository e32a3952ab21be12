import importlib
import re
import subprocess
import sys

import pytest

from knowledge.api_history import history_of, public_path, roots_with
from knowledge.history import rows
from knowledge.history.catalog import shipped_catalog
from tools.api_history.libraries import LIBRARIES

SHIPPED = shipped_catalog()


@pytest.mark.parametrize("library", LIBRARIES, ids=lambda library: library.name)
def test_every_library_has_a_history_that_holds_none_of_its_text(library):
    history = SHIPPED.by_module(library.roots[0])
    assert (history.package.name, history.has_source) == (library.name, False)
    assert len(history.releases) >= 10
    for prefix in (rows.SOURCE, rows.COMMITS, rows.NOTES):
        assert list(history.store.rows(prefix)) == []


def test_no_history_is_opened_until_a_report_names_its_library():
    program = (
        "from tests.bot.diagnosis.families.support import verdict\n"
        "import sys\n"
        "sys.addaudithook(lambda event, args: print(args[0]) if event == 'sqlite3.connect' else None)\n"
        'verdict("torch fails\\nValueError: bad shape")\n'
        "verdict(\"AttributeError: 'FreeTypeFont' object has no attribute 'getsize'\")"
    )
    opened = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout
    assert re.findall(r"[\w-]+\.history", opened) == ["pillow.history"]


@pytest.mark.parametrize(
    ("module", "name", "last"),
    [
        ("torch", "_six", "1.13"),
        ("torch", "rfft", "1.7"),
        ("torchvision.transforms", "functional_tensor", "0.16"),
        ("torchvision.io", "read_video", "0.25"),
        ("torchvision.io", "VideoReader", "0.25"),
        ("peft", "prepare_model_for_int8_training", "0.9"),
        ("jax.random", "KeyArray", "0.4.23"),
        ("jax", "tree_map", "0.5"),
        ("datasets", "load_metric", "2.21"),
        ("tensorflow", "contrib", "1.15"),
        ("tensorflow", "Session", "1.15"),
        ("tvm", "relay", "0.19"),
        ("numpy", "float", "1.23"),
        ("scipy.linalg", "triu", "1.12"),
        ("PIL.Image", "ANTIALIAS", "9.5"),
        ("huggingface_hub", "cached_download", "0.25"),
        ("transformers", "top_k_top_p_filtering", "4.38"),
    ],
)
def test_well_known_removals(module, name, last):
    history = history_of(module, SHIPPED)
    assert history.last_label(history.name(module, name).bit_length() - 1) == last


@pytest.mark.parametrize("module", ["numpy", "numpy.linalg", "PIL.Image"])
def test_no_name_of_an_installed_library_is_called_removed(module):
    history = history_of(module, SHIPPED)
    position = history.position(importlib.import_module(history.root).__version__)
    if position is None or position == len(history.releases):
        pytest.skip("the installed release is not in the table")
    masks = {name: history.name(module, name) for name in dir(importlib.import_module(module)) if name[0] != "_"}
    assert sum(mask >> position & 1 for mask in masks.values()) > 0.9 * len(masks)
    assert [name for name, mask in masks.items() if mask and not mask >> position] == []


@pytest.mark.parametrize(
    ("printed", "imported"),
    [
        ("tensorflow._api.v2.train", "tensorflow.train"),
        ("tensorflow_core._api.v2.config", "tensorflow.config"),
        ("keras.api._v2.keras.layers", "tensorflow.keras.layers"),
        ("keras._tf_keras.keras", "tensorflow.keras"),
        ("keras.api.backend", "keras.backend"),
        ("torch.nn", "torch.nn"),
    ],
)
def test_generated_modules_go_by_their_public_paths(printed, imported):
    assert public_path(printed) == imported


def test_a_table_is_found_by_whole_names_only():
    assert history_of("torchvision.ops", SHIPPED).distribution == "torchvision"
    assert history_of("torch_geometric", SHIPPED) is None
    assert history_of("google.colab", SHIPPED) is None
    assert roots_with("FreeTypeFont", SHIPPED) == ["PIL"]
