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
