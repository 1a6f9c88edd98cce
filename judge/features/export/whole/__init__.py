"""Makes a whole program of a function-style file, for a judge that only runs scripts.

Each language has a starting file here. It reads a case as it is stored, turns that into a request,
and gives the request to the language's usual harness. They all have these parts:

    "HEADER"                    stands for the first line of the request
    rest()                      returns the lines of a JSON case; `reading.py` replaces its call
    read(rows, columns, kinds)  returns the next words as one JSON value. A size of -1 means no
                                list at that level. `kinds` has `s` for each column of strings
    number(text)                returns a whole number, to be used in a size
"""
