import { openCluster } from "@kubekinds/conformance";
import { FEATURE_GATES } from "@kubekinds/runtime/internal";
import { afterAll, expect, test } from "vitest";
import { ASSUMED_OFF, ASSUMED_ON, WITHOUT_EFFECT } from "./other-gates.js";

const namesIn = (text) => text.trim().split(/\s+/);

/** The gates that 1.34 lacks: first those that went before it, and then those that came after it. */
const ELSEWHERE = namesIn(`
  APIListChunking AdmissionWebhookMatchConditions AggregatedDiscoveryEndpoint AppArmor AppArmorFields CPUManager
  CloudDualStackNodeIPs DRAControlPlaneController DevicePluginCDIDevices DisableCloudProviders
  DisableKubeletCloudCredentialProviders EfficientWatchResumption ElasticIndexedJob HPAContainerMetrics
  JobPodFailurePolicy KMSv2 KMSv2KDF KubeProxyDrainingTerminatingNodes LegacyServiceAccountTokenCleanUp
  LegacySidecarContainers MinDomainsInPodTopologySpread NewVolumeManagerReconstruction NodeOutOfServiceVolumeDetach
  PDBUnhealthyPodEvictionPolicy PersistentVolumeLastPhaseTransitionTime PodDisruptionConditions PodHostIPs
  RemainingItemCount ServerSideApply ServerSideFieldValidation StableLoadBalancerNodeSet StatefulSetStartOrdinal
  ValidatingAdmissionPolicy VolumeCapacityPriority WatchBookmark ZeroLimitedNominalConcurrencyShares

  AllowServiceExternalIPs AtomicFIFO AuthorizePodWebsocketUpgradeCreatePermission CRDObservedGenerationTracking
  CRIListStreaming ChangeContainerStatusOnKubeletRestart ClientsAllowCARotation ClientsAllowTLSCacheGC
  CloudControllerManagerWatchBasedRoutesReconciliation ConstrainedImpersonation
  ControllerManagerReleaseLeaderElectionLockOnExit DRADeviceTaintRules DRAResourceClaimGranularStatusAuthorization
  DRAResourcePoolStatus DeclarativeValidationBeta ExtendWebSocketsToKubelet GangScheduling
  InOrderInformersBatchProcess ManifestBasedAdmissionControlConfig
  NativeHistograms OpportunisticBatching PLEGOnDemandRelist PersistentVolumeClaimUnusedSinceTime
  PodLevelResourceManagers PodsAPI ReloadKubeletClientCAFile ResourceHealthStatusMessage
  ServiceCIDRStatusFieldWiping ShardedListAndWatch StaleControllerConsistencyDaemonSet StaleControllerConsistencyJob
  StaleControllerConsistencyReplicaSet StaleControllerConsistencyStatefulSet
  StructuredAuthenticationConfigurationJWKSMetrics UnlockWhileProcessingFIFO WorkloadWithJob`);

const cluster = await openCluster();
afterAll(() => cluster.stop());
// Unlike --help, the metrics also name the gates that are locked.
const { body } = await cluster.connection.send("GET", "/metrics");
const served = body.match(/(?<=^kubernetes_feature_enabled\{name=")\w+/gm);
const others = namesIn(ASSUMED_ON + ASSUMED_OFF + WITHOUT_EFFECT);

test("every gate of the server is known, once", () => {
  const known = [...FEATURE_GATES.map(([[name]]) => name), ...others];
  expect(known.filter((name) => served.includes(name)).sort()).toEqual(served.toSorted());
});

test.runIf(cluster.version === "1.34")("every other name is a gate of another release", () => {
  expect(others.filter((name) => !served.includes(name)).sort()).toEqual(ELSEWHERE.toSorted());
  const lacking = FEATURE_GATES.filter(([[name]]) => !served.includes(name));
  expect(lacking).toEqual(FEATURE_GATES.filter(([, addedIn]) => addedIn > 34));
});
