// One pass over a pod's containers. It checks each against the pod, and finds out which of the checks across
// containers are needed: most pods need none.
import {
  DynamicResourceAllocation,
  eachIn,
  type RuleContext,
  SHORT_LIST,
  type Wire,
} from "@kubekinds/runtime/internal";
import { PodSpec_terminationGracePeriodSeconds } from "../../../generated/defaults.js";
import type {
  IContainerPort,
  IEnvVar,
  IResourceRequirements,
  ISecurityContext,
  IVolumeMount,
} from "../../../generated/types.js";
import { verifyContainerInList } from "./containers.js";
import { type Volumes, verifyDeviceVolumes, verifyEnvFileVolumes, verifyMountedVolumes } from "./mounts.js";
import { type AnyContainer, type ContainerList, dangling, type Spec } from "./parts.js";
import { verifySleeps, verifyStopSignal } from "./probes.js";
import { verifyProcMount } from "./security.js";

export class ContainerSurvey {
  volumes: Volumes;
  hasHostPort = false;
  hasWindowsOptions = false;
  mayRepeatPort = false;
  private ports: Wire<IContainerPort>[] | undefined;
  private claims: Set<unknown> | undefined;

  constructor(
    private readonly spec: Spec,
    private readonly context: RuleContext,
  ) {}

  visit(containers: AnyContainer[], list: ContainerList): void {
    eachIn(this.context, list, containers, (container) => this.verifyContainer(container, list));
  }

  private verifyContainer(container: AnyContainer, list: ContainerList): void {
    const { spec, context } = this;
    let dependsOnList = list === "initContainers";
    for (const key in container) {
      const value = container[key as keyof AnyContainer];
      if (value == null) continue;
      switch (key) {
        case "ports":
          this.notePorts(value as Wire<IContainerPort>[]);
          break;
        case "volumeMounts":
          verifyMountedVolumes(value as Wire<IVolumeMount>[], context, this.volumes);
          break;
        case "env":
          verifyEnvFileVolumes(value as Wire<IEnvVar>[], context, this.volumes);
          break;
        case "resources":
          this.verifyClaimUse(value as Wire<IResourceRequirements>);
          break;
        case "securityContext":
          verifyProcMount(value as Wire<ISecurityContext>, context, spec);
          this.hasWindowsOptions ||= !!(value as Wire<ISecurityContext>).windowsOptions;
          break;
        case "volumeDevices":
          verifyDeviceVolumes(container, context, this.volumes);
          break;
        case "lifecycle": {
          const grace = spec.terminationGracePeriodSeconds ?? PodSpec_terminationGracePeriodSeconds;
          verifySleeps(container, context, grace < 0 ? 1 : grace);
          verifyStopSignal(container, context, spec);
          break;
        }
        case "restartPolicy":
        case "restartPolicyRules":
        case "resizePolicy":
          dependsOnList = true;
      }
    }
    if (dependsOnList) verifyContainerInList(container, context, list, spec);
  }

  private notePorts(ports: Wire<IContainerPort>[]): void {
    for (const port of ports) this.hasHostPort ||= !!port.hostPort;
    if (this.mayRepeatPort) return;
    const known = this.ports?.length ?? 0;
    const all = this.ports ? [...this.ports, ...ports] : ports;
    this.ports = all;
    this.mayRepeatPort = all.length > SHORT_LIST;
    for (let index = Math.max(known, 1); index < all.length && !this.mayRepeatPort; index++) {
      const { name, containerPort } = all[index] as Wire<IContainerPort>;
      for (let earlier = 0; earlier < index; earlier++)
        this.mayRepeatPort ||= all[earlier]?.containerPort === containerPort || (!!name && all[earlier]?.name === name);
    }
  }

  private verifyClaimUse({ claims }: Wire<IResourceRequirements>): void {
    if (!claims || !this.context.enabled(DynamicResourceAllocation)) return;
    this.claims ??= new Set(this.spec.resourceClaims?.map(({ name }) => name));
    for (const [index, { name }] of claims.entries())
      if (!this.claims.has(name))
        dangling(name, this.context, ["resources", "claims", index, "name"], "the pod's resourceClaims");
  }
}
