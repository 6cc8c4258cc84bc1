import { median } from "./figure.js";

const WARM_UP_ROUNDS = 15;
const ROUNDS = 41;
const ROUND_MILLISECONDS = 20;

function timeRound(task: () => void): number {
  const start = performance.now();
  let runs = 0;
  do {
    task();
    runs++;
  } while (performance.now() - start < ROUND_MILLISECONDS);
  return ((performance.now() - start) * 1000) / runs;
}

/** The median microseconds of each task. They take turns, so that a busy moment slows them all alike. */
export function timeInTurns<Name extends string>(tasks: Record<Name, () => void>): Record<Name, number> {
  const entries = Object.entries<() => void>(tasks);
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () =>
    entries.map(([, task]) => timeRound(task)),
  ).slice(WARM_UP_ROUNDS);
  return Object.fromEntries(
    entries.map(([name], index) => [name, median(rounds.map((round) => round[index] as number))]),
  ) as Record<Name, number>;
}
