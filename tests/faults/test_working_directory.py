import os
import subprocess
import sys

import pytest

from embeddings.encoder import REVISIONS
from tests.adapters.host.process import COMMAND
from tests.conftest import MODEL_CACHE

FIRST_START = f"from embeddings.encoder import *; print(load_sentence_transformer({next(iter(REVISIONS))!r}))"


@pytest.mark.skipif(sys.platform != "linux", reason="needs setpriv")
@pytest.mark.usefixtures("diagnoser")  # it exports the model
@pytest.mark.parametrize(
    ("arguments", "printed"), [([*COMMAND, "doctor"], "runs, with"), ([sys.executable, "-c", FIRST_START], "Pooling")]
)
def test_starts_in_a_working_directory_that_it_cannot_read(tmp_path, arguments, printed):
    (folder := tmp_path / "private").mkdir()
    as_anybody = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] if os.geteuid() == 0 else []
    own = {"TRACEMEDIC_DATA_DIR": str(tmp_path), "TRACEMEDIC_CACHE_DIR": str(MODEL_CACHE), "TRACEMEDIC_CONFIG": ""}
    command = ["sh", "-c", 'chmod 0 . && exec "$@"', "sh", *as_anybody, *arguments]
    result = subprocess.run(command, cwd=folder, env=os.environ | own, capture_output=True, text=True)
    folder.chmod(0o700)
    assert printed in result.stdout, result.stderr
    assert "Traceback" not in result.stderr
