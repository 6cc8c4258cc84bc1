// Compiles lowered types with Ajv, which walks the subschemas, resolves references and writes standalone code. It starts
// from Ajv's core, with our keywords in place of the stock ones: those probe every declared field and build an error
// object at each step, which takes several times the code and the time (docs/architecture.md).
import * as core from "ajv/dist/core.js";
import { type Code, type KeywordCxt, type Name, nil, type SchemaCxt } from "ajv/dist/core.js";
import standalone from "ajv/dist/standalone/index.js";
import { naming } from "../../input-error.js";
import { inOrderOfUse, type LoweredTarget, lowerPackage } from "../../lower/index.js";
import type { LoweredSchema } from "../../lower/schema.js";
import { splitRef } from "../../model/library.js";
import { type EmitTarget, validatorName } from "../target.js";
import { call, inSequence, REPORT, VALUE } from "./code.js";
import { NESTED_KEYWORDS } from "./keywords/nested.js";
import { celKeyword, customResourceKeyword, embeddedResourceKeyword } from "./keywords/resource.js";
import { RULE_KEYWORDS } from "./keywords/rules.js";
import { STRUCTURE_KEYWORDS } from "./keywords/structure.js";
import { VALUE_KEYWORDS } from "./keywords/values.js";
import { ModuleScope } from "./module-scope.js";
import type { Keyword, Site } from "./site.js";

/** In the order of their checks: a value's type first, and the rules that need all else to be right last. */
const KEYWORDS: readonly Keyword[] = [
  ...STRUCTURE_KEYWORDS,
  ...NESTED_KEYWORDS,
  embeddedResourceKeyword,
  ...VALUE_KEYWORDS,
  celKeyword,
  customResourceKeyword,
  ...RULE_KEYWORDS,
];

type Ajv = InstanceType<typeof core.default.default>;

// Some bundlers unwrap the default export of a CommonJS module, and Node does not.
const AjvCore: typeof core.default.default = core.default.default ?? core.default;

const LOWERED = Symbol("lowered");

/** Ajv's core would check `type` and `nullable` itself. `decodeAs` and `onNull` say the same more exactly. */
function forAjv(schema: LoweredSchema): object {
  return { ...schema, type: undefined, nullable: undefined, [LOWERED]: schema };
}

/** A text that is the same for schemas that get the same check. Most are simple, and for the others there is none. */
function fingerprint(schema: LoweredSchema): string | undefined {
  let text = "";
  for (const keyword in schema) {
    if (keyword === "description") continue;
    const value = schema[keyword as keyof LoweredSchema];
    const isPart = value && (keyword === "items" || keyword === "additionalProperties");
    if (typeof value === "object" && !isPart) return undefined;
    const part = isPart ? fingerprint(value as LoweredSchema) : `${typeof value}${value}`;
    if (part === undefined) return undefined;
    text += `${keyword} ${part.length} ${part}`;
  }
  return text;
}

class Compiler {
  readonly ajv: Ajv;
  readonly #checks = new WeakMap<SchemaCxt, Code[]>();
  readonly #byFingerprint = new Map<string | undefined, Code>();
  /** By `$ref`, from the moment that Ajv starts on a type, so that the type can refer to itself. */
  readonly #functions = new Map<string, Name>();

  constructor(
    readonly scope: ModuleScope,
    esm: boolean,
  ) {
    // Only in ES5 mode is a validator's second parameter a plain one, which can carry our report. And only the
    // source is wanted, so Ajv is given an empty function to evaluate in place of each.
    const code = { source: true, es5: true, esm, lines: true, process: () => "return () => {}" };
    this.ajv = new AjvCore({ meta: false, validateSchema: false, strict: false, allErrors: true, code });
    // Only a named type has these two keywords, so they open and close a validator.
    this.#addKeyword(["definedAs"], ({ schema, it }) => this.#functions.set(schema, it.validateName));
    for (const { keywords, check } of KEYWORDS) {
      this.#addKeyword(keywords, (cxt) => {
        const site = this.#site(cxt);
        for (const added of [check(site)].flat()) if (added) site.checks.push(added);
      });
    }
    this.#addKeyword(["title"], ({ gen, it }) => gen.return(inSequence(this.#checks.get(it) ?? [])));
  }

  /** `code` runs once for a schema that has several of the keywords. */
  #addKeyword(keywords: string[], code: (cxt: KeywordCxt) => unknown): void {
    this.ajv.addKeyword({
      keyword: keywords,
      code: (cxt) => cxt.keyword === keywords.find((keyword) => cxt.parentSchema[keyword] !== undefined) && code(cxt),
    });
  }

  #resolve(ref: string): Name {
    const { apiPackage, specifier } = this.scope.target;
    const [packageName, typeName] = splitRef(ref);
    if (packageName !== apiPackage.name)
      return this.scope.foreign(specifier(packageName, "validators"), validatorName(typeName));
    if (!this.#functions.has(ref)) this.ajv.getSchema(ref);
    return this.#functions.get(ref) as Name;
  }

  #subschema(cxt: KeywordCxt, part: LoweredSchema): Code {
    const form = fingerprint(part);
    const known = this.#byFingerprint.get(form);
    if (known) return known;
    // Paths are for Ajv's own errors.
    const unused = { schemaPath: nil, topSchemaRef: nil, errSchemaPath: "" };
    const walked = cxt.subschema({ schema: forAjv(part), data: VALUE, ...unused }, cxt.gen.name("valid"));
    const check = inSequence(this.#checks.get(walked) ?? []);
    if (form) this.#byFingerprint.set(form, check);
    return check;
  }

  #site(cxt: KeywordCxt): Site {
    const { it, gen, data } = cxt;
    if (!this.#checks.has(it)) this.#checks.set(it, []);
    return {
      schema: cxt.parentSchema[LOWERED as never],
      data,
      gen,
      scope: this.scope,
      checks: this.#checks.get(it) as Code[],
      call: (helper, ...args) => call(this.scope.runtime(helper), data, REPORT, ...args),
      subschema: (part) => this.#subschema(cxt, part),
      resolve: (ref) => this.#resolve(ref),
    };
  }
}

/** Ajv's standalone code for a package's types, and its constants, with the scope that says what they import. */
export function compileValidators(emitted: EmitTarget, format: "esm" | "cjs"): { scope: ModuleScope; code: string } {
  const scope = new ModuleScope(emitted);
  const targets = lowerPackage(emitted.apiPackage, emitted.library);
  const { ajv } = new Compiler(scope, format === "esm");
  const idOf = ({ owner, name }: LoweredTarget): string => `${owner.name}#${name}`;
  for (const target of targets) {
    // Ajv prints each schema as JSON beside its function. Nothing reads that, and JSON cannot hold a big integer.
    ajv.addSchema({ ...forAjv(target.type), definedAs: idOf(target), toJSON: () => null }, idOf(target));
  }
  // In this order a long chain of references does not become a deep recursion.
  for (const target of inOrderOfUse(targets)) {
    naming(`${target.owner.name} ${target.name}`, () => ajv.getSchema(idOf(target)));
  }
  // One at a time, because Ajv copies all the code so far for each further export.
  const functions = targets.map((target) => standalone.default(ajv, { [validatorName(target.name)]: idOf(target) }));
  const constants = [...scope.constants].map(([expression, name]) => `const ${name} = ${expression};`);
  return { scope, code: functions.join("") + constants.join("\n") };
}

export interface ValidatorScript {
  /** The body of a function whose parameters are `exports` and the imports' local names. */
  code: string;
  imports: [specifier: string, name: string, localName: string][];
}

/** A package's validators as plain data, to be evaluated with no file written. */
export function emitValidatorScript(target: EmitTarget): ValidatorScript {
  const { scope, code } = compileValidators(target, "cjs");
  const imports = [...scope.imports].flatMap(([specifier, names]) =>
    [...names].map(([name, localName]): [string, string, string] => [specifier, name, String(localName)]),
  );
  return { code, imports };
}
