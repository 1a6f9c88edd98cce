format: 1
title: Breadth-First Order
tags: [bfs, queue, trees]
level: easy
limits: {time: 1s, memory: 256MB}
reference: deque.py
expect: {recursion_per_node.py: RE}
input:
  lines: [n, labels, parents]
  size: n
  fields:
    n: {type: int, min: 1, max: 200000}
    labels: {type: list, length: n, of: {type: string, length: {min: 1, max: 8}, alphabet: A-Z}}
    parents: {type: tree, nodes: n, form: parents}
generate:
  - {name: smallest}
  - {name: random, count: 2, set: {n: {min: 100, max: 300}}}
  - {name: shallow-but-too-many-calls, shape: binary, set: {n: 5000, labels: {length: 2}}}
  - {name: longest-path, shape: path, set: {labels: {length: 1}}, on_demand: true}
  # The bushy trees stop short of the bound. On a star of 200,000 nodes list_pop_front.py comes so
  # near the time limit that its verdict would depend on the machine.
  - {name: wide-random, set: {n: 30000}, on_demand: true}
  - {name: wide-star, shape: star, set: {n: 30000}, on_demand: true}
