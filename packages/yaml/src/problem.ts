export type Path = (string | number)[];

/** A fault in the text of a document. */
export interface Problem {
  code: "syntax" | "duplicate" | "limit";
  /** Never quotes a value, because the document may be a Secret. */
  message: string;
  /** From the start of the document's own text. */
  offset: number;
  /** The key that is repeated. */
  path?: Path;
}
