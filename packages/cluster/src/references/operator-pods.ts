// No manifest shows the pods that an operator makes for a custom resource. By custom they carry a label that has the
// resource's name for its value, and its kind or its group in its key: `alertmanager=main`, `cnpg.io/cluster=orders`.

import { packageOf } from "../kinds/registry.js";
import { addTo } from "../store/identity.js";
import type { Member } from "../store/member.js";
import { perStore, type Store } from "../store/store.js";
import type { Labels } from "./pod-groups.js";

const customResources = /*#__PURE__*/ perStore((store) => {
  const byName = new Map<string, Member[]>();
  for (const member of store.members) {
    const { apiVersion, kind, namespace, name } = member;
    if (!packageOf({ apiVersion, kind })) addTo(byName, `${namespace}/${name}`, member);
  }
  return byName;
});

function isKeyOf({ kind, groupKind }: Member, key: string): boolean {
  const [prefix, name] = key.split("/");
  return key.toLowerCase().includes(kind.toLowerCase()) || (name !== undefined && groupKind.endsWith(`.${prefix}`));
}

export function isForOperatorsPods({ namespace }: Member, labels: Labels, store: Store): boolean {
  return Object.entries(labels).some(([key, value]) =>
    [store, store.context].some((layer) => {
      const named = layer && customResources(layer).get(`${namespace}/${value}`);
      return named?.some((resource) => isKeyOf(resource, key));
    }),
  );
}
