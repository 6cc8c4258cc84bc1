import type { Issue } from "./issue.js";

const MOST_LISTED = 20;

interface AjvStyleError {
  instancePath: string;
  schemaPath: string;
  keyword: string;
  params: NonNullable<Issue["params"]>;
  message: string;
}

export function isError(issue: Issue): boolean {
  return issue.severity === "error";
}

/** Thrown by `validate()` and `parse()` when at least one issue is an error. */
export class ValidationError extends Error {
  override name = "ValidationError";

  constructor(
    /** Everything found, warnings included. */
    readonly issues: Issue[],
    subject = "The value",
  ) {
    const lines = issues.filter(isError).map(({ field, message }) => `\n  ${field && `${field}: `}${message}`);
    const rest = lines.length > MOST_LISTED ? `\n  and ${lines.length - MOST_LISTED} more` : "";
    super(`${subject} is not valid:${lines.slice(0, MOST_LISTED).join("")}${rest}`);
  }

  // Tools such as kosko list the single faults of an error only if it looks like Ajv's.
  get ajv(): true {
    return true;
  }

  get validation(): true {
    return true;
  }

  get errors(): AjvStyleError[] {
    return this.issues.filter(isError).map(({ path, code, message, params = {} }) => ({
      instancePath: path.map((segment) => `/${String(segment).replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""),
      schemaPath: "",
      keyword: code,
      params,
      message,
    }));
  }
}
