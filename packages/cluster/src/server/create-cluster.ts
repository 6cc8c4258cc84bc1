// A cluster for tests: the engine's registry, validators, store and admission behind the API server's REST verbs.

import { type Kind, ValidationError } from "@kubekinds/runtime";
import { type Fields, isObject, LimitError, run, show, toPlain } from "@kubekinds/runtime/internal";
import { contextOf, type KindWithFacts } from "@kubekinds/runtime/internal/updates";
import type { Webhook } from "../admission/webhooks/webhook.js";
import { classesIn } from "../kinds/instances.js";
import { importAdvice } from "../kinds/missing-imports.js";
import { KindRegistry, type Modules } from "../kinds/registry.js";
import { type ClusterOptions, optionsIssue } from "../options.js";
import { strategyOf } from "../strategies.js";
import { bootstrap } from "./bootstrap.js";
import { timeBy, timestampOf } from "./clock.js";
import { settle } from "./controllers/settle.js";
import { createInitialObjects } from "./initial-objects.js";
import { Resources } from "./resources.js";
import { handle, loadFor, locate } from "./route.js";
import type { Result, Server, WatchEvent } from "./server.js";
import { ServiceAllocator } from "./service-allocator.js";
import { badRequest, StatusError } from "./status.js";
import { Storage } from "./storage.js";

export interface CreateClusterOptions
  extends Pick<ClusterOptions, "kubernetesVersion" | "featureGates" | "podSecurity"> {
  /** Further kinds to serve: generated classes, those of `compileCrds`, and those of a group's `/updates` entry. */
  kinds?: readonly Kind[] | undefined;
  /** What the cluster starts with. Each is created, after those that it needs, and then gets its `status`. An instance brings its kind. */
  objects?: Iterable<unknown> | undefined;
  /** The clock for every time that the cluster writes. Default: the real one. */
  now?: (() => Date) | undefined;
  /** The source of `metadata.uid`. Default: random UUIDs. */
  uid?: (() => string) | undefined;
  /** The functions that stand for admission webhooks, since the cluster never calls out. */
  webhooks?: readonly Webhook[] | undefined;
  /** By the name of a CRD that has a conversion webhook, the function that stands for it. */
  conversions?: Readonly<Record<string, (object: Fields, apiVersion: string) => Fields>> | undefined;
}

export interface RequestOptions {
  /** An object, a patch or DeleteOptions, as a value and not as text. */
  body?: unknown;
  /** The type of a patch, such as `"application/merge-patch+json"`. */
  contentType?: string | undefined;
  /** Names the field manager of a write that has no `fieldManager`. */
  userAgent?: string | undefined;
  /** Ends a watch. */
  signal?: AbortSignal | undefined;
  /** For `serve`: the fields that the text of the body had more than once. */
  duplicateFields?: readonly string[] | undefined;
}

export interface Reply<Body = Fields> {
  /** The HTTP status. */
  status: number;
  /** An object or a list or, for a refusal, a Status. It is the caller's own copy. */
  body: Body;
  warnings: string[];
  /** Those of a watch. */
  events?: AsyncIterableIterator<WatchEvent<Body>>;
}

export interface TestCluster {
  /** Answers as the API server would at this path, which may have a query. A refusal is a reply, and is not thrown. */
  request<Body = Fields>(method: string, path: string, options?: RequestOptions): Promise<Reply<Body>>;
  /** For `serve`, and no part of the public API. */
  readonly "~server": Server;
}

/** The minimal standard generator of Park and Miller. */
function seededRandom(): Server["random"] {
  let state = 1;
  return (limit) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % limit;
  };
}

function refuseUnservable(kind: Kind, kinds: KindRegistry): void {
  const { entry, plural } = (kind as Partial<KindWithFacts>)["~facts"] ?? {};
  if (strategyOf(kind, kinds) || (!plural && "~facts" in kind)) return;
  const advice = entry ? importAdvice(kind) : "only a shipped kind or a CRD's can be served";
  throw new TypeError(`the defaults and update rules of ${show(kind.kind)} are not known: ${advice}`);
}

/** An autoscaler of v1 holds most of itself in annotations, which only the rules and defaults of v2 know. */
function refuseLoneAutoscaler({ kinds }: Server): void {
  const v2 = { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler" };
  if (kinds.modules.addPackage || !kinds.definitionOf({ ...v2, apiVersion: "autoscaling/v1" })) return;
  const definition = kinds.definitionOf(v2);
  if (!definition || !strategyOf(definition, kinds))
    throw new TypeError(`the cluster stores a ${v2.kind} of autoscaling/v1 in v2: also ${importAdvice(v2)}`);
}

/** Completes "… must be" for the first option that is wrong. */
function wrongOption(given: CreateClusterOptions): [keyof CreateClusterOptions, string] | undefined {
  const { kinds = [], objects = [] } = given;
  if (!Array.isArray(kinds) || !kinds.every((kind) => typeof kind?.check === "function"))
    return ["kinds", "a list of classes of kinds"];
  if (typeof objects !== "object" || !(objects && Symbol.iterator in objects)) return ["objects", "a list of objects"];
  const notAFunction = (["now", "uid"] as const).find((key) => given[key] && typeof given[key] !== "function");
  if (notAFunction) return [notAFunction, "a function"];
  const { conversions = {} } = given;
  const hasOthers =
    !isObject(conversions) || Object.values(conversions).some((conversion) => typeof conversion !== "function");
  return hasOthers ? ["conversions", "an object with a function for each CRD"] : undefined;
}

function serverOf(modules: Modules, given: CreateClusterOptions): Server {
  const { kubernetesVersion, featureGates, podSecurity, now, uid = () => crypto.randomUUID() } = given;
  const options = { kubernetesVersion, featureGates };
  const problem = optionsIssue({ ...given, ...options }, wrongOption(given));
  if (problem) throw new ValidationError([problem], "The cluster");
  const kinds = new KindRegistry(modules, given.kinds);
  const context = contextOf(
    run(undefined, () => {}, options, false),
    options,
  );
  return {
    given,
    options,
    context,
    kinds,
    resources: new Resources(kinds, context.release),
    storage: new Storage({ ...options, podSecurity }),
    allocator: new ServiceAllocator(),
    refusedTasks: new Map(),
    now: () => timestampOf(now ? timeBy(now) : Date.now()),
    uid: () => String(uid()),
    random: seededRandom(),
  };
}

function refusalOf(error: unknown): Result {
  const refusal = error instanceof LimitError ? badRequest(`the body ${error.message}`) : error;
  if (!(refusal instanceof StatusError)) throw error;
  return { status: refusal.code, body: refusal.toStatus() };
}

async function answer(server: Server, method: string, url: string, options: RequestOptions): Promise<Reply> {
  const [path = "", ...query] = url.split("?");
  const cause = { server, changes: [] };
  const warnings: string[] = [];
  const route = async (): Promise<Result> => {
    await loadFor(cause, path);
    return handle(locate(cause, path, warnings), method.toUpperCase(), new URLSearchParams(query.join("?")), options);
  };
  const result = await route().catch(refusalOf);
  await settle(cause);
  return { ...result, warnings: [...new Set(warnings)] };
}

export async function startCluster(modules: Modules, given: CreateClusterOptions): Promise<TestCluster> {
  const server = serverOf(modules, given);
  const objects = [...(given.objects ?? [])];
  const classes = objects.flatMap(classesIn);
  // A user's kind may have parts from any group, and a webhook may be about any.
  if (given.kinds?.length || given.webhooks != null || classes.some((kind) => kind["~facts"].outlines))
    await server.kinds.loadGroup();
  // What is shipped need not be brought, once its group is there.
  for (const apiVersion of new Set(classes.map((kind) => kind.apiVersion))) await server.resources.load(apiVersion);
  for (const object of objects) server.kinds.bring(object);
  modules.policies?.checkWebhooks(given.webhooks ?? []);
  // A function that is never called would let a test pass. Only a CRD can bring a kind later, and its group has a dot.
  const lost = given.webhooks?.find(({ kind }) => kind && !kind.apiVersion.includes(".") && !server.resources.of(kind));
  if (lost?.kind)
    throw new TypeError(`a webhook is for ${lost.kind.kind} of ${lost.kind.apiVersion}, which is not served`);
  for (const kind of given.kinds ?? []) refuseUnservable(kind, server.kinds);
  refuseLoneAutoscaler(server);
  const start = { server, changes: [] };
  await bootstrap(start);
  await settle(start);
  await createInitialObjects(start, objects);

  let turn: Promise<unknown> = Promise.resolve();
  const request = async (method: string, path: string, options: RequestOptions = {}): Promise<Reply> => {
    if (typeof method !== "string" || typeof path !== "string")
      throw new TypeError('request takes a method and a path, such as "GET" and "/api/v1/namespaces"');
    // The copy keeps the request apart from whatever its sender does next.
    const own = { ...options, body: toPlain(options.body) };
    const send = (): Promise<Reply> => answer(server, method, path, own);
    // Requests take turns, so that none has to start again. A webhook may wait for a request of its own, though.
    if (given.webhooks?.length) return send();
    const reply = turn.then(send, send);
    turn = reply;
    return reply;
  };
  return {
    "~server": server,
    request: <Body>(method: string, path: string, options?: RequestOptions) =>
      request(method, path, options).catch((error) => ({ ...refusalOf(error), warnings: [] })) as Promise<Reply<Body>>,
  };
}
