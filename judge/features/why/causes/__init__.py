"""Known kinds of mistake. A cause is named only where a run has shown it."""
