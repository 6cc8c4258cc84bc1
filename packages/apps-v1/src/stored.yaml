StatefulSetSpec:
  # By StatefulSetAutoDeletePVC, in 1.31.
  persistentVolumeClaimRetentionPolicy: gated
StatefulSetUpdateStrategy:
  type: computed
