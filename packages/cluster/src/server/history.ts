// The latest changes to a cluster. Watches and the pages of a list read them, so a reader that stalls costs nothing more.

import { ensure } from "../store/identity.js";
import type { StoredObject } from "./storage.js";

export const MAX_CHANGES = 20_000;
/** Characters of JSON, in the versions that the changes have replaced. */
export const MAX_HISTORY_SIZE: number = 64 * 1024 * 1024;

export interface Change {
  readonly revision: number;
  readonly groupKind: string;
  /** Undefined for a create. */
  readonly before: StoredObject | undefined;
  /** Undefined for a deletion. */
  readonly after: StoredObject | undefined;
}

export class History {
  /** The cluster's resourceVersion. Each change adds one. */
  revision = 1;
  readonly #changes: Map<number, Change> = new Map();
  /** By kind, the revision of the latest change that has been let go. */
  readonly #forgotten: Map<string, number> = new Map();
  readonly #listeners: Map<string, Set<() => void>> = new Map();
  #size = 0;

  /** Its revision must be the next. */
  add(change: Change): void {
    this.revision = change.revision;
    this.#changes.set(change.revision, change);
    this.#size += change.before?.size ?? 0;
    while (this.#changes.size > MAX_CHANGES || this.#size > MAX_HISTORY_SIZE) {
      const { revision, groupKind, before } = this.#changes.get(this.#oldest) as Change;
      this.#changes.delete(revision);
      this.#forgotten.set(groupKind, revision);
      this.#size -= before?.size ?? 0;
    }
    for (const listener of this.#listeners.get(change.groupKind) ?? []) listener();
  }

  /** Whether every change to a kind after this revision is still here. */
  reaches(groupKind: string, revision: number): boolean {
    return revision >= (this.#forgotten.get(groupKind) ?? 0);
  }

  /** The first change to a kind after a revision. */
  next(groupKind: string, revision: number): Change | undefined {
    for (let later = Math.max(revision + 1, this.#oldest); later <= this.revision; later++) {
      const change = this.#changes.get(later);
      if (change?.groupKind === groupKind) return change;
    }
  }

  /** Calls the listener after each change to a kind, until the function that it returns is called. */
  listen(groupKind: string, listener: () => void): () => void {
    const listeners = ensure(this.#listeners, groupKind, () => new Set());
    listeners.add(listener);
    return () => listeners.delete(listener);
  }

  get #oldest(): number {
    return this.revision - this.#changes.size + 1;
  }
}
