# QuixBugs' programs that have JSON tests, as function problems. The inputs are model-written, from
# each docstring and its tests, and are small enough for the correct program.
#
# `fields` and `require` go under `input:`. The other keys that problem.yaml lacks:
#   wrapper       is added to each program, for a generator or an argument that `input:` cannot hold
#   as_text       a test's arguments are passed as JSON text, which the wrapper reads
#   longest_test  a test of more characters takes the correct program too long, and is left out
#   checker       the text of a checker program

bitcount:
  function: bitcount(n)
  fields:
    n: {min: 0, max: 100000}

bucketsort:
  function: bucketsort(arr, k)
  fields:
    arr: {type: list, length: {min: 0, max: 30}, min: 0, max: 29}
    k: {min: 1, max: 40}
  require: ["all(x < k for x in arr)"]

find_first_in_sorted:
  function: find_first_in_sorted(arr, x)
  fields: &sorted-list-and-value
    arr: {type: list, length: {min: 0, max: 30}, min: -200, max: 200, sorted: true}
    x: {min: -200, max: 200, often_in: arr}

find_in_sorted:
  function: find_in_sorted(arr, x)
  fields: *sorted-list-and-value
  checker: |
    import json, sys
    arr, x = map(json.loads, open(sys.argv[1]))
    right = [str(at) for at, item in enumerate(arr) if item == x] or ["-1"]
    sys.exit(42 if sys.stdin.read().strip() in right else 43)

flatten:
  function: call(text)
  as_text: true
  wrapper: |
    call = lambda text: list(flatten(__import__("json").loads(text)))
  fields:
    text:
      type: string
      pattern: '\[((\d|\[((\d|\[(\d, ){0,2}\d\]|\[\]), ){0,2}\d\]|\[\]), ){0,3}(\d|\[\d\]|\[\])\]|\[\]'

gcd:
  function: gcd(a, b)
  fields:
    a: {min: 0, max: 10000000}
    b: {min: 0, max: 10000000}

get_factors:
  function: get_factors(n)
  fields:
    n: {min: 1, max: 10000}

hanoi:
  function: hanoi(height, start, end)
  fields:
    height: {min: 0, max: 6}
    start: {min: 1, max: 3}
    end: {min: 1, max: 3, not: start}

is_valid_parenthesization:
  function: is_valid_parenthesization(parens)
  fields:
    parens: {type: string, length: {min: 0, max: 20}, alphabet: "()"}

kheapsort:
  function: call(arr, k)
  wrapper: |
    call = lambda *given: list(kheapsort(*given))
  fields:
    arr: {type: list, length: {min: 0, max: 10}, min: -50, max: 50, distinct: true}
    k: {min: 0, max: 10}
  require: ["all(abs(sorted(arr).index(x) - at) <= k for at, x in enumerate(arr))"]

knapsack:
  function: knapsack(capacity, items)
  longest_test: 400
  fields:
    capacity: {min: 0, max: 100}
    n: {min: 0, max: 10}
    items:
      type: matrix
      rows: n
      columns:
        weight: {min: 1, max: 60}
        value: {min: 1, max: 100}

kth:
  function: kth(arr, k)
  fields:
    n: {min: 1, max: 30}
    arr: {type: list, length: n, min: -400, max: 400}
    k: {min: 0, max: n - 1}

lcs_length:
  function: lcs_length(s, t)
  fields:
    s: {type: string, length: {min: 0, max: 15}}
    t: {type: string, length: {min: 0, max: 15}}

levenshtein:
  function: levenshtein(source, target)
  longest_test: 35
  fields:
    source: {type: string, length: {min: 0, max: 6}}
    target: {type: string, length: {min: 0, max: 6}}

lis:
  function: lis(arr)
  fields:
    arr: {type: list, length: {min: 0, max: 30}, min: -50, max: 50, distinct: true}

longest_common_subsequence:
  function: longest_common_subsequence(a, b)
  fields:
    a: {type: string, length: {min: 0, max: 7}}
    b: {type: string, length: {min: 0, max: 7}}

max_sublist_sum:
  function: max_sublist_sum(arr)
  fields:
    arr: {type: list, length: {min: 0, max: 30}, min: -50, max: 50}

mergesort:
  function: mergesort(arr)
  fields: &any-list
    arr: {type: list, length: {min: 0, max: 30}, min: -100, max: 100}

next_palindrome:
  function: next_palindrome(digit_list)
  fields:
    digit_list: {type: list, length: {min: 1, max: 8}, min: 0, max: 9}
  require: ["digit_list == digit_list[::-1] and digit_list[0] > 0"]

next_permutation:
  function: next_permutation(perm)
  fields:
    perm: {type: list, length: {min: 2, max: 10}, min: 0, max: 20, distinct: true}
  require: ["perm != sorted(perm, reverse=True)"]

pascal:
  function: pascal(n)
  fields:
    n: {min: 1, max: 20}

possible_change:
  function: possible_change(coins, total)
  fields:
    coins: {type: list, length: {min: 0, max: 5}, min: 1, max: 30, distinct: true}
    total: {min: -10, max: 40}

powerset:
  function: powerset(arr)
  check: {order: any-depth}
  fields:
    arr:
      type: list
      length: {min: 0, max: 6}
      distinct: true
      of: {type: string, length: {min: 1, max: 2}}

quicksort:
  function: quicksort(arr)
  fields: *any-list

rpn_eval:
  function: call(text)
  as_text: true
  check: {tolerance: 1.0e-9}
  wrapper: |
    call = lambda text: rpn_eval(__import__("json").loads(text))
  fields:
    text:
      type: string
      pattern: '\[[1-9]\.0(, [1-9]\.0, "[-+*/]"|, [1-9]\.0, [1-9]\.0, "[+*/]", "[-+*/]"){0,4}\]'

shunting_yard:
  function: call(text)
  as_text: true
  wrapper: |
    call = lambda text: shunting_yard(__import__("json").loads(text))
  fields:
    text: {type: string, pattern: '\[([1-9](, "[-+*/]", [1-9]){0,6})?\]'}

sieve:
  function: sieve(max)
  fields:
    max: {min: 1, max: 200}

sqrt:
  function: sqrt(x, epsilon)
  fields:
    x: {min: 1, max: 1000}
    epsilon: {type: decimal, min: 0.01, max: 0.5, places: 2}
  checker: |
    import json, sys
    x, epsilon = map(json.loads, open(sys.argv[1]))
    root = json.loads(sys.stdin.read())
    sys.exit(42 if type(root) in (int, float) and abs(root - x**0.5) <= epsilon else 43)

subsequences:
  function: subsequences(a, b, k)
  fields:
    a: {min: -3, max: 5}
    b: {min: -3, max: 8}
    k: {min: 0, max: 6}

to_base:
  function: to_base(num, b)
  fields:
    num: {min: 1, max: 100000}
    b: {min: 2, max: 36}

wrap:
  function: wrap(text, cols)
  fields:
    text: {type: string, length: {min: 1, max: 60}, pattern: "[a-e]{1,4}( [a-e]{1,4}){0,10}"}
    cols: {min: 5, max: 80}
