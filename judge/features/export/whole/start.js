// Reads a case, calls the function in SOLUTION, and prints its result.
const judgeRequest = (() => {
  const text = require("fs").readFileSync(0, "utf8");
  const words = (text.match(/[^ \t-\r]+/g) || []).values();
  const number = Number;
  const rest = () => text.split("\n").filter((line) => line.trim()).join("\n");

  function read(rows, columns, kinds) {
    const list = (length, item) => `[${Array.from({ length }, (_, at) => item(at))}]`;
    if (rows >= 0) return list(rows, () => read(-1, columns, kinds));
    if (columns >= 0) return list(columns, (at) => read(-1, -1, kinds[at % kinds.length]));
    return kinds === "s" ? JSON.stringify(words.next().value) : words.next().value;
  }

  function given() {
    return rest();
  }

  return "HEADER" + given();
})();
