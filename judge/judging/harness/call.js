// Calls a function-style JavaScript file. Runs in place of a script.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

const file = path.join(__dirname, "SOLUTION_FILE");
const [header, ...lines] = fs.readFileSync(0, "utf8").split("\n");
const [name, layout] = header.split(" ");
const args = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));

// What the file prints is no part of its answer.
const answer = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

// The method of that name, or else the only public one.
function method(instance, wanted) {
  const all = Object.getOwnPropertyNames(Object.getPrototypeOf(instance));
  const open = all.filter((key) => key !== "constructor" && !key.startsWith("_"));
  const found = instance[wanted] ?? (open.length === 1 ? instance[open[0]] : undefined);
  if (!found) throw new TypeError(`class Solution has no method ${wanted}`);
  return found.bind(instance);
}

function load() {
  const find = `
;if (typeof ${name} === "function") return ${name};
return (${method})(new Solution(), "${name}");`;
  const text = fs.readFileSync(file, "utf8").replace(/^#!/, "//");
  const source = text.replace(/^export (default )?(?=function|class|const|async)/gm, "") + find;
  const loaded = { exports: {} };
  const body = vm.compileFunction(source, ["require", "module", "exports"], { filename: file });
  return body(require, loaded, loaded.exports);
}

function items(value) {
  return Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value) : null;
}

function asJson(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  const list = items(value);
  return list ? `[${list.map(asJson).join(", ")}]` : (JSON.stringify(value) ?? "null");
}

// As a script would have printed it.
function asText(value, between) {
  const list = items(value);
  if (!list) return typeof value === "string" ? value : asJson(value);
  return list.map((item) => asText(item, " ")).join(list.some(items) ? "\n" : between);
}

Promise.resolve(load()(...args)).then((result) => {
  const text = layout === "json" ? asJson(result) : asText(result, layout === "lines" ? "\n" : " ");
  answer(text + "\n");
});
