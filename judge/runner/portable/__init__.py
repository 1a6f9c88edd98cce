"""The watcher for macOS, Windows and old kernels: cold starts, sampled with psutil, unconfined."""
