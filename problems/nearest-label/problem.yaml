format: 1
title: Nearest Label
tags: [bfs, trees]
level: medium
limits: {time: 1s, memory: 256MB}
reference: bfs.py
expect: {iddfs_doubling.py: WA, plain_dfs.py: WA}
input:
  lines: [n target, labels, parents]
  size: n
  fields:
    n: {type: int, min: 1, max: 1000}
    target: {type: string, length: {min: 1, max: 8}, alphabet: A-Z, often_in: labels}
    labels: {type: list, length: n, of: {type: string, length: {min: 1, max: 8}, alphabet: A-Z}}
    parents: {type: tree, nodes: n, form: parents}
generate:
  - {name: smallest}
  - name: many-matches
    shape: largest
    count: 3
    set: {target: {pick: last}, labels: {length: 2, alphabet: A-L}}
  - {name: star, set: {target: {pick: last}}}
  - {name: broom, set: {target: {pick: last}}}
  - {name: path-absent, shape: path, set: {target: NOTFOUND}}
