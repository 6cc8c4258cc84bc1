import { unescape as unescapeUrl } from "node:querystring";
import { MAX_TEXT_LENGTH } from "@kubekinds/yaml/internal";
import { UsageError } from "../usage-error.js";
import { decodeText } from "./decode-text.js";
import { BUSY_STATUSES, BusyError, withRetries } from "./retry.js";

const DOWNLOAD_SECONDS = 60;

export function isUrl(argument: string): boolean {
  return /^[a-z][a-z0-9+.-]+:\/\//i.test(argument);
}

/** A URL as messages show it: without the user, password, query and fragment, where tokens are kept. */
export function redactUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  // A `/`, `?` or `#` in a password ends the host early, so nothing before the last `@` is safe to show.
  if (!url || (!url.username && /^[^/]*\/\/[^/?#]*:[^@]*@/.test(text)))
    return `${text.slice(0, text.indexOf(":"))}://…`;
  return `${url.protocol}//${url.host}${url.pathname}`;
}

/** fetch() refuses a URL with a user and password, so they go in the header that curl would send. */
function requestFor(text: string): Request {
  if (!URL.canParse(text)) throw new Error("it is not a valid URL");
  const url = new URL(text);
  if (!/^https?:$/.test(url.protocol)) throw new Error("only http and https are supported");
  const credentials = Buffer.from(unescapeUrl(`${url.username}:${url.password}`)).toString("base64");
  const headers = url.username || url.password ? { authorization: `Basic ${credentials}` } : undefined;
  Object.assign(url, { username: "", password: "" });
  return new Request(url, { headers, signal: AbortSignal.timeout(DOWNLOAD_SECONDS * 1000) });
}

async function readBody({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_TEXT_LENGTH) throw new Error(`it is larger than ${MAX_TEXT_LENGTH / 2 ** 20} MiB`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** The server said that it has no such file. */
export class NotFoundError extends UsageError {}

/** The text at a URL, decoded as a file's is. @throws {UsageError} with the redacted URL and the cause. */
export function download(url: string): Promise<string> {
  return downloadAs(url, decodeText);
}

export async function downloadAs<Result>(url: string, decode: (bytes: Uint8Array) => Result): Promise<Result> {
  let status: number | undefined;
  const attempt = async (): Promise<Result> => {
    const response = await fetch(requestFor(url));
    status = response.status;
    if (response.ok) return decode(await readBody(response));
    await response.body?.cancel();
    const reason = `the server answered ${status}`;
    throw BUSY_STATUSES.includes(status)
      ? new BusyError(reason, response.headers.get("retry-after"))
      : new Error(reason);
  };
  try {
    return await withRetries(attempt);
  } catch (error) {
    const { message, cause } = error as Error;
    const reason = (cause instanceof Error && (cause.message || (cause as NodeJS.ErrnoException).code)) || message;
    throw new (status === 404 ? NotFoundError : UsageError)(`cannot download ${redactUrl(url)}: ${reason}`);
  }
}
