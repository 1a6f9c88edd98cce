# Refactory's questions as function problems. The inputs are model-written, from each question's
# text and tests. `fields` and `require` go under `input:`.

question_1:
  function: search(x, seq)
  fields:
    x: {min: -100, max: 100}
    seq: {type: list, length: {min: 0, max: 20}, min: -100, max: 100, sorted: true}

# A problem has one function, so the wrapper calls the one that the case names.
question_2:
  function: call(name, key, birthdays)
  wrapper: |
    call = lambda name, key, rows: globals()[name](key, tuple(map(tuple, rows)))
  fields:
    name: {type: choice, options: [unique_day, unique_month, contains_unique_day]}
    key: {type: string, pattern: "May|June|July|1[4-7]"}
    n: {min: 1, max: 8}
    birthdays:
      type: matrix
      rows: n
      distinct: true
      columns:
        month: {type: choice, options: [May, June, July]}
        day: {type: string, pattern: "1[4-7]"}
  require: ['key.isdigit() == (name == "unique_day")']

question_3:
  function: remove_extras(lst)
  fields:
    lst: {type: list, length: {min: 0, max: 20}, min: 0, max: 9}

question_4:
  function: sort_age(lst)
  fields:
    n: {min: 0, max: 10}
    lst:
      type: matrix
      rows: n
      columns:
        gender: {type: choice, options: [F, M]}
        age: {min: 1, max: 99}
  require: ["len({age for _, age in lst}) == len(lst)"]

question_5:
  function: top_k(lst, k)
  fields:
    n: {min: 1, max: 20}
    lst: {type: list, length: n, min: -20, max: 20}
    k: {min: 0, max: n}
