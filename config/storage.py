from collections.abc import Iterable
from functools import cache
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed files once they are collected, and the plain ones until then."""

    support_js_module_import_aggregation = True
    # One for each level of the scripts' imports.
    max_post_process_passes = 10

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._hashed_url = cache(super().url)

    def url(self, name: str) -> str:
        # A page asks for a dozen, and each is parsed and quoted again.
        return str(self._hashed_url(name) if self.hashed_files else super().url(name))

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name

    def compress_files(self, names: Iterable[str]) -> Any:
        # The admin's files would take most of a first start, and pages ask only for hashed names.
        wanted = set(self.hashed_files.values())
        return super().compress_files(
            [name for name in names if name in wanted and not name.startswith("admin/")]
        )
