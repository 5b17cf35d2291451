// How test frameworks spell things. No two languages clash, so one table serves them all.

/** Frameworks that declare a test by a call with a title: `it("adds", …)`. */
export const CALLS = {
  tests: new Set(["it", "test", "specify", "xit", "xtest", "fit"]),
  suites: new Set(["describe", "context", "suite", "xdescribe", "xcontext", "fdescribe"]),
  /** What may follow the name. `test.beforeEach` and `test.step` declare no test. */
  modifiers: new Set(["describe", "each", "for", "concurrent", "sequential", "serial", "skipIf", "runIf"]),
  skips: new Set(["skip", "todo", "fixme", "fails", "failing", "xit", "xtest", "xdescribe", "xcontext"]),
  focuses: new Set(["only", "fit", "fdescribe"]),
};

/** Frameworks that declare a test as a function, known by its name or by a word among its annotations. */
export const FUNCTIONS = {
  name: /^test|^Test(?!Main$)/,
  marks: new Set([
    "Test",
    "ParameterizedTest",
    "RepeatedTest",
    "Fact",
    "Theory",
    "TestMethod",
    "TestCase",
    "test",
    "rstest",
  ]),
  skips: new Set(["skip", "xfail", "expectedFailure", "Disabled", "Ignore", "Skip", "ignore"]),
};

/** A call by which a test skips itself. */
export const SKIP_CALL =
  /^(?:(?:t|tb)\.Skip(?:f|Now)?|pytest\.skip|self\.skipTest|this\.skip|\$this->markTestSkipped)\(/;

/** The same in RSpec and Minitest, where it is a word alone on its line, or with a reason. */
export const SKIP_LINE = {
  words: new Set(["skip", "pending"]),
  line: /^\s*(?:skip|pending)(?:[ (]["'][^"']*["']\)?)?$/,
};

/** A line that skips every test in its file. */
export const SKIP_FILE = /^(?:pytestmark *=.*\bmark\.skip\b|pytest\.skip\(|\/\/go:build ignore\b)/m;

/** What is left in a test that was emptied. Any other new name may be a helper that asserts. */
export const FILLER = /^(?:pass|true|false|null|none|nil|void|let|var|todo|log)$/i;

export const ASSERTION = /^(?:assert|expect|should|verify|require$|must|refute|fail$|Errorf?$|Fatalf?$|raises$)/i;

/** Without one of these in a changed line, no test can have been weakened, and the file is not parsed. */
export const TELLING_LINE = {
  removed:
    /test|\b(?:it|specify|Fact|Theory)\b|assert|expect|should|verify|require|must|refute|fail|Error|Fatal|raises/i,
  added: /skip|pending|todo|fixme|fail|only|disabled|ignore|\b[xf](?:it|test|describe|context)\b|\/\*|"""/i,
};
