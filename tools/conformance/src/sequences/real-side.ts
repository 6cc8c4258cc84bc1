// Plays one sequence on a real server. After each write it waits until the controllers are done, as ours are at once.
import { setTimeout } from "node:timers/promises";
import type { Answer, Connection } from "../cluster/connection.js";
import { type Json, type JsonObject, listAt, textAt } from "../json.js";
import { AWAITS_CONTROLLER, isDeleted, isPending, ownersOf, revisionOf, uidOf } from "./pending.js";
import { isSuccess, mayWrite, type Request, type Step, type WatchEvent } from "./recording.js";

/** How long the informers of admission plugins and controllers are given to see a write. */
export const LAG_MS = 100;
const SETTLE_TIMEOUT_MS = 30_000;
/** A request that spans two seconds leaves it open which of them the server wrote down. */
const LAST_SAFE_MS = 900;
/** The same for a deletion that a controller goes on with, which takes longer. */
const LAST_SAFE_MS_BEFORE_CONTROLLER = 200;
const READ_BY_ADMISSION = /^(LimitRange|ResourceQuota|ServiceCIDR|IPAddress)$/;

const second = (): number => Math.floor(Date.now() / 1000);
const revisions = (objects: JsonObject[]): string => objects.map(revisionOf).sort().join();

export class RealSide {
  /** What the lists hold now. */
  objects: JsonObject[] = [];
  /** The controllers did not finish in time, so each further step would wait as long. */
  isStuck = false;
  readonly #steps: (Step & { revision: number })[] = [];
  readonly #events: WatchEvent[] = [];
  readonly #watching = new AbortController();
  #revision = 0;

  /** Between them, `lists` have every object that the sequence writes. */
  constructor(
    private readonly connection: Connection,
    private readonly lists: string[],
  ) {}

  get length(): number {
    return this.#steps.length;
  }

  async watch(paths: string[]): Promise<void> {
    await this.#list();
    for (const watch of paths) {
      const path = `${watch}&watch=true&resourceVersion=${this.#revision}`;
      await this.connection.watch(path, this.#watching.signal, (event) =>
        this.#events.push({ watch, ...(event as { type: string; object: JsonObject }) }),
      );
    }
  }

  async send(request: Request): Promise<Answer> {
    const { method, path, body, contentType, userAgent } = request;
    const lastSafe =
      method === "DELETE" && request.kind in AWAITS_CONTROLLER ? LAST_SAFE_MS_BEFORE_CONTROLLER : LAST_SAFE_MS;
    if (mayWrite(request) && Date.now() % 1000 > lastSafe) await setTimeout(1001 - (Date.now() % 1000));
    const first = second();
    const reply = await this.#ask(method, path, body, contentType, userAgent);
    // A deletecollection that fails may have deleted some.
    if (mayWrite(request) && (isSuccess(reply) || method === "DELETE")) await this.#follow(request, reply.body);
    this.#steps.push({ request, reply, events: [], seconds: [first, second()], revision: this.#revision });
    return reply;
  }

  /** Ends the watches, and gives each event to the step that caused it. */
  async finish(watches: string[]): Promise<Step[]> {
    const deadline = Date.now() + SETTLE_TIMEOUT_MS;
    for (const watch of watches) {
      const listed = revisions(listAt((await this.#ask("GET", watch)).body, "items"));
      while (revisions(this.#watched(watch)) !== listed && Date.now() < deadline) await setTimeout(LAG_MS);
    }
    await setTimeout(LAG_MS);
    this.#watching.abort();
    for (const event of this.#events) {
      const step = this.#steps.find(({ revision }) => revision >= Number(revisionOf(event.object)));
      (step ?? this.#steps.at(-1))?.events.push(event);
    }
    return this.#steps.map(({ revision: _, ...step }) => step);
  }

  /** The server asks for patience while it fills the cache of a new or changed CRD. */
  async #ask(...request: Parameters<Connection["send"]>): Promise<Answer> {
    const answer = await this.connection.send(...request).catch((error: NodeJS.ErrnoException): Answer => {
      if (error.code !== "ECONNRESET") throw error;
      return { status: 500, body: "the server hung up, as it does after a panic", warnings: [] };
    });
    return answer.status === 429 ? setTimeout(LAG_MS).then(() => this.#ask(...request)) : answer;
  }

  #watched(path: string): JsonObject[] {
    const last = new Map(
      this.#events.filter(({ watch }) => watch === path).map((event) => [uidOf(event.object), event]),
    );
    return [...last.values()].filter(({ type }) => type !== "DELETED").map(({ object }) => object);
  }

  async #follow({ method, kind }: Request, written: Json): Promise<void> {
    const old = this.objects.find((object) => uidOf(object) === uidOf(written));
    const hasOwners = [written, ...this.objects].some((object) => ownersOf(object).length > 0);
    const isWatched = hasOwners || kind in AWAITS_CONTROLLER || READ_BY_ADMISSION.test(kind);
    const isInListedVersion = old?.apiVersion === textAt(written, "apiVersion") && old.kind === textAt(written, "kind");
    if (!isWatched && isInListedVersion && method !== "DELETE" && !isDeleted(written)) {
      this.objects = this.objects.with(this.objects.indexOf(old), written as JsonObject);
      this.#revision = Math.max(this.#revision, Number(revisionOf(written)));
      return;
    }
    const deadline = Date.now() + SETTLE_TIMEOUT_MS;
    await this.#list();
    for (let isBusy = isWatched || isPending(this.objects); isBusy && Date.now() < deadline; ) {
      const before = revisions(this.objects);
      await setTimeout(LAG_MS);
      await this.#list();
      isBusy = isPending(this.objects) || revisions(this.objects) !== before;
    }
    this.isStuck ||= Date.now() >= deadline;
  }

  async #list(): Promise<void> {
    const lists = await Promise.all(this.lists.map(async (path) => (await this.#ask("GET", path)).body));
    this.#revision = Math.max(this.#revision, ...lists.map((list) => Number(revisionOf(list))));
    this.objects = lists.flatMap((list) => {
      const type = { apiVersion: textAt(list, "apiVersion"), kind: textAt(list, "kind").replace(/List$/, "") };
      return listAt(list, "items").map((item) => ({ ...type, ...item }));
    });
  }
}
