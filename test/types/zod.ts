// Compiled, never run.
import { Deployment, type IDeploymentSpec } from "@kubekinds/apps-v1";
import { IDeploymentSchema } from "@kubekinds/apps-v1/zod";
import { IContainerSchema } from "@kubekinds/core-v1/zod";
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";

IContainerSchema.extend({ name: IContainerSchema.shape.name.min(1) });
IContainerSchema.shape.image.unwrap().startsWith("registry.example/");
IContainerSchema.shape.ports.unwrap().max(3).element.shape.containerPort.lte(1024);
// @ts-expect-error It is required, so there is nothing to unwrap.
IContainerSchema.shape.name.unwrap();
// @ts-expect-error A map has no shape.
IDeploymentSchema.shape.metadata.unwrap().shape.labels.unwrap().shape;

const spec = IDeploymentSchema.shape.spec.unwrap();
spec.parse({}) satisfies IDeploymentSpec;
spec.pick({ replicas: true }).parse({}).replicas satisfies number | undefined;

Deployment satisfies StandardSchemaV1;
Deployment["~standard"].validate({}, { libraryOptions: { kubernetesVersion: "1.34" } });
IDeploymentSchema satisfies StandardSchemaV1 & StandardJSONSchemaV1;
