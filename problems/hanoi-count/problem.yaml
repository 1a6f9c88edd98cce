format: 1
title: "Tower of Hanoi: Count the Moves"
tags: [recursion, dp, math]
level: easy
limits: {time: 1s, memory: 256MB}
reference: closed_form.py
expect: {counting_recursion.py: TLE}
input:
  size: n
  fields:
    n: {type: int, min: 1, max: 100}
generate:
  - {name: smallest}
  - {name: random, set: {n: {min: 70, max: 99}}}
  - {name: largest}
