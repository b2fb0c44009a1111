"""All that happens off the pitch."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from training.trees.classifier import CARTClassifier, CHAIDClassifier, CLSClassifier, ID3Classifier

__all__ = ["CARTClassifier", "CHAIDClassifier", "CLSClassifier", "ID3Classifier"]


def __getattr__(name: str) -> Any:
    """The classifiers load compiled code, so they are imported only when asked for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from training.trees import classifier

    return getattr(classifier, name)
