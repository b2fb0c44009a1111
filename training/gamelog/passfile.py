"""Pass tables as CSV files, written by us and perhaps saved again by a spreadsheet."""

import csv
import re
from pathlib import Path
from typing import Any, TextIO

import numpy as np
import pandas as pd

from agent.decision.attributes import EXTENDED
from agent.files import WallpassError, replacing

MAX_TABLE_BYTES = 2**31  # about ten million passes
MAX_LINES_ABOVE_HEADER = 50
MAX_HEADER_BYTES = 2**16
SEPARATORS = ",;\t|"
TEXT_COLUMNS = ("game", "team")
NUMBER_COLUMNS = ("cycle", "passer", "receiver", *EXTENDED)
COLUMNS = ("game", "cycle", "team", "passer", "receiver", *EXTENDED, "success")
BY_LOWER_CASE = {name.lower(): name for name in COLUMNS}
TRUTH = {"1": True, "1.0": True, "true": True, "yes": True, "0": False, "0.0": False, "false": False, "no": False}
FORMULA_START = r"[=+\-@\t\r']"  # a spreadsheet would run such text, so it gets an apostrophe
MISSING = ["", "nan", "NaN", "NA", "N/A", "n/a", "#N/A", "null", "NULL"]
DECIMALS = 4


def write_passes(table: pd.DataFrame, path: Path) -> None:
    texts = {
        name: table[name].str.replace(f"^(?={FORMULA_START})", "'", regex=True)
        for name in TEXT_COLUMNS
        if name in table
    }
    with replacing(path) as draft:
        table.round(DECIMALS).assign(**texts, success=table["success"].astype(int)).to_csv(draft, index=False)


def read_passes(path: Path) -> pd.DataFrame:
    """Read the columns that a pass table may have. It must have `success`; without `game` it is one match."""
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise WallpassError(f"{path}: larger than the limit of {MAX_TABLE_BYTES >> 30} GB")
        with path.open(encoding="utf-8-sig") as file:
            header_line, separator, names = _find_header(path, file)
            labels = [name or f"unused {place}" for place, name in enumerate(names)]
            cells = pd.read_csv(
                file,
                sep=separator,
                header=None,
                dtype={label: str for label in labels if label not in NUMBER_COLUMNS},
                na_values={label: MISSING if label in NUMBER_COLUMNS else [""] for label in labels},
                keep_default_na=False,
                names=labels,
                skip_blank_lines=False,
                skipinitialspace=True,
                low_memory=False,
            )
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise WallpassError(f"{path}: not UTF-8 text: save it as CSV UTF-8") from error
    except (pd.errors.ParserError, csv.Error) as error:
        raise WallpassError(f"{path}: not a table, below its header: {error}".strip()) from error
    if not isinstance(cells.index, pd.RangeIndex):
        raise WallpassError(f"{path}: line {header_line + 1} has more cells than the header")
    cells = cells.set_axis(cells.index + header_line + 1)
    cells = cells[[name for name in COLUMNS if name in names]].dropna(how="all")
    table = pd.DataFrame({name: _column(path, name, cells[name], separator) for name in cells.columns})
    if "game" not in table:
        table.insert(0, "game", path.stem)
    return table.reset_index(drop=True)


def _find_header(path: Path, file: TextIO) -> tuple[int, str, list[str]]:
    """Read up to the header, and give its line's number, its separator and its names."""
    for number in range(1, MAX_LINES_ABOVE_HEADER + 1):
        line = file.readline(MAX_HEADER_BYTES)
        for separator in SEPARATORS:
            cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            names = [BY_LOWER_CASE.get(re.sub(r"[\W_]", "", cell.lower()), "") for cell in cells]
            if "success" in names and set(names) & set(EXTENDED):
                for name in filter(lambda name: names.count(name) > 1, COLUMNS):
                    raise WallpassError(f"{path}: line {number} has the column {name} twice")
                return number, separator, names
    raise WallpassError(f"{path}: not a pass table: no header names `success` and attributes such as `distAB`")


def _column(path: Path, name: str, cells: Any, separator: str) -> Any:
    if name in TEXT_COLUMNS:
        values = cells.fillna("").str.strip().str.replace(f"^'(?={FORMULA_START})", "", regex=True)
        wrong, wanted = (values == "") & (name == "game"), "the match's name"
    elif name == "success":
        values = cells.str.strip().str.lower().map(TRUTH)
        wrong, wanted = values.isna(), "1 or 0"
    else:
        if not pd.api.types.is_numeric_dtype(cells) and separator != ",":
            cells = cells.str.replace(",", ".")  # no attribute reaches a thousand, so this is a decimal comma
        values = pd.to_numeric(cells, errors="coerce")
        wrong, wanted = cells.notna() & ~np.isfinite(values), "a number"
    if wrong.any():
        line = wrong.idxmax()
        found = "empty" if pd.isna(cells[line]) else repr(str(cells[line])[:40])
        raise WallpassError(f"{path}: line {line}: {name} is {found}, but must be {wanted}")
    if name in NUMBER_COLUMNS:
        return values.astype(float if name in EXTENDED or (values % 1 != 0).any() else int)
    return values.astype(bool) if name == "success" else values
