# What each of Refactory's questions adds to `reference:` and `given:`. The inputs are model-written,
# from each question's text and tests. Without `input:`, a search goes by the tests alone.

question_1:
  input:
    fields:
      x: {min: -100, max: 100}
      seq: {type: list, length: {min: 0, max: 20}, min: -100, max: 100, sorted: true}

question_2: {}

question_3:
  input:
    fields:
      lst: {type: list, length: {min: 0, max: 20}, min: 0, max: 9}

question_4:
  # The text does not forbid them, but the course marks nearly all that use them wrong.
  rules: {forbid: [sort, sorted]}

question_5:
  rules: {forbid: [sort, sorted]}
  input:
    fields:
      n: {min: 1, max: 20}
      lst: {type: list, length: n, min: -20, max: 20}
      k: {min: 0, max: n}
