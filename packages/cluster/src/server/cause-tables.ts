// Where the server gives another reason or field than an issue's own, for a whole family of faults.

/**
 * The pattern is for a fault written as its code and field, such as `required spec.selector`. A rule in NAMED_RULES stands
 * for the code. Each cause is a reason, and then a field unless it is the fault's own. The first row that matches holds.
 */
export type Row = readonly [fault: RegExp, ...causes: string[]];

export const NAMED_RULES: readonly string[] = ["immutable", "newFinalizer", "storedVersion", "emptySelector"];

/** For every kind, a custom one too. */
export const OF_METADATA: readonly Row[] = [
  [/^newFinalizer /, "Forbidden metadata.finalizers"],
  [/^(?:invalid|too-long) (metadata\.(?:labels|annotations|finalizers))\[/, "$code $1"],
  [/^\S+ (metadata\.ownerReferences)\[\d+\](?:\.controller$|(.*))/, "Invalid $1$2"],
  [/^\S+ metadata\.generateName$/, "Invalid"],
];

/** For the types that several built-in kinds share. */
export const OF_SHARED_TYPES: readonly Row[] = [
  [/^(?:invalid|too-long) (.*\b(?:labels|annotations|matchLabels|nodeSelector))\[/, "$code $1"],
  [/^\S+ (.*\.resources\.claims\[\d+\])\.name$/, "$code $1"],
  [/^\S+ (.*\.volumeMounts)\[\d+\](\.(?:recursiveReadOnly|mountPropagation))$/, "$code $1$2"],
  [/^duplicate .*\.volumeMounts\[\d+\]\.mountPath$/, "Invalid"],
  [/^forbidden .*\.volumeMounts\[\d+\]\.subPathExpr$/, "Invalid"],
  [/^forbidden (.*\.env\[\d+\]\.valueFrom)(?:\.\w+)?$/, "Invalid $1"],
  [/^forbidden (.*\.envFrom)\[\d+\]\.\w+$/, "Invalid $1"],
  [/^required (.*\.dnsConfig)\.nameservers$/, "Required $1"],
  [/^required (.*\bspec\.resources)$/, "Required $1[storage]"],
  [/^(?:invalid|forbidden) (.*\bspec)\.dataSource$/, "Invalid $1"],
  [/^enum (.*\.accessModes)\[\d+\]$/, "NotSupported $1"],
  [/^(?:enum|required) .*\.match(?:Expressions|Fields)\[\d+\]\.(?:key|operator)$/, "Invalid"],
];

/** The server checks the format of these even when they are empty. */
const ALSO_INVALID = ["Required", "Invalid"];

const NO_SELECTOR = "Invalid spec.template.metadata.labels";

export const OF_KINDS: readonly (readonly [kinds: string, ...rows: Row[]])[] = [
  [
    "APIService",
    [/^required spec\.version$/, "Invalid", "Invalid metadata.name"],
    [/^forbidden spec\.(?:caBundle|insecureSkipTLSVerify)$/, "Invalid"],
  ],
  ["ClusterRole Role", [/^forbidden rules\[\d+\]\.nonResourceURLs$/, "Invalid"]],
  ["ClusterRoleBinding RoleBinding", [/^required subjects\[\d+\]\.kind$/, "NotSupported"]],
  ["ClusterTrustBundle", [/^required spec\.trustBundle$/, "Invalid"]],
  ["ConfigMap Secret", [/^immutable (data|binaryData|immutable)\b/, "Forbidden $1"]],
  ["CronJob Job", [/^enum .*\.template\.spec\.restartPolicy$/, "Required"]],
  ["CSINode", [/^immutable (spec\.drivers)\[/, "Invalid $1"], [/^required .*\]\.name$/, ...ALSO_INVALID]],
  ["CSIStorageCapacity", [/^required storageClassName$/, "Invalid"]],
  ["CustomResourceDefinition", [/^storedVersion /, "Invalid status.storedVersions"]],
  ["DaemonSet Deployment ReplicaSet StatefulSet", [/^emptySelector /, "Invalid"]],
  ["DaemonSet", [/^required spec\.selector$/, NO_SELECTOR]],
  ["Deployment Job ReplicaSet StatefulSet", [/^required spec\.selector$/, "Required", NO_SELECTOR]],
  [
    "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
    [/^required (?:.*\.)?driver$/, ...ALSO_INVALID],
    [/^(?:required .*\.cel\.expression|forbidden .*\.count|too-long .*\.nodeSelectorTerms)$/, "Invalid"],
    [/^forbidden (.*\.requests\[\d+\])\.firstAvailable$/, "Invalid $1"],
    [/^required (.*\.requests\[\d+\])\.deviceClassName$/, "Required $1"],
    [/^required .*\]\.name$/, "Invalid"],
    [/^forbidden spec\.(?:nodeName|nodeSelector|allNodes|perDeviceNodeSelection)$/, "Invalid spec"],
    [/^(?!duplicate)\S+ .*\bdevices\.(?:config|constraints)\[\d+\]\.requests\[\d+\]$/, "Invalid"],
    [/^duplicate (status\.devices\[\d+\])$/, "Duplicate $1.deviceID"],
  ],
  ["DeviceTaintRule Node", [/^required .*\btaints?(?:\[\d+\])?\.key$/, "Invalid"]],
  ["Endpoints", [/^required (subsets\[\d+\])\.addresses$/, "Required $1"], [/^required .*\.ip$/, "Invalid"]],
  ["EndpointSlice", [/^invalid (endpoints\[\d+\]\.addresses)\[/, "Invalid $1"]],
  ["Event", [/^required involvedObject\.namespace$/, "Invalid"]],
  ["FlowSchema", [/^required .*\.(?:subjects\[\d+\]\.kind|distinguisherMethod\.type)$/, "NotSupported"]],
  [
    "HorizontalPodAutoscaler",
    [/^required spec\.(?:maxReplicas|scaleTargetRef\.apiVersion)$/, "Invalid"],
    [/^required (spec\.scaleTargetRef)$/, "Required $1.kind", "Required $1.name"],
    [/^required (.*\.metric)$/, "Required $1.name"],
    [/^required .*\.target\.type$/, ...ALSO_INVALID],
    [/^enum .*\.target\.type$/, "Invalid"],
  ],
  [
    "Ingress",
    [/^forbidden (.*\.(?:backend|defaultBackend))\.(?:resource|service)\b/, "Invalid $1"],
    [/^required (.*\.(?:backend|defaultBackend))\.service\.port$/, "Required $1"],
    [/^required spec\.rules$/, "Invalid spec"],
  ],
  [
    "Job",
    [/^immutable (spec\.template)\b/, "Invalid $1"],
    [/^forbidden spec\.(?:backoffLimitPerIndex|maxFailedIndexes|successPolicy)$/, "Invalid"],
    [/^forbidden (.*\.rules\[\d+\])\.onPodConditions$/, "Invalid $1"],
  ],
  [
    "LimitRange",
    [/^required spec\.limits\[\d+\]\.type$/, "Invalid"],
    [/^required (spec\.limits\[\d+\])$/, "Required $1.limits"],
  ],
  ["MutatingAdmissionPolicy", [/^forbidden spec\.mutations\[\d+\]\.\w+$/, "Invalid"]],
  [
    "MutatingAdmissionPolicyBinding ValidatingAdmissionPolicyBinding",
    [/^forbidden (spec\.paramRef)\.(?:name|selector)$/, "Forbidden $1.name", "Forbidden $1.selector"],
  ],
  [
    "MutatingWebhookConfiguration ValidatingWebhookConfiguration",
    [/^duplicate .*\.admissionReviewVersions\[/, "Invalid"],
  ],
  ["Namespace", [/^invalid (spec\.finalizers)\[/, "Invalid $1"]],
  ["Node", [/^immutable (spec\.\w+)/, "Forbidden $1"]],
  [
    "PersistentVolume",
    [/^immutable spec\.(nodeAffinity|volumeMode)\b/, "Invalid $1"],
    [/^immutable spec\.(?!volumeAttributesClassName)/, "Forbidden spec.persistentvolumesource"],
    [/^required (spec\.capacity)\[storage\]$/, "Required $1", "NotSupported $1"],
  ],
  [
    "PersistentVolumeClaim",
    [/^immutable spec\.resources\.requests\.storage$/, "Forbidden"],
    [/^immutable spec\.volumeMode$/, "Forbidden spec", "Invalid volumeMode"],
    [/^immutable spec\b/, "Forbidden spec"],
  ],
  [
    "Pod",
    [/^immutable (spec\.(?:activeDeadlineSeconds|nodeSelector|affinity\.nodeAffinity))/, "Invalid $1"],
    [/^immutable (spec\.(?:containers|initContainers))(?:\[\d+\])?$/, "Forbidden $1"],
    [/^immutable (spec(?:\.tolerations)?)\b/, "Forbidden $1"],
  ],
  ["PodCertificateRequest", [/^required spec\.(?:pod|node|serviceAccount)(?:Name|UID)$/, "Invalid"]],
  ["PodDisruptionBudget", [/^forbidden spec\.(?:minAvailable|maxUnavailable)$/, "Invalid spec"]],
  ["PriorityClass", [/^immutable value$/, "Forbidden"]],
  [
    "ResourceQuota",
    [/^invalid (spec\.(?:scopes|scopeSelector\.matchExpressions))\[\d+\](?:\.scopeName|(.*))/, "Invalid $1$2"],
  ],
  [
    "Service",
    [
      /^(?:forbidden|too-long) (spec\.(?:clusterIPs|healthCheckNodePort|externalTrafficPolicy))(?:\[[1-9]\])?$/,
      "Invalid $1",
    ],
    [/^invalid (spec\.selector)\[/, "Invalid $1"],
    [/^required (spec\.ports\[\d+\])\.port$/, "Invalid", "Invalid $1.targetPort"],
  ],
  ["ServiceCIDR", [/^too-long spec\.cidrs$/, "Invalid"]],
  [
    "StatefulSet",
    [/^immutable spec\b/, "Forbidden spec"],
    [/^forbidden spec\.updateStrategy\.rollingUpdate$/, "Invalid"],
    [/^required (.*Templates\[\d+\]\.spec)$/, "Required $1.accessModes", "Required $1.resources[storage]"],
  ],
  [
    "StorageClass",
    [/^immutable (parameters|provisioner|reclaimPolicy)\b/, "Forbidden $1"],
    [/^duplicate (allowedTopologies\[\d+\])$/, "Duplicate $1.matchLabelExpressions"],
  ],
  ["ValidatingAdmissionPolicy", [/^required spec\.validations$/, "Required", "Required spec.auditAnnotations"]],
  [
    "VolumeAttachment",
    [/^immutable spec\b/, "Invalid spec"],
    [/^forbidden (spec\.source)\.\w+$/, "Forbidden $1"],
    [/^required spec\.nodeName$/, "Invalid"],
  ],
  ["VolumeAttributesClass", [/^immutable (driverName|parameters)\b/, "Forbidden $1"]],
];

/** The server validates an internal form, in which these fields of a kind have other names. It misnames a few, too. */
export const RENAMED: readonly (readonly [kind: RegExp, written: RegExp, named: string, onlyInChange?: true])[] = [
  [/^Secret$/, /^stringData/, "data"],
  [/^Service$/, /^spec\.loadBalancerSourceRanges/, "spec.LoadBalancerSourceRanges"],
  [/^Service$/, /^spec\.clusterIP$/, "spec.clusterIPs[0]"],
  [/^Service$/, /^spec\.(clusterIPs|ipFamilies)$/, "spec.ipFamilyPolicy", true],
  [/./, /(?<=\bspec\.)serviceAccount$/, "serviceAccountName"],
  // It moves a schema that all versions share, as one version's always is.
  [/^CustomResourceDefinition$/, /^spec\.versions\[0\]\.schema(?=\.openAPIV3Schema\.)/, "spec.validation"],
  [/./, /(?<=\.downwardAPI)\.items\[\d+\]/, ""],
  [/^StorageVersion$/, /^status\.conditions(?=\[)/, "status"],
  [/^Event$/, /^regarding/, "involvedObject"],
  [/^CSIDriver$/, /^spec\.attachRequired$/, "spec.attachedRequired"],
  [/^Event$/, /^note$/, "message"],
  [/^Event$/, /^deprecatedSource/, "source"],
  [/^Event$/, /^deprecatedCount/, "count"],
  [/^Event$/, /^deprecatedFirst/, "first"],
  [/^Event$/, /^deprecatedLast/, "last"],
  [/^Node$/, /^spec\.taints/, "metadata.taints"],
  [/^ResourceClaimTemplate$/, /^spec\.spec(\.devices\.requests\[\d+\])(?:\.exactly)?(?=\.adminAccess)/, "spec$1"],
  [/^ResourceClaim$/, /\.exactly(?=\.adminAccess)/, ""],
  [/^ResourceClaim/, /(?<=\.requests\[\d+\])(?=\.(?:allocationMode|count|selectors|tolerations)\b)/, ".exactly"],
  [/^RuntimeClass$/, /^scheduling\.tolerations(?=\[\d+\]\.)/, "$&.tolerations"],
  [/^ResourceSlice$/, /(?<=^spec\.devices\[\d+\])\.basic\b/, ""],
];
