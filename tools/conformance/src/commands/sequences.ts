import { readFile, writeFile } from "node:fs/promises";
import { deserialize, serialize as toBytes } from "node:v8";
import { openCluster } from "../cluster/open.js";
import { serialize } from "../json.js";
import { isSelected } from "../run.js";
import { Figures, type Group, MINOR } from "../sequences/figures.js";
import { openOurSide } from "../sequences/our-side.js";
import { openRecorder } from "../sequences/record.js";
import type { Recording } from "../sequences/recording.js";
import type { Selection } from "../sequences/repertoire.js";
import { type Judged, replay } from "../sequences/replay.js";
import { runSequences } from "../sequences/run.js";
import { startStage } from "../sequences/stage.js";
import { UsageError } from "../usage-error.js";
import type { ReportOptions } from "./explore.js";

export interface SequenceOptions extends Selection, ReportOptions {
  cases: number;
  sequence?: number | undefined;
  server?: string | undefined;
  record?: string | undefined;
  replay?: string | undefined;
}

const MAX_EARLIER_STEPS = 3;
const MAX_LINES = 5;

const clip = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);

function describeRequest({ step: { request, reply } }: Judged): string {
  const { method, path, contentType = "", userAgent, body } = request;
  const type = contentType.replace(/^application\/|\+.*/g, "");
  const parts = [
    reply.status,
    method,
    decodeURIComponent(path),
    type,
    `by ${userAgent}`,
    body !== undefined && serialize(body),
  ];
  return parts.filter(Boolean).join(" ");
}

function describeGroup({ cause, count, kinds, verbs, sequence, steps, lines }: Group): string[] {
  const some = (names: Set<string>): string => [...names].slice(0, 4).join(", ") + (names.size > 4 ? ", …" : "");
  const earlier = steps.slice(0, -1).filter(({ step }) => step.events.length > 0);
  return [
    `${cause} ×${count} in ${some(kinds)} by ${some(verbs)} (--sequence ${sequence}, step ${steps.length})`,
    ...earlier.slice(-MAX_EARLIER_STEPS).map((each) => `    ${clip(describeRequest(each), 200)}`),
    `  > ${clip(describeRequest(steps.at(-1) as Judged), 700)}`,
    ...lines.slice(0, MAX_LINES).map((line) => `  ${clip(line, 400)}`),
  ];
}

function describeInFull(judged: Judged, position: number): string[] {
  const { step, ours, reply, events } = judged;
  const lines = [reply, ...events.map(({ difference }) => difference)].flatMap((each) => each?.lines ?? []);
  const bodies = [`server: ${serialize(step.reply.body)}`, `ours:   ${serialize(ours.reply.body ?? null)}`];
  return [
    `${position + 1}. ${describeRequest(judged)}`,
    ...(lines.length > 0 ? [...bodies, ...lines] : []).map((line) => `   ${line}`),
  ];
}

async function replayAll(recordings: Recording[], isInFull: boolean): Promise<Figures> {
  const figures = new Figures();
  for (const recording of recordings) {
    const judged = await replay(recording, await openOurSide(recording));
    if (isInFull) console.log(judged.flatMap(describeInFull).join("\n"));
    figures.add(recording, judged);
  }
  return figures;
}

async function fromFile(file: string, options: SequenceOptions): Promise<Figures> {
  const bytes = await readFile(file).catch((error: Error) => Promise.reject(new UsageError(error.message)));
  const { sequence, kinds = [], groups = [] } = options;
  const isWanted = ({ index, subject }: Recording): boolean =>
    sequence === undefined
      ? kinds.length + groups.length === 0 || isSelected(subject, kinds, groups)
      : index === sequence;
  return replayAll((deserialize(bytes) as Recording[]).filter(isWanted), sequence !== undefined);
}

async function fromServer(options: SequenceOptions): Promise<Figures> {
  const cluster = await (options.server ? openCluster({ servers: options.server }) : startStage());
  const recordings: Recording[] = [];
  try {
    if (options.sequence === undefined)
      return await runSequences(cluster, options, (recording) => options.record && recordings.push(recording));
    recordings.push(await (await openRecorder(cluster, options))(options.sequence));
    return await replayAll(recordings, true);
  } finally {
    await cluster.stop();
    if (options.record) await writeFile(options.record, toBytes(recordings));
  }
}

/** Whether every reply and watch event agreed. */
export async function sequences(options: SequenceOptions): Promise<boolean> {
  const figures = await (options.replay ? fromFile(options.replay, options) : fromServer(options));
  if (figures.replies.whole === 0)
    throw new UsageError("No reply was compared. Check --cases, --kind, --group and --sequence.");
  const { only, show } = options;
  const groups = figures
    .groups()
    .filter(({ cause, kinds, verbs }) =>
      only ? only.test([cause, ...kinds, ...verbs].join(" ")) : !MINOR.test(cause),
    );
  for (const group of groups.slice(0, show)) console.log(describeGroup(group).join("\n"));
  console.log(
    `\n${options.replay ?? `Seed ${options.seed}`}, ${Math.min(show, groups.length)} of ${groups.length} causes shown`,
  );
  console.log(figures.describe().join("\n"));
  return [figures.replies, figures.events].every(({ part, whole }) => part === whole);
}
