"""All that a team plays with, loaded once before its players start."""

from dataclasses import dataclass, field
from pathlib import Path

from agent.custom import install
from agent.decision.behaviours import BEHAVIOURS, PROPOSERS, Behaviour, Proposer
from agent.decision.formation import Formation, load_formation
from agent.decision.policy import Policy
from agent.decision.policy_file import load_policy
from agent.decision.tree import PassTree, load_tree
from agent.decision.weights import Weights, load_weights

DEFAULT_TREE = "extended"


@dataclass(frozen=True)
class Tactics:
    tree: PassTree
    policy: Policy
    weights: Weights
    formation: Formation = field(default_factory=load_formation)
    behaviours: dict[int, Behaviour] = field(default_factory=BEHAVIOURS.copy)
    proposers: dict[str, Proposer] = field(default_factory=PROPOSERS.copy)
    settings: dict[str, str] = field(default_factory=dict)  # the arguments of load_tactics
    own: dict[str, str] = field(default_factory=dict)  # what a user's file brought, such as "action lob"


def load_tactics(
    tree: str = "default", policy: str = "default", weights: str | None = None, behaviours: str | None = None
) -> Tactics:
    """`tree` and `policy` are names of shipped models or paths; `weights` and `behaviours` are paths."""
    settings = {"tree": tree, "policy": policy, "weights": weights, "behaviours": behaviours}
    tactics = Tactics(
        load_tree(DEFAULT_TREE if tree == "default" else tree),
        load_policy(policy),
        load_weights(Path(weights)) if weights else Weights.new(),
        settings={name: value for name, value in settings.items() if value},
    )
    if behaviours:
        install(Path(behaviours), tactics.behaviours, tactics.proposers, tactics.own)
    return tactics
