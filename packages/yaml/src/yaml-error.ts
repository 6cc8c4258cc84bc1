/** Text that kubectl would refuse, or from which it would silently drop something. */
export class YamlError extends Error {
  override readonly name: string = "YamlError";
  readonly code: "syntax" | "duplicate" | "limit";
  /** Counted from 1, in the whole text. */
  readonly line: number;
  /** Counted from 1. */
  readonly column: number;

  constructor(code: YamlError["code"], reason: string, line: number, column: number) {
    super(`line ${line}, column ${column}: ${reason}`);
    this.code = code;
    this.line = line;
    this.column = column;
  }
}
