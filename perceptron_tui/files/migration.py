"""Brings a saved experiment of an earlier format version up to the present one."""

from collections.abc import Mapping
from typing import Any


def upgraded(record: Mapping[str, Any]) -> Mapping[str, Any]:
    return _from_version_1(record) if record["version"] == 1 else record


def _from_version_1(record: Mapping[str, Any]) -> dict[str, Any]:
    """It had two named sides and targets of ±1, and every model was one neuron over numbers."""
    about = {"categories": [], "bias_column": None} | record["about"]
    about["classes"] = [about.pop("negative"), about.pop("positive")]
    parts = {name: dict(record[name]) for name in ("train", "test")}
    for rows in parts.values():
        rows["classes"] = [{-1: 0, 1: 1}.get(target, -1) for target in rows.pop("targets")]
    model = record["model"] and {"kind": "neuron"} | record["model"]
    return {**record, **parts, "version": 2, "about": about, "model": model}
