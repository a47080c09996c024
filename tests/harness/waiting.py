import time


def wait_until(predicate, timeout=20):
    """Poll until the predicate gives something true, and return that."""
    started = time.monotonic()
    while not (result := predicate()):
        if (waited := time.monotonic() - started) > timeout:
            raise TimeoutError(f"{predicate} was still {result!r} after {timeout} s")
        time.sleep(min(0.02 + waited / 20, 0.1))  # Asking often would slow a busy machine further.
    return result
