format: 1
title: Addition Chain
tags: [backtracking, dfs]
level: hard
# Far more time than iddfs.py needs, so that bfs_whole_chains.py runs out of memory first.
limits: {time: 5s, memory: 128MB}
reference: iddfs.py
expect: {bfs_whole_chains.py: MLE}
input:
  size: n
  fields:
    n: {type: int, min: 1, max: 200}
generate:
  - {name: one-step, set: {n: 2}}
  - {name: power-tree-misleads, set: {n: 77}}
  - {name: largest}
