"""Users' tables, with named or unnamed columns of numbers or categories, as one array of floats."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from training.trees.binning import MAX_BINS


def _as_table(data: Any) -> np.ndarray | pd.DataFrame:
    """An array if the data are unnamed numbers, else a DataFrame."""
    if isinstance(data, pd.DataFrame):
        return data
    array = np.asarray(data)
    if array.ndim != 2:
        raise ValueError(f"expected a table of rows and columns, not an array of shape {array.shape}")
    return array if array.dtype.kind in "fiub" else pd.DataFrame(data)


@dataclass(frozen=True)
class Columns:
    """What a classifier learned about its input's columns."""

    names: tuple[str, ...]
    named: bool  # if so, a DataFrame's columns are found by name
    categories: dict[int, pd.Index]  # by column; each value stands for its place here

    @classmethod
    def of(cls, data: Any, labels: np.ndarray) -> Self:
        """Categories are ordered by their mean label, so that neighbours are the ones worth joining."""
        table = _as_table(data)
        if len(table) != len(labels) or not table.size:
            raise ValueError(f"need some rows and a label for each: got {table.shape} and {len(labels)} labels")
        names, named, categories = tuple(f"x{column}" for column in range(table.shape[1])), False, {}
        if isinstance(table, pd.DataFrame):
            if named := table.columns.is_unique and all(isinstance(name, str) for name in table.columns):
                names = tuple(table.columns)
            for column, dtype in enumerate(table.infer_objects().dtypes):
                if not pd.api.types.is_numeric_dtype(dtype):
                    means = pd.Series(labels).groupby(table.iloc[:, column].to_numpy(), sort=False).mean()
                    if len(means) > MAX_BINS:
                        raise ValueError(f"{names[column]} has {len(means)} categories; the limit is {MAX_BINS}")
                    categories[column] = means.sort_values(kind="stable").index
        return cls(names, named, categories)

    @property
    def widths(self) -> list[int]:
        """The bins that each column's categories need."""
        return [max(2, len(self.categories.get(column, ()))) for column in range(len(self.names))]

    def encode(self, data: Any) -> np.ndarray:
        """Missing values, and categories that training never met, become NaN."""
        table = _as_table(data)
        if self.named and isinstance(data, pd.DataFrame) and tuple(data.columns.tolist()) != self.names:
            if absent := [name for name in self.names if name not in data]:
                raise ValueError(f"the table lacks the columns {', '.join(absent)}")
            table = data[list(self.names)]
        if table.shape[1] != len(self.names):
            raise ValueError(f"expected {len(self.names)} columns, not {table.shape[1]}")
        if self.categories:
            table = pd.DataFrame(table).copy(deep=False)
            for column, values in self.categories.items():
                places = values.get_indexer(pd.Index(table.iloc[:, column]))
                table.isetitem(column, np.where(places < 0, np.nan, places))
        return table.to_numpy(float) if isinstance(table, pd.DataFrame) else table.astype(float, copy=False)
