"""Many people logging in at the same moment: python -m bench.traffic.logins URL NAME..."""

import sys
import time
from concurrent.futures import ThreadPoolExecutor

from bench.harness.visitor import PASSWORD, Visitor


def log_in(url: str, name: str) -> bool:
    visitor = Visitor(url, patience=120)
    while (page := visitor.get("/accounts/login/")).status == 503:
        time.sleep(int(page.headers["Retry-After"]))
    visitor.post("/accounts/login/", login=name, password=PASSWORD)
    return bool(visitor.cookie("sessionid"))


if __name__ == "__main__":
    url, *names = sys.argv[1:]
    with ThreadPoolExecutor(len(names)) as threads:
        print(sum(not done for done in threads.map(log_in, [url] * len(names), names)))
