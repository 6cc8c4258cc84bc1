// The generators of an ApplicationSet, with the files and clusters that they read.
import { toYaml } from "@kubekinds/yaml";
import type { Random } from "../../../explore/random.js";
import type { Json, JsonObject } from "../../../json.js";
import { goField, one, type Parameters } from "./expressions.js";

export const REMOTE = "https://git.example.test/team/deploy.git";
export const LOCAL_SERVER = "https://kubernetes.default.svc";

export interface Scene {
  random: Random;
  isGo: boolean;
  files: Record<string, string>;
  /** The names of the clusters that have a Secret. */
  clusters: string[];
  /** Makes names that no other generator has. */
  count: number;
}

export interface Generator extends Parameters {
  written: JsonObject;
}

const WORDS = ["web", "api", "cart", "search-index", "db2", "mail"];
const STAGES = ["dev", "prod", "stage"];

export const some = <T>(random: Random, items: readonly T[], most: number): T[] =>
  items
    .map((item) => ({ item, order: random.fraction() }))
    .sort((a, b) => a.order - b.order)
    .slice(0, 1 + random.below(most))
    .map(({ item }) => item);
export const maybe = (random: Random, chance: number, fields: JsonObject): JsonObject =>
  random.chance(chance) ? fields : {};
export const tag = ({ random, isGo }: Scene, name: string): string =>
  isGo ? `{{${one(random, "", " ")}${goField(name)}}}` : one(random, `{{${name}}}`, `{{ ${name} }}`);

const OTHERS = ["replicas", "debug", "tags", "limits", "limits.cpu", "note", "values.size"];

function extras({ random }: Scene, isTyped: boolean): JsonObject {
  const values = maybe(random, 0.3, { values: { size: one(random, "s", "xl", "") } });
  if (!isTyped) return { ...values, ...maybe(random, 0.5, { note: one(random, "a: b", "", "{{x}}", "Ünï <&>") }) };
  return {
    ...values,
    ...maybe(random, 0.6, { replicas: one<Json>(random, 0, 2, 2.5, 1000000, 12345678, 0.00001, "3") }),
    ...maybe(random, 0.5, { debug: one<Json>(random, true, false, "true", null) }),
    ...maybe(random, 0.5, { tags: one<Json>(random, [], ["b", "a"], [{ k: 1 }, null]) }),
    ...maybe(random, 0.6, { limits: one<Json>(random, {}, { cpu: "1" }, { cpu: 0.5, memory: { most: "1Gi" } }) }),
  };
}

function valuesFor(scene: Scene, own: Parameters): [JsonObject, Parameters] {
  if (scene.random.chance(0.6)) return [{}, own];
  const key = `v${scene.count++}`;
  const values = {
    [key]: `of-${tag(scene, one(scene.random, ...own.texts))}`,
    ...maybe(scene.random, 0.3, { size: "m" }),
  };
  return [{ values }, { ...own, texts: [...own.texts, `values.${key}`] }];
}

function list(scene: Scene, key = `item${scene.count++}`, names = some(scene.random, WORDS, 3)): Generator {
  const { random } = scene;
  const elements = names.map((name) => ({
    [key]: name,
    [`${key}Stage`]: one(random, ...STAGES),
    ...extras(scene, scene.isGo),
  }));
  const inYaml = random.chance(0.2) ? elements.splice(random.below(elements.length)) : undefined;
  const written = { elements, ...(inYaml && { elementsYaml: JSON.stringify(inYaml) }) };
  return { written: { list: written }, identity: [key], texts: [key, `${key}Stage`], others: OTHERS };
}

function git(scene: Scene, body: JsonObject, own: (path: string) => Parameters, hasPrefix: boolean): Generator {
  const prefix = hasPrefix || scene.random.chance(0.2) ? `at${scene.count++}` : "";
  const [values, parameters] = valuesFor(scene, own(prefix ? `${prefix}.path` : "path"));
  const revision = one(scene.random, "HEAD", "main");
  return {
    written: { git: { repoURL: REMOTE, revision, ...body, ...values, ...(prefix && { pathParamPrefix: prefix }) } },
    ...parameters,
  };
}

function directories(scene: Scene, hasPrefix: boolean): Generator {
  const { random, files } = scene;
  const top = `apps${scene.count++}`;
  for (const name of some(random, [...WORDS, "Price_List", ".hidden", "v1.2"], 4))
    files[`${top}/${name}/${one(random, "", "base/")}README.md`] = name;
  files[`${top}/.gitignore`] = "build/\n";
  files[`${top}/build/out.txt`] = "ignored";
  const patterns = [...Array<string>(6).fill("*"), "**", "[a-m]*", "[^w]*", "???", "*a*", "{web,api}", "*/", "web"];
  const items: JsonObject[] = some(random, patterns, 3).map((pattern) => ({
    path: `${one(random, ...Array<string>(9).fill(top), `./${top}`)}/${pattern}`,
  }));
  if (random.chance(0.4))
    items.splice(random.below(2), 0, { path: `${top}/${one(random, "web", "*a*", "[!a]*")}`, exclude: true });
  const own = (path: string): Parameters => ({
    identity: [`${path}.basenameNormalized`],
    texts: [path, `${path}.basename`, `${path}[1]`],
    others: [`${path}.segments`, `${path}.filename`],
  });
  return git(scene, { directories: items }, own, hasPrefix);
}

function saved(random: Random, content: Json, extension: string): string {
  const text = extension === "json" || Array.isArray(content) ? JSON.stringify(content, null, 2) : toYaml([content]);
  const asYaml =
    extension === "json" ? [] : [`---\n# Settings\n${text}`, `${text}\n---\nsecond: document\n`, `\uFEFF${text}`];
  return one(random, text, text, text.replaceAll("\n", "\r\n"), ...asYaml);
}

function configFiles(scene: Scene, hasPrefix: boolean): Generator {
  const { random, files } = scene;
  const [top, key, extension] = [`config${scene.count}`, `app${scene.count++}`, one(random, "yaml", "json")];
  for (const name of some(random, WORDS, 3)) {
    const entry = (suffix: string): Json => ({
      [key]: { name: name + suffix, stage: one(random, ...STAGES) },
      [`${key}Id`]: name + suffix,
      ...extras(scene, true),
    });
    const folder = one(random, name, name, `eu/${name}`, `.old/${name}`);
    files[`${top}/${folder}/config.${extension}`] = saved(
      random,
      random.chance(0.25) ? [entry("-1"), entry("-2")] : entry(""),
      extension,
    );
  }
  const patterns = [
    `*/config.${extension}`,
    `**/config.${extension}`,
    `*.${extension}`,
    "",
    "eu",
    "[a-m]*/*",
    "[!w]*",
    "**/*/config.*",
    "*/config.{yaml,json}",
  ];
  const items: JsonObject[] = some(random, patterns, 3).map((pattern) => ({
    path: `${one(random, "", "", "./")}${top}/${pattern}`,
  }));
  if (random.chance(0.3)) items.push({ path: `${top}/${one(random, "eu/*", "*/web/*", "api")}`, exclude: true });
  const own = (path: string): Parameters => ({
    identity: [random.chance(0.7) ? `${key}Id` : `${key}.name`],
    texts: [`${key}.stage`, path, `${path}.basename`, `${path}.filename`, `${path}.filenameNormalized`, `${path}[0]`],
    others: [...OTHERS, key, ...(scene.isGo ? [] : ["tags.0", "limits.memory.most"])],
  });
  return git(scene, { files: items }, own, hasPrefix);
}

function selector(random: Random, key: string): JsonObject {
  const operator = one(random, "In", "NotIn", "Exists", "DoesNotExist");
  const expression = {
    key,
    operator,
    ...(operator.endsWith("In") && { values: some(random, [...STAGES, ...WORDS], 5) }),
  };
  return random.chance(0.3) ? { matchLabels: { [key]: one(random, ...STAGES) } } : { matchExpressions: [expression] };
}

function clusters(scene: Scene, stage?: string): Generator {
  const { random } = scene;
  const labelled: JsonObject = { matchLabels: stage ? { stage } : { "argocd.argoproj.io/secret-type": "cluster" } };
  const hasSelector = scene.clusters.length > 0 && (stage !== undefined || random.chance(0.7));
  const chosen = stage || random.chance(0.4) ? labelled : selector(random, "stage");
  const metadata = ["metadata.labels.stage", "metadata.annotations.example.test/owner"];
  const [values, parameters] = valuesFor(scene, {
    identity: ["nameNormalized"],
    texts: [
      "name",
      "server",
      "project",
      ...(hasSelector && !("matchExpressions" in chosen) ? metadata.slice(0, 1) : []),
    ],
    others: scene.clusters.length > 0 ? [...metadata, "metadata.labels"] : ["values"],
  });
  return { written: { clusters: { ...(hasSelector && { selector: chosen }), ...values } }, ...parameters };
}

function matrix(scene: Scene, depth: number): Generator {
  const { random } = scene;
  const first = generator(scene, depth + 1, true);
  const own = `inner${scene.count++}`;
  const fromFirst = tag(scene, one(random, ...first.texts));
  const element = { [own]: "one", [`${own}Copy`]: fromFirst };
  const inYaml = scene.isGo
    ? `{{ list (dict "${own}" "one" "${own}Copy" ${goField(one(random, ...first.texts))}) | ${one(random, "toJson", "toYaml")} }}`
    : JSON.stringify([{ ...element, replicas: 2 }]);
  const stage = first.texts.find((name) => /[sS]tage$/.test(name));
  const interpolated = (written: JsonObject): Generator => ({
    written,
    identity: [],
    texts: [own, `${own}Copy`],
    others: [],
  });
  const second = random.first<Generator>([
    [4, () => generator(scene, depth + 1, random.chance(0.9))],
    [1, () => interpolated({ list: { elements: [element] } })],
    [1, () => interpolated({ list: { elements: [], elementsYaml: inYaml } })],
    [1, () => (stage && !first.identity.includes("nameNormalized") ? clusters(scene, tag(scene, stage)) : undefined)],
    [
      1,
      () => {
        for (const name of stage ? STAGES : [])
          scene.files[`${own}/${name}.yaml`] = toYaml([{ [own]: name, [`${own}Copy`]: "file" }]);
        return stage
          ? interpolated({
              git: {
                repoURL: REMOTE,
                revision: "HEAD",
                pathParamPrefix: `${own}At`,
                files: [{ path: `${own}/${tag(scene, stage)}.yaml` }],
              },
            })
          : undefined;
      },
    ],
  ]) as Generator;
  const both = (key: keyof Parameters): string[] => [...new Set([...first[key], ...second[key]])];
  return {
    written: { matrix: { generators: [first.written, second.written] } },
    identity: both("identity"),
    texts: both("texts"),
    others: both("others"),
  };
}

function merge(scene: Scene, depth: number): Generator {
  const { random } = scene;
  const base = generator(scene, depth + 1, true);
  const [key = ""] = base.identity;
  const names = key === "nameNormalized" ? [...scene.clusters, "in-cluster"] : WORDS;
  // With goTemplate a key cannot be nested, which few people know.
  const keys = scene.isGo && random.chance(0.9) ? base.identity.map((name) => name.replace(/\..*/, "")) : base.identity;
  const overrides = Array.from({ length: 1 + random.below(2) }, () => list(scene, key, some(random, names, 4)).written);
  return {
    ...base,
    written: { merge: { mergeKeys: keys, generators: [base.written, ...overrides] } },
    others: [...base.others, ...OTHERS],
  };
}

export function generator(scene: Scene, depth: number, hasPrefix: boolean): Generator {
  const { random } = scene;
  const made = random.first<Generator>([
    [3, () => list(scene)],
    [2, () => directories(scene, hasPrefix)],
    [3, () => configFiles(scene, hasPrefix)],
    [2, () => clusters(scene)],
    [[4, 1][depth] ?? 0, () => matrix(scene, depth)],
    [[2, 1][depth] ?? 0, () => merge(scene, depth)],
  ]) as Generator;
  const keys = [...made.identity, ...made.texts].filter((name) => !name.includes("["));
  const canSelect = scene.clusters.length > 0 || !made.written.clusters;
  return {
    ...made,
    written: {
      ...made.written,
      ...maybe(random, canSelect ? 0.1 : 0, { selector: selector(random, one(random, ...keys)) }),
    },
  };
}
