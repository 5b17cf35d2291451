// How test frameworks spell things. No two languages clash, so one table serves them all.

/** Frameworks that declare a test by a call with a title: `it("adds", …)`. */
export const CALLS = {
  tests: new Set([
    "it",
    "test",
    "specify",
    "xit",
    "xtest",
    "fit",
    "scenario",
    "xscenario",
    "xspecify",
    "should",
    "xshould",
  ]),
  suites: new Set(["describe", "context", "suite", "xdescribe", "xcontext", "fdescribe", "feature", "xfeature"]),
  /** What may follow the name. `test.beforeEach` and `test.step` declare no test. */
  modifiers: new Set(["describe", "each", "for", "concurrent", "sequential", "serial", "skipIf", "runIf"]),
  skips: new Set([
    "skip",
    "todo",
    "fixme",
    "fails",
    "failing",
    "xit",
    "xtest",
    "xdescribe",
    "xcontext",
    "xscenario",
    "xspecify",
    "xfeature",
    "xshould",
  ]),
  focuses: new Set(["only", "fit", "fdescribe"]),
};

/** What follows a title: RSpec's metadata, Kotest's `config`, or a call on the test in Pest. */
export const MARKS = {
  skips:
    /^[^\n{]*(?:,\s*(?::(?:skip|pending)\b|(?:skip|pending):\s*(?:true|["']))|\.config\(.*\benabled\s*=\s*false)|\)\s*->(?:todo\(|skip\((?:["'][^"']*["'])?\))/,
  focuses: /^[^\n{]*,\s*(?::focus\b|focus:\s*true)|\)\s*->only\(\)/,
};

/** Kotest's styles in which a string alone declares a test. It skips a title after `!`, and runs only one after `f:`. */
export const BARE_TITLES = {
  file: /\b(?:String|Free|Word)Spec\b/,
  declaration: /(?<=^[ \t]*)"((?:\\.|[^"\n])+)"(?:\.config\(.*\))?(\s+(?:-|should|When))?\s*\{/gm,
  prefix: /^(?:!|f:)/,
};

/** PHPUnit's older way to mark a test. */
export const DOC_MARK = /@test\b(?:[^*]|\*(?!\/))*\*\/\s*$/;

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
  /^(?:(?:t|tb)\.Skip(?:f|Now)?|pytest\.skip|self\.skipTest|this\.skip|(?:\$this->|self::|static::)markTest(?:Skipped|Incomplete))\(/;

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

/** Testing Library's queries throw when they find nothing, so one that is a statement of its own asserts. */
export const ASSERTING_QUERY = /^\s*(?:await )?screen\.(?:get|find)(?:All)?By\w+\(/m;

/** Without one of these in a changed line, no test can have been weakened, and the file is not parsed. */
export const TELLING_LINE = {
  removed:
    /test|\b(?:it|specify|scenario|Fact|Theory)\b|assert|expect|should|verify|require|must|refute|fail|Error|Fatal|raises/i,
  added:
    /skip|incomplete|focus|enabled|"(?:!|f:)|pending|todo|fixme|fail|only|disabled|ignore|\b[xf](?:it|test|describe|context|specify|scenario|feature|should)\b|\/\*|"""/i,
};

/** What completes an assertion, as in `expect(a).toBe(b)` and `expect(a).to eq(b)`. */
export const MATCHER = /^(?:(?:not_)?to|eq|be)(?:$|[A-Z_])/;

/** Ends with the heading of a block that holds tests and is no test itself. */
export const SUITE_HEADING =
  /(?:^|\n)[ \t]*(?:(?:\w+\.)?(?:describe|context|suite)\b.*|(?:\w+ )*(?:class|namespace|mod) \w.*(?:\n[ \t]*\{)?)$/;
