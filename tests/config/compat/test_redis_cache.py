import pytest
import redis

from config.compat.redis_cache import RedisCache
from deploy.stack import services
from tests.processes.people import needs_services


@pytest.mark.processes
@needs_services
def test_every_cache_of_a_process_uses_one_connection(tmp_path):
    server = services.redis(tmp_path)
    server.start()
    try:
        url = f"redis://127.0.0.1:{server.port}/0"
        caches = [RedisCache(url, {"OPTIONS": {}}) for _context in range(5)]
        caches[0].set("count", 0)
        assert [each.incr("count") for each in caches] == [1, 2, 3, 4, 5]
        with redis.Redis.from_url(url) as observer:
            assert observer.info()["total_connections_received"] == 2
    finally:
        server.stop()
