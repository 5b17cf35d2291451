import { createInterface } from "node:readline";
import { UserError } from "../../../model/errors.js";

export interface Terminal {
  input: NodeJS.ReadableStream;
  output: NodeJS.WritableStream;
}

/** Asks in turn. An empty answer means no, and one that is neither yes nor no is asked for again. */
export async function askYesOrNo(questions: readonly string[], terminal: Terminal): Promise<boolean[]> {
  const answers: boolean[] = [];
  if (questions.length === 0) return answers;
  const reader = createInterface(terminal);
  const ask = (): void => {
    reader.setPrompt(`${questions[answers.length]} [y/N] `);
    reader.prompt();
  };
  try {
    ask();
    for await (const line of reader) {
      if (/^(?:y|yes|n|no|)$/i.test(line.trim())) answers.push(/y/i.test(line));
      if (answers.length === questions.length) return answers;
      ask();
    }
  } finally {
    reader.close();
    terminal.output.write("\n");
  }
  throw new UserError("A question was not answered, so nothing was written. --yes takes the defaults.");
}
