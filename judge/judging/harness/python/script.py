"""Runs the problem's given code and then a script, as if both were one file."""

import builtins
import os
import sys


def main(path: str, _: object) -> None:
    module = type(sys)("__main__")
    vars(module).update(__file__=path, __builtins__=builtins)
    sys.modules["__main__"], sys.argv[0] = module, path
    try:
        for file in os.path.join(os.path.dirname(__file__), "judge_given.py"), path:
            with open(file, "rb") as source:
                code = compile(source.read(), file, "exec", dont_inherit=True)
            exec(code, vars(module))
    except Exception as error:
        frames = error.__traceback__ and error.__traceback__.tb_next
        sys.stdout.flush()
        sys.excepthook(type(error), error.with_traceback(frames), frames)
        sys.exit(1)
