import type { Issue } from "./issue.js";
import { show } from "./show.js";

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

/** Such as ` "shop/web"`, or ` "shop/web-"` with a generateName. It is quoted, since the name may be the very fault. */
function nameOf(object: unknown): string {
  try {
    const { namespace, name, generateName } = (object as { metadata: Record<string, string> }).metadata;
    const own = name || generateName;
    if (own && typeof own === "string") return ` ${show(namespace ? `${namespace}/${own}` : own)}`;
  } catch {
    // There is no metadata, or a getter throws.
  }
  return "";
}

/** Thrown by `validate()` and `parse()` when at least one issue is an error. */
export class ValidationError extends Error {
  override name = "ValidationError";

  constructor(
    /** Everything found, warnings included. */
    readonly issues: Issue[],
    subject = "The value",
    /** What was checked, for its name. */
    object?: unknown,
  ) {
    const lines = issues.filter(isError).map(({ field, message }) => `\n  ${field && `${field}: `}${message}`);
    const rest = lines.length > MOST_LISTED ? `\n  and ${lines.length - MOST_LISTED} more` : "";
    super(`${subject}${nameOf(object)} is not valid:${lines.slice(0, MOST_LISTED).join("")}${rest}`);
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
