format: 1
title: Guess the Number
tags: [binary search, interactive]
level: easy
limits: {time: 1s, memory: 256MB}
check: {interactor: interactor.py}
expect: {linear_search.py: WA, no_flush.py: TLE}
input:
  lines: [n secret]
  size: n
  fields:
    n: {type: int, min: 1, max: 1e9}
    secret: {type: int, min: 1, max: n}
