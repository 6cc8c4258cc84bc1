// The catalogue. `pnpm catalogue` compares each entry with its repository.

export const PROJECTS: Record<string, Project> = {
  "argo-cd": {
    title: "Argo CD",
    repository: "https://github.com/argoproj/argo-cd",
    tag: "v3.5.1",
    paths: ["manifests/crds/*-crd.yaml"],
    groups: ["argoproj.io"],
    kinds: ["AppProject", "Application", "ApplicationSet"],
    license: "Apache-2.0",
  },
  "argo-events": {
    title: "Argo Events",
    repository: "https://github.com/argoproj/argo-events",
    tag: "v1.9.11",
    paths: ["manifests/base/crds/*.yaml"],
    groups: ["argoproj.io"],
    kinds: ["EventBus", "EventSource", "Sensor"],
    license: "Apache-2.0",
  },
  "argo-workflows": {
    title: "Argo Workflows",
    repository: "https://github.com/argoproj/argo-workflows",
    tag: "v4.1.2",
    paths: ["manifests/base/crds/full/*.yaml"],
    groups: ["argoproj.io"],
    kinds: [
      "ClusterWorkflowTemplate",
      "CronWorkflow",
      "Workflow",
      "WorkflowArtifactGCTask",
      "WorkflowEventBinding",
      "WorkflowTaskResult",
      "WorkflowTaskSet",
      "WorkflowTemplate",
    ],
    license: "Apache-2.0",
  },
  "aws-load-balancer-controller": {
    title: "AWS Load Balancer Controller",
    repository: "https://github.com/kubernetes-sigs/aws-load-balancer-controller",
    tag: "v3.5.0",
    paths: ["helm/aws-load-balancer-controller/crds/*.yaml"],
    groups: ["aga.k8s.aws", "elbv2.k8s.aws", "gateway.k8s.aws"],
    license: "Apache-2.0",
  },
  "cert-manager": {
    title: "cert-manager",
    repository: "https://github.com/cert-manager/cert-manager",
    tag: "v1.21.1",
    paths: ["deploy/crds/*.yaml"],
    groups: ["acme.cert-manager.io", "cert-manager.io"],
    license: "Apache-2.0",
  },
  cilium: {
    title: "Cilium",
    repository: "https://github.com/cilium/cilium",
    tag: "v1.20.0",
    paths: ["pkg/k8s/apis/cilium.io/client/crds/v*/*.yaml"],
    groups: ["cilium.io"],
    license: "Apache-2.0",
  },
  "cloudnative-pg": {
    title: "CloudNativePG",
    repository: "https://github.com/cloudnative-pg/cloudnative-pg",
    tag: "v1.30.0",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["postgresql.cnpg.io"],
    license: "Apache-2.0",
  },
  contour: {
    title: "Contour",
    repository: "https://github.com/projectcontour/contour",
    tag: "v1.33.6",
    paths: ["examples/contour/01-crds.yaml"],
    groups: ["projectcontour.io"],
    license: "Apache-2.0",
  },
  crossplane: {
    title: "Crossplane",
    repository: "https://github.com/crossplane/crossplane",
    tag: "v2.3.4",
    paths: ["cluster/crds/*.yaml"],
    groups: ["apiextensions.crossplane.io", "ops.crossplane.io", "pkg.crossplane.io", "protection.crossplane.io"],
    license: "Apache-2.0",
  },
  "envoy-gateway": {
    title: "Envoy Gateway",
    repository: "https://github.com/envoyproxy/gateway",
    tag: "v1.9.0",
    paths: ["charts/gateway-helm/**/crds/generated/*.yaml"],
    groups: ["gateway.envoyproxy.io"],
    license: "Apache-2.0",
  },
  "external-dns": {
    title: "ExternalDNS",
    repository: "https://github.com/kubernetes-sigs/external-dns",
    tag: "v0.22.0",
    paths: ["config/crd/standard/*.yaml"],
    groups: ["externaldns.k8s.io"],
    license: "Apache-2.0",
  },
  "external-secrets": {
    title: "External Secrets Operator",
    repository: "https://github.com/external-secrets/external-secrets",
    tag: "v2.9.0",
    paths: ["config/crds/bases/*.yaml"],
    groups: ["external-secrets.io", "generators.external-secrets.io"],
    license: "Apache-2.0",
  },
  flagger: {
    title: "Flagger",
    repository: "https://github.com/fluxcd/flagger",
    tag: "v1.44.0",
    paths: ["artifacts/flagger/crd.yaml"],
    groups: ["flagger.app"],
    license: "Apache-2.0",
  },
  flux: {
    title: "Flux",
    repository: "https://github.com/fluxcd/flux2",
    tag: "v2.9.0",
    components: "manifests/crds/kustomization.yaml",
    paths: ["config/crd/bases/*.yaml"],
    groups: [
      "helm.toolkit.fluxcd.io",
      "image.toolkit.fluxcd.io",
      "kustomize.toolkit.fluxcd.io",
      "notification.toolkit.fluxcd.io",
      "source.extensions.fluxcd.io",
      "source.toolkit.fluxcd.io",
    ],
    license: "Apache-2.0",
  },
  "flux-operator": {
    title: "Flux Operator",
    repository: "https://github.com/controlplaneio-fluxcd/flux-operator",
    tag: "v0.58.1",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["fluxcd.controlplane.io"],
    license: "AGPL-3.0",
  },
  "gateway-api": {
    title: "Gateway API, standard channel",
    repository: "https://github.com/kubernetes-sigs/gateway-api",
    tag: "v1.6.1",
    paths: ["config/crd/standard/*.yaml"],
    groups: ["gateway.networking.k8s.io"],
    license: "Apache-2.0",
  },
  "gateway-api-experimental": {
    title: "Gateway API, experimental channel",
    repository: "https://github.com/kubernetes-sigs/gateway-api",
    tag: "v1.6.1",
    paths: ["config/crd/experimental/*.yaml"],
    groups: ["gateway.networking.k8s.io", "gateway.networking.x-k8s.io"],
    license: "Apache-2.0",
  },
  "grafana-operator": {
    title: "Grafana Operator",
    repository: "https://github.com/grafana/grafana-operator",
    tag: "v5.24.0",
    paths: ["deploy/kustomize/base/crds.yaml"],
    groups: ["grafana.integreatly.org"],
    license: "Apache-2.0",
  },
  istio: {
    title: "Istio",
    repository: "https://github.com/istio/api",
    tag: "v1.30.3",
    paths: ["kubernetes/customresourcedefinitions.gen.yaml"],
    groups: ["extensions.istio.io", "networking.istio.io", "security.istio.io", "telemetry.istio.io"],
    license: "Apache-2.0",
  },
  karpenter: {
    title: "Karpenter for AWS",
    repository: "https://github.com/aws/karpenter-provider-aws",
    tag: "v1.14.1",
    paths: ["pkg/apis/crds/karpenter.*.yaml"],
    groups: ["karpenter.k8s.aws", "karpenter.sh"],
    license: "Apache-2.0",
  },
  keda: {
    title: "KEDA",
    repository: "https://github.com/kedacore/keda",
    tag: "v2.20.2",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["eventing.keda.sh", "keda.sh"],
    license: "Apache-2.0",
  },
  "knative-eventing": {
    title: "Knative Eventing",
    repository: "https://github.com/knative/eventing",
    tag: "knative-v1.22.2",
    paths: ["config/core/resources/*.yaml", "config/channels/in-memory-channel/resources/*.yaml"],
    groups: [
      "eventing.knative.dev",
      "flows.knative.dev",
      "messaging.knative.dev",
      "sinks.knative.dev",
      "sources.knative.dev",
    ],
    license: "Apache-2.0",
  },
  "knative-serving": {
    title: "Knative Serving",
    repository: "https://github.com/knative/serving",
    tag: "knative-v1.23.0",
    paths: ["config/core/300-resources/*.yaml"],
    groups: ["autoscaling.internal.knative.dev", "serving.knative.dev"],
    license: "Apache-2.0",
  },
  kueue: {
    title: "Kueue",
    repository: "https://github.com/kubernetes-sigs/kueue",
    tag: "v0.19.2",
    paths: ["config/components/crd/bases/*.yaml"],
    groups: ["kueue.x-k8s.io"],
    license: "Apache-2.0",
  },
  kyverno: {
    title: "Kyverno",
    repository: "https://github.com/kyverno/kyverno",
    tag: "v1.19.0",
    paths: ["config/crds/*/*.yaml"],
    groups: ["kyverno.io", "policies.kyverno.io", "reports.kyverno.io", "wgpolicyk8s.io"],
    license: "Apache-2.0",
  },
  metallb: {
    title: "MetalLB",
    repository: "https://github.com/metallb/metallb",
    tag: "v0.16.1",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["metallb.io"],
    license: "Apache-2.0",
  },
  multus: {
    title: "Multus network attachments",
    repository: "https://github.com/k8snetworkplumbingwg/network-attachment-definition-client",
    tag: "v1.7.7",
    paths: ["artifacts/networks-crd.yaml"],
    groups: ["k8s.cni.cncf.io"],
    license: "Apache-2.0",
  },
  olm: {
    title: "Operator Lifecycle Manager",
    repository: "https://github.com/operator-framework/api",
    tag: "v0.45.0",
    paths: ["crds/*.yaml"],
    groups: ["operators.coreos.com"],
    license: "Apache-2.0",
  },
  "opentelemetry-operator": {
    title: "OpenTelemetry Operator",
    repository: "https://github.com/open-telemetry/opentelemetry-operator",
    tag: "v0.158.0",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["opentelemetry.io"],
    license: "Apache-2.0",
  },
  "prometheus-operator": {
    title: "Prometheus Operator",
    repository: "https://github.com/prometheus-operator/prometheus-operator",
    tag: "v0.93.0",
    paths: ["example/prometheus-operator-crd-full/*.yaml"],
    groups: ["monitoring.coreos.com"],
    license: "Apache-2.0",
  },
  rook: {
    title: "Rook",
    repository: "https://github.com/rook/rook",
    tag: "v1.20.6",
    paths: ["deploy/examples/crds.yaml"],
    groups: ["ceph.rook.io", "objectbucket.io"],
    license: "Apache-2.0",
  },
  "sealed-secrets": {
    title: "Sealed Secrets",
    repository: "https://github.com/bitnami-labs/sealed-secrets",
    tag: "v0.36.6",
    paths: ["helm/sealed-secrets/crds/*.yaml"],
    groups: ["bitnami.com"],
    license: "Apache-2.0",
  },
  "secrets-store-csi-driver": {
    title: "Secrets Store CSI Driver",
    repository: "https://github.com/kubernetes-sigs/secrets-store-csi-driver",
    tag: "v1.6.0",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["secrets-store.csi.x-k8s.io"],
    license: "Apache-2.0",
  },
  strimzi: {
    title: "Strimzi",
    repository: "https://github.com/strimzi/strimzi-kafka-operator",
    tag: "1.2.0",
    paths: ["install/cluster-operator/*-Crd-*.yaml"],
    groups: ["core.strimzi.io", "kafka.strimzi.io"],
    license: "Apache-2.0",
  },
  "tekton-pipelines": {
    title: "Tekton Pipelines",
    repository: "https://github.com/tektoncd/pipeline",
    tag: "v1.15.0",
    paths: ["config/300-crds/*.yaml"],
    groups: ["resolution.tekton.dev", "tekton.dev"],
    license: "Apache-2.0",
  },
  "tekton-triggers": {
    title: "Tekton Triggers",
    repository: "https://github.com/tektoncd/triggers",
    tag: "v0.37.0",
    paths: ["config/300-*.yaml"],
    groups: ["triggers.tekton.dev"],
    license: "Apache-2.0",
  },
  traefik: {
    title: "Traefik",
    repository: "https://github.com/traefik/traefik",
    tag: "v3.7.9",
    paths: ["docs/content/reference/dynamic-configuration/kubernetes-crd-definition-v1.yml"],
    groups: ["traefik.io"],
    license: "MIT",
  },
  "trust-manager": {
    title: "trust-manager",
    repository: "https://github.com/cert-manager/trust-manager",
    tag: "v0.24.0",
    paths: ["deploy/crds/*.yaml"],
    groups: ["trust-manager.io", "trust.cert-manager.io"],
    license: "Apache-2.0",
  },
  velero: {
    title: "Velero",
    repository: "https://github.com/vmware-tanzu/velero",
    tag: "v1.18.1",
    paths: ["config/crd/*/bases/*.yaml"],
    groups: ["velero.io"],
    license: "Apache-2.0",
  },
  "vertical-pod-autoscaler": {
    title: "Vertical Pod Autoscaler",
    repository: "https://github.com/kubernetes/autoscaler",
    tag: "vertical-pod-autoscaler-1.7.1",
    paths: ["vertical-pod-autoscaler/deploy/vpa-v1-crd-gen.yaml"],
    groups: ["autoscaling.k8s.io"],
    license: "Apache-2.0",
  },
  volsync: {
    title: "VolSync",
    repository: "https://github.com/backube/volsync",
    tag: "v0.16.0",
    paths: ["config/crd/bases/*.yaml"],
    groups: ["volsync.backube"],
    license: "AGPL-3.0",
  },
  "volume-snapshots": {
    title: "Volume snapshots",
    repository: "https://github.com/kubernetes-csi/external-snapshotter",
    tag: "v8.6.0",
    paths: ["client/config/crd/*.yaml"],
    groups: ["groupsnapshot.storage.k8s.io", "snapshot.storage.k8s.io"],
    license: "Apache-2.0",
  },
};

/** Where a project's makers keep their CRDs. */
export interface Pointer {
  /** A git URL. */
  repository: string;
  /** Globs from the repository's root. Documents other than CRDs are passed over. */
  paths: string[];
  /** If the paths lack sound CRDs, those of these API groups are looked for elsewhere in the repository. */
  groups?: string[] | undefined;
  /** A kustomization that lists releases of other repositories on GitHub. The `paths` are then looked for in those. */
  components?: string | undefined;
}

/** An entry of the catalogue. */
export interface Project extends Pointer {
  title: string;
  /** What `kubekinds add` takes if it is given no version. */
  tag: string;
  groups: string[];
  /** Only where it shares a group with another project. */
  kinds?: string[];
  /** An SPDX identifier. */
  license: string;
}

/** The names of the catalogue's projects that may define a kind, the likeliest first. */
export function findProjects(apiVersion: string, kind: string): string[] {
  const [group = ""] = apiVersion.split("/");
  return Object.entries(PROJECTS)
    .filter(([, { groups, kinds }]) => groups.includes(group) && (kinds?.includes(kind) ?? true))
    .map(([name]) => name);
}
