// Compiled by `pnpm typecheck`, never run: the types must fit those of the other libraries.
import { Deployment } from "@kubekinds/apps-v1";
import { Rollout } from "@kubekinds/argo-rollouts";
import { Event } from "@kubekinds/core-v1";
import type * as client from "@kubernetes/client-node";
import type { StandardSchemaV1 } from "@standard-schema/spec";
import { ApiObject, Testing } from "cdk8s";
import { fromClient, toClient } from "kubekinds/client-node";
import { crd, deployment, lease, limits, policy } from "./objects.js";

toClient(deployment) satisfies client.V1Deployment;
toClient(limits) satisfies client.V1LimitRange;
toClient(crd) satisfies client.V1CustomResourceDefinition;
toClient(new Event()) satisfies client.CoreV1Event;
toClient(new Rollout()) satisfies client.KubernetesObject;
toClient(lease).spec?.renewTime satisfies Date | undefined;
toClient(policy).spec?.ingress?.[0]?._from satisfies client.V1NetworkPolicyPeer[] | undefined;
// @ts-expect-error The client has only its own spelling.
toClient(policy).spec?.ingress?.[0]?.from;
declare const patch: Deployment.Partial;
declare const generic: client.KubernetesObjectApi;
generic.patch(toClient(patch));
toClient({ spec: { strategy: { $retainKeys: ["type"] } } } satisfies Deployment.Partial);
fromClient(Deployment, toClient(deployment)) satisfies Deployment;

Deployment satisfies StandardSchemaV1<unknown, Deployment>;
new ApiObject(Testing.chart(), "web", deployment.toJSON());
