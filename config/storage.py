from collections.abc import Iterable
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed and compressed files once they are collected, and the plain ones until then."""

    support_js_module_import_aggregation = True

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name

    def compress_files(self, names: Iterable[str]) -> Any:
        # The admin's files would take most of a first start, and pages ask only for hashed names.
        wanted = set(self.hashed_files.values())
        return super().compress_files(
            [name for name in names if name in wanted and not name.startswith("admin/")]
        )
