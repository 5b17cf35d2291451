// Scores a graph against an oracle's answer, by the rules at the top of run.js.

const TEST_FILE = /(?:^|\/)(?:tests?|__tests__|testdata)\/|(?:^|\/)(?:test_|conftest\.)|[._](?:test|spec)\.\w+$/;

export function isTestFile(path) {
  return TEST_FILE.test(path);
}

function keyOf(...parts) {
  return parts.join("\0");
}

/** The oracle's sites as expected triples, tolerated triples and the lines of unresolved calls. */
function indexSites(sites, counts) {
  const [expected, tolerated, unresolved] = [new Map(), new Set(), new Set()];
  for (const { file: from, line, startLine = line, name: written, targets, tolerated: others = [] } of sites) {
    for (let at = startLine; !targets && at <= line; at++) unresolved.add(keyOf(from, at, written));
    for (const { file: to, name } of others) tolerated.add(keyOf(from, to, name));
    for (const { file: to, name } of targets ?? []) {
      if (counts(from, to)) expected.set(keyOf(from, to, name), { from, line, to, name });
    }
  }
  return { expected, tolerated, unresolved };
}

/** @param include Which calling files count. */
export function compare(graph, answer, { include, isConstructor = () => false, isTrace = false }) {
  const analysed = new Set(answer.files);
  const counts = (from, to) => from !== to && analysed.has(from) && analysed.has(to) && include(from);
  const { expected, tolerated, unresolved } = indexSites(answer.sites, counts);
  const made = new Set(isTrace ? answer.sites.map(({ file, line, name }) => keyOf(file, line, name)) : []);
  const isUnresolved = (place) => unresolved.has(place) || (isTrace && !made.has(place));
  const symbols = new Map(graph.symbols.map((symbol) => [symbol.id, symbol]));
  const [correct, wrong, excused] = [new Map(), new Map(), new Set()];
  for (const { from: callerId, to: calleeId, kind, line } of graph.edges) {
    const [caller, callee] = [symbols.get(callerId), symbols.get(calleeId)];
    if (!caller || !callee) throw new Error(`The graph lacks a symbol of the edge ${callerId} -> ${calleeId}`);
    const isCall = kind === "call" || (isTrace && kind === "dispatch");
    if (!isCall || !counts(caller.file, callee.file) || isConstructor(callee)) continue;
    const triple = { from: caller.file, line, to: callee.file, name: callee.name };
    const key = keyOf(triple.from, triple.to, triple.name);
    if (expected.has(key)) correct.set(key, triple);
    else if (kind !== "call" || (callee.kind !== "function" && callee.kind !== "method")) continue;
    else if (tolerated.has(key) || isUnresolved(keyOf(caller.file, line, callee.name))) excused.add(key);
    else wrong.set(key, triple);
  }
  return {
    correct: [...correct.values()],
    wrong: [...wrong.values()],
    missed: [...expected].filter(([key]) => !correct.has(key)).map(([, triple]) => triple),
    leftOut: [...excused].filter((key) => !wrong.has(key)).length,
  };
}
