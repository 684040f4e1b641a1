"""Leaves out Pillow's largest codec, of 5 MB, where only gazeplug uses Pillow."""

from typing import Any


def hook(api: Any) -> None:
    users = {name.partition(".")[0] for name, _ in api.module_graph.get_importers("PIL.Image")}
    if users <= {"PIL", "gazeplug"}:
        for importer, _ in api.module_graph.get_importers("PIL._avif"):
            api.module_graph.removeReference(importer, "PIL._avif")
