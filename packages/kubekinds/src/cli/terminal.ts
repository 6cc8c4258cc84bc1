import { styleText } from "node:util";

import { printable } from "@kubekinds/repository/internal";

export type Paint = (style: "bold" | "dim" | "red" | "yellow" | "green" | "cyan", text: string) => string;

/** Standard output or standard error, or what stands for one. */
export interface Output {
  write(text: string): unknown;
  isTTY: boolean;
  hasColors(): boolean;
}

/** Colour on a terminal, unless NO_COLOR is set. FORCE_COLOR turns it on anywhere. */
export function wantsColour(stream: Output): boolean {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  return !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== "0" : stream.isTTY && stream.hasColors());
}

export function painter(stream: Output): Paint {
  if (!wantsColour(stream)) return (_, text) => text;
  return (style, text) => styleText(style, text, { validateStream: false });
}

export function say(line: string, stream: NodeJS.WriteStream = process.stdout): void {
  stream.write(`${printable(line)}\n`);
}

export function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? "" : "s"}`;
}

const DELAY_MS = 500;
const CLEAR_LINE = "\r\x1b[2K";

/** One line on a terminal, for runs that take long enough to need it. */
export class Progress {
  readonly #stream: Pick<NodeJS.WriteStream, "isTTY" | "write">;
  readonly #due: number = Date.now() + DELAY_MS;
  #visible: boolean = false;

  constructor(stream: Pick<NodeJS.WriteStream, "isTTY" | "write">) {
    this.#stream = stream;
  }

  show(text: string): void {
    if (!this.#stream.isTTY || Date.now() < this.#due) return;
    this.#stream.write(CLEAR_LINE + text);
    this.#visible = true;
  }

  /** To be called before anything else is printed. */
  clear(): void {
    if (this.#visible) this.#stream.write(CLEAR_LINE);
    this.#visible = false;
  }
}
