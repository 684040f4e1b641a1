"""The manual's pages and their code."""

import re
from pathlib import Path


def page(name):
    return (Path(__file__).parents[1] / "docs" / f"{name}.md").read_text(encoding="utf-8")


def block(name, words, language="python"):
    """The one block of a page that has `words`."""
    (found,) = (
        each for each in re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL) if words in each
    )
    return found
