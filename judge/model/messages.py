"""The English text of every result's message and hint.

The text of a kind is its id in the catalogue. Its arguments are filled in by `str.format`.
"""

from enum import Enum
from typing import Any

from judge.model.wording import Message


class Kind(Enum):
    def __call__(self, **arguments: Any) -> Message:
        return Message.of(self.value, arguments)


class Reason(Kind):
    """What happened."""

    CPU_LIMIT = "used more than {limit} of CPU time"
    WALL_LIMIT = "had not ended after {limit}"
    MEMORY_LIMIT = "needed more than {limit} of memory"
    OUTPUT_LIMIT = "printed more than {limit}"
    PROCESS_LIMIT = "started more than {processes} processes or {threads} threads"
    SCRATCH_LIMIT = "wrote more files than its scratch folder holds"
    EXIT_STATUS = "exited with status {status}"
    SIGNAL = "killed by {signal}"
    SIGSEGV = "killed by SIGSEGV: an access outside its memory, or a stack overflow"
    SIGFPE = "killed by SIGFPE: an integer division by zero"
    SIGABRT = "killed by SIGABRT: a failed assertion or an uncaught exception"
    DOES_NOT_COMPILE = "does not compile"
    NOT_PYTHON = "is not a Python file"
    OTHER_LANGUAGE = "it is in {language}, and this problem's rules allow only {allowed}"
    FORBIDDEN_NAME = "line {line} uses `{name}`, which this problem's rules forbid"
    NO_OUTPUT = "no output"
    ENDS_EARLY = "the output ends early; line {line} of the answer is missing"
    EXTRA_OUTPUT = "extra output on line {line}"
    LINE_DIFFERS = "line {line} differs"
    WITH_DETAIL = "{reason}: {detail}"
    WHITESPACE = "the whitespace differs"
    NOT_FINITE = "not a finite number"
    OFF_BY = "off by {distance:.3g}"
    CHECKER_REJECTED = "the checker rejected it"
    INTERACTOR_REJECTED = "the interactor rejected it"
    IN_FIRST_PASS = "pass 1: {reason}"
    IN_LATER_PASS = "pass {number} (given {given!r}): {reason}"
    RETURNED = "{call} returned {got}, expected {wanted}"
    PRINTED = "{call} printed {got}, expected {wanted}"
    RAISED = "{call} raised {got}, expected {wanted}"
    LEFT = "{call} left {name} as {got}, expected {wanted}"
    IN_OPERATION = "operation {number}: {reason}"


class Hint(Kind):
    """Why it happened, and what to do."""

    # Crashes
    PYTHON_RECURSION = (
        "The recursion went too deep. Check its base case; if the depth is needed, raise "
        "sys.setrecursionlimit or use a loop."
    )
    RECURSION = "The recursion went too deep. Check its base case, or use a loop."
    DEEP_STACK = (
        "The recursion went too deep: the stack grew past {size}. Check its base case, or use a "
        "loop. A huge local array has the same effect."
    )
    SANITIZER = "The sanitizers point to line {line} of {file}, `{code}`: {fault}."
    INTEGER_DIGITS = (
        "Python refuses to read or print an integer of more than {text} digits. "
        "Call sys.set_int_max_str_digits(0) first."
    )
    END_OF_INPUT = (
        "input() was called after the input had ended: the program reads more lines than there are."
    )
    SEVERAL_NUMBERS = (
        "int() was given a line with several numbers ({text:.30}). "
        "Split it first: map(int, input().split())."
    )
    NO_DEV_STDIN = (
        "Windows has no /dev/stdin. Read descriptor 0, which works everywhere: readFileSync(0) or "
        "open(0)."
    )
    MISSING_FILE = (
        "The program opens '{text}', but it runs in a folder of its own, without the files beside "
        "its source. A solution reads standard input and writes standard output."
    )
    NAMED_INPUT = (
        "The program opens '{text}', but it runs in a folder of its own, without the files beside "
        "its source. This problem gives its input in '{name}'."
    )
    NO_OUTPUT_FILE = (
        "The program did not write the file '{name}'. This problem takes its output from that "
        "file, not from standard output."
    )
    PYTHON_2 = "{text} belongs to Python 2, and this is Python 3. Use input and range."
    MISSING_MODULE = (
        "The module '{text}' is not installed for this interpreter. A solution is one file, and "
        "cannot import those beside it."
    )
    MODULE_OUT_OF_REACH = (
        "The module '{text}' is not installed for this interpreter, or it lies where the sandbox "
        "cannot read, as an editable install does (--no-sandbox lifts that). A solution is one "
        "file, and cannot import those beside it."
    )
    IDLE = (
        "It was idle, waiting and not computing ({cpu} of CPU time). "
        "Look for a sleep, a lock or a queue that nothing fills."
    )
    SANDBOX_DENIED = (
        "The sandbox denied this: a solution may only use its standard streams, and read and "
        "write in its working folder. --no-sandbox lifts it."
    )
    THREAD_CRASHED = "A thread crashed: {error}. {hint}"
    FLUSH = (
        "Both sides were waiting for the other. Flush after each line you print, as with "
        "print(x, flush=True) or std::endl, and read only when a reply is due."
    )
    CRASHED_FIRST = (
        "The solution had crashed first ({error}). An interactor must reject at end of input."
    )
    # Builds
    NOT_UTF8 = "The file is not UTF-8 (Korean Windows saves as CP949). Save it as UTF-8."
    OTHER_STANDARD = (
        "It compiles as {name}. Use --std {standard}, or put `std: {standard}` in problem.yaml."
    )
    MISSING_HEADER = (
        "The header '{name}' was not found. A header (.h, .hpp) is read from beside the source or "
        "from CPLUS_INCLUDE_PATH, but a student's file is judged alone, so that it cannot include "
        "a classmate's. Paste it in, or keep the #include under #ifndef ONLINE_JUDGE."
    )
    HEADER_DENIED = (
        "The sandbox does not let the compiler read '{name}'. Put the header beside the source, "
        "or its folder in CPLUS_INCLUDE_PATH."
    )
    NAME_CLASH = (
        "`{name}` on line {line} is also a name in the standard library. Give yours another name."
    )
    PASTED = (
        "The file has {what} (U+{code}), as pasted from a web page, on line {lines}. Retype them."
    )
    NO_BREAK_SPACES = "no-break spaces"
    ZERO_WIDTH_SPACES = "zero-width spaces"
    FULL_WIDTH_SPACES = "full-width spaces"
    CURLY_QUOTES = "curly quotes"
    # The standard streams
    PROMPT = (
        "{call} on line {line} prints its prompt to standard output. Call input() with no prompt."
    )
    FREOPEN = (
        "freopen puts '{file}' in the place of {stream}. "
        "Remove it, or keep it under #ifndef ONLINE_JUDGE."
    )
    # Wrong outputs
    PRINTED_LIST = (
        "A list was printed with its brackets. Print its items alone: print(*items) in Python."
    )
    PRINTED_BYTES = "Bytes were printed as b'...'. Turn them into text with .decode()."
    PRINTED_BIGINT = "A BigInt was printed with its n. Print String(value)."
    LETTER_CASE = "Only the letter case differs."
    ODD_SPACE_IN_OUTPUT = "The output has U+{code:04X}, which looks like a space but is not one."
    ODD_SPACE_IN_ANSWER = (
        "The answer file has U+{code:04X}, which looks like a space but is not one."
    )
    RULE_FLAGS = "This problem's rules compile it with {flags}."
    FINAL_NEWLINE = "Only whitespace differs: the last line needs its newline."
    LINE_COUNT = "Only whitespace differs: the right values, on {got} line(s) instead of {wanted}."
    WHITESPACE = "Only whitespace differs: check spaces, tabs and line ends."
    NEVER_CALLED = (
        "There is no output: nothing calls solution(). It is called for you only where the "
        "problem has `function:`."
    )
    NO_OUTPUT = "There is no output. Print the answer to standard output."
    NO_OUTPUT_HERE = (
        "The program has code that prints, but there is no output for this input. Check the "
        "conditions and loop bounds that lead to it."
    )
    LAST_DIGITS = (
        "{got:.40} and {wanted:.40} differ only in their last digits. Round as the answer does, "
        "or if the problem allows an error, write `check: {{tolerance: 1e-6}}` in problem.yaml."
    )
    LINE_ORDER = "The lines are right but their order differs."
    NUMBER_FORM = "The number is right but is written {got:.40} where {wanted:.40} is expected."
    FLOAT = "{got:.40} is a float where the integer {wanted:.40} is expected."
    FLOAT_DIVISION = FLOAT + " Divide with //."
    LABEL = "The answer is right but has a label around it ({labels}). Print the answer alone."
    # Functions
    TYPES = "Only the types differ: one side has a string where the other has a number."
    ARGUMENT_COUNT = "{name} takes {count} argument(s), but is called as {call}."
    NO_FUNCTION = "The file has no function named {name}. The problem calls {call}."
    NO_CLASS = "The file has no class named {name}, which the problem asks for."
    OTHER_TYPE = "The result's type is {got}, but it should be {wanted}."
    NOT_DEFINED = "The test uses {name}, which the file does not define. Check its spelling."
    ENDED_BEFORE = (
        "The file asked for input or exited before it defined {name}. Move that code under "
        '`if __name__ == "__main__":`.'
    )
    NOT_PYTHON = "This problem's tests are written in Python. Hand in a .py file."
    RETURNED_NOTHING = (
        "{name} returned None or undefined. Return the answer; what it prints is not judged."
    )
    RIVALS = (
        "Solution has no method {name}, and any of {names} could be the one to call. "
        "Give its name in the spec's `function:`."
    )
    ITEM_ORDER = (
        "The items are right but their order differs. If the problem allows any order, write "
        "`check: {{order: {order}}}` in its spec."
    )
    NEARLY = (
        "The numbers differ only in their last digits. If the problem allows that, write "
        "`check: {{tolerance: 1e-5}}` in its spec."
    )
    GIVEN_BIGINT = (
        "An argument holds an integer that a Number would round, so its integers are BigInts. "
        "Compute with BigInts (1n), or convert with Number()."
    )
    ROUNDED = "A JavaScript Number is exact only up to 2^53. Compute with BigInts (1n)."
    NEEDS_CLANG = (
        "This GCC cannot let the lambda use an array of variable length. LeetCode builds with "
        "Clang, which can. Use a vector, or give `cpp` the tool clang++ in languages.yaml."
    )
    NODE_AS_LIST = (
        "The function was given a list where it wants a node. Annotate the parameter, or give "
        "its type in the spec: `function: {{call: ..., types: {{root: TreeNode}}}}`."
    )
