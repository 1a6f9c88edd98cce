format: 1
title: Iterative Deepening, Traced
tags: [dfs, trees, simulation]
level: medium
limits: {time: 1s, memory: 256MB}
reference: explicit_stack.py
input:
  lines: [n mode target, labels, parents]
  size: n
  fields:
    n: {type: int, min: 1, max: 300}
    mode: {type: choice, options: [step, double]}
    target: {type: string, length: {min: 1, max: 8}, alphabet: A-Z, often_in: labels}
    labels: {type: list, length: n, of: {type: string, length: {min: 1, max: 8}, alphabet: A-Z}}
    parents: {type: tree, nodes: n, form: parents}
generate:
  - {name: smallest}
  - {name: random-step, shape: largest, set: {mode: step, target: {pick: last}, labels: {length: 3}}}
  - {name: random-double, shape: largest, set: {mode: double, target: {pick: last}}}
  - {name: random-absent, shape: largest, set: {mode: double, target: NOTFOUND}}
  - {name: star, set: {mode: step, target: NOTFOUND}}
  - {name: path-double, shape: path, set: {mode: double, target: {pick: last}}}
  - {name: path-step, shape: path, set: {mode: step, target: NOTFOUND, labels: {length: 1}}}
  - name: longest-answer
    shape: path
    set: {mode: step, target: NOTFOUND, labels: {length: 8}}
    on_demand: true
