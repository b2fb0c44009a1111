"""The policy's file: one entry for each cell, with its worth, and that of each move from it for each prospect."""

from pathlib import Path
from typing import Any

import numpy as np

from agent.decision.policy import CELLS, COLUMNS, LANES, MOVES, PRESSURE_LEVELS, PROSPECTS, Move, Policy
from agent.files import WallpassError, find_model, read_document, write_document

POLICY_VERSION = 1
GRID = (COLUMNS, LANES, PRESSURE_LEVELS)
MOVE_NAMES = [move.name.lower() for move in Move]
DECIMALS = 5


def save_policy(path: Path, policy: Policy, origin: dict[str, Any]) -> None:
    """`origin` says how the policy was made: its command, seed and data."""
    values = policy.values[:].round(DECIMALS).tolist()
    move_values = policy.move_values[:].round(DECIMALS).reshape(CELLS, PROSPECTS, MOVES).swapaxes(1, 2).tolist()
    cells = [
        {
            "column": column,
            "lane": lane,
            "space": level,
            "value": value,
            **dict(zip(MOVE_NAMES, moves, strict=True)),
        }
        for (column, lane, level), value, moves in zip(np.ndindex(GRID), values, move_values, strict=True)
    ]
    write_document(path, "policy", POLICY_VERSION, {**origin, "cells": cells})


def load_policy(name_or_path: str | Path) -> Policy:
    """A shipped policy by its name, or a policy file."""
    path = find_model(str(name_or_path), "policy")
    document = read_document(path, "policy", POLICY_VERSION)
    try:
        cells = document["cells"]
        if [(cell["column"], cell["lane"], cell["space"]) for cell in cells] != list(np.ndindex(GRID)):
            raise ValueError("it must list, in order, {} columns of {} lanes of {} levels of space".format(*GRID))
        if any(len(cell[move]) != PROSPECTS for cell in cells for move in MOVE_NAMES):
            raise ValueError(f"each move must have {PROSPECTS} values")
        values = np.array([float(cell["value"]) for cell in cells])
        move_values = np.array([[list(map(float, cell[move])) for move in MOVE_NAMES] for cell in cells])
        if not (np.isfinite(values).all() and np.isfinite(move_values).all()):
            raise ValueError("every value must be a finite number")
    except KeyError as error:
        raise WallpassError(f"{path}: damaged policy: it lacks {error}") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise WallpassError(f"{path}: damaged policy: {error}") from error
    return Policy.new(values=values, move_values=move_values.swapaxes(1, 2).ravel())
