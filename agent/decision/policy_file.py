"""The policy's file: one entry for each state, with the worth of the state and of each move from it."""

from pathlib import Path
from typing import Any

import numpy as np

from agent.decision.policy import COLUMNS, LANES, PRESSURE_LEVELS, Move, Policy
from agent.files import WallpassError, find_model, read_document, write_document

POLICY_VERSION = 1
GRID = (COLUMNS, LANES, PRESSURE_LEVELS)
WORTH_FIELDS = ("value", *(move.name.lower() for move in Move))
DECIMALS = 5


def save_policy(path: Path, policy: Policy, origin: dict[str, Any]) -> None:
    """`origin` says how the policy was made: its command, seed and data."""
    worths = np.column_stack([policy.values[:], policy.move_values[:].reshape(-1, len(Move))]).round(DECIMALS)
    states = [
        {"column": column, "lane": lane, "space": level, **dict(zip(WORTH_FIELDS, worth, strict=True))}
        for (column, lane, level), worth in zip(np.ndindex(GRID), worths.tolist(), strict=True)
    ]
    write_document(path, "policy", POLICY_VERSION, {**origin, "states": states})


def load_policy(name_or_path: str | Path) -> Policy:
    """A shipped policy by its name, or a policy file."""
    path = find_model(str(name_or_path), "policy")
    document = read_document(path, "policy", POLICY_VERSION)
    try:
        states = document["states"]
        if [(state["column"], state["lane"], state["space"]) for state in states] != list(np.ndindex(GRID)):
            raise ValueError("it must list, in order, {} columns of {} lanes of {} levels of space".format(*GRID))
        worths = np.array([[float(state[field]) for field in WORTH_FIELDS] for state in states])
        if not np.isfinite(worths).all():
            raise ValueError("every value must be a finite number")
    except KeyError as error:
        raise WallpassError(f"{path}: damaged policy: it lacks {error}") from error
    except (TypeError, ValueError, OverflowError) as error:
        raise WallpassError(f"{path}: damaged policy: {error}") from error
    return Policy.new(values=worths[:, 0], move_values=worths[:, 1:].ravel())
