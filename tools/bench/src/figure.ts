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

export function median(values: readonly number[]): number {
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
