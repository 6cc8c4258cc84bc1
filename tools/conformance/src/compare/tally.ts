import { serialize } from "../json.js";
import type { Finding, Judgement, Mode, Outcome } from "./judge.js";

export interface Group extends Finding {
  count: number;
  kinds: Set<string>;
  smallest: Judgement;
}

const ORDER: Finding["type"][] = [
  "falsely refused",
  "missed",
  "stored form",
  "wrong field",
  "warning missed",
  "extra warning",
  "set apart",
];

const sizeOf = ({ manifest, server }: Judgement): number => serialize(manifest).length * (1 + server.causes.length);

/** The counts of a run, and its findings grouped by cause. */
export class Tally {
  cases = 0;
  readonly outcomes: Record<Outcome, number> = { agreed: 0, missed: 0, "falsely refused": 0, "set apart": 0 };
  /** Cases that the server accepted. */
  accepted = 0;
  /** Cases that both refused, and those of them where we named the right field. */
  caught = 0;
  located = 0;
  /** Cases that both accepted and the server warned of, and those of them where we gave every warning. */
  warned = 0;
  warnedAlike = 0;
  /** Cases where we gave a warning that the server did not. */
  overWarned = 0;
  /** Accepted creates whose stored form was compared, and those where ours was the same. */
  readonly storedForms = { compared: 0, alike: 0 };
  /** Updates that were compared, and those where the verdicts agreed. */
  readonly modes: Map<Mode, { compared: number; agreed: number }> = new Map();
  readonly #groups = new Map<string, Group>();

  add(judgement: Judgement): void {
    const { server, outcome, findings, change } = judgement;
    const has = (type: Finding["type"]): boolean => findings.some((finding) => finding.type === type);
    this.cases++;
    this.outcomes[outcome]++;
    if (server.verdict === "accept") this.accepted++;
    if (outcome === "agreed" && server.verdict === "reject") {
      this.caught++;
      if (!has("wrong field")) this.located++;
    } else if (outcome === "agreed" && server.warnings.length > 0) {
      this.warned++;
      if (!has("warning missed")) this.warnedAlike++;
    }
    if (has("extra warning")) this.overWarned++;
    if (change && outcome !== "set apart") {
      const { compared = 0, agreed = 0 } = this.modes.get(change.mode) ?? {};
      this.modes.set(change.mode, { compared: compared + 1, agreed: agreed + Number(outcome === "agreed") });
    }
    this.#group(judgement);
  }

  /** `findings` are the differences between the stored form of an accepted create and ours. */
  addStoredForm(judgement: Judgement, findings: Finding[]): void {
    this.storedForms.compared++;
    if (findings.length === 0) this.storedForms.alike++;
    this.#group({ ...judgement, findings });
  }

  #group(judgement: Judgement): void {
    for (const finding of judgement.findings) {
      const key = `${finding.type} ${finding.cause}`;
      const group = this.#groups.get(key) ?? { ...finding, count: 0, kinds: new Set<string>(), smallest: judgement };
      group.count++;
      group.kinds.add(String(judgement.manifest.kind));
      if (sizeOf(judgement) < sizeOf(group.smallest)) group.smallest = judgement;
      this.#groups.set(key, group);
    }
  }

  /** The most serious first, then the most common. */
  groups(): Group[] {
    return [...this.#groups.values()].sort(
      (a, b) => ORDER.indexOf(a.type) - ORDER.indexOf(b.type) || b.count - a.count,
    );
  }
}
