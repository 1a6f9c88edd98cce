"""One solution on cases: run, check, decide the verdict, explain it."""
