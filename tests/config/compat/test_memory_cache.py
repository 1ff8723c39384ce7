from config.compat.memory_cache import TIDY_SECONDS, MemoryCache


def test_what_has_expired_is_let_go_though_nobody_asks_for_it_again(clock):
    cache = MemoryCache("tidied", {})
    for key, seconds in {"expired": -1, "current": 3600, "lasting": None}.items():
        cache.set(key, True, seconds)
    assert len(cache._cache) == 3
    clock.advance(TIDY_SECONDS)
    cache.set("new", True)
    assert set(cache._cache) == set(map(cache.make_key, ["current", "lasting", "new"]))
