"""Reports on a class's hand-ins: the grades, the feedback pages and the sources."""
