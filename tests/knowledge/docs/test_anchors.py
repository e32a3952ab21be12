import pytest

from knowledge.docs.anchors import Anchors, AnchorStyle, detect_style

HEADINGS = ["Install pip & run: step 1.2", "安装说明", "使用 LoRA 微调？", "3. Café a_b", "Usage", "Usage", "常见问题"]


@pytest.mark.parametrize(
    ("style", "anchors"),
    [
        ("github", "install-pip--run-step-12 安装说明 使用-lora-微调 3-café-a_b usage usage-1 常见问题"),
        ("mkdocs", "install-pip-run-step-12 _1 lora 3-cafe-a_b usage usage_1 _2"),
        ("mkdocs-unicode", "install-pip--run-step-12 安装说明 使用-lora-微调 3-café-a_b usage usage_1 常见问题"),
        ("sphinx", "install-pip-run-step-1-2 id1 lora cafe-a-b usage id2 id3"),
    ],
)
def test_each_generators_anchors(style, anchors):
    assert list(map(Anchors(AnchorStyle(style)).add, HEADINGS)) == anchors.split()


@pytest.mark.parametrize(
    ("name", "text", "style"),
    [
        ("mkdocs.yml", "site_name: Loom", "mkdocs"),
        ("mkdocs.yaml", "slugify: !!python/object/apply:pymdownx.slugs.slugify", "mkdocs-unicode"),
        ("docusaurus.config.ts", "", "docusaurus"),
        ("docs/conf.py", "", "sphinx"),
        ("docs/index.md", "```{toctree}", "sphinx"),
        ("docs/index.md", "# Loom", "github"),
    ],
)
def test_the_generator_is_told_by_its_files(tmp_path, name, text, style):
    (folder := tmp_path / "project" / "docs").mkdir(parents=True)
    (folder.parent / name).write_text(text)
    assert detect_style(folder, "https://loom.example/") == style
    assert detect_style(folder, "https://github.com/acme/loom/blob/main/docs/") == "github"
