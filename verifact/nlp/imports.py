"""Keep torch out of processes that run no model."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from importlib.abc import MetaPathFinder

_is_refused = ContextVar("is_refused", default=False)


class _Refusal(MetaPathFinder):
    def find_spec(self, fullname: str, *_: object, **__: object) -> None:
        if fullname == "torch" and _is_refused.get():
            raise ModuleNotFoundError("torch is not wanted here.", name=fullname)


_REFUSAL = _Refusal()


@contextmanager
def without_torch() -> Iterator[None]:
    """For a library that imports torch merely because it is installed, as spaCy does.

    Only this thread is refused, since another may be loading a model.
    """
    # It is never removed: that could make another thread's import skip a finder.
    if _REFUSAL not in sys.meta_path:
        sys.meta_path.insert(0, _REFUSAL)
    token = _is_refused.set(True)
    try:
        yield
    finally:
        _is_refused.reset(token)
