"""Finds the model for a manifest."""

from importlib import import_module
from typing import Any

from .model import Resource


def load_kind(manifest: Any, index: dict[str, dict[str, str]], package: str) -> type[Resource]:
    """`index` gives "module.Class" by apiVersion and kind. Only that module is imported."""
    if not isinstance(manifest, dict):
        raise ValueError(f"a manifest is a dict, not {type(manifest).__name__}")
    api_version, kind = manifest.get("apiVersion"), manifest.get("kind")
    if not isinstance(api_version, str) or not isinstance(kind, str):
        raise ValueError("a manifest needs an apiVersion and a kind")
    if kind not in index.get(api_version, {}):
        raise ValueError(f"{package} has no model for the kind {kind!r} of {api_version!r}")
    module, name = index[api_version][kind].split(".")
    model: type[Resource] = getattr(import_module(f".{module}", package), name)
    return model
