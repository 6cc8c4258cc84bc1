// Follows a release's values through its templates, taking every branch, to learn which of them the chart may read.
import { addTo, ensure, textAt } from "@kubekinds/cluster/internal";
import { type Node, type Operand, type Pipeline, parse } from "../../go-template/parse.js";
import { TemplateError } from "../../go-template/template-error.js";
import { scalarsIn } from "../../redact.js";
import type { Chart } from "./chart.js";
import { callFunction } from "./functions.js";
import type { ReleaseValues } from "./release-values.js";
import { ANY, matches, OTHER_KEY, Shape, ShapeStore, type Shapes, textsOf, UNKNOWN, union } from "./shapes.js";

/** A template may change a map that an earlier one reads. */
const ROUNDS = 2;
/** A loop may change a variable that its next round reads, as one does that walks down a path. */
const MAX_LOOPS = 8;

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

const isCallOf = (name: string, term: Operand | undefined): boolean => term?.type === "function" && term.name === name;

export class Reads {
  /** Its `entries` are what may be read. */
  readonly values: Shape;
  usesTpl: boolean = false;
  readonly #store: ShapeStore = new ShapeStore();
  readonly #defines: Map<string, Node[][]> = new Map();
  readonly #parsed: Map<string, Node[]> = new Map();
  readonly #frames: Map<string, Frame> = new Map();
  readonly #ids: Map<object, number> = new Map();
  /** What the templates of each chart start with as their dot. */
  readonly #contexts: Map<Shape, Node[][]> = new Map();
  readonly #running: Node[][] = [];
  #round: number = 0;
  #assignments: number = 0;

  /** @throws {RangeError} if the chart is too much to follow, and {TemplateError} if it cannot be read. */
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
    const context = new Shape("context").put("Values", [values.put("global", globals)]);
    context.put("Files", [files]).put("Subcharts", [others]).put("Template", [template]);
    for (const [path, text] of this.release.release.texts) {
      const name = path.startsWith(folder) ? path.slice(folder.length) : "charts/";
      if (name.startsWith("templates/")) {
        const body = this.#parse(text);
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

  #parse(text: string): Node[] {
    return ensure(this.#parsed, text, () => {
      const { body, defined } = parse(text, () => {});
      // Which of two with one name counts depends on the subcharts that are on.
      for (const [name, own] of defined) addTo(this.#defines, name, own);
      return body;
    });
  }

  /** Of a piece that a chart puts together with others, only the values that it names are known. */
  #parseForTpl(text: string): Node[] {
    try {
      return this.#parse(text);
    } catch (error) {
      if (!(error instanceof TemplateError)) throw error;
      const named = text.match(/\.Values(?:\.[a-z_]\w*\b(?!\0))*/gi)?.map((path) => `{{ quote ${path} }}`);
      return ensure(this.#parsed, text, () => this.#parse(named?.join("") ?? ""));
    }
  }

  #idOf(part: object): number {
    return ensure(this.#ids, part, () => this.#ids.size);
  }

  /** What a template prints. */
  #run(body: Node[], dot: Shapes): Shapes {
    // It walks down what it is given, to any depth. What it reads by name was seen on the way here.
    if (this.#running.filter((each) => each === body).length > 1) return this.#store.derived(dot);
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

  #walk(steps: readonly Node[], outer: Scope): void {
    const scope = { ...outer, variables: new Map(outer.variables) };
    const { frame } = scope;
    for (const step of steps) {
      if (step.type === "text") frame.hasText ||= step.text.split("\n").some((line) => /^(?!#|---)./.test(line.trim()));
      else if (step.type === "template") {
        const dot = step.pipeline ? this.#evaluate(step.pipeline, scope) : [];
        frame.printed = union(frame.printed, this.#include(step.name, dot));
      } else if (step.type === "print") {
        const shapes = this.#evaluate(step.pipeline, scope);
        if (step.pipeline.variables.length > 0) continue;
        frame.printed = union(frame.printed, shapes);
        frame.hasText ||= shapes.some(({ kind, value }) => kind === "text" && /:|^- /.test(String(value)));
      } else if ("body" in step) {
        const inner = { ...scope, variables: new Map(scope.variables) };
        const shapes = this.#evaluate(step.pipeline, inner, step.type === "range");
        for (let round = 0, before = -1; round < MAX_LOOPS && before !== this.#assignments; round++) {
          before = this.#assignments;
          this.#walk(step.body, step.type === "if" ? inner : { ...inner, dot: shapes });
          if (step.type !== "range") break;
        }
        this.#walk(step.otherwise, inner);
      }
    }
  }

  #evaluate({ commands, variables, isAssignment }: Pipeline, scope: Scope, isRange?: boolean): Shapes {
    const result = commands.reduce<Shapes[]>((piped, terms) => [this.#command(terms, piped, scope)], [])[0] ?? [];
    const last = isRange ? this.#store.lookUp(result, [ANY]) : result;
    for (const [index, name] of variables.entries()) {
      const shapes = index === variables.length - 1 ? last : this.#store.keysOf(result);
      const variable = isAssignment ? scope.variables.get(name) : undefined;
      if (!variable) scope.variables.set(name, { shapes });
      else if (shapes.some((shape) => !variable.shapes.includes(shape))) {
        variable.shapes = union(variable.shapes, shapes);
        this.#assignments++;
      }
    }
    return last;
  }

  #include(name: string, dot: Shapes): Shapes {
    const names = name.includes(ANY) ? [...this.#defines.keys()].filter((other) => matches(name, other)) : [name];
    return union(...names.flatMap((each) => this.#defines.get(each) ?? []).map((body) => this.#run(body, dot)));
  }

  #command([term, ...rest]: Operand[], piped: Shapes[], scope: Scope): Shapes {
    const store = this.#store;
    if (!term) return [];
    if (term.type === "constant")
      return [/string|bigint/.test(typeof term.value) ? store.text(`${term.value}`) : UNKNOWN];
    // `has KEY (keys MAP)` looks for one key, though it lists them all.
    const [[listing, map] = [], after] = rest[1]?.type === "group" ? rest[1].pipeline.commands : [];
    if (isCallOf("has", term) && isCallOf("keys", listing) && map && !after)
      return this.#command([{ ...term, name: "hasKey" } as Operand, map, rest[0] as Operand], [], scope);
    const args = [...rest.map((each) => this.#command([each], [], scope)), ...piped];
    store.spend(args.reduce((sum, { length }) => sum + length, 1));
    const [first = [], second = []] = args;
    if (term.type !== "function") {
      // These methods of .Values and .Files give the same in another form.
      const fields = term.fields.filter((field) => !/^(?:AsMap|YAML|AsConfig|AsSecrets)$/.test(field));
      const variable = "name" in term ? scope.variables.get(term.name)?.shapes : undefined;
      const start = term.type === "group" ? this.#evaluate(term.pipeline, scope) : (variable ?? scope.dot);
      const method = args.length > 0 && fields.pop();
      const shapes = fields.reduce((all, key) => store.lookUp(all, [key]), start);
      if (!method) return shapes;
      // The others take a path of values, or a path or a glob of files.
      const isOfValues = method === "Table" || method === "PathValue";
      const paths = textsOf(first).map((path) =>
        isOfValues ? path.replace(/\..*/s, "") : path.replace(/[*?[{].*/s, ANY),
      );
      return store.derived(store.lookUp(shapes, paths));
    }
    if (term.name === "include")
      return union(...textsOf(first).map((name) => this.#include(name.replaceAll(OTHER_KEY, ANY), second)));
    if (term.name === "tpl") {
      this.usesTpl = true;
      const printed = store.templatesOf(first).map(({ value }) => this.#run(this.#parseForTpl(String(value)), second));
      return printed.length > 0 ? union(first, store.derived(printed.flat())) : first;
    }
    // A checksum of all the values only restarts pods.
    if (/^(?:sha\d+|adler32)sum$/.test(term.name) && first.includes(this.values)) return [UNKNOWN];
    return callFunction(term.name, args, `${this.#idOf(term)} ${scope.frame.key}`, store);
  }
}
