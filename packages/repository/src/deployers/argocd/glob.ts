// The patterns of a directory's include and exclude. Unlike in a shell's, * and ? match a slash too.

/** Gives the places in the text where it may end, from those where it may start. */
type Step = (text: string, starts: readonly number[]) => number[];

const TOKEN = /\\.|\[!?[^\]]+\]|\*+|./gs;
const MAX_NESTING = 32;

function oneCharacter(matches: (character: string) => boolean): Step {
  return (text, starts) => starts.filter((at) => at < text.length && matches(text[at] as string)).map((at) => at + 1);
}

const anyRun: Step = (text, starts) => {
  const first = Math.min(text.length + 1, ...starts);
  return Array.from({ length: text.length + 1 - first }, (_, index) => first + index);
};

/** Brackets hold either one range or a list of characters. */
function stepOf(token: string): Step {
  if (token.startsWith("*")) return anyRun;
  const [, not, listed] = /^\[(!?)(.+)\]$/s.exec(token) ?? [];
  if (!listed) return oneCharacter((character) => token === "?" || character === token.at(-1));
  const [, low = "", high = ""] = /^(.)-(.)$/s.exec(listed) ?? [];
  return oneCharacter(
    (character) => (low ? low <= character && character <= high : listed.includes(character)) === !not,
  );
}

/** One that does not parse matches nothing. No pattern makes it backtrack. */
export function globMatcher(pattern: string): (path: string) => boolean {
  const tokens: string[] = [...(pattern.match(TOKEN) ?? [])].reverse();
  let isBroken = tokens.includes("[");
  function sequence(depth: number): Step {
    const steps: Step[] = [];
    isBroken ||= depth > MAX_NESTING;
    while (!isBroken && tokens.length > 0 && !(depth > 0 && /^[,}]/.test(tokens.at(-1) as string))) {
      const token = tokens.pop() as string;
      const choices: Step[] = [];
      if (token !== "{") steps.push(stepOf(token));
      else {
        do choices.push(sequence(depth + 1));
        while (tokens.pop() === ",");
        steps.push((text, starts) => [...new Set(choices.flatMap((choice) => choice(text, starts)))]);
      }
    }
    return (text, starts) => steps.reduce((ends, step) => step(text, ends), [...starts]);
  }
  const whole = sequence(0);
  return (path) => !isBroken && whole(path, [0]).includes(path.length);
}
