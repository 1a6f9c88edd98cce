"""Calls a function-style file.

Each language has a folder, listed in `HARNESS_FOLDERS` of `model/source.py`. Its `adapter.py` runs
in the judge: it finds the function, and adds the folder's other files to the solution. Those run in
the solution's own process.

They all read the same request. Its first line is a JSON list:

    layout     "json", or the text that a script would print: "words" or "lines"
    owner      the class that has the method, or ""
    name       the function or method; "" where the case lists a class's operations
    in_place   the index of the argument that holds the answer afterwards, or -1
    has_cycle  whether the second argument is not passed, but says where the list's tail leads
    is_node    whether the result must be a node or a list of nodes, for Java and C++
    declared   by method: [the result's type, each parameter's type], for Python and JavaScript

Each further line is one argument, as JSON. The answer goes to standard output, and whatever the
solution prints goes to standard error.

The folder `doctests/` is chosen by the case and not by the language, and has a request of its own.
"""
