import { controllerOf, isOwnedBy, ownerReference, withOwner } from "@kubekinds/apimachinery";
import { expect, test } from "vitest";

const owner = (name, uid, apiVersion = "example.com/v1") => ({
  apiVersion,
  kind: "Widget",
  metadata: { name, namespace: "shop", uid },
});
const [first, second] = [owner("first", "1"), owner("second", "2")];
const controlled = withOwner({ name: "a" }, first, { controller: true });

test("a dependent is put in its owner's namespace", () => {
  const reference = {
    apiVersion: "example.com/v1",
    kind: "Widget",
    name: "first",
    uid: "1",
    controller: true,
    blockOwnerDeletion: true,
  };
  expect(controlled).toStrictEqual({ name: "a", namespace: "shop", ownerReferences: [reference] });
  expect(() => withOwner({ namespace: "other" }, first)).toThrow(/is in shop/);
});

test("it may have several owners, but one controller", () => {
  const object = { metadata: withOwner(controlled, second) };
  expect([isOwnedBy(object, second), controllerOf(object)?.name]).toEqual([true, "first"]);
  expect(isOwnedBy({ metadata: controlled }, second)).toBe(false);
  expect(() => withOwner(controlled, second, { controller: true })).toThrow(/since Widget first is/);
});

test("an owner that was made again takes the place of the old one", () => {
  const again = owner("first", "3", "example.com/v2");
  expect(isOwnedBy({ metadata: controlled }, again)).toBe(false);
  expect(withOwner(controlled, again, { controller: true }).ownerReferences).toMatchObject([{ uid: "3" }]);
});

test("an owner must have been stored", () => expect(() => ownerReference(owner("new", undefined))).toThrow(/uid/));
