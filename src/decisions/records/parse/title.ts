import type { DecisionStatus } from "../../../model/report.js";
import { readBanner } from "./status.js";

const NUMBER = /^\[?(?:adr[-_ #]*(\d+)\]?[\s:.–—-]*|(\d+)\]?(?:[:.]| [–—-])\s+|(0\d+)\s+)/i;
const TAG = /^[[(]([\p{L} ]+)[\])]:?\s*|\s[[(]([^[\]()]+)[\])]$|^(\p{Lu}{5,}): /u;

export interface Title {
  text: string;
  number?: number;
  /** From a tag such as "[Rejected]". */
  status?: DecisionStatus;
  /** Whether it starts with "ADR" and a number. */
  saysAdr: boolean;
}

/** Takes the number and the status off a heading. A bare number goes only when it is the file's. */
export function readTitle(heading: string, fileNumber?: number): Title {
  const tag = TAG.exec(heading)?.slice(1).find(Boolean);
  const status = tag === undefined ? undefined : readBanner(tag);
  const untagged = status ? heading.replace(TAG, "") : heading;
  const bare = untagged.startsWith(`${fileNumber} `) ? `${fileNumber} ` : "";
  const [prefix = bare, ...numbers] = NUMBER.exec(untagged) ?? [];
  const number = numbers.find(Boolean);
  const text = untagged.slice(prefix.length).trim();
  return { text, number: number ? Number(number) : undefined, status, saysAdr: numbers[0] !== undefined };
}
