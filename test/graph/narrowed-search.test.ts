import { describe, expect, it } from "vitest";
import { reportOn } from "../support/report.js";

describe("a search that leaves files unparsed", () => {
  it("finds each way to call a constructor by its own name", async () => {
    const base = (size) =>
      `class Base:\n    def __init__(self):\n        self.size = ${size}\n\n\ndef make():\n    return Base.__new__(Base)\n`;
    const { symbols } = await reportOn(
      {
        "base.py": base(1),
        "heir.py": "from base import Base\n\n\nclass Heir(Base):\n    pass\n",
        "far.py": "from heir import Heir\n\n\nclass Far(Heir):\n    def __init__(self):\n        super().__init__()\n",
        "typed.py": "from base import Base\n\n\ndef held() -> Base:\n    ...\n",
        "reset.py": "from typed import held\n\n\ndef reset():\n    thing = held()\n    thing.__init__()\n",
        "db.py": "from base import Base\n\nSHARED = Base()\n\n\nclass Db:\n    Model = Base\n",
        "model.py": "from db import Db\n\n\nclass Record(\n    Mixin, Db.Model\n):\n    pass\n",
        "row.py":
          "from model import Record\n\n\nclass Row(Record):\n    def __init__(self):\n        super().__init__()\n",
        "clear.py": "from db import SHARED\n\n\ndef clear():\n    SHARED.__init__()\n",
      },
      { "base.py": base(2) },
    );
    const direct = symbols[0].callers.filter(({ hop }) => hop === 1).map(({ id }) => id);
    expect(direct).toEqual(
      expect.arrayContaining(["far.py#Far.__init__", "reset.py#reset", "row.py#Row.__init__", "clear.py#clear"]),
    );
  });

  it.each([
    ["", 1],
    [" extends Library", 13],
  ])("counts as possible only the callers that can hold the receiver: class Ring%s", async (base, count) => {
    const ring = (step) => `class Ring${base} {\n  void add() { step(${step}); }\n}\n`;
    const user = (name, field) => [
      `${name}.java`,
      `class ${name} {\n  ${field}\n  void run() { Outside.get().add(); }\n}\n`,
    ];
    const strangers = [..."ABCDEFGHIJKL"].map((name) => user(name, ""));
    const files = Object.fromEntries([...strangers, user("Holder", "Ring ring;")]);
    const { symbols } = await reportOn({ ...files, "Ring.java": ring(1) }, { "Ring.java": ring(2) });
    expect(symbols[0].possibleCallers).toBe(count);
  });
});
