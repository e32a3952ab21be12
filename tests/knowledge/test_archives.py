import io
import random
import stat
import zipfile

import pytest

from knowledge import archives
from knowledge.archives import BadArchive, unpack


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


def unpacked(folder, data):
    (folder / "in.zip").write_bytes(data)
    unpack(folder / "in.zip", folder / "out", [".md"])
    return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.md"))


def test_only_wanted_files_are_written_and_only_inside_the_folder(tmp_path):
    link = zipfile.ZipInfo("link.md")
    link.external_attr = (stat.S_IFLNK | 0o777) << 16
    files = {"../up.md": "", "a\\b.md": "", "__MACOSX/a/._b.md": "", "logo.png": "", link: "../in.zip"}
    assert unpacked(tmp_path, zipped(files)) == ["out/a/b.md", "out/link.md", "out/up.md"]
    assert (tmp_path / "out/link.md").read_text() == "../in.zip"
    assert not (tmp_path / "out/logo.png").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_chinese_names_without_the_unicode_flag(tmp_path, encoding):
    name = "常见问题".encode(encoding)
    assert unpacked(tmp_path, zipped({"x" * len(name) + ".md": ""}).replace(b"x" * len(name), name)) == [
        "out/常见问题.md"
    ]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (zipped({"a.md": "x" * 2000}), "holds over"),
        (zipped({f"{number}.md": "" for number in range(4)}), "holds over"),
        (zipped({"a.md": "x"}, zipfile.ZIP_BZIP2), "other than Deflate"),
        (zipped({"a/" * 1500 + "a.md": "x"}), "nested over"),
        (b"Rar!", "no ZIP file"),
    ],
    ids=["size", "count", "method", "depth", "format"],
)
def test_an_archive_past_a_limit_is_refused_before_anything_is_written(tmp_path, monkeypatch, data, reason):
    monkeypatch.setattr(archives, "MAX_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(archives, "MAX_FILES", 3)
    with pytest.raises(BadArchive, match=reason):
        unpacked(tmp_path, data)
    assert not (tmp_path / "out").exists()


def test_a_damaged_archive_unpacks_or_says_so(tmp_path):
    whole, chance, refused = zipped({"a.md": "text " * 50, "b/c.md": "more"}), random.Random(1), 0
    for number in range(300):
        data = bytearray(whole)
        data[chance.randrange(len(data))] = chance.randrange(256)
        (tmp_path / str(number)).mkdir()
        try:
            unpacked(tmp_path / str(number), data)
        except BadArchive:
            refused += 1
    assert 0 < refused < 300
