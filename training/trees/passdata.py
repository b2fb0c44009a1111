"""A pass table as the trees take it."""

from collections.abc import Sequence

import pandas as pd

from agent.decision.attributes import ATTRIBUTE_SETS
from agent.files import WallpassError


def usable_sets(tables: Sequence[pd.DataFrame], wanted: str | None) -> list[str]:
    """The wanted attribute set, or without one all that the tables hold, smallest first."""
    if any(table.empty for table in tables):
        raise WallpassError("there are no passes in these inputs")
    absent = {
        name: [column for column in ATTRIBUTE_SETS[name] if any(column not in table for table in tables)]
        for name in ([wanted] if wanted else ATTRIBUTE_SETS)
    }
    if all(absent.values()):
        name, columns = next(iter(absent.items()))
        raise WallpassError(f"the pass table lacks columns of the {name} attributes: {', '.join(columns)}")
    return [name for name, columns in absent.items() if not columns]
