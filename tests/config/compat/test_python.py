import resource
import threading

from config.compat.python import start_threads_in_one_chunk


def descend(levels):
    return levels and descend(levels - 1)


def page_faults_of_deep_calls():
    thread = threading.Thread(target=lambda: [descend(500) for _time in range(500)])
    before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
    thread.start()
    thread.join()
    return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before


def test_a_thread_that_calls_deeply_again_and_again_asks_for_no_fresh_memory(monkeypatch):
    monkeypatch.setattr(threading.Thread, "run", threading.Thread.run)
    start_threads_in_one_chunk()
    assert page_faults_of_deep_calls() < 500
