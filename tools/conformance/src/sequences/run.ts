import type { Cluster } from "../cluster/cluster.js";
import { Figures } from "./figures.js";
import { openOurSide } from "./our-side.js";
import { openRecorder } from "./record.js";
import type { Recording } from "./recording.js";
import type { Selection } from "./repertoire.js";
import { replay } from "./replay.js";

/** A sequence spends most of its time waiting for the server's caches and controllers. */
const AT_ONCE = 24;

/** Plays new sequences until `cases` replies are compared. Those under way by then are played to their end. */
export async function runSequences(
  cluster: Cluster,
  options: Selection & { cases: number },
  onRecording?: (recording: Recording) => void,
): Promise<Figures> {
  const record = await openRecorder(cluster, options);
  const figures = new Figures();
  let next = 0;
  const work = async (): Promise<void> => {
    while (figures.replies.whole < options.cases) {
      const recording = await record(next++);
      onRecording?.(recording);
      figures.add(recording, await replay(recording, await openOurSide(recording)));
    }
  };
  await Promise.all(Array.from({ length: Math.min(AT_ONCE, Math.ceil(options.cases / 100)) }, work));
  return figures;
}
