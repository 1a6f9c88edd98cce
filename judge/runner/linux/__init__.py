"""The Linux watcher: a slim supervisor process, Landlock, seccomp and a warm Python."""
