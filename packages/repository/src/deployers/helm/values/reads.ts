// Follows a release's values through its templates, taking every branch, to learn which of them the chart may read.
import { addTo, ensure, textAt } from "@kubekinds/cluster/internal";
import { scalarsIn } from "../../redact.js";
import type { Chart } from "./chart.js";
import { callFunction } from "./functions.js";
import { type Pipeline, parseTemplate, type Step, type Template, type Term } from "./parse-template.js";
import type { ReleaseValues } from "./release-values.js";
import { ANY, matches, Shape, ShapeStore, type Shapes, textsOf, UNKNOWN, union } from "./shapes.js";

/** A template may change a map that an earlier one reads, and a loop a variable that its next round reads. */
const ROUNDS = 2;

/** One template, run with one argument. */
interface Frame {
  key: string;
  printed: Shapes;
  /** It prints text of its own, so what it prints no longer has the form of the values in it. */
  hasText: boolean;
  round: number;
}

interface Scope {
  frame: Frame;
  dot: Shapes;
  variables: Map<string, { shapes: Shapes }>;
}

export class Reads {
  /** Its `entries` are what may be read. */
  readonly values: Shape;
  usesTpl: boolean = false;
  readonly #store: ShapeStore = new ShapeStore();
  readonly #defines: Map<string, Step[][]> = new Map();
  readonly #parsed: Map<string, Template> = new Map();
  readonly #frames: Map<string, Frame> = new Map();
  readonly #ids: Map<object, number> = new Map();
  /** What the templates of each chart start with as their dot. */
  readonly #contexts: Map<Shape, Step[][]> = new Map();
  readonly #running: Step[][] = [];
  #round: number = 0;
  #assignments: number = 0;

  /** @throws {RangeError} if the chart is too much to follow. */
  constructor(private readonly release: ReleaseValues) {
    this.values = new Shape("value", release.merged);
    this.#contextOf(release.charts[0], this.values, []);
    for (this.#round = 1; this.#round <= ROUNDS; this.#round++)
      for (const [context, bodies] of this.#contexts)
        for (const body of bodies) this.#store.useWhole(this.#run(body, [context]));
  }

  #contextOf({ folder, dependencies, subcharts }: Chart, values: Shape, globals: Shapes): Shape {
    const store = this.#store;
    const [files, others] = [new Shape("made"), new Shape("made")];
    const template = new Shape("made").put("BasePath", [store.text(`${folder}templates`)]);
    const context = new Shape("made").put("Values", [values.put("global", globals)]);
    context.put("Files", [files]).put("Subcharts", [others]).put("Template", [template]);
    for (const [path, text] of this.release.release.texts) {
      const name = path.startsWith(folder) ? path.slice(folder.length) : "charts/";
      if (name.startsWith("templates/")) {
        const { body } = this.#parse(text);
        this.#defines.set(path, [body]);
        if (!/\/_[^/]*$/.test(name)) addTo(this.#contexts, context, body);
      } else if (!name.startsWith("charts/") && text.includes("{{")) files.put(name, [store.template(text)]);
    }
    const at = (from: Shapes, path: string): Shapes =>
      path.split(".").reduce((all, key) => store.lookUp(all, [key]), from);
    for (const dependency of dependencies) {
      for (const path of textAt(dependency, "condition")?.split(",") ?? []) at([values], path.trim());
      for (const tag of scalarsIn(dependency.tags)) store.lookUp(at([values, this.values], "tags"), [tag]);
      const own = store.lookUp([values], [textAt(dependency, "alias") || textAt(dependency, "name") || ""]);
      for (const imported of [dependency["import-values"] ?? []].flat())
        store.useWhole(at(own, textAt(imported, "child") ?? `exports.${imported}`));
    }
    for (const subchart of subcharts) {
      const key = subchart.scope.at(-1) as string;
      if (!values.entry(key).isCollection) values.entries.set(key, new Shape("value", {}));
      values.asked.add(key);
      others.put(key, [this.#contextOf(subchart, values.entry(key), at([values], "global"))]);
    }
    return context;
  }

  #parse(text: string): Template {
    return ensure(this.#parsed, text, () => {
      const template = parseTemplate(text);
      // Which of two with one name counts depends on the subcharts that are on.
      for (const [name, body] of template.defines) addTo(this.#defines, name, body);
      return template;
    });
  }

  #idOf(part: object): number {
    return ensure(this.#ids, part, () => this.#ids.size);
  }

  /** What a template prints. */
  #run(body: Step[], dot: Shapes): Shapes {
    if (this.#running.filter((each) => each === body).length > 1) {
      // It walks down what it is given, to any depth. What it reads of the chart by name was seen on the way here.
      const given = dot.flatMap((each) => {
        if (this.#contexts.has(each)) return [];
        return each.kind === "made" ? this.#store.lookUp([each], [ANY]) : each;
      });
      return this.#store.derived(given.filter((each) => !this.#contexts.has(each)));
    }
    const key = `${this.#idOf(body)}(${dot.map(({ id }) => id)})`;
    const frame = ensure(this.#frames, key, () => ({ key, printed: [], hasText: false, round: 0 }));
    if (frame.round === this.#round) return frame.printed;
    frame.round = this.#round;
    this.#running.push(body);
    this.#walk(body, { frame, dot, variables: new Map([["$", { shapes: dot }]]) });
    this.#running.pop();
    if (frame.hasText) frame.printed = this.#store.derived(frame.printed);
    return frame.printed;
  }

  #walk(steps: readonly Step[], outer: Scope): void {
    const scope = { ...outer, variables: new Map(outer.variables) };
    const { frame } = scope;
    for (const step of steps) {
      if ("text" in step) frame.hasText = true;
      else if (step.word === "print") {
        const shapes = this.#evaluate(step.pipeline, scope);
        if (step.pipeline.variables.length > 0) continue;
        frame.printed = union(frame.printed, shapes);
        frame.hasText ||= shapes.some(({ kind, value }) => kind === "text" && /:|^- /.test(String(value)));
      } else {
        const inner = { ...scope, variables: new Map(scope.variables) };
        const shapes = this.#evaluate(step.pipeline, inner, step.word === "range");
        for (let round = 0, before = -1; round < ROUNDS && before !== this.#assignments; round++) {
          before = this.#assignments;
          this.#walk(step.body, step.word === "if" ? inner : { ...inner, dot: shapes });
          if (step.word !== "range") break;
        }
        this.#walk(step.otherwise, inner);
      }
    }
  }

  #evaluate({ commands, variables, declares }: Pipeline, scope: Scope, isRange?: boolean): Shapes {
    const result = commands.reduce<Shapes[]>((piped, terms) => [this.#command(terms, piped, scope)], [])[0] ?? [];
    const last = isRange ? this.#store.lookUp(result, [ANY]) : result;
    for (const [index, name] of variables.entries()) {
      const shapes = index === variables.length - 1 ? last : this.#store.keysOf(result);
      const variable = declares ? undefined : scope.variables.get(name);
      if (!variable) scope.variables.set(name, { shapes });
      else if (shapes.some((shape) => !variable.shapes.includes(shape))) {
        variable.shapes = union(variable.shapes, shapes);
        this.#assignments++;
      }
    }
    return last;
  }

  #command([term, ...rest]: Term[], piped: Shapes[], scope: Scope): Shapes {
    const store = this.#store;
    if (!term) return [];
    if ("literal" in term) return [store.text(term.literal)];
    const args = [...rest.map((each) => this.#command([each], [], scope)), ...piped];
    store.spend(args.reduce((sum, { length }) => sum + length, 1));
    const [first = [], second = []] = args;
    if ("of" in term) {
      const { of, fields } = term;
      const start = typeof of !== "string" ? this.#evaluate(of, scope) : (scope.variables.get(of)?.shapes ?? scope.dot);
      // The methods that matter are those of .Files, which take a path or a glob.
      const isMethod = args.length > 0 || /^As(?:Config|Secrets)$/.test(fields.at(-1) ?? "");
      const shapes = (isMethod ? fields.slice(0, -1) : fields).reduce((all, key) => store.lookUp(all, [key]), start);
      if (args.length === 0) return shapes;
      const paths = textsOf(first).map((glob) => glob.replace(/[*?[{].*/s, ANY));
      return store.derived(store.lookUp(shapes, paths));
    }
    if (term.word === "include" || term.word === "template") {
      const bodies = textsOf(first).flatMap((name) =>
        name.includes(ANY)
          ? [...this.#defines].flatMap(([other, bodies]) => (matches(name, other) ? bodies : []))
          : (this.#defines.get(name) ?? []),
      );
      return union(...bodies.map((body) => this.#run(body, second)));
    }
    if (term.word === "tpl") {
      this.usesTpl = true;
      const printed = store.templatesOf(first).map(({ value }) => this.#run(this.#parse(String(value)).body, second));
      return printed.length > 0 ? union(first, store.derived(printed.flat())) : first;
    }
    // A checksum of all the values only restarts pods.
    if (/^(?:sha\d+|adler32)sum$/.test(term.word) && first.includes(this.values)) return [UNKNOWN];
    return callFunction(term.word, args, `${this.#idOf(term)} ${scope.frame.key}`, store);
  }
}
