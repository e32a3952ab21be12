import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

from tools.api_history.libraries import LIBRARIES

ROOT = Path(__file__).parent.parent
PACKAGES = ("adapters", "bot", "embeddings", "knowledge")


def test_the_wheel_holds_every_file_of_the_packages_in_under_60_mb(tmp_path):
    source = tmp_path / "source"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    expected = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for file in (ROOT / "pyproject.toml", ROOT / "README.md", *ROOT.glob("LICENSE*")):
        shutil.copy(file, source)
    build = "from setuptools.build_meta import build_wheel; build_wheel('dist')"
    subprocess.run([sys.executable, "-c", build], cwd=source, check=True, capture_output=True)
    path = next(source.glob("dist/*.whl"))
    histories = {f"knowledge/data/history/{library.name}.history" for library in LIBRARIES}
    with zipfile.ZipFile(path) as wheel:
        assert (expected | histories) - set(wheel.namelist()) == set()
    assert path.stat().st_size < 60_000_000
