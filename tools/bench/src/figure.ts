export interface Figure {
  measure: string;
  ours: string;
  peer: string;
  goal: string;
  met: boolean;
}

export function withoutGoal(figure: Figure): Figure {
  return { ...figure, goal: "" };
}

function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] as number;
}

export function speedFigure(measure: string, unit: string, ours: number, peer: number, goal: number): Figure {
  const ratio = peer / ours;
  return {
    measure,
    ours: `${ours.toFixed(1)} ${unit} (${ratio.toFixed(1)} times as fast)`,
    peer: `${peer.toFixed(1)} ${unit}`,
    goal: goal === 1 ? "as fast" : `${goal} times as fast`,
    met: ratio >= goal,
  };
}

/** In units of 1,000 bytes. */
export function sizeFigure(measure: string, ours: number, peer: number, budget: number): Figure {
  const size = (bytes: number): string =>
    budget < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return {
    measure,
    ours: `${size(ours)} (${(peer / ours).toFixed(1)} times smaller)`,
    peer: size(peer),
    goal: `at most ${size(budget)}`,
    met: ours <= budget,
  };
}

const ROUND_MILLISECONDS = 20;
/** Enough for V8 to optimise the largest validators of either library. */
const WARM_UP_PASSES = 100;

/** The microseconds of one run of the task. */
export function timeRound(task: () => void): number {
  const start = performance.now();
  let runs = 0;
  do {
    task();
    runs++;
  } while (performance.now() - start < ROUND_MILLISECONDS);
  return ((performance.now() - start) * 1000) / runs;
}

/** The median of what `time` gives for each task. They take turns, so that a busy moment slows them all alike. */
export function mediansInTurns<Name extends string, Task>(
  tasks: Record<Name, Task>,
  time: (task: Task) => number,
  { rounds = 41, warmUps = 15 }: { rounds?: number; warmUps?: number } = {},
): Record<Name, number> {
  const entries = Object.entries<Task>(tasks);
  const times = Array.from({ length: warmUps + rounds }, () => entries.map(([, task]) => time(task))).slice(warmUps);
  return mediansOf(entries, times);
}

function mediansOf<Name extends string>(entries: [string, unknown][], times: number[][]): Record<Name, number> {
  const medians = entries.map(([name], index) => [name, median(times.map((round) => round[index] as number))]);
  return Object.fromEntries(medians);
}

/** As `mediansInTurns`, for tasks that must be awaited. */
export async function mediansInTurnsAsync<Name extends string, Task>(
  tasks: Record<Name, Task>,
  time: (task: Task) => Promise<number>,
  { rounds, warmUps }: { rounds: number; warmUps: number },
): Promise<Record<Name, number>> {
  const entries = Object.entries<Task>(tasks);
  const times: number[][] = Array.from({ length: warmUps + rounds }, () => []);
  for (const round of times) for (const [, task] of entries) round.push(await time(task));
  return mediansOf(entries, times.slice(warmUps));
}

/** Processor time, because a pass is too short to average out the moments that other programs take. */
function timePass(pass: () => void): number {
  const start = process.cpuUsage();
  pass();
  const { user, system } = process.cpuUsage(start);
  return user + system;
}

/** Median microseconds. Each task prepares new input, untimed, for every timed pass. So no pass meets a value twice. */
export function timeFreshInTurns<Name extends string>(tasks: Record<Name, () => () => void>): Record<Name, number> {
  for (const prepare of Object.values<() => () => void>(tasks)) {
    const pass = prepare();
    for (let count = 0; count < WARM_UP_PASSES; count++) pass();
  }
  return mediansInTurns(tasks, (prepare) => timePass(prepare()));
}
