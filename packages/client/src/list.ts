import { actionOf, type Connection, call, failure } from "./call.js";
import type { ApiObject, Resource } from "./resource.js";
import { StatusError } from "./status-error.js";
import type { ListOptions } from "./types.js";

/** That of kubectl and client-go. */
const PAGE_SIZE = 500;

interface Page {
  items?: ApiObject[] | null;
  metadata?: { continue?: string; resourceVersion?: string };
}

export async function listAll(
  connection: Connection,
  verb: "list" | "watch",
  resource: Resource,
  { namespace, labelSelector, fieldSelector, signal }: ListOptions,
): Promise<{ items: ApiObject[]; resourceVersion: string | undefined }> {
  const target = { resource, namespace };
  const action = actionOf(verb, target);
  let items: ApiObject[] = [];
  let limit: number | undefined = PAGE_SIZE;
  let token: string | undefined;
  for (;;) {
    try {
      const query = { labelSelector, fieldSelector, limit, continue: token };
      const page = (await call(connection, { method: "GET", target, action, query, signal })).body as Page;
      if (page.items === undefined) throw failure(action, "the reply is not a list");
      for (const item of page.items ?? []) items.push(item);
      token = page.metadata?.continue;
      if (!token) return { items, resourceVersion: page.metadata?.resourceVersion };
    } catch (error) {
      if (!(token && error instanceof StatusError && error.code === 410)) throw error;
      // The moment of the first page has left the server's history. A list that has no pages cannot meet that again.
      [items, limit, token] = [[], undefined, undefined];
    }
  }
}
