import { describe, expect, test } from "vitest";
import { checkExpression } from "./checker.js";
import { describeType, objectOf, scopeOf } from "./types.js";

const scope = scopeOf({
  any: "dyn",
  words: "list<string>",
  sizes: "map<string,int>",
  pod: objectOf({ name: "string" }),
});
const typeOf = (source, more) => describeType(checkExpression(source, { scope, release: 36, ...more }).type);

test.each([
  ["any + 1", "int"],
  ["any + any", "dyn"],
  ["[] + words", "list<string>"],
  ["true ? 'a' : any", "dyn"],
  ["true ? pod : null", "object"],
  ["any.?a.b", "optional<dyn>"],
  ["any.?a[0]", "dyn"],
  ["pod.?name.orValue('')", "string"],
  ["sizes.a + sizes['b']", "int"],
  ["sizes.filter(key, key != '')", "list<string>"],
  ["words.transformMap(index, word, size(word))", "map<int,int>"],
  ["words.map(pod, pod + '')", "list<string>"],
  ["{[1]: 1}", "map<dyn,int>"],
  ["type(1) == google.protobuf.Duration", "bool"],
  ["'%s %.1f %%'.format([words, 1.0])", "string"],
])("%s is %s", (source, type) => expect(typeOf(source)).toBe(type));

test.each([
  ["pod.size", 'has no field "size"'],
  ["words.nope()", "no method nope()"],
  ["words[pod.name]", "does not apply to (list<string>, string)"],
  ["words.sum()", "does not apply"],
  ["true && 1 && true", "does not apply"],
  ["words.all(word, word)", "cannot use string"],
  ["words.all(a, a, true)", "needs two names"],
  ["words.existsOne(word, true)", "needs two names"],
  ["has(pod.?name)", "needs a field"],
  ["'%d'.format(['a'])", "one clause for each value"],
  ["'%s'.format([1, 2])", "one clause for each value"],
  ["jsonpatch.escapeKey('a')", "there is no jsonpatch.escapeKey() here"],
])("%s is refused", (source, reason) => expect(() => typeOf(source)).toThrow(reason));

describe("the environment", () => {
  test("sets the release, and the libraries that do not depend on it", () => {
    expect(() => typeOf("semver('1.0.0')", { release: 33 })).toThrow("needs Kubernetes 1.34");
    expect(typeOf("semver('1.0.0')", { release: 33, libraries: ["semver"] })).toBe("semver");
    expect(typeOf("cel.bind(a, 1, [a])", { libraries: ["bindings"] })).toBe("list<int>");
  });

  test.each(["sizes.`a-b` == 1", "[1, 'a']", "1 == 'a'", "duration('1d')"])(
    "takes %s only if it is lenient",
    (source) => {
      expect(() => typeOf(source)).toThrow();
      expect(() => typeOf(source, { isLenient: true })).not.toThrow();
    },
  );
});
