format: 1
title: Perfect Crime
source: https://school.programmers.co.kr/learn/courses/30/lessons/389480
tags: [dp, knapsack]
level: level 2
limits: {time: 1s, memory: 256MB}
reference: dp_table.py
expect: {dfs_naive.py: TLE, greedy.py: WA}
function: solution(info, n, m)
groups:
  - {name: b-is-1, points: 15, cases: [unit-*]}
  - {name: k-up-to-20, points: 40, cases: [few-*]}
  - {name: the-rest, points: 45}
input:
  lines: [k n m, info]
  size: k
  fields:
    k: {type: int, min: 1, max: 40}
    n: {type: int, min: 1, max: 120}
    m: {type: int, min: 1, max: 120}
    info:
      type: matrix
      rows: k
      columns:
        a: {min: 1, max: 3}
        b: {min: 1, max: 3}
generate:
  - {name: few-tight, count: 2, set: {k: 20, n: {min: 14, max: 24}, m: {min: 14, max: 24}}}
  - {name: few-nothing-to-prune, shape: largest, set: {k: 20}}
  - {name: unit-forty-items, count: 2, set: {k: 40, n: 120, m: {min: 15, max: 35}, info.b: 1}}
  - {name: unit-smallest, shape: smallest}
  - {name: wide-all-max, shape: all-max}
  - {name: wide-largest, shape: largest}
  - {name: wide-tight, count: 3, set: {k: 40, n: {min: 35, max: 60}, m: {min: 35, max: 50}}}
