import { Pod, PodTemplate } from "@kubekinds/core-v1";
import { ruleTable } from "@kubekinds/testing";
import { describe } from "vitest";

const pod = {
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name: "web" },
  spec: { serviceAccountName: "web", containers: [{ name: "web", image: "nginx" }], volumes: [{ name: "data" }] },
};

/** Rows give the fields of one volume, and issues by their path inside it. */
function volumeTable(rows) {
  const inVolume = (issue) => issue.replace(/\S+$/, "spec.volumes[0].$&");
  ruleTable(
    Pod,
    pod,
    rows.map(([title, fields, expected, options]) => [
      title,
      { "spec.volumes.0": { name: "data", ...fields } },
      expected.map(inVolume),
      options,
    ]),
  );
}

describe("a volume", () => {
  const image = { reference: "example.com/data" };
  volumeTable([
    ["has a DNS label as its name", { name: "my.data" }, ["invalid name"]],
    ["has one source", { emptyDir: {}, hostPath: { path: "/a" } }, ["forbidden hostPath"]],
    ["takes a null source as unset", { emptyDir: null, hostPath: { path: "/a" } }, []],
    ["may be an image", { image }, []],
    ["is dropped as an image before 1.35", { image, name: "_" }, [], { kubernetesVersion: "1.34" }],
    ["is decoded all the same", { image, nfs: {}, size: 1 }, ["unknown-field size"], { kubernetesVersion: "1.34" }],
    ["may not be an image and more", { image, emptyDir: {} }, ["forbidden image"]],
    ["names its image", { image: {} }, ["required image.reference"]],
    [
      "blames the source that the server finds last",
      { configMap: { name: "c" }, emptyDir: {} },
      ["forbidden configMap"],
    ],
    ["has no negative size", { emptyDir: { sizeLimit: "-1Gi", medium: "any" } }, ["range emptyDir.sizeLimit"]],
    ["does not climb on the host", { hostPath: { path: "/a/../b", type: "" } }, ["invalid hostPath.path"]],
    ["names its claim", { persistentVolumeClaim: { claimName: "" } }, ["required persistentVolumeClaim.claimName"]],
    [
      "clones into a relative folder",
      { gitRepo: { repository: "r", directory: "/a" } },
      ["invalid gitRepo.directory", "warning deprecated gitRepo"],
    ],
  ]);
});

describe("a template's volume", () =>
  ruleTable(
    PodTemplate,
    { apiVersion: "v1", kind: "PodTemplate", metadata: pod.metadata, template: { spec: pod.spec } },
    [["need not name its image", { "template.spec.volumes.0.image": {} }, []]],
  ));

describe("files", () => {
  const items = (...paths) => paths.map((path) => ({ key: "k", path }));
  const file = (fields) => ({ downwardAPI: { items: [{ path: "a", ...fields }] } });
  const projected = (...sources) => ({ projected: { sources } });
  const certificate = { signerName: "example.com/signer", keyType: "ED25519", keyPath: "key" };
  volumeTable([
    ["come from a named ConfigMap", { configMap: {} }, ["required configMap.name"]],
    ["come from a named Secret", { secret: {} }, ["required secret.secretName"]],
    ["have an octal mode", { secret: { secretName: "s", defaultMode: 644 } }, ["range secret.defaultMode"]],
    [
      "leave names with two dots",
      { configMap: { name: "c", items: items("..a") } },
      ["invalid configMap.items[0].path"],
    ],
    ["may have two dots further in", { configMap: { name: "c", items: items("a/..b", "a-b", "ab") } }, []],
    [
      "should not lie in one another",
      { configMap: { name: "c", items: items("a/b", "a-b", "a") } },
      ["warning duplicate configMap.items[0].path"],
    ],
    [
      "however many there are",
      { secret: { secretName: "s", items: items(..."abcdefghi", "e/") } },
      ["warning duplicate secret.items[9].path"],
    ],
    ["show all labels", file({ fieldRef: { fieldPath: "metadata.labels" } }), []],
    [
      "do not show the node",
      file({ fieldRef: { fieldPath: "spec.nodeName" } }),
      ["enum downwardAPI.items[0].fieldRef.fieldPath"],
    ],
    ["show something", file({}), ["required downwardAPI.items[0]"]],
    [
      "name the container of a resource",
      file({ resourceFieldRef: { resource: "limits.cpu" } }),
      ["required downwardAPI.items[0].resourceFieldRef.containerName"],
    ],
    [
      "are projected once",
      projected({ secret: { name: "s", items: items("a") } }, { configMap: { name: "c", items: items("a") } }),
      ["duplicate projected.sources[1].configMap.items[0].path"],
    ],
    [
      "only warn of a token's clash",
      projected({ secret: { name: "s", items: items("a") } }, { serviceAccountToken: { path: "a" } }),
      ["warning duplicate projected.sources[1].serviceAccountToken.path"],
    ],
    [
      "have one source per projection",
      projected({ secret: { name: "s" }, configMap: { name: "c" } }),
      ["forbidden projected.sources[0].configMap"],
    ],
    ["warn of an empty projection", projected({}), ["warning required projected.sources[0]"]],
    [
      "hold tokens of ten minutes or more",
      projected({ serviceAccountToken: { path: "t", expirationSeconds: 599 } }),
      ["range projected.sources[0].serviceAccountToken.expirationSeconds"],
    ],
    [
      "and of one that a gate empties",
      projected({ clusterTrustBundle: {} }),
      ["warning unavailable projected.sources[0].clusterTrustBundle"],
    ],
    [
      "annotate a certificate with prefixed keys",
      projected({ podCertificate: { ...certificate, userAnnotations: { a: "", "A.b/c": "" } } }),
      ["invalid projected.sources[0].podCertificate.userAnnotations.a"],
    ],
    ["may hold a certificate", projected({ podCertificate: certificate }), []],
    [
      "hold some part of a certificate",
      projected({ podCertificate: { ...certificate, keyPath: "" } }),
      ["required projected.sources[0].podCertificate"],
    ],
    [
      "hold certificates of 91 days at most",
      projected({ podCertificate: { ...certificate, maxExpirationSeconds: 91 * 86400 + 1 } }),
      ["range projected.sources[0].podCertificate.maxExpirationSeconds"],
    ],
  ]);
});

describe("disks and drivers", () => {
  const iscsi = { targetPortal: "10.0.0.1:3260", iqn: "iqn.2001-04.com.example:disk" };
  volumeTable([
    ["iSCSI needs no lun", { iscsi }, []],
    ["iSCSI has a formal name", { iscsi: { ...iscsi, iqn: "disk" } }, ["invalid iscsi.iqn"]],
    ["CHAP needs a secret", { iscsi: { ...iscsi, chapAuthSession: true } }, ["required iscsi.secretRef"]],
    [
      "an initiator limits the names",
      { name: "a".repeat(51), iscsi: { ...iscsi, initiatorName: "eui.0123456789ABCDEF" } },
      ["too-long name"],
    ],
    ["FC needs a target", { fc: {} }, ["required fc.targetWWNs"]],
    ["FC has one sort of target", { fc: { targetWWNs: ["a"], wwids: ["b"], lun: 0 } }, ["forbidden fc.targetWWNs"]],
    ["FC needs a lun with names", { fc: { targetWWNs: ["a"] } }, ["required fc.lun"]],
    ["FC ignores the lun with ids", { fc: { wwids: ["a"], lun: 999 } }, []],
    ["NFS has an absolute path", { nfs: { server: "s", path: "exports" } }, ["invalid nfs.path"]],
    [
      "an Azure disk is a blob by default",
      { azureDisk: { diskName: "d", diskURI: "/subscriptions/a" } },
      ["invalid azureDisk.diskURI"],
    ],
    ["or a managed one", { azureDisk: { diskName: "d", diskURI: "/subscriptions/a", kind: "Managed" } }, []],
    [
      "a partition is a byte",
      { gcePersistentDisk: { pdName: "d", partition: 256 } },
      ["range gcePersistentDisk.partition"],
    ],
    ["Cinder names its secret", { cinder: { volumeID: "v", secretRef: {} } }, ["required cinder.secretRef.name"]],
    ["a driver may have capitals", { csi: { driver: "CSI.example.com" } }, []],
    [
      "a driver's secret is well named",
      { csi: { driver: "d", nodePublishSecretRef: { name: "A" } } },
      ["invalid csi.nodePublishSecretRef.name"],
    ],
    [
      "Kubernetes keeps its own options",
      { flexVolume: { driver: "d", options: { "a.K8s.io/b": "c", "notk8s.io/b": "c" } } },
      ['invalid flexVolume.options["a.K8s.io/b"]'],
    ],
    [
      "a dataset's name has no slash",
      { flocker: { datasetName: "a/b" } },
      ["invalid flocker.datasetName", "warning deprecated flocker"],
    ],
    ["Flocker needs a dataset", { flocker: {} }, ["required flocker", "warning deprecated flocker"]],
    [
      "Quobyte needs ports",
      { quobyte: { registry: "a:1,b", volume: "v" } },
      ["invalid quobyte.registry", "warning deprecated quobyte"],
    ],
    [
      "ScaleIO needs a volume but no secret",
      { scaleIO: { gateway: "g", system: "s" } },
      ["required scaleIO.volumeName", "warning deprecated scaleIO"],
    ],
  ]);
});

describe("an ephemeral volume", () => {
  const spec = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "1Gi" } } };
  const template = (volumeClaimTemplate) => ({ ephemeral: { volumeClaimTemplate } });
  volumeTable([
    ["needs a template", { ephemeral: {} }, ["required ephemeral.volumeClaimTemplate"]],
    ["may be labelled", template({ metadata: { labels: { a: "b" }, name: "", creationTimestamp: null }, spec }), []],
    [
      "has no name",
      template({ metadata: { name: "a" }, spec }),
      ["forbidden ephemeral.volumeClaimTemplate.metadata.name"],
    ],
    [
      "keeps a data source that a claim would lose",
      template({ spec: { ...spec, dataSource: { kind: "Secret", name: "a" } } }),
      ["required ephemeral.volumeClaimTemplate.spec.dataSource.apiGroup"],
    ],
  ]);
});
