// Proves that a backtracking matcher takes linear time over a pattern. At worst it tries every path through the pattern's
// automaton, from every starting place. So follow all those paths at once, over every possible text, without merging the
// ones that meet. If no text makes them too many, each of its characters costs a bounded number of steps.
import type { PatternNode, Range } from "./syntax.js";

const MAX_STEPS_PER_CHARACTER = 500;
/** Past this the proof is given up, which only costs the pattern its native form. */
const MAX_PROOF_STEPS = 500_000;

interface State {
  id: number;
  /** Absent where the state consumes nothing. */
  ranges?: Range[];
  onlyAtStart?: boolean;
  next: State[];
}

class Unproven {}

class Proof {
  private steps = 0;
  private states = 0;

  private count(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_PROOF_STEPS) throw new Unproven();
  }

  private state(fields: Omit<State, "id">): State {
    this.count(20);
    return { id: this.states++, ...fields };
  }

  /** The state that matches the node and goes on to `next`. */
  private build(node: PatternNode, next: State): State {
    switch (node.kind) {
      case "character":
        return this.state({ ranges: node.ranges, next: [next] });
      case "assertion":
        // Taking the other assertions to hold can only add paths.
        return this.state({ onlyAtStart: node.assertion === "start", next: [next] });
      case "sequence":
        this.count(1);
        return node.parts.reduceRight((rest, part) => this.build(part, rest), next);
      case "choice":
        return this.state({ next: node.parts.map((part) => this.build(part, next)) });
      case "repeat": {
        let rest = next;
        if (node.max === Number.POSITIVE_INFINITY) {
          rest = this.state({ next: [next] });
          rest.next.push(this.build(node.part, rest));
        } else {
          for (let count = node.min; count < node.max; count++) {
            rest = this.state({ next: [next, this.build(node.part, rest)] });
          }
        }
        for (let count = 0; count < node.min; count++) rest = this.build(node.part, rest);
        return rest;
      }
    }
  }

  /** The consuming states that the paths reach, once for each path. */
  private spread(from: State[], atStart: boolean): State[] {
    const reached = [...from];
    for (const state of reached) {
      if (!state.ranges && (atStart || !state.onlyAtStart)) reached.push(...state.next);
      if (reached.length > MAX_STEPS_PER_CHARACTER) throw new Unproven();
    }
    this.count(reached.length);
    return reached.filter((state) => state.ranges).sort((left, right) => left.id - right.id);
  }

  /** For each kind of character that the paths tell apart, the paths that take it. */
  private branches(paths: State[]): State[][] {
    const classes = [...new Set(paths.map((path) => path.ranges as Range[]))];
    const takers = new Map<string, Range[][]>([["", []]]);
    const edges = classes.flatMap((ranges, index) =>
      ranges.flatMap(([first, last]): [number, number][] => [
        [first, index],
        [last + 1, index],
      ]),
    );
    edges.sort(([left], [right]) => left - right);
    const open = new Set<number>();
    for (const [position, [point, index]] of edges.entries()) {
      if (!open.delete(index)) open.add(index);
      this.count(1);
      if (edges[position + 1]?.[0] === point) continue;
      this.count(open.size);
      const indexes = [...open].sort();
      takers.set(
        indexes.join(),
        indexes.map((each) => classes[each] as Range[]),
      );
    }
    this.count(takers.size * paths.length);
    return [...takers.values()].map((taken) => paths.filter((path) => taken.includes(path.ranges as Range[])));
  }

  run(pattern: PatternNode): void {
    const start = this.build(pattern, this.state({ next: [] }));
    const found = new Map<string, State[]>([["start", this.spread([start], true)]]);
    for (const paths of found.values()) {
      for (const branch of this.branches(paths)) {
        const following = this.spread([start, ...branch.flatMap((path) => path.next)], false);
        found.set(following.map((state) => state.id).join(), following);
      }
    }
  }
}

export function backtracksLinearly(pattern: PatternNode): boolean {
  try {
    new Proof().run(pattern);
    return true;
  } catch (error) {
    if (error instanceof Unproven) return false;
    throw error;
  }
}
