// Counts a solution's steps. instrument.py has put calls of `$judge` into it, each with the number
// of its place. counting.py puts the number of places, PLACES, before this text.
const ITEMS_A_STEP = 8; // a built-in handles so many in the time of one statement

const counts = new Float64Array(PLACES);
let steps, mostSteps, stop;

function count(place, amount, spent) {
  counts[place] += amount;
  if ((steps += spent) > mostSteps) stop();
}

const isSequence = (value) => typeof value === "string" || Array.isArray(value) || ArrayBuffer.isView(value);
const sizeOf = (value) =>
  isSequence(value) ? value.length : value instanceof Set || value instanceof Map ? value.size : 0;

// The items that a built-in method has handled. For most, they are those of its result.
function itemsHandled(target, size, method, values, result) {
  switch (method) {
    case "sort":
    case "toSorted":
      return size * Math.ceil(Math.log2(size + 1));
    case "includes":
      return result ? itemsHandled(target, size, "indexOf", values, target.indexOf(...values)) : size;
    case "indexOf":
      return Math.max(0, (result < 0 ? size : result + 1) - (values[1] > 0 ? values[1] : 0));
    case "lastIndexOf":
      return size - Math.max(result, 0);
    case "splice":
      return Math.max(0, values[0] < 0 ? -values[0] : size - (values[0] ?? size)) + values.length;
    case "shift":
    case "unshift":
    case "split":
      return size;
    default:
      return sizeOf(result);
  }
}

globalThis.$judge = {
  step(place, spent) {
    count(place, 1, spent);
  },

  sized(place, value) {
    const items = sizeOf(value);
    count(place, items, items / ITEMS_A_STEP);
    return value;
  },

  call(place, method, target, ...values) {
    const size = sizeOf(target);
    const result = target[method](...values);
    // A class of the solution's own may have a method of the same name.
    if (isSequence(target) || target === Array || target === Object) {
      const items = itemsHandled(target, size, method, values, result) || 0;
      count(place, Math.ceil(items), items / ITEMS_A_STEP);
    }
    return result;
  },
};

exports.start = (limit, atLimit) => {
  counts.fill(0);
  [steps, mostSteps, stop] = [0, limit, atLimit];
};

exports.fields = () => ({
  counts: Object.fromEntries([...counts.entries()].filter(([, times]) => times)),
  spent_steps: Math.round(steps),
});
