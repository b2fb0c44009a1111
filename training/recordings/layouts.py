"""A recording's own description of its records, and the way from those to today's."""

from typing import Any

import numpy as np

from agent.packing import describe
from agent.records import Record

Layout = dict[str, Any]  # as `describe` gives it


def dtype_from(layout: Layout) -> np.dtype[Any]:
    if "of" in layout:
        return np.dtype((dtype_from(layout["of"]), layout["length"]))
    if "fields" in layout:
        fields = layout["fields"]
        formats, offsets = [dtype_from(field) for field in fields.values()], [f["at"] for f in fields.values()]
        return np.dtype(
            {"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": layout["size"]}
        )
    number = np.dtype(str(layout["type"]))
    if number.kind not in "biufc":
        raise ValueError(f"{layout['type']} is not a type of number")
    return number


def names_in(layout: Layout, *path: str) -> dict[int, str]:
    """What the values of an enum field meant when they were recorded."""
    for name in path:
        layout = layout["fields"][name]
    return {value: name.lower() for name, value in layout["names"].items()}


def modernised(stored: Any, layout: Layout, record: type[Record]) -> tuple[Any, list[str]]:
    """Stored records as today's, matching fields and enum members by name; and the fields that have no match."""
    if layout == describe(record):
        return stored.view(record.layout), []
    records = record.many(len(stored))
    return records, _copy(stored, layout, records, describe(record), record.__name__)


def _copy(old: Any, was: Layout, new: Any, now: Layout, name: str) -> list[str]:
    if any((key in was) != (key in now) for key in ("of", "fields", "names")):
        return [name]
    if "of" in now:
        shared = min(was["length"], now["length"])
        return _copy(old[..., :shared], was["of"], new[..., :shared], now["of"], name)
    if "fields" in now:
        unmatched = []
        for field, layout in now["fields"].items():
            if field in was["fields"]:
                unmatched += _copy(old[field], was["fields"][field], new[field], layout, f"{name}.{field}")
            else:
                unmatched.append(f"{name}.{field}")
        return unmatched
    if "names" in now:
        for member in was["names"].keys() & now["names"].keys():
            new[old == was["names"][member]] = now["names"][member]
        gone = [member for member, value in was["names"].items() if member not in now["names"] and value in old]
        return [f"{name}={member}" for member in gone]
    if not np.can_cast(old.dtype, new.dtype, "same_kind"):
        return [name]
    new[...] = old
    return []
