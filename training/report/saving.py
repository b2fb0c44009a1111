"""Saving a matplotlib figure in the format that its file's name asks for."""

from pathlib import Path
from typing import TYPE_CHECKING

from agent.files import replacing

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PICTURE_ENDINGS = (".png", ".svg", ".pdf")


def save_picture(figure: "Figure", path: Path) -> None:
    with replacing(path) as draft:
        figure.savefig(draft, format=path.suffix[1:].lower())
