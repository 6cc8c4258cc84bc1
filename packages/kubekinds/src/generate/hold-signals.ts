import { setImmediate } from "node:timers/promises";

const SIGNALS: NodeJS.Signals[] = ["SIGINT", "SIGTERM", "SIGHUP"];

/** Lets synchronous work finish before a signal ends the process. The process then dies of that signal, as it would have. */
export async function holdSignals(work: () => void): Promise<void> {
  let received: NodeJS.Signals | undefined;
  const note = (signal: NodeJS.Signals): void => {
    received ??= signal;
  };
  for (const signal of SIGNALS) process.on(signal, note);
  try {
    work();
  } finally {
    // Node hands over signals when the event loop polls. The first turn may begin after its poll; the second cannot.
    await setImmediate();
    await setImmediate();
    for (const signal of SIGNALS) process.off(signal, note);
    if (received) process.kill(process.pid, received);
  }
}
