import subprocess
import sys

import pytest

from deploy.stack.sites import ROOT

UNDER_A_LIMIT = """
import resource
from config.server import open_files
resource.setrlimit(resource.RLIMIT_NOFILE, (256, {hard}))
open_files.allow_many()
print(resource.getrlimit(resource.RLIMIT_NOFILE)[0])
"""


@pytest.mark.parametrize(("hard", "warned"), [(256, True), (4096, False)])
def test_the_limit_is_raised_as_far_as_it_goes_and_too_few_files_are_warned_of(hard, warned):
    ran = subprocess.run(
        [sys.executable, "-c", UNDER_A_LIMIT.format(hard=hard)], cwd=ROOT, capture_output=True, text=True
    )
    assert (int(ran.stdout), "only 256 files" in ran.stderr) == (hard, warned)
