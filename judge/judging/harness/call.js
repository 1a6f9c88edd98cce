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

function load() {
  const find = `
;if (typeof ${name} === "function") return ${name};
const instance = new Solution();
return instance.${name}.bind(instance);`;
  const source = fs.readFileSync(file, "utf8").replace(/^#!/, "//") + find;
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
