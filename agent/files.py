"""Users' files: one error type, atomic writing, and JSON documents that carry a format version."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

SHIPPED_MODELS = Path(__file__).parent / "models"
MAX_DOCUMENT_BYTES = 64 * 2**20


class WallpassError(Exception):
    """Something that the user can put right. The command line prints it without a traceback."""


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path to write to, which replaces `path` only if the block succeeds."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.replace(path)
    except OSError as error:
        raise WallpassError(f"{path}: cannot write: {error.strerror or error}") from error
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def write_document(path: Path, kind: str, version: int, content: dict[str, Any]) -> None:
    text = json.dumps({"format": f"wallpass-{kind}", "version": version, **content}, indent=1, allow_nan=False)
    with replacing(path) as draft:
        draft.write_text(text + "\n", encoding="utf-8")


def read_document(path: Path, kind: str, newest_version: int) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_DOCUMENT_BYTES:
            raise WallpassError(f"{path}: larger than the limit of {MAX_DOCUMENT_BYTES >> 20} MB")
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise WallpassError(f"{path}: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise WallpassError(f"{path}: not valid JSON: {error}") from error
    if not isinstance(document, dict) or document.get("format") != f"wallpass-{kind}":
        raise WallpassError(f'{path}: not a {kind} file: it lacks "format": "wallpass-{kind}"')
    if document.get("version") not in range(1, newest_version + 1):
        raise WallpassError(
            f"{path}: format version {document.get('version')}, but this Wallpass reads up to {newest_version}"
        )
    return document


def find_model(name: str, kind: str) -> Path:
    """The shipped model of this name, or else the name taken as a path."""
    shipped = {path.stem.removeprefix(f"{kind}-"): path for path in SHIPPED_MODELS.glob(f"{kind}-*.json")}
    if name not in shipped and not Path(name).exists():
        raise WallpassError(f"{name}: no such file, and no shipped {kind} ({', '.join(sorted(shipped))})")
    return shipped.get(name, Path(name))
