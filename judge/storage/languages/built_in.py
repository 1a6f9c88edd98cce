"""The languages that need no languages.yaml."""

import os
import sys

from msgspec.structs import replace

from judge.model.source import CPP_EXTENSIONS, PYTHON_EXTENSIONS, Language


def _words(command: str) -> tuple[str, ...]:
    return tuple(command.split())


_LOCATE_PYTHON = """import os, site, sys
print(sys.executable)
if sys.version_info < (3, 9): print("cold")
if hasattr(sys, "pypy_version_info"): print("pypy")
homes = sys.prefix, getattr(sys, "base_prefix", sys.prefix)
for path in [sys.path[-1]] + [p for p in sys.path if p.startswith(homes)]:
    if os.path.basename(path).startswith(("python", "pypy", "lib", "site-", "dist-")): print(path)
if site.ENABLE_USER_SITE and os.path.isdir(site.USER_SITE):
    print(site.USER_SITE); print("PYTHONUSERBASE=" + site.USER_BASE)"""
_CHECK_PYTHON = """import sys, tokenize
sys.tracebacklimit = 0
compile(open(sys.argv[1], "rb").read(), sys.argv[1], "exec")
tokenize.open(sys.argv[1]).read()"""

_PYTHON = Language(
    name="python",
    extensions=PYTHON_EXTENSIONS,
    tool=("python3", "python", *(("py", sys.executable) if os.name == "nt" else ())),
    run=("{tool}", "{main}"),
    syntax_check=("{tool}", "-S", "-c", _CHECK_PYTHON, "{main}"),
    locate=("-E", "-X", "utf8", "-c", _LOCATE_PYTHON),
    environment=(
        "PYTHONHASHSEED=0",  # a warm interpreter has one seed, so a cold one gets the same
        "PYTHONUTF8=1",
        "OPENBLAS_NUM_THREADS=1",  # numpy's idle threads spin, and their CPU time would count
        "PYPY_GC_NURSERY=4MB",  # the default follows the processor's cache, up to hundreds of MB
    ),
    readable=("/etc/python*", "/etc/pypy*"),
    out_of_memory=r"(?m)^[\w.]*MemoryError\b.*\s*\Z",
    echo="print(input())",
    warm=True,
)

# On Windows the linker sets the stack, by default to 1 or 2 MB.
_STACK_BYTES = 256 << 20
_GCC_STACK = f"-Wl,--stack,{_STACK_BYTES}" if os.name == "nt" else ""

# Otherwise Java writes in the console's code page, which on Windows is not UTF-8.
_JAVA_UTF8 = " ".join(f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr"))
_JVM_COMPILER = (
    f"-XX:-UsePerfData -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -Duser.language=en {_JAVA_UTF8}"
)
# An array must fit in the old generation, so that gets 15 parts of the heap in 16.
# With reserved pages, reporting a stack overflow takes four times the stack's memory.
_JVM = (
    "-XX:-UsePerfData -XX:+UseSerialGC -Xss{stack_mb}m -Xmx{heap_mb}m -XX:NewRatio=15 "
    f"-XX:StackReservedPages=0 -DONLINE_JUDGE=true {_JAVA_UTF8}"
)
_GO_PACKAGES = _words(
    "bufio bytes container/heap container/list fmt io math math/big math/bits math/rand os sort "
    "strconv strings unicode"
)

BUILT_IN = (
    _PYTHON,
    replace(_PYTHON, name="pypy", tool=("pypy3", "pypy")),
    Language(
        name="c",
        extensions=(".c",),
        tool=("gcc", "cc", "clang"),
        build=_words("{tool} -O2 -DONLINE_JUDGE -o main.exe {sources} -lm -pthread " + _GCC_STACK),
        run=("{folder}/main.exe",),
        echo="#include <stdio.h>\n"
        "int main(void) { char s[99]; return fputs(fgets(s, 99, stdin), stdout) < 0; }\n",
    ),
    Language(
        name="cpp",
        extensions=CPP_EXTENSIONS,
        tool=("g++", "c++", "clang++"),
        build=_words(
            "{tool} -O2 -std=gnu++20 -DONLINE_JUDGE -o main.exe {sources} -pthread " + _GCC_STACK
        ),
        run=("{folder}/main.exe",),
        out_of_memory=r"instance of 'std::bad_alloc'|exception of type std::bad_alloc",
        echo="#include <iostream>\nint main() { std::cout << std::cin.rdbuf(); }\n",
    ),
    Language(
        name="java",
        extensions=(".java",),
        tool=("javac",),
        build=(
            "{tool}",
            *(f"-J{option}" for option in _words(_JVM_COMPILER)),
            *_words("-encoding UTF-8 -d . {sources}"),
        ),
        run=_words("{bin}/java " + _JVM + " -cp {folder} {class}"),
        readable=("/etc/java*",),
        out_of_memory=r"java\.lang\.OutOfMemoryError",
        echo="class Main { public static void main(String[] a) throws Exception {"
        " System.in.transferTo(System.out); } }",
        named_by_class=True,
    ),
    Language(
        name="javascript",
        extensions=(".js", ".cjs", ".mjs"),
        tool=("node", "nodejs"),
        run=("{tool}", "--stack-size=60000", "--max-old-space-size={heap_mb}", "{main}"),
        syntax_check=("{tool}", "--check", "{main}"),
        locate=("-p", "process.execPath"),
        out_of_memory=r"JavaScript heap out of memory|Array buffer allocation failed",
        echo="process.stdin.pipe(process.stdout)",
    ),
    Language(
        name="rust",
        extensions=(".rs",),
        tool=("rustc",),
        build=_words(
            "{tool} -O --edition=2021 --crate-name=main --remap-path-prefix={folder}=. "
            "--emit=link,dep-info=reads.d -o main.exe {main}"
        ),
        run=("{folder}/main.exe",),
        locate=("--print", "sysroot"),
        out_of_memory=r"memory allocation of \d+ bytes failed",
        echo="fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }",
    ),
    Language(
        name="go",
        extensions=(".go",),
        tool=("go",),
        build=_words("{tool} build -buildmode=exe -o main.exe {sources}"),
        run=("{folder}/main.exe",),
        locate=("env", "GOROOT"),
        environment=(
            "GOCACHE={scratch}/.cache",
            "GOMEMLIMIT={heap_mb}MiB",  # or garbage may grow as large as the data in use
            *("CGO_ENABLED=0", "GO111MODULE=off", "GOTOOLCHAIN=local"),  # it fetches nothing
        ),
        out_of_memory=r"fatal error: (?:runtime: )?(?:out of memory|cannot allocate memory)",
        echo='package main\nimport ("io"; "os")\nfunc main() { io.Copy(os.Stdout, os.Stdin) }',
        warm_up="package main\n"
        + "".join(f'import _ "{package}"\n' for package in _GO_PACKAGES)
        + "func main() {}",
    ),
    Language(
        name="kotlin",
        extensions=(".kt",),
        tool=("kotlinc",),
        runtime=("java",),
        build=_words("{tool} -nowarn -include-runtime -d main.jar {sources}"),
        run=_words("{runtime} " + _JVM + " -jar {folder}/main.jar"),
        # As flags, these would be split at `=` by the batch file that starts it on Windows.
        environment=(f"JAVA_OPTS=-Xmx1g {_JVM_COMPILER}", "JAVACMD={runtime}"),
        readable=("/etc/java*",),
        out_of_memory=r"java\.lang\.OutOfMemoryError",
        echo="fun main() { println(readLine()) }",
    ),
    Language(
        name="csharp",
        extensions=(".cs",),
        tool=("mcs",),
        runtime=("mono",),
        build=_words(
            "{tool} -optimize+ -warn:0 -unsafe -codepage:utf8 -define:ONLINE_JUDGE "
            "-r:System.Numerics -out:main.exe {sources}"
        ),
        run=_words("{runtime} --gc-params=soft-heap-limit={heap_mb}m {folder}/main.exe"),
        environment=("MONO_DISABLE_SHARED_AREA=1", "MONO_DEBUG=no-gdb-backtrace"),
        readable=("/etc/mono",),
        out_of_memory=r"System\.OutOfMemoryException",
        echo="class Echo { static void Main() {"
        " System.Console.WriteLine(System.Console.ReadLine()); } }",
    ),
)

# A confined program may not chmod, and need not: every product of a build is made executable.
# A shell script is read by the shell that it names, and any other script is simply started.
_RUN_BUILD_SCRIPT = """
read -r first < ./build
case "$first" in
  '#!'*bash*) shell=bash ;;
  '#!'*[/\\ ]sh | '#!'*[/\\ ]sh\\ *) shell=sh ;;
  '#!'*) exec ./build ;;
  *) shell=$(command -v bash || echo sh) ;;
esac
case "$first" in '#!'*sh\\ -*) options=${first##*sh } ;; esac
exec "$shell" $options -c 'chmod() { :; }; . ./build' ./build"""

# For the programs of ICPC packages.
PYTHON2 = replace(
    _PYTHON,
    name="python2",
    extensions=(".py2",),
    tool=("python2", "pypy"),
    syntax_check=(),
    locate=("-E", "-c", _LOCATE_PYTHON),
    warm=False,
)
SCRIPTS = Language(
    name="scripts",
    extensions=(),
    tool=("sh",),
    build=("{tool}", "-c", _RUN_BUILD_SCRIPT, "./build"),
    run=("{tool}", "-c", '"$0" "$@"', "{main}"),  # the shell runs a script that has no #! line
)
PACKAGE_LANGUAGES = (PYTHON2, SCRIPTS)
