"""All that touches another library's private names.

Each use says why it is needed. tests/config/compat/ fails when a name changes, and pyproject.toml caps each
of these libraries at the last version that was tested.
"""
