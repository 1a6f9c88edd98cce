// Answers a batch's request. Its argument is the name of the script to run, which lies beside it.
//
// Node runs a script as the body of a function, so each call has fresh top-level variables. A new
// `vm` context would also renew the built-in objects, but it would double the cost of a run.
const { Console } = require("console");
const fs = require("fs");
const { createRequire } = require("module");
const path = require("path");
const { Readable, Writable } = require("stream");
const vm = require("vm");
const { Worker } = require("worker_threads");

const ENDED = Symbol("ended"); // thrown to leave a program whose run is over
const INPUT_FILE = path.resolve("judge_input");
const OUTPUT_FILE = path.resolve("judge_output");
const EVENTS = ["beforeExit", "exit", "uncaughtException", "unhandledRejection"];

const real = { ...fs, exit: process.exit.bind(process) };
const file = path.join(__dirname, process.argv.pop());
const script = vm.compileFunction(
  real.readFileSync(file, "utf8").replace(/^\uFEFF?#!/, "//"),
  ["exports", "require", "module", "__filename", "__dirname"],
  { filename: file },
);
const request = real.readFileSync(0);
let position = 0;
const [mostSteps, mostMs, mostOutputBytes, wantsMemory] = nextLine().split(" ").map(Number);
const counter = wantsMemory === undefined ? null : require("./judge_counter.cjs");
const usualGlobals = new Set(Reflect.ownKeys(globalThis));
const runsStarted = new Int32Array(new SharedArrayBuffer(4));

// Two files stand in for the standard streams, so that every function of `fs` works on them.
const inputWriter = real.openSync(INPUT_FILE, "w");
const output = real.openSync(OUTPUT_FILE, "a+");
const standIns = new Map([
  ["/dev/stdin", INPUT_FILE],
  ["/dev/stdout", output],
  [1, output],
]);

function nextLine() {
  const start = position;
  position = request.indexOf("\n", start) + 1;
  return request.toString("latin1", start, position - 1);
}

function redirect(functions) {
  for (const [name, original] of Object.entries(functions)) {
    if (typeof original !== "function" || !/^(read|write|append|open|close|fstat)/.test(name)) continue;
    const redirected = (target, ...rest) => original(standIns.get(target) ?? target, ...rest);
    functions[name] = Object.defineProperties(redirected, Object.getOwnPropertyDescriptors(original));
  }
}

// Runs in a thread of its own. A timeout of `vm` would miss a loop in a callback or after `await`.
function endIfStuck() {
  const WALL_FACTOR = 4; // for a run that waits, or a busy machine
  const { runsStarted, mostMs } = require("worker_threads").workerData;
  const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000;
  let watched, cpuStart, wallStart;
  for (;;) {
    const run = Atomics.load(runsStarted, 0);
    if (run !== watched) [watched, cpuStart, wallStart] = [run, cpuMs(), Date.now()];
    if (cpuMs() - cpuStart > mostMs || Date.now() - wallStart > mostMs * WALL_FACTOR) {
      process.kill(process.pid, "SIGKILL");
    }
    Atomics.wait(runsStarted, 0, run, mostMs / WALL_FACTOR);
  }
}

class Run {
  reply = null; // once it is set, what the program does no longer counts
  isExiting = false;
  printedBytes = 0;

  start(input) {
    real.writeSync(inputWriter, input, 0, input.length, 0);
    real.ftruncateSync(inputWriter, input.length);
    real.ftruncateSync(output);
    standIns.set(0, real.openSync(INPUT_FILE, "r"));
    this.replaceStreams();
    counter?.start(mostSteps, () => {
      this.end("stopped");
      throw ENDED;
    });
    process.exit = (status = process.exitCode) => {
      this.exit(status);
      throw ENDED;
    };
    process.on("uncaughtException", () => this.end("crashed"));
    // Node says this when nothing is left to wait for.
    process.once("beforeExit", () => setImmediate(() => this.finish()));
    const required = createRequire(file);
    const loaded = (required.main = { exports: {}, filename: file, require: required });
    script.call(loaded.exports, loaded.exports, required, loaded, file, path.dirname(file));
  }

  replaceStreams() {
    const stdin = new Readable({
      read() {
        this.push(real.readFileSync(standIns.get(0)));
        this.push(null);
      },
    });
    const write = (chunk, _, done) => {
      this.print(chunk);
      done();
    };
    const stdout = new Writable({ write });
    const stderr = new Writable({ write: (_chunk, _, done) => done() });
    for (const [fd, [name, stream]] of Object.entries({ stdin, stdout, stderr }).entries()) {
      Object.defineProperty(process, name, { value: Object.assign(stream, { fd }), configurable: true });
    }
    globalThis.console = new Console({ stdout, stderr, ignoreErrors: false });
  }

  print(chunk) {
    this.printedBytes += chunk.length;
    if (this.printedBytes > mostOutputBytes && !counter) this.end("stopped");
    if (this.reply) throw ENDED;
    if (this.printedBytes - chunk.length < mostOutputBytes) real.writeSync(output, chunk);
  }

  exit(status) {
    process.exitCode = status;
    if (!this.isExiting && !this.reply) {
      this.isExiting = true;
      try {
        process.emit("exit", status ?? 0);
      } catch {
        this.end("crashed");
      }
    }
    this.end(Number(process.exitCode ?? 0) ? "crashed" : "returned");
  }

  // Only the first ending counts.
  end(ending) {
    if (this.reply) return;
    const { size } = real.fstatSync(output);
    const printed = Buffer.allocUnsafe(Math.min(size, mostOutputBytes));
    real.readSync(output, printed, 0, printed.length, 0);
    if (size > mostOutputBytes && !counter) ending = "stopped"; // a counted run may write more
    const line = JSON.stringify({ ending, length: printed.length, ...counter?.fields() }) + "\n";
    this.reply = Buffer.concat([Buffer.from(line), printed]);
  }

  finish() {
    this.exit(process.exitCode);
    for (let at = 0; at < this.reply.length; ) at += real.writeSync(1, this.reply, at);
    real.closeSync(standIns.get(0));
    process.exitCode = undefined;
    for (const event of EVENTS) process.removeAllListeners(event);
    for (const name of Reflect.ownKeys(globalThis)) {
      if (!usualGlobals.has(name)) delete globalThis[name];
    }
    for (const name of Object.keys(require.cache)) delete require.cache[name];
    setImmediate(startNextRun);
  }
}

function startNextRun() {
  if (position >= request.length) real.exit(0);
  const length = Number(nextLine());
  position += length;
  Atomics.add(runsStarted, 0, 1);
  new Run().start(request.subarray(position - length, position));
}

// Without streams of its own, the thread would make ours non-blocking, and a reply could fail.
const workerData = { runsStarted, mostMs };
new Worker(`(${endIfStuck})()`, { eval: true, workerData, stdout: true, stderr: true }).unref();
redirect(fs);
redirect(fs.promises);
setImmediate(startNextRun);
