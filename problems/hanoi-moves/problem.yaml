format: 1
title: "Tower of Hanoi: List the Moves"
tags: [recursion, stack]
level: medium
limits: {time: 3s, memory: 256MB, output: 32MB}
check: {program: checker.py}
reference: memoized_strings.py
input:
  size: n
  fields:
    n: {type: int, min: 1, max: 20}
generate:
  - {name: smallest}
  - {name: nine-disks, set: {n: 9}}
  - {name: largest, on_demand: true}
