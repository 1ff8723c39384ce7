import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from deploy.stack.sites import ROOT
from tests.site.test_layout import LAYERS, SOURCES

REQUIREMENTS = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
DECLARED = {re.match(r"[\w-]+", each)[0]: each for each in REQUIREMENTS}
WITH_PRIVATE_NAMES = ["autobahn", "celery", "daphne", "kombu", "twisted"]


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module.partition(".")[0]


def test_every_package_that_the_site_imports_is_declared():
    imported = {name for path in SOURCES for name in imported_by(path)} - {*LAYERS, *sys.stdlib_module_names}
    providers = {
        module: {name.lower().replace("_", "-") for name in names}
        for module, names in packages_distributions().items()
    }
    assert "django" in imported
    assert [module for module in imported if not providers[module] & DECLARED.keys()] == []


def test_each_has_a_lowest_version_and_those_whose_private_names_we_use_a_highest():
    assert [each for each in REQUIREMENTS if ">=" not in each] == []
    assert [name for name in WITH_PRIVATE_NAMES if "<" not in DECLARED[name]] == []
