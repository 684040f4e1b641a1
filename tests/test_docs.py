"""What holds for every page. Each page's own code is run by the tests of its subject."""

import re
from pathlib import Path

import pytest

import gazeplug as gp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]


def text(path):
    return path.read_text(encoding="utf-8")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_names_exist(page):
    assert all(hasattr(gp, name) for name in re.findall(r"\bgp\.(\w+)", text(page)))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", text(target), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", name).lower().replace(" ", "-") for name in headings]


def test_the_stated_defaults_are_the_real_ones():
    hook = gp.Pipeline(None)
    for name in ("dwell", "certainty", "markers"):
        assert f"`{name}={getattr(hook, name)}`" in text(ROOT / "docs/embedding.md")


def test_the_reference_has_every_public_name():
    assert set(re.findall(r"\bgp\.(\w+)", text(ROOT / "docs/reference.md"))) == set(gp.__all__)
