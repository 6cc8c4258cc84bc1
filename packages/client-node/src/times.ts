/** As the API server writes it: with six digits of fraction for a MicroTime, and for other times none that are zero. */
export function formatTime(date: Date, micro: boolean): string {
  if (date instanceof ExactDate) return date.toISOString();
  return formatInstant(date.getTime(), micro);
}

function formatInstant(milliseconds: number, micro: boolean): string {
  const text = new Date(milliseconds).toISOString();
  return micro ? text.replace("Z", "000Z") : text.replace(".000Z", "Z");
}

/** A Date has neither microseconds nor an offset, so this one keeps the text that it came from, until it is changed. */
export class ExactDate extends Date {
  readonly #text: string;
  readonly #micro: boolean;

  constructor(text: string, micro: boolean) {
    super(text);
    this.#text = text;
    this.#micro = micro;
  }

  override toISOString(): string {
    return Date.parse(this.#text) === this.getTime() ? this.#text : formatInstant(this.getTime(), this.#micro);
  }
}
