// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are Flux's variables.
import type { JsonObject } from "../../json.js";
import { type Draft, fields, object } from "./draft.js";

/** Each variable, with values that suit it. */
const VALUES: Record<string, string[]> = {
  ENV: ["prod", "stage", "dev-2"],
  DOMAIN: ["shop.example.test", "a.b.example.test"],
  URL: ["https://example.test/a/b.tar", "db/main/v12"],
  REPLICAS: ["1", "2", "03", "0x4"],
  _title2: ["Hello World", "über", "two\nlines", "${ENV}", "a\\tb", "50%", "a,b"],
  EMPTY: [""],
};

const FORMS: string[] = [
  ...["${ENV}", "${DOMAIN}", "${URL}", "${_title2}", "${EMPTY}", "${REPLICAS}", "${#DOMAIN}", "${#_title2}"],
  ...["${ENV:=other}", "${NONE:=fallback}", "${NONE:-a b}", "${EMPTY:=filled}", "${EMPTY=filled}", "${NONE:=}"],
  ...["${NONE:+plus}", "${ENV:?why}", "${NONE:=${ENV}}", "${NONE:=a-${MORE:=${ENV}}-b}", "${NONE:=$${ENV}}"],
  ...["${ENV^}", "${ENV^^}", "${_title2,}", "${_title2,,}", "${_title2^^}", "${ENV,^}"],
  ...["${DOMAIN:2}", "${DOMAIN:1:3}", "${DOMAIN: -4}", "${DOMAIN:40}", "${DOMAIN:2:90}", "${DOMAIN:${#ENV}}"],
  ...["${DOMAIN#*.}", "${DOMAIN##*.}", "${DOMAIN%.*}", "${DOMAIN%%.*}", "${URL##*/}", "${URL%/*}", "${URL#??}"],
  ...["${URL#[a-h]}", "${URL##*[^a-z]}", "${URL%[0-9]}", "${URL#[}", "${ENV#${ENV}}"],
  ...["${DOMAIN/./-}", "${DOMAIN//./-}", "${DOMAIN//./}", "${DOMAIN/#shop/www}", "${DOMAIN/%test/org}"],
  ...["${DOMAIN/#shop/}", "${URL//\\//_}", "${DOMAIN/example/${ENV}}", "${DOMAIN/.//x}"],
  ...["$ENV", "$$ENV", "$${ENV}", "$$${ENV}", "$(ENV)", "$", "$${not a name}"],
];

const MALFORMED = [
  "${a.b}",
  "${ ENV }",
  "${}",
  "${ENV-x}",
  "${ENV:}",
  "${ENV#}",
  "${#ENV^}",
  "${ENV#a${ENV}}",
  "${1+2}",
];

/** Kustomize writes each of these in another style, which decides what a value may hold. */
const SURROUNDINGS = ["a-%", "is % here", "key: %", "[%]", "it's: %", "one\n%\n", "%\nlast", "tab\t%", "x% ", "x%-%"];

/** A text with variables in it. */
export function phrase(draft: Draft): string {
  if (draft.makes("a malformed variable")) return `x${draft.pick(...MALFORMED)}`;
  if (draft.makes("a variable set nowhere"))
    return draft.pick("a.${DOMIAN}", "${NONE}", "x${NONE^^}", "${ENV:=${NONE}}");
  if (draft.makes("a number for a text"))
    return draft.pick("${REPLICAS}", "${NONE:=true}", "${NONE:=1e3}", "${NONE:=[a]}");
  if (draft.makes("a value that breaks the YAML")) return draft.pick("${BREAKS}", "key: ${BREAKS}", "tab\t${BREAKS}");
  return draft.pick(...SURROUNDINGS).replaceAll("%", () => draft.pick(...FORMS));
}

export interface PostBuild {
  postBuild: JsonObject;
  /** The ConfigMaps and Secrets, which something else must apply. */
  holders: JsonObject[];
}

export function holder(
  draft: Draft,
  kind: string,
  name: string,
  namespace: string,
  data: Record<string, string>,
): JsonObject {
  if (kind === "ConfigMap") return object("v1", kind, name, namespace, { data });
  const encoded = Object.entries(data).map(([key, value]) => [key, Buffer.from(value).toString("base64")]);
  const isPlain = !Object.values(data).some((value) => /^(?:\d\w*|true|)$/.test(value)) && draft.random.chance(0.7);
  return object("v1", kind, name, namespace, isPlain ? { stringData: data } : { data: Object.fromEntries(encoded) });
}

/** Every variable is set somewhere, and many of them in several places. */
export function postBuildOf(draft: Draft, owner: string, namespace: string): PostBuild {
  if (draft.makes("no variables")) return { postBuild: draft.pick<JsonObject>({}, { substitute: {} }), holders: [] };
  const tableOf = (names: string[]): Record<string, string> =>
    Object.fromEntries(names.map((name) => [name, draft.pick(...(VALUES[name] as string[]))]));
  const names = Object.keys(VALUES);
  const tables = Array.from({ length: 1 + draft.random.below(4) }, () => tableOf(draft.some(0.4, names)));
  for (const name of names) Object.assign(draft.pick(...tables), tableOf([name]));
  if (draft.needs(/breaks/))
    Object.assign(draft.pick(...tables), { BREAKS: draft.pick("a: b", "it's", '"a', "*a", "\\q") });
  if (draft.makes("a bad name of a variable")) draft.pick(...tables)[draft.pick("my-name", "app.conf", "1ST")] = "a";
  const substitute = draft.maybe(0.7, () => tables.pop());
  const holders: JsonObject[] = [];
  const substituteFrom = tables.map((table, index) => {
    const [kind, name] = [draft.pick("ConfigMap", "ConfigMap", "Secret"), `${owner}-vars-${index}`];
    holders.push(holder(draft, kind, name, namespace, table));
    if (draft.random.chance(0.3)) holders.push(holder(draft, kind, name, "elsewhere", tableOf(names)));
    return fields({ kind, name, optional: draft.maybe(0.2, () => true) });
  });
  if (!draft.mistake && draft.random.chance(0.15))
    substituteFrom.push({ kind: draft.pick("ConfigMap", "Secret"), name: "absent", optional: true });
  return {
    postBuild: fields({
      substitute,
      substituteFrom: tables.length + substituteFrom.length > 0 ? substituteFrom : undefined,
    }),
    holders,
  };
}
