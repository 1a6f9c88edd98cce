/**
 * Depth-first search that enters each state once, as a function the way Programmers asks for it.
 *
 * Idea: what can still happen depends on the state (items taken, traces of A, traces of B) and
 * not on the path to it, so paths that meet are merged.
 * Invariant: every state on the stack is reachable with neither thief caught, and is pushed once.
 * Cost: O(k n m) time and memory.
 */
function solution(info, n, m) {
  const stack = [];
  const visited = new Set();

  function visit(i, a, b) {
    // A Set compares arrays by identity, so the state is packed into one number.
    const state = (i * n + a) * m + b;
    if (a >= n || b >= m || visited.has(state)) return;
    visited.add(state);
    stack.push([i, a, b]);
  }

  let best = n; // Worse than any real answer.
  visit(0, 0, 0);
  while (stack.length > 0) {
    const [i, a, b] = stack.pop();
    if (i === info.length) {
      best = Math.min(best, a);
      continue;
    }
    const [traceA, traceB] = info[i];
    visit(i + 1, a + traceA, b);
    visit(i + 1, a, b + traceB);
  }
  return best < n ? best : -1;
}
